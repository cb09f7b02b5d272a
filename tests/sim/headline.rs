//! What reports open with, `[report]`, and the page for a lead.

use crate::support::*;

/// Three gold a raid for 20 raids.
const MINE: &str = "run = { playthroughs = 10, max_raids = 20 }\nresources = { gold = {}, dust = {} }
    targets.dig.then = ['gold += 3', 'do helper']\nevents.helper.then = 'dust += 1'\nformulas.worth = 'gold * 7'
    milestones = { rich = 'gold >= 30', begun = 'gold >= 3' }\nmeasures = { wealth = 'gold', ash = 'dust' }
    policies = { zealous = {}, average = {} }\n";

/// Half of those who are left quit each day. The goal is on day 4, which an eighth see.
const CHURN: &str = "run.playthroughs = 4000\ncalendar = { session_minutes = 1, quit_chance = 0.5, max_days = 7 }
    milestones.goal = 'day >= 4'\n[targets.t]\n[policies.p]\n";

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part} in its place: {text}")).1);
}

fn run(scenario: &str, arguments: &str) -> (Project, Ran) {
    let project = Project::with(scenario);
    let ran = project.sim(&format!("{arguments} --scenario s.toml --out o --markdown m.md")).exits(0);
    (project, ran)
}

#[test]
fn it_has_what_checks_name_and_then_the_designers_own_as_they_are_written() {
    let (project, ran) = run(&format!("{MINE}checks.c = {{ metric = 'measure.ash.mean', min = 1 }}"), "");
    for text in [ran.out, project.read("m.md"), project.read("o/report.html")] {
        assert_in_order(&text, &["Headline", "zealous", "average", "ash", "rich", "begun", "wealth"]);
    }
}

#[test]
fn studies_show_the_policies_as_they_are_written_each_with_its_own_figures() {
    let scenario = "constants.pay = 10\nrun.max_raids = 1\nresources.gold = {}\nmeasures.gold = 'gold'
        targets = { deep.then = 'gold += 70 * pay', near.then = 'gold += 30 * pay' }
        policies.zealous.raid = ['deep']\npolicies.average.raid = ['near']";
    for (study, page, parts) in [
        ("sweep --vary constants.pay=10,11", "o/sweep.html", ["zealous", "average", "700", "300"]),
        ("sensitivity", "o/sensitivity.html", ["zealous", "700", "average", "300"]),
    ] {
        let (project, ran) = run(scenario, study);
        for text in [ran.out, project.read("m.md"), project.read(page)] {
            assert_in_order(&text, &parts);
            assert!(text.find("zealous") < text.find("average"), "{text}");
        }
    }
}

#[test]
fn a_written_one_is_kept_to_and_changes_no_result() {
    let report = "[report]\nheadline = ['measure.wealth', 'begun', 'total.granted.dust']\nnote = 'Cheaper <b>picks</b>'
        hide = 'helper'\nfollow = ['worth']";
    let (project, ran) = run(&format!("{MINE}{report}"), "");
    assert_in_order(&ran.out, &["Cheaper <b>picks</b>", "wealth", "60", "begun", "total.granted.dust", "20"]);
    assert!(!ran.out.contains("rich"));
    let (page, plain) = (project.read("o/report.html"), run(MINE, "").0);
    assert_mentions(&page, &["Cheaper &lt;b&gt;picks", "worth over time"]);
    assert!(plain.read("m.md").contains("helper") && !project.read("m.md").contains("helper"));
    for file in ["o/metrics.csv", "o/events.csv"] {
        assert_eq!(project.read(file), plain.read(file));
    }
}

#[test]
fn a_name_that_stands_for_nothing_is_refused_with_the_nearest() {
    for (line, meant) in [("headline = 'ritch'", "rich"), ("follow = 'wort'", "worth"), ("hide = 'helpr'", "helper")] {
        let ran = Project::with(&format!("{MINE}report.{line}")).sim("validate --scenario s.toml").exits(2);
        ran.complains(&["s.toml:", "in `report.", &format!("did you mean `{meant}`?")]);
    }
}

#[test]
fn what_there_is_no_room_for_is_named() {
    let measures: String = (0..14).map(|n| format!("measures.m{} = 'raids'\n", 30 - n)).collect();
    run(&format!("run = {{ playthroughs = 1, max_raids = 1 }}\n{measures}{BARE}"), "")
        .1
        .prints(&["Not shown: `m18` and `m17`."]);
}

