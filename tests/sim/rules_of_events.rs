//! What running an event does, and when each is run.

use crate::frame::*;
use crate::support::*;

/// An event that writes a digit in the log.
fn noting(name: &str, keys: &str, digit: impl std::fmt::Display) -> String {
    format!("events.{name} = {{ then = [{}], {keys} }}\n", note(digit))
}

#[test]
fn an_event_that_is_barred_does_nothing_not_even_its_else() {
    let with =
        |keys: &str| raids(9, &format!("events.e = {{ on = 'raid', then = 'gold += 1', else = 'gems += 1', {keys} }}"));
    for (keys, then, otherwise) in [
        ("requires = 'raids > 6'", 3, 0),
        ("requires = 'raids > 6', chance = 0", 0, 3),
        ("limit = 0", 0, 0),
        ("limit = 2, chance = 'if(raids > 4, 1, 0)'", 2, 4),
    ] {
        let expected = [("total.count.e", then), ("total.final.gold", then), ("total.final.gems", otherwise)];
        assert_always(&with(keys), &expected);
    }
    assert_on_average(&with("chance = 0.2"), &[("total.count.e.mean", 1.8), ("total.final.gems.mean", 7.2)]);
}

#[test]
fn an_event_that_happens_is_counted_then_picks_an_entry_then_has_its_effects() {
    let outer = noting("outer", "on = 'raid', one_of.inner = 1", 7);
    assert_logs(&raids(2, &(outer + &noting("inner", "limit = 9", "count.outer"))), 1727);
}

#[test]
fn an_entry_is_a_resource_an_event_or_nothing() {
    let scenario = raids(
        1,
        "resources.gold.per_roll = [10, 20]\ntargets.t.per_roll.gold = 1000
        events = { e = { on = 'raid', one_of = { gold = 2, rare = 3, nothing = 5 } }, rare.chance = 0.5 }",
    );
    assert_on_average(
        &scenario,
        &[("total.granted.gold.mean", 3.0), ("total.looted.gold.mean", 0.0), ("first.rare.reached", 0.15)],
    );
}

#[test]
fn loot_may_name_events_and_nothing_which_count_one_unit_a_roll() {
    let scenario =
        raids(1, "targets.t = { loot_rolls = 10, loot = { gold = 1, e = 3, nothing = 6 } }\nevents.e.chance = 0.5");
    assert_on_average(
        &scenario,
        &[
            ("loot.t.e.mean", 3.0),
            ("loot.t.nothing.mean", 6.0),
            ("loot.t.nothing.share", 0.6),
            ("loot.t.gold.share", 0.1),
            ("total.count.e.mean", 1.5),
        ],
    );
}

#[test]
fn each_roll_sees_the_one_before_where_the_weights_read_what_their_events_change() {
    // Three misses and then a hit, over and over: 25 of 100 rolls are hits, however they fall among the raids.
    let scenario = "run.max_raids = 10\nvariables.pity = 0\nevents = { miss.then = 'do count_it', count_it.then = 'pity += 1', hit.then = 'pity = 0' }
        targets.t = { loot_rolls = 10, loot = { hit = 'if(pity >= 3, 1, 0)', miss = 'if(pity >= 3, 0, 1)' } }\npolicies.p = {}";
    assert_always(scenario, &[("total.count.hit", 25), ("total.count.miss", 75)]);
    let hauls = estimates(scenario, 20, ["loot.t.hit.min", "loot.t.hit.mean", "loot.t.hit.max"]);
    assert_eq!(hauls.map(|it| it.value), [2.0, 2.5, 3.0].map(Some));
}

#[test]
fn looted_events_run_by_name_once_the_resources_are_stored() {
    let scenario = raids(
        1,
        "targets.t = { loot_rolls = 300, loot = { early = 1, gold = 1, late = 1 } }\nvariables.gold_seen = 0
        events.early.then = ['x += count.late', 'gold_seen += gold']\nevents.late = {}",
    );
    let expected = [("x", 0.0), ("gold_seen - count.early * gold", 0.0), ("gold + count.early + count.late", 300.0)];
    assert_ends_with(&scenario, &expected);
}

#[test]
fn a_raid_runs_its_effects_in_the_order_of_its_steps() {
    let scenario = [
        &format!("targets.t = {{ encounters.dog = 1, threshold = 0, loot.y = 1, then = [{}] }}\n", note(4)),
        &format!("encounters.dog.on_pass = [{}]\n", note(2)),
        &format!("purchases.hat = {{ limit = 1, then = [{}] }}\npolicies.p.spend = 'buy hat'\n", note(7)),
        &noting("z", "on = 'start'", 1),
        &noting("y", "limit = 1", 3),
        &noting("w", "every_minutes = 1", 5),
        &noting("v", "on = 'raid'", 6),
        &noting("u", "when = 'raids > 0'", 8),
    ];
    assert_logs(&raids(1, &scenario.map(String::as_str).concat()), 12_345_678);
}

#[test]
fn events_with_one_trigger_run_by_name_and_one_without_is_not_run() {
    for trigger in ["on = 'start'", "on = 'raid'", "every_minutes = 1", "when = 'raids > 0'"] {
        let events = [noting("late", trigger, 2), noting("early", trigger, 1), noting("idle", "limit = 9", 9)];
        assert_logs(&raids(1, &events.concat()), 12);
    }
}

#[test]
fn start_comes_after_the_starters_and_before_the_first_milestones() {
    let scenario = "units.u.start = 2\nevents.e = { on = 'start', then = 'gold += roster' }
        milestones = { poor = 'gold == 0', paid = 'gold == 2' }";
    assert_on_average(
        &raids(1, scenario),
        &[("poor.reached", 0.0), ("paid.raids.mean", 0.0), ("first.e.raids.mean", 0.0)],
    );
}

