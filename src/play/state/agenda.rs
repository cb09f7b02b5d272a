//! What is due next on the play clock.

use crate::model::*;

/// Something that comes round every so many minutes of play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timed {
    Upkeep,
    Event(EventId),
    /// It is open for the spending that follows.
    Exchange(ExchangeId),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    what: Timed,
    every: Seconds,
    next: Seconds,
}

#[derive(Clone, Debug)]
pub struct Agenda {
    /// In the order in which the rules take them.
    entries: Vec<Entry>,
    soonest: Seconds,
    /// What the latest stretch of time reached, and how often.
    due: Vec<(Timed, u64)>,
}

impl Agenda {
    pub(super) fn of(game: &Game) -> Self {
        let upkeep = game.upkeep.iter().map(|upkeep| (Timed::Upkeep, upkeep.every));
        let events = game.events.iter_enumerated().filter_map(|(id, event)| match event.trigger {
            Some(Trigger::Every(every)) => Some((Timed::Event(id), every)),
            _ => None,
        });
        let exchanges = game.exchanges.iter_enumerated().filter_map(|(id, it)| Some((Timed::Exchange(id), it.every?)));
        let entries = upkeep.chain(events).chain(exchanges).map(|(what, every)| Entry { what, every, next: every });
        Self { entries: entries.collect(), soonest: 0, due: Vec::new() }
    }

    pub(super) fn rewind(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.next = entry.every);
        self.soonest = 0;
        self.due.clear();
    }

    #[inline]
    pub(super) fn move_to(&mut self, now: Seconds) {
        self.due.clear();
        if now >= self.soonest {
            self.collect_what_is_due(now);
        }
    }

    fn collect_what_is_due(&mut self, now: Seconds) {
        self.soonest = Seconds::MAX;
        for entry in &mut self.entries {
            if let Some(late) = now.checked_sub(entry.next) {
                let times = 1 + late / entry.every;
                entry.next += times * entry.every;
                self.due.push((entry.what, times));
            }
            self.soonest = self.soonest.min(entry.next);
        }
    }

    pub fn due(&self) -> &[(Timed, u64)] {
        &self.due
    }

    pub fn is_due(&self, what: Timed) -> bool {
        self.due.iter().any(|&(due, _)| due == what)
    }

    pub fn next_time_of(&self, what: Timed) -> Option<Seconds> {
        self.entries.iter().find(|entry| entry.what == what).map(|entry| entry.next)
    }
}
