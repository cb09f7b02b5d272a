//! Generated scenarios, for what has to hold in all of them.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

pub const RESOURCES: [&str; 3] = ["a", "b", "c"];
pub const STARTS: [f64; 3] = [2.0, 0.0, 5.0];

/// Each fits the economy below, alone or with any others.
const MECHANICS: [&str; 21] = [
    "units.w = { stats.wit = [0, 9], auto_pass = ['trap'] }",
    "targets.v.unlock = 'raids >= 4'",
    "events.wages = { on = 'raid', then = ['b += (1 + x) * 2 ^ upgrades * uniform(0, 1) + floor(cells / 2)'] }",
    "formulas.wits = 'crew.wit'\nmilestones.clever = 'wits > 10'",
    "milestones.crowded = 'crew.u < 2 and raids > 3'",
    "targets.v.recruit_chance = 0.3",
    "events.ambush = { on = 'raid', chance = 0.1, then = ['injure 1'] }",
    "resources.b.per_hour = '2.5 + x'",
    "resources.a.per_hour = 7",
    "crew.extra_rolls = 'crew.wit / 2'",
    "crew.max_rolls = '20 + roster + raids'",
    "crew.size = '1 + upgrades'",
    "targets.t.then = ['x += 1 if chance(30%)', 'c -= 2', 'a += roll(0, 9)']",
    "targets.v.loot.find = 1",
    "targets.v.requires = 'b < 40'",
    "targets.v.minutes = 'roll(1, 40) / 3'",
    "encounters.trap.on_fail = ['injure 2', 'abort if x > 2']",
    "events.tithe = { every_minutes = 45, chance = 0.5, then = ['b = b / 2'], else = ['train wit by 1 up to 9'] }",
    "events.gift = { when = 'c >= 12 or cells >= 2', then = ['add u', 'c += 30'] }",
    "events.tired = { on = 'raid', chance = 'dry_minutes / 20000', then = ['quit'] }",
    "calendar = { session_minutes = [10, 60], sessions_per_day = [0, 3], max_days = 9 }",
];

const RAID_LINES: [&str; 6] =
    ["t if a < cap.a", "v if b <= 6", "t if raids >= 30", "v if c > 9 and upgrade.s.1", "t if a < b", "t if x == 1"];

const SPEND_LINES: [&str; 10] = [
    "upgrade cheapest",
    "upgrade s if c > 3",
    "buy cell if b > 4",
    "exchange cash keep 2 max 3 if cell.a1",
    "exchange sell",
    "exchange stock keep 3",
    "buy cell",
    "buy tool if upgrade.s.1",
    "buy cheapest of charm, tool max 1",
    "save for charm if raids > 25",
];

/// Each fits the family below, alone or with any others.
const FAMILY_RULES: [&str; 7] = [
    "each.pet.purchases.feed.requires = 'level < 1 + upgrades'",
    "each.pet.events.fetch = { on = 'raid', chance = 'level / 20', then = ['b += pet.size'] }",
    "each.pet.events.bond = { when = 'level >= 2', then = ['c += top(3, level for pet)'] }",
    "each.pet.milestones.grown = 'level >= pet.size / 2'",
    "each.pet.targets.walk.loot = { c = 'pet.size', b = '1 + level' }",
    "events.moult = { every_minutes = 70, then = ['level = level / 2 for pet'] }",
    "targets.t.loot.treat = 'pet.size / 40'",
];

const FAMILY_TIMERS: [&str; 4] = [
    "",
    "each.pet.purchases.feed.takes = 'pet.size * 4'",
    "each.pet.purchases.feed.takes = 'roll(9, 90)'\neach.pet.purchases.feed.queue = 'bowls'\nqueues.bowls.slots = 2",
    "each.pet.purchases.feed.takes = 60\neach.pet.purchases.feed.queue = 'bowls'\nqueues.bowls.slots = 'upgrades'",
];

const FAMILY_RAID_LINES: [&str; 2] =
    ["walk with lowest raids.walk if level > 0", "walk if raids.walk < pet.number - 9"];

const FAMILY_SPEND_LINES: [&str; 4] = [
    "buy cheapest of feed, tool max 2",
    "buy feed with lowest level max 1",
    "buy feed if sum(level for pet) < raids / 4",
    "save for feed with highest pet.size if raids > 30",
];

