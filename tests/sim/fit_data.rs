//! The data that `sim fit` reads, and what it refuses.

use balance_sim::Fit;

use crate::fit::fit;
use crate::support::*;
use crate::workbooks::xlsx;

/// Without luck: `slow` earns a gold each day and `quick` two, in half an hour of play for each. A furnace burns all day.
const STEADY: &str = "
    run.playthroughs = 10
    resources = { gold = {}, heat = { per_hour = 1 } }
    calendar = { session_minutes = 30, sessions_per_day = 1, max_days = 20 }
    targets.mine = { minutes = 30, then = ['gold += 1'] }
    events.bell = { on = 'start', then = ['do ring after 600'] }
    events.ring = {}
    milestones.rich = 'gold >= 4'
    policies.slow = {}
    policies.quick.calendar.session_minutes = 60
";

fn judged(data: &str) -> Fit {
    fit(STEADY, &[], data, &[])
}

fn run(data: &str, options: &str) -> Ran {
    Project::with(STEADY)
        .write("d.csv", data)
        .sim(&format!("fit --scenario s.toml --data d.csv --budget 1000 {options}"))
}

#[test]
fn a_watch_on_any_clock_ends_the_playthrough_there() {
    for (clock, watched, gold, heat) in
        [("days", 3, 3, 48), ("raids", 3, 3, 48), ("minutes", 90, 3, 48), ("real_hours", 60, 3, 60)]
    {
        let data = |gold| {
            format!(
                "policy,count,watched.{clock},total.final.gold,total.final.heat,rich.days\nslow,40,{watched},{gold},{heat},\n"
            )
        };
        assert_eq!([gold, gold + 1].map(|gold| judged(&data(gold)).before.fits), [true, false], "{clock}");
    }
}

#[test]
fn each_policy_is_held_to_its_own_rows() {
    let data = |quick| format!("policy,rich.days,count\nslow,4,30\nQuick,{quick},30\n");
    assert!(judged(&data(2)).before.fits);
    let wrong = judged(&data(4)).before;
    assert_eq!(
        Vec::from_iter(wrong.columns.iter().map(|it| (it.policy.as_str(), it.is_off))),
        [("quick", true), ("slow", false)]
    );
    run(&data(4), "--policy slow").exits(0).prints(&["30 players"]);
    run("rich.days\n4\n", "").exits(2).complains(&["which kind of player", "`quick` or `slow`"]);
}

/// Of 10, 2 are there on day 1. Of the 4 who are watched past it, 1 is on day 2: 1 - 0.8 × 0.75 = 0.4.
#[test]
fn the_players_curve_allows_for_those_who_were_not_watched_for_long() {
    let fit = judged("policy,rich.days,watched.days,count\nslow,1,5,2\nslow,,1,4\nslow,2,5,1\nslow,,3,3\n");
    let curve =
        Vec::from_iter(fit.before.columns[0].curve.iter().map(|it| (it.at, it.players.map(|it| (100.0 * it).round()))));
    assert_eq!(curve[curve.len() - 3..], [(1.0, Some(20.0)), (2.0, Some(40.0)), (3.0, Some(40.0))]);
}

#[test]
fn a_run_of_the_same_game_fits_in_all_its_columns() {
    let project = Project::new();
    project
        .sim("--scenario scenarios/first.toml --playthroughs 200 --raw --no-checks --out run --csv-style semicolon")
        .exits(0);
    let ran = project.sim("fit --scenario scenarios/first.toml --data run/playthroughs.csv --budget 8000").exits(0);
    ran.prints(&["plays as the model says", "`playthrough` and `outcome`: it is no measurement"]);
}

#[test]
fn columns_can_be_renamed_and_those_not_used_are_listed() {
    let data =
        "Our playtest\nId,Rich at,ritch.days,total.final.heat,<b>\n1,2:00:00,4,,x\n2,2,4,NULL,y\n3,120 min,4,,z\n";
    let unused = [
        "`Id` and `<b>`: the scenario has nothing by that name",
        "did you mean `rich.days`?",
        "`total.final.heat`: it is empty",
    ];
    run(data, "--policy slow --column 'rich at=rich.hours'").exits(0).prints(&unused).prints(&["3 players"]);
    run(data, "--policy slow --column 'Rich on=rich.hours'")
        .exits(2)
        .complains(&["no column `rich_on`", "did you mean `rich_at`?"]);
    run(data, "--policy slow --column 'Rich at=rich.hour'").exits(2).complains(&["did you mean `rich.hours`?"]);
    run("Id,ritch.days\n1,4\n", "--policy slow").exits(2).complains(&["no column of", "did you mean `rich.days`?"]);
}

