//! What people read stays short however large the scenario is, and says where the rest is.

use crate::support::*;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

/// Every playthrough has 2 raids, so only the last check fails, under every policy.
fn crowded(checks: usize, policies: usize, padding: &str) -> Project {
    let most = |n| if n + 1 == checks { 1 } else { 2 };
    Project::with(&format!(
        "run = {{ playthroughs = 4, max_raids = 2 }}\ntargets.t.minutes = 2\n{}{}",
        lines(checks, |n| format!("checks.\"c{n:03}{padding}\" = {{ metric = 'total.raids.max', max = {} }}", most(n))),
        lines(policies, |n| format!("policies.\"p{n:03}{padding}\" = {{}}")),
    ))
}

#[test]
fn many_checks_and_policies_give_short_summaries_with_the_failures_first() {
    let project = crowded(100, 100, "");
    let ran = project.sim("--full --scenario s.toml --out o --markdown m.md").exits(1);
    let (page, markdown) = (project.read("o/report.html"), project.read("m.md"));
    assert!(ran.out.lines().count() < 250 && page.len() < 300_000 && markdown.len() <= 65_536);
    for (text, verdicts) in [(&ran.out, "9,940"), (&page, "9,800"), (&markdown, "9,800")] {
        let rest = format!("checks.csv has {verdicts} more verdicts");
        assert_mentions(text, &[&rest, "9,900 passed and 100 failed", "metrics.csv has 84 more policies", "c099"]);
        assert_mentions(text, &["checks.csv has 70 more failed or unsure checks"]);
    }
    assert_eq!(project.table("o/checks.csv").len(), 10_000);
    assert_eq!(
        row(&project.table("o/metrics.csv"), &[("policy", "p099"), ("metric", "total.raids.max")])["value"],
        "2"
    );
}

#[test]
fn every_study_says_what_it_leaves_out() {
    let project = crowded(10, 40, "");
    for (command, options, code, rest) in [
        ("compare", "--no-checks --set targets.t.minutes=3", 0, "compare.csv has 24 more policies"),
        ("sweep", "--vary targets.t.minutes=1,2 --metric total.minutes.mean", 0, "sweep.csv has 24 more policies"),
        ("sensitivity", "--only targets --metric total.minutes.mean", 0, "sensitivity.csv has 24 more policies"),
        ("tune", "--knob targets.t.minutes=1..3:1", 1, "has 200 more verdicts"),
    ] {
        let ran = project.sim(&format!("{command} {options} --scenario s.toml --out o --markdown m.md")).exits(code);
        for text in [ran.out, project.read(&format!("o/{command}.html")), project.read("m.md")] {
            assert_mentions(&text, &[rest]);
            assert!(command == "tune" || text.contains("p015") && !text.contains("p016"), "{command}");
        }
    }
}

#[test]
fn markdown_that_would_not_fit_a_comment_ends_at_a_whole_row_and_says_so() {
    let project = crowded(20, 20, &"ж".repeat(150));
    project.sim("--scenario s.toml --out o --markdown m.md").exits(1);
    let markdown = project.read("m.md");
    assert!((40_000..=65_536).contains(&markdown.len()));
    assert!(markdown.lines().all(|line| line.starts_with('|') == line.ends_with('|')));
    assert_mentions(&markdown, &["Left out", "the rest of this section", "\"Length of a playthrough\"", "checks.csv"]);
}

#[test]
fn a_stuck_policy_is_named_even_if_its_results_are_not_shown() {
    let policies = lines(20, |n| format!("policies.p{n:02}.raid = ['{}']", if n == 19 { "pit" } else { "t" }));
    let targets = "targets.t = { cost.gold = 1, loot.gold = 1 }\ntargets.pit.cost.gold = 1\nresources.gold.start = 1";
    let project = Project::with(&format!("run = {{ playthroughs = 4, max_raids = 9 }}\n{targets}\n{policies}"));
    project.sim("--scenario s.toml --out o").exits(0).complains(&["stuck: 100% of `p19`"]);
    assert_mentions(&project.read("o/report.html"), &["stuck: 100% of <code>p19"]);
}

#[test]
fn long_titles_many_encounters_and_many_changes_do_not_swell_the_page() {
    let encounters = lines(300, |n| format!("encounters.e{n} = {{}}\ntargets.t.encounters.e{n} = 1"));
    let project = Project::with(&format!(
        "name = '{}'\nrun = {{ playthroughs = 4, max_raids = 2 }}\n{encounters}targets.t.threshold = 0\npolicies.p = {{}}",
        "long ".repeat(100_000)
    ));
    project.write("v.csv", format!("key,value\n{}", lines(300, |n| format!("targets.t.encounters.e{n},2"))));
    let ran = project.sim("--scenario s.toml --values v.csv --out o").exits(0);
    let page = project.read("o/report.html");
    assert!(ran.out.len() < 10_000 && page.len() < 300_000);
    assert_mentions(&page, &["encounters.csv has 288 more encounters", "sim --scenario resolved.toml"]);
}
