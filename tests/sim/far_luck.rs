//! Luck that a sample never saw gives no wrong verdict, and luck that cannot matter leaves a pass a pass.
//!
//! With `--nocapture`, these print the rates that the manual quotes.

use balance_sim::{Simulation, Verdict};

use crate::support::*;

/// A verdict is likeliest to be wrong at an early look, which has seen the least.
const SHORT: &str = "run.max_playthroughs=20000";

fn seeded_run(
    simulation: impl Fn(&[&str]) -> Simulation,
    seed: u64,
    metric: &str,
) -> (Verdict, u64, Option<f64>, Option<f64>) {
    let simulation = simulation(&[SHORT, &format!("run.seed={seed}")]);
    let findings = simulation.run().unwrap();
    let (check, estimate) = (findings.checks().unwrap().remove(0), findings.metric("p", metric).unwrap());
    (check.verdict, check.playthroughs, estimate.low, estimate.high)
}

#[test]
fn a_verdict_is_seldom_wrong_and_an_interval_covers_the_mean() {
    const SEEDS: u64 = 200;
    const GOLD: &str = "total.final.gold.mean";
    for (name, wrong, metric, mean) in [
        ("streak", Verdict::Pass, GOLD, 170.0 + 2e7 / 131_072.0),
        ("kept_draw", Verdict::Pass, GOLD, 20.0),
        ("list_index", Verdict::Pass, GOLD, 20.0),
        ("long_tail", Verdict::Pass, "measure.m.mean", 1.0 + 1e7_f64.ln()),
        ("tuned_wrongly", Verdict::Fail, GOLD, 20.0),
        ("growing_pot", Verdict::Pass, GOLD, 30.0),
        ("growing_pot_fails", Verdict::Fail, GOLD, 30.0),
        ("spread", Verdict::Pass, GOLD, 10.2),
        ("highest", Verdict::Pass, GOLD, 10.02),
        ("never", Verdict::Pass, GOLD, 10.02),
        ("tiny_chance", Verdict::Pass, GOLD, 40.0),
    ] {
        let simulation = |settings: &[&str]| Simulation::load(case(&format!("luck/{name}")), settings).unwrap();
        let runs: Vec<_> = (1..=SEEDS).map(|seed| seeded_run(simulation, seed, metric)).collect();
        let wrongs = runs.iter().filter(|run| run.0 == wrong).count() as u64;
        let covers = |low: Option<f64>, high: Option<f64>| low <= Some(mean) && high.is_none_or(|high| mean <= high);
        let covered = runs.iter().filter(|run| covers(run.2, run.3)).count() as u64;
        println!("{name}: {wrongs} wrong and {covered} covered, of {SEEDS}");
        // 90% is three standard errors below 95%.
        assert!(100 * wrongs <= SEEDS && 10 * covered >= 9 * SEEDS, "{name}");
    }
}

/// Each raid gives 5 to 15 gold, and then does `more`.
fn game(raids: u32, more: &str, rest: &str, check: &str) -> Project {
    Project::with(&format!(
        "run.max_raids = {raids}\nresources = {{ gold = {{}}, gem = {{}} }}\nvariables = {{ x = 0, y = 0, z = 0 }}
        targets.t.then = ['gold += roll(5, 15)', {more}]\n{rest}\npolicies.p = {{}}\nchecks.c = {{ {check} }}"
    ))
}

fn verdicts(project: &Project) -> Vec<(Verdict, u64)> {
    let simulation = |settings: &[&str]| Simulation::load(project.path("s.toml"), settings).unwrap();
    (1..=12).map(|seed| seeded_run(simulation, seed, "total.raids.mean")).map(|run| (run.0, run.1)).collect()
}

const FLIP: &str = "events.flip = { chance = 0.5, then = 'x += 1', else = 'x = 0' }";

#[test]
fn every_way_of_writing_a_jackpot_keeps_a_false_check_from_passing() {
    let hero = "units.u = { start = 1, stats.luck = [1, 1000000] }\nstats = ['luck']";
    // Each adds 10 or more to the mean of a raid.
    for (raids, more, rest) in [
        (1, "'x = roll(1, 1e6)', 'gold += 1e7 if x == 777777'", ""),
        (40, "'x = roll(1, 1e8)', 'gold += 1e9 if x == 12345678'", ""),
        (1, "'gold += 1e7 * floor(roll(1, 1e6) / 1e6)'", ""),
        (1, "'gold += prize[roll(1, 1e6)]'", "constants.prize = [0, 0, 1e7, 0]"),
        (1, "'gold += 1e7 if crew.luck == 1e6'", hero),
        (
            1,
            "'x = roll(1, 100)', 'y = roll(1, 100)', 'z = roll(1, 100)', 'gold += 1e7 if x == 7 and y == x and z == y'",
            "",
        ),
        (1, "'x = 1 if chance(0.001)', 'y = 1 if chance(0.001)', 'gold += 1e7 if x * y == 1'", ""),
        (1, "'x = 1 if chance(0.001)', 'y = 1 if chance(0.001)', 'gold += 1e7 * x * y'", ""),
        (1, "'do chest if chance(0.001)'", "events.chest = { chance = 0.001, then = 'gold += 1e7' }"),
        (1, "'x = roll(1, 1e4)', 'do chest if x == 500'", "events.chest = { chance = 0.01, then = 'gold += 1e7' }"),
        (1, "'gem += 1 if chance(1e-6)', 'gold += 1e7 * gem'", ""),
        (1, "'gold += exp(normal(-14, 5.75))'", ""),
        (20, "'x += roll(1, 6)', 'gold += 1e10 if x >= 108'", ""),
        (30, "'do flip', 'gold += 2 ^ x * 2 ^ x / 1e7'", FLIP),
        (30, "'x = if(roll(1, 4) == 2, x + 1, 0)', 'gold += 1e8 if x == 11'", ""),
    ] {
        let check = format!("metric = 'total.final.gold.mean', max = {}", 12 * raids);
        let found = verdicts(&game(raids, more, rest, &check));
        assert!(found.iter().all(|(verdict, _)| *verdict != Verdict::Pass), "{more}: {found:?}");
    }
}

