//! What a run's reports say of queues and real time.

use crate::support::*;

/// Two logins a day, at 00:00 and 12:00. It ends at the second day's last, after 36 hours.
const VISITS: &str = "calendar = { session_minutes = 0, sessions_per_day = 2, max_days = 2 }\nrun.playthroughs = 3
    queues.team = {}\npolicies.p.spend = ['buy hut']\n";

fn run(scenario: &str) -> (Project, Ran) {
    let project = Project::with(scenario);
    let ran = project.sim("--scenario s.toml --full --out o --markdown m.md --xlsx w.xlsx").exits(0);
    (project, ran)
}

/// The hours that are busy, away, not paid, without an offer and not bought.
#[track_caller]
fn assert_hours(scenario: &str, hours: [f64; 5]) -> Ran {
    let (project, ran) = run(scenario);
    let (found, all) = (project.table("o/queues.csv").remove(0), hours.iter().sum::<f64>());
    for (column, hours) in ["busy", "away", "could_not_pay", "nothing_on_offer", "not_bought"].into_iter().zip(hours) {
        assert_near(number(&found, column), hours / all, 1e-9);
    }
    assert_near(number(&found, "idle"), 1.0 - hours[0] / all, 1e-9);
    ran
}

#[test]
fn a_slot_that_comes_free_between_sessions_waits_for_the_player() {
    // The last job begins at hour 36 and ends at 39, before midnight, so that is played too.
    let scenario = format!("{VISITS}purchases.hut = {{ takes = 180, queue = 'team' }}");
    assert_hours(&scenario, [12.0, 27.0, 0.0, 0.0, 0.0]).prints(&[
        "idle: player away 69.2%",
        "The player's absence is the main brake on `team`",
        "sample of 3",
    ]);
}

#[test]
fn a_slot_that_is_left_free_keeps_the_reason_of_that_moment() {
    let hut =
        |more: &str| format!("{VISITS}resources.gold.start = 5\n[purchases.hut]\ntakes = 180\nqueue = 'team'\n{more}");
    assert_hours(&hut("cost.gold = 5"), [3.0, 9.0, 24.0, 0.0, 0.0]).prints(&["Prices are the main brake on `team`"]);
    assert_hours(&hut("limit = 1"), [3.0, 9.0, 0.0, 24.0, 0.0]).prints(&["A lack of things to buy is the main"]);
    let choosy = hut("").replace("'buy hut'", "'buy hut if sessions == 1'");
    assert_hours(&choosy, [3.0, 9.0, 0.0, 0.0, 24.0]).prints(&["The `spend` list is the main brake"]);
}

#[test]
fn saving_and_prices_count_before_what_the_policy_never_buys() {
    let purchases = "resources.gold = {}\n[purchases]\nhut = { takes = 60, queue = 'team' }
        hall = { takes = 60, queue = 'team', cost.gold = 9 }";
    for spend in ["'save for hall', 'buy hut'", "'buy hall'"] {
        assert_hours(&format!("{}{purchases}", VISITS.replace("'buy hut'", spend)), [0.0, 0.0, 36.0, 0.0, 0.0]);
    }
}

const BUILDER: &str = "run = { playthroughs = 3, until = 'done' }\nmilestones.done = 'count.hut == 3'
    constants.wait = 120\nqueues.team.slots = 2\npolicies.p.spend = ['buy hut']
    purchases.hut = { takes = 'wait', queue = 'team', at_once = 2, limit = 3 }";

#[test]
fn a_game_without_targets_is_told_in_real_hours_and_never_in_raids() {
    let ran = assert_hours(BUILDER, [6.0, 0.0, 0.0, 2.0, 0.0]);
    let ran = ran.prints(&["Time to done", "Real hours every player 4", "first at real hour 2", "Timers are the main"]);
    let (project, _) = run(BUILDER);
    for text in [ran.out, project.read("m.md"), project.read("o/report.html")] {
        assert!(text.contains("Queues") && !text.contains(" raid") && !text.contains("Raids"), "{text}");
    }
    assert_mentions(&project.read("o/report.html"), &["What the slots of team do over time", "Real time (hours)"]);
}

#[test]
fn studies_show_the_idle_share_as_a_percentage() {
    // With three slots, the jobs fill 6 of 12 hours.
    let project = Project::with(BUILDER);
    let sim = |command: &str| project.sim(&format!("{command} --scenario s.toml --out o")).exits(0);
    sim("compare --set queues.team.slots=3").prints(&["team idle up 25% 50% +25%"]);
    sim("sweep --vary queues.team.slots=2,3 --metric queue.team.idle.mean").prints(&["2 25%", "3 50%"]);
    sim("sensitivity --only constants --metric queue.team.idle.mean").prints(&["`queue.team.idle.mean` is 25%"]);
}

#[test]
fn a_measure_by_day_says_when_it_is_taken() {
    let scenario = format!("{VISITS}purchases.hut.takes = 60\nmeasures.huts = {{ value = 'count.hut', by_day = 1 }}");
    run(&scenario).1.prints(&["or when a playthrough ends sooner: `huts` on day 1."]);
}

#[test]
fn a_game_without_queues_has_no_table_of_them() {
    let (project, ran) = run(&format!("run = {{ playthroughs = 1, max_raids = 1 }}{BARE}"));
    assert!(!project.path("o/queues.csv").exists() && !ran.out.contains("Queues"));
}

#[test]
fn a_brake_that_barely_leads_names_its_rival_and_the_page_says_when_it_changes() {
    // Each midnight begins a hut: of an hour on days 1 to 5, and of a whole day from then on.
    let (project, ran) =
        run("calendar = { session_minutes = 0, max_days = 11 }\nrun.playthroughs = 3\nqueues.team = {}
        purchases.hut = { takes = 'if(day <= 5, 60, 1440)', queue = 'team' }\npolicies.p.spend = ['buy hut']");
    ran.prints(&["Timers are the main brake on `team`", "The player's absence is close behind."]);
    assert_mentions(&project.read("o/report.html"), &["the player's absence at first, then timers from about day 6."]);
}
