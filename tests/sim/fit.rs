//! `sim fit` against playtests from known rules. `benches/fitting.rs` has the rates over many more.

use balance_sim::{Fit, FitRequest, FittedKnob, KnobVerdict, Progress, Verdict};

use crate::playtest::*;
use crate::support::*;

const PITY: &str = include_str!("../../scenarios/examples/pity.toml");

/// Each day brings a prize with some chance, and the last day is the tenth.
const DAILY: &str = "
    run.playthroughs = 4_000
    constants = { chance = 0.2, other = 0.5 }
    calendar = { session_minutes = 1, sessions_per_day = 0, max_days = 10 }
    events.prize = { on = 'day', chance = 'chance' }
    [policies.p]
";

#[track_caller]
pub fn fit(scenario: &str, overrides: &[&str], data: &str, knobs: &[&str]) -> Fit {
    let mut request = FitRequest::of("data.csv");
    (request.contents, request.knobs) = (Some(data.into()), knobs.iter().map(|&knob| knob.into()).collect());
    let fit = load(scenario, overrides).and_then(|simulation| simulation.fit(&request, &Progress::default()));
    fit.unwrap_or_else(|error| panic!("{error}"))
}

fn of_the_game(data: &str, knobs: &[usize]) -> Fit {
    let knobs: Vec<String> = knobs.iter().map(|&place| knob(place)).collect();
    fit(GAME, &[], data, &Vec::from_iter(knobs.iter().map(String::as_str)))
}

/// The value and each end lie within a fifth of the width of where they should.
#[track_caller]
fn assert_range(knob: &FittedKnob, [value, low, high]: [f64; 3]) {
    let tolerance = (high - low) / 5.0;
    [(knob.value, value), (knob.low, low), (knob.high, high)]
        .into_iter()
        .for_each(|it| assert_near(it.0, it.1, tolerance));
}

#[test]
fn wish_logs_give_the_ranges_of_the_exact_likelihood() {
    let waits = waits([0.006, 73.0, 0.06], 175, 1_250, &mut random(1));
    let wrong =
        ["constants.base_rate=0.012", "constants.soft_pity_after=60", "constants.ramp=0.1", "run.playthroughs=500"];
    let knobs = ["constants.base_rate=0.001..0.02", "constants.soft_pity_after=50..90", "constants.ramp=0.01..0.2"];
    let fit = fit(PITY, &wrong, &wish_log(&waits), &knobs);
    let ([base, ramp], after) = (exact_ranges(&waits, 73.0), &fit.knobs[1]);
    assert_range(&fit.knobs[0], base);
    assert_range(&fit.knobs[2], ramp);
    assert_eq!([after.value, after.low, after.high], [73.0; 3]);
    assert!(!fit.before.fits && fit.agreement().fits && fit.knobs.iter().all(|it| it.verdict == KnobVerdict::Pinned));
}

/// 200 prizes in 1,000 days are a chance of 0.2, and the binomial likelihood allows 0.176 to 0.2256.
/// Without those who are still waiting it would be 1.
#[test]
fn those_who_have_not_got_there_yet_count() {
    let data = "first.prize.days,watched.days,count\n1,1,200\n,1,800\n";
    assert_range(&fit(DAILY, &[], data, &["constants.chance=0.01..0.9"]).knobs[0], [0.2, 0.176, 0.2256]);
}

/// 500 players on 2 days have exactly the binomial's counts, and so do 625 on 4: 700 prizes in 3,500 days.
#[test]
fn totals_are_as_of_the_end_of_each_watch() {
    let data =
        "total.count.prize,watched.days,count\n0,2,320\n1,2,160\n2,2,20\n0,4,256\n1,4,256\n2,4,96\n3,4,16\n4,4,1\n";
    let fit = fit(DAILY, &["constants.chance=0.05"], data, &["constants.chance=0.01..0.9"]);
    assert_range(&fit.knobs[0], [0.2, 0.187, 0.2135]);
    assert!(fit.agreement().fits);
}

