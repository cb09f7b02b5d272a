//! Where a player stands. At the end of a playthrough, this is its record.

mod agenda;
mod crew;
mod dry_spell;
mod job_changes;
mod jobs;
mod kept_values;
mod ledger;
mod loot_accounts;
mod record;
mod term_readers;

use std::ops::Index;

use index_vec::{IndexVec, index_vec};

pub(super) use self::agenda::{Agenda, Timed};
pub(super) use self::crew::{AUTO_PASS, Crew};
pub use self::dry_spell::{Between, DrySpell};
pub use self::jobs::Job;
use self::jobs::Jobs;
pub(super) use self::kept_values::KeptValues;
use self::kept_values::is_watched;
pub(super) use self::loot_accounts::{LootAccounts, Overfull};
pub(super) use self::term_readers::TermReaders;
use super::roster::{Member, Roster};
use crate::model::*;

/// When something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub raids: u64,
    pub seconds: Seconds,
    pub day: u64,
    pub real_seconds: Seconds,
}

impl Moment {
    pub const NEVER: Self = Self { raids: u64::MAX, seconds: u64::MAX, day: u64::MAX, real_seconds: u64::MAX };

    /// Only one of its clocks ever comes.
    pub fn at(clock: Clock, time: u64) -> Self {
        match clock {
            Clock::Raids => Self { raids: time, ..Self::NEVER },
            Clock::Minutes | Clock::Hours => Self { seconds: time, ..Self::NEVER },
            Clock::Days => Self { day: time, ..Self::NEVER },
            Clock::RealHours => Self { real_seconds: time, ..Self::NEVER },
        }
    }

    /// As it is stored: see [`Clock::per`].
    pub fn on(self, clock: Clock) -> u64 {
        [self.raids, self.seconds, self.day, self.real_seconds][clock.place()]
    }
}

#[derive(Clone, Debug)]
pub struct State<'g> {
    pub game: &'g Game,
    /// Private, so that only the ledger can change a stock.
    frame: Frame,
    opening: Slots,
    pub(super) kept: &'g KeptValues,
    term_readers: &'g TermReaders,

    flows: IndexVec<FlowId, f64>,
    /// By [`Column`], summed from the flows when the playthrough ends.
    totals: IndexVec<ResourceId, [f64; Column::ALL.len()]>,
    pub roster: Roster,
    /// Each target's latest crew, and the target of the latest raid.
    pub(super) crews: IndexVec<TargetId, Crew>,
    latest_target: Option<TargetId>,
    pub play_clock: Seconds,
    /// It also moves while the player is away.
    pub real_clock: Seconds,
    pub(super) agenda: Agenda,
    pub jobs: Jobs,
    /// The place in the grid's sequence from which the next cell is looked for.
    pub(super) next_cell: usize,
    /// In the order in which they were reached, and how many of them have their time.
    reached: Vec<MilestoneId>,
    timed: usize,
    /// Filled in at the end of step 10.
    pub times: IndexVec<MilestoneId, Option<Moment>>,
    pub dry_spell: DrySpell,
    /// Only where an expression reads these.
    counts_dry_minutes: bool,
    counts_real_hours: bool,
    pub measures: IndexVec<MeasureId, Option<f64>>,
    pub mishaps: [u64; Mishap::ALL.len()],
    /// Under a mix, the part that was drawn.
    pub played_as: PolicyId,
    pub outcome: Outcome,
}

impl Index<Slot> for State<'_> {
    type Output = f64;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &f64 {
        &self.frame.slots[slot]
    }
}

impl Index<Quantity> for State<'_> {
    type Output = f64;

    #[inline(always)]
    fn index(&self, quantity: Quantity) -> &f64 {
        &self[self.game.layout.slot(quantity)]
    }
}

impl<'g> State<'g> {
    pub(super) fn new(game: &'g Game, policy: PolicyId, kept: &'g KeptValues, term_readers: &'g TermReaders) -> Self {
        let at_first = |slot| match game.layout.quantity(slot) {
            Quantity::Stock(id) => game.resources[id].start,
            // A resource without a station has the limit on quantities for its cap.
            Quantity::Cap(id) => {
                game.resources[id].store.map_or(limits::QUANTITY as f64, |it| game.stations[it.station].cap)
            }
            Quantity::Day => 1.0,
            _ => 0.0,
        };
        let opening: Slots = game.layout.slots().map(at_first).collect();
        Self {
            game,
            frame: Frame::new(
                opening.clone(),
                Dice::new(game.streams.len(), game.branches.len()),
                kept.memos(),
                term_readers.kept_totals(game),
            ),
            opening,
            kept,
            term_readers,
            flows: index_vec![0.0; game.flows.len()],
            totals: index_vec![Default::default(); game.resources.len()],
            roster: Roster::new(game.stats.len()),
            crews: index_vec![Crew::default(); game.targets.len()],
            latest_target: None,
            play_clock: 0,
            real_clock: 0,
            agenda: Agenda::of(game),
            jobs: Jobs::of(game),
            next_cell: 0,
            reached: Vec::new(),
            timed: 0,
            times: index_vec![None; game.milestones.len()],
            dry_spell: DrySpell::default(),
            counts_dry_minutes: game.is_read(game.layout.slot(Quantity::DryMinutes)),
            counts_real_hours: game.is_read(game.layout.slot(Quantity::RealHours)),
            measures: index_vec![None; game.measures.len()],
            mishaps: Default::default(),
            played_as: policy,
            outcome: Outcome::Finished,
        }
    }

