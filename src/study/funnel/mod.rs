//! Chains of milestones that players reach in one order: how long each step takes, and which of them are walls.

mod chains;
mod lacks;
mod needs;
mod shortage;
mod walls;

use std::collections::BTreeMap;

pub use self::chains::{Chain, possible_chains};
pub use self::lacks::Lack;
pub use self::shortage::Shortage;
use self::walls::{Stay, standing_out};
use crate::batch::{Control, Stop, map_in_order};
use crate::metrics::Results;
use crate::model::*;
use crate::play::{Engine, Moment, Player, State, Unobserved};

const SAMPLE: u64 = 400;
const START: Moment = Moment { raids: 0, seconds: 0, day: 1, real_seconds: 0 };

#[derive(Debug)]
pub struct Funnel {
    pub chain: Chain,
    pub climbs: BTreeMap<PolicyId, Climb>,
}

/// How a sample of one policy's players went up a chain.
#[derive(Debug)]
pub struct Climb {
    pub sample: u64,
    /// For each step and each stored clock: the average from the step before, among those who got there.
    pub legs: Vec<Option<[f64; Clock::STORED]>>,
    pub walls: Vec<Wall>,
}

#[derive(Debug)]
pub struct Wall {
    /// A place in the chain.
    pub step: usize,
    pub shortage: Shortage,
}

impl Climb {
    pub fn leg(&self, step: usize, clock: Clock) -> Option<f64> {
        self.legs[step].map(|leg| leg[clock.place()] / clock.per() as f64)
    }

    pub fn wall_at(&self, step: usize) -> Option<&Wall> {
        self.walls.iter().find(|wall| wall.step == step)
    }
}

impl Funnel {
    /// The share of all players who get to the step before and then quit without getting to this one.
    pub fn quitting_at(&self, results: &Results, step: usize) -> f64 {
        let missed = |step: usize| results.missed(self.chain.steps[step], Outcome::Quit);
        missed(step).saturating_sub(step.checked_sub(1).map_or(0, missed)) as f64 / results.playthroughs() as f64
    }

    pub fn is_a_wall(&self, step: usize) -> bool {
        self.climbs.values().any(|climb| climb.wall_at(step).is_some())
    }
}

/// One playthrough's way up one chain.
struct Ascent {
    /// When each step was reached, as far as the player got.
    steps: Vec<Moment>,
    end: Moment,
    outcome: Outcome,
}

impl Ascent {
    /// `None` if the steps were not reached in their order.
    fn of(chain: &Chain, end: &State) -> Option<Self> {
        let mut times = chain.steps.iter().map(|&id| end.times[id]);
        let steps: Vec<Moment> = times.by_ref().map_while(|time| time).collect();
        let is_in_order = steps.is_sorted_by_key(|it| (it.real_seconds, it.raids)) && times.all(|time| time.is_none());
        is_in_order.then(|| Self { steps, end: end.now(), outcome: end.outcome })
    }

    /// `None` for a player who never came to this step, or who finished the game without it.
    fn stay_at(&self, step: usize, game: &Game) -> Option<Stay> {
        let from = step.checked_sub(1).map_or(Some(START), |before| self.steps.get(before).copied())?;
        let passed = self.steps.get(step).copied();
        let is_needless = passed.is_none() && self.outcome == Outcome::Finished && game.run.until.is_some();
        let is_lost = passed.is_none() && matches!(self.outcome, Outcome::Quit | Outcome::Stuck);
        (!is_needless).then_some(Stay { from, to: passed.unwrap_or(self.end), has_passed: passed.is_some(), is_lost })
    }
}

/// The chains that every sampled player of these policies took in order. Those of the headline come first.
pub fn funnels(engine: &Engine, all: &[&Results], control: &Control) -> Result<Vec<Funnel>, Stop> {
    let game = engine.game;
    let chains = possible_chains(game).into_iter().filter_map(|chain| chain.in_order_of_play(all));
    let mut funnels: Vec<Funnel> = chains.map(|chain| Funnel { chain, climbs: BTreeMap::new() }).collect();
    for results in all {
        let (policy, sample) = (results.tally().policy, SAMPLE.min(results.playthroughs()));
        let sampled = 0..if funnels.is_empty() { 0 } else { sample };
        let new_player = || Player::new(engine, policy, Unobserved);
        let players = map_in_order(sampled, control, new_player, |player, index| {
            let (end, _) = player.play(game.run.seed, index)?;
            Ok(funnels.iter().map(|funnel| Ascent::of(&funnel.chain, end)).collect::<Vec<_>>())
        })?;
        let mut in_order = Vec::new();
        for (place, mut funnel) in funnels.into_iter().enumerate() {
            if let Some(ascents) = players.iter().map(|it| it[place].as_ref()).collect::<Option<Vec<_>>>() {
                funnel.climbs.insert(policy, climb(engine, policy, &funnel.chain, &ascents, control)?);
                in_order.push(funnel);
            }
        }
        funnels = in_order;
    }
    let headline = game.headline();
    funnels.sort_by_cached_key(|Funnel { chain, .. }| {
        let is_about_it =
            |topic: &Topic| matches!(topic, Topic::Milestones(ids) if ids.iter().any(|id| chain.steps.contains(id)));
        headline.iter().position(is_about_it).unwrap_or(usize::MAX)
    });
    // A milestone of the designer's own may only give another name to a built-in one.
    let mut distinct: Vec<Funnel> = Vec::new();
    for funnel in funnels {
        let is_the_same =
            |earlier: &Funnel| earlier.climbs.values().zip(funnel.climbs.values()).all(|(a, b)| a.legs == b.legs);
        if !distinct.iter().any(is_the_same) {
            distinct.push(funnel);
        }
    }
    Ok(distinct)
}

fn climb(engine: &Engine, policy: PolicyId, chain: &Chain, all: &[&Ascent], control: &Control) -> Result<Climb, Stop> {
    let stays_at = |step| all.iter().map(move |ascent| ascent.stay_at(step, engine.game));
    let stays: Vec<Vec<Stay>> = (0..chain.steps.len()).map(|step| stays_at(step).flatten().collect()).collect();
    let leg = |stays: &Vec<Stay>| {
        let passed = stays.iter().filter(|stay| stay.has_passed);
        let count = passed.clone().count() as f64;
        let mean = |clock| passed.clone().map(|stay| stay.length(clock)).sum::<f64>() / count;
        (count > 0.0).then(|| [Clock::Raids, Clock::Minutes, Clock::Days, Clock::RealHours].map(mean))
    };
    let mut walls = Vec::new();
    for step in standing_out(engine.game, &stays) {
        let shortage = Shortage::before(chain.steps[step], stays_at(step), engine, policy, control)?;
        // A step that the policy passes over is not in the player's way.
        walls.extend((shortage.lacks.first() != Some(&Lack::Wish)).then_some(Wall { step, shortage }));
    }
    Ok(Climb { sample: all.len() as u64, legs: stays.iter().map(leg).collect(), walls })
}
