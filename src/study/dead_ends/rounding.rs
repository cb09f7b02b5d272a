//! Formulas for whole resources that never come to a whole unit.

use rustc_hash::FxHashMap;

use super::Inspector;
use crate::model::description::{Act, Description};
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::readable;

impl Inspector<'_> {
    pub(super) fn amounts_rounded_away(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let acts = || self.descriptions.iter().flat_map(Description::acts);
        let mut sources = FxHashMap::<ResourceId, usize>::default();
        acts().filter_map(|act| act.supplies(game)).for_each(|resource| *sources.entry(resource).or_default() += 1);

        let warning = |act: &Act| {
            let line = act.line?;
            let Effect::Change(Changed::Stock { granted, .. }, Assignment::Add | Assignment::Subtract, value) =
                &line.does
            else {
                return None;
            };
            let (id, own) = (granted.resource, usize::from(act.supplies(game).is_some()));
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
        acts().filter_map(warning).collect()
    }
}
