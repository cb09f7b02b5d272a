//! Events and purchases.

use index_vec::IndexVec;

use super::builder::Builder;
use super::cursor::At;
use super::language::NEEDS_A_CALENDAR;
use crate::model::*;

impl<'a> Builder<'a> {
    pub(super) fn events(&mut self) -> IndexVec<EventId, Event> {
        self.each_of("events", |builder, id, name, at| builder.event(id.into(), name, at))
    }

    fn event(&mut self, id: EventId, name: &str, at: &At<'a>) -> Event {
        let party = Party::Event(id);
        Event {
            name: name.into(),
            trigger: self.trigger(at),
            requires: self.condition(&at.at("requires")),
            limit: self.setting(&at.at("limit")).unwrap_or(f64::INFINITY),
            chance: Chance {
                share: self.value_or(&at.at("chance"), 1.0),
                stream: self.pool.stream(&at.key),
                coin: self.pool.coin(|happens| Branch::Happens(id, happens)),
            },
            one_of: self.one_of(id, &at.at("one_of")),
            then: self.effects(&at.at("then"), party),
            otherwise: self.effects(&at.at("else"), party),
            first: self.milestones.of(MilestoneKind::First(EventOrPurchase::Event(id))),
        }
    }

    fn trigger(&mut self, event: &At) -> Option<Trigger> {
        let [on, when, every] = ["on", "when", "every_minutes"].map(|key| event.at(key));
        if let [first, second, ..] =
            [&on, &when, &every].into_iter().filter(|at| !at.is_absent()).collect::<Vec<_>>()[..]
        {
            let help =
                "an event has at most one of `on`, `when` and `every_minutes`. For a further condition, use `requires`";
            self.refuse_with(second, &format!("is a second trigger, beside `{}`", first.key), help);
        }
        let occasion =
            Occasion::NAMES.iter().position(|&name| on.text() == Some(name)).map(|place| Occasion::ALL[place]);
        if matches!(occasion, Some(Occasion::Day | Occasion::Login | Occasion::Session))
            && self.root.get("calendar").is_absent()
        {
            self.refuse_with(&on, "names a moment that never comes", NEEDS_A_CALENDAR);
        }
        occasion
            .map(Trigger::On)
            .or(self.condition(&when).map(Trigger::When))
            .or(self.period(&every).map(Trigger::Every))
    }

    fn one_of(&mut self, event: EventId, at: &At<'a>) -> Option<OneOf> {
        let (entries, values) = self.weights(at);
        let prizes =
            Some(self.prizes(at, &entries, Party::Event(event), Column::Granted)).filter(|all| !all.is_empty())?;
        let weights = self.pool.weights(values, |place| Branch::Entry(event, place));
        Some(OneOf { weights, stream: self.pool.stream(&at.key), prizes })
    }

    pub(super) fn purchases(&mut self) -> IndexVec<PurchaseId, Purchase> {
        self.each_of("purchases", |builder, id, name, at| builder.purchase(id.into(), name, at))
    }

    fn purchase(&mut self, id: PurchaseId, name: &str, at: &At<'a>) -> Purchase {
        Purchase {
            name: name.into(),
            cost: self.cost(&at.at("cost"), Party::Purchase(id)),
            unlock: self.milestones.find(MilestoneKind::UnlockPurchase(id)),
            requires: self.condition(&at.at("requires")),
            limit: self.setting(&at.at("limit")).unwrap_or(f64::INFINITY),
            timer: self.timer(at),
            then: self.effects(&at.at("then"), Party::Purchase(id)),
            first: self.milestones.of(MilestoneKind::First(EventOrPurchase::Purchase(id))),
        }
    }
}
