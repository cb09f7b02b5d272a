//! `sim tune` when its budget runs out, when it is interrupted, and when the bounds leave no room.

use balance_sim::{Progress, Tuned};

use crate::support::*;

const TUNE: &str = "tune --scenario s.toml --out o";

/// A playthrough hits with the chance `p`.
fn hits(run: &str, bounds: &str) -> String {
    format!(
        "run = {{ {run}, max_raids = 1 }}\nconstants.p = 0.4\ntargets.t.then = ['do hit']\nevents.hit.chance = 'p'
        policies.a = {{}}\nchecks.c = {{ metric = 'first.hit.reached', {bounds} }}"
    )
}

/// The measure is the sum of four constants, of which each may go up to 10.
fn sum_of_four(least: f64) -> (String, String) {
    let scenario = format!(
        "run = {{ max_raids = 1, playthroughs = 100 }}\nconstants = {{ a = 0, b = 0, c = 0, d = 0 }}
        measures.m.value = 'a + b + c + d'\nchecks.enough = {{ metric = 'measure.m.mean', min = {least} }}
        checks.easy = {{ metric = 'measure.m.mean', max = 99 }}{BARE}"
    );
    (scenario, ["a", "b", "c", "d"].map(|name| format!(" --knob constants.{name}=0..10")).concat())
}

#[test]
fn values_that_pass_with_little_room_are_an_answer_with_the_playthroughs_that_a_run_needs() {
    let project = Project::with(&hits("playthroughs = 500, max_playthroughs = 4000", "min = 0.22, max = 0.28"));
    for seed in 1..=5 {
        let ran = project.sim(&format!("{TUNE} --knob constants.p=0.15..0.45:0.05 --seed {seed}")).exits(0);
        assert_eq!(project.value_of("constants.p", "--scenario o/tuned.toml"), 0.25);
        let said = ran.prints(&["at most 4,000 playthroughs may end unsure"]).out;
        let needed = said.split_whitespace().skip_while(|word| !word.contains("max_playthroughs")).nth(2).unwrap();
        let needed = needed.replace([',', '.'], "");
        project.sim(&format!("--scenario o/tuned.toml --out run --set run.max_playthroughs={needed}")).exits(0);
    }
}

#[test]
fn a_tuning_without_an_answer_gives_the_interval_of_its_playthroughs_and_advice_that_can_help() {
    // The steps jump from 0.25, which lies on the bound, to 0.3.
    let project = Project::with(&hits("playthroughs = 500, max_playthroughs = 4000", "min = 0.25, max = 0.28"));
    let ran = project.sim(&format!("{TUNE} --knob constants.p=0.15..0.45:0.05")).exits(1);
    let said = ran.prints(&["take finer steps for `constants.p`"]).out;
    let words: Vec<&str> = said.split_whitespace().collect();
    let after = |word: &str, by: usize| -> f64 {
        let found = words[words.iter().position(|it| *it == word).unwrap() + by];
        found.replace([',', ')', '%'], "").parse::<f64>().unwrap() / if found.contains('%') { 100.0 } else { 1.0 }
    };
    let standard_error = (0.25 * 0.75 / after("after", 1)).sqrt();
    assert!(after("interval:", 3) - after("interval:", 1) < 2.0 * 4.0 * standard_error, "{said}");
    assert!(!said.contains("widen"));
}

#[test]
fn a_budget_that_runs_out_shows_the_best_so_far_and_offers_it_in_no_file() {
    let (scenario, knobs) = sum_of_four(41.0);
    let project = Project::with(&scenario);
    let said = [1, 3].map(|threads| {
        let ran =
            project.sim(&format!("{TUNE}{knobs} --budget 1000 --threads {threads} --markdown o/tune.md")).exits(1);
        assert!((900..=1_000).contains(&ran.effort()), "{}", ran.out);
        ran.prints(&["--set constants.a=10", "looks inside easy"]).out
    });
    assert_eq!(said[0], said[1]);
    for text in [&said[0], &project.read("o/tune.html"), &project.read("o/tune.md")] {
        assert_mentions(text, &["UNCONFIRMED: the search ran out of its budget", "In the way:", "outside the bounds"]);
    }
    assert_mentions(&said[0], &["In the way: `enough` for `p`,"]);
    assert!(!project.path("o/tuned.toml").exists() && !project.path("o/tuned.csv").exists());
}

#[test]
fn values_that_look_right_are_no_answer_until_the_budget_allows_their_confirmation() {
    let project = Project::with(&hits("playthroughs = 5000", "max = 0.2"));
    let tune = |budget: u64| {
        let ran = project.sim(&format!("{TUNE} --knob constants.p=0..0.5:0.1 --budget {budget}"));
        assert!(ran.effort() <= budget, "{}", ran.out);
        ran
    };
    tune(4_000).exits(1).prints(&["UNCONFIRMED", "only the confirmation is missing", "--set constants.p=0.1"]);
    assert!(!project.path("o/tuned.toml").exists());
    tune(40_000).exits(0);
    assert_eq!(project.value_of("constants.p", "--scenario o/tuned.toml"), 0.1);
}

#[test]
fn fewest_keeps_the_answer_that_it_has_when_the_budget_runs_out() {
    let (scenario, knobs) = sum_of_four(15.5);
    let project = Project::with(&scenario);
    let ran = project.sim(&format!("{TUNE}{knobs} --fewest --budget 10000")).exits(0);
    assert!(!ran.prints(&["fewer or smaller changes may pass too"]).out.contains("No answer was found"));
    project.sim("--scenario o/tuned.toml --out run").exits(0);
}

#[test]
fn the_library_tells_an_answer_from_the_best_so_far() {
    let simulation = load(&hits("playthroughs = 5000", "max = 0.2"), &[]).unwrap();
    let tune = |knob, budget| simulation.tune_within(&[knob], budget, &Progress::default()).unwrap();
    assert_eq!(tune("constants.p=0..0.5:0.1", None), Tuned::Passing(vec![0.1]));
    assert!(matches!(tune("constants.p=0..0.5:0.1", Some(4_000)), Tuned::OutOfBudget(it) if it.values == [0.1]));
    let Tuned::NotFound(closest) = tune("constants.p=0.3..0.5:0.1", None) else { panic!("0.3 is above 0.2") };
    assert_eq!((closest.values, closest.in_the_way), (vec![0.3], vec![("c".into(), "a".into())]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_shows_the_best_so_far_and_writes_nothing() {
    // The nearest step lies on the bound, so its confirmation would play 160 million times.
    let scenario = hits("playthroughs = 10_000_000", "min = 0.25, max = 0.26");
    let project = Project::with(&scenario);
    let tune = format!("{TUNE} --knob constants.p=0.15..0.45:0.05 --budget 1000000000 --threads 1");
    let ran = project.sim_interrupted(&tune, "confirming values").exits(130);
    ran.prints(&["UNCONFIRMED: the search was interrupted", "In the way: `c` for `a`", "--set constants.p=0.25"]);
    assert!(!project.path("o").exists());
}
