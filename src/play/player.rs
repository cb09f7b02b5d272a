//! A player: the state of one playthrough, and the room that the rules work in.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::awaited::Awaited;
use super::broken::Played;
use super::hauls::Hauls;
use super::rates::Stretch;
use super::rules::{JobCounts, Raid};
use super::shortcuts::Caches;
use super::{Engine, Happening, Moment, Observer, State};
use crate::model::*;
use crate::sample::RunningTotals;

/// Plays one policy, any number of times. It keeps its buffers, so that playing seldom allocates.
pub struct Player<'g, O> {
    pub observer: O,
    /// A playthrough runs out of time when any of these clocks comes. A raid that has begun is played out.
    pub deadline: Moment,
    pub(super) engine: &'g Engine<'g>,
    pub(super) game: &'g Game,
    pub(super) policy: PolicyId,
    pub(super) state: State<'g>,
    pub(super) raid: Raid,
    pub(super) waits: u64,
    pub(super) job_counts: JobCounts,
    /// Only where rates read what time changes.
    pub(super) stretch: Option<Stretch<'g>>,
    pub(super) misses_in_a_row: u64,
    pub(super) wants_to_quit: bool,
    /// The part of a unit that each `per_hour` has not paid yet.
    pub(super) carried: Vec<f64>,
    /// As it was at the end of the last step 10.
    pub(super) until_holds: bool,
    /// How many events were run and purchases made since then.
    pub(super) events_and_purchases: u64,
    /// The events that are being run, outermost first.
    pub(super) running: Vec<EventId>,
    pub(super) breaks_off: Arc<AtomicBool>,
    pub(super) caches: Caches<'g>,
    pub(super) scratch: Scratch<'g>,
}

/// Each holds nothing beyond the rule that fills it.
#[derive(Default)]
pub(super) struct Scratch<'g> {
    pub amounts: Vec<f64>,
    /// Lists to borrow and give back.
    pub lists: Vec<Vec<f64>>,
    pub weights: RunningTotals,
    pub hauls: Hauls,
    pub targets: Vec<TargetId>,
    /// In the roster.
    pub places: Vec<usize>,
    pub due: Vec<Awaited<'g>>,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub fn new(engine: &'g Engine<'g>, policy: PolicyId, observer: O) -> Self {
        let game = engine.game;
        let longest_table = game.targets.iter().map(|target| target.loot.len()).max();
        Self {
            observer,
            deadline: Moment::NEVER,
            engine,
            game,
            policy,
            state: State::new(game, policy, &engine.kept_values, &engine.term_readers),
            raid: Raid::default(),
            waits: 0,
            job_counts: JobCounts::default(),
            stretch: engine.rates.as_ref().map(Stretch::new),
            misses_in_a_row: 0,
            wants_to_quit: false,
            carried: vec![0.0; game.incomes.len()],
            until_holds: false,
            events_and_purchases: 0,
            running: Vec::new(),
            breaks_off: Arc::default(),
            caches: Caches::new(&engine.shortcuts),
            scratch: Scratch { hauls: Hauls::for_tables_of(longest_table.unwrap_or(0)), ..Scratch::default() },
        }
    }

    /// Once this is set, a playthrough runs out of time at its next step, and what it came to means nothing.
    pub fn breaking_off_on(self, signal: Arc<AtomicBool>) -> Self {
        Self { breaks_off: signal, ..self }
    }

    /// Playthrough `index` depends on the game, the policy and `seed`, and on nothing that was played before.
    pub fn play(&mut self, seed: u64, index: u64) -> Result<(&State<'g>, &mut O), Box<Fault>> {
        self.forget(seed, index);
        let played = self.play_through();
        self.result_of(played, index)
    }

    /// With an engine that is [for rigged dice](Engine::for_rigged_dice).
    pub fn play_rigged(&mut self, seed: u64, index: u64, rig: &mut Rig) -> Result<(&State<'g>, &mut O), Box<Fault>> {
        self.forget(seed, index);
        self.state.change_rig(Some(std::mem::take(rig)));
        let played = self.play_through();
        *rig = self.state.change_rig(None).unwrap_or_default();
        self.result_of(played, index)
    }

    fn result_of(&mut self, played: Played, index: u64) -> Result<(&State<'g>, &mut O), Box<Fault>> {
        self.hand_in_notes();
        match played {
            Ok(()) => Ok((&self.state, &mut self.observer)),
            Err(fault) => Err(Box::new(Fault {
                policy: self.game.policies[self.policy].name.clone(),
                playthrough: index,
                raid: self.raid.number,
                day: self.game.calendar.as_ref().map(|_| self.state.now().day),
                ..*fault
            })),
        }
    }

    fn forget(&mut self, seed: u64, index: u64) {
        self.state.rewind(seed, index);
        (self.raid, self.misses_in_a_row, self.wants_to_quit, self.until_holds, self.events_and_purchases) =
            Default::default();
        (self.waits, self.job_counts) = Default::default();
        self.carried.fill(0.0);
        self.running.clear();
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, happening: Happening<'g>) {
        self.observer.see(happening, &self.state);
    }
}
