//! The things that `--only` names, and which entries of a trace are about them.

use super::{Consequence, Entry, News};
use crate::model::*;
use crate::play::{Bought, Job};
use crate::scenario::{Diagnostic, Origin, Problems, normal};

/// Without any name, it stands for everything.
#[derive(Default)]
pub struct Names(Vec<String>);

/// Whether `part` is one or more whole parts of a name: `build` and `mine` both are of `first.build.mine`.
fn has_part(name: &str, part: &str) -> bool {
    let starts = [0].into_iter().chain(name.match_indices('.').map(|(dot, _)| dot + 1));
    starts.filter_map(|start| name[start..].strip_prefix(part)).any(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn every_name(game: &Game) -> impl Iterator<Item = &str> + Clone {
    macro_rules! names {
        ($($list:ident),*) => { std::iter::empty()$(.chain(game.$list.iter().map(|it| it.name.as_str())))* };
    }
    names!(resources, variables, targets, events, purchases, queues, milestones, measures)
        .chain(names!(encounter_kinds, exchanges, stations, units))
        .chain(game.upkeep.iter().map(|_| Party::Upkeep.kind()))
        .chain(game.grid.iter().map(|_| Party::Grid.kind()))
}

impl Names {
    pub fn find(game: &Game, written: &[String], problems: &mut Problems) -> Self {
        let find = |written: &String| {
            let name = normal(written.trim_end_matches(".*"));
            if every_name(game).any(|known| has_part(known, &name)) {
                return Some(name);
            }
            let mut known: Vec<&str> = every_name(game).flat_map(|known| known.split('.').chain([known])).collect();
            known.retain(|known| known.contains('.') == name.contains('.') && !known.starts_with(char::is_numeric));
            known.sort_unstable();
            known.dedup();
            let message = format!("a trace tells of nothing called `{name}`");
            problems.add(Diagnostic::error(&Origin::argument("--only", written), message).suggest(&name, known));
            None
        };
        Self(written.iter().filter_map(find).collect())
    }

    pub fn written(&self) -> &[String] {
        &self.0
    }

    pub fn cover(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|part| has_part(name, part))
    }

    /// A job also goes by the name of its queue.
    pub fn cover_job(&self, game: &Game, job: Job) -> bool {
        self.cover(game.name_of(job.what)) || job.queue(game).is_some_and(|id| self.cover(&game.queues[id].name))
    }

    /// Those that are about a named thing, with all that they set off, and all that led to them.
    pub(super) fn sift<'a, 'g>(&self, game: &Game, entries: &'a [Entry<'g>]) -> Vec<&'a Entry<'g>> {
        let (mut is_kept, mut outer) = (vec![false; entries.len()], Vec::<(usize, bool)>::new());
        for (place, entry) in entries.iter().enumerate() {
            outer.truncate(outer.partition_point(|&(other, _)| entries[other].depth < entry.depth));
            let is_named = outer.last().is_some_and(|&(_, is_named)| is_named) || self.is_the_subject(game, entry);
            outer.push((place, is_named));
            if is_named || entry.has(|consequence| self.is_touched(game, consequence)) {
                outer.iter().for_each(|&(place, _)| is_kept[place] = true);
            }
        }
        entries.iter().zip(is_kept).filter_map(|(entry, is_kept)| is_kept.then_some(entry)).collect()
    }

    fn is_the_subject(&self, game: &Game, entry: &Entry) -> bool {
        let name = match entry.news {
            News::JobBegan(job) | News::JobEnded(job, _) => return self.cover_job(game, job),
            News::Reached(ref reached) => return reached.iter().any(|&id| self.cover(&game.milestones[id].name)),
            News::Bought(Bought::Purchase(id)) | News::Saving(id, _) => &game.purchases[id].name,
            News::Bought(Bought::Upgrade(id, _)) => &game.stations[id].name,
            News::Bought(Bought::Trades(id, _)) => &game.exchanges[id].name,
            News::Bought(Bought::Cell(_)) => Party::Grid.kind(),
            News::Upkeep => Party::Upkeep.kind(),
            News::Event { event: id, .. } | News::Barred(id, _) => &game.events[id].name,
            News::NotMet(id, _) => game.encounter_name(id),
            News::Met(test) => game.encounter_name(test.encounter),
            News::Slots { queue, .. } => &game.queues[queue].name,
            News::Measured(id, _) => &game.measures[id].name,
            News::WorkedOut(formula, ..) => &formula.rule.key,
            _ => return false,
        };
        self.cover(name)
    }

    fn is_touched(&self, game: &Game, consequence: &Consequence) -> bool {
        match *consequence {
            Consequence::Moved { flow: Flow { resource, .. }, .. } | Consequence::Owed(resource, _) => {
                self.cover(&game.resources[resource].name)
            }
            Consequence::Changed { slot, from, to } => from != to && self.cover(game.layout.name(slot)),
            Consequence::Rolled(loot, _) => self.cover(game.loot_name(loot)),
            Consequence::Hurried(job, _) => self.cover_job(game, job),
            Consequence::Joined(unit, _)
            | Consequence::Left(unit, _)
            | Consequence::Injured(unit)
            | Consequence::Trained { unit, .. } => self.cover(&game.units[unit.kind].name),
            _ => false,
        }
    }
}
