//! Answers "which of these purchases may be the cheapest?" for a long `buy cheapest of` line, by keeping them in order of price.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::for_sale::ForSale;
use crate::model::description::Thing;
use crate::model::*;
use crate::play::state::State;

/// Fewer than this are all looked at.
pub const MANY_OFFERS: usize = 12;

/// By the places of their lines.
pub struct Offers<'g> {
    is_on: bool,
    for_sale: &'g [Vec<ForSale>],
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

impl<'g> Offers<'g> {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, for_sale: &[], lists: FxHashMap::default() }
    }

    pub fn start(&mut self, for_sale: &'g [Vec<ForSale>]) {
        self.for_sale = for_sale;
        self.lists.clear();
    }

    /// Places among the purchases of this line, in order. `None` if any of them may be.
    #[inline]
    pub fn likely(&mut self, line: usize, state: &State) -> Option<Vec<usize>> {
        let among = Some(&self.for_sale[line]).filter(|among| self.is_on && among.len() >= MANY_OFFERS)?;
        Some(self.lists.entry(line).or_insert_with(|| PriceList::of(among)).likely(among, state))
    }
}

impl PriceList {
    fn of(among: &[ForSale]) -> Self {
        let (given_out, unsorted) = (0..among.len()).rev().partition(|&place| among[place].all_prices_hold_still());
        Self { by_price: BTreeMap::new(), unsorted, given_out }
    }

    /// Puts a purchase where its price now belongs, unless it is sold out.
    fn put_back(&mut self, place: usize, it: &ForSale, state: &State) {
        let Some(cost) = it.next_cost(state) else { return };
        // A price that has no answer is left for the rules to complain of.
        let Ok(sum) = cost.iter().map(|price| state.value(&price.value)).sum::<Result<f64, _>>() else {
            return self.unsorted.push(place);
        };
        let offers = self.by_price.entry(cost.iter().map(|price| price.slot).collect()).or_default();
        offers.insert(offers.partition_point(|&other| other > (sum, place)), (sum, place));
    }

    fn likely(&mut self, among: &[ForSale], state: &State) -> Vec<usize> {
        std::mem::take(&mut self.given_out).into_iter().for_each(|place| self.put_back(place, &among[place], state));
        for offers in self.by_price.values_mut() {
            let spare = |price: &Price| state[price.slot] - price.floor;
            // Each part of a price is forgiven a hair, so this errs on the high side.
            let most = |cost: &Cost| cost.iter().map(|price| spare(price).max(0.0) + 1.0).sum::<f64>();
            let can_pay = |price: &Price| state.value(&price.value).is_ok_and(|it| at_least(spare(price), it));
            let may_be_bought = |it: &ForSale| {
                matches!(it.thing, Thing::Purchase(id) if state.is_on_offer(id) != Ok(false))
                    && it.next_cost(state).is_some_and(|cost| cost.iter().all(can_pay))
            };
            let is_within_reach =
                |&&(sum, place): &&(f64, usize)| among[place].next_cost(state).is_none_or(|cost| sum <= most(cost));
            let mut within_reach = offers.iter().rev().take_while(is_within_reach);
            if let Some(from_the_end) = within_reach.position(|&(_, place)| may_be_bought(&among[place])) {
                self.given_out.push(offers.remove(offers.len() - 1 - from_the_end).1);
            }
        }
        let mut likely = [&self.given_out[..], &self.unsorted].concat();
        likely.sort_unstable();
        likely
    }
}
