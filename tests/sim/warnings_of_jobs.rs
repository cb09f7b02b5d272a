//! Warnings about queues, jobs and waiting, each beside a scenario that must not get it.

use crate::frame::*;
use crate::support::*;

#[track_caller]
fn assert_warns(scenario: &str, parts: &[&str]) {
    Project::with(&format!("allow = 'unread_variable'\n{scenario}"))
        .sim("validate --strict --scenario s.toml")
        .exits(2)
        .complains(parts);
}

#[track_caller]
fn assert_quiet(scenario: &str) {
    Project::with(&format!("allow = 'unread_variable'\n{scenario}"))
        .sim("validate --strict --scenario s.toml")
        .exits(0);
}

const HUT: &str = "purchases.hut = { takes = 'n', queue = 'q' }\npolicies.p.spend = 'buy hut'";

#[test]
fn a_queue_needs_a_purchase_and_a_slot() {
    assert_warns(&raids(5, "queues.q = {}"), &["unused_queue", "no purchase uses the queue `q`"]);
    let slots = |more: &str| raids(5, &format!("constants.n = 5\n{HUT}\nqueues.q.slots = 'x'\n{more}"));
    assert_warns(&slots(""), &["no_slots", "`q` never has a slot"]);
    assert_quiet(&slots("targets.t.then = 'x += 0.5'"));
}

#[test]
fn a_job_longer_than_the_game_never_ends_unless_it_is_hurried() {
    let taking =
        |minutes: u32, more: &str| days(2, 5, &format!("constants.n = {minutes}\nqueues.q = {{}}\n{HUT}\n{more}"));
    assert_warns(&taking(4_320, ""), &["job_too_long", "takes 3 days or more, and the game has 2 days"]);
    assert_quiet(&taking(2_800, ""));
    assert_quiet(&taking(4_320, "targets.t.then = 'hurry q by 600'"));
    assert_warns(
        &taking(5, "events.e = {}\ntargets.t.then = 'do e after 3000'"),
        &["job_too_long", "`targets.t.then.1`"],
    );
}

#[test]
fn energy_behind_a_requires_leaves_players_waiting() {
    let game = |per_hour: u32, more: &str| {
        let energy = format!("resources.energy = {{ start = 30, per_hour = {per_hour} }}");
        raids(50, &format!("{energy}\ntargets.t = {{ requires = 'energy >= 10', then = 'energy -= 10' }}\n{more}"))
    };
    assert_warns(&game(60, ""), &["stuck_waiting", "after 3 raids at most"]);
    assert_always(&game(60, ""), &[("total.raids", 3)]);
    assert_quiet(&game(600, ""));
    assert_quiet(&game(60, "purchases.nap.takes = 10\npolicies.p.spend = 'buy nap'"));
}

#[test]
fn a_family_is_no_dead_end_while_some_member_has_something_to_do() {
    let family = |least: u32| {
        let purchase = format!("purchases.mend = {{ limit = 1, requires = 'level < {least}' }}");
        raids(
            5,
            &format!(
                "policies.p.spend = 'buy mend'\n[each.wall]\ncount = 3\nvariables.level = 'wall.number'\n{purchase}"
            ),
        )
    };
    assert_quiet(&family(2));
    assert_warns(&family(1), &["unreachable", "the same goes for 2 more members"]);
}
