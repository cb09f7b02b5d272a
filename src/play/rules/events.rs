//! Running events.

use super::*;
use crate::model::*;
use crate::sample::Luck;
use crate::words::{quoted, some_of, whole};

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline(always)]
    pub(super) fn run_events_on(&mut self, occasion: Occasion) -> Played {
        let events = &self.engine.events_on[occasion as usize];
        if events.is_empty() { Ok(()) } else { self.run_each(events) }
    }

    #[inline(never)]
    fn run_each(&mut self, events: &[EventId]) -> Played {
        events.iter().try_for_each(|&event| self.run(event))
    }

    /// After a raid that took this long.
    pub(super) fn run_timed_events(&mut self, seconds: Seconds) -> Played {
        for &(event, period) in &self.engine.timed_events {
            self.run_times(event, self.state.multiples_reached(period, seconds))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run_times(&mut self, event: EventId, times: u64) -> Played {
        for _ in 0..times {
            self.run(event)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn run(&mut self, id: EventId) -> Played {
        let event = &self.game.events[id];
        self.note_deed(Deed::Event(id))?;
        if self.state[Quantity::Count(Deed::Event(id))] >= event.limit || !self.state.allows(&event.requires)? {
            self.tell(Happening::EventBarred(id));
            return Ok(());
        }
        self.take_its_chance(id, event)
    }

    #[inline(always)]
    fn take_its_chance(&mut self, id: EventId, event: &'g Event) -> Played {
        if self.running.len() == limits::NESTING {
            return Err(self.too_deep(id));
        }
        self.running.push(id);
        let (happened, chance) = self.toss(&event.chance)?;
        self.tell(Happening::EventRun { event: id, chance, happened });
        if happened {
            self.count_deed(Deed::Event(id));
            if let Some(one_of) = &event.one_of {
                self.pick_entry(id, one_of)?;
            }
            self.apply(&event.then)?;
        } else {
            self.apply(&event.otherwise)?;
        }
        self.running.pop();
        self.tell(Happening::EventEnded);
        Ok(())
    }

    #[inline(never)]
    fn pick_entry(&mut self, event: EventId, one_of: &'g OneOf) -> Played {
        let mut luck = Luck::from(self.bits(one_of.stream));
        let Some(place) = self.pick(one_of.weights, luck.bits())? else { return Ok(()) };
        self.tell(Happening::EntryPicked(event, place));
        match &one_of.prizes[place] {
            Prize::Resource(account, per_roll) => {
                let units = self.draw_from(per_roll, RangeOf::Units(account.flow), luck.bits())?;
                self.gain(*account, units as f64)
            }
            Prize::Event(other) => self.run(*other),
            Prize::Nothing => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn count_deed(&mut self, deed: Deed) {
        let before = self.state[Quantity::Count(deed)];
        self.state.set(Quantity::Count(deed), before + 1.0);
        if before == 0.0 {
            self.reach(self.game.first_of(deed));
        }
    }

    /// Stops a playthrough that would otherwise never reach step 10.
    pub(super) fn note_deed(&mut self, deed: Deed) -> Played {
        self.deeds += 1;
        if self.deeds > limits::DEEDS { Err(self.too_many_deeds(deed)) } else { Ok(()) }
    }

    #[cold]
    fn too_many_deeds(&self, deed: Deed) -> Box<Fault> {
        let (name, limit) = (self.game.deed_name(deed), whole(limits::DEEDS));
        let cause = |how: &str| format!("{how}, past the limit of {limit} events and purchases at one time");
        match deed {
            Deed::Purchase(_) => broken(
                format!("purchases.{name}"),
                cause("is bought over and over, with no `cost` or `limit` to stop it"),
            ),
            Deed::Event(_) if self.running.is_empty() => {
                broken(format!("events.{name}"), cause("is run over and over"))
            }
            Deed::Event(_) => {
                broken(format!("events.{name}"), cause(&format!("is run over and over by {}", self.running_events())))
            }
        }
    }

    #[cold]
    fn too_deep(&self, id: EventId) -> Box<Fault> {
        let cause = format!(
            "is run from within {}, past the limit of {} events inside one another",
            self.running_events(),
            limits::NESTING
        );
        broken(format!("events.{}", self.game.events[id].name), cause)
    }

    fn running_events(&self) -> String {
        let mut events = self.running.clone();
        events.sort_unstable();
        events.dedup();
        some_of(events.into_iter().map(|id| quoted(&self.game.events[id].name)), 8, "and")
    }
}
