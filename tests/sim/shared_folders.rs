//! A folder of reports that a spreadsheet, a second run or a signal gets at too.

use std::fs::File;
use std::process::Stdio;

use crate::support::*;

const FIRST: &str = "--scenario scenarios/first.toml --playthroughs 200 --allow-unsure";
const ENDLESS: &str = "--scenario scenarios/first.toml --playthroughs 1000000000 --threads 1";

fn with_reports() -> (Project, Vec<(String, Vec<u8>)>) {
    let project = Project::new();
    project.sim(&format!("{FIRST} --raw --out o")).exits(0);
    let reports = project.snapshot("o");
    (project, reports)
}

fn locked(project: &Project, name: &str) -> File {
    let file = File::open(project.path(name)).unwrap();
    file.lock().unwrap();
    file
}

#[test]
fn a_locked_file_is_found_before_the_run_even_if_it_would_only_be_removed() {
    let (project, before) = with_reports();
    for name in ["o/loot.csv", "o/playthroughs.csv"] {
        let _open = locked(&project, name);
        project.sim(&format!("{ENDLESS} --out o")).exits(2).complains(&[name, "close it in Excel"]);
    }
    assert!(project.snapshot("o") == before);
}

#[test]
fn runs_at_once_leave_the_files_of_just_one() {
    let project = Project::new();
    let options = ["--seed 1 --raw", "--seed 2 --no-checks", "--seed 3", "--seed 4 --raw --csv-style semicolon"];
    let alone = options.map(|options| {
        project.sim(&format!("{FIRST} {options} --out alone")).exits(0);
        project.snapshot("alone")
    });
    for _ in 0..5 {
        let start =
            |options| project.command(&format!("{FIRST} {options} --out o")).stdout(Stdio::null()).spawn().unwrap();
        assert_eq!(options.map(start).map(|mut run| run.wait().unwrap().code()), [Some(0); 4]);
        assert!(alone.contains(&project.snapshot("o")));
    }
}

#[test]
fn runs_at_once_that_share_a_folder_all_get_on_its_list() {
    let project = Project::new();
    for seed in 1..3 {
        let start = |run| {
            let mut command = project.command(&format!("{FIRST} --seed {seed} --out o{run} --markdown ci/{run}.md"));
            command.stdout(Stdio::null()).spawn().unwrap()
        };
        assert_eq!([1, 2, 3, 4].map(start).map(|mut run| run.wait().unwrap().code()), [Some(0); 4]);
    }
    assert_eq!(project.snapshot("ci").len(), 4 + 1);
}

#[test]
fn a_swap_that_was_cut_short_is_reported_until_that_command_runs_again() {
    let (project, _) = with_reports();
    project.write("o/INCOMPLETE-sim-run.txt", "").write("o/.sim-lock", "").write("o/.sim-unfinished-x", "");
    for name in [".sim-checksums", "loot.csv", "playthroughs.csv"] {
        std::fs::rename(project.path(&format!("o/{name}")), project.path(&format!("o/.sim-earlier-{name}"))).unwrap();
    }
    let warning = ["was cut short", "o/INCOMPLETE-sim-run.txt"];
    project
        .sim("trace --scenario scenarios/first.toml --policy bold --playthrough 0 --out o")
        .exits(0)
        .complains(&warning);
    std::fs::remove_file(project.path("o/trace.csv")).unwrap();
    project.sim(&format!("{FIRST} --out o")).exits(0).complains(&warning);
    project.sim(&format!("{FIRST} --out whole")).exits(0);
    assert!(project.snapshot("o") == project.snapshot("whole"));
}

#[cfg(unix)]
mod on_unix {
    use std::process::{Child, Command};

    use super::*;

    /// A run that has begun, and cannot finish until somebody reads its summary from the pipe.
    fn held_up(project: &Project, launcher: &str) -> Child {
        assert!(Command::new("mkfifo").arg(project.path("pipe")).status().unwrap().success());
        let mut run = Command::new(launcher)
            .arg(env!("CARGO_BIN_EXE_sim"))
            .args(format!("{FIRST} --seed 2 --out o --markdown pipe").split(' '))
            .current_dir(project.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let is_temporary =
            |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with(".sim-unfinished-");
        while !project.path("o").read_dir().unwrap().flatten().any(is_temporary) {
            assert_eq!(run.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        run
    }

    fn let_finish(project: &Project, run: Child) -> Ran {
        // Opened both ways, it waits for no writer, so a run that has died fails the test and does not hang it.
        let _pipe = File::options().read(true).write(true).open(project.path("pipe")).unwrap();
        let output = run.wait_with_output().unwrap();
        Ran { code: output.status.code(), out: String::new(), err: String::from_utf8(output.stderr).unwrap() }
    }

    fn signal(run: &Child, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", run.id())]).status().unwrap().success());
    }

    #[test]
    fn the_lock_file_of_a_spreadsheet_counts_as_a_lock() {
        for sign in [".~lock.loot.csv#", "~$loot.csv"] {
            let (project, _) = with_reports();
            project.write(&format!("o/{sign}"), "someone");
            project.sim(&format!("{ENDLESS} --out o")).exits(2).complains(&["o/loot.csv", "close it in Excel", sign]);
        }
    }

    #[test]
    fn a_file_that_is_locked_during_the_run_leaves_the_earlier_reports_whole() {
        let (project, before) = with_reports();
        let run = held_up(&project, "env");
        let _open = locked(&project, "o/loot.csv");
        let_finish(&project, run).exits(2).complains(&["o/loot.csv", "close it in Excel"]);
        assert!(project.snapshot("o") == before);
    }

    #[test]
    fn a_file_that_a_designer_saves_during_the_run_is_not_replaced() {
        let (project, _) = with_reports();
        let run = held_up(&project, "env");
        project.write("o/loot.csv", "edited");
        let_finish(&project, run).exits(0).complains(&["has been edited"]);
        assert_eq!(project.read("o/loot.kept-1.csv"), "edited");

        let project = Project::new();
        std::fs::create_dir(project.path("o")).unwrap();
        let run = held_up(&project, "env");
        project.write("o/loot.csv", "mine");
        let_finish(&project, run).exits(2).complains(&["sim did not write"]);
        assert_eq!(project.snapshot("o"), [("loot.csv".into(), b"mine".into())]);
    }

    #[test]
    fn the_run_that_ends_last_removes_what_another_wrote_meanwhile() {
        let project = Project::new();
        project.sim(&format!("{FIRST} --seed 2 --out o")).exits(0);
        let (alone, run) = (project.snapshot("o"), held_up(&project, "env"));
        project.sim(&format!("{FIRST} --raw --out o")).exits(0);
        let_finish(&project, run).exits(0);
        assert!(project.snapshot("o") == alone);
    }

    #[test]
    fn under_nohup_a_hang_up_does_not_end_the_run() {
        let (project, before) = with_reports();
        let run = held_up(&project, "nohup");
        signal(&run, "HUP");
        let_finish(&project, run).exits(0);
        assert!(project.snapshot("o") != before);
    }

    #[test]
    fn under_nohup_a_kill_still_ends_it_tidily() {
        let (project, before) = with_reports();
        let mut run = held_up(&project, "nohup");
        signal(&run, "TERM");
        assert_eq!(run.wait().unwrap().code(), Some(130));
        assert!(project.snapshot("o") == before);
    }
}