prop_compose! {
    /// Its rules, its `raid` lines and its `spend` lines. A large one has its totals kept and its offers sorted.
    fn family()(
        sizes in prop::collection::vec(1..9_u32, 1..16), rules in subsequence(&FAMILY_RULES[..], 0..5),
        raid in subsequence(&FAMILY_RAID_LINES[..], 0..=1), spend in subsequence(&FAMILY_SPEND_LINES[..], 1..=2),
        timer in select(&FAMILY_TIMERS[..]),
    ) -> (String, Vec<&'static str>, Vec<&'static str>) {
        let rows: String = sizes.iter().zip(1..).map(|(size, n)| format!("each.pet.rows.pet{n}.size = {size}\n")).collect();
        let family = format!(
            "{rows}each.pet.variables.level = 0\neach.pet.events.treat.then = ['level += 1']
            each.pet.targets.walk.then = ['b += 1 + level']\neach.pet.purchases.feed.then = ['do treat']
            each.pet.purchases.feed.cost.b = 'pet.size * (1 + count.feed)'\neach.pet.purchases.feed.limit = 3\n{timer}\n{}",
            rules.join("\n"),
        );
        (family, raid, spend)
    }
}

prop_compose! {
    /// With the cap of `a` at each tier.
    pub fn economy()(
        cap in 2..30_u32, adds in 0..20_u32, prices in prop::array::uniform5(1..25_u32), weights in prop::array::uniform3(1..9_u32),
        rolls in 0..70_u32, most in 1..9_u32, minutes in 1..30_u32, crew in select(&["best", "random"][..]),
        raid in subsequence(&RAID_LINES[..], 0..4).prop_shuffle(), spend in subsequence(&SPEND_LINES[..], 4..=10).prop_shuffle(),
        mechanics in subsequence(&MECHANICS[..], 0..7), family in prop::option::weighted(0.4, family()),
    ) -> (String, [f64; 3]) {
        let (family, own_raid, own_spend) = family.unwrap_or_default();
        let (raid, spend) = ([own_raid, raid].concat(), [&spend[..2], &own_spend, &spend[2..]].concat());
        let ([first, second, cell, sold, got], [a, b, c]) = (prices, weights);
        let scenario = format!(
            "stats = ['wit']\nrun.max_raids = 40\nrun.playthroughs = 30\nvariables.x = 0
            resources.a.start = 2\nresources.a.per_roll = [1, {most}]\nresources.b.start = 0\nresources.c.start = 5
            stations.s = {{ stores = 'a', cap = {cap}, tiers = [{{ cost.b = {first}, cap = {adds} }}, {{ cost = {{ a = 1, b = {second} }}, cap = 3 }}] }}
            units.u = {{ start = 2, stats.wit = [1, 6] }}\nupkeep = {{ every_minutes = 17, per_unit.a = 1, desert_after = 3 }}
            exchanges.sell = {{ pay.a = {sold}, get.c = {got}, every_minutes = 25 }}\nexchanges.stock = {{ pay.b = 3, get.a = 2 }}
            exchanges.cash = {{ pay.b = 1, get.c = 2 }}
            encounters.trap.stats = 'wit'\nencounters.trap.loot_lost = 0.5
            targets.t.minutes = {minutes}\ntargets.t.loot.a = {a}\ntargets.t.loot.b = {b}\ntargets.t.loot.c = {c}
            targets.t.loot_rolls = [0, {rolls}]
            targets.t.recruit_chance = 0.2\ntargets.t.encounters.trap = 1\ntargets.t.threshold = [2, 14]
            targets.v.cost.c = 2\ntargets.v.loot.b = 1
            events.find.one_of = {{ a = 1, c = '1 + x', nothing = 1 }}
            purchases.tool = {{ cost.b = '{got} * 2 ^ count.tool', then = ['x += 1'] }}
            purchases.charm = {{ cost.c = {second}, unlock = 'recruits >= 1', limit = 2, then = ['do find 3 times'] }}
            milestones.rich = 'a + b + c > {}'\nmilestones.late = 'minutes >= 200 and roster < 4'
            grid = {{ cols = 2, rows = 2, paid_in = 'c', tiers.all = {{ within = 2, cost = {} }}, sequence = ['1,1', '0,0', '1,0', '0,1'] }}
            policies.p = {{ crew = '{crew}', raid = {raid:?}, spend = {spend:?} }}\n{family}\n{}",
            5 * first, 4 * cell, mechanics.join("\n"),
        );
        (scenario, [cap, cap + adds, cap + adds + 3].map(f64::from))
    }
}