#[test]
fn a_column_that_repeats_another_does_not_narrow_a_range() {
    let scenario = format!("milestones = {{ a = 'first.prize', b = 'first.prize', c = 'first.prize' }}\n{DAILY}");
    let data = "first.prize.days,a.days,b.days,c.days,watched.days,count\n1,1,1,1,1,200\n,,,,1,800\n";
    assert_range(&fit(&scenario, &[], data, &["constants.chance=0.01..0.9"]).knobs[0], [0.2, 0.176, 0.2256]);
}

/// The chance of a prize by day 10 is 1 - 0.8^10 = 0.8926, and at the ends of the knob's range 0.8557 and 0.9224.
#[test]
fn a_forecast_includes_the_doubt_about_the_knobs() {
    let check = |name, min| format!("[checks.{name}]\nmetric = 'first.prize.days.by_10'\nmin = {min}\n");
    let scenario = [DAILY.into(), check("clear", 0.8), check("close", 0.87), check("hopeless", 0.96)].concat();
    let data = "metric,value,n\nfirst.prize.days.by_1,20%,1000\n";
    let fit =
        fit(&scenario, &["constants.chance=0.05", "run.playthroughs=20000"], data, &["constants.chance=0.01..0.9"]);
    let checks: Vec<_> =
        fit.forecasts.iter().filter_map(|it| Some((it.check.as_ref()?.1, it.was?, it.estimate))).collect();
    assert_eq!(Vec::from_iter(checks.iter().map(|it| it.0)), [Verdict::Pass, Verdict::Unsure, Verdict::Fail]);
    let (_, was, range) = checks[0];
    for (found, exact) in [(Some(was), 0.4013), (range.value, 0.8926), (range.low, 0.8557), (range.high, 0.9224)] {
        assert_near(found.unwrap(), exact, 0.017);
    }
    assert_mentions(&fit.cautions.join(" "), &["1 knob and only 1 figure"]);
}

/// No prize in 300 days allows a chance of up to 1 - exp(-1.92 / 300) = 0.0064. Among so few, a range errs on the wide side.
#[test]
fn something_that_never_or_always_happened_bounds_its_chance() {
    let [never, always] = ["0,10,30", "10,10,30"].map(|row| {
        let data = format!("total.count.prize,watched.days,count\n{row}\n");
        fit(DAILY, &[], &data, &["constants.chance=0..1"]).knobs.remove(0)
    });
    assert_eq!(
        (never.verdict, never.low, always.verdict, always.high),
        (KnobVerdict::AtMost, 0.0, KnobVerdict::AtLeast, 1.0)
    );
    assert!(
        (0.006..0.015).contains(&never.high) && (0.006..0.015).contains(&(1.0 - always.low)),
        "{never:?} {always:?}"
    );
}

#[test]
fn a_product_trades_off_and_a_knob_without_an_effect_keeps_its_value() {
    let truth = [0.25, 0.04, 0.3, 3.0, 0.01, 0.4, 0.6, 0.5, 0.9];
    let fit = of_the_game(&playtest(&truth, 300, &mut random(2)), &[6, 7, 8]);
    let [key, lock, unseen] = &fit.knobs[..] else { panic!() };
    assert_eq!((key.verdict, &key.partners[..]), (KnobVerdict::TradesOff, &[lock.key.clone()][..]));
    assert_eq!((lock.verdict, &lock.partners[..]), (KnobVerdict::TradesOff, &[key.key.clone()][..]));
    assert_near(key.value * lock.value, 0.3, 0.05);
    assert_eq!((unseen.verdict, unseen.value, unseen.low, unseen.high), (KnobVerdict::CannotTell, 0.5, 0.0, 1.0));
    assert!(unseen.to_record.as_ref().unwrap().column.contains("unseen") && unseen.players_needed.is_none());
    assert_eq!(fit.changes().len(), 2);
}

