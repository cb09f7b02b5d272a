//! Steps 9 and 10, the grid, and expressions.

use crate::support::*;

/// One raid, and then these `spend` lines.
fn spending(lines: &str, more: &str) -> String {
    format!(
        "run.max_raids = 1\nresources.gold.start = 100\nresources.gem = {{}}\ntargets.t.minutes = 4\npolicies.p.spend = [{lines}]\n{more}"
    )
}

const STATIONS: &str = "resources.wood.start = 5\nresources.ore = {}
    upgrades.tiers = [{ cost.gold = 10, cap = 1 }, { cost.gold = 30, cap = 2 }, { cost = { gold = 1, wood = 6 }, cap = 4 }]
    stations.barn = { stores = 'gem', cap = 0 }\nstations.silo = { stores = 'ore', cap = 0 }";

const GRID: &str = "[grid]\ncols = 3\nrows = 2\npaid_in = 'gold'\nfree_within = 1\ntiers = { near = { within = 2, cost = 20 }, far = { within = 9, cost = 35 } }
    sequence = ['1,1', '1,0', '0,1', '2,1', '2,0']";

#[test]
fn an_upgrade_repeats_while_its_whole_cost_can_be_paid() {
    let scenario = spending(
        "'upgrade silo'",
        &format!("{STATIONS}\nmilestones.roomy = 'cap.ore == 3 and tier.silo == 2 and upgrades == 2'"),
    );
    assert_always(
        &scenario,
        &[("total.spent.gold", 40), ("total.spent.wood", 0), ("roomy.raids", 1), ("upgrade.silo.2.minutes", 4)],
    );
}

#[test]
fn a_condition_is_tested_before_each_purchase() {
    assert_always(&spending("'upgrade silo if tier.silo < 1'", STATIONS), &[("total.spent.gold", 10)]);
    assert_always(&spending("'buy cell if gold > 60'", GRID), &[("total.spent.gold", 40)]);
}

#[test]
fn the_cheapest_upgrade_is_the_lowest_sum_and_ties_go_by_name() {
    let scenario = spending(
        "'upgrade cheapest if upgrades < 3'",
        &format!("{STATIONS}\nmilestones.fair = 'tier.barn == 2 and tier.silo == 1'"),
    );
    assert_always(&scenario, &[("total.spent.gold", 50), ("fair.raids", 1)]);
}