#[test]
fn where_most_never_get_there_it_has_the_times_of_those_who_do() {
    let (project, ran) = run(CHURN, "--full");
    let share = 100.0 * number(row(&project.table("o/metrics.csv"), &[("metric", "goal.reached")]), "value");
    assert_near(share, 12.5, 2.1);
    ran.prints(&["goal days, median* 4 (1", "Days, of those who get there fast (p10) 4"]);
}

#[test]
fn those_who_play_to_the_last_day_are_still_playing() {
    let leaves_on_day_2 = CHURN.replace("quit_chance = 0.5", "quit_chance = 'if(day == 2, 0.5, 0)'");
    let (project, ran) = run(&leaves_on_day_2, "--full");
    assert!(!project.read("o/report.html").contains("end their playthrough"), "that is only `max_days`");
    let line = ran.out.lines().find_map(|line| line.strip_prefix("After day 7")).unwrap();
    assert_near(line.trim().split('%').next().unwrap().parse().unwrap(), 50.0, 3.2);
}

#[test]
fn the_raccoon_game_fits_a_screen() {
    let ran = Project::new().sim("--scenario scenarios/expansion.toml --playthroughs 100 --no-checks").exits(0);
    assert!(ran.out.lines().count() <= 30, "{}", ran.out);
}

#[test]
fn a_verdict_on_a_share_is_in_percent() {
    let project = Project::with(&format!("{CHURN}[checks.c]\nmetric = 'goal.reached'\nmin = 0.57"));
    project.sim("--scenario s.toml").exits(1).prints(&["below the min of 57%", "must be at least 57%"]);
}

#[test]
fn the_studies_measure_it_unless_they_are_told() {
    let scenario = format!("{MINE}report.headline = ['rich', 'wealth']\nconstants.pay = 3").replace("+= 3", "+= pay");
    let rows = run(&scenario, "sweep --policy average --vary constants.pay=5,6").0.table("o/sweep.csv");
    let found: Vec<_> = rows.iter().map(|row| (row["metric"].as_str(), number(row, "value"))).collect();
    let [time, wealth] = ["rich.raids.mean", "measure.wealth.mean"];
    assert_eq!(found, [(time, 6.0), (wealth, 100.0), (time, 5.0), (wealth, 120.0)]);
    run(&scenario, "sensitivity").1.prints(&[time]);
    run(&scenario, "optimize --budget 10000").1.prints(&[time]);
}

#[test]
fn a_comparison_has_the_note_the_change_the_headline_and_both_verdicts() {
    let project = Project::with(
        &CHURN.replace("milestones.goal = 'day >= 4'", "constants.goal = 4\nmilestones.won = 'day >= goal'"),
    );
    project.write(
        "later.toml",
        "extends = 's.toml'\nconstants.goal = 6\nreport.note = 'Two days later'\nchecks.enough = { metric = 'won.reached', min = '8%' }",
    );
    let compare = "compare --scenario s.toml --with later.toml --out o";
    let ran = project.sim(compare).exits(0).prints(&["won days, median* up 4 6 +2", "enough p pass FAIL"]);
    for text in [ran.out, project.read("o/compare.html")] {
        assert_in_order(&text, &["Two days later", "Now failing", "constants.goal", "get there", "at least 8%"]);
        assert!(!text.contains("checks.enough"));
    }
    assert!(!project.sim(&format!("{compare} --no-checks")).exits(0).out.contains("enough"));
}

#[test]
fn a_builder_without_a_calendar_is_told_why_its_players_are_stuck() {
    let scenario = "run.playthroughs = 2\nresources.gold = { start = 10, per_hour = 1 }\nqueues.q.slots = 2\nvariables.huts = 0
        purchases.hut = { cost.gold = 10, takes = 20, queue = 'q', then = 'huts += 1' }\npolicies.p.spend = 'buy hut'\nreport.follow = 'huts'";
    let (project, ran) = run(scenario, "");
    let ran = ran.prints(&["Many players get stuck: 100%. Without a `[calendar]`"]);
    assert!(!ran.out.contains("brake") && !ran.err.contains("unread_variable"));
    project.sim("validate --scenario s.toml --set purchases.hut.takes=2h").exits(2).complains(&["plain minutes"]);
}
