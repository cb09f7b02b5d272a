//! Plays a game with a number moved down and up, and pairs each side with the other and with the game as it stands.

use super::pairs::{KEPT_PLAYTHROUGHS, has_percentiles, key_of};
use super::spread::share_out;
use super::{Control, Stop, Tally, map_in_order};
use crate::model::{Metric, PolicyId};
use crate::play::{Engine, Player, Unobserved};
use crate::stats::{Observed, PairedSums};

/// Over all policies. Later playthroughs of the centre are played again whenever they are needed.
const REMEMBERED: u64 = 1 << 19;

/// From down to up, from the centre to down, and from the centre to up, as places in `[down, centre, up]`.
pub const WAYS: [[usize; 2]; 3] = [[0, 2], [1, 0], [1, 2]];

/// The game as it stands, with what its playthroughs add to one metric.
pub struct Centre<'g> {
    engine: &'g Engine<'g>,
    policy: PolicyId,
    metric: Metric,
    parts: Vec<(Observed, u64)>,
}

pub struct Around {
    /// Of each side that was moved.
    pub tallies: [Option<Tally>; 2],
    /// For each of the [`WAYS`].
    pub sums: [PairedSums; 3],
    /// For a metric that has percentiles: the keys of its values down, at the centre and up, in the first playthroughs.
    pub kept: Vec<[u64; 3]>,
}

struct Worker<'g> {
    sides: [Option<(Player<'g, Tally>, Metric)>; 2],
    centre: Option<Player<'g, Unobserved>>,
    sums: [PairedSums; 3],
    kept: Vec<(u64, [u64; 3])>,
}

impl<'g> Centre<'g> {
    /// The playthroughs that [`Self::play`] takes for each of this many policies.
    pub fn playthroughs(engine: &Engine, policies: usize) -> u64 {
        engine.game.run.playthroughs.min(REMEMBERED / policies.max(1) as u64)
    }

    pub fn play(
        engine: &'g Engine<'g>,
        policy: PolicyId,
        metric: Metric,
        playthroughs: u64,
        control: &Control,
    ) -> Result<Self, Stop> {
        let part =
            |player: &mut Player<Unobserved>, index| Ok(player.play(engine.game.run.seed, index)?.0.part_in(metric));
        let parts = map_in_order(0..playthroughs, control, || control.player(engine, policy, Unobserved), part)?;
        Ok(Self { engine, policy, metric, parts })
    }

    /// Each side has the metric under its own ids. One that is `None` stays at the centre.
    pub fn play_around<'s>(
        &self,
        sides: [Option<(&'s Engine<'s>, Metric)>; 2],
        control: &Control,
    ) -> Result<Around, Stop>
    where
        'g: 's,
    {
        let (run, policy) = (&self.engine.game.run, self.policy);
        let player = |(engine, metric): (&'s Engine<'s>, Metric)| {
            (control.player(engine, policy, Tally::new(engine.game, policy)), metric)
        };
        let new_worker = || Worker {
            sides: sides.map(|side| side.map(player)),
            centre: None,
            sums: Default::default(),
            kept: Vec::new(),
        };
        let workers = share_out(0..run.playthroughs, control, new_worker, |worker, index| {
            let centre = match self.parts.get(index as usize) {
                Some(&part) => part,
                None => {
                    let player = worker.centre.get_or_insert_with(|| control.player(self.engine, policy, Unobserved));
                    player.play(run.seed, index)?.0.part_in(self.metric)
                }
            };
            let mut parts = [centre; 3];
            for (side, part) in worker.sides.iter_mut().zip(parts.iter_mut().step_by(2)) {
                let Some((player, metric)) = side else { continue };
                let (end, tally) = player.play(run.seed, index)?;
                *part = end.part_in(*metric);
                tally.add(end);
                tally.check_size_now_and_then()?;
            }
            worker.sums.iter_mut().zip(WAYS).for_each(|(sums, [from, to])| sums.add(parts[from], parts[to]));
            if index < KEPT_PLAYTHROUGHS && has_percentiles(self.metric) {
                worker.kept.push((index, parts.map(key_of)));
            }
            Ok(())
        })?;

        let (mut tallies, mut sums, mut kept) = ([None::<Tally>, None], <[PairedSums; 3]>::default(), Vec::new());
        for worker in workers {
            for (all, more) in tallies.iter_mut().zip(worker.sides) {
                match (all, more) {
                    (Some(all), Some((more, _))) => all.merge(&more.observer),
                    (all, more) => *all = more.map(|(more, _)| more.observer),
                }
            }
            sums.iter_mut().zip(&worker.sums).for_each(|(all, more)| all.merge(more));
            kept.extend(worker.kept);
        }
        kept.sort_by_key(|&(index, _)| index);
        tallies.iter().flatten().try_for_each(Tally::check_size)?;
        Ok(Around { tallies, sums, kept: kept.into_iter().map(|(_, keys)| keys).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Counter, Series, Stat};
    use crate::scenario::{Draft, Origin};

    #[test]
    fn playthroughs_of_the_centre_that_were_not_remembered_give_the_same_pairs() {
        let mut draft = Draft::read("scenarios/first.toml".as_ref()).unwrap();
        draft.set("run.playthroughs=50");
        let scenario = draft.finish().unwrap();
        let dearer = scenario.with_numbers([("grid.tiers.far.cost", 1_500.0, &Origin::Default)]).unwrap();
        let [engine, up] = [&scenario.game, &dearer.game].map(Engine::new);
        let (metric, control) = (Metric::Stat(Series::Total(Counter::Raids), Stat::MEDIAN), Control::default());
        let [all, some] = [50, 7].map(|remembered| {
            let centre = Centre::play(&engine, 0.into(), metric, remembered, &control).unwrap();
            centre.play_around([None, Some((&up, metric))], &control).unwrap().kept
        });
        assert!(all.len() == 50 && all.iter().all(|[down, centre, up]| down == centre && centre < up));
        assert_eq!(all, some);
    }
}
