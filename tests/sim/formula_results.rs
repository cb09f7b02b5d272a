//! What becomes of a formula's result: it is fitted to its field, refused before play, or stops the run.

use crate::frame::*;
use crate::support::*;

#[test]
fn a_whole_number_is_rounded_down_and_an_amount_or_a_count_is_at_least_zero() {
    for (x, expected) in [("2.9", 2), ("0.29 * 100", 29), ("-3", 0)] {
        for line in ["targets.t.loot_rolls = 'x'", "resources.gold.per_roll = ['x', 'x']"] {
            let scenario = raids(1, &format!("variables.x = '{x}'\ntargets.t.loot.gold = 1\n{line}"));
            assert_always(&scenario, &[("total.final.gold", expected)]);
        }
        let cost = raids(1, &format!("variables.x = '{x}'\nresources.gold.start = 50\ntargets.t.cost.gold = 'x'"));
        assert_always(&cost, &[("total.final.gold", 50 - expected)]);
    }
    assert_always(&raids(60, "resources.gold = { start = 9, per_hour = 'x - 5' }"), &[("total.final.gold", 9)]);
}

#[test]
fn a_share_is_held_between_zero_and_one() {
    for (x, happens, rolls) in [(7, 5, 0), (-7, 0, 50)] {
        let scenario = format!(
            "variables.x = {x}\nevents.e = {{ on = 'raid', chance = 'x' }}\nencounters.dog.loot_lost = 'x'
            targets.t = {{ loot.gold = 1, loot_rolls = 10, encounters.dog = 1, threshold = 1 }}"
        );
        assert_always(&raids(5, &scenario), &[("total.count.e", happens), ("total.final.gold", rolls)]);
    }
}

#[test]
fn an_exchanges_amounts_are_at_least_one_and_minutes_at_least_a_second() {
    let scenario = "resources.gold.start = 5\nexchanges.e = { pay.gold = 'x', get.gems = 'x - 3' }
        policies.p.spend = 'exchange e'\ntargets.t.minutes = 'x - 1'";
    assert_always(&raids(120, scenario), &[("total.final.gems", 5), ("total.minutes", 2)]);
}

#[test]
fn a_weight_is_at_least_zero_and_when_all_are_nothing_is_drawn() {
    assert_always(&raids(9, "targets.t.loot = { gold = 'x - 5', gems = 1 }"), &[("total.final.gems", 9)]);
    let scenario = raids(
        9,
        "targets.t = { loot.gold = 'x', encounters.dog = 'x', threshold = 0, recruit_chance = 1, then = 'do e' }
        encounters.dog.on_pass = 'gold += 1'\nunits.u = { start = 1, recruit_weight = 'x' }\nevents.e.one_of.gold = 'x - 1'",
    );
    assert_always(&scenario, &[("total.final.gold", 0), ("total.recruits", 0), ("total.count.e", 9)]);
}

#[test]
fn a_formula_of_constants_is_checked_as_a_number_would_be_and_may_be_rounded_down() {
    let with = |line: &str| raids(1, &format!("constants.k = 5\nformulas.f = 'k * 1'\n{line}"));
    for (line, cause) in [
        ("events.e.chance = 'k'", "a share from 0 to 1"),
        ("targets.t.recruit_chance = 'f - 6'", "a share from 0 to 1"),
        ("targets.t.cost.gold = '1 - k'", "0 or more"),
        ("targets.t.loot = { gold = '-k', gems = 1 }", "0 or more"),
        ("targets.t.loot.gold = 'k - 5'", "above zero"),
        ("targets.t.minutes = 'k - 5'", "one second or more"),
        ("targets.t.loot_rolls = ['k', 'k - 1']", "runs backwards"),
        ("exchanges.e = { pay.gold = 'k / 10', get.gems = 1 }", "1 or more"),
        ("resources.gold.per_hour = '-k'", "0 or more"),
        ("resources.gold.start = '10 ^ (4 * k)'", "limit"),
        ("targets.t.minutes = '1 / (k - 5)'", "divides by zero"),
        ("variables.x = { min = 'k', max = 'k - 1' }", "variables.x"),
    ] {
        assert_refused(&with(line), &[cause]);
    }
    assert_always(&with("resources.gold.start = 'k / 2'"), &[("total.final.gold", 2)]);
}

#[test]
fn text_that_is_a_plain_value_stays_one() {
    let scenario = raids(1, "resources.gold.start = '1_000'\nevents.e = { on = 'raid', chance = '5 %' }");
    assert_on_average(&scenario, &[("total.final.gold.mean", 1_000.0), ("total.count.e.mean", 0.05)]);
}

