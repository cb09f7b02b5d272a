//! Paths, devices, batch files and held files, as they come up on Windows.

use crate::support::*;

#[test]
fn a_pasted_path_is_shown_mended() {
    for (line, mended) in [
        (r#"tables.targets.file = "data\DT_Targets.csv""#, r#"tables.targets.file = "data/DT_Targets.csv""#),
        (r#"tables.targets.file = "data\targets.csv""#, r#"tables.targets.file = "data/targets.csv""#),
        (r#"each.hero.file = ["data\new.csv"]"#, r#"each.hero.file = ["data/new.csv"]"#),
        (r#"extends = "C:\Users\me\base.toml""#, r#"extends = "C:/Users/me/base.toml""#),
        (r#"extends = "\\server\games\base.toml""#, r#"extends = "//server/games/base.toml""#),
    ] {
        let ran = Project::with(&format!("{line}{BARE}")).sim("validate --scenario s.toml").exits(2);
        assert_eq!(
            ran.complains(&["s.toml:1", "a backslash between double quotes", mended])
                .err
                .matches("a backslash")
                .count(),
            1
        );
    }
}

#[test]
fn backslashes_that_toml_keeps_work_on_every_system() {
    for path in [r"'data\targets.csv'", r#""data\\targets.csv""#] {
        let project = Project::with(&format!("tables.targets.file = {path}\n[policies.p]"));
        project.write("data/targets.csv", "Name,Minutes\nmill,3").sim("validate --scenario s.toml").exits(0);
    }
}

#[test]
fn no_printed_command_has_a_percent_sign_for_a_batch_file_to_swallow() {
    let project = Project::with(
        "run = { playthroughs = 2, max_raids = 1, until = 'raids > 1' }\nconstants = { a = 0.5, b = 0.5 }
        measures.m = 'a + b'\n[targets.t]\n[policies.p]",
    );
    let command = |sets: &str| {
        let ran = project.sim(&format!("--scenario s.toml {sets} --out o")).exits(0);
        ran.err.lines().find(|line| line.starts_with("  sim trace")).unwrap().to_string()
    };
    assert_mentions(
        &command("--set constants.a=10% --set constants.b=16.5%"),
        &["constants.a=0.1 --set constants.b=0.165"],
    );
    assert_mentions(&command("--set 'measures.m=a + b + 5%'"), &["--scenario o/resolved.toml --policy"]);
}

#[cfg(windows)]
#[test]
fn nul_is_a_device() {
    let project = Project::with(BARE);
    project.sim("--scenario s.toml --playthroughs 2 --out o --markdown NUL").exits(0);
    let names = project.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.collect::<Vec<_>>(), ["o", "s.toml"]);
}

/// Lets no other program open it.
#[cfg(windows)]
fn hold(project: &Project, name: &str) -> std::fs::File {
    use std::os::windows::fs::OpenOptionsExt;
    std::fs::File::options().read(true).share_mode(0).open(project.path(name)).unwrap()
}

#[cfg(windows)]
#[test]
fn an_input_that_another_program_holds_is_named_as_such() {
    let project = Project::with(BARE);
    let _held = hold(&project, "s.toml");
    project.sim("validate --scenario s.toml").exits(2).complains(&["s.toml: another program has it open"]);
}

#[cfg(windows)]
#[test]
fn a_written_scenario_names_its_base_plainly() {
    let project = Project::new();
    let (scenario, out) = (project.path("scenarios/first.toml"), project.path("o"));
    let options = "--playthroughs 300 --knob grid.tiers.far.cost=500..3000 --set grid.tiers.far.cost=2500";
    project.sim(&format!("tune --scenario '{}' --out '{}' {options}", scenario.display(), out.display())).exits(0);
    assert_mentions(&project.read("o/tuned.toml"), &["extends = \"../scenarios/first.toml\""]);
}
