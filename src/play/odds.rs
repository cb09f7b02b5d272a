//! Sampling tables, and other things that are worked out once for a game and shared by all its players.
//!
//! Each table is built when somebody first needs it, so that idle parts of a game cost nothing.

use std::sync::{Arc, OnceLock};

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::model::*;
use crate::sample::{Handfuls, Range, StreamKey, SumOf, Table};

pub struct Odds<'g> {
    pub game: &'g Game,
    targets: IndexVec<TargetId, OnceLock<TargetOdds>>,
    pub(super) unit_keys: IndexVec<UnitId, u64>,
    /// Whether `extra_rolls` and `max_rolls` read nothing but the crew, and so keep their values while it does.
    pub(super) rolls_follow_crew: bool,
}

pub(super) struct TargetOdds {
    pub name_key: u64,
    /// Draws a place in the target's list of hazards.
    pub hazard: Table,
    pub handfuls: Option<Box<Handfuls>>,
    dealers: OnceLock<Vec<Dealer>>,
    /// The stats that `best` scores a unit by.
    pub scored: Vec<StatId>,
    /// The unit types that auto-pass something here.
    pub passers: Vec<UnitId>,
}

/// Deals one entry of a loot table its part of a raid's rolls.
///
/// Rolling a weighted die many times is the same as asking each face in turn how many of the rolls that are left it
/// gets, which is a number of coin tosses. So a raid costs a few look-ups for each entry, however many rolls it has.
pub(super) struct Dealer {
    rolls: Arc<SumOf>,
    units: Arc<SumOf>,
}

impl Dealer {
    /// The rolls that this entry gets, and the units that they give. Each draw leads with its own half of the bits.
    #[inline]
    pub fn deal(&self, rolls_left: u64, bits: u64) -> (u64, u64) {
        let rolls = self.rolls.draw(rolls_left, bits);
        (rolls, self.units.draw(rolls, bits.rotate_left(32)))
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
            targets: game.targets.iter().map(|_| OnceLock::new()).collect(),
            unit_keys: game.units.iter().map(|unit| StreamKey::part_for(&unit.name)).collect(),
            rolls_follow_crew,
        }
    }

    pub(super) fn at(&self, target: TargetId) -> &TargetOdds {
        self.targets[target].get_or_init(|| TargetOdds::new(self.game, target))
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
            handfuls: Handfuls::new(
                &game.loot_of(target).map(|(_, loot)| (loot.weight, loot.per_roll)).collect::<Vec<_>>(),
            ),
            dealers: OnceLock::new(),
            scored,
            passers: game.units.indices().filter(|&unit| passes(&game.units[unit])).collect(),
        }
    }

    #[inline]
    pub fn dealers(&self, game: &Game, target: TargetId) -> &[Dealer] {
        self.dealers.get_or_init(|| dealers(game, target))
    }
}

fn dealers(game: &Game, target: TargetId) -> Vec<Dealer> {
    let mut sums = FxHashMap::default();
    let mut sum_of = |range| Arc::clone(sums.entry(range).or_insert_with(|| Arc::new(SumOf::range(range))));
    let mut later_weight = 0.0;
    let dealer = |&id: &LootId| {
        let Loot { weight, per_roll, .. } = game.loot[id];
        // Where nothing later can come up, this one takes whatever is left.
        let rolls = if later_weight > 0.0 { Arc::new(SumOf::coins(weight, later_weight)) } else { sum_of(Range::ONE) };
        later_weight += weight;
        Dealer { rolls, units: sum_of(per_roll) }
    };
    let mut dealers: Vec<Dealer> = game.targets[target].loot.iter().rev().map(dealer).collect();
    dealers.reverse();
    dealers
}
