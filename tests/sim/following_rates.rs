//! A rate that reads what time changes comes to what paying second by second does, which these tests do in a loop.

use crate::frame::*;
use crate::support::*;

/// Changes the two numbers by one second's worth.
type Second = fn([f64; 2], f64) -> [f64; 2];

/// `keys` define `u` and `v`, which pass two days away.
#[track_caller]
fn assert_follows(keys: &str, start: [f64; 2], second: Second) {
    let exact = (0..2 * 86_400).fold(start, |now, seconds| second(now, f64::from(seconds) / 3_600.0));
    let scenario = days(3, 0, &format!("measures = {{ u = 'u', v = 'v' }}\n{keys}"));
    for (found, exact) in estimates(&scenario, 1, ["measure.u.mean", "measure.v.mean"]).iter().zip(exact) {
        // A stock is short of its fraction, and a variable that goes back and forth may be a second further on.
        let (found, grain) = (found.value.unwrap(), if keys.contains("resources") { 1.0 } else { 2e-3 });
        assert!((found - exact).abs() <= 1e-3 * exact.abs() + grain, "{found} is not {exact}:\n{keys}");
    }
}

const SECOND: f64 = 1.0 / 3_600.0;

fn when(holds: bool, rate: f64) -> f64 {
    if holds { rate * SECOND } else { 0.0 }
}

#[test]
fn ten_ore_make_ten_bars_and_a_mine_earns_from_the_hour_at_which_it_is_ready() {
    let smelter =
        "variables.ore = { min = 0, start = 10, per_hour = -2 }\nvariables.bar.per_hour = 'if(ore > 0, 2, 0)'";
    assert_ends_with(&days(3, 1, smelter), &[("bar", 10.0)]);
    let mine =
        "variables.left = { start = 1, min = 0, per_hour = -1 }\nvariables.earned.per_hour = 'if(left <= 0, 100, 0)'";
    assert_ends_with(&days(2, 0, mine), &[("earned", 2_300.0)]);
}

#[test]
fn a_brief_or_repeated_change_is_not_missed() {
    let window = "variables = { u.per_hour = 1, v.per_hour = 'if(u > 7.01 and u < 7.02, 100000, 0)' }";
    assert_follows(window, [0.0; 2], |[u, v], _| [u + SECOND, v + when(u > 7.01 + 1e-9 && u < 7.02 - 1e-9, 1e5)]);
    let shifts = "variables = { u.per_hour = 'if(mod(real_hours, 5) < 2, 30, 1)', v.per_hour = 'floor(u / 100)' }";
    assert_follows(shifts, [0.0; 2], |[u, v], hours| {
        [u + SECOND + when(hours % 5.0 < 2.0, 29.0), v + (u / 100.0).floor() * SECOND]
    });
}

#[test]
fn interest_compounds_and_heat_fades() {
    let interest = "variables = { u = { start = 100, per_hour = 'u * 0.3' }, v.per_hour = 'sqrt(u)' }";
    assert_follows(interest, [100.0, 0.0], |[u, v], _| [u + u * 0.3 * SECOND, v + u.sqrt() * SECOND]);
    let heat = "variables = { u = { start = 1e6, per_hour = '-u * 20' }, v.per_hour = 'u' }";
    assert_follows(heat, [1e6, 0.0], |[u, v], _| [u - u * 20.0 * SECOND, v + u * SECOND]);
    let bounded =
        "variables = { u = { start = 1, max = 500, per_hour = 'u * (1 - v / 2000)' }, v.per_hour = 'min(u, 90)' }";
    assert_follows(bounded, [1.0, 0.0], |[u, v], _| {
        [(u + u * (1.0 - v / 2e3) * SECOND).min(500.0), v + u.min(90.0) * SECOND]
    });
}

#[test]
fn a_stock_is_read_in_whole_units_and_stops_at_its_cap() {
    let slow = "resources.u = { start = 3, per_hour = 'u * 0.2' }\nvariables.v.per_hour = 'u * 100'";
    assert_follows(slow, [3.0, 0.0], |[u, v], _| [u + u.floor() * 0.2 * SECOND, v + u.floor() * 100.0 * SECOND]);
    let capped = "resources.u.per_hour = 700\nstations.s = { stores = 'u', cap = 9000 }\nvariables.v.per_hour = 'u'";
    assert_follows(capped, [0.0; 2], |[u, v], _| [(u + 700.0 * SECOND).min(9e3), v + (u + 1e-9).floor() * SECOND]);
}

#[test]
fn a_smelter_that_outruns_its_mine_makes_as_much_as_comes_in() {
    let fed =
        "variables = { u = { start = 5, per_hour = '1.37 - if(u > 0, 2, 0)' }, v.per_hour = 'if(u > 0, 200, 0)' }";
    assert_follows(fed, [5.0, 0.0], |[u, v], _| [u + 1.37 * SECOND - when(u > 1e-9, 2.0), v + when(u > 1e-9, 200.0)]);
    let until_full = "variables.u = { min = 0, per_hour = '1 - if(u > 0 and v < 900, 3, 0)' }
        variables.v.per_hour = 'if(u > 0 and v < 900, 100, 0)'";
    assert_follows(until_full, [0.0; 2], |[u, v], _| {
        let is_on = u > 1e-9 && v < 900.0;
        [(u + SECOND - when(is_on, 3.0)).max(0.0), v + when(is_on, 100.0)]
    });
}

#[test]
fn a_rate_may_read_the_time_that_a_job_has_left() {
    let more = "purchases.p = { takes = 600, limit = 1 }\npolicies.p.spend = 'buy p'\nvariables.x.per_hour = 'left.p'";
    let [found] = estimates(&days(2, 0, &format!("measures.m = 'x'\n{more}")), 1, ["measure.m.mean"]);
    assert_near(found.value.unwrap(), 600.0 * 10.0 / 2.0, 3.0);
}

#[test]
fn a_rate_that_loses_its_answer_on_the_way_stops_the_run() {
    let more = "variables = { u = { start = 1, per_hour = -1 }, v.per_hour = 'sqrt(u)' }";
    assert_stops(&days(2, 0, more), &["`variables.v.per_hour` asks for a root"]);
}
