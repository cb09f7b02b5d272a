//! Verdicts, exit codes, and the files for CI.

use crate::support::*;

/// Extends an exact case with one check, named `c`, and returns the run with that check's first row.
fn judged(name: &str, check: &str, arguments: &str) -> (Ran, Row) {
    let project = Project::new();
    project
        .write("s.toml", format!("extends = 'cases/{name}.toml'\nrun.playthroughs = 1000\nchecks.c = {{ {check} }}"));
    (project.sim(&format!("--scenario s.toml --out o {arguments}")), project.table("o/checks.csv").remove(0))
}

#[test]
fn every_shipped_scenario_passes_its_checks_without_a_warning() {
    let project = Project::new();
    for name in ["first", "grid_only", "expansion", "summed_stats"] {
        assert_eq!(
            project
                .sim(&format!("--scenario scenarios/{name}.toml --playthroughs 1000"))
                .exits(0)
                .prints(&["passed."])
                .err,
            ""
        );
    }
}

#[test]
fn dearer_outer_cells_fail_the_shipped_check_by_name() {
    let ran = Project::new()
        .sim("--scenario scenarios/expansion.toml --playthroughs 1000 --set grid.tiers.outer.cost=15000")
        .exits(1);
    ran.prints(&[
        "`full_unlock_takes_20_to_30_hours` fails",
        "`full_unlock.hours.p50` is 3",
        "99% interval",
        "must be 20 to 30",
        "scenarios/expansion.toml:",
    ]);
}

#[test]
fn only_an_open_verdict_plays_on_and_the_reports_keep_the_first_playthroughs() {
    let (ran, clear) = judged("recruits", "metric = 'unlock.distractor.raids.mean', max = 60", "");
    assert_eq!((ran.code, clear["playthroughs"].as_str()), (Some(0), "1000"));
    let (ran, close) = judged("recruits", "metric = 'unlock.distractor.raids.mean', max = 40.6", "");
    ran.exits(0).prints(&["1,000 playthroughs"]);
    assert!(number(&close, "playthroughs") > 1_000.0 && number(&close, "high") <= 40.6);
}

#[test]
fn a_value_on_its_bound_is_unsure() {
    let check = "metric = 'unlock.distractor.raids.mean', max = 40";
    let (ran, found) = judged("recruits", check, "--set run.max_playthroughs=3000");
    ran.exits(3).prints(&["too close to the max of 40", "run.max_playthroughs"]);
    assert_eq!((found["verdict"].as_str(), found["playthroughs"].as_str()), ("unsure", "3000"));
    judged("recruits", check, "--set run.max_playthroughs=3000 --allow-unsure").0.exits(0);
}

#[test]
fn players_who_never_get_there_cannot_drop_out_of_a_check() {
    for (stat, bounds) in [("mean", "max = 99"), ("sd", "max = 99"), ("max", "max = 99"), ("p50", "min = 1")] {
        let (ran, found) = judged("cut_short", &format!("metric = 'unlock.distractor.raids.{stat}', {bounds}"), "");
        ran.exits(1);
        assert_mentions(&found["reason"], &["% reached `unlock.distractor`"]);
    }
    judged("cut_short", "metric = 'unlock.distractor.raids.p25', max = 28", "").0.exits(0);
}

#[test]
fn bounds_of_exactly_0_or_1_say_what_the_sample_rules_out() {
    let (ran, found) = judged("dog", "metric = 'outcome.stuck', max = 0", "");
    ran.exits(0);
    // Eight looks and two tails share the 1%, and (1 - rate)^1000 is what is left.
    assert_near(number(&found, "high"), 1.0 - (0.01_f64 / 16.0).powf(0.001), 1e-6);
    assert_mentions(&found["reason"], &["rules out a rate above 0.7%"]);
    judged("dog", "metric = 'encounter.rich_neighbor.aggressive_dog.pass_rate', min = 1", "").0.exits(0);
    judged("dog", "metric = 'encounter.rich_neighbor.alarm.pass_rate', min = 1", "")
        .0
        .exits(1)
        .prints(&["one counter-example"]);
}

#[test]
fn a_max_that_no_luck_can_move_passes_an_exact_bound_and_a_metric_without_data_fails() {
    let (ran, found) = judged("fixed_income", "metric = 'full_unlock.raids.max', min = 300, max = 300", "");
    ran.exits(0);
    assert_eq!([number(&found, "low"), number(&found, "high")], [300.0; 2]);
    judged("dog", "metric = 'loot.rich_neighbor.food.mean', min = 0", "--set run.max_raids=0")
        .0
        .exits(1)
        .prints(&["no data"]);
}

#[test]
fn relative_to_judges_a_ratio_even_when_the_divisor_is_left_out() {
    let ratio =
        |bound| format!("metric = 'full_unlock.raids.mean', policy = 'upgrader', relative_to = 'miser', {bound}");
    let (ran, found) = judged("vault", &ratio("max = 0.8"), "--policy upgrader");
    ran.exits(0);
    assert!((number(&found, "low")..number(&found, "high")).contains(&(59.3805 / 80.7921)));
    judged("vault", &ratio("max = 0.7"), "").0.exits(1);
    judged("vault", "metric = 'total.spent.scrap.mean', relative_to = 'miser', max = 9", "")
        .0
        .exits(1)
        .prints(&["that value is zero", "1 of 2 checks judged"]);
}

#[test]
fn a_check_of_a_policy_that_is_left_out_is_skipped() {
    let (ran, found) = judged("vault", "metric = 'outcome.stuck', policy = 'miser', min = 1", "--policy upgrader");
    ran.exits(0).prints(&["0 of 1 check judged"]);
    assert_eq!(found["verdict"], "skipped");
}

#[test]
fn names_and_reasons_stay_text_in_junit_and_markdown() {
    let name = "<b>|x| & *y* [a](http://b) `c` \\u0007]]>";
    let checks = "checks = { good = { metric = 'total.raids.mean', max = 5 }, bad_one = { metric = 'total.raids.mean', max = 1 } }";
    let project = Project::with(&format!("name = \"{name}\"\nrun.max_raids = 2\n{checks}{BARE}"));
    project
        .sim("--scenario s.toml --quiet --junit ci/j.xml --markdown ci/m.md")
        .exits(1)
        .complains(&["`bad_one` fails"]);
    let xml = project.read("ci/j.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        ["name", "tests", "failures"].map(|name| xml.root_element().attribute(name).unwrap()),
        ["<b>|x| & *y* [a](http://b) `c`  ]]>", "2", "1"]
    );
    let suite = xml.root_element().first_element_child().unwrap();
    assert_eq!([xml.root_element(), suite].map(|it| it.attribute("skipped")), [None, Some("0")], "Jenkins' schema");
    assert_mentions(
        &project.read("ci/m.md"),
        &[r"## &lt;b&gt;\|x\| &amp; \*y\* \[a\](http\://b) \`c\`", "| FAIL | bad_one | p |"],
    );
}
