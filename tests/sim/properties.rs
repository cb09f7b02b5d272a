//! What holds in every economy: the ledger balances, caps are kept, and purchases come in order.

use proptest::prelude::*;

use crate::support::*;

const RESOURCES: [&str; 3] = ["a", "b", "c"];
const STARTS: [f64; 3] = [2.0, 0.0, 5.0];

prop_compose! {
    fn economy()(
        cap in 2..30_u32, adds in 0..20_u32, prices in prop::array::uniform5(1..25_u32), weights in prop::array::uniform3(1..9_u32),
        rolls in 0..70_u32, most in 1..9_u32, minutes in 1..30_u32, keep in 0..6_u32,
        spend in Just(vec!["upgrade cheapest", "exchange sell", "exchange stock keep KEEP", "buy cell"]).prop_shuffle(),
    ) -> (String, [f64; 3]) {
        let [first, second, cell, sold, got] = prices;
        let scenario = format!(
            "run = {{ max_raids = 40, playthroughs = 30 }}
            resources = {{ a = {{ start = 2, per_roll = [1, {most}] }}, b = {{}}, c.start = 5 }}
            stations.s = {{ stores = 'a', cap = {cap}, tiers = [{{ cost.b = {first}, cap = {adds} }}, {{ cost = {{ a = 1, b = {second} }}, cap = 3 }}] }}
            units.u.start = 2\nupkeep = {{ every_minutes = 17, per_unit.a = 1, desert_after = 3 }}
            exchanges.sell = {{ pay.a = {sold}, get.c = {got}, every_minutes = 25 }}\nexchanges.stock = {{ pay.b = 3, get.a = 2 }}
            targets.t = {{ minutes = {minutes}, loot = {{ a = {}, b = {}, c = {} }}, loot_rolls = [0, {rolls}], recruit_chance = 0.2 }}
            targets.v = {{ cost.c = 2, loot.b = 1 }}
            grid = {{ cols = 2, rows = 2, paid_in = 'c', tiers.all = {{ within = 2, cost = {} }}, sequence = ['1,1', '0,0', '1,0', '0,1'] }}
            policies.p.spend = {:?}",
            weights[0], weights[1], weights[2], 4 * cell, spend,
        );
        (scenario.replace("KEEP", &keep.to_string()), [cap, cap + adds, cap + adds + 3].map(f64::from))
    }
}

fn raid_of(row: &Row, milestone: &str) -> f64 {
    row[&format!("{milestone}.raids")].parse().unwrap_or(f64::INFINITY)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_ledger_balances_in_every_playthrough_and_in_the_flows((scenario, _) in economy()) {
        let project = Project::with(&scenario);
        project.sim("--scenario s.toml --raw --out o").exits(0);
        let (rows, flows) = (project.table("o/playthroughs.csv"), project.table("o/flows.csv"));
        for (resource, start) in RESOURCES.into_iter().zip(STARTS) {
            let total = |row, entry| number(row, &format!("total.{entry}.{resource}"));
            for row in &rows {
                prop_assert_eq!(start + total(row, "looted") + total(row, "traded") - total(row, "wasted") - total(row, "spent"), total(row, "final"));
            }
            let signed = |flow: &Row| number(flow, "mean") * if flow["direction"] == "source" { 1.0 } else { -1.0 };
            let net: f64 = flows.iter().filter(|flow| flow["resource"] == resource).map(signed).sum();
            assert_near(start + net, rows.iter().map(|row| total(row, "final")).sum::<f64>() / rows.len() as f64, 1e-4);
        }
    }

    #[test]
    fn purchases_come_in_order_and_no_stock_is_ever_above_its_cap((scenario, caps) in economy(), index in 0..30_usize) {
        let project = Project::with(&scenario);
        project.sim("--scenario s.toml --raw --out o").exits(0);
        let rows = project.table("o/playthroughs.csv");
        for row in &rows {
            prop_assert!(["cell.b2", "cell.a1", "cell.a2", "cell.b1", "full_unlock"].map(|cell| raid_of(row, cell)).is_sorted());
            prop_assert!(["upgrade.s.1", "upgrade.s.2", "all_upgrades"].map(|tier| raid_of(row, tier)).is_sorted());
        }
        project.sim(&format!("trace --scenario s.toml --playthrough {index} --out o")).exits(0);
        for raid in project.table("o/trace.csv") {
            let tier = ["upgrade.s.1", "upgrade.s.2"].iter().filter(|tier| raid_of(&rows[index], tier) <= number(&raid, "raid")).count();
            prop_assert!((0.0..=caps[tier]).contains(&number(&raid, "stock.a")));
        }
    }
}
