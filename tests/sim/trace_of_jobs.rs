//! What `sim trace` tells and draws of jobs.

use crate::support::*;

fn told(scenario: &str) -> (Project, Ran) {
    let project = Project::with(scenario);
    let ran = project.sim("trace --scenario s.toml --policy p --playthrough 0 --out o").exits(0);
    (project, ran)
}

/// Huts take 10 minutes, then 2 hours, then 30 hours. Each brings in 60 gold an hour.
const HUTS: &str = "calendar = { session_minutes = 15, sessions_per_day = 2, max_days = 1 }
    resources.gold.per_hour = '60 * count.hut'\nqueues.team = {}\npolicies.p.spend = ['buy hut']
    purchases.hut = { takes = 'if(count.hut == 0, 10, if(count.hut == 1, 120, 1800))', queue = 'team', then = ['gold += 1'] }";

#[test]
fn jobs_are_told_as_they_begin_and_end_in_a_wait_or_an_absence() {
    told(HUTS).1.prints(&[
        "Bought hut for nothing Began day 1, 00:00: hut, which takes 10 minutes, until day 1, 00:10",
        "Wait of 10 minutes, until day 1, 00:10 Queue team has 1 slot from day 1, 00:00",
        "Ended day 1, 00:10: hut Effect \"gold += 1\": gains 1 gold, which makes 1",
        "over after 10 minutes: no job ends within its time. Under way: `hut` until day 1, 02:10.",
        "While the player is away Away 2 hours: 120 gold came in",
        "Ended day 1, 02:10: hut, 2 times so far",
        "Day 1, session 2 of 2, at 12:00 Away 9.83 hours: 1,180 gold came in",
        "in 2 sessions, after 12 real hours",
        "- Under way: `hut` until day 2, 18:00.",
    ]);
}

#[test]
fn the_table_has_a_row_for_each_wait_and_absence_with_its_real_time() {
    let rows = told(HUTS).0.table("o/trace.csv");
    let column = |name: &str| rows.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    assert_eq!(column("scene"), ["start", "day", "session", "wait", "away", "session"]);
    assert_eq!(column("real_time")[3..], ["day 1, 00:10", "day 1, 02:10", "day 1, 12:00"]);
    assert_eq!(column("granted.gold")[3..], ["1", "121", "1180"]);
    assert_eq!(column("ended")[3..], ["hut on day 1, 00:10", "hut on day 1, 02:10", ""]);
    assert_eq!(column("began")[3..], ["hut until day 1, 02:10", "", "hut until day 2, 18:00"]);
    assert_eq!(column("busy.team"), ["0", "0", "1", "1", "0", "1"]);
}

#[test]
fn income_after_a_job_that_ends_in_a_raid_is_not_put_down_to_the_job() {
    let scenario = "run.max_raids = 1\nresources.gold.per_hour = 60\ntargets.t.minutes = 30\npolicies.p = {}
        events.order = { on = 'start', then = ['do chest after 10'] }\nevents.chest.then = ['gold += 5']";
    told(scenario).1.prints(&[
        "Began day 1, 00:00: chest, which takes 10 minutes",
        "Raid 1: t, over at minute 30 (day 1, 00:30) Per hour 10 gold came in Ended day 1, 00:10: chest",
        "gains 5 gold, which makes 15 Per hour 20 gold came in",
    ]);
}

#[test]
fn the_chart_has_a_lane_for_each_slot_and_marks_what_was_hurried() {
    let (project, ran) = told(
        "name = '<script>'\nqueues.team.slots = 3\npolicies.p.spend = ['buy hut', 'buy rush']\n[purchases]
        hut = { takes = 60, queue = 'team', at_once = 2, limit = 3 }\nrush = { limit = 1, then = ['hurry team by 30'] }",
    );
    ran.prints(&["takes 30 minutes off hut, which now ends on day 1, 00:30", "No job is under way.", "trace.html"]);
    let page = project.read("o/trace.html");
    let lanes: Vec<&str> = page.split("class=\"lane\"").skip(1).collect();
    assert_eq!(lanes.iter().map(|lane| lane.matches("title=\"hut: from").count()).collect::<Vec<_>>(), [2, 1, 0]);
    // Of 90 minutes in all.
    assert_mentions(lanes[0], &["job hurried\" style=\"left:0.00%;width:33.33%", "left:33.33%;width:66.67%"]);
    assert_mentions(lanes[1], &["left:0.00%;width:66.67%"]);
    assert!(!page.contains("<script"));
    assert_eq!(project.table("o/trace.csv")[0]["hurried"], "hut until day 1, 00:30");
}

#[test]
fn the_chart_marks_sessions_and_says_where_it_stops() {
    // The first session lasts 10 of the 720 minutes.
    assert_mentions(
        &told(HUTS).0.read("o/trace.html"),
        &["session\" style=\"left:0.00%;width:1.39%", "job unfinished"],
    );
    let (project, _) = told("policies.p.spend = ['buy hut']\npurchases.hut = { takes = 1, limit = 1003 }");
    assert_mentions(&project.read("o/trace.html"), &["after the first 1,000 jobs. trace.csv has 3 more jobs."]);
}

#[test]
fn a_game_without_jobs_has_no_chart() {
    assert!(!told(&format!("run.max_raids = 1{BARE}")).0.path("o/trace.html").exists());
}

#[test]
fn a_familys_bars_go_by_the_member_and_a_cap_that_stays_is_not_told() {
    let (project, ran) = told(
        "resources.gold = {}\nstations.safe = { stores = 'gold', cap = 5 }\npolicies.p.spend = ['buy build']\n[each.house]
        rows = { Hut = { room = 0 }, Vault = { room = 4 } }
        purchases.build = { takes = 1, limit = 1, then = ['cap.gold += house.room'] }",
    );
    assert!(ran.out.matches("cap.gold +=").count() == 1 && ran.out.contains("goes from 5 to 9"));
    assert_mentions(&project.read("o/trace.html"), &["<span>Hut</span>", "title=\"build (Hut): from"]);
}
