//! The studies say only what was played, and put numbers on one scale. Luck plays no part, so arithmetic has the answers.

use crate::support::*;

/// The measure `m` is this formula of the constants.
fn measuring(formula: &str, constants: &str, more: &str) -> Project {
    Project::with(&format!(
        "run = {{ playthroughs = 20, max_raids = 1 }}\nconstants = {{ {constants} }}\nmeasures.m = '{formula}'\n{more}{BARE}"
    ))
}

const SENSITIVITY: &str = "sensitivity --scenario s.toml --metric measure.m.mean --out o";

fn keys(project: &Project) -> Vec<String> {
    project.table("o/sensitivity.csv").iter().map(|row| row["key"].clone()).collect()
}

#[test]
fn sensitivity_moves_defaults_only_when_asked() {
    let project = measuring("a", "a = 10", "");
    project.sim(SENSITIVITY).exits(0).prints(&["--defaults adds"]);
    assert_eq!(keys(&project), ["constants.a"]);
    for asked in ["--defaults", "--only crew", "--only crew.extra_rolls"] {
        assert!(!project.sim(&format!("{SENSITIVITY} {asked}")).exits(0).out.contains("--defaults"));
        assert!(keys(&project).contains(&"crew.extra_rolls".into()), "{asked}");
    }
    let nothing_written = Project::with(BARE);
    nothing_written.sim("sensitivity --scenario s.toml --playthroughs 2 --metric total.minutes.mean --out o").exits(0);
    assert_eq!(keys(&nothing_written)[0], "targets.t.minutes");
}

#[test]
fn a_large_move_does_not_outrank_a_small_one_for_its_size_and_nothing_is_switched_off() {
    // Of the 100, `small` makes 20 and `large` 80. Doubling the first adds 20, and 72 to 88 only 16.
    let project = measuring("20 * small + large + 1000 * off", "small = 1, large = 80, off = 0", "");
    project.sim(SENSITIVITY).exits(0).prints(&[
        "constants.large 72 → 88 +16 16 to 16 0.8 constants.small 1 → 2 +20 20 to 20 0.2 These are 0 now",
        "constants.off -1 → 1 +2,000",
    ]);
    let rows = project.table("o/sensitivity.csv");
    let cells: Vec<_> = rows.iter().map(|row| ["key", "down", "scaled_effect"].map(|it| row[it].as_str())).collect();
    assert_eq!(cells, [["constants.large", "72", "8"], ["constants.small", "1", "2"], ["constants.off", "-1", "#N/A"]]);
    assert_mentions(&project.read("o/sensitivity.html"), &[">-8 / +8<", ">+2<"]);
    project.sim(&format!("{SENSITIVITY} --by 100%")).exits(0).prints(&["constants.small 0 → 2 +40"]);
}

#[test]
fn a_metric_at_zero_has_no_elasticity_and_is_ranked_all_the_same() {
    let project = measuring("20 * small + large - 100", "small = 1, large = 80", "");
    project.sim(SENSITIVITY).exits(0).prints(&["Per +10%", "+16 16 to 16 +8 constants.small 1 → 2 +20 20 to 20 +2"]);
}

#[test]
fn sides_that_disagree_are_shown_apart_and_do_not_cancel() {
    let formula = "100 - 5 * max(peak - 10, 10 - peak) + 3 * min(capped, 10) + straight";
    let project = measuring(formula, "peak = 10, capped = 10, straight = 10", "");
    project.sim(SENSITIVITY).exits(0).prints(&[
        "constants.peak 10 → 9 -5 -5 to -5 0.36 constants.peak 10 → 11 -5 -5 to -5 -0.36",
        "constants.capped 10 → 9 -3 -3 to -3 0.21 constants.capped 10 → 11 0 0 to 0 0 constants.straight 9 → 11 +2",
    ]);
    let rows = project.table("o/sensitivity.csv");
    let columns = ["effect", "down_effect", "up_effect", "sides"];
    let cells: Vec<_> = rows.iter().map(|row| columns.map(|column| row[column].as_str())).collect();
    assert_eq!(cells, [["0", "-5", "-5", "disagree"], ["3", "-3", "0", "disagree"], ["2", "-1", "1", ""]]);
}

#[test]
fn a_side_without_the_metric_does_not_hide_the_other() {
    let project = Project::with(&format!(
        "run = {{ playthroughs = 5, max_raids = 10 }}\nconstants.goal = 10\nmilestones.done = 'raids >= goal'{BARE}"
    ));
    let command = "sensitivity --scenario s.toml --metric done.raids.p50";
    project.sim(command).exits(0).prints(&["constants.goal 10 → 9 -1", "10 → 11 never", "does not exist on at least"]);
    project
        .sim(&format!("{command} --set constants.goal=11"))
        .exits(0)
        .prints(&["exists only after a move of: `constants.goal`"]);
}

#[test]
fn the_interval_of_each_side_holds_its_exact_effect() {
    // The mean is 4 / p raids.
    let project = Project::new();
    let study = "--only targets.dump.recruit_chance --metric unlock.distractor.raids.mean --by 50% --playthroughs 4000";
    project.sim(&format!("sensitivity --scenario cases/recruits.toml {study} --out o")).exits(0);
    let row = &project.table("o/sensitivity.csv")[0];
    for (side, exact) in [("down", 4.0 / 0.05 - 40.0), ("up", 4.0 / 0.15 - 40.0)] {
        let [effect, low, high] = ["effect", "low", "high"].map(|part| number(row, &format!("{side}_{part}")));
        assert!(low < effect && effect < high && high - low < 3.0, "{row:?}");
        assert_near(effect, exact, high - low);
    }
    assert_eq!(row["sides"], "disagree");
}

