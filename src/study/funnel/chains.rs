//! Which milestones may be steps of one chain.

use std::collections::BTreeMap;

use crate::metrics::Results;
use crate::model::*;

const FEWEST_STEPS: usize = 3;

#[derive(Clone, Debug)]
pub struct Chain {
    /// What the steps' names have in common. `None` for the designer's own milestones, where they have nothing.
    pub stem: Option<String>,
    pub steps: Vec<MilestoneId>,
}

/// A family's milestones, the grid's cells, names that differ in a last number, and the rest of the designer's own.
pub fn possible_chains(game: &Game) -> Vec<Chain> {
    let (mut chains, mut own) = (Vec::new(), Vec::new());
    let mut numbered: BTreeMap<&str, Vec<(u64, MilestoneId)>> = BTreeMap::new();
    for group in game.shown(game.milestones.indices()) {
        match group.lone().map(|id| (id, &game.milestones[id])) {
            None => chains.push(Chain { stem: Some(group.name()), steps: group.ids }),
            Some((_, Milestone { kind: MilestoneKind::Cell(_), .. })) => {}
            Some((id, Milestone { name, kind, .. })) => {
                let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
                if let Ok(number) = name[stem.len()..].parse() {
                    numbered.entry(stem).or_default().push((number, id));
                }
                own.extend((*kind == MilestoneKind::Own).then_some((stem, id)));
            }
        }
    }
    numbered.retain(|_, steps| steps.len() >= FEWEST_STEPS);
    own.retain(|(stem, _)| !numbered.contains_key(stem));
    let cells = game.grid.iter().flat_map(Grid::for_sale).map(|cell| cell.milestone);
    let cells = cells.filter(|&id| !game.report.hides(&game.milestones[id].name));
    chains.push(Chain { stem: Some("cell".into()), steps: cells.collect() });
    for (stem, mut steps) in numbered {
        steps.sort_unstable();
        let stem = Some(stem.trim_end_matches(['.', '_']).into());
        chains.push(Chain { stem, steps: steps.into_iter().map(|(_, id)| id).collect() });
    }
    chains.push(Chain { stem: None, steps: own.into_iter().map(|(_, id)| id).collect() });
    chains.retain(|chain| chain.steps.len() >= FEWEST_STEPS);
    chains
}

impl Chain {
    pub fn name(&self) -> &str {
        self.stem.as_deref().unwrap_or("milestones")
    }

    /// In the order of play, if the whole run allows for one. Numbered steps may count down, as ranks do.
    pub(super) fn in_order_of_play(mut self, all: &[&Results]) -> Option<Self> {
        // A later step is reached by no more players, and if by the same ones, then no sooner.
        let lateness = |results: &Results, id| {
            let total = |clock| results.distribution(Series::Time(id, clock)).total() as u64;
            let times = [Clock::Raids, Clock::Days, Clock::RealHours].map(total);
            (results.playthroughs() - results.count(Fact::Reached(id)), times)
        };
        let under_each = |&id: &MilestoneId| all.iter().map(|results| lateness(results, id)).collect::<Vec<_>>();
        if self.stem.is_none() {
            self.steps.sort_by_cached_key(under_each);
        } else if self.steps.first().map(under_each) > self.steps.last().map(under_each) {
            self.steps.reverse();
        }
        let may_be_in_order = all.iter().all(|results| self.steps.is_sorted_by_key(|&id| lateness(results, id)));
        let is_climbed = all.iter().any(|results| {
            let mut reached = self.steps.iter().filter(|&&id| results.count(Fact::Reached(id)) > 0);
            let first = reached.next().map(|&id| lateness(results, id));
            reached.any(|&id| Some(lateness(results, id)) != first)
        });
        (may_be_in_order && is_climbed).then_some(self)
    }
}