#[test]
fn a_station_may_have_its_own_ladder_and_all_upgrades_waits_for_every_station() {
    let scenario = spending("'upgrade cheapest'", "resources.ore = {}\nupgrades.tiers = [{ cost.gold = 10, cap = 1 }]\nstations.barn = { stores = 'gem', cap = 0 }
        stations.silo = { stores = 'ore', cap = 0, tiers = [{ cost.gold = 7, cap = 1 }, { cost.gold = 83, cap = 1 }] }");
    assert_always(&scenario, &[("total.spent.gold", 100), ("all_upgrades.raids", 1)]);
    assert_on_average(&scenario.replace("83", "84"), &[("all_upgrades.reached", 0.0)]);
}

#[test]
fn cells_are_bought_in_sequence_at_the_price_of_their_tier() {
    let scenario = spending("'buy cell'", GRID);
    assert_always(&scenario, &[("total.spent.gold", 95), ("cell.b3.raids", 1)]);
    assert_on_average(&scenario, &[("cell.a3.reached", 0.0), ("outcome.timed_out", 1.0)]);
}

#[test]
fn owned_cells_are_skipped_and_a_grid_may_start_fully_unlocked() {
    let owning =
        |cells: &str| spending("'buy cell'", &format!("{GRID}\npurchased = {cells}\n[milestones]\nall = 'cells == 5'"));
    assert_always(
        &owning("['0,0', '1, 0', '2,1']"),
        &[("total.spent.gold", 75), ("cell.a2.raids", 0), ("full_unlock.raids", 1), ("all.raids", 1)],
    );
    assert_always(&owning("'all'"), &[("full_unlock.raids", 0), ("total.raids", 0), ("all.raids", 0)]);
}

#[test]
fn the_grid_command_lists_keys_row_by_row_and_names_the_next_cell() {
    let project = Project::with(&spending("'buy cell'", &format!("{GRID}\npurchased = ['1,1']")));
    assert_eq!(project.sim("grid --scenario s.toml --keys").exits(0).out, "0,0\n1,0\n2,0\n0,1\n1,1\n2,1\n");
    project
        .sim("grid --scenario s.toml")
        .exits(0)
        .prints(&["Next is A2 (\"1,0\"), for 20 gold", "costs 110 gold in all"]);
}

#[test]
fn an_exchange_trades_whole_times_within_keep_max_and_caps() {
    let shop = "exchanges.shop = { pay.gold = 7, get.gem = 2 }";
    for (line, more, gems) in [
        ("'exchange shop'", "", 28),
        ("'exchange shop keep 30'", "", 20),
        ("'exchange shop keep 200'", "", 0),
        ("'exchange shop max 3 keep 1'", "", 6),
        ("'exchange shop'", "stations.box = { stores = 'gem', cap = 9 }", 8),
        ("'exchange shop if gold == 100'", "", 28),
    ] {
        assert_always(
            &spending(line, &format!("{shop}\n{more}")),
            &[("total.traded.gem", gems), ("total.spent.gold", gems / 2 * 7), ("total.wasted.gem", 0)],
        );
    }
}

#[test]
fn an_exchange_of_several_resources_is_limited_by_the_scarcest() {
    let more = "resources.wood.start = 7\nresources.ore = {}\nexchanges.shop = { pay = { gold = 1, wood = 2 }, get = { gem = 1, ore = 5 } }";
    assert_always(&spending("'exchange shop keep 1'", more), &[("total.final.gold", 97), ("total.final.ore", 15)]);
}

#[test]
fn a_timed_exchange_opens_once_after_a_raid_that_reached_a_multiple() {
    let timed = |every| {
        spending(
            "'exchange shop max 1'",
            &format!("exchanges.shop = {{ pay.gold = 1, get.gem = 1, every_minutes = {every} }}"),
        )
        .replace("max_raids = 1", "max_raids = 6")
    };
    assert_always(&timed(10), &[("total.traded.gem", 2)]);
    assert_always(&timed(12), &[("total.traded.gem", 2)]);
    assert_always(&timed(1), &[("total.traded.gem", 6)]);
}

#[test]
fn the_spend_list_is_gone_down_once_and_sees_built_in_milestones_at_once() {
    let more = format!("exchanges.shop = {{ pay.gold = 1, get.gem = 1 }}\n{GRID}");
    assert_always(
        &spending("'exchange shop max 1 if cell.b2', 'buy cell', 'exchange shop max 2 if cell.b2'", &more),
        &[("total.traded.gem", 2)],
    );
}

#[test]
fn milestones_are_tested_against_one_state_and_settle_in_rounds() {
    let scenario = format!(
        "run.max_raids = 5\n[milestones]\na = 'raids == 2'\nb = 'raids == 2 and not a'\nc = 'd'\nd = 'a'\ne = 'raids >= 0'{BARE}"
    );
    assert_always(&scenario, &[("b.raids", 2), ("c.raids", 2), ("e.raids", 0)]);
}

#[test]
fn a_milestone_stays_reached_and_is_seen_only_at_the_end_of_a_raid() {
    let more = "exchanges.shop = { pay.gold = 50, get.gem = 1 }\nmilestones = { rich = 'gold == 100', between = 'gold == 50', poor = 'rich and gold == 0' }";
    let scenario = spending("'exchange shop max 1', 'exchange shop'", more);
    assert_always(&scenario, &[("rich.raids", 0), ("poor.raids", 1)]);
    assert_on_average(&scenario, &[("between.reached", 0.0)]);
}

#[test]
fn conditions_of_every_form_come_true_in_the_right_raid() {
    let conditions = [
        ("raids > 2.5", 3),
        ("3 <= raids", 3),
        ("raids = 7", 7),
        ("not raids < 4", 4),
        ("raids != 0", 1),
        ("raids <> 0 AND NOT (raids < 6)", 6),
        ("raids * raids >= 2000 * 2000", 2_000),
        ("raids / 2 == 3.5", 7),
        ("2 + raids * 3 > 14", 5),
        ("10 - raids - 2 < 0", 9),
        ("-raids < -5", 6),
        ("floor(raids * 0.1 * 3) >= 3", 10),
        ("min(raids, 9) + max(raids, 2) >= 19", 10),
        ("raids > 8 or raids > 1 and raids > 4", 5),
        ("raids > 0 and 10 / raids < 2", 6),
        ("minutes < raids + 1 and raids >= 1500", 1_500),
    ];
    for (condition, raid) in conditions {
        assert_always(&format!("run.max_raids = 2500\nmilestones.m = '{condition}'{BARE}"), &[("m.raids", raid)]);
        assert_always(&format!("run.until = '{condition}'{BARE}"), &[("total.raids", raid)]);
    }
}

#[test]
fn a_broken_rule_names_its_key_its_raid_and_the_first_playthrough() {
    let faults = [
        (
            "milestones.m = '1 / (3 - raids) > 9'\n[targets.t]",
            "`milestones.m` divides by zero in raid 3 of playthrough 0",
        ),
        (
            "crew.extra_rolls = 'raids * 60000'\n[targets.t]",
            "`crew.extra_rolls` gives 120,001 loot rolls in one raid, past the limit of 100,000 in raid 3",
        ),
        (
            "resources.gold.per_roll = 4e14\ntargets.t.loot.gold = 1",
            "`targets.t.loot.gold` takes gold past the limit of 10^15 in raid 3",
        ),
        (
            "resources.gold.per_roll = 4e14\ntargets.t.loot.gold = 1\nstations.s = { stores = 'gold', cap = 1 }",
            "`total.looted.gold` past the limit of 10^15 in raid 3",
        ),
        (
            "targets.t.minutes = 200000\nupkeep = { every_minutes = 1, per_unit = {} }",
            "`upkeep.every_minutes` gives 200,000 upkeeps",
        ),
    ];
    for (scenario, message) in faults {
        Project::with(&format!("{scenario}\n[policies.p]"))
            .sim("--scenario s.toml")
            .exits(2)
            .complains(&[message, "s.toml:"]);
    }
}

#[test]
fn the_first_faulty_playthrough_is_the_same_at_any_thread_count() {
    let project =
        Project::with("run.max_raids = 1\nresources.gold.per_roll = [0, 999]\ntargets.t.loot.gold = 1\n[policies.p]");
    project.sim("--scenario s.toml --raw --out o").exits(0);
    let first = &row(&project.table("o/playthroughs.csv"), &[("total.looted.gold", "7")])["playthrough"].clone();
    project.write("t.toml", "extends = 's.toml'\nmilestones.m = '1 / (gold - 7) > 5'");
    for threads in [1, 7] {
        project
            .sim(&format!("--scenario t.toml --threads {threads}"))
            .exits(2)
            .complains(&[&format!("of playthrough {first},")]);
    }
}
