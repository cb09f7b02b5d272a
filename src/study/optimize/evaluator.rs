//! Plays candidates side by side on the same luck, and counts what that costs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::goal::{Goal, Record};
use super::plan::Plan;
use crate::batch::{Control, Stop, map_in_order};
use crate::model::*;
use crate::play::{Engine, Player, Unobserved};
use crate::scenario::Scenario;

/// More playthroughs than any one contest has.
const INDICES_OF_A_CONTEST: u64 = 1 << 32;

pub struct Evaluator<'a> {
    pub scenario: &'a Scenario,
    pub goal: Goal,
    /// Whose calendar and variables every candidate has, and that policy's own plan.
    pub player: PolicyId,
    pub start: Plan,
    pub control: &'a Control,
    pub budget: Budget,
    pub candidates: u64,
    /// The first rule that a candidate broke.
    pub fault: Option<Fault>,
    /// The first index of the playthroughs that are being played.
    pub luck: u64,
    /// Each plan that has been the best so far, the latest last, but for those that turned out to lose players.
    pub leaders: Vec<Leader>,
    /// The best of those that were refused for losing players, each with its gain less the price of those.
    pub refused: Vec<(f64, Plan)>,
}

/// A plan that has won, with the metric in the playthroughs that it won on.
#[derive(Clone)]
pub struct Leader {
    pub plan: Plan,
    pub value: Option<f64>,
    pub playthroughs: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub playthroughs: u64,
    /// Keeps a search short that turns to much longer playthroughs than it began with.
    pub raids: u64,
    pub played: u64,
    pub raided: u64,
}

impl Budget {
    /// The playthroughs that are left until this share is used.
    pub fn left_until(&self, share: f64) -> usize {
        let used = (self.played as f64).max(self.playthroughs as f64 * self.raided as f64 / self.raids as f64);
        (self.playthroughs as f64 * share - used) as usize
    }

    pub fn part(&self, share: f64) -> usize {
        (self.playthroughs as f64 * share) as usize
    }
}

/// A policy of a game that [`Evaluator::game_of`] made, and how it has done so far.
#[derive(Default)]
pub struct Entrant {
    pub place: usize,
    pub records: Vec<Record>,
    /// It broke a rule of the game, and is played no more.
    pub is_broken: bool,
}

impl Entrant {
    pub fn new(place: usize) -> Self {
        Self { place, ..Self::default() }
    }
}

/// Those of `items` that are valid, found by halving, since a whole batch costs little more to try than one.
pub fn only_valid<T: Clone>(items: &[T], are_valid: &impl Fn(&[T]) -> bool) -> Vec<T> {
    match items.len() {
        _ if are_valid(items) => items.into(),
        0 | 1 => Vec::new(),
        count => items.chunks(count.div_ceil(2)).flat_map(|half| only_valid(half, are_valid)).collect(),
    }
}

impl Evaluator<'_> {
    /// Its first policies are these plans, and its first measures these readings.
    pub fn whole_game_of(&self, plans: &[&Plan], readings: &[&str]) -> Option<Game> {
        let tactics: Vec<_> = plans.iter().map(|plan| plan.tactics()).collect();
        self.scenario.with_tactics(self.player, &tactics, readings)
    }

    /// The same, but a playthrough ends as soon as nothing more can matter to the goal.
    pub fn game_of(&self, plans: &[&Plan], readings: &[&str]) -> Option<Game> {
        let mut game = self.whole_game_of(plans, readings)?;
        if let Some((milestone, ..)) = self.goal.milestone().filter(|_| !self.goal.is_guarded()) {
            let slot = game.layout.slot(Quantity::Reached(milestone));
            let ends = [Condition::Flag(slot)].into_iter().chain(game.run.until.take().map(|until| until.tree));
            game.run.until = Some(Rule::new("run.until", "", Condition::Any(ends.collect()), Vec::new()));
            game.mentions[slot] += 1;
        }
        Some(game)
    }

    /// A candidate that won by luck does not keep that luck.
    pub fn change_luck(&mut self) {
        self.luck += INDICES_OF_A_CONTEST;
    }

    /// Until each has `count` records.
    pub fn play<'e>(
        &mut self,
        engine: &Engine,
        entrants: impl IntoIterator<Item = &'e mut Entrant>,
        count: usize,
    ) -> Result<(), Stop> {
        let mut entrants: Vec<&mut Entrant> = entrants.into_iter().filter(|entrant| !entrant.is_broken).collect();
        let missing = |(who, entrant): (usize, &&mut Entrant)| (entrant.records.len()..count).map(move |at| (who, at));
        let jobs: Vec<(usize, usize)> = entrants.iter().enumerate().flat_map(missing).collect();
        let first_faults: Vec<_> = entrants.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let (goal, seed, luck) = (self.goal, self.scenario.game.run.seed, self.luck);
        let results = map_in_order(
            0..jobs.len() as u64,
            self.control,
            || None,
            |latest: &mut Option<(usize, Player<Unobserved>)>, job| {
                let (who, at) = jobs[job as usize];
                if at > first_faults[who].load(Relaxed) {
                    return Ok(None);
                }
                latest.take_if(|(whose, _)| *whose != who);
                let new_player = || (who, Player::new(engine, entrants[who].place.into(), Unobserved));
                let played = latest.get_or_insert_with(new_player).1.play(seed, luck + at as u64);
                let record = played.map(|(end, _)| goal.record(end));
                Ok(Some(record.inspect_err(|_| _ = first_faults[who].fetch_min(at, Relaxed))))
            },
        )?;
        self.budget.played += jobs.len() as u64;
        for (&(who, _), result) in jobs.iter().zip(results) {
            match result.filter(|_| !entrants[who].is_broken) {
                Some(Ok(record)) => {
                    self.budget.raided += record.raids;
                    entrants[who].records.push(record);
                }
                Some(Err(fault)) => {
                    entrants[who].is_broken = true;
                    // A condition that the search wrote may divide by zero, which says nothing about the game.
                    self.fault = self.fault.take().or(Some(*fault).filter(|it| !it.key.starts_with("policies.")));
                }
                None => {}
            }
        }
        Ok(())
    }
}
