//! Chains of milestones, their walls, and what players lack there.

use crate::support::*;

/// Ten gold a raid, and six floors that are bought in turn at these prices.
fn tower(prices: &str, more: &str) -> String {
    format!(
        "run = {{ playthroughs = 20, max_raids = 200 }}\nconstants.price = [{prices}]\nresources.gold = {{}}
        targets.dig.then = 'gold += 10'\npolicies.p.spend = 'buy build'\n{more}
        [purchases.build]\nlimit = 6\ncost.gold = 'price[min(6, count.build + 1)]'
        [each.storey]\ncount = 6\nmilestones.floor = 'count.build >= storey.number'"
    )
}

fn played(scenario: &str) -> (Vec<Row>, Ran) {
    let project = Project::with(scenario);
    let ran = project.sim("--scenario s.toml --out o").exits(0);
    (project.table("o/funnels.csv"), ran)
}

/// Each wall's milestone, with what players are short of.
fn walls(scenario: &str) -> Vec<String> {
    let rows = played(scenario).0.into_iter().filter(|row| row["wall"] == "yes");
    rows.map(|row| format!("{}: {}", row["milestone"], row["short_of"])).collect()
}

#[test]
fn each_step_has_its_raids_from_the_one_before_and_the_dear_one_is_a_wall() {
    let (rows, ran) = played(&tower("20, 20, 30, 200, 30, 40", ""));
    assert_eq!(rows.iter().map(|row| number(row, "raids")).collect::<Vec<_>>(), [2.0, 2.0, 3.0, 20.0, 3.0, 4.0]);
    ran.prints(&[
        "floor 4 (wall) 27",
        "Floor 4 is a wall. Players take 20 raids there, and 3 raids for the step before. They are short of `gold`.",
    ]);
}

#[test]
fn steady_growth_a_lasting_step_up_a_slow_start_and_pairs_are_no_walls() {
    for prices in
        ["10, 10, 30, 90, 270, 810", "20, 20, 20, 200, 200, 200", "300, 20, 20, 20, 20, 20", "90, 0, 90, 0, 90, 0"]
    {
        assert_eq!(played(&tower(prices, "")).0.len(), 6);
        assert_eq!(walls(&tower(prices, "")), [""; 0], "{prices}");
    }
}

#[test]
fn a_step_that_the_run_cuts_short_does_not_make_a_wall_of_the_one_before() {
    assert_eq!(walls(&tower("10, 20, 40, 80, 160, 320", "").replace("max_raids = 200", "max_raids = 31")), [""; 0]);
}

#[test]
fn two_walls_in_a_row_and_one_at_the_end_are_found() {
    assert_eq!(walls(&tower("20, 20, 200, 200, 20, 20", "")), ["floor.3: gold", "floor.4: gold"]);
    assert_eq!(walls(&tower("20, 20, 20, 20, 20, 200", "")), ["floor.6: gold"]);
}

#[test]
fn a_price_above_the_cap_is_a_wall_that_nobody_gets_past() {
    let (_, ran) = played(&tower("20, 20, 30, 200, 30, 40", "stations.purse = { stores = 'gold', cap = 100 }"));
    ran.prints(&["Floor 4 is a wall. Players never get past it. They are short of room for `gold`."]);
}

#[test]
fn a_step_that_the_policy_does_not_go_for_is_no_wall() {
    let content = tower("20, 20, 20, 20, 20, 20", "").replace("'buy build'", "'buy build if count.build < 3'");
    assert_eq!(walls(&content), [""; 0]);
}

#[test]
fn a_long_timer_is_a_wall_of_waiting() {
    let scenario = "run.playthroughs = 20\nconstants.wait = [10, 10, 10, 500, 10, 10]\npolicies.p.spend = 'buy build'
        purchases.build = { limit = 6, takes = 'wait[min(6, count.build + 1)]' }
        [each.storey]\ncount = 6\nmilestones.floor = 'count.build >= storey.number'";
    assert_eq!(walls(scenario), ["floor.4: time, waiting for build"]);
    assert_near(number(&played(scenario).0[3], "real_hours"), 500.0 / 60.0, 1e-6);
}

#[test]
fn a_chance_names_the_number_that_would_raise_it_and_not_the_one_that_lowers_it() {
    let scenario =
        "run = { playthroughs = 300, until = 'cleared == 6' }\nvariables = { cleared = 0, xp = 0, fatigue = 1 }
        formulas.power = '1 + xp / 1e9'\n[policies.p]\n[each.stage]\ncount = 6
        targets.fight = { requires = 'cleared + 1 == stage.number', then = ['xp += 1', 'do win'] }
        events.win = { chance = 'power / fatigue / if(stage.number == 3, 20, 2)', then = 'cleared += 1' }
        milestones.past = 'cleared >= stage.number'";
    assert_eq!(walls(scenario), ["past.3: power"]);
    let (rows, ran) = played(scenario);
    // The tries are geometric, with a spread of 19.5.
    assert_near(number(row(&rows, &[("milestone", "past.3")]), "raids"), 20.0, 4.0 * 19.5 / 300_f64.sqrt());
    ran.prints(&["a try has a chance of 5% on average"]);
}

#[test]
fn those_who_quit_are_counted_before_the_step_that_they_never_reach() {
    let scenario = "run = { playthroughs = 4000, max_raids = 6 }\ntargets.t.then = 'quit if raids == 3 and chance(40%)'
        milestones = { level_1 = 'raids >= 1', level_2 = 'raids >= 2', level_9 = 'raids >= 3', level_10 = 'raids >= 5', level_11 = 'raids >= 6' }
        [policies.p]";
    let rows = played(scenario).0;
    let names: Vec<&str> = rows.iter().map(|row| row["milestone"].as_str()).collect();
    assert_eq!(names, ["level_1", "level_2", "level_9", "level_10", "level_11"]);
    for (row, (reached, quit)) in rows.iter().zip([(1.0, 0.0), (1.0, 0.0), (1.0, 0.0), (0.6, 0.4), (0.6, 0.0)]) {
        assert_near(number(row, "reached"), reached, 0.031);
        assert_near(number(row, "quit_before"), quit, if quit == 0.0 { 0.0 } else { 0.031 });
        assert_eq!(row["wall"] == "yes", quit > 0.0);
    }
}

#[test]
fn milestones_that_come_in_any_order_are_no_chain() {
    let scenario =
        "run = { playthroughs = 200, max_raids = 400 }\ntargets.t.loot = { find = '10 - card.number' }\n[policies.p]
        [each.card]\ncount = 4\nevents.find = {}";
    assert_eq!(played(scenario).0.len(), 0);
}

#[test]
fn the_rosters_only_wall_is_stage_12() {
    let project = Project::with("");
    let roster = in_repository("scenarios/examples/roster.toml");
    let ran = project.sim(&format!("--scenario '{}' --playthroughs 400 --no-checks --out o", roster.display()));
    ran.exits(0).prints(&["Stage 12 is a wall.", "short of `team`"]);
    let rows = project.table("o/funnels.csv");
    assert!(rows.iter().all(|row| (row["wall"] == "yes") == (row["milestone"] == "first.clear.12")));
}
