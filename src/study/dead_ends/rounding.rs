//! Formulas for whole resources that never come to a whole unit.

use rustc_hash::FxHashMap;

use super::Inspector;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::readable;

impl Inspector<'_> {
    pub(super) fn amounts_rounded_away(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let lines = || game.effect_lists().flat_map(|(_, effects)| effects);
        let mut sources = FxHashMap::<ResourceId, usize>::default();
        // What is granted is counted from where it is written, since one owner's effects and `one_of` share a flow.
        let flows = game.flows.iter().filter(|flow| flow.column.is_source() && flow.column != Column::Granted);
        let incomes = game.incomes.iter().filter_map(|income| match income.purse {
            Purse::Stock(account) => Some(account.resource),
            Purse::Variable(_) => None,
        });
        let prizes = game.events.iter().flat_map(|event| &event.one_of).flat_map(|one_of| &one_of.prizes);
        let picks = prizes.filter_map(|prize| match prize {
            Prize::Resource(account, _) => Some(account.resource),
            Prize::Event(_) | Prize::Nothing => None,
        });
        let others = flows.map(|flow| flow.resource).chain(incomes).chain(picks);
        let effects = lines().filter_map(|line| match &line.does {
            Effect::Change(Changed::Stock { granted, .. }, how, value) => {
                may_gain(game, *how, value).then_some(granted.resource)
            }
            _ => None,
        });
        others.chain(effects).for_each(|resource| *sources.entry(resource).or_default() += 1);

        let warning = |line: &Line<Effect>| {
            let Effect::Change(Changed::Stock { granted, .. }, how @ (Assignment::Add | Assignment::Subtract), value) =
                &line.does
            else {
                return None;
            };
            let (id, own) = (granted.resource, usize::from(may_gain(game, *how, value)));
            let Resource { name, start, .. } = &game.resources[id];
            let cannot_grow = sources.get(&id).copied().unwrap_or(0) == own;
            let of_slot = |slot| match game.layout.quantity(slot) {
                Quantity::Stock(stock) if stock == id && cannot_grow => (0.0, *start),
                _ => game.widest_bounds(slot),
            };
            let (least, most) = value.rule()?.tree.bounds(&of_slot);
            (least >= 0.0 && most > 0.0 && round_down(most) == 0.0).then(|| {
                let message = format!(
                    "`{}` changes nothing: it never comes to more than {}, and {name} is whole, so that is rounded down to 0",
                    line.key,
                    readable(most)
                );
                let help = format!("keep {name} under [variables], which hold fractions, or round up with `ceil`");
                self.warn(Warning::GivesNothing, &line.key, message).help(help)
            })
        };
        lines().filter_map(warning).collect()
    }
}

fn may_gain(game: &Game, how: Assignment, value: &Value) -> bool {
    how != Assignment::Subtract || value.bounds(&|slot| game.widest_bounds(slot)).0 < 0.0
}
