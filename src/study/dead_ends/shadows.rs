//! Policy lines that never do anything, because an earlier one always gets there first.

use super::Inspector;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};

/// How far back a line's shadow is looked for, which keeps long lists quick.
const LOOK_BACK: usize = 256;

impl Inspector<'_> {
    pub(super) fn shadowed_lines(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for policy in self.game.policies.iter().filter_map(Policy::strategy) {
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

    fn raid_shadows(&self, earlier: &Line<Move>, line: &Line<Move>) -> bool {
        let [first, second] = [&earlier.does, &line.does]
            .map(|does| if let Move::Raid(id) = *does { Some(&self.game.targets[id]) } else { None });
        if matches!(earlier.does, Move::RaidChosen(_)) {
            return false;
        }
        let unlock = |target: &Target| self.game.milestones[target.unlock?].condition.as_ref();
        let costs_as_much = |price: &Price| {
            let is_no_less =
                |other: &Price| other.value.fixed().zip(price.value.fixed()).is_some_and(|(more, less)| more >= less);
            second.is_some_and(|second| second.cost.iter().any(|other| other.slot == price.slot && is_no_less(other)))
        };
        let is_as_available = |first: &Target| {
            self.implies(second.and_then(unlock), unlock(first))
                && self.implies(second.and_then(|second| second.requires.as_ref()), first.requires.as_ref())
                && first.cost.iter().all(costs_as_much)
        };
        (earlier.does == line.does || first.is_none_or(is_as_available))
            && self.implies(line.condition.as_ref(), earlier.condition.as_ref())
    }

    /// Buying only lowers stocks, so after a line has bought all it can, only a trade lets a later one buy more.
    /// A trade can be repeated after any other line, since that may have made room.
    fn spend_shadow<'l>(&self, earlier: &'l [Line<Action>], line: &Line<Action>) -> Option<&'l Line<Action>> {
        let covers = |first: &&Line<Action>| {
            let does_all = match (&first.does, &line.does) {
                (Action::UpgradeCheapest, Action::Upgrade(_)) => true,
                (Action::Exchange { exchange, keep, max }, Action::Exchange { exchange: other, keep: later, .. }) => {
                    exchange == other
                        && keep.fixed().zip(later.fixed()).is_some_and(|(keep, later)| keep <= later)
                        && max.is_none()
                }
                (first, second) => first == second,
            };
            does_all && self.implies(None, first.condition.as_ref())
        };
        let game = self.game;
        let tiers = game.stations.iter().flat_map(|station| &station.tiers).flat_map(|tier| &tier.cost);
        let prices = tiers
            .chain(game.grid.iter().flat_map(|grid| &grid.tiers).flat_map(|tier| &tier.cost))
            .map(|price| &price.value);
        let is_trade =
            |line: &Line<Action>| matches!(line.does, Action::Exchange { .. }) || !line.does.purchases().is_empty();
        let has_formulas = || match line.does {
            Action::Exchange { exchange, .. } => game.exchanges[exchange]
                .pay
                .iter()
                .chain(&game.exchanges[exchange].get)
                .any(|it| it.value.fixed().is_none()),
            _ => !line.does.purchases().is_empty() || prices.clone().any(|price| price.fixed().is_none()),
        };
        if is_trade(line) {
            earlier.last().filter(covers).filter(|_| !has_formulas())
        } else {
            earlier.iter().rev().take_while(|first| !is_trade(first)).find(covers).filter(|_| !has_formulas())
        }
    }

    /// Whether `then` surely holds when `given` does. No condition always holds.
    fn implies(&self, given: Option<&Rule<Condition>>, then: Option<&Rule<Condition>>) -> bool {
        let Some(then) = then.map(|rule| &rule.tree) else { return true };
        let parts = given.map_or(&[][..], |given| given.tree.conjuncts());
        let bounds = |slot| self.reach.bounds_given(parts, slot);
        parts == then.conjuncts() || parts.contains(then) || !then.possible(&bounds).can_fail
    }
}
