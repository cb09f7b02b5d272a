//! A mean that hangs on an outcome which the sample hardly drew gives no confident wrong answer.
//!
//! With `--nocapture`, these print the rates that the manual quotes.

use balance_sim::{Simulation, Verdict};

use crate::support::*;

/// The jackpot a hundred times as likely and a hundredth as large, on a hundredth of the playthroughs: its mean stays.
const SMALL_JACKPOT: [&str; 4] = [
    "targets.chest.loot.gold=1999",
    "exchanges.cash_in.get.gold=10000",
    "run.playthroughs=100",
    "run.max_playthroughs=25600",
];

/// Fails if more verdicts are wrong than the stated 1%.
fn assert_sound(name: &str, settings: &[&str], right: Verdict, seeds: usize) {
    let verdict = |seed| {
        let simulation = Simulation::load(case(name), &[settings, &[&format!("run.seed={seed}")]].concat()).unwrap();
        simulation.run().unwrap().checks().unwrap()[0].verdict
    };
    let verdicts: Vec<Verdict> = (1..=seeds).map(verdict).collect();
    let [right, unsure] = [right, Verdict::Unsure].map(|kind| verdicts.iter().filter(|&&it| it == kind).count());
    println!("{name}: {right} right, {unsure} unsure and {} wrong", seeds - right - unsure);
    assert!(100 * (seeds - right - unsure) <= seeds && 10 * right >= 9 * seeds);
}

#[test]
fn a_drop_of_one_in_a_thousand_is_judged_rightly() {
    assert_sound("rare_drop", &[], Verdict::Pass, 300);
}

#[test]
fn a_jackpot_that_most_first_looks_miss_is_judged_rightly() {
    assert_sound("jackpot", &SMALL_JACKPOT, Verdict::Fail, 300);
}

type TrulyPasses = fn(f64) -> bool;

/// Each starts outside its check's bounds, so that the only right answer is another value.
fn assert_tuned_soundly(seeds: usize) {
    let small_jackpot = SMALL_JACKPOT.map(|setting| format!("--set {setting}")).join(" ");
    let jobs: [(_, _, _, TrulyPasses); 2] = [
        (
            "rare_drop",
            "--set targets.mine.loot.gem=0.0004 --set checks.gems_drop.max=0.01",
            ("targets.mine.loot.gem", "0.0001..0.01"),
            |gem| (0.0005..=0.01).contains(&(gem / (0.999 + gem))),
        ),
        ("jackpot", &small_jackpot, ("exchanges.cash_in.get.gold", "1..10000"), |prize| {
            10.0 * (1.5 * 1_999.0 + prize) / 2_000.0 <= 20.0
        }),
    ];
    let project = Project::new();
    for (name, settings, (knob, range), truly_passes) in jobs {
        let tuned = |seed| {
            let job = format!("tune --scenario cases/{name}.toml {settings} --knob {knob}={range} --seed {seed}");
            let ran = project.sim(&format!("{job} --threads 1 --out {name}"));
            (ran.code == Some(0)).then(|| project.value_of(knob, &format!("--scenario {name}/tuned.toml")))
        };
        let answers: Vec<f64> = (1..=seeds).filter_map(tuned).collect();
        let wrong = answers.iter().filter(|&&answer| !truly_passes(answer)).count();
        println!("tune {name}: {} answers on {seeds} seeds, {wrong} of them wrong", answers.len());
        assert!(100 * wrong <= seeds && 2 * answers.len() > seeds);
    }
}

#[test]
fn tune_is_not_content_with_a_sample_that_missed_the_rare_outcome() {
    assert_tuned_soundly(25);
}