    pub(super) fn rewind(&mut self, seed: u64, playthrough: u64) {
        self.frame.slots.raw.copy_from_slice(&self.opening.raw);
        self.frame.dice.start(&self.game.streams, seed, playthrough);
        self.flows.raw.fill(0.0);
        self.frame.forget();
        self.roster.clear();
        self.latest_target = None;
        (self.play_clock, self.real_clock, self.mishaps, self.next_cell, self.timed) = Default::default();
        self.agenda.rewind();
        self.jobs.rewind();
        self.reached.clear();
        self.times.raw.fill(None);
        self.dry_spell = DrySpell::starting(self.now());
        self.measures.raw.fill(None);
    }

    pub(super) fn change_rig(&mut self, rig: Option<Rig>) -> Option<Rig> {
        self.frame.dice.change_rig(rig)
    }

    #[inline(always)]
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    #[inline(always)]
    pub fn dice(&self) -> &Dice {
        &self.frame.dice
    }

    /// The latest, as it was when picked.
    pub fn crew(&self) -> &[Member] {
        self.latest_target.map_or(&[], |target| &self.crews[target].members)
    }

    #[inline(always)]
    pub(super) fn send_crew(&mut self, target: TargetId) {
        self.latest_target = Some(target);
        let slots = self.frame.slots.as_mut_slice();
        self.crews[target].readings.iter().for_each(|&(slot, value)| slots[slot] = value);
    }

    pub fn now(&self) -> Moment {
        Moment {
            raids: as_count(self[Quantity::Raids]),
            seconds: self.play_clock,
            day: as_count(self[Quantity::Day]),
            real_seconds: self.real_clock,
        }
    }

    /// Whether something with this `unlock` is open.
    #[inline(always)]
    pub fn is_open(&self, unlock: Option<MilestoneId>) -> bool {
        unlock.is_none_or(|milestone| self[Quantity::Reached(milestone)] > 0.0)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, quantity: Quantity, value: f64) {
        debug_assert!(!matches!(quantity, Quantity::Stock(_) | Quantity::Cap(_)));
        let slot = self.game.layout.slot(quantity);
        if std::mem::replace(&mut self.frame.slots[slot], value) != value {
            if is_watched(quantity) {
                self.kept.forget_readers_of(slot, &self.frame);
            }
            self.note_change(quantity);
        }
    }

    #[inline(always)]
    fn note_change(&self, quantity: Quantity) {
        self.term_readers.forget_readers_of(self.game.layout.slot(quantity), &self.frame);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, quantity: Quantity, change: f64) {
        self.set(quantity, self[quantity] + change);
    }

    /// No kept value reads these slots, so it bypasses `set`, like the next.
    #[inline]
    pub(super) fn count_raid(&mut self, target: TargetId) {
        self.frame.slots[self.game.layout.slot(Quantity::Raids)] += 1.0;
        self.frame.slots[self.game.layout.slot(Quantity::RaidsOn(target))] += 1.0;
        self.note_change(Quantity::RaidsOn(target));
    }

    #[inline]
    pub(super) fn move_real_clock(&mut self, seconds: Seconds) {
        self.real_clock += seconds;
        if self.counts_real_hours {
            self.set(Quantity::RealHours, self.real_clock as f64 / 3_600.0);
        }
        if self.jobs.counts_what_is_left {
            self.count_what_is_left();
        }
    }

    #[inline]
    pub(super) fn move_play_clock(&mut self, seconds: Seconds) {
        self.play_clock += seconds;
        let (layout, minutes) = (&self.game.layout, |seconds: Seconds| (seconds / 60) as i64 as f64);
        self.frame.slots[layout.slot(Quantity::Minutes)] = minutes(self.play_clock);
        if self.counts_dry_minutes {
            self.frame.slots[layout.slot(Quantity::DryMinutes)] =
                minutes(self.play_clock - self.dry_spell.since.seconds);
        }
        self.agenda.move_to(self.play_clock);
    }

    pub(super) fn reach(&mut self, milestone: MilestoneId) {
        self.set(Quantity::Reached(milestone), 1.0);
        self.reached.push(milestone);
    }

    pub(super) fn reached(&self) -> &[MilestoneId] {
        &self.reached
    }

    pub(super) fn has_untimed_milestones(&self) -> bool {
        self.timed < self.reached.len()
    }

    /// Gives those that were reached since the last step 10 their time.
    pub(super) fn time_milestones(&mut self) {
        let (now, new) = (self.now(), &self.reached[std::mem::replace(&mut self.timed, self.reached.len())..]);
        new.iter().for_each(|&id| self.times[id] = Some(now));
        if let Some(&progress) = new.iter().find(|&&id| self.game.milestones[id].is_progress) {
            self.dry_spell.end(now, Some(progress));
            self.set(Quantity::DryMinutes, 0.0);
            self.set(Quantity::DryDays, 0.0);
        }
    }

    #[inline(always)]
    pub(super) fn suffer(&mut self, mishap: Mishap) {
        self.mishaps[mishap as usize] += 1;
    }
}
