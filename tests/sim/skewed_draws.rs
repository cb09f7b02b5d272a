//! `lognormal`, `beta` and `exponential`.

use balance_sim::Verdict;

use crate::frame::*;
use crate::support::*;

fn drawn(draw: &str) -> String {
    raids(0, &format!("variables.y = '{draw}'\nmeasures.m = 'y'"))
}

#[test]
fn each_has_its_mean_and_its_median() {
    assert_on_average(&drawn("lognormal(3, 0.8)"), &[("measure.m.mean", 3.0 * 0.32_f64.exp()), ("measure.m.p50", 3.0)]);
    assert_on_average(&drawn("exponential(5)"), &[("measure.m.mean", 5.0), ("measure.m.p50", 5.0 * 2_f64.ln())]);
    assert_on_average(&drawn("beta(0.6, 15)"), &[("measure.m.mean", 0.6 / 15.6)]);
}

#[test]
fn a_small_change_of_a_parameter_moves_each_player_a_little() {
    for (draw, changed) in [
        ("lognormal(3, 0.8)", "lognormal(3, 0.8001)"),
        ("beta(1, 15)", "beta(0.9999, 15)"),
        ("exponential(5)", "exponential(5.0001)"),
    ] {
        let [before, after] =
            [draw, changed].map(|it| estimates(&drawn(it), 20, ["measure.m.min", "measure.m.p50", "measure.m.max"]));
        for (before, after) in before.iter().zip(after) {
            let change = (after.value.unwrap() / before.value.unwrap() - 1.0).abs();
            assert!(change > 0.0 && change < 0.002, "{draw}: {change}");
        }
    }
}

#[test]
fn no_size_and_no_spread_leave_nothing_to_luck() {
    let scenario = raids(1, "targets.t.then = 'x = lognormal(7, x) + lognormal(0, 900) + exponential(0)'");
    assert_ends_with(&scenario, &[("x", 7.0)]);
}

#[test]
fn a_bad_parameter_is_refused_before_play_if_it_is_constant_and_else_stops_the_run() {
    let effect = |draw: &str| raids(1, &format!("targets.t.then = 'x = {draw}'"));
    for (constant, varying, why) in [
        ("beta(0, x)", "beta(x, 1)", "gives `beta` a number that is not above zero"),
        ("lognormal(x, -1)", "lognormal(x - 1, 1)", "a median or a spread below zero"),
        ("exponential(-2)", "exponential(x - 1)", "a mean below zero"),
        ("lognormal(1, 900)", "lognormal(1, x + 1e300) + lognormal(1, x + 1e300)", "too large to hold"),
    ] {
        assert_refused(&effect(constant), &[why]);
        assert_stops(&effect(varying), &[why]);
    }
    assert_refused(&effect("exponential(1, 2)"), &["write `exponential(mean)`"]);
    assert_refused(&raids(1, "milestones.m = 'beta(1, 2) > 0.5'"), &["`beta` is random"]);
}

#[test]
fn warnings_know_what_each_can_come_to() {
    for (draw, condition, can_hold) in [
        ("beta(2, 3)", "y > 1", false),
        ("beta(2, 3)", "y > 0.99", true),
        ("lognormal(2, 1)", "y < 0", false),
        ("lognormal(2, 0)", "y > 2", false),
        ("lognormal(2, 1)", "y > 900", true),
        ("exponential(2)", "y < 0", false),
        ("exponential(2)", "y > 40", true),
    ] {
        let scenario = raids(1, &format!("variables.y = '{draw}'\nmilestones.m = '{condition}'"));
        let warnings = load(&scenario, &[]).unwrap().warnings();
        assert_eq!(warnings.iter().all(|(name, _)| *name != "unreachable"), can_hold, "{draw}: {condition}");
    }
}

#[test]
fn replays_find_the_far_end_of_each() {
    // Each passes its bound less than once in a million.
    for (draw, max) in [("lognormal(1, 1)", 150.0), ("exponential(1)", 15.0), ("beta(1, 15)", 0.65)] {
        let scenario = drawn(draw) + &format!("checks.c = {{ metric = 'measure.m.max', max = {max} }}");
        let simulation = load(&scenario, &["run.playthroughs=50", "run.max_playthroughs=100"]).unwrap();
        assert_eq!(simulation.run().unwrap().checks().unwrap()[0].verdict, Verdict::Unsure, "{draw}");
    }
}
