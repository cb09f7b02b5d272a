//! Things that are written and take no part in play.

use rustc_hash::FxHashSet;

use super::Inspector;
use crate::model::description::{Cue, Description, Does, Thing};
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};

impl Inspector<'_> {
    pub(super) fn unused_things(&self) -> Vec<Diagnostic> {
        let run = self.set_off_by(|it| !matches!((it.thing, it.cue), (Thing::Event(_), Cue::Nothing)));
        [self.unused_events(&run), self.unused_purchases(), self.stray_aborts(&run), self.unread_variables()].concat()
    }

    fn set_off_by(&self, is_first: impl Fn(&Description) -> bool) -> FxHashSet<Thing> {
        let first = self.descriptions.iter().filter(|it| is_first(it)).map(|it| it.thing);
        self.descriptions.set_off_by(first).map(|it| it.thing).collect()
    }

    fn unused_events(&self, run: &FxHashSet<Thing>) -> Vec<Diagnostic> {
        let named: FxHashSet<Thing> = self.descriptions.iter().flat_map(Description::runs).collect();
        let warn = |(id, Event { name, .. }): (EventId, &Event)| {
            let message = match named.contains(&Thing::Event(id)) {
                true => format!("the event `{name}` is run only by events that nothing runs"),
                false => format!("nothing runs the event `{name}`"),
            };
            let help = format!(
                "give it an `on`, a `when` or an `every_minutes`, write \"do {name}\" in an effect, or name it in a `loot` or a `one_of`"
            );
            self.warn(Warning::UnusedEvent, &format!("events.{name}"), message).help(help)
        };
        self.game.events.iter_enumerated().filter(|&(id, _)| !run.contains(&Thing::Event(id))).map(warn).collect()
    }

    fn unused_purchases(&self) -> Vec<Diagnostic> {
        let lines = self.game.policies.iter().filter_map(Policy::strategy).flat_map(|strategy| &strategy.spend);
        let wanted: FxHashSet<PurchaseId> = lines.clone().flat_map(|line| line.does.purchases()).copied().collect();
        // A line that chooses leaves out the members whose cells fail its `if`, which is no oversight.
        let choosing = lines.filter_map(|line| line.does.choosing()).flat_map(|choosing| &choosing.among);
        let thing_of = |id: PurchaseId| self.game.purchases[id].name.split_once('.').map(|(thing, _)| thing);
        let chosen: FxHashSet<&str> = choosing.filter_map(|&id| thing_of(id)).collect();
        let is_wanted = |id: PurchaseId| wanted.contains(&id) || thing_of(id).is_some_and(|it| chosen.contains(it));
        let warn = |(_, Purchase { name, .. }): (_, &Purchase)| {
            self.warn(Warning::UnusedPurchase, &format!("purchases.{name}"), format!("no policy buys `{name}`"))
                .help(format!("add \"buy {name}\" to a policy's `spend` list"))
        };
        self.game.purchases.iter_enumerated().filter(|&(id, _)| !is_wanted(id)).map(warn).collect()
    }

    /// Leaves out events that are not `run`, which have a warning of their own.
    fn stray_aborts(&self, run: &FxHashSet<Thing>) -> Vec<Diagnostic> {
        let in_encounters = self.set_off_by(|it| matches!(it.thing, Thing::Encounter(_)));
        let outside =
            self.descriptions.iter().filter(|it| run.contains(&it.thing) && !in_encounters.contains(&it.thing));
        let warn = |line: &Line<Effect>| {
            let message =
                format!("`{}` does nothing: `abort` works only in an encounter, and none leads here", line.key);
            self.warn(Warning::StrayAbort, &line.key, message)
                .help("put it in an encounter's `on_pass` or `on_fail`, or in an event that one of those runs")
        };
        let aborts = outside.flat_map(Description::acts).filter(|act| matches!(act.does, Does::Suffer(Mishap::Abort)));
        aborts.filter_map(|act| act.line).map(warn).collect()
    }

    fn unread_variables(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let paid_in = self.descriptions.iter().flat_map(Description::prices).map(|it| it.slot);
        let used: FxHashSet<Slot> = paid_in.chain(game.report.follow.iter().flat_map(|it| it.value.slots())).collect();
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
        slots.filter(|slot| !game.is_read(*slot) && !used.contains(slot)).map(warn).collect()
    }
}
