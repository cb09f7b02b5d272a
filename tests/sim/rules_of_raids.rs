//! Steps 1 to 8, a rule at a time.

use crate::support::*;

/// One raid on `t`, whose rolls each give one gold. `more` may add to any table.
fn one_raid(more: &str) -> String {
    format!(
        "stats = ['a', 'b']\nrun.max_raids = 1\nresources.gold = {{}}\ntargets.t.loot.gold = 1\npolicies.p.raid = 't'\n{more}"
    )
}

#[test]
fn until_is_tested_first_then_the_raid_limit_then_being_stuck() {
    let ending = |run: &str| {
        let scenario = format!("{run}\nresources.key.start = 2\ntargets.t.cost.key = 1\n[policies.p]");
        estimates(&scenario, 5, ["outcome.finished", "outcome.timed_out", "outcome.stuck", "total.raids.max"])
            .map(|found| found.value.unwrap())
    };
    assert_eq!(ending("run = { max_raids = 2, until = 'raids >= 2' }"), [1.0, 0.0, 0.0, 2.0]);
    assert_eq!(ending("run = { max_raids = 2, until = 'raids >= 3' }"), [0.0, 1.0, 0.0, 2.0]);
    assert_eq!(ending("run = { max_raids = 2 }"), [1.0, 0.0, 0.0, 2.0]);
    assert_eq!(ending("run = { max_raids = 3 }"), [0.0, 0.0, 1.0, 2.0]);
    assert_eq!(ending("run = { until = 'key == 2' }"), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_scenario_with_unit_types_and_an_empty_roster_is_stuck() {
    assert_on_average(&one_raid("units.u = {}"), &[("outcome.stuck", 1.0), ("total.raids.mean", 0.0)]);
}

#[test]
fn the_first_line_that_is_unlocked_affordable_and_true_is_taken() {
    let scenario = "run.max_raids = 10\nresources.key.start = 2
        targets = { late.unlock = 'raids >= 8', dear.cost.key = 1, rare = {}, rest = {} }
        policies.p.raid = ['late', 'dear', 'rare if raids.rare < 3', 'rest']";
    assert_always(
        scenario,
        &[
            ("total.raids.late", 2),
            ("total.raids.dear", 2),
            ("total.raids.rare", 3),
            ("total.raids.rest", 3),
            ("total.spent.key", 2),
        ],
    );
}

#[test]
fn a_random_raid_takes_any_available_target_with_equal_odds() {
    let targets = "run.max_raids = 1\nresources.key = {}\ntargets = { a = {}, b = {}, c = {}, dear.cost.key = 1, shut.unlock = 'raids > 5' }";
    assert_on_average(
        &format!("{targets}\n[policies.p]"),
        &[("total.raids.a.mean", 1.0 / 3.0), ("total.raids.shut.mean", 0.0)],
    );
    let whimsical = format!("{targets}\npolicies.p = {{ raid = 'a', random_raid_chance = 0.3 }}");
    assert_on_average(
        &whimsical,
        &[("total.raids.a.mean", 0.8), ("total.raids.c.mean", 0.1), ("total.raids.dear.mean", 0.0)],
    );
}

/// The loot shows the crew: stat `b` is a different power of two for each type.
fn crew_of(size: u32, more: &str) -> String {
    one_raid(&format!(
        "crew.size = {size}\ncrew.extra_rolls = 'crew.b'\ntargets.t.loot_rolls = 0\ntargets.t.threshold = 0\nencounters.dog.stats = 'a'
        units.w = {{ start = 1, stats = {{ a = 5, b = 1 }} }}\nunits.x = {{ start = 1, stats = {{ a = 9, b = 2 }} }}
        units.y = {{ start = 1, stats = {{ a = 5, b = 4 }} }}\nunits.z.start = 1\nunits.z.stats.b = 8\n{more}"
    ))
}

#[test]
fn the_best_crew_has_the_top_scores_and_ties_go_to_whoever_joined_first() {
    assert_always(&crew_of(2, "targets.t.encounters.dog = 1"), &[("total.looted.gold", 2 + 1)]);
}

#[test]
fn the_best_crew_starts_with_a_unit_that_auto_passes() {
    assert_always(
        &crew_of(2, "targets.t.encounters.dog = 1\nunits.z.auto_pass = 'dog'"),
        &[("total.looted.gold", 8 + 2)],
    );
}

#[test]
fn an_encounter_of_weight_zero_does_not_shape_the_crew() {
    let unmet = "targets.t.encounters = { dog = 1, cat = 0 }\nencounters.cat.stats = 'b'\nunits.z.auto_pass = 'cat'";
    assert_always(&crew_of(1, unmet), &[("total.looted.gold", 2)]);
}

#[test]
fn a_stat_that_two_encounters_test_is_scored_once() {
    // z scores 8 and w scores 6. With `a` counted twice, w would have 11 and take its place.
    let twice = "targets.t.encounters = { dog = 1, cat = 1 }\nencounters.cat.stats = ['a', 'b']";
    assert_always(&crew_of(3, twice), &[("total.looted.gold", 2 + 4 + 8)]);
}

#[test]
fn a_random_crew_is_any_set_with_equal_odds() {
    // The six pairs total 3, 5, 6, 9, 10 and 12.
    let scenario = crew_of(2, "policies.p.crew = 'random'\nmilestones = { least = 'gold == 3', most = 'gold == 12' }");
    assert_on_average(
        &scenario,
        &[("total.looted.gold.mean", 7.5), ("least.reached", 1.0 / 6.0), ("most.reached", 1.0 / 6.0)],
    );
}

#[test]
fn the_best_crew_follows_recruits_and_desertions() {
    // A strong recruit joins after raid 1 and goes on raid 2, at whose end it deserts. Raid 3 is the starter's again.
    let scenario = "stats = 'a'\nrun.max_raids = 3\nresources = { gold = {}, food = {} }\nencounters.dog.stats = 'a'
        crew = { size = 1, max_roster = 2, extra_rolls = 'crew.a' }
        units = { weak = { start = 1, recruit_weight = 0, stats.a = 1 }, strong.stats.a = 100 }
        upkeep = { every_minutes = 2, per_unit.food = 1, desert_after = 1 }
        targets.t = { loot.gold = 1, loot_rolls = 0, encounters.dog = 1, threshold = 0, recruit_chance = 1 }\n[policies.p]";
    assert_always(scenario, &[("total.looted.gold", 102), ("total.recruits", 2), ("total.deserters", 1)]);
}

#[test]
fn rolls_add_the_extra_then_take_the_limit_and_never_go_below_zero() {
    for (crew, rolls) in [
        ("extra_rolls = '0.29 * 100'", 39),
        ("extra_rolls = 5, max_rolls = 12", 12),
        ("extra_rolls = '-0.5'", 9),
        ("extra_rolls = '-99'", 0),
        ("max_rolls = '-1'", 0),
    ] {
        assert_always(
            &one_raid(&format!("targets.t.loot_rolls = 10\ncrew = {{ {crew} }}")),
            &[("total.looted.gold", rolls)],
        );
    }
}

#[test]
fn a_roll_formula_that_reads_more_than_the_crew_is_worked_out_every_raid() {
    assert_always(
        &one_raid("crew.extra_rolls = 'raids'").replace("max_raids = 1", "max_raids = 4"),
        &[("total.looted.gold", 1 + 2 + 3 + 4)],
    );
}

#[test]
fn an_encounter_is_passed_at_its_threshold_and_each_failure_cuts_the_rolls() {
    let meeting = |threshold: u32, more: &str| {
        one_raid(&format!(
            "units.u.start = 2\nunits.u.stats = {{ a = 3, b = 1 }}\nencounters.dog = {{ stats = 'a', loot_lost = '30%' }}
            targets.t.loot_rolls = 10\ntargets.t.encounters.dog = 1\ntargets.t.encounter_count = 2\ntargets.t.threshold = {threshold}\n{more}"
        ))
    };
    assert_always(&meeting(6, ""), &[("total.looted.gold", 10)]);
    assert_always(&meeting(7, ""), &[("total.looted.gold", 4)]);
    assert_always(&meeting(8, "targets.t.stats = ['a', 'b']"), &[("total.looted.gold", 10)]);
    assert_always(&meeting(99, "units.u.auto_pass = 'dog'"), &[("total.looted.gold", 10)]);
}

#[test]
fn hauls_have_the_exact_mean_and_spread_however_they_are_drawn() {
    // Small totals are drawn in handfuls, and large ones entry by entry. Gold is 1 to 3 times `unit`, in 3 rolls of 10.
    for (rolls, low, high) in
        [(1, 1, 3), (7, 1, 3), (23, 1, 3), (60, 1, 3), (1_000, 1, 3), (5, 100, 900), (3, 0, 1_000_000)]
    {
        let scenario = one_raid(&format!(
            "resources.junk = {{}}\nresources.rags = {{}}\ntargets.t.loot.junk = 2\ntargets.t.loot.rags = 0.333333333333
            targets.t.loot_rolls = {rolls}\ntargets.t.per_roll.gold = [{low}, {high}]"
        ));
        let (each, spread) = (f64::from(low + high) / 2.0, (f64::from(high - low + 1).powi(2) - 1.0) / 12.0);
        let variance = f64::from(rolls) * (0.3 * (spread + each * each) - (0.3 * each).powi(2));
        assert_on_average(
            &scenario,
            &[("loot.t.gold.mean", f64::from(rolls) * 0.3 * each), ("loot.t.rags.share", 0.1)],
        );
        assert_near(estimates(&scenario, 40_000, ["loot.t.gold.sd"])[0].value.unwrap() / variance.sqrt(), 1.0, 0.02);
    }
}

#[test]
fn loot_past_a_cap_is_wasted_and_the_haul_still_counts_it() {
    let scenario = one_raid("targets.t.loot_rolls = 10\nstations.chest = { stores = 'gold', cap = 4 }");
    assert_always(&scenario, &[("loot.t.gold", 10), ("total.wasted.gold", 6), ("total.final.gold", 4)]);
}

#[test]
fn recruits_come_by_weight_from_the_types_unlocked_before_the_raid() {
    let scenario = one_raid(
        "targets.t.recruit_chance = 0.5\nunits = { old.start = 1, new.recruit_weight = 3, late.unlock = 'raids >= 1' }",
    );
    assert_on_average(
        &scenario,
        &[("total.recruits.mean", 0.5), ("first.new.reached", 0.375), ("first.late.reached", 0.0)],
    );
}

#[test]
fn nobody_is_recruited_into_a_full_roster_or_from_an_empty_pool() {
    let recruiting = |more| {
        one_raid(&format!("targets.t.recruit_chance = 1\nunits.u.start = 2\n{more}"))
            .replace("max_raids = 1", "max_raids = 9")
    };
    assert_always(&recruiting("crew.max_roster = 5"), &[("total.recruits", 3), ("first.u.raids", 0)]);
    assert_always(&recruiting("units.u.recruit_weight = 0"), &[("total.recruits", 0)]);
}

#[test]
fn a_unit_rolls_its_stats_once() {
    let scenario = one_raid(
        "units.u = { start = 1, stats.a = [0, 1] }\ncrew.extra_rolls = 'crew.a'\nmilestones.lucky = 'gold == 20'",
    );
    assert_on_average(&scenario.replace("max_raids = 1", "max_raids = 10"), &[("lucky.reached", 0.5)]);
}

#[test]
fn minutes_round_to_the_second_and_expressions_round_them_down() {
    let scenario = "run.max_raids = 90\ntargets.t.minutes = 0.025\nmilestones.one = 'minutes >= 1'\n[policies.p]";
    assert_always(scenario, &[("total.minutes", 3), ("one.raids", 30)]);
}

#[test]
fn upkeep_falls_due_for_each_multiple_and_counts_this_raids_recruit() {
    let scenario = one_raid(
        "resources.food.start = 50\nunits.u.start = 1\ntargets.t.minutes = 30\ntargets.t.recruit_chance = 1\nupkeep = { every_minutes = 10, per_unit.food = 2 }",
    );
    assert_always(&scenario, &[("total.spent.food", 3 * 2 * 2), ("total.missed_upkeeps", 0)]);
}

#[test]
fn a_short_upkeep_takes_what_there_is_of_each_resource_and_is_one_miss() {
    let scenario = one_raid(
        "resources.food.start = 1\nresources.soap.start = 9\nunits.u.start = 2\nupkeep = { every_minutes = 1, per_unit = { food = 1, soap = 1, gold = 1 } }",
    );
    assert_always(
        &scenario,
        &[("total.final.food", 0), ("total.final.soap", 7), ("total.missed_upkeeps", 1), ("total.deserters", 0)],
    );
}

#[test]
fn paying_in_full_restarts_the_streak_of_misses() {
    let scenario = "run.max_raids = 8\nresources.food = {}\nunits.u.start = 1\ntargets = { farm.loot.food = 1, idle = {} }
        upkeep = { every_minutes = 1, per_unit.food = 1, desert_after = 2 }\npolicies.p.raid = ['farm if raids.farm < raids.idle', 'idle']";
    assert_always(scenario, &[("total.missed_upkeeps", 4), ("total.deserters", 0)]);
}
