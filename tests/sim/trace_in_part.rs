//! `sim trace` with `--days`, `--raids` and `--only`.

use crate::support::*;

/// Each day has two raids of 5 minutes, and one house begins at midnight. It takes 30 hours, so two are often under way.
const TOWN: &str = "calendar = { session_minutes = 10, max_days = 5 }\nresources = { gold = {}, gems = {} }
    targets.dig = { minutes = 5, then = ['gold += 1'] }\nqueues.team.slots = 2\npolicies.p.spend = ['buy build max 1']
    events.gift = { on = 'login', requires = 'day == 4', then = ['do chest'] }\nevents.chest.then = ['gems += 3', 'gold += 7']
    [each.house]\nrows = { a = {}, b = {}, c = {}, d = {}, e = {} }
    purchases.build = { requires = 'day == house.number', limit = 1, takes = 1800, queue = 'team' }";

fn trace(project: &Project, flags: &str) -> Ran {
    project.sim(&format!("trace --scenario s.toml --playthrough 0 --out o {flags}"))
}

fn column(project: &Project, name: &str) -> Vec<String> {
    project.table("o/trace.csv").iter().map(|row| row[name].clone()).collect()
}

fn houses_drawn(project: &Project) -> String {
    let page = project.read("o/trace.html");
    "abcde".chars().filter(|house| page.contains(&format!("title=\"build.{house}: from"))).collect()
}

#[test]
fn days_limit_the_story_the_table_and_the_chart_and_change_no_row() {
    let project = Project::with(TOWN);
    trace(&project, "").exits(0);
    let mut rows = project.table("o/trace.csv");
    rows.retain(|row| ["3", "4"].contains(&row["day"].as_str()));
    let ran = trace(&project, "--days 3..4").exits(0).prints(&["only days 3 to 4", "Raid 5:", "Raid 8:", "Finished"]);
    assert!(!ran.out.contains("Raid 4:") && !ran.out.contains("Raid 9:") && !ran.out.contains("Outline"));
    assert_eq!(project.table("o/trace.csv"), rows);
    // The second house is under way until 06:00 on day 3.
    assert_eq!(houses_drawn(&project), "bcd");
    assert_mentions(&project.read("o/trace.html"), &["From day 3, 00:00 to day 5, 00:00"]);
}

#[test]
fn raids_keep_what_lies_between_them_and_an_end_may_be_open() {
    let project = Project::with(TOWN);
    trace(&project, "--raids 2..3").exits(0);
    assert_eq!(column(&project, "scene"), ["raid", "day", "session", "raid"]);
    trace(&project, "--raids 9..").exits(0);
    assert_eq!(column(&project, "raid"), ["9", "10", "10"]);
    trace(&project, "--raids 11..").exits(0).prints(&["has nothing of the kind"]);
    assert!(column(&project, "raid").is_empty() && houses_drawn(&project).is_empty());
}

#[test]
fn a_name_keeps_its_lines_with_what_led_to_them() {
    let project = Project::with(TOWN);
    let ran = trace(&project, "--only Gems").exits(0).prints(&[
        "Day 4, session 1 of 1, at 00:00 Event gift happens Event chest happens Effect \"gems += 3\": gains 3 gems, which makes 3 Stocks gems 3",
    ]);
    assert!(!ran.out.contains("gold") && column(&project, "day") == ["4"]);
    trace(&project, "--only gift").exits(0).prints(&["gems += 3", "gold += 7"]);
}

#[test]
fn a_name_stands_for_a_familys_thing_a_member_or_a_queues_jobs() {
    let project = Project::with(TOWN);
    for (name, houses) in [("build", "abcde"), ("build.b", "b"), ("c", "c"), ("team --days 1", "a")] {
        let ran = trace(&project, &format!("--only {name}")).exits(0);
        assert_eq!((houses_drawn(&project).as_str(), ran.out.matches("Began").count()), (houses, houses.len()));
    }
    trace(&project, "--only b").exits(0).prints(&["While the player is away Ended day 3, 06:00: build.b"]);
}

#[test]
fn a_mistake_in_a_flag_is_named_and_nothing_is_written() {
    let project = Project::with(TOWN);
    for (flags, words) in [
        ("--days 3..2", "write 2..3"),
        ("--days 2-3", "2..3"),
        ("--days ..", "expected a whole number or a range"),
        ("--raids 1.5", "expected a whole number"),
        ("--days 0", "days count from 1"),
        ("--only gol", "did you mean `gold`?"),
    ] {
        trace(&project, flags).exits(2).complains(&[words]);
    }
    assert!(!project.path("o/trace.csv").exists());
    trace(&Project::with(BARE), "--days 2").exits(2).complains(&["has no days", "--raids"]);
}

#[test]
fn a_column_that_a_formula_reads_for_many_members_is_told_as_a_range() {
    let project = Project::with(
        "run.max_raids = 1\ntargets.t.minutes = 'sum(hero.number * (1 + rank) for hero)'\npolicies.p = {}
        each.hero = { count = 6, variables.rank = 0 }",
    );
    trace(&project, "--only t").exits(0).prints(&["`rank` is 0 for 6 members and `hero.number` is 1 to 6"]);
}
