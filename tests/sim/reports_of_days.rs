//! What reports say of days, quitting, mixes and dry spells.

use crate::support::*;

/// One 30-minute raid a day earns a point, and ten win. Each kind of player has one fate.
const FATES: &str = "
run = { playthroughs = 400, until = 'won' }
calendar = { session_minutes = 30, max_days = 20 }
variables = { points = 0, pace = 1, luck = 0 }
targets.t = { minutes = 30, then = ['points += pace', 'luck = uniform(0, 1)'] }
milestones = { begun = 'points >= 2', won = 'points >= 10' }
[policies]
winner = {}
quitter.calendar.quit_chance = 'if(day == 3, 1, 0)'
slow.variables.pace = 0.25
all.mix = { winner = 2, quitter = 1, slow = 1 }
";

#[test]
fn days_lead_and_never_is_split_by_its_reasons() {
    let project = Project::with(FATES);
    let ran = project.sim("--full --scenario s.toml --policy quitter --policy slow --policy winner --out o").exits(0);
    let ran = ran.prints(&[
        "Got there 100% 0% 0% Never quit 0% 100% 0% ran out of days 0% 0% 100% Days fast (p10) 10 never never",
        "Hours fast (p10) 5 never never",
        "After day 7 100% 0% (100%) 100% After day 14 0% 0% (100%) 100%",
    ]);
    let ran = ran.complains(&["After 20 days", "Raise `calendar.max_days` if"]);
    assert!(!ran.err.contains("max_raids"));
    let milestones = project.table("o/milestones.csv");
    let missed = |policy, milestone| {
        let row = row(&milestones, &[("policy", policy), ("milestone", milestone)]);
        ["missed_quit", "missed_timed_out"].map(|column| number(row, column))
    };
    assert_eq!(
        [missed("quitter", "won"), missed("quitter", "begun"), missed("slow", "won")],
        [[1.0, 0.0], [0.0; 2], [0.0, 1.0]]
    );
    assert_mentions(
        &project.read("o/report.html"),
        &["while 100% ran out of days", "day by day", "--pick outcome.quit"],
    );
}

#[test]
fn a_limit_on_raids_is_named_when_it_is_the_one_that_ran_out() {
    let ran = Project::with(FATES).sim("--full --scenario s.toml --policy slow --set run.max_raids=5").exits(0);
    ran.prints(&["ran out of raids 100%"]).complains(&["After 5 raids", "Raise `run.max_raids` if"]);
}

#[test]
fn players_who_get_stuck_are_told_from_the_others() {
    let project = Project::with(
        "run = { playthroughs = 5, until = 'raids >= 9' }\ncalendar.session_minutes = 1\ncrew.size = 1
         units.u.start = 2\ntargets.t.then = ['remove u']\npolicies.p = {}",
    );
    project
        .sim("--full --scenario s.toml")
        .exits(0)
        .prints(&["Never got stuck 100%"])
        .complains(&["They had no unit left"]);
}

#[test]
fn a_mix_that_is_played_alone_is_still_shown_beside_its_parts() {
    let project = Project::with(FATES);
    let ran = project.sim("--full --scenario s.toml --policy all --raw --out o").exits(0);
    let played = project.table("o/playthroughs.csv");
    let winners = played.iter().filter(|row| row["played_as"] == "winner").count();
    let share = format!("{}%", format!("{:.1}", 100.0 * (winners as f64 / 400.0)).trim_end_matches(".0"));
    ran.prints(&[
        "Who is in all all winner",
        &format!("Share of the players 100% {share}"),
        &format!("Finished {share} 100% 0% 0%"),
        "Days to finish fast (p10) 10 10 never never",
    ]);
    assert_mentions(&project.read("o/report.html"), &["Who is in all", "</svg>quitter", "</svg>slow"]);
}

#[test]
fn a_mix_that_is_played_with_its_parts_comes_before_them() {
    let project = Project::with(&FATES.replace("all.mix", "whole.mix").replace("winner", "a"));
    project
        .sim("--full --scenario s.toml --out o")
        .exits(0)
        .prints(&["Time to won whole a quitter slow", "its players were"]);
    assert_eq!(project.table("o/metrics.csv")[0]["policy"], "a");
}

#[test]
fn the_longest_dry_spell_is_placed_between_its_milestones() {
    let ran = Project::with(FATES).sim("--full --scenario s.toml --policy winner --policy slow").exits(0);
    ran.prints(&[
        "Days every player 8 12 Hours every player 4 6",
        "`slow`, between `begun` and the end (100%)",
        "`winner`, between `begun` and `won` (100%)",
    ]);
    let ran =
        Project::with(&format!("run.max_raids = 7{BARE}")).sim("--full --scenario s.toml --playthroughs 2").exits(0);
    ran.prints(&["No milestone counts as progress here", "7 raids for `p`"]);
}

#[test]
fn a_check_on_a_share_by_some_day_is_a_gate_on_the_curve_of_days() {
    let checks = "[checks]\nsoon = { metric = 'won.days.by_12', policy = 'winner', min = 0.6 }
                  kept = { metric = 'quit.days.by_2', policy = 'quitter', max = 0.2 }";
    let project = Project::with(&format!("{FATES}{checks}"));
    project.sim("--scenario s.toml --out o").exits(0);
    let page = project.read("o/report.html");
    let black_lines = |label: &str| {
        let chart = page.split(&format!("aria-label=\"{label}\"")).nth(1).unwrap().split("</svg>").next().unwrap();
        let lines = chart.split("stroke=\"#1C2330\"").skip(1).map(|line| line.split("points=\"").nth(1).unwrap());
        let is_upright = |line: &str| Some(line.split([',', ' ']).collect::<Vec<_>>()).is_some_and(|at| at[0] == at[2]);
        lines.map(is_upright).collect::<Vec<_>>()
    };
    assert_eq!(black_lines("Time to won: share of players against days"), [false, true]);
    assert_eq!(black_lines("Share of players who have quit, by day"), [false, true]);
    assert!(black_lines("Time to won: share of players against hours").is_empty());
}

#[test]
fn every_command_to_follow_a_player_works_and_the_reports_do_not_depend_on_the_threads() {
    let project = Project::with(&FATES.replace("points += pace", "points += pace * uniform(0, 2)"));
    for threads in [1, 2, 7] {
        project.sim(&format!("--scenario s.toml --threads {threads} --out o{threads}")).exits(0);
    }
    assert!(project.snapshot("o1") == project.snapshot("o2") && project.snapshot("o1") == project.snapshot("o7"));
    let page = project.read("o1/report.html");
    assert_mentions(&page, &["--pick won.days.p10", "--pick dry_spell.days.p90"]);
    for command in page.split("<pre>sim trace").skip(1) {
        project.sim(&format!("trace {}", command.split('<').next().unwrap())).exits(0);
    }
}