#[test]
fn two_bare_numbers_are_a_range_or_a_mistake_and_a_subtraction_only_where_they_were() {
    for text in ["2-6", "2 - 6", "2–6", "2..6", "2 to 6"] {
        let scenario = raids(1, &format!("targets.t = {{ loot.gold = 1, loot_rolls = '{text}' }}"));
        let found = estimates(&scenario, 200, ["total.final.gold.min", "total.final.gold.max"]);
        assert_eq!(found.map(|end| end.value), [Some(2.0), Some(6.0)], "{text}");
        for key in ["targets.t.minutes", "targets.t.cost.gold", "variables.x", "formulas.f", "resources.gold.start"] {
            assert_refused(&raids(1, &format!("{key} = '{text}'")), &["roll"]);
        }
        for line in ["targets.t.then = 'gold += N'", "events.e = {}\ntargets.t.then = 'do e N times'"] {
            assert_refused(&raids(1, &line.replace('N', text)), &["roll(2, 6)"]);
        }
    }
    assert_refused(&raids(1, "targets.t.loot_rolls = '6-2'"), &["backwards"]);
    assert_refused(&raids(1, "targets.t.then = 'x = 6 - 2'"), &["roll(2, 6)"]);
}

#[test]
fn extra_rolls_and_max_rolls_take_a_range_and_subtract_only_what_cannot_be_one() {
    let gold = |crew: &str| raids(100, &format!("targets.t = {{ loot.gold = 1, loot_rolls = 5 }}\ncrew.{crew}"));
    for range in ["1-3", "1..3", "1 to 3"] {
        assert_on_average(&gold(&format!("extra_rolls = '{range}'")), &[("total.final.gold.mean", 700.0)]);
    }
    assert_on_average(&gold("max_rolls = '4-7'"), &[("total.final.gold.mean", 475.0)]);
    assert_always(&gold("extra_rolls = '9 - 1'"), &[("total.final.gold", 1_300)]);
}

#[test]
fn a_variable_that_would_grow_too_large_to_hold_stays_at_its_bound() {
    let grown = |effect: &str| {
        format!(
            "run.max_raids = 400\nvariables.m = {{ start = 1, min = -1e308, max = 1e308 }}\ntargets.t.then = '{effect}'\nmeasures.g = 'm / 1e308'\npolicies.p = {{}}"
        )
    };
    for (effect, end) in [("m = m * 10", 1), ("m += m * m", 1), ("m = exp(m)", 1), ("m -= 10 * abs(m)", -1)] {
        assert_always(&grown(effect), &[("measure.g", end)]);
    }
    // This would come back below the max, so its true value is not known.
    assert!(load(&grown("m = m * 1e10 / 1e9"), &[]).unwrap().run().is_err());
}

#[test]
fn an_error_in_play_names_the_key_the_formula_its_values_the_raid_and_the_playthrough() {
    let project = Project::with(&raids(
        9,
        "constants.k = 6\nevents.e = { on = 'raid', then = 'gems += 1' }\ntargets.t.minutes = 'k / (3 - gems)'",
    ));
    project.sim("--scenario s.toml --out o").exits(2).complains(&[
        "`targets.t.minutes`",
        "divides by zero",
        "k / (3 - gems)",
        "`gems` is 3",
        "`k` is 6",
        "raid 4",
        "playthrough 0",
        "s.toml:5",
    ]);
    assert!(!project.path("o/metrics.csv").exists());
}

#[test]
fn a_result_that_is_not_finite_or_a_backwards_range_stops_the_run_wherever_it_is() {
    for (line, parts) in [
        ("targets.t.then = 'x = sqrt(raids - 1)'", ["targets.t.then", "sqrt(raids - 1)", "`raids` is 0"]),
        ("targets.t.then = 'gold += ln(x)'", ["targets.t.then", "ln(x)", "`x` is 0"]),
        ("targets.t.then = 'x = exp(x + 9)'", ["targets.t.then", "exp(x + 9)", "raid 2"]),
        ("targets.t.then = 'x = mod(1, x)'", ["targets.t.then", "mod(1, x)", "`x` is 0"]),
        ("targets.t.then = 'x = roll(5, raids)'", ["targets.t.then", "roll(5, raids)", "`raids` is 0"]),
        ("targets.t.then = 'x = uniform(5, raids)'", ["targets.t.then", "uniform(5, raids)", "`raids` is 0"]),
        (
            "units.u.start = 1\ntargets.t.recruit_chance = '10 ^ (400 + x)'",
            ["targets.t.recruit_chance", "10 ^ (400 + x)", "raid 1"],
        ),
        ("targets.t.loot.gold = '(x - 1) ^ 0.5'", ["targets.t.loot.gold", "(x - 1) ^ 0.5", "raid 1"]),
        ("targets.t.loot_rolls = ['raids', 2]", ["targets.t.loot_rolls", "`raids` is 3", "raid 4"]),
        ("formulas = { f = 'g + 1', g = '1 / x' }\nmilestones.m = 'f > 1'", ["1 / x", "`x` is 0", "playthrough 0"]),
        ("milestones.m = 'sqrt(x - 1) > 1'", ["milestones.m", "sqrt(x - 1)", "`x` is 0"]),
        ("measures.m = 'gold / gems'", ["measures.m", "gold / gems", "`gems` is 0"]),
        (
            "variables.x = { start = 1e308, per_hour = 'x' }\ntargets.t.minutes = 60",
            ["variables.x", "raid 1", "playthrough 0"],
        ),
        ("targets.t.then = 'gold += 10 ^ 15'", ["gold", "10^15", "raid 2"]),
    ] {
        assert_stops(&raids(9, line), &parts);
    }
}
