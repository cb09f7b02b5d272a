//! An `exchange` line of step 9.

use super::fault::{Broken, Played};
use super::gate::Trigger;
use super::upkeep::Timer;
use super::{Observer, Purchase, State};
use crate::model::limits::QUANTITY;
use crate::model::{Exchange, ExchangeId, Game, ResourceId, Slot};

type Amount = (ResourceId, i64);

pub(super) struct Trade<'g> {
    id: ExchangeId,
    exchange: &'g Exchange,
    /// What is paid and what is got, for the usual trade of one resource for another.
    pair: Option<[Amount; 2]>,
    gets_anything_capped: bool,
    keep: i64,
    max: i64,
    opens: Option<Timer>,
}

impl<'g> Trade<'g> {
    pub fn new(game: &'g Game, id: ExchangeId, keep: i64, max: Option<i64>) -> Self {
        let exchange = &game.exchanges[id];
        let pair = if let ([pay], [get]) = (&exchange.pay[..], &exchange.get[..]) { Some([*pay, *get]) } else { None };
        let gets_anything_capped = exchange.get.iter().any(|&(resource, _)| game.resources[resource].station.is_some());
        Self {
            id,
            exchange,
            pair,
            gets_anything_capped,
            keep,
            max: max.unwrap_or(i64::MAX),
            opens: exchange.every.map(Timer::every),
        }
    }

    /// `None` if it is always open.
    #[inline(always)]
    pub fn next_opening(&self) -> Option<Trigger> {
        self.opens.map(|timer| Trigger { slot: Slot::SECONDS, at_least: timer.next() as i64 })
    }

    /// Moves a trigger that was reached on to the next opening.
    #[inline(always)]
    pub fn note_opening(&mut self, state: &State, trigger: &mut Trigger) {
        if let Some(timer) = &mut self.opens {
            timer.times_due(state.clock());
            trigger.at_least = timer.next() as i64;
        }
    }

    /// The same rule twice, so that the compiler can drop the loops for a pair.
    #[inline(always)]
    pub fn make(&self, game: &Game, state: &mut State, observer: &mut impl Observer) -> Played {
        match self.pair {
            Some([pay, get]) => self.swap(&[pay], &[get], game, state, observer),
            None => self.swap(&self.exchange.pay, &self.exchange.get, game, state, observer),
        }
    }

    #[inline(always)]
    fn swap(
        &self,
        pay: &[Amount],
        get: &[Amount],
        game: &Game,
        state: &mut State,
        observer: &mut impl Observer,
    ) -> Played {
        let (slots, mut times) = (&mut *state.slots, self.max);
        for &(resource, each) in pay {
            times = times.min(whole_times(slots[Slot::stock(resource)] - self.keep, each));
        }
        if self.gets_anything_capped {
            for &(resource, each) in get.iter().filter(|&&(resource, _)| game.resources[resource].station.is_some()) {
                times = times.min(whole_times(slots[Slot::cap(resource)] - slots[Slot::stock(resource)], each));
            }
        }
        for &(resource, each) in pay {
            slots[Slot::stock(resource)] -= times * each;
        }
        for &(resource, each) in get {
            let stock = &mut slots[Slot::stock(resource)];
            let (gain, wrapped) = times.overflowing_mul(each);
            if wrapped || gain > QUANTITY - *stock {
                return Err(self.too_much(game, resource));
            }
            *stock += gain;
            state.inflow = (state.inflow + gain).min(QUANTITY + 1);
        }
        state.trades[self.id] += times as u64;
        if times > 0 {
            observer.bought(Purchase::Trades(self.id, times));
        }
        Ok(())
    }

    #[cold]
    fn too_much(&self, game: &Game, resource: ResourceId) -> Box<Broken> {
        let name = &game.resources[resource].name;
        Broken::too_much(format!("exchanges.{}.get.{name}", self.exchange.name), name)
    }
}

/// How often `each`, which is above zero, goes into `amount`. Dividing is slow, and mostly not needed.
#[inline(always)]
fn whole_times(amount: i64, each: i64) -> i64 {
    if each < 2 { amount.max(0) } else { amount.max(0) / each }
}
