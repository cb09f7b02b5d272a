//! Sampling tables, and other things that are worked out once for a game and shared by all its players.

use index_vec::IndexVec;

use crate::model::*;
use crate::sample::{Luck, StreamKey, SumOf, Table};

pub struct Odds<'g> {
    pub game: &'g Game,
    pub(super) targets: IndexVec<TargetId, TargetOdds>,
    pub(super) unit_keys: IndexVec<UnitId, u64>,
    /// Whether `extra_rolls` and `max_rolls` read nothing but the crew, and so keep their values while it does.
    pub(super) rolls_follow_crew: bool,
}

pub(super) struct TargetOdds {
    pub name_key: u64,
    /// Draws a place in the target's list of hazards.
    pub hazard: Table,
    pub loot: Vec<LootOdds>,
    /// The stats that `best` scores a unit by.
    pub scored: Vec<StatId>,
    /// The unit types that auto-pass something here, in order.
    pub passers: Vec<UnitId>,
}

/// Deals one resource its part of a raid's rolls.
///
/// Rolling a weighted die many times is the same as asking each face in turn how many of the rolls that are left it
/// gets, which is a number of coin tosses. So a raid costs two look-ups a resource, however many rolls it has.
pub(super) struct LootOdds {
    pub id: LootId,
    pub resource: ResourceId,
    /// `None` if no later resource can come up, so that this one gets all that are left.
    rolls: Option<Box<SumOf>>,
    least_per_roll: u64,
    above_least: Option<Box<SumOf>>,
}

impl LootOdds {
    /// The rolls that this resource gets out of those that are left, and the units that they give.
    #[inline]
    pub fn deal(&self, rolls_left: u64, luck: &mut Luck) -> (u64, u64) {
        // Both are drawn even where one is not needed, so that changing one range does not shift the other resources.
        let (for_rolls, for_units) = (luck.bits(), luck.bits());
        let rolls = self.rolls.as_ref().map_or(rolls_left, |coins| coins.draw(rolls_left, for_rolls));
        let above_least = self.above_least.as_ref().map_or(0, |sum| sum.draw(rolls, for_units));
        (rolls, rolls.saturating_mul(self.least_per_roll).saturating_add(above_least))
    }
}

impl<'g> Odds<'g> {
    pub fn new(game: &'g Game) -> Self {
        let mut rolls_follow_crew = true;
        for rule in game.crew.extra_rolls.iter().chain(&game.crew.max_rolls) {
            let mut note = |slot| rolls_follow_crew &= matches!(game.layout.variable(slot), Variable::Crew(_));
            rule.compiled.for_each_slot(&mut note);
        }
        Self {
            game,
            targets: game.targets.indices().map(|target| TargetOdds::new(game, target)).collect(),
            unit_keys: game.units.iter().map(|unit| StreamKey::part_for(&unit.name)).collect(),
            rolls_follow_crew,
        }
    }
}

impl TargetOdds {
    fn new(game: &Game, target: TargetId) -> Self {
        let hazards = game.hazards_of(target).map(|(_, hazard)| hazard);
        let possible = hazards.clone().filter(|hazard| hazard.weight > 0.0);
        let mut scored: Vec<StatId> = possible.clone().flat_map(|hazard| hazard.tests.iter().copied()).collect();
        scored.sort_unstable();
        scored.dedup();
        let passes = |unit: &Unit| {
            !unit.auto_pass.is_empty() && possible.clone().any(|hazard| unit.auto_pass.contains(&hazard.encounter))
        };
        Self {
            name_key: StreamKey::part_for(&game.targets[target].name),
            hazard: Table::new(&hazards.map(|hazard| hazard.weight).collect::<Vec<_>>()),
            loot: loot_odds(game, target),
            scored,
            passers: game.units.indices().filter(|&unit| passes(&game.units[unit])).collect(),
        }
    }
}

fn loot_odds(game: &Game, target: TargetId) -> Vec<LootOdds> {
    let mut later_weight = 0.0;
    let odds = |&id: &LootId| {
        let Loot { resource, weight, per_roll, .. } = game.loot[id];
        let rolls = (later_weight > 0.0).then(|| Box::new(SumOf::coins(weight, later_weight)));
        later_weight += weight;
        let above_least = (per_roll.max() > per_roll.min()).then(|| Box::new(SumOf::above_min(per_roll)));
        LootOdds { id, resource, rolls, least_per_roll: per_roll.min(), above_least }
    };
    let mut backwards: Vec<LootOdds> = game.targets[target].loot.iter().rev().map(odds).collect();
    backwards.reverse();
    backwards
}
