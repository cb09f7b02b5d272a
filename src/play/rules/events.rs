//! Running events.

use super::*;
use crate::model::*;
use crate::sample::Stream;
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
        self.guard_against_a_loop(EventOrPurchase::Event(id))?;
        if self.state[Quantity::Count(EventOrPurchase::Event(id))] >= event.limit
            || !self.state.allows(&event.requires)?
        {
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
            self.add_to_count(EventOrPurchase::Event(id));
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
        let mut luck = Stream::from(self.bits(one_of.stream));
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
    pub(super) fn add_to_count(&mut self, counted: EventOrPurchase) {
        let before = self.state[Quantity::Count(counted)];
        self.state.set(Quantity::Count(counted), before + 1.0);
        if before == 0.0 {
            self.reach(self.game.first_of(counted));
        }
    }

    /// Stops a playthrough that would otherwise never reach step 10.
    pub(super) fn guard_against_a_loop(&mut self, counted: EventOrPurchase) -> Played {
        self.events_and_purchases += 1;
        if self.events_and_purchases > limits::EVENTS_AND_PURCHASES {
            Err(self.too_many_at_one_time(counted))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn too_many_at_one_time(&self, counted: EventOrPurchase) -> Box<Fault> {
        let (name, limit) = (self.game.name_of(counted), whole(limits::EVENTS_AND_PURCHASES));
        let cause = |how: &str| format!("{how}, past the limit of {limit} events and purchases at one time");
        match counted {
            EventOrPurchase::Purchase(_) => broken(
                format!("purchases.{name}"),
                cause("is bought over and over, with no `cost` or `limit` to stop it"),
            ),
            EventOrPurchase::Event(_) if self.running.is_empty() => {
                broken(format!("events.{name}"), cause("is run over and over"))
            }
            EventOrPurchase::Event(_) => {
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
