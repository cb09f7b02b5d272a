//! `sim` replaces its own untouched files, and loses no other.

use crate::support::*;

/// The check passes from 3 minutes up.
const SCENARIO: &str = "run = { playthroughs = 4, max_raids = 1 }\ntargets.t.minutes = 2\npolicies.p = {}\n\
                        checks.c = { metric = 'total.minutes.max', min = 3 }";
const TUNE: &str = "tune --scenario s.toml --out o --knob targets.t.minutes";
const RUN: &str = "--scenario s.toml --set targets.t.minutes=3";
const COMMANDS: [&str; 7] = [
    "--set targets.t.minutes=3 --raw --junit o/j.xml --markdown o/run.md --xlsx o/run.xlsx",
    "trace --playthrough 0",
    "compare --set targets.t.minutes=3 --markdown o/compare.md",
    "sweep --vary targets.t.minutes=1,2 --metric total.minutes.mean --markdown o/sweep.md",
    "sensitivity --only targets --metric total.minutes.mean --markdown o/sensitivity.md",
    "tune --knob targets.t.minutes=1..5:1 --markdown o/tune.md",
    "optimize --metric total.minutes.mean --budget 1000",
];
const LIST: &str = ".sim-checksums";

fn reports(project: &Project, folder: &str) -> Vec<(String, Vec<u8>)> {
    project.snapshot(folder).into_iter().filter(|(name, _)| name != LIST).collect()
}

fn names(project: &Project) -> Vec<String> {
    reports(project, "o").into_iter().map(|(name, _)| name).collect()
}

/// Those that were kept aside, under the names that they had.
fn kept(project: &Project, folder: &str) -> Vec<(String, Vec<u8>)> {
    let files = reports(project, folder).into_iter().filter(|(name, _)| name.contains(".kept-"));
    files.map(|(name, bytes)| (name.replace(".kept-1", ""), bytes)).collect()
}

fn run_all_without_complaint(project: &Project, style: &str) {
    for command in COMMANDS {
        assert_eq!(project.sim(&format!("{command} --scenario s.toml --out o --csv-style {style}")).exits(0).err, "");
    }
}

#[test]
fn every_command_replaces_its_own_files_in_any_style() {
    let (project, fresh) = (Project::with(SCENARIO), Project::with(SCENARIO));
    ["comma", "semicolon", "plain", "comma"].iter().for_each(|style| run_all_without_complaint(&project, style));
    run_all_without_complaint(&fresh, "comma");
    assert!(project.snapshot("o") == fresh.snapshot("o"));
}

#[test]
fn any_report_with_one_byte_changed_is_kept_aside_once() {
    for command in COMMANDS {
        let (project, command) = (Project::with(SCENARIO), format!("{command} --scenario s.toml --out o"));
        project.sim(&command).exits(0);
        let mut edited = reports(&project, "o");
        for (name, bytes) in &mut edited {
            let middle = bytes.len() / 2;
            bytes[middle] ^= 1;
            project.write(&format!("o/{name}"), bytes);
        }
        let ran = project.sim(&command).exits(0);
        edited.iter().for_each(|(name, _)| assert_mentions(&ran.err, &[&format!("o/{name} has been edited")]));
        assert_eq!(project.sim(&command).exits(0).err, "");
        assert!(kept(&project, "o") == edited && names(&project).len() == 2 * edited.len(), "{command}");
    }
}

#[test]
fn an_edited_report_that_this_run_does_not_write_is_kept_aside_too() {
    let project = Project::with(SCENARIO);
    project.sim(&format!("{RUN} --out o --raw")).exits(0);
    project.write("o/playthroughs.csv", "notes").sim(&format!("{RUN} --out o")).exits(0);
    assert_eq!(kept(&project, "o"), [("playthroughs.csv".into(), b"notes".into())]);
    assert!(!project.path("o/playthroughs.csv").exists());
}

#[test]
fn a_kept_file_takes_no_name_that_is_taken_or_planned() {
    let project = Project::with(SCENARIO);
    project.sim(&format!("{RUN} --markdown summary")).exits(0);
    project.write("summary", "edited").write("summary.kept-1", "mine");
    project.sim(&format!("{RUN} --markdown summary --junit summary.kept-2")).exits(0);
    assert_eq!(["summary.kept-1", "summary.kept-3"].map(|name| project.read(name)), ["mine", "edited"]);
}

#[test]
fn a_designers_file_with_the_name_of_any_report_is_refused_before_the_run() {
    for command in COMMANDS {
        let (project, command) = (Project::with(SCENARIO), format!("{command} --scenario s.toml --out o"));
        project.sim(&command).exits(0);
        std::fs::remove_file(project.path(&format!("o/{LIST}"))).unwrap();
        let (names, before) = (names(&project), project.snapshot("o"));
        let ran = project.sim(&format!("{command} --playthroughs 1000000000")).exits(2);
        for name in names {
            assert_mentions(&ran.err, &[&format!("o/{name}: a file is there that sim did not write")]);
        }
        assert!(project.snapshot("o") == before);
    }
}

