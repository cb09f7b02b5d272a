//! Things that go wrong only while playing, such as a division by zero.

use super::State;
use crate::model::{Expression, Fault, Quantity, Rule, Slot, Undefined, limits};
use crate::words::{readable, some_of, whole};

/// Boxed, so that results stay small on the hot path. The player fills in the moment.
pub(super) type Played<T = ()> = Result<T, Box<Fault>>;

#[cold]
pub(super) fn broken(key: impl Into<String>, cause: impl Into<String>) -> Box<Fault> {
    Box::new(Fault { key: key.into(), cause: cause.into(), ..Fault::default() })
}

#[cold]
pub(super) fn too_much(key: String, what: &str) -> Box<Fault> {
    broken(key, format!("takes {what} past the limit of 10^15"))
}

#[cold]
pub(super) fn too_many(key: String, count: u64, what: &str) -> Box<Fault> {
    broken(key, format!("gives {} {what} at once, past the limit of {}", whole(count), whole(limits::PER_RAID)))
}

impl State<'_> {
    /// Such as "`gold` is 3 and `rich` is not reached". Empty if the rule reads nothing.
    pub fn readings<T: Expression>(&self, rule: &Rule<T>) -> String {
        let slots = rule.slots().map(|slot| self.reading(slot));
        let constants = rule.constants.iter().map(|(name, value)| format!("`{name}` is {}", readable(*value)));
        some_of(slots.chain(constants), 12, "and")
    }

    pub fn reading(&self, slot: Slot) -> String {
        let layout = &self.game.layout;
        match (layout.quantity(slot), self[slot]) {
            (Quantity::Reached(_), 0.0) => format!("`{}` is not reached", layout.name(slot)),
            (Quantity::Reached(_), _) => format!("`{}` is reached", layout.name(slot)),
            (_, value) => format!("`{}` is {}", layout.name(slot), readable(value)),
        }
    }

    pub fn quote<T: Expression>(&self, rule: &Rule<T>) -> String {
        match self.readings(rule) {
            nothing if nothing.is_empty() => format!("\"{}\"", rule.text),
            readings => format!("\"{}\", where {readings}", rule.text),
        }
    }

    #[cold]
    pub(super) fn without_a_value<T: Expression>(&self, rule: &Rule<T>, why: Undefined) -> Box<Fault> {
        Box::new(Fault { undefined: Some(why), ..*self.blame(rule, why.cause()) })
    }

    #[cold]
    pub(super) fn blame<T: Expression>(&self, rule: &Rule<T>, cause: impl Into<String>) -> Box<Fault> {
        Box::new(Fault { details: Some(self.quote(rule)), ..*broken(&rule.key, cause) })
    }
}
