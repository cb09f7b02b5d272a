//! `sim sweep`, `sensitivity` and `tune`, mostly on the case whose mean unlock time is 4 / p raids.

use crate::support::*;

const MEAN: &str = "unlock.distractor.raids.mean";
const CHANCE: &str = "targets.dump.recruit_chance";

fn recruits(bounds: &str) -> Project {
    let project = Project::new();
    project.write(
        "s.toml",
        format!(
            "extends = 'cases/recruits.toml'\nrun.playthroughs = 4000\nchecks.c = {{ metric = '{MEAN}', {bounds} }}"
        ),
    );
    project
}

#[test]
fn a_sweep_follows_the_exact_curve_and_judges_each_point() {
    let project = recruits("min = 12, max = 30");
    project.sim(&format!("sweep --scenario s.toml --vary {CHANCE}=0.1..0.4:0.1 --vary targets.dump.minutes=1,2 --metric {MEAN} --out o")).exits(0);
    let rows = project.table("o/sweep.csv");
    for row in &rows {
        assert_near(number(row, "value"), 4.0 / number(row, CHANCE), number(row, "high") - number(row, "low"));
    }
    let verdicts: Vec<_> = rows.iter().step_by(2).map(|row| (row[CHANCE].as_str(), row["checks"].as_str())).collect();
    assert_eq!(verdicts, [("0.1", "fail"), ("0.2", "pass"), ("0.3", "pass"), ("0.4", "fail")]);
    assert!(rows.chunks(2).all(|pair| pair[0]["value"] == pair[1]["value"]));
}

#[test]
fn a_sweep_is_refused_before_it_starts() {
    let project = recruits("max = 30");
    for (vary, cause) in [
        ("crew.max_roster=9,1", "2 starting units"),
        ("crew.size=1..200:1 --vary crew.max_roster=2..101:1", "20,000 points"),
        ("crew.size=1..3:0.5", "whole numbers"),
        ("crew.size=3..1:1", "backwards"),
        ("crew.max_roster=10,000", "commas separate"),
        ("targets.dump.minutes=1..3", "need a step"),
    ] {
        project
            .sim(&format!("sweep --scenario s.toml --playthroughs 1000000000 --metric {MEAN} --vary {vary}"))
            .exits(2)
            .complains(&[cause]);
    }
}

#[test]
fn sensitivity_finds_the_elasticity_and_sets_apart_what_has_no_effect() {
    let project = recruits("max = 30");
    let ran = project.sim(&format!("sensitivity --scenario s.toml --metric {MEAN} --defaults --out o")).exits(0);
    ran.prints(&["Cannot be told from zero:"]);
    let rows = project.table("o/sensitivity.csv");
    assert_eq!(
        ["key", "source", "down", "up"].map(|column| rows[0][column].as_str()),
        [CHANCE, "cases/recruits.toml:15", "0.09", "0.11"]
    );
    assert_near(number(&rows[0], "elasticity"), -1.0, 0.06);
    let moved = |key| ["down", "up", "effect"].map(|column| row(&rows, &[("key", key)])[column].as_str());
    assert_eq!(
        [moved("targets.dump.minutes"), moved("crew.size"), moved("units.hauler.start")],
        [["2.7", "3.3", "0"], ["2", "4", "0"], ["1", "2", "0"]]
    );
}

#[test]
fn sensitivity_keeps_to_one_file_and_lists_what_it_cannot_move() {
    let project = Project::new();
    let command = "sensitivity --scenario scenarios/expansion.toml --policy balanced --playthroughs 20 --metric total.raids.mean --out o";
    project.sim(&format!("{command} --from scenarios/base/design.toml")).exits(0);
    let rows = project.table("o/sensitivity.csv");
    assert!(rows.len() > 20 && rows.iter().all(|row| row["source"].starts_with("base/design.toml:")));
    let full = "resources.gold.start = 1e15\nstations.chest = { stores = 'gold', cap = 1e15 }";
    let ran = Project::with(&format!("{full}{BARE}"))
        .sim("sensitivity --scenario s.toml --playthroughs 2 --metric outcome.stuck");
    ran.exits(0).prints(&["Could not be moved - `stations.chest.cap`:", "above the cap"]);
    project.sim(&format!("{command} --only grid.cols")).exits(2).complains(&["geometry"]);
}

#[test]
fn tuning_finds_the_nearest_passing_value_and_both_files_carry_it() {
    let project = recruits("min = 19, max = 21");
    let before = project.read("s.toml");
    project.sim(&format!("tune --scenario s.toml --knob {CHANCE}=0.01..0.9 --knob targets.dump.minutes=1..9 --set crew.size=1 --out o")).exits(0);
    for arguments in ["--scenario o/tuned.toml", "--scenario s.toml --values o/tuned.csv"] {
        assert!((0.1905..=0.2).contains(&project.value_of(CHANCE, arguments)));
        assert_eq!(["targets.dump.minutes", "crew.size"].map(|key| project.value_of(key, arguments)), [3.0, 1.0]);
        project.sim(&format!("{arguments} --seed 5")).exits(0);
    }
    assert_eq!(project.read("s.toml"), before);
}

#[test]
fn tuning_keeps_to_the_step_changes_nothing_needlessly_and_admits_defeat() {
    let project = recruits("min = 19, max = 21");
    let tuned = || project.value_of(CHANCE, "--scenario o/tuned.toml");
    project.sim(&format!("tune --scenario s.toml --knob {CHANCE}=0.05..0.5:0.05 --out o")).exits(0);
    assert_eq!(tuned(), 0.2);
    project
        .sim(&format!("tune --scenario s.toml --set {CHANCE}=0.203 --knob {CHANCE}=0.05..0.5:0.05 --out o"))
        .exits(0)
        .prints(&["nothing was changed"]);
    assert_eq!(tuned(), 0.203);
    project.sim(&format!("tune --scenario s.toml --knob {CHANCE}=0.05..0.15 --out o")).exits(1).prints(&[
        "closest",
        "0.1 0.15",
        "`c` fails",
    ]);
    assert_eq!(tuned(), 0.203);
}

#[test]
fn tuning_leaves_room_around_a_bound_that_one_playthrough_breaks() {
    // Nobody may time out: 4 recruits within 60 raids. At p = 0.3 about one in a million misses, and at 0.2 one in 1,000.
    let project = Project::new();
    project.write("s.toml", "extends = 'cases/recruits.toml'\nrun = { playthroughs = 1000, max_raids = 60, until = 'recruits >= 4' }\nchecks.c = { metric = 'outcome.timed_out', max = 0 }");
    project.sim(&format!("tune --scenario s.toml --knob {CHANCE}=0.05..0.9 --out o")).exits(0);
    assert!((0.23..0.4).contains(&project.value_of(CHANCE, "--scenario o/tuned.toml")));
}