#[test]
fn in_the_default_folder_a_designers_file_is_kept_aside() {
    for out in ["", "--out ./reports/s/"] {
        let project = Project::with(SCENARIO);
        let own = ["j.xml", "loot.csv", "playthroughs.csv"];
        own.iter().for_each(|name| _ = project.write(&format!("reports/s/{name}"), name));
        project.write("reports/s/notes.txt", "notes").write("m.md", "mine");
        let command = format!("{RUN} {out} --junit reports/s/j.xml");
        project.sim(&format!("{command} --markdown m.md")).exits(2).complains(&["m.md: a file", "--markdown"]);
        project.sim(&command).exits(0).complains(&["loot.csv is not on sim's list", "kept as loot.kept-1.csv"]);
        assert_eq!(kept(&project, "reports/s"), own.map(|name| (name.into(), name.into())));
        assert_eq!(project.read("reports/s/notes.txt"), "notes");
    }
}

#[test]
fn a_default_folder_without_a_readable_list_loses_nothing_and_keeps_no_twins() {
    let project = Project::with(SCENARIO);
    project.sim(RUN).exits(0);
    let before = reports(&project, "reports/s");
    project.write(&format!("reports/s/{LIST}"), b"<<<<<<< ours\n\xff,\"").sim(&format!("{RUN} --seed 2")).exits(0);
    let (after, kept) = (reports(&project, "reports/s"), kept(&project, "reports/s"));
    assert!(before.iter().all(|file| after.contains(file) != kept.contains(file)) && !kept.is_empty());
}

#[test]
fn files_outside_the_folder_are_known_whatever_the_scenario_and_the_folder() {
    let project = Project::with(SCENARIO);
    project.write("other.toml", SCENARIO);
    let outside = "--set targets.t.minutes=3 --junit 'ci/a, \"b\".xml' --markdown m.md --xlsx b.xlsx";
    let outside = if cfg!(windows) { outside.replace('"', "") } else { outside.into() };
    for scenario in ["s.toml", "other.toml --seed 2", "s.toml --out o"] {
        assert_eq!(project.sim(&format!("--scenario {scenario} {outside}")).exits(0).err, "");
        _ = std::fs::remove_dir_all(project.path("reports"));
    }
    project.sim(&format!("{RUN} --junit ci/{LIST}")).exits(2).complains(&["start with .sim-"]);
}

#[test]
fn output_takes_a_file_that_is_on_no_list_only_if_it_says_the_same() {
    let project = Project::with(SCENARIO);
    project.write("same.json", project.sim("schema").out).write("other.json", "{}");
    project.sim("schema --output same.json").exits(0);
    project.sim("schema --output other.json").exits(2).complains(&["sim did not write", "--output"]);
}

#[test]
fn the_scenarios_that_sim_writes_report_to_a_folder_for_each_game() {
    let project = Project::with("");
    for (game, out, folder) in [("a", "", "a"), ("b", "", "b"), ("c", "c/out", "c/out"), ("d", "d/out", "d/out")] {
        project.write(&format!("{game}.toml"), format!("name = 'game {game}'\n{SCENARIO}"));
        let (option, home) = if out.is_empty() { ("", &*format!("reports/{game}")) } else { ("--out", out) };
        for command in ["--no-checks", "tune --knob targets.t.minutes=1..5:1", COMMANDS[6]] {
            project.sim(&format!("{command} --scenario {game}.toml {option} {out}")).exits(0);
        }
        project.write(&format!("{home}/tuned.kept-1.toml"), project.read(&format!("{home}/tuned.toml")));
        for name in ["resolved", "tuned", "tuned.kept-1", "optimized"] {
            let scenario = project.path(&format!("{home}/{name}.toml"));
            project.sim(&format!("--scenario '{}' --no-checks", scenario.display())).exits(0);
            assert_mentions(&project.read(&format!("reports/{folder}/{name}/run.csv")), &[&format!("game {game}")]);
        }
    }
}

#[test]
fn two_games_with_one_file_name_lose_nothing_to_each_other() {
    let project = Project::with("");
    project.write("a/s.toml", SCENARIO).write("b/s.toml", format!("name = 'b'\n{SCENARIO}"));
    let tune = |game: &str, to| project.sim(&format!("tune --scenario {game}/s.toml --knob targets.t.minutes=1..{to}"));
    tune("a", "5:1").exits(0);
    let first = project.read("reports/s/tuned.toml");
    tune("b", "5:1").exits(0).complains(&["tuned.toml is from another scenario of the same name"]);
    assert_eq!(project.read("reports/s/tuned.kept-1.toml"), first);
    assert_eq!(tune("a/../b", "9:4").exits(0).err, "");
    std::fs::rename(project.path("b"), project.path("moved")).unwrap();
    assert_eq!(tune("moved", "5:1").exits(0).err, "");
}

#[test]
fn two_reports_cannot_go_to_one_file_however_it_is_spelled() {
    let project = Project::with(SCENARIO);
    for options in [
        "--junit o/../o/metrics.csv",
        "--junit ./o/Metrics.csv",
        "--junit o/playthroughs.csv",
        "--junit x/../both --markdown both",
    ] {
        project.sim(&format!("{RUN} --out o {options}")).exits(2).complains(&["another report"]);
        assert_eq!(project.snapshot("").len(), 1);
    }
    project.sim(&format!("{RUN} --out o --junit o")).exits(2).complains(&["a folder has that name"]);
}

