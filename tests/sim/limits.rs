//! Large scenarios load, and those past a limit are refused by name.

use crate::support::*;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_game_far_larger_than_a_real_one_is_played() {
    let resources = lines(64, |n| format!("resources.r{n}.per_roll = 1000000000000"));
    let targets = lines(256, |n| format!("targets.t{n}.loot.r{} = 1", n % 64));
    let scenario = format!(
        "run.max_raids = 100000\n{resources}{targets}targets.idle = {{}}\npolicies.p.raid = ['t255 if raids < 900', 'idle']"
    );
    let found = estimates(&scenario, 2, ["total.looted.r63.mean", "total.raids.mean"]);
    assert_eq!(found.map(|found| found.value), [Some(9e14), Some(1e5)]);
}

#[test]
fn a_long_sum_is_no_deep_nesting() {
    assert_always(
        &format!("run.until = '{} >= 40000'{BARE}", vec!["raids"; 20_000].join(" + ")),
        &[("total.raids", 2)],
    );
}

#[test]
fn each_limit_is_named() {
    for (scenario, limit) in [
        (lines(1_025, |n| format!("resources.r{n} = {{}}")), "limit of 1,024"),
        (format!("run.until = '{}raids > 1{}'", "(".repeat(65), ")".repeat(65)), "limit of 64"),
        (format!("run.until = '{} raids > 1'", "not ".repeat(100_000)), "limit of 64"),
        ("each.a.count = 50001".into(), "limit of 50,000"),
        ("each.a = { count = 2, copies = 25001 }".into(), "50,002 members, past the limit of 50,000"),
        ("each.a = { count = 50000, variables = { b = 0, c = 0, d = 0, e = 0, f = 0 } }".into(), "limit of 200,000"),
        (
            "each.a.count = 1001\nmeasures.m = 'sum(sum(a.number * b.number for a) for b)'\neach.b.count = 1000".into(),
            "limit of 1,000,000",
        ),
        ("run.playthroughs = 1e10".into(), "limit of 1,000,000,000"),
        ("run.max_raids = 1e8".into(), "limit of 10,000,000"),
        ("crew.max_roster = 100001".into(), "limit of 100,000"),
        ("targets.big.loot_rolls = 100001".into(), "limit of 100,000 rolls"),
        ("resources.r.start = 1000000000000001".into(), "limit of 1,000,000,000,000,000"),
        ("grid = { cols = 1, rows = 27 }".into(), "limit of 26"),
        (format!("# {}", "x".repeat(32 << 20)), "limit of 32 MB"),
    ] {
        assert_mentions(&load(&format!("{scenario}{BARE}"), &[]).unwrap_err().to_string(), &[limit]);
    }
}

#[test]
fn extends_cannot_go_in_a_cycle_too_deep_or_too_wide() {
    let project = Project::with("extends = 'b.toml'");
    project
        .write("b.toml", "extends = './s.toml'")
        .sim("validate --scenario s.toml")
        .exits(2)
        .complains(&["s.toml extends b.toml extends s.toml"]);
    for level in 0..40 {
        project.write(&format!("deep{level}.toml"), format!("extends = 'deep{}.toml'", level + 1));
        project.write(
            &format!("wide{level}.toml"),
            if level < 30 { format!("extends = ['wide{0}.toml', 'wide{0}.toml']", level + 1) } else { String::new() },
        );
    }
    project.sim("validate --scenario deep0.toml").exits(2).complains(&["limit of 32"]);
    project.sim("validate --scenario wide0.toml").exits(2).complains(&["limit of 256"]);
}

#[test]
fn work_that_is_a_product_of_two_sizes_is_refused_by_its_limit() {
    let policies = |count| lines(count, |n| format!("policies.p{n} = {{}}"));
    let milestones = lines(1_000, |n| format!("milestones.m{n} = 'raids > {n}'"));
    let checks = lines(501, |n| format!("checks.c{n} = {{ metric = 'total.raids.mean', min = 1 }}"));
    let parts = (0..250).map(|n| format!("p{n} = 1")).collect::<Vec<_>>().join(", ");
    let mixes = policies(250) + &lines(250, |n| format!("policies.m{n}.mix = {{ {parts} }}"));
    let constants = lines(1_001, |n| format!("constants.c{n} = 5"));
    let sweep = "sweep --vary run.seed=1..10000 --metric total.raids.mean";
    for (command, scenario, limit) in [
        // Each of the 500 policies counts all 62,500 parts.
        ("", mixes, "limit of 20,000,000"),
        (sweep, policies(1_001), "10,010,000 rows, past the limit of 10,000,000"),
        ("sensitivity --only constants --metric total.raids.mean", policies(1_000) + &constants, "1,001,000 rows"),
        ("", policies(300) + &milestones, "limit of 500,000"),
        ("", policies(500) + &checks, "limit of 250,000"),
        ("compare --set run.max_raids=2", policies(60) + &milestones, "limit of 1,000,000"),
    ] {
        let project = Project::with(&format!("run.max_raids = 1\ntargets.t = {{}}\n{scenario}"));
        project.sim(&format!("{command} --scenario s.toml --playthroughs 2 --out o")).exits(2).complains(&[limit]);
        assert!(!project.path("o/metrics.csv").exists());
    }
}

#[test]
fn a_large_formula_cannot_be_named_without_end() {
    let variables = lines(4_000, |n| format!("variables.v{n} = 0"));
    let sum = (0..4_000).map(|n| format!("v{n}")).collect::<Vec<_>>().join(" + ");
    let named = |times| {
        let milestones = lines(times, |n| format!("milestones.m{n} = 'sum > 1'"));
        load(&format!("{variables}{milestones}formulas.sum = '{sum}'{BARE}"), &[]).map(drop)
    };
    named(1_250).unwrap();
    assert_mentions(&named(1_251).unwrap_err().to_string(), &["limit of 5,000,000"]);
}

#[test]
fn the_last_of_many_prices_still_keeps_a_player_from_a_target() {
    let resources = lines(40, |n| format!("resources.r{n:02}.start = {}", if n < 39 { 9 } else { 2 }));
    let cost = lines(40, |n| format!("targets.dear.cost.r{n:02} = 1"));
    let scenario =
        format!("run.max_raids = 5\n{resources}{cost}targets.free = {{}}\npolicies.p.raid = ['dear', 'free']");
    assert_always(&scenario, &[("total.raids.dear", 2), ("total.raids.free", 3)]);
}