#[test]
fn every_kind_of_chance_keeps_a_check_open_and_is_named() {
    let meeting = "stats = ['wit']\nunits.u = { start = 1, stats.wit = 5 }\ntargets.t.encounter_count = 1
        encounters = { calm.stats = 'wit', trap = { stats = 'wit', on_fail = ['x += 1e12'] } }";
    let recruiting = "crew.max_roster = 9\nevents.e = { on = 'raid', then = ['x = 1e12 * roster.hero'] }";
    for (rare, named) in [
        ("targets.t.loot = { nothing = 1e9, e = 1 }\nevents.e.then = ['x += 1e12']".into(), "`e`"),
        (format!("{recruiting}\nunits = {{ u = {{ start = 1, recruit_weight = 0 }}, hero = {{}} }}\ntargets.t.recruit_chance = 1e-9"), "recruit"),
        (format!("{recruiting}\nunits = {{ u.start = 1, hero.recruit_weight = 1e-9 }}\ntargets.t.recruit_chance = 1"), "`hero`"),
        (format!("{meeting}\ntargets.t.encounters = {{ calm = 1e9, trap = 1 }}\ntargets.t.threshold = 6"), "`trap`"),
        (format!("{}\ntargets.t.encounters.trap = 1\ntargets.t.threshold = [1, 1000000001]", meeting.replace("= 5", "= 1000000000")), "`targets.t.threshold`"),
        ("targets.t = {}\nevents.e = { on = 'raid', chance = 1e-9, then = ['x += 1e12'] }".into(), "`e`"),
        ("targets.t = {}\nevents.e = { on = 'raid', one_of = { nothing = 1e9, f = 1 } }\nevents.f.then = ['x += 1e12']".into(), "`f`"),
        ("targets.t.then = ['x += 1e12 if chance(1e-9)']".into(), "`targets.t.then.1`"),
        ("targets.t.then = ['x += 1e12 if roll(1, 1e9) == 1']".into(), "`targets.t.then.1`"),
        ("targets.t.then = ['x += if(normal(0, 1) < 6, 0, 1e12)']".into(), "`targets.t.then.1`"),
    ] {
        let scenario = format!(
            "run = {{ max_raids = 2, playthroughs = 100, max_playthroughs = 400 }}\nvariables = {{ x = 0, y = 'uniform(0, 1)' }}\nmeasures.m = 'x + y'
            checks.c = {{ metric = 'measure.m.mean', max = 2 }}\npolicies.p = {{}}\n{rare}"
        );
        let simulation = load(&scenario, &[]).unwrap_or_else(|error| panic!("{error}"));
        let check = simulation.run().unwrap().checks().unwrap().remove(0);
        assert_eq!((check.verdict, check.playthroughs), (Verdict::Unsure, 400), "{rare}");
        assert_mentions(&check.reason, &["is too rare", named]);
    }
}

#[test]
fn a_draw_that_cannot_reach_what_it_is_compared_with_is_no_rare_outcome() {
    let scenario = "run = { max_raids = 2, playthroughs = 100 }\nvariables = { x = 'uniform(0, 1)', skill = 3 }
        targets.t.then = ['x += 1e12 if roll(1, 6) + skill > 9']\nmeasures.m = 'x'
        checks.c = { metric = 'measure.m.mean', max = 2 }\npolicies.p = {}";
    let check = load(scenario, &[]).unwrap().run().unwrap().checks().unwrap().remove(0);
    assert_eq!((check.verdict, check.playthroughs), (Verdict::Pass, 100));
}

#[test]
fn no_interval_has_zero_width_around_what_could_vary() {
    let project = Project::new();
    let never_drawn = "--scenario cases/rare_drop.toml --playthroughs 200 --out o";
    project.sim(&format!("{never_drawn} --set targets.mine.loot.gem=1e-9 --no-checks")).exits(0);
    project.write("s.toml", "extends = 'cases/rare_drop.toml'\ntargets.mine.loot.gem = 1e-9");
    project.sim("compare --scenario s.toml --playthroughs 200 --set targets.mine.loot.gem=2e-9 --out o").exits(0);
    for file in ["o/metrics.csv", "o/compare.csv"] {
        let rows = project.table(file);
        for metric in ["total.looted.gem.mean", "total.final.gem.mean", "loot.mine.gem.mean", "loot.mine.gem.share"] {
            let found = row(&rows, &[("metric", metric)]);
            assert!((number(found, "low")..=number(found, "high")).contains(&1e-9), "{file}: {found:?}");
        }
    }
}

fn verdict_on_gold(start: u64, more: &str, bounds: &str) -> (Verdict, u64) {
    let scenario = format!(
        "run = {{ max_raids = 1, playthroughs = 50 }}\nresources = {{ gold.start = {start}, gem = {{}} }}\n{more}
        checks.c = {{ metric = 'total.final.gold.mean', {bounds} }}\npolicies.p = {{}}"
    );
    let check = load(&scenario, &[]).unwrap().run().unwrap().checks().unwrap().remove(0);
    (check.verdict, check.playthroughs)
}

#[test]
fn what_no_luck_can_reach_passes_an_exact_bound_at_once_even_beside_a_rare_drop() {
    let rare_drop = "targets.t.loot = { nothing = 1e9, gem = 1 }";
    assert_eq!(verdict_on_gold(7, rare_drop, "min = 7, max = 7"), (Verdict::Pass, 50));
}

#[test]
fn one_unit_past_a_large_bound_fails() {
    let verdict = |start| verdict_on_gold(start, "targets.t = {}", "max = 10_000_000_000_000").0;
    assert_eq!([10_000_000_000_000, 10_000_000_000_001].map(verdict), [Verdict::Pass, Verdict::Fail]);
}

#[test]
fn a_percentile_may_have_decimals() {
    // Of a wait with a chance of 0.9 each time, 99% take two raids or fewer, 99.9% three and 99.99% four.
    let scenario = format!("run.until = 'first.e'\nevents.e = {{ on = 'raid', chance = 0.9 }}{BARE}");
    let found = estimates(&scenario, 100_000, ["first.e.raids.p99.5", "first.e.raids.p99.95"]);
    assert_eq!(found.map(|found| found.value), [Some(3.0), Some(4.0)]);
}