#[test]
fn a_known_outcome_keeps_a_check_on_an_extreme_open() {
    for (raids, more, rest, check) in [
        (1, "'gold = 0 if chance(1e-8)'", "", "metric = 'total.final.gold.min', min = 5"),
        (1, "'gold += 1 if gold == 15 and chance(1e-8)'", "", "metric = 'total.final.gold.max', max = 15"),
        (1, "'gem += 1 if chance(1e-8)'", "", "metric = 'total.final.gem.mean', max = 0"),
        (1, "'quit if chance(1e-8)'", "", "metric = 'outcome.quit', max = 0"),
        (1, "'x = roll(1, 1e8)', 'gem += 1 if x != 4444'", "milestones.m = 'gem > 0'", "metric = 'm.reached', min = 1"),
        (30, "'do flip', 'gem += 2 ^ x'", FLIP, "metric = 'total.final.gem.max', max = 262144"),
        (30, "'do flip'", &format!("{FLIP}\nmilestones.m = 'x >= 28'"), "metric = 'm.reached', max = 0"),
    ] {
        let found = verdicts(&game(raids, more, rest, check));
        assert!(found.iter().all(|(verdict, _)| *verdict != Verdict::Pass), "{check}: {found:?}");
    }
}

#[test]
fn luck_that_cannot_break_a_check_lets_it_pass_at_its_first_look() {
    const MEAN: &str = "metric = 'total.final.gold.mean', min = 9.5, max = 10.5";
    for (raids, more, rest, check) in [
        (1, "'gold += 5 if chance(1e-6)'", "", MEAN),
        (1, "'gold += 1e6 if chance(1e-12)'", "", MEAN),
        (1, "'x = roll(1, 1e6)', 'gold += 50 if x == 1'", "", MEAN),
        (1, "'gem += 1e9 if chance(1e-6)'", "", MEAN),
        (1, "'gold += 1e9 if gold < 5'", "", MEAN),
        (1, "'gold += 1e9 if gold < 8 and gold > 12'", "", MEAN),
        (1, "'gold += prize[roll(1, 2)]'", "constants.prize = [0, 0, 1e9]", MEAN),
        (1, "'x = exp(normal(0, 1))'", "measures.m = 'x'", "metric = 'measure.m.mean', min = 1.4, max = 1.9"),
        (1, "'gold += 1e9 if gold < 5'", "", "metric = 'total.final.gold.max', max = 15"),
        (1, "'gold += 5 if chance(1e-6)'", "", "metric = 'total.final.gold.max', max = 20"),
        (1, "'gold += 5 if chance(1e-6)'", "", "metric = 'total.final.gold.sd', max = 3.3"),
        (60, "'x += 1 if chance(0.4)'", "run.until = 'x >= 4'", "metric = 'outcome.timed_out', max = 0"),
        (10, "'x = 1'", "milestones.m = 'gold > 150'", "metric = 'm.reached', max = 0"),
        (200, "'do flip', 'gem += 1 if x >= 150'", FLIP, "metric = 'total.final.gem.mean', max = 0"),
    ] {
        let found = verdicts(&game(raids, more, rest, check));
        assert!(found.iter().all(|&it| it == (Verdict::Pass, 10_000)), "{more}, {check}: {found:?}");
    }
}

#[test]
fn an_sd_on_its_bound_is_unsure_and_one_past_it_fails() {
    // A roll of 5 to 15 has a variance of (11 * 11 - 1) / 12 = 10.
    let verdict = |max: f64| verdicts(&game(1, "'x = 1'", "", &format!("metric = 'total.final.gold.sd', max = {max}")));
    assert!(verdict(10_f64.sqrt()).iter().filter(|it| it.0 == Verdict::Unsure).count() >= 11);
    assert!(verdict(3.05).iter().all(|it| it.0 == Verdict::Fail));
}

#[test]
fn one_jackpot_among_thousands_of_members_is_found() {
    // Its mean is 1e-7 / 2,000 a roll times 1e12 times 20 rolls, which is 1,000, and no run of this size meets it.
    let scenario = "run = { max_raids = 20, playthroughs = 200, max_playthroughs = 200 }\nresources.gold = {}\npolicies.p = {}
        targets.t.loot.find = 'if(item.number == 1234, 1e-7, 1)'\nchecks.poor = { metric = 'total.final.gold.mean', max = 100 }
        each.item = { count = 2001, events.find.then = ['gold += if(item.number == 1234, 1e12, 1)'] }";
    Project::with(scenario).sim("--scenario s.toml").exits(3).prints(&["find.1234"]);
}
