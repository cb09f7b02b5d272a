//! The flows of variables that prices are paid in. The ledger keeps none, so they come from a bounded sample.

use std::collections::BTreeMap;
use std::ptr;

use rustc_hash::FxHashMap;

use crate::batch::{Control, Stop, map_in_order};
use crate::metrics::Results;
use crate::model::description::Descriptions;
use crate::model::*;
use crate::play::{Bought, Engine, Happening, Observer, Player, State};

const SAMPLE: u64 = 400;

/// A line of a stock's books. The first two add up to the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leg {
    Start,
    From(Party),
    To(Party),
    Left,
}

/// Units, by stock or variable.
pub type Books = BTreeMap<(Slot, Leg), f64>;

/// Of one policy.
#[derive(Debug)]
pub struct MoneyFlows {
    pub sample: u64,
    pub means: Books,
}

/// In order. It is empty in most games.
pub fn variables_in_prices(game: &Game) -> Vec<Slot> {
    let costs = game.purchases.iter().map(|it| &it.cost).chain(game.targets.iter().map(|it| &it.cost));
    let prices = costs.flatten().filter(|price| matches!(price.purse, Purse::Variable(_)));
    let mut slots: Vec<Slot> = prices.map(|price| price.slot).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

pub fn money_flows(engine: &Engine, results: &Results, money: &[Slot], control: &Control) -> Result<MoneyFlows, Stop> {
    let (game, sample) = (engine.game, SAMPLE.min(results.playthroughs()));
    let mut owners = FxHashMap::default();
    for description in Descriptions::of(game).iter() {
        let lines = description.acts().filter_map(|act| act.line);
        owners.extend(lines.filter_map(|line| Some((address(line), description.thing.party()?))));
    }
    let watching = || Watcher { money, owners: &owners, effects: Vec::new(), unpaid: Vec::new(), books: Books::new() };
    let new_player = || Player::new(engine, results.tally().policy, watching());
    let players = map_in_order(0..sample, control, new_player, |player, index| {
        player.observer = watching();
        let (end, watcher) = player.play(game.run.seed, index)?;
        watcher.note_holdings(Leg::Left, end);
        Ok(std::mem::take(&mut watcher.books))
    })?;
    let mut means = Books::new();
    for (line, units) in players.into_iter().flatten() {
        *means.entry(line).or_default() += units / sample as f64;
    }
    Ok(MoneyFlows { sample, means })
}

fn address(line: &Line<Effect>) -> usize {
    ptr::from_ref(line).addr()
}

struct Watcher<'a> {
    money: &'a [Slot],
    /// By the address of each effect.
    owners: &'a FxHashMap<usize, Party>,
    /// The addresses of those under way, the innermost last.
    effects: Vec<usize>,
    /// Who is about to be paid, once for each price in a variable.
    unpaid: Vec<Party>,
    books: Books,
}

impl<'g> Observer<'g> for Watcher<'_> {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        match happening {
            Happening::Started => self.note_holdings(Leg::Start, state),
            Happening::Chose(id, _) => self.expect(&state.game.targets[id].cost, Party::Target(id)),
            Happening::Bought(Bought::Purchase(id)) => self.expect(&state.game.purchases[id].cost, Party::Purchase(id)),
            Happening::EffectBegan(line) => self.effects.push(address(line)),
            Happening::EffectEnded => drop(self.effects.pop()),
            Happening::Changed { slot, from, to } => self.note_change(slot, to - from),
            _ => {}
        }
    }
}

impl Watcher<'_> {
    fn note_holdings(&mut self, leg: Leg, state: &State) {
        self.books.extend(self.money.iter().map(|&slot| ((slot, leg), state[slot])));
    }

    fn expect(&mut self, cost: &[Price], payee: Party) {
        self.unpaid.extend(cost.iter().filter(|price| matches!(price.purse, Purse::Variable(_))).map(|_| payee));
    }

    fn note_change(&mut self, slot: Slot, by: f64) {
        if self.money.binary_search(&slot).is_ok() {
            let by_an_effect = || self.owners.get(self.effects.last()?).copied();
            let party = self.unpaid.pop().or_else(by_an_effect).unwrap_or(Party::PerHour);
            *self.books.entry((slot, if by < 0.0 { Leg::To(party) } else { Leg::From(party) })).or_default() +=
                by.abs();
        }
    }
}
