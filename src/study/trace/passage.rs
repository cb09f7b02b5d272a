//! What a trace is made of: passages of entries, each with its consequences.

use super::Bill;
use crate::model::*;
use crate::play::{Arrival, Bought, Choice, Departure, Job, Member, Moment, Rolls, SessionEnd, Test};

/// One scene, or a part of a very long one.
pub struct Passage<'g> {
    pub scene: Scene,
    /// When the scene began. For a day or a session, that is after the absence that leads up to it.
    pub began: Moment,
    pub played_as: PolicyId,
    pub entries: Vec<Entry<'g>>,
    pub opens_scene: bool,
    /// Whether it ends with step 10.
    pub closes_scene: bool,
}

/// What lies between one step 10 and the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Start,
    Day(u64),
    /// Its login, before any raid. The number counts from 1 each day.
    Session {
        day: u64,
        number: u64,
        of: u64,
    },
    /// `over_at` is known from step 8 on.
    Raid {
        number: u64,
        target: TargetId,
        choice: Choice,
        over_at: Option<Seconds>,
    },
    /// For the next job to end.
    Wait(Seconds),
    /// A stretch of an absence, up to the end of some jobs. The last stretch belongs to the day or session that follows.
    Away {
        is_the_first: bool,
    },
    /// What follows a scene and is no part of the next: plans for a session, its end, or the playthrough's.
    Between,
}

pub struct Entry<'g> {
    /// How many encounters, purchases, events and effects it lies within.
    pub depth: usize,
    pub news: News<'g>,
    pub consequences: Vec<Consequence>,
}

pub enum News<'g> {
    /// With each variable's starting value.
    Started(Vec<f64>),
    Away(Seconds),
    SessionsToday(u64),
    SessionMinutes(u64),
    /// After this much play.
    SessionOver(SessionEnd, Seconds),
    Quit(f64),
    /// The target's cost.
    Paid,
    Crew(Vec<Member>),
    Rolls(Rolls),
    NotMet(EncounterId, f64),
    Met(Test),
    Loot,
    /// A starter or a recruit.
    Arrived(Arrival),
    TurnedAway,
    /// The `per_hour` of a wait or a raid, up to the next job's end.
    Income,
    JobBegan(Job),
    /// For a purchase, with how often it has been made, this time included.
    JobEnded(Job, Option<u64>),
    /// At first, and when they have changed.
    Slots {
        queue: QueueId,
        slots: f64,
        since: Seconds,
    },
    Upkeep,
    Bought(Bought),
    Saving(PurchaseId, Bill),
    Event {
        event: EventId,
        chance: f64,
        happened: bool,
    },
    /// With its `requires` and what that read, unless it is at its `limit`.
    Barred(EventId, Option<String>),
    Effect(&'g Line<Effect>),
    /// With its text and what it read.
    WorkedOut(&'g Formula, f64, String),
    Reached(Vec<MilestoneId>),
    Measured(MeasureId, f64),
}

pub enum Consequence {
    /// The ledger's entry, and the stock after it.
    Moved {
        flow: Flow,
        units: f64,
        stock: f64,
    },
    Changed {
        slot: Slot,
        from: f64,
        to: f64,
    },
    /// How many of a raid's rolls fell on an event, or on `nothing`.
    Rolled(LootId, u64),
    /// A place in the event's `one_of`.
    Picked(EventId, usize),
    /// How often a purchase has been made, this time included.
    Counted(u64),
    /// With its new end, and the time that was taken off.
    Hurried(Job, Seconds),
    /// A formula in an effect.
    CameTo(f64),
    Owed(ResourceId, f64),
    Missed,
    /// With its stats.
    Joined(Member, Vec<u64>),
    FilledTheRoster,
    Left(Member, Departure),
    Injured(Member),
    Trained {
        unit: Member,
        stat: StatId,
        from: u64,
        to: u64,
    },
    Aborted,
    /// The effect never came to its end.
    Broke,
}

impl Entry<'_> {
    /// The ledger's entries in one column, those of zero too.
    pub fn moved(&self, column: Column) -> impl Iterator<Item = (ResourceId, f64)> {
        self.consequences.iter().filter_map(move |consequence| match consequence {
            Consequence::Moved { flow, units, .. } if flow.column == column => Some((flow.resource, *units)),
            _ => None,
        })
    }

    /// The variables and caps that it set, each with its value before and after.
    pub fn changed(&self) -> impl Iterator<Item = (Slot, f64, f64)> {
        self.consequences.iter().filter_map(|consequence| match *consequence {
            Consequence::Changed { slot, from, to } => Some((slot, from, to)),
            _ => None,
        })
    }

    pub fn has(&self, is_wanted: impl Fn(&Consequence) -> bool) -> bool {
        self.consequences.iter().any(is_wanted)
    }
}

/// What made a player want to leave.
#[derive(Clone, Copy)]
pub enum Quit<'g> {
    /// With the `quit_chance` of that day.
    ByChance(f64),
    By(&'g Line<Effect>),
}