#[test]
fn a_targets_effects_come_after_its_loot_and_recruit_and_before_the_clock() {
    let scenario = "units.u.start = 1\ntargets.t = { loot.gold = 1, recruit_chance = 1, then = 'x = 100 * gold + 10 * roster + raids + minutes' }";
    assert_ends_with(&raids(1, scenario), &[("x", 120.0)]);
}

#[test]
fn a_timed_event_runs_after_upkeep_once_for_each_multiple() {
    let scenario = "targets.t.minutes = 25\nevents.e = { every_minutes = 10, then = 'gold += 1' }
        units.u.start = 1\nupkeep = { every_minutes = 25, per_unit.gold = 1 }";
    assert_always(&raids(1, scenario), &[("total.count.e", 2), ("total.missed_upkeeps", 1)]);
    assert_always(&raids(2, scenario), &[("total.count.e", 5), ("total.final.gold", 4), ("first.e.minutes", 25)]);
}

#[test]
fn when_runs_once_even_if_its_chance_fails_and_waits_for_requires() {
    let with = |keys: &str| raids(9, &format!("events.e = {{ when = 'raids >= 2', else = 'gems += 1', {keys} }}"));
    assert_always(&with("limit = 5"), &[("total.count.e", 1), ("first.e.raids", 2)]);
    assert_always(&with("chance = 0"), &[("total.count.e", 0), ("total.final.gems", 1)]);
    assert_always(&with("requires = 'raids >= 6'"), &[("total.count.e", 1), ("first.e.raids", 6)]);
}

#[test]
fn when_is_tested_with_the_milestones_and_run_after_they_are_marked() {
    // `also` was tested before `early` took the gold, and `chained` follows in a later round of the same step.
    let scenario = "targets.t.loot.gold = 1\nmilestones = { rich = 'gold == 1', paid = 'gems == 1' }
        events.early = { when = 'gold == 1', then = ['gems += 1 if rich', 'gold = 0'] }
        events.later = { when = 'gold == 1' }\nevents.chained.when = 'paid'";
    let expected = ["rich.raids", "paid.raids", "first.later.raids", "first.chained.raids"].map(|series| (series, 1));
    assert_always(&raids(1, scenario), &expected);
}

#[test]
fn a_target_is_available_only_while_it_requires_holds() {
    let scenario = "targets.even.requires = 'mod(raids, 2) == 0'\npolicies.p.raid = ['even', 't']";
    assert_always(&raids(9, scenario), &[("total.raids.even", 5)]);
    let closing = raids(9, "targets.t.requires = 'raids < 3'");
    assert_on_average(&closing, &[("outcome.stuck", 1.0), ("total.raids.mean", 3.0)]);
}

#[test]
fn an_encounter_that_does_not_come_up_is_not_met() {
    let scenario = "units.u = { start = 1, stats.a = 1 }\nencounters.dog = { stats = 'a', on_fail = 'gems += 1' }
        targets.t = { encounters.dog = 1, encounter_count = 2, threshold = [1, 4], encounter_chance = 0.5 }
        milestones.one = 'gems == 1'";
    let fails: f64 = 0.5 * 0.75;
    let expected = [("encounter.t.dog.pass_rate", 0.25), ("one.reached", 2.0 * fails * (1.0 - fails))];
    assert_on_average(&raids(1, scenario), &expected);
}

#[test]
fn per_hour_is_paid_after_the_raid_is_counted_and_before_upkeep() {
    let scenario =
        "resources.gold.per_hour = '60 * raids'\nunits.u.start = 1\nupkeep = { every_minutes = 1, per_unit.gold = 1 }";
    assert_always(&raids(1, scenario), &[("total.granted.gold", 1), ("total.missed_upkeeps", 0)]);
}

#[test]
fn a_resource_carries_its_fraction_over_and_is_capped() {
    let scenario =
        "resources.gold.per_hour = 7\nstations.purse = { stores = 'gold', cap = 50 }\nmilestones.one = 'gold > 0'";
    assert_always(&raids(600, scenario), &[("one.raids", 9), ("total.granted.gold", 70), ("total.wasted.gold", 20)]);
    assert_always(&raids(59, scenario), &[("total.final.gold", 6)]);
}

#[test]
fn events_that_never_end_stop_the_run_and_are_named() {
    let circle = "targets.t.then = 'do ping'\nevents = { ping.then = 'do pong', pong.one_of.ping = 1 }";
    assert_stops(&raids(1, circle), &["`ping`", "`pong`", "64"]);
    let doubling =
        "targets.t.then = 'do e'\nevents.e = { requires = 'x < 40', then = ['x += 1', 'do e 2 times', 'x -= 1'] }";
    assert_stops(&raids(1, doubling), &["`events.e`", "100,000"]);
    assert_stops(&raids(1, "targets.t.then = 'do e 1e15 times'\nevents.e.limit = 0"), &["`events.e`", "100,000"]);
    assert_stops(&raids(1, "purchases.hat = {}\npolicies.p.spend = 'buy hat'"), &["hat", "100,000"]);
}

#[test]
fn the_limits_on_events_are_reached_before_they_are_passed() {
    let nested =
        |depth: u32| raids(1, &format!("targets.t.then = 'do e'\nevents.e.then = 'do e if count.e < {depth}'"));
    assert_always(&nested(64), &[("total.count.e", 64)]);
    assert_stops(&nested(65), &["64"]);
    let many = |times: u32| raids(2, &format!("targets.t.then = 'do e {times} times'\nevents.e = {{}}"));
    assert_always(&many(100_000), &[("total.count.e", 200_000)]);
    assert_stops(&many(100_001), &["100,000"]);
}