/// If 95% of ranges cover, more than 4 misses in 24 happen once in 170 times.
#[test]
fn ranges_cover_the_truth_for_six_knobs_and_for_a_dashboard() {
    let mut covered = Vec::new();
    for (seed, knobs) in (10..).zip([6, 6, 6, 3, 3]) {
        let (knobs, random) = (Vec::from_iter(0..knobs), &mut random(seed));
        let truth = truth(&knobs, random);
        let data = if knobs.len() == 6 { playtest(&truth, 300, random) } else { dashboard(&truth, 300, random) };
        let fit = of_the_game(&data, &knobs);
        assert!(fit.knobs[..3].iter().all(|knob| knob.verdict == KnobVerdict::Pinned), "{:?}", fit.knobs);
        covered.extend(fit.knobs.iter().zip(truth).map(|(knob, truth)| (knob.low..=knob.high).contains(&truth)));
    }
    assert!(covered.iter().filter(|&&it| !it).count() <= 4, "{covered:?}");
}

/// At 1 in 40, more than 3 false alarms in 24 happen once in 360 times.
#[test]
fn a_true_model_is_seldom_a_misfit_and_a_wrong_one_always() {
    let misfits = |truth: [f64; 9], seeds: std::ops::Range<u64>| {
        seeds.filter(|&seed| !of_the_game(&playtest(&truth, 100, &mut random(seed)), &[]).before.fits).count()
    };
    let mut wrong = AS_WRITTEN;
    wrong[1] = 0.12;
    assert!(misfits(AS_WRITTEN, 0..24) <= 3);
    assert_eq!(misfits(wrong, 0..4), 4);
}

/// The model has 200, 160, 128 and 102 on these days.
#[test]
fn the_stretch_that_fits_worst_is_named_and_a_misfit_exits_with_1() {
    let project = Project::with(DAILY);
    project.write("d.csv", "first.prize.days,watched.days,count\n1,4,210\n2,4,260\n3,4,110\n4,4,90\n,4,330\n");
    let words = [
        "MISFIT: the game does not play",
        "`first.prize.days` fits worst: it is exactly 2 days for 26% of the players",
    ];
    project.sim("fit --scenario s.toml --data d.csv --out out").exits(1).prints(&words);
    assert_eq!(project.sim("fit --scenario s.toml --data d.csv --out out --quiet").exits(1).complains(&words).out, "");
    assert!(project.read("out/fit.html").contains("<polyline") && !project.path("out/fitted.toml").exists());

    let ran = project.sim("fit --scenario s.toml --data d.csv --out out --knob constants.chance=0.01..0.9").exits(1);
    assert!(ran.out.lines().nth(1).unwrap().contains("MISFIT: even the best values do not fit"), "{}", ran.out);
    assert_mentions(&project.read("out/fitted.toml"), &["DO NOT FIT"]);
}

#[test]
fn the_files_are_the_same_on_any_number_of_threads_and_within_the_budget() {
    let (project, truth) = (Project::with(GAME), [0.35, 0.04, 0.3, 3.0, 0.01, 0.4, 0.4, 0.4, 0.5]);
    project.write("d.csv", playtest(&truth, 200, &mut random(3)));
    let run = |threads| {
        let files =
            format!("--out {threads} --markdown {threads}/fit.md --xlsx {threads}/fit.xlsx --threads {threads}");
        let knobs = format!("--knob {} --knob {} --budget 20000 --set constants.ramp=0.011", knob(0), knob(8));
        project.sim(&format!("fit --scenario s.toml --data d.csv {knobs} {files}")).exits(0).prints(&["What follows?"]);
        project.snapshot(threads)
    };
    assert!(run("1") == run("3"));
    let rows = project.table("1/fit.csv");
    assert!(project.read("1/fit.csv").starts_with("\u{feff}knob,value,low,high,verdict\n"));
    assert_eq!([&rows[0]["verdict"], &rows[1]["verdict"]], ["pinned", "cannot_tell"]);
    assert_eq!(project.value_of("constants.find_chance", "--scenario 1/fitted.toml"), number(&rows[0], "value"));
    assert_eq!(project.value_of("constants.ramp", "--scenario 1/fitted.toml"), 0.011);
    project.sim("fit --scenario 1/fitted.toml --data d.csv --out again").exits(0).prints(&["plays as the model says"]);

    let mut request = FitRequest::of(project.path("d.csv"));
    (request.knobs, request.budget) = (vec![knob(0), knob(1)], Some(6_000));
    let simulation = load(GAME, &["run.playthroughs=1"]).unwrap();
    let (progress, forecasts) = (Progress::default(), 40);
    assert!(simulation.fit(&request, &progress).unwrap().playthroughs <= 6_000 + forecasts);
    assert!(progress.played_and_planned().0 <= 6_000 + forecasts);
    progress.cancel();
    assert!(simulation.fit(&request, &progress).unwrap_err().is_cancelled());
}

