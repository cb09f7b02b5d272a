//! What a run prints, and what it leaves on disk.

use unicode_width::UnicodeWidthStr;

use crate::support::*;

const FIRST: &str = "--scenario scenarios/first.toml --playthroughs 200";

#[test]
fn the_summary_answers_the_scenarios_own_questions_within_100_columns() {
    let project = Project::new();
    let policies: String = (0..8)
        .map(|n| format!("policies.a_policy_with_a_long_name_{n}.spend = ['exchange jeweller', 'buy cell']\n"))
        .collect();
    project.write("s.toml", format!("extends = 'scenarios/first.toml'\nname = '{}'\n{policies}", "long ".repeat(40)));
    let ran = project
        .sim("--full --scenario s.toml --playthroughs 200 --set crew.max_roster=5 --set run.max_raids=140")
        .exits(0);
    let is_a_command = |line: &str| line.starts_with("  sim ");
    assert!(
        ran.out
            .lines()
            .chain(ran.err.lines())
            .all(|line| (line.width() <= 100 || is_a_command(line)) && !line.contains('\u{1b}')),
        "{}",
        ran.out
    );
    let ran = ran.prints(&[
        "Time to full unlock",
        "Time until ninja unlocks",
        "Some players never get there",
        "Loot mix",
        "Waste",
        "long_name_7",
    ]);
    ran.complains(&["Playthroughs timed out", "run.max_raids", "--pick outcome.timed_out"]);
    assert_eq!(project.sim(&format!("{FIRST} --quiet")).exits(0).out, "");
}

#[test]
fn colour_can_be_forced_and_no_color_wins() {
    let project = Project::new();
    let has_colour = |no_color| {
        project
            .command(FIRST)
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!([has_colour(""), has_colour("1")], [true, false]);
}

#[test]
fn a_closed_pipe_loses_neither_the_reports_nor_the_exit_code() {
    let project = Project::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = project.command(&format!("{FIRST} --set grid.tiers.far.cost=9000 --out o"));
    assert_eq!(command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code(), Some(1));
    assert_eq!(project.table("o/checks.csv")[0]["verdict"], "fail");
}

#[test]
fn each_csv_style_has_its_mark_separator_and_decimal() {
    let project = Project::with("name = '=1+1'\nrun.max_raids = 1\ntargets.t.minutes = 2.5\n[policies.p]");
    for (style, start, cells) in [
        ("comma", "\u{feff}policy,", "total.minutes.mean,2.5,"),
        ("semicolon", "\u{feff}policy;", "total.minutes.mean;2,5;"),
        ("plain", "policy,", "total.minutes.mean,2.5,"),
    ] {
        project.sim(&format!("--scenario s.toml --csv-style {style} --out o")).exits(0);
        assert!(
            project.read("o/metrics.csv").starts_with(start) && project.read("o/metrics.csv").contains(cells),
            "{style}"
        );
        assert!(project.read("o/run.csv").contains("'=1+1"));
    }
}

#[test]
fn a_new_run_removes_its_own_stale_files_and_nobody_elses() {
    let project = Project::new();
    project
        .write("o/notes.txt", "mine")
        .write("o/.sim-unfinished-left", "by a killed run")
        .sim(&format!("{FIRST} --raw --out o"))
        .exits(0);
    project.sim(&format!("trace {FIRST} --policy bold --playthrough 0 --out o")).exits(0);
    project.sim(&format!("{FIRST} --no-checks --out o")).exits(0);
    let exists = |name: &str| project.path("o").join(name).exists();
    assert_eq!(
        ["notes.txt", "trace.csv", "playthroughs.csv", "checks.csv", ".sim-unfinished-left"].map(exists),
        [true, true, false, false, false]
    );
    project.write("o/playthroughs.csv", "my,own\n").sim(&format!("{FIRST} --out o")).exits(0);
    assert!(exists("playthroughs.csv"));
}

#[test]
fn a_place_that_cannot_be_written_is_found_before_the_run() {
    let project = Project::new();
    let endless = "--scenario scenarios/expansion.toml --playthroughs 1000000000";
    project.write("file", "").write("o/loot.csv/inside", "");
    for (arguments, cause) in [
        ("--out file/o", "file is a file"),
        ("--out o", "a folder has that name"),
        ("--junit file/j.xml", "file is a file"),
        ("--markdown scenarios/expansion.toml", "an input"),
    ] {
        project.sim(&format!("{endless} {arguments}")).exits(2).complains(&["cannot write", cause]);
    }
    assert!(!project.path("reports").exists());
}

#[test]
fn an_error_in_play_leaves_the_earlier_reports_whole() {
    let project = Project::new();
    project.sim(&format!("{FIRST} --raw --out o")).exits(0);
    let before = project.snapshot("o");
    project.sim(&format!("{FIRST} --out o --set 'crew.extra_rolls=1 / (9 - raids)'")).exits(2);
    assert!(project.snapshot("o") == before);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_reports_whole() {
    let project = Project::new();
    project.sim(&format!("{FIRST} --out o")).exits(0);
    let before = project.snapshot("o");
    // A limit on the size of files makes a write fail part of the way through, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 40; exec \"$0\" {FIRST} --seed 2 --out o");
    let output = std::process::Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_sim")])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cannot write o/"]);
    assert!(project.snapshot("o") == before);
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_130_and_leaves_the_earlier_reports_whole() {
    let project = Project::new();
    project.sim(&format!("{FIRST} --out o")).exits(0);
    let before = project.snapshot("o");
    let mut child = project
        .command("--scenario scenarios/expansion.toml --playthroughs 1000000000 --threads 1 --out o")
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    // Its first temporary file shows that it is listening.
    while project.path("o").read_dir().unwrap().count() == before.len() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(project.snapshot("o") == before);
}

#[test]
fn a_share_is_rounded_alike_wherever_it_is_printed() {
    let project = Project::with(
        "run = { until = 'lucky', max_raids = 1, playthroughs = 2_000 }\nvariables.x = 'uniform(0, 1)'
        milestones.lucky = 'x > 0.03'\ntargets.t = {}\npolicies.p = {}",
    );
    // Every odd count out of 2,000 lies halfway between two tenths of a percent.
    for seed in 0..20 {
        let ran = project.sim(&format!("--full --scenario s.toml --seed {seed}")).exits(0);
        let share = ran.err.split_whitespace().find(|word| word.ends_with('%')).unwrap().to_string();
        ran.prints(&[&format!("ran out of raids {share}"), &format!("never get there: {share} of")]);
    }
}
