//! Which bounds each thing widens. All but tiers and cells count as happening any number of times, whatever their `if`.

use super::Source;
use super::search::Search;
use crate::model::description::*;
use crate::model::*;
use crate::study::dead_ends::amounts::*;

impl Search<'_> {
    pub fn open(&mut self) {
        let game = self.game;
        game.units.iter().filter(|unit| unit.start > 0).for_each(|unit| self.mark(unit.first));
        game.quit.into_iter().for_each(|quit| self.mark(quit));
        if let Some(grid) = &game.grid {
            let owned = grid.cells.iter().filter(|cell| cell.owned_at_start);
            let count = owned.inspect(|cell| self.mark(cell.milestone)).count();
            self.raise(Quantity::Cells, count as f64);
            if count == grid.cells.len() {
                self.mark(grid.full_unlock);
            }
        }
    }

    /// Goes through the stages that have become possible.
    pub fn take(&mut self, it: &Description) {
        let (game, taken) = (self.game, self.reach.stages_taken.get(&it.thing).copied().unwrap_or(0));
        if taken == it.stages.len() || !self.can_begin(it) {
            return;
        }
        if it.thing == Thing::Recruit {
            return self.recruit();
        }
        let payable = self.reach.unpayable_stage(it).map_or(it.stages.len(), |(place, _)| place);
        let (least, most) = it.chance.map_or((1.0, 1.0), |chance| bounds_of(game, &chance.share));
        let can_happen = most > 0.0 && it.counter.is_none_or(|(counter, _)| self.has_room_for(counter));
        let is_possible = |stage: &&Stage| match stage.role {
            Role::Otherwise => least < 1.0,
            Role::Loot(id) => can_happen && most_rolls(game, &game.targets[id], &|it| game.widest_bounds(it)) > 0.0,
            Role::Always | Role::Once | Role::Encounters => can_happen,
        };
        for stage in it.stages.iter().take(payable).skip(taken).filter(is_possible) {
            stage.cost.iter().for_each(|price| self.widen(price.slot, (price.floor, f64::NEG_INFINITY)));
            stage.acts.iter().filter(|act| act.can_come_up(game)).for_each(|act| self.allow(act, stage.role, it));
        }
        self.reach.stages_taken.insert(it.thing, payable.max(taken));
    }

    fn can_begin(&self, it: &Description) -> bool {
        let reach = &self.reach;
        let is_cued = match it.cue {
            Cue::Nothing => false,
            Cue::When(condition) => reach.can_hold(&condition.tree),
            Cue::RaidLine | Cue::SpendLine | Cue::On(_) | Cue::Every(_) | Cue::Time => true,
        };
        (is_cued || self.called.contains(&it.thing))
            && it.counter.is_none_or(|(_, limit)| limit > 0.0)
            && reach.can_reach(it.unlock)
            && it.requires.is_none_or(|requires| reach.can_hold(&requires.tree))
            && !matches!(it.thing, Thing::Exchange(id) if reach.overfilled_by(&self.game.exchanges[id]).is_some())
    }

    fn allow(&mut self, act: &Act, role: Role, owner: &Description) {
        let (game, size) = (self.game, act.size.widest_bounds(self.game));
        match act.does {
            Does::Change(Changed::Cap(id), Assignment::Add) if role == Role::Once => {
                self.raise_cap(id, self.reach.most(Quantity::Cap(id)) + size.1);
            }
            Does::Change(changed, assignment) => {
                let source = if matches!(owner.cue, Cue::Time) { Source::OnlyTime } else { Source::Play };
                self.change(changed, assignment, size, source);
            }
            Does::Run(thing) if self.called.insert(thing) => self.try_again(thing),
            Does::Count(counter) if role == Role::Once => self.raise(counter, self.reach.most(counter) + 1.0),
            Does::Count(counter) => self.raise(counter, owner.counter.map_or(f64::INFINITY, |(_, limit)| limit)),
            Does::Reach(id) if Some(id) != game.all_upgrades || self.has_all_tiers() => self.mark(id),
            Does::EndRaid => {
                let minutes = self.reach.most(Quantity::Raids) as u128 * in_seconds(size).1 as u128 / 60;
                self.raise(Quantity::Minutes, minutes.min(limits::QUANTITY as u128) as f64);
            }
            Does::Join(unit) => {
                let room = bounds_of(game, &game.crew.max_roster).1;
                self.raise(Quantity::Roster, room);
                self.raise(Quantity::RosterOf(unit), room);
                self.mark(game.units[unit].first);
            }
            Does::Leave(_) => {
                self.reach.anybody_is_removed = true;
                if self.called.contains(&Thing::Recruit) {
                    self.try_again(Thing::Recruit);
                }
            }
            Does::Train(_) => self.reach.anybody_is_trained = true,
            Does::Quit => self.reach.any_effect_quits = true,
            Does::Occupy(_)
            | Does::Run(_)
            | Does::Reach(_)
            | Does::Nothing
            | Does::PickCrew
            | Does::Injure
            | Does::Suffer(_) => {}
        }
    }

    fn has_all_tiers(&self) -> bool {
        self.reach.most(Quantity::Upgrades) as usize
            == self.game.stations.iter().map(|it| it.tiers.len()).sum::<usize>()
    }

    fn change(&mut self, changed: Changed, assignment: Assignment, (low, high): Bounds, source: Source) {
        let without_end = |can_fall: bool, can_rise: bool| {
            let end = |is_upwards| if is_upwards { f64::INFINITY } else { f64::NEG_INFINITY };
            (end(!can_fall), end(can_rise))
        };
        let (down_to, up_to) = match assignment {
            Assignment::Add => without_end(low < 0.0, high > 0.0),
            Assignment::Subtract => without_end(high > 0.0, low < 0.0),
            Assignment::Set => (low, high),
        };
        let slot = self.game.layout.slot(changed.quantity());
        match changed {
            Changed::Stock { granted, .. } if up_to > 0.0 => self.supply(granted.resource, source),
            Changed::Stock { .. } => {}
            Changed::Cap(resource) => {
                self.widen(slot, (down_to.max(0.0), 0.0));
                // Upgrades may add to whatever it is set to.
                if up_to > 0.0 {
                    self.raise_cap(resource, limits::QUANTITY as f64);
                }
            }
            Changed::Variable(id) => {
                let Variable { min, max, .. } = self.game.variables[id];
                self.widen(slot, (down_to.clamp(min, max), up_to.clamp(min, max)));
                if up_to > min {
                    self.note_source(slot, source);
                }
            }
        }
    }

    /// Unlike units that are added, recruits come one to a raid, and only once they are unlocked.
    fn recruit(&mut self) {
        let game = self.game;
        let room = bounds_of(game, &game.crew.max_roster).1;
        let starters: f64 = game.units.iter().map(|unit| unit.start as f64).sum();
        let places = if self.reach.anybody_leaves() { f64::INFINITY } else { room - starters };
        let recruits = self.reach.most(Quantity::Raids).min(places);
        for ((id, unit), weight) in game.units.iter_enumerated().zip(&game.weights[game.crew.recruit_weights].values) {
            if recruits > 0.0 && bounds_of(game, weight).1 > 0.0 && self.reach.can_reach(unit.unlock) {
                self.raise(Quantity::Recruits, recruits);
                self.raise(Quantity::Roster, room.min(starters + recruits));
                self.raise(Quantity::RosterOf(id), room.min(unit.start as f64 + recruits));
                self.mark(unit.first);
            }
        }
    }
}