#[test]
fn values_that_make_the_scenario_invalid_are_passed_over() {
    let scenario =
        "run.max_raids = 1\nresources.gold = {}\n[targets.t]\nloot = { gold = 1 }\nloot_rolls = [1, 2]\n[policies.p]";
    let data = (6..=9).fold("total.looted.gold,count\n".to_string(), |text, gold| text + &format!("{gold},50\n"));
    let fit = fit(scenario, &[], &data, &["targets.t.loot_rolls.min=1..20", "targets.t.loot_rolls.max=1..20"]);
    assert_eq!(Vec::from_iter(fit.knobs.iter().map(|it| [it.low, it.value, it.high])), [[6.0; 3], [9.0; 3]]);
}

/// A raid brings 0 to 2 times `a + b`. So 4.3 a raid reach 130 in 30.9 raids, and 777 in 181.4, give or take 7.8.
const GRIND: &str = "
    run = { playthroughs = 10, until = 'done', max_raids = 400 }
    constants = { cheap = 500, dear = 2000, a = 2.0, b = 3.0 }
    variables.gold = 0
    targets.t.then = ['gold += uniform(0, 2) * (a + b)']
    milestones = { half = 'gold >= cheap', done = 'gold >= dear', sure = 'raids * a >= 100' }
    [policies.p]
";

fn grind(columns: &str, overrides: &[&str], knobs: &[&str]) -> Fit {
    let random = &mut random(4);
    let row = |_| {
        let (mut gold, mut raids) = (0.0, 0);
        let [half, done] = [130.0, 777.0].map(|price| {
            while gold < price {
                (gold, raids) = (gold + rand::RngExt::random_range(random, 0.0..8.6), raids + 1);
            }
            raids
        });
        format!("{half},{done},77\n")
    };
    fit(GRIND, overrides, &(columns.to_string() + &(0..200).map(row).collect::<String>()), knobs)
}

#[test]
fn values_are_found_in_ranges_that_are_hundreds_of_times_too_wide() {
    let knobs = ["constants.cheap=0..100000", "constants.dear=0..100000"];
    // A search gets stranded only now and then, so one seed would say little.
    for seed in 1..=12 {
        let fit = grind("half.raids,done.raids,x\n", &["constants.a=1.3", &format!("run.seed={seed}")], &knobs);
        assert_near(fit.knobs[0].value, 130.0, 4.0);
        assert_near(fit.knobs[1].value, 777.0, 10.0);
        assert!(fit.knobs.iter().all(|it| it.verdict == KnobVerdict::Pinned), "{seed}: {:?}", fit.knobs);
        assert!(fit.agreement().fits, "{seed}");
    }
}

/// It takes 77 raids where `a` is from 100 / 77 to 100 / 76.
#[test]
fn a_column_without_any_luck_pins_its_knob() {
    let fit =
        grind("x,done.raids,sure.raids\n", &["constants.dear=777"], &["constants.a=0.1..8", "constants.b=0.1..8"]);
    let [a, b] = &fit.knobs[..] else { panic!() };
    assert!(fit.agreement().fits && (1.27..1.302).contains(&a.low) && (1.312..1.35).contains(&a.high), "{a:?}");
    assert_near(b.value, 3.0, 0.06);
}

#[test]
fn a_truth_outside_the_range_is_a_misfit_at_its_end() {
    let fit = grind("x,done.raids,y\n", &["constants.dear=777", "constants.a=1.3"], &["constants.b=3.5..8"]);
    assert_eq!((fit.agreement().fits, fit.knobs[0].verdict, fit.knobs[0].value), (false, KnobVerdict::AtMost, 3.5));
}
