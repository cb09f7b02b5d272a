//! What policies, raids, the roster and the clock read and change.

use super::Node;
use super::cause::Cause;
use super::survey::{Survey, total};
use crate::model::*;

impl Survey<'_> {
    pub fn strategy(&mut self, strategy: &Strategy) {
        let game = self.game;
        for (id, start) in strategy.starts.iter_enumerated() {
            self.changes(Quantity::Variable(id), &[start]);
        }
        self.depends(Node::Choice, &[&strategy.random_raid]);
        for line in &strategy.raid {
            self.depends(Node::Choice, &[&line.condition]);
            line.does.conditions().iter().for_each(|condition| self.depends(Node::Choice, &[condition]));
            line.does.scores().iter().for_each(|score| self.depends(Node::Choice, &[score]));
        }
        if strategy.crew == CrewChoice::Random && !game.units.is_empty() {
            self.depends(Node::Roster, &[&Node::Luck]);
        }
        if let Some(Habits { session_minutes, sessions_per_day, quit }) = &strategy.habits {
            self.depends(Node::Course, &[session_minutes, sessions_per_day, &Node::Clock, &Node::Choice]);
            self.depends(Node::End, &[quit]);
        }
        let mut saving = None;
        for line in &strategy.spend {
            let node = self.line(&[&line.condition, &saving]);
            line.does.values().for_each(|value| self.depends(node, &[value]));
            line.does.conditions().iter().for_each(|condition| self.depends(node, &[condition]));
            self.spend(&line.does, node);
            saving = if line.does.saves() { Some(node) } else { saving };
        }
    }

    fn spend(&mut self, action: &Action, line: Node) {
        let game = self.game;
        match action {
            Action::Upgrade(station) => self.upgrades(*station, line),
            Action::UpgradeCheapest => game.stations.indices().for_each(|station| self.upgrades(station, line)),
            Action::BuyCell => game.grid.iter().for_each(|grid| {
                for tier in &grid.tiers {
                    self.depends(line, &[&tier.cost]);
                    self.pays(&tier.cost, line);
                }
                self.changes(Quantity::Cells, &[&line]);
            }),
            Action::Exchange { exchange, .. } => {
                let Exchange { pay, get, every, .. } = &game.exchanges[*exchange];
                let capped = get.iter().filter(|amount| game.resources[amount.account.resource].store.is_some());
                pay.iter()
                    .chain(capped)
                    .for_each(|amount| self.depends(line, &[&Quantity::Stock(amount.account.resource)]));
                self.depends(line, &[&every.map(|_| Node::Clock)]);
                self.trades(&pay.iter().chain(get).collect::<Vec<_>>(), line);
            }
            Action::Buy { .. } | Action::BuyChosen { .. } | Action::SaveFor(_) | Action::SaveForChosen(_) => {
                for &id in action.purchases() {
                    let (Purchase { cost, unlock, requires, .. }, which) =
                        (&game.purchases[id], EventOrPurchase::Purchase(id));
                    self.depends(line, &[cost, unlock, requires, &Quantity::Count(which)]);
                    self.depends(Node::EventOrPurchase(which), &[&line]);
                    self.pays(cost, line);
                    self.happens(which, &[&game.purchases[id].then]);
                }
            }
        }
    }

    fn upgrades(&mut self, id: StationId, line: Node) {
        let station = &self.game.stations[id];
        for tier in &station.tiers {
            self.depends(line, &[&tier.cost]);
            self.pays(&tier.cost, line);
            self.changes_cap(station.stores, tier.cap_increase, line);
        }
        self.changes(Quantity::Tier(id), &[&line]);
        self.changes(Quantity::Upgrades, &[&line]);
    }

    pub fn raid(&mut self, id: TargetId, target: &Target) {
        let (game, rolls, loot) = (self.game, Node::Rolls(id), Node::Loot(id));
        let whim = Node::Branch(game.random_target.first + id.index());
        self.depends(Node::Choice, &[&target.unlock, &target.requires, &target.cost, &whim]);
        // With one target, the choice decides only whether there is a raid at all.
        let chosen = self.line(&[&(game.targets.len() > 1).then_some(Node::Choice)]);
        self.changes(Quantity::RaidsOn(id), &[&chosen]);
        self.counts(Counter::RaidsOn(id), &chosen);
        self.pays(&target.cost, chosen);
        self.depends(Node::Clock, &[&chosen, &target.minutes]);

        self.depends(rolls, &[&target.loot_rolls, &game.crew.extra_rolls, &game.crew.max_rolls]);
        if !target.encounters.is_empty() {
            let met = self.line(&[
                &target.encounter_weights,
                &target.encounter_count,
                &target.encounter_chance,
                &Node::Roster,
            ]);
            for (_, encounter) in game.encounters_of(id) {
                // Its branches say whether the luck of the threshold can matter.
                let kind = &game.encounter_kinds[encounter.kind];
                self.depends(met, &[&encounter.passes, &target.threshold.values().to_vec()]);
                self.depends(rolls, &[&met, &kind.loot_lost]);
                self.depends(Node::Encounter(encounter.kind), &[&met, &chosen]);
            }
            self.depends(rolls, &[&total(Counter::Mishap(Mishap::Abort))]);
        }
        self.depends(loot, &[&rolls, &target.loot_weights]);
        for (entry, Loot { prize, .. }) in game.loot_of(id) {
            let haul = Node::Series(Series::Haul(entry));
            let given = self.gives(prize, &[&loot, &chosen]);
            self.depends(haul, &[&loot]);
            if let Prize::Resource(_, per_roll) = prize {
                self.depends(haul, &[per_roll]);
                self.steps_by(Series::Haul(entry), given);
            }
        }
        let aborted = (!target.encounters.is_empty()).then_some(total(Counter::Mishap(Mishap::Abort)));
        let completed = self.line(&[&chosen, &aborted]);
        if target.recruit.share.fixed() != Some(0.0) && !game.units.is_empty() {
            let recruit = self.line(&[
                &completed,
                &target.recruit,
                &game.crew.recruit_weights,
                &game.crew.max_roster,
                &Node::Roster,
            ]);
            game.units.iter().for_each(|unit| self.depends(recruit, &[&unit.unlock]));
            self.depends(Node::Roster, &[&recruit]);
            self.changes(Quantity::Recruits, &[&recruit]);
            [Counter::Recruits, Counter::Mishap(Mishap::TurnedAway)]
                .into_iter()
                .for_each(|counter| self.counts(counter, &recruit));
        }
        self.effects(&target.then, completed);
    }

    /// Returns the most units that it gives at once.
    pub fn gives(&mut self, prize: &Prize, causes: &[&dyn Cause]) -> f64 {
        match prize {
            Prize::Resource(account, per_roll) => {
                let (line, size) = (self.line(causes), self.largest_in(per_roll));
                self.depends(line, &[per_roll]);
                self.moves(*account, size, line);
                return size;
            }
            Prize::Event(event) => self.depends(Node::EventOrPurchase(EventOrPurchase::Event(*event)), causes),
            Prize::Nothing => {}
        }
        1.0
    }

    pub fn roster(&mut self) {
        let game = self.game;
        self.depends(Node::Roster, &[&game.crew.size]);
        game.units.iter().for_each(|unit| self.depends(Node::Roster, &[&unit.stats.raw]));
        for slot in game.layout.slots().filter(|_| !game.units.is_empty()) {
            match game.layout.quantity(slot) {
                quantity @ (Quantity::CrewOf(_) | Quantity::CrewStat(_)) => {
                    self.changes(quantity, &[&Node::Roster, &Node::Choice])
                }
                quantity @ (Quantity::Highest(_) | Quantity::Lowest(_) | Quantity::Ready) => {
                    self.changes(quantity, &[&Node::Roster])
                }
                _ => {}
            }
        }
        if let Some(Upkeep { per_unit, desert_after, .. }) = game.upkeep.as_ref().filter(|_| !game.units.is_empty()) {
            let line = self.line(&[&Node::Clock, &Quantity::Roster]);
            per_unit.iter().for_each(|amount| self.depends(line, &[&Quantity::Stock(amount.account.resource)]));
            self.trades(&per_unit.iter().collect::<Vec<_>>(), line);
            self.counts(Counter::Mishap(Mishap::MissedUpkeep), &line);
            if desert_after.is_some() {
                self.leaves(Mishap::Deserter, line);
            }
        }
        self.changes(Quantity::Roster, &[&Quantity::Recruits]);
        game.units.indices().for_each(|unit| self.changes(Quantity::RosterOf(unit), &[&Quantity::Roster]));
    }

    pub fn leaves(&mut self, mishap: Mishap, cause: Node) {
        self.depends(Node::Roster, &[&cause]);
        self.changes(Quantity::Roster, &[&cause]);
        self.counts(Counter::Mishap(mishap), &Quantity::Roster);
        self.depends(Node::End, &[&Quantity::Roster]);
    }

    pub fn time(&mut self) {
        let game = self.game;
        self.depends(Node::End, &[&game.run.until]);
        let is_always_open =
            |target: &Target| target.unlock.is_none() && target.requires.is_none() && target.cost.is_empty();
        if game.calendar.is_none() && !game.targets.iter().any(is_always_open) {
            self.depends(Node::End, &[&Node::Choice]);
        }
        if game.run.until.is_some() || game.run.max_raids < limits::RAIDS {
            self.depends(Node::End, &[&game.calendar.as_ref().map(|_| Node::Course)]);
        }
        let by_calendar = game.calendar.as_ref().map(|_| Node::Course);
        self.depends(total(Counter::Raids), &[&Node::End, &by_calendar]);
        self.depends(total(Counter::Days), &[&Node::End]);
        self.counts(Counter::Minutes, &Node::Clock);
        self.counts(Counter::Sessions, &Node::Course);
        self.changes(Quantity::Minutes, &[&Node::Clock]);
        self.changes(Quantity::DryMinutes, &[&Node::Clock, &Node::Progress]);
        self.changes(Quantity::DryDays, &[&Node::Progress]);
        [Quantity::Day, Quantity::Sessions].into_iter().for_each(|quantity| self.changes(quantity, &[]));
        for income in &game.incomes {
            let line = self.line(&[&Node::Clock, &income.per_hour]);
            self.fills(income.purse, self.size_of(&income.per_hour), line);
        }
    }
}