#[test]
fn an_empty_summary_is_filled_and_githubs_is_added_to() {
    let project = Project::with(SCENARIO);
    project.write("empty", "").sim(&format!("{RUN} --markdown empty")).exits(0);
    let summary = project.read("empty");
    assert_mentions(&summary, &["1 passed"]);
    project.write("step", "Built.\n");
    for _ in 0..2 {
        let mut command = project.command(&format!("{RUN} --markdown step"));
        assert!(command.env("GITHUB_STEP_SUMMARY", "step").output().unwrap().status.success());
    }
    assert_eq!(project.read("step"), format!("Built.\n\n{summary}\n{summary}"));
}

#[cfg(unix)]
#[test]
fn links_are_written_through_and_permissions_are_kept() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::with(SCENARIO);
    project.write("wiki/loot", "").write("o/flows.csv", "");
    for (target, link) in [("wiki/new.md", "m.md"), ("../wiki/loot", "o/loot.csv"), ("o", "alias"), ("ring", "ring")] {
        symlink(target, project.path(link)).unwrap();
    }
    let modes = [("wiki/loot", 0o600), ("o/flows.csv", 0o664)];
    modes.iter().for_each(|&(file, mode)| set_permissions(project.path(file), Permissions::from_mode(mode)).unwrap());
    project.sim(&format!("{RUN} --out o --markdown m.md")).exits(0);
    assert!(project.path("m.md").is_symlink() && project.path("o/loot.csv").is_symlink());
    assert_mentions(&(project.read("wiki/new.md") + &project.read("wiki/loot")), &["1 passed", "configured_share"]);
    assert_eq!(
        modes.map(|(file, _)| (file, project.path(file).metadata().unwrap().permissions().mode() & 0o777)),
        modes
    );

    project.sim(&format!("{RUN} --out o --junit alias/metrics.csv")).exits(2).complains(&["another report"]);
    project.sim(&format!("{RUN} --out o --junit ring")).exits(2).complains(&["in a circle"]);
    set_permissions(project.path("o/flows.csv"), Permissions::from_mode(0o444)).unwrap();
    project.sim(&format!("{RUN} --out o")).exits(2).complains(&["flows.csv: it is read-only"]);
}

#[test]
fn a_folders_own_resolved_toml_can_be_played_there_only_unchanged() {
    let project = Project::with(SCENARIO);
    project.sim(&format!("{RUN} --out o")).exits(0);
    project.sim("--scenario o/resolved.toml --out o").exits(0);
    project.sim("--scenario o/resolved.toml --out o --seed 2").exits(2).complains(&["an input"]);
}

#[test]
fn an_edited_resolved_toml_is_still_kept_after_it_was_played_into_its_own_folder() {
    let project = Project::with(SCENARIO);
    project.sim(&format!("{RUN} --out o")).exits(0);
    let edited = project.read("o/resolved.toml").replace("minutes = 3", "minutes = 4");
    project.write("o/resolved.toml", &edited).sim("--scenario o/resolved.toml --out o").exits(0);
    project.sim(&format!("{RUN} --out o")).exits(0);
    assert_eq!(project.read("o/resolved.kept-1.toml"), edited);
}

#[test]
fn edits_to_a_tuned_answer_outlive_any_later_tuning() {
    let project = Project::with(SCENARIO);
    project.sim(&format!("{TUNE}=1..5:1")).exits(0);
    let edit = |name: &str, line: &str| project.write(name, project.read(name) + line).read(name);
    let (scenario, sheet) = (edit("o/tuned.toml", "# agreed\n"), edit("o/tuned.csv", "crew.size,2,,\n"));

    project.sim(&format!("{TUNE}=1..2:1")).exits(1).complains(&["from an earlier tuning: tuned.toml and tuned.csv"]);
    assert_eq!([project.read("o/tuned.toml"), project.read("o/tuned.csv")], [&*scenario, &*sheet]);

    project
        .sim(&format!("{TUNE}=2..6:2"))
        .exits(0)
        .complains(&["kept as tuned.kept-1.toml", "kept as tuned.kept-1.csv"]);
    let second = edit("o/tuned.toml", "# agreed again\n");
    project.sim(&format!("{TUNE}=2..8:3")).exits(0);
    assert_eq!(project.sim(&format!("{TUNE}=2..10:4")).exits(0).err, "");
    let kept = ["1.csv", "1.toml", "2.toml"].map(|name| project.read(&format!("o/tuned.kept-{name}")));
    assert_eq!((kept, names(&project).len()), ([sheet, scenario, second], 6));
    let minutes = |file| project.value_of("targets.t.minutes", &format!("--scenario o/{file}.toml"));
    assert_eq!(["tuned.kept-1", "tuned.kept-2", "tuned"].map(minutes), [3.0, 4.0, 6.0]);
}
