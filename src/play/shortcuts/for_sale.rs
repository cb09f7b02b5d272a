//! What the shortcuts for `spend` lines know of the things that those lines buy. All of it is read from their descriptions.

use rustc_hash::FxHashMap;

use crate::model::description::*;
use crate::model::*;
use crate::play::state::State;

pub struct ForSale {
    pub thing: Thing,
    pub unlock: Option<MilestoneId>,
    /// What counts it, and the count at which it is sold out.
    limit: Option<(Slot, f64)>,
    /// In the order of sale. A tier or a cell has the milestone that says that it is owned.
    costs: Vec<(Cost, Option<MilestoneId>)>,
    /// Whether the list names it more than once.
    is_shared: bool,
    /// Whether it is counted only when a job ends.
    takes_time: bool,
    /// The queue in which it needs a slot.
    pub queue: Option<QueueId>,
}

impl ForSale {
    /// What each of these lines may buy, in the line's own order.
    pub fn on_each_of(game: &Game, lines: &[Line<Action>]) -> Vec<Vec<Self>> {
        let things = Vec::from_iter(lines.iter().map(|line| Thing::bought_by(game, &line.does)));
        let mut mentions = FxHashMap::<Thing, usize>::default();
        things.iter().flatten().for_each(|&thing| *mentions.entry(thing).or_default() += 1);
        let for_sale = |&thing: &Thing| Some(Self::of(game, describe(game, thing)?, mentions[&thing] > 1));
        things.iter().map(|things| things.iter().filter_map(for_sale).collect()).collect()
    }

    fn of(game: &Game, it: Description, is_shared: bool) -> Self {
        let takes_time = it.acts().any(|act| matches!(act.does, Does::Occupy(_)));
        let queue = |act: &Act| if let Does::Occupy(JobsOf::Queue(id)) = act.does { Some(id) } else { None };
        let queue = it.acts().find_map(queue);
        let paid = it.stages.into_iter().enumerate().filter(|(place, stage)| *place == 0 || stage.role == Role::Once);
        let cost = |(_, Stage { role, cost, acts, .. })| {
            let reached = acts.iter().find_map(|act| if let Does::Reach(id) = act.does { Some(id) } else { None });
            (cost, reached.filter(|_| role == Role::Once))
        };
        Self {
            thing: it.thing,
            unlock: it.unlock,
            limit: it.counter.map(|(counter, most)| (game.layout.slot(counter), most)),
            costs: paid.map(cost).collect(),
            is_shared,
            takes_time,
            queue,
        }
    }

    /// `None` once it is sold out.
    pub fn next_cost(&self, state: &State) -> Option<&Cost> {
        let owned = self.costs.partition_point(|&(_, milestone)| milestone.is_some() && state.is_open(milestone));
        let (cost, _) = self.costs.get(owned)?;
        self.limit.is_none_or(|(count, most)| state[count] < most).then_some(cost)
    }

    pub fn can_sell_out(&self) -> bool {
        self.limit.is_some_and(|(_, most)| most.is_finite()) || self.costs.iter().any(|(_, owned)| owned.is_some())
    }

    /// Whether this price of it can change only when its line buys it.
    pub fn holds_still(&self, price: &Price) -> bool {
        let own_count = self.limit.filter(|_| !self.is_shared && !self.takes_time).map(|(count, _)| Part::Slot(count));
        price.value.rule().is_none_or(|rule| own_count.is_some_and(|count| rule.parts == [count]))
    }

    pub fn all_prices_hold_still(&self) -> bool {
        self.costs.iter().flat_map(|(cost, _)| cost).all(|price| self.holds_still(price))
    }

    /// Those by which it can become cheaper, or come on offer, without its line buying it.
    pub fn milestones(&self) -> impl Iterator<Item = MilestoneId> {
        self.costs.iter().filter(|_| self.is_shared).filter_map(|&(_, owned)| owned).chain(self.unlock)
    }
}
