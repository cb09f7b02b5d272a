//! Over hundreds of seeds, intervals and verdicts are right as often as they say.
//!
//! With `--nocapture`, these print the rates that the manual quotes.

use balance_sim::{Simulation, Verdict};

use crate::support::*;

const SEEDS: u32 = 400;

/// How far a rate measured over all seeds may stray from a true one: 3.5 standard errors.
fn leeway(rate: f64) -> f64 {
    3.5 * (rate * (1.0 - rate) / f64::from(SEEDS)).sqrt()
}

fn share_of_seeds(holds: impl Fn(u32) -> bool) -> f64 {
    (0..SEEDS).filter(|&seed| holds(seed)).count() as f64 / f64::from(SEEDS)
}

#[test]
fn intervals_cover_the_exact_answers_95_times_in_100() {
    let answers = [
        ("recruits", "recruiter", "unlock.distractor.raids.mean", 40.0),
        ("recruits", "recruiter", "unlock.distractor.raids.p50", 37.0),
        ("cut_short", "recruiter", "unlock.distractor.reached", 0.352_561),
        ("cut_short", "recruiter", "unlock.distractor.raids.mean", 21.919_8),
        ("dog", "solo", "encounter.rich_neighbor.alarm.pass_rate", 0.628_788),
        ("dog", "solo", "loot.rich_neighbor.currency.mean", 6.898_8),
        ("dog", "solo", "loot.rich_neighbor.valuables.share", 0.45),
    ];
    for (name, policy, metric, exact) in answers {
        let covered = share_of_seeds(|seed| {
            let simulation =
                Simulation::load(case(name), &["run.playthroughs=400", &format!("run.seed={seed}")]).unwrap();
            let found = simulation.run().unwrap().metric(policy, metric).unwrap();
            (found.low.unwrap()..=found.high.unwrap()).contains(&exact)
        });
        println!("{name} {metric}: covered {covered}");
        assert!(
            covered >= 0.95 - leeway(0.95) && (metric.ends_with("p50") || covered <= 0.95 + leeway(0.95)),
            "{metric}: {covered}"
        );
    }
}

/// One raid, which brings a `prize` with this chance.
fn lottery(chance: f64) -> String {
    format!(
        "run.max_raids = 1\nunits = {{ u = {{ start = 1, recruit_weight = 0 }}, prize = {{}} }}\ntargets.t.recruit_chance = {chance}\n[policies.p]"
    )
}

#[test]
fn a_wrong_verdict_is_no_more_frequent_than_the_confidence_allows() {
    let exact = |name| std::fs::read_to_string(case(name)).unwrap();
    let (mean, rate) = ("unlock.distractor.raids.mean", "encounter.rich_neighbor.alarm.pass_rate");
    let trials = [
        ("a mean of 40", exact("recruits"), mean, ["max = 39.99", "max = 40.01"]),
        ("a median of 37", exact("recruits"), "unlock.distractor.raids.p50", ["max = 36.9", "max = 37"]),
        ("a pass rate of 0.6288", exact("dog"), rate, ["min = 0.629", "min = 0.6285"]),
        ("a share of 0.002", lottery(0.002), "first.prize.reached", ["max = 0.00199", "max = 0.00201"]),
    ];
    let wrong = |scenario: &str, metric: &str, bound: &str, verdict| {
        let project = Project::with(&format!("{scenario}\n[checks.c]\nmetric = '{metric}'\n{bound}"));
        share_of_seeds(|seed| {
            let settings = [
                "run.playthroughs=100",
                "run.max_playthroughs=3200",
                "run.confidence=0.95",
                &format!("run.seed={seed}"),
            ];
            let simulation = Simulation::load(project.path("s.toml"), &settings).unwrap();
            simulation.run().unwrap().checks().unwrap()[0].verdict == verdict
        })
    };
    let mut rates: Vec<_> = trials
        .iter()
        .map(|(what, scenario, metric, [outside, inside])| {
            (*what, wrong(scenario, metric, outside, Verdict::Pass), wrong(scenario, metric, inside, Verdict::Fail))
        })
        .collect();
    let barely = |chance, verdict| wrong(&lottery(chance), "first.prize.raids.p90", "max = 1", verdict);
    rates.push(("a p90 that only just exists", barely(0.899, Verdict::Pass), barely(0.901, Verdict::Fail)));
    for (what, passes, failures) in rates {
        println!("{what}: wrong passes {passes}, wrong failures {failures}");
        assert!(passes <= 0.05 && failures <= 0.05, "{what}: {passes} and {failures}");
    }
}

#[test]
fn paired_intervals_cover_the_true_change() {
    // Mean waits are 4 / p. The medians and the shares within 30 raids are the negative binomial's.
    let median = |chance| f64::from((4..).find(|&raids| at_least_four(raids, chance) >= 0.5).unwrap());
    let changes = [
        ("unlock.distractor.raids.mean", 32.0 - 40.0),
        ("unlock.distractor.raids.p50", median(0.125) - median(0.1)),
        ("early.reached", at_least_four(30, 0.125) - at_least_four(30, 0.1)),
    ];
    let project = Project::new();
    project.write("s.toml", "extends = 'cases/recruits.toml'\nmilestones.early = 'recruits >= 4 and raids <= 30'");
    let compared = |seed| {
        let change = "--set targets.dump.recruit_chance=0.125 --playthroughs 1200";
        project.sim(&format!("compare --scenario s.toml {change} --seed {seed} --out o")).exits(0);
        project.table("o/compare.csv")
    };
    let tables: Vec<Vec<Row>> = (0..SEEDS).map(compared).collect();
    for (metric, exact) in changes {
        let covered = share_of_seeds(|seed| {
            let found = row(&tables[seed as usize], &[("metric", metric)]);
            (number(found, "low")..=number(found, "high")).contains(&exact)
        });
        println!("change in {metric}: covered {covered}");
        assert!(covered >= 0.95 - leeway(0.95), "{metric}: {covered}");
    }
}

fn at_least_four(raids: i32, chance: f64) -> f64 {
    let ways = |hits: i32| (0..hits).map(|hit| f64::from(raids - hit) / f64::from(hit + 1)).product::<f64>();
    1.0 - (0..4).map(|hits| ways(hits) * chance.powi(hits) * (1.0 - chance).powi(raids - hits)).sum::<f64>()
}
