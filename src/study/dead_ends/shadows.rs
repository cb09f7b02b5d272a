//! Policy lines that never do anything, because an earlier one always gets there first.

use super::Inspector;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};

/// How far back a line's shadow is looked for, which keeps long lists quick.
const LOOK_BACK: usize = 256;

impl Inspector<'_> {
    pub(super) fn shadowed_lines(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for policy in &self.game.policies {
            for (place, line) in policy.raid.iter().enumerate() {
                let mut earlier = policy.raid[place.saturating_sub(LOOK_BACK)..place].iter();
                found.extend(
                    earlier
                        .find(|earlier| self.raid_shadows(earlier, line))
                        .map(|earlier| self.shadowed(earlier, line)),
                );
            }
            for (place, line) in policy.spend.iter().enumerate() {
                found.extend(
                    self.spend_shadow(&policy.spend[place.saturating_sub(LOOK_BACK)..place], line)
                        .map(|earlier| self.shadowed(earlier, line)),
                );
            }
        }
        found
    }

    fn shadowed<T>(&self, earlier: &Line<T>, line: &Line<T>) -> Diagnostic {
        let message = format!(
            "`{}`, \"{}\", is never used: \"{}\" comes first and applies whenever it would",
            line.key, line.text, earlier.text
        );
        self.warn(Warning::ShadowedLine, &line.key, message)
            .help("move it up, give the earlier line a condition, or remove it")
    }

    fn raid_shadows(&self, earlier: &Line<TargetId>, line: &Line<TargetId>) -> bool {
        let [first, second] = [earlier.does, line.does].map(|id| &self.game.targets[id]);
        let unlock =
            |target: &Target| self.game.milestones[target.unlock?].condition.as_ref().map(|rule| &rule.compiled);
        let costs_as_much = |&(resource, amount): &(ResourceId, i64)| {
            second.cost.iter().any(|&(other, more)| other == resource && more >= amount)
        };
        self.implies(unlock(second), unlock(first))
            && first.cost.iter().all(costs_as_much)
            && self.implies(line.condition.as_ref(), earlier.condition.as_ref())
    }

    /// Buying only lowers stocks, so after a line has bought all it can, only a trade lets a later one buy more.
    /// A trade can be repeated after any other line, since that may have made room.
    fn spend_shadow<'l>(&self, earlier: &'l [Line<Action>], line: &Line<Action>) -> Option<&'l Line<Action>> {
        let covers = |first: &&Line<Action>| {
            let does_all = match (first.does, line.does) {
                (Action::UpgradeCheapest, Action::Upgrade(_)) => true,
                (Action::Exchange { exchange, keep, max }, Action::Exchange { exchange: other, keep: later, .. }) => {
                    exchange == other && keep <= later && max.is_none()
                }
                (first, second) => first == second,
            };
            does_all && self.implies(None, first.condition.as_ref())
        };
        let is_trade = |line: &Line<Action>| matches!(line.does, Action::Exchange { .. });
        if is_trade(line) {
            earlier.last().filter(covers)
        } else {
            earlier.iter().rev().take_while(|first| !is_trade(first)).find(covers)
        }
    }

    /// Whether `then` surely holds when `given` does. No condition always holds.
    fn implies(&self, given: Option<&Condition>, then: Option<&Condition>) -> bool {
        let Some(then) = then else { return true };
        let parts = match given {
            Some(Condition::All(parts)) => parts.as_slice(),
            other => other.map_or(&[][..], std::slice::from_ref),
        };
        let bounds = |slot| self.reach.bounds_given(parts, slot);
        given == Some(then) || parts.contains(then) || !then.possible(&bounds).can_fail
    }
}
