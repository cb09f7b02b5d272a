//! Queues, and the keys that make a purchase take time.

use std::sync::Arc;

use index_vec::IndexVec;

use super::builder::Builder;
use super::cursor::At;
use super::entries::as_fitted;
use super::language::{Meaning, Typed};
use super::pool::Size;
use crate::model::*;

impl Builder<'_> {
    /// Reads a queue's `slots`, and gives `free.QUEUE` its meaning.
    pub(super) fn define_free_slots(&mut self, name: &str, slots: &At) {
        let Some(id) = self.names.queues.get(name) else { return };
        let slots = self.value_or(slots, 1.0);
        let busy = Number::Slot(self.layout.slot(Quantity::Busy(JobsOf::Queue(id))));
        let free =
            Number::chain(as_fitted(&slots), [(Arithmetic::Subtract, busy), (Arithmetic::Max, Number::Constant(0.0))]);
        let name = format!("free.{name}");
        let typed = Typed::Number(Number::Named(Arc::new(Rule::new(&name, &name, free, Vec::new()))));
        self.scope.define(&name, Meaning::Formula { typed, size: Size { terms: 1, depth: 1 }, constants: Vec::new() });
        self.queue_slots.insert(id, slots);
    }

    pub(super) fn queues(&mut self) -> IndexVec<QueueId, Queue> {
        let queue = |(id, name): (usize, &String)| Queue {
            name: name.clone(),
            slots: self.queue_slots.remove(&QueueId::from(id)).unwrap_or(Value::Fixed(1.0)),
        };
        self.names.queues.all().iter().enumerate().map(queue).collect()
    }

    pub(super) fn timer(&mut self, purchase: &At) -> Option<Timer> {
        let [takes, queue, at_once] = ["takes", "queue", "at_once"].map(|key| purchase.at(key));
        if takes.is_absent() {
            for needless in [&queue, &at_once].into_iter().filter(|at| !at.is_absent()) {
                self.refuse_with(
                    needless,
                    "is about a job, but the purchase takes no time",
                    "add its minutes, as in takes = 30",
                );
            }
            return None;
        }
        Some(Timer {
            takes: self.value_or(&takes, 0.0),
            queue: self.queue_of(&queue),
            at_once: self.value_or(&at_once, 1.0),
        })
    }

    /// In a family, a cell may name it.
    fn queue_of(&mut self, at: &At) -> Option<QueueId> {
        let name = self.name_of(at.text()?, at, at)?;
        self.names.queues.resolve(&name, &at.key, &at.origin, self.problems)
    }
}