#[test]
fn a_workbook_and_json_are_data_too() {
    let project = Project::with(STEADY);
    xlsx(&[("Notes", "hello"), ("Players", "rich.days,count\n4,30")]).save(project.path("d.xlsx")).unwrap();
    project.write("d.json", r#"[{"rich.days": 4, "watched.days": 9}, {"rich.days": null, "watched.days": 2}]"#);
    for (file, players) in [("d.xlsx", "30 players"), ("d.xlsx#Players", "30 players"), ("d.json", "2 players")] {
        project
            .sim(&format!("fit --scenario s.toml --data {file} --policy slow --budget 1000"))
            .exits(0)
            .prints(&[players]);
    }
}

#[test]
fn a_dashboard_has_shares_percentiles_and_means() {
    let figures = [
        "rich.days.by_3,0%",
        "rich.days.p50,4",
        "total.final.gold.mean,20",
        "total.count.ring.mean,1",
        "total.wasted.gold.mean,0",
    ];
    let board =
        |rows: &[&str]| rows.iter().fold("metric,value,policy,n\n".to_string(), |text, row| text + row + ",slow,500\n");
    let fit = judged(&board(&[&figures[..], &["rich.days.sd,0", "dau,17"]].concat()));
    assert!(fit.before.fits);
    assert_eq!(Vec::from_iter(fit.unused.iter().map(|(name, _)| name)), ["rich.days.sd", "dau"]);
    assert_eq!(Vec::from_iter(fit.before.columns.iter().map(|it| it.model.unwrap())), [0.0, 4.0, 20.0, 1.0, 0.0]);
    for wrong in [
        "rich.days.by_3,10%",
        "rich.days.p50,5",
        "total.final.gold.mean,23",
        "total.count.ring.mean,0",
        "quit.days.mean,3",
    ] {
        assert!(!judged(&board(&[wrong])).before.fits, "{wrong}");
    }
}

#[test]
fn an_impossible_row_is_named_by_its_cell() {
    for (data, words) in [
        ("rich.days,watched.days\n4,9\n5,3\n", ["cell A3", "`rich.days` is 5, but `watched.days` is only 3"]),
        ("rich.hours,watched.minutes\n2,60\n", ["cell A2", "`watched.minutes` is only 60"]),
        ("rich.days,quit.days\n4,3\n", ["cell A2", "after the player quit"]),
        ("rich.days,count\n0,1\n", ["cell A2", "the first day is day 1"]),
        ("rich.days,count\n21,1\n", ["cell A2", "raise `calendar.max_days`"]),
        ("rich.days,count\n4.5,1\n", ["cell A2", "whole numbers"]),
        ("rich.days,count\n4,-2\n", ["cell B2", "below zero"]),
        ("rich.days,count\n4,\n", ["cell B2", "how many players"]),
        ("rich.days,count\nsoon,1\n", ["cell A2", "`soon`, which is not a number"]),
        ("count,rich.hours\n1,2,5\n", ["cell C2", "more cells than there are headings"]),
        ("rich.days\n4\n\n4\n", ["cell A3", "a player who has reached nothing"]),
        ("rich.days,policy\n4,slwo\n", ["cell B2", "did you mean `slow`?"]),
        ("rich.days,Rich.Days\n4,4\n", ["cell B1", "columns for the same thing"]),
        ("rich.days,watched\n4,4\n", ["cell B1", "`watched.days`"]),
        ("metric,value,n\nrich.reached,42,100\n", ["cell B2", "0.42 or as 42%"]),
        ("metric,value,n\nrich.reached,1,9\nrich.reached,1,9\n", ["cell A3", "given twice"]),
        ("metric,value\nrich.reached,1\n", ["no column `n`", "how many players"]),
        ("rich.days,count\n", ["nothing to hold the model to", "d.csv"]),
    ] {
        run(data, "--policy slow").exits(2).complains(&words);
    }
    run("rich.days\n4\n", "--policy slow --knob targets.mine.minutes=5..5").exits(2).complains(&["only one value"]);
    run("rich.days\n4\n", "--policy slow --knob targets.mine.minutes=5..50").exits(2).complains(&["--budget 3000"]);
}

#[test]
fn the_data_is_never_written_over() {
    let project = Project::with(STEADY);
    project.write("out/fit.csv", "rich.days\n4\n");
    project
        .sim("fit --scenario s.toml --data out/fit.csv --policy slow --knob targets.mine.minutes=5..50 --out out")
        .exits(2);
    assert_eq!(project.read("out/fit.csv"), "rich.days\n4\n");
}