#[test]
fn a_value_and_a_part_of_it_cannot_both_be_varied_or_tuned() {
    let more = "variables.v = 1\nchecks.c = { metric = 'measure.m.mean', min = 9 }";
    let project = measuring("a[1]", "a = [1, 2]", more);
    for (one, other, cause) in [
        ("targets.t.loot_rolls.max", "targets.t.loot_rolls", "`targets.t.loot_rolls.min` and"),
        ("targets.t.loot_rolls", "targets.t.loot_rolls.min", "which holds it"),
        ("variables.v.start", "variables.v", "which holds it"),
        ("constants.a.1", "constants.a.01", "twice"),
    ] {
        for study in [
            format!("sweep --metric measure.m.mean --vary {one}=1..2 --vary {other}=1..2"),
            format!("tune --knob {one}=1..2 --knob {other}=1..2"),
        ] {
            project.sim(&format!("{study} --scenario s.toml")).exits(2).complains(&[cause]);
        }
    }
    let ends = "--vary targets.t.loot_rolls.min=1,2 --vary targets.t.loot_rolls.max=3,4";
    project.sim(&format!("sweep --scenario s.toml --metric measure.m.mean {ends}")).exits(0);
}

#[test]
fn a_sweep_says_which_seeds_and_how_many_playthroughs_it_played() {
    let project = measuring("a", "a = 1", "");
    for (vary, said) in [
        ("run.seed=4,5", "20 playthroughs, seeds 4 and 5. 2 points across `run.seed`, each with its own luck."),
        ("run.seed=4,5 --vary constants.a=1,2", "Only those with the same seed share their luck."),
        (
            "run.seed=7 --vary constants.a=1,2",
            "seed 7. 2 points across `run.seed` and `constants.a`, all with the same",
        ),
        ("run.playthroughs=3,5", "3 to 5 playthroughs, seed 1."),
    ] {
        project.sim(&format!("sweep --scenario s.toml --metric measure.m.mean --vary {vary}")).exits(0).prints(&[said]);
    }
}

#[test]
fn a_column_of_a_sweep_keeps_to_its_policy_where_a_variant_has_others() {
    let project = measuring("v", "a = 1", "variables.v = 0");
    let vary = "--vary 'policies={ a.variables.v = 1, p.variables.v = 2 }'";
    project.sim(&format!("sweep --scenario s.toml --metric measure.m.mean {vary} --out o")).exits(0);
    assert_eq!(row(&project.table("o/sweep.csv"), &[("policy", "p")])["value"], "2");
}

#[test]
fn tuning_or_sweeping_one_policy_names_the_checks_that_it_skips_and_breaks() {
    let checks = "policies.q = {}\nchecks.high = { metric = 'measure.m.mean', policy = 'p', min = 4.5 }
        checks.low = { metric = 'measure.m.mean', policy = 'q', max = 2 }\n";
    let project = measuring("a", "a = 1", checks);
    let tune = "tune --scenario s.toml --policy p --knob constants.a=1..9 --out o";
    let ran = project.sim(tune).exits(0).prints(&["FAIL low q 1 5 at most 2"]);
    for text in [ran.out, project.read("o/tuned.toml")] {
        assert_mentions(&text, &["every check of the chosen policies", "These values break `low` for `q`"]);
    }
    assert_mentions(&project.read("o/tune.html"), &["These values break"]);
    project.sim(&format!("{tune} --set constants.a=3")).exits(0).prints(&["Still failing: `low` for `q`"]);
    project.sim(&format!("{tune} --set constants.a=6")).exits(0).prints(&["already", "search: `low` for `q`"]);
    let sweep = "sweep --scenario s.toml --metric measure.m.mean --vary constants.a=5,6";
    project.sim(&format!("{sweep} --policy p")).exits(0).prints(&["--policy leaves out: `low` for `q`"]);
    assert!(!project.sim(sweep).exits(0).out.contains("leaves out"));
}

#[test]
fn fewest_changes_as_few_knobs_as_can_reach_the_bound() {
    let knobs: String = ["a", "b", "c", "d"].map(|name| format!(" --knob constants.{name}=0..10")).concat();
    for (least, fewest, said) in [
        (23.5, 1, "Each of 2 knobs is enough alone"),
        (35.5, 1, "Only one knob was found to be enough alone. Enough alone Was Tuned"),
        (59.5, 2, "No answer was found with one knob alone."),
        (79.5, 3, "nor with any 2 of them"),
    ] {
        // At their most, the knobs add 40, 30, 20 and 10.
        let check = format!("checks.c = {{ metric = 'measure.m.mean', min = {least} }}");
        let project = measuring("4 * a + 3 * b + 2 * c + d", "a = 0, b = 0, c = 0, d = 0", &check);
        let changed = |flag: &str| {
            let ran = project.sim(&format!("tune --scenario s.toml{knobs} {flag} --out o")).exits(0);
            project.sim("--scenario o/tuned.toml").exits(0);
            (project.table("o/tuned.csv").iter().filter(|row| row["value"] != row["was"]).count(), ran)
        };
        let [(nearest, plain), (found, ran)] = ["", "--fewest"].map(changed);
        assert!(nearest > fewest && found == fewest, "{least}: {nearest} and {found}");
        plain.prints(&["--fewest looks for"]);
        let ran = ran.prints(&[said]);
        if least == 23.5 {
            ran.prints(&["constants.a 0 6 constants.b 0 8"]);
        }
    }
    let hopeless =
        measuring("a + b + c + d", "a = 0, b = 0, c = 0, d = 0", "checks.c = { metric = 'measure.m.mean', min = 41 }");
    hopeless.sim(&format!("tune --scenario s.toml{knobs} --fewest")).exits(1).prints(&["closest"]);
}
