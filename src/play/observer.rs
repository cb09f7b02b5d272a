//! What a playthrough tells whoever watches it.

use super::state::{AUTO_PASS, Job};
use super::{Member, State};
use crate::model::*;
use crate::stats::Histogram;

/// It is told of each thing once that has changed the state. What it ignores costs nothing.
pub trait Observer<'g> {
    /// Whether it can do without hearing of each part of steps 4 to 7.
    const ONLY_COUNTS: bool = false;

    fn see(&mut self, happening: Happening<'g>, state: &State<'g>);

    /// Where one that only counts has the hauls counted that it does not hear of, by [`LootId`].
    fn hauls(&mut self) -> &mut [Histogram] {
        &mut []
    }
}

pub struct Unobserved;

impl<'g> Observer<'g> for Unobserved {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn see(&mut self, _: Happening<'g>, _: &State<'g>) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Happening<'g> {
    /// The policy is drawn, and the variables have their starting values.
    Started,
    DayBegan,
    SessionsDrawn(u64),
    /// The place of the session in its day, from 0.
    SessionBegan(u64),
    SessionMinutesDrawn(u64),
    SessionEnded(SessionEnd),
    /// Told before the `per_hour` for this much time away.
    WasAway(Seconds),
    /// For the next job, and told before the `per_hour` of that time.
    Waited(Seconds),
    /// Told before each stretch of real time, with the slots that one queue has in it.
    SlotsRead {
        queue: QueueId,
        slots: f64,
        seconds: Seconds,
    },
    JobBegan(Job),
    /// With its new end.
    JobHurried {
        job: Job,
        by: Seconds,
    },
    /// Followed by all that it does, up to its `JobDone`.
    JobEnded(Job),
    JobDone,
    /// At the end of a day, with the chance of it.
    Quit(f64),
    Chose(TargetId, Choice),
    /// [`State::crew`] has them.
    CrewPicked,
    RollsDrawn(Rolls),
    /// With its `encounter_chance`.
    NotMet(EncounterId, f64),
    Met(Test),
    /// Told before it is stored, or run. An event or `nothing` has a unit for each roll.
    Rolled(LootId, u64),
    /// All of a raid's units, for each entry of the table that gave any.
    Looted(LootId, u64),
    Joined(Member, Arrival),
    TurnedAway,
    Left(Member, Departure),
    /// [`Member::sits_out`] says for how long.
    Injured(Member),
    Trained {
        unit: Member,
        stat: StatId,
        from: u64,
        to: u64,
    },
    /// Told before the raid's `per_hour`.
    RaidCounted,
    /// Each is followed by what is owed and paid.
    UpkeepDue,
    Owed(ResourceId, f64),
    UpkeepMissed,
    /// Told before it is paid for.
    Bought(Bought),
    /// The rest of the `spend` list is skipped.
    Saving(PurchaseId),
    /// Step 9 is over.
    DoneSpending,
    /// It was run, and its `requires` or `limit` kept it from doing anything.
    EventBarred(EventId),
    /// Followed by all that it does, up to its `EventEnded`.
    EventRun {
        event: EventId,
        chance: f64,
        happened: bool,
    },
    /// A place in the event's `one_of`.
    EntryPicked(EventId, usize),
    EventEnded,
    /// Told before the effect has done anything, once its condition has held.
    EffectBegan(&'g Line<Effect>),
    EffectEnded,
    Aborted,
    /// The ledger's entry. It may be zero.
    Moved(FlowId, f64),
    /// A variable or a cap.
    Changed {
        slot: Slot,
        from: f64,
        to: f64,
    },
    WorkedOut(&'g Formula, f64),
    Reached(MilestoneId),
    Measured(MeasureId, f64),
    /// Step 10 is over.
    Settled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SessionEnd {
    TimeIsUp,
    NoTarget,
    /// The policy's `raid` line at this place.
    Rest(usize),
}

/// Why a target was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// The policy's `raid` line at this place.
    Line(usize),
    RandomChance,
    NoLineApplied,
}

#[derive(Clone, Copy, Debug)]
pub struct Rolls {
    pub drawn: i64,
    pub extra: i64,
    /// `i64::MAX` without `max_rolls`.
    pub limit: i64,
    pub result: u64,
}

/// How one encounter went.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub encounter: EncounterId,
    /// The tested stats summed over the crew, or `None` for an auto-pass.
    pub sum: Option<u64>,
    pub threshold: u64,
    pub passed: bool,
    pub rolls_left: u64,
}

impl Test {
    #[inline]
    pub(super) fn new(encounter: EncounterId, strength: u64, threshold: u64, rolls_left: u64) -> Self {
        let sum = (strength != AUTO_PASS).then_some(strength);
        Self { encounter, sum, threshold, passed: strength >= threshold, rolls_left }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    Starter,
    Recruit,
    Added,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Departure {
    Deserted,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bought {
    /// The tier counts from 1.
    Upgrade(StationId, usize),
    /// By its place in the grid's sequence.
    Cell(usize),
    /// There may be none.
    Trades(ExchangeId, f64),
    Purchase(PurchaseId),
}
