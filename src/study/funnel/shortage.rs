//! What the players before a wall were short of, from a replay of some of them.

use std::collections::BTreeMap;

use super::lacks::{Lack, Look, Sources};
use super::walls::Stay;
use crate::batch::{Control, Stop, map_in_order};
use crate::model::{MilestoneId, PolicyId, Seconds};
use crate::play::{Engine, Happening, Observer, Player, State};

const PLAYERS: usize = 40;
/// Of each player, spread over their stay.
const LOOKS: u64 = 16;
/// A lack is named if it holds for this much of the time.
const TELLING: f64 = 0.3;

#[derive(Debug)]
pub struct Shortage {
    /// The most lasting first. Empty if nothing was found.
    pub lacks: Vec<Lack>,
    /// The average chance of a try, where it comes down to one.
    pub chance: Option<f64>,
}

struct Looker<'a, 'g> {
    sources: &'a Sources<'g>,
    milestone: MilestoneId,
    /// On the real clock.
    next: Seconds,
    gap: Seconds,
    looks: Vec<(Seconds, Look)>,
}

impl<'g> Observer<'g> for Looker<'_, 'g> {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        if matches!(happening, Happening::Settled) && state.real_clock >= self.next {
            self.look(state);
        }
    }
}

impl<'g> Looker<'_, 'g> {
    #[inline(never)]
    fn look(&mut self, state: &State<'g>) {
        if state.times[self.milestone].is_none() {
            self.looks.push((state.real_clock, self.sources.look(self.milestone, state)));
        }
        self.next = state.real_clock + self.gap;
    }
}

impl Shortage {
    /// `stays` has an entry for each of the first playthroughs.
    pub(super) fn before(
        milestone: MilestoneId,
        stays: impl Iterator<Item = Option<Stay>>,
        engine: &Engine,
        policy: PolicyId,
        control: &Control,
    ) -> Result<Self, Stop> {
        let came =
            stays.zip(0..).filter_map(|(stay, index)| Some((index, stay?.from.real_seconds, stay?.to.real_seconds)));
        let (came, sources) = (came.take(PLAYERS).collect::<Vec<_>>(), Sources::of(engine.game));
        let looker = |next, gap| Looker { sources: &sources, milestone, next, gap, looks: Vec::new() };
        let new_player = || Player::new(engine, policy, looker(0, 1));
        let players = map_in_order(0..came.len() as u64, control, new_player, |player, place| {
            let (index, from, to) = came[place as usize];
            player.observer = looker(from, (to - from) / LOOKS + 1);
            let looks = std::mem::take(&mut player.play(engine.game.run.seed, index)?.1.looks);
            // Each look stands for the time until the next.
            let ends: Vec<Seconds> = looks.iter().skip(1).map(|&(time, _)| time).chain([to]).collect();
            let lasting = |((time, look), end): (_, Seconds)| (end.saturating_sub(time).max(1) as f64, look);
            Ok(looks.into_iter().zip(ends).map(lasting).collect::<Vec<_>>())
        })?;
        Ok(Self::of(players.iter().flatten()))
    }

    fn of<'a>(looks: impl Iterator<Item = &'a (f64, Look)>) -> Self {
        let (mut lasting, mut all, mut trying, mut chances) = (BTreeMap::<&Lack, f64>::new(), 0.0, 0.0, 0.0);
        for (time, look) in looks {
            all += time;
            look.lacks.iter().for_each(|lack| *lasting.entry(lack).or_default() += time);
            if let Some(chance) = look.chance {
                (trying, chances) = (trying + time, chances + time * chance);
            }
        }
        let mut lacks: Vec<_> = lasting.into_iter().filter(|&(_, time)| time >= TELLING * all).collect();
        lacks.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self {
            lacks: lacks.into_iter().map(|(lack, _)| lack.clone()).collect(),
            chance: (trying > 0.5 * all).then(|| chances / trying),
        }
    }
}
