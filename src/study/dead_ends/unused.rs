//! Things that are written and take no part in play.

use rustc_hash::FxHashSet;

use super::Inspector;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};

impl Inspector<'_> {
    pub(super) fn unused_things(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let triggered = game.events.indices().filter(|&id| game.events[id].trigger.is_some());
        let looted = calls::among(game.loot.iter().map(|loot| &loot.prize));
        let outside_events = game.effect_lists().filter(|(party, _)| !matches!(party, Party::Event(_)));
        let done = outside_events.flat_map(|(_, effects)| calls::named_in(effects));
        let run = calls::set_off_by(game, triggered.chain(looted).chain(done));
        [self.unused_events(&run), self.unused_purchases(), self.stray_aborts(&run), self.unread_variables()].concat()
    }

    fn unused_events(&self, run: &FxHashSet<EventId>) -> Vec<Diagnostic> {
        let named: FxHashSet<EventId> = self.game.events.iter().flat_map(calls::run_by).collect();
        let warn = |(id, Event { name, .. }): (EventId, &Event)| {
            let message = match named.contains(&id) {
                true => format!("the event `{name}` is run only by events that nothing runs"),
                false => format!("nothing runs the event `{name}`"),
            };
            let help = format!(
                "give it an `on`, a `when` or an `every_minutes`, write \"do {name}\" in an effect, or name it in a `loot` or a `one_of`"
            );
            self.warn(Warning::UnusedEvent, &format!("events.{name}"), message).help(help)
        };
        self.game.events.iter_enumerated().filter(|(id, _)| !run.contains(id)).map(warn).collect()
    }

    fn unused_purchases(&self) -> Vec<Diagnostic> {
        let lines = self.game.policies.iter().filter_map(Policy::strategy).flat_map(|strategy| &strategy.spend);
        let wanted: FxHashSet<PurchaseId> = lines.flat_map(|line| line.does.purchases()).copied().collect();
        let warn = |(_, Purchase { name, .. }): (_, &Purchase)| {
            self.warn(Warning::UnusedPurchase, &format!("purchases.{name}"), format!("no policy buys `{name}`"))
                .help(format!("add \"buy {name}\" to a policy's `spend` list"))
        };
        self.game.purchases.iter_enumerated().filter(|(id, _)| !wanted.contains(id)).map(warn).collect()
    }

    /// Leaves out events that are not `run`, which have a warning of their own.
    fn stray_aborts(&self, run: &FxHashSet<EventId>) -> Vec<Diagnostic> {
        let game = self.game;
        let results = game.encounter_kinds.iter().flat_map(|kind| [&kind.on_pass, &kind.on_fail]);
        let in_encounters = calls::set_off_by(game, results.flat_map(calls::named_in));
        let is_outside = |&(party, _): &(Party, _)| match party {
            Party::Encounter(_) => false,
            Party::Event(id) => run.contains(&id) && !in_encounters.contains(&id),
            _ => true,
        };
        let warn = |line: &Line<Effect>| {
            let message =
                format!("`{}` does nothing: `abort` works only in an encounter, and none leads here", line.key);
            self.warn(Warning::StrayAbort, &line.key, message)
                .help("put it in an encounter's `on_pass` or `on_fail`, or in an event that one of those runs")
        };
        let lines = game.effect_lists().filter(is_outside).flat_map(|(_, effects)| effects);
        lines.filter(|line| matches!(line.does, Effect::Abort)).map(warn).collect()
    }

    fn unread_variables(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let costs = game.targets.iter().map(|it| &it.cost).chain(game.purchases.iter().map(|it| &it.cost));
        let paid_in: FxHashSet<Slot> = costs.flatten().map(|price| price.slot).collect();
        let warn = |slot| {
            let name = game.layout.name(slot);
            self.warn(
                Warning::UnreadVariable,
                &format!("variables.{name}"),
                format!("nothing reads the variable `{name}`"),
            )
            .help("use it in a formula, a condition or a cost. To have it reported, name it under [measures]")
        };
        let slots = game.variables.indices().map(|id| game.layout.slot(Quantity::Variable(id)));
        slots.filter(|slot| !game.is_read(*slot) && !paid_in.contains(slot)).map(warn).collect()
    }
}
