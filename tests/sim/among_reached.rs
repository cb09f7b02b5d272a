//! Statistics of those who got there alone.

use balance_sim::Verdict;

use crate::frame::*;
use crate::support::*;

/// Four players in ten get there, after 1, 2, 3 or 4 raids.
const SOME: &str = "variables.need = 'roll(1, 10)'
    milestones.goal = 'raids >= need + delay and need <= 4'
    measures.m = { value = '0 - need', at = 'goal' }
    constants.delay = 0";

fn verdict(scenario: &str, check: &str) -> Verdict {
    let scenario = format!("{scenario}\nchecks.c = {{ {check} }}");
    let simulation = load(&scenario, &["run.playthroughs=400", "run.max_playthroughs=3200"]).unwrap();
    simulation.run().unwrap().checks().unwrap()[0].verdict
}

#[test]
fn a_percentile_leaves_out_those_who_never_got_there() {
    let names = ["goal.raids.p60", "goal.reached.raids.p60", "goal.reached.minutes.p99.9", "measure.m.reached.p60"];
    let found = estimates(&raids(9, SOME), 2_000, names);
    assert_eq!(found.map(|it| it.value), [None, Some(3.0), Some(4.0), Some(-2.0)]);
    let [share, median] = estimates(&raids(9, SOME), 2_000, ["goal.reached", "goal.reached.raids.p50"]);
    assert_near(median.n as f64, share.value.unwrap() * 2_000.0, 1e-6);
    assert_eq!((median.low, median.high), (Some(2.0), Some(3.0)));
}

#[test]
fn a_members_name_may_end_in_a_number() {
    let scenario = raids(9, "each.floor = { count = 4, milestones.hall = 'raids >= 2 * floor.number' }");
    let found = estimates(&scenario, 4, ["hall.4.reached", "hall.4.reached.raids.p50", "hall.3.reached.raids.p99.9"]);
    assert_eq!(found.map(|it| it.value), [1.0, 8.0, 6.0].map(Some));
}

#[test]
fn a_check_judges_those_who_got_there() {
    for (check, expected) in [
        ("metric = 'goal.raids.mean', max = 3", Verdict::Fail),
        ("metric = 'goal.reached.raids.mean', max = 3", Verdict::Pass),
        ("metric = 'goal.reached.raids.mean', max = 2", Verdict::Fail),
        ("metric = 'goal.reached.raids.p90', max = 4", Verdict::Pass),
        ("metric = 'goal.reached.raids.max', max = 3", Verdict::Fail),
        ("metric = 'measure.m.reached.mean', min = -3, max = -2", Verdict::Pass),
    ] {
        assert_eq!(verdict(&raids(9, SOME), check), expected, "{check}");
    }
}

#[test]
fn a_check_fails_where_nobody_got_there_and_is_unsure_where_few_did() {
    for stat in ["mean", "p50", "max", "min", "sd"] {
        let check = format!("metric = 'goal.reached.raids.{stat}', max = 50");
        assert_eq!(verdict(&raids(0, SOME), &check), Verdict::Fail, "{stat}");
    }
    // Of 3,200 players, about ten.
    let rare = raids(1, "variables.y = 'roll(1, 320)'\nmilestones.goal = 'y == 1'");
    assert_eq!(verdict(&rare, "metric = 'goal.reached.raids.mean', max = 50"), Verdict::Unsure);
}

#[test]
fn a_mean_leaves_room_for_a_rare_outcome() {
    // The jackpot is worth 100 on average, and is hardly ever drawn.
    let scenario = raids(9, &format!("{SOME}\ntargets.t.then = 'x += 1e7 if raids == 0 and chance(0.00001)'"))
        + "measures.won = { value = 'x', at = 'goal' }";
    assert_ne!(verdict(&scenario, "metric = 'measure.won.reached.mean', max = 10"), Verdict::Pass);
}

#[test]
fn a_wrong_name_is_offered_the_right_one() {
    for (wrong, right) in
        [("gaol.reached.raids.p50", "goal.reached.raids.p50"), ("measure.m.reached.median", "measure.m.reached.p50")]
    {
        let scenario = raids(9, &format!("{SOME}\nchecks.c = {{ metric = '{wrong}', max = 3 }}"));
        assert_refused(&scenario, &[&format!("did you mean `{right}`?")]);
    }
}

#[test]
fn reports_list_it_for_a_check_and_every_study_takes_it() {
    let metric = "goal.reached.raids.p60";
    let check = format!("run.playthroughs = 1000\nchecks.c = {{ metric = '{metric}', min = 4.5, max = 5.5 }}");
    let project = Project::with(&raids(9, &format!("{SOME}\n{check}")));
    project.sim("--scenario s.toml --out out").exits(1);
    let metrics = project.table("out/metrics.csv");
    assert_eq!(metrics.iter().filter(|row| row["metric"].contains(".reached.")).count(), 1);
    assert_eq!(number(row(&metrics, &[("metric", metric)]), "value"), 3.0);

    let sim = |command: &str, out: &str| project.sim(&format!("{command} --scenario s.toml --out {out}")).exits(0);
    sim("compare --set constants.delay=2", "compared").prints(&[metric]);
    let rows = project.table("compared/compare.csv");
    assert_eq!(["low", "high"].map(|end| number(row(&rows, &[("metric", metric)]), end)), [2.0; 2]);
    sim(&format!("sweep --vary constants.delay=0,4 --metric {metric}"), "swept");
    assert_eq!(
        number(row(&project.table("swept/sweep.csv"), &[("constants.delay", "4"), ("metric", metric)]), "value"),
        7.0
    );
    sim(&format!("sensitivity --metric {metric}"), "moved").prints(&[&format!("`{metric}` is 3")]);
    sim(&format!("optimize --metric {metric} --budget 2000"), "best");
    sim("tune --knob constants.delay=0..4", "tuned");
    assert_eq!(project.value_of("constants.delay", "--scenario tuned/tuned.toml"), 2.0);
}
