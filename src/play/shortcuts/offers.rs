//! Answers "which of these purchases may be the cheapest?" for a long `buy cheapest of` line, by keeping them in order of price.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::model::*;
use crate::play::state::State;

/// Fewer than this are all looked at.
pub const MANY_OFFERS: usize = 12;

/// By the places of their lines.
pub struct Offers {
    is_on: bool,
    lists: FxHashMap<usize, PriceList>,
}

/// Purchases are known by their places in the line.
#[derive(Default)]
struct PriceList {
    /// For each set of things that they cost: what each price adds up to, the cheapest last.
    by_price: BTreeMap<Vec<Slot>, Vec<(f64, usize)>>,
    /// Those whose price can change without this line buying them.
    unsorted: Vec<usize>,
    /// Those that were given out last. One of them may have been bought since.
    given_out: Vec<usize>,
}

impl Offers {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, lists: FxHashMap::default() }
    }

    pub fn start(&mut self) {
        self.lists.clear();
    }

    /// In the order of the line at this place. `None` if any of its purchases may be.
    #[inline]
    pub fn likely(&mut self, lines: &[Line<Action>], place: usize, state: &State) -> Option<Vec<PurchaseId>> {
        let among = Some(lines[place].does.purchases()).filter(|among| self.is_on && among.len() >= MANY_OFFERS)?;
        let list = self.lists.entry(place).or_insert_with(|| PriceList::of(lines, among, state));
        Some(list.likely(among, state).into_iter().map(|place| among[place]).collect())
    }
}

impl PriceList {
    fn of(lines: &[Line<Action>], among: &[PurchaseId], state: &State) -> Self {
        let mut mentions = FxHashMap::<PurchaseId, usize>::default();
        lines.iter().flat_map(|line| line.does.purchases()).for_each(|&id| *mentions.entry(id).or_default() += 1);
        let follows_its_count = |id: PurchaseId| {
            let count = Part::Slot(state.game.layout.slot(Quantity::Count(EventOrPurchase::Purchase(id))));
            let mut rules = state.game.purchases[id].cost.iter().filter_map(|price| price.value.rule());
            mentions[&id] == 1 && state.game.purchases[id].timer.is_none() && rules.all(|rule| rule.parts == [count])
        };
        let (given_out, unsorted) = (0..among.len()).rev().partition(|&place| follows_its_count(among[place]));
        Self { by_price: BTreeMap::new(), unsorted, given_out }
    }

    /// Puts a purchase where its price now belongs, unless it is sold out.
    fn put_back(&mut self, place: usize, id: PurchaseId, state: &State) {
        let Purchase { cost, limit, .. } = &state.game.purchases[id];
        if state[Quantity::Count(EventOrPurchase::Purchase(id))] >= *limit {
            return;
        }
        // A price that has no answer is left for the rules to complain of.
        let Some(sum) = cost.iter().map(|price| amount_of(price, state)).sum::<Option<f64>>() else {
            return self.unsorted.push(place);
        };
        let offers = self.by_price.entry(cost.iter().map(|price| price.slot).collect()).or_default();
        offers.insert(offers.partition_point(|&other| other > (sum, place)), (sum, place));
    }

    fn likely(&mut self, among: &[PurchaseId], state: &State) -> Vec<usize> {
        std::mem::take(&mut self.given_out).into_iter().for_each(|place| self.put_back(place, among[place], state));
        for offers in self.by_price.values_mut() {
            let purchase = |place: usize| &state.game.purchases[among[place]];
            let spare = |price: &Price| state[price.slot] - price.floor;
            // Each part of a price is forgiven a hair, so this errs on the high side.
            let most = |place| purchase(place).cost.iter().map(|price| spare(price).max(0.0) + 1.0).sum::<f64>();
            let is_for_sale = |&(_, place): &(f64, usize)| {
                let Purchase { unlock, requires, cost, .. } = purchase(place);
                state.is_open(*unlock)
                    && state.allows(requires) != Ok(false)
                    && cost.iter().all(|price| amount_of(price, state).is_some_and(|it| at_least(spare(price), it)))
            };
            let mut within_reach = offers.iter().rev().take_while(|&&(sum, place)| sum <= most(place));
            if let Some(from_the_end) = within_reach.position(is_for_sale) {
                self.given_out.push(offers.remove(offers.len() - 1 - from_the_end).1);
            }
        }
        let mut likely = [&self.given_out[..], &self.unsorted].concat();
        likely.sort_unstable();
        likely
    }
}

fn amount_of(price: &Price, state: &State) -> Option<f64> {
    match &price.value {
        Value::Fixed(amount) => Some(*amount),
        Value::Formula(formula) => state.work_out(formula).ok(),
    }
}
