//! Whether a purchase is on offer, which the rules and those who watch them both ask.

use super::State;
use super::broken::Played;
use crate::model::*;

impl State<'_> {
    #[inline(always)]
    pub fn value(&self, value: &Value) -> Played<f64> {
        match value {
            Value::Fixed(value) => Ok(*value),
            Value::Formula(formula) => self.work_out(formula),
        }
    }

    pub fn free_slots(&self, queue: QueueId) -> Played<f64> {
        Ok((self.value(&self.game.queues[queue].slots)? - self[Quantity::Busy(JobsOf::Queue(queue))]).max(0.0))
    }

    #[inline]
    pub fn is_on_offer(&self, id: PurchaseId) -> Played<bool> {
        let Purchase { unlock, limit, requires, timer, .. } = &self.game.purchases[id];
        let made = self[Quantity::Count(EventOrPurchase::Purchase(id))];
        let has_room = |Timer { queue, at_once, .. }: &Timer| -> Played<bool> {
            let under_way = self[Quantity::Busy(JobsOf::Purchase(id))];
            Ok(made + under_way < *limit
                && under_way < self.value(at_once)?
                && queue.map_or(Ok(1.0), |queue| self.free_slots(queue))? > 0.0)
        };
        Ok(self.is_open(*unlock)
            && made < *limit
            && timer.as_ref().map_or(Ok(true), has_room)?
            && self.allows(requires)?)
    }
}
