//! `sim sensitivity`, `sweep`, `tune` and `compare` on families, in games without luck.

use crate::support::*;

const GOLD: &str = "total.final.gold.mean";

/// Ten raids, each of which brings 100 * 1 + 200 * 2 + 300 * 3 + 400 * 4 = 3,000 gold.
fn mines(more: &str) -> Project {
    let project = Project::with(&format!(
        "run = {{ playthroughs = 20, max_raids = 10 }}\nresources.gold = {{}}\npolicies.p = {{}}
        targets.t.then = ['gold += sum(mine.gold_rate * mine.shafts[2] for mine)']\neach.mine.file = 'mines.csv'\n{more}"
    ));
    project.write("mines.csv", "Name,GoldRate,Shafts,Depth\nA,100,9,5\n,,1,\nB,200,2,6\nC,300,3,7\nD,400,4,8\n");
    project
}

/// Each stage is cleared in the raid of its number, and `zenith` has its ids after those of all stages.
fn stages(more: &str) -> Project {
    Project::with(&format!(
        "run = {{ playthroughs = 20, max_raids = 10 }}\nconstants.stages = 3\nevents.zenith.when = 'raids >= 7'
        each.stage = {{ count = 'stages', events.clear.when = 'raids >= stage.number' }}\n{more}{BARE}"
    ))
}

fn effects(project: &Project, arguments: &str) -> Vec<(String, f64)> {
    project.sim(&format!("sensitivity --scenario s.toml --out o {arguments}")).exits(0);
    project.table("o/sensitivity.csv").iter().map(|row| (row["key"].clone(), number(row, "effect"))).collect()
}

#[test]
fn sensitivity_scales_the_columns_that_are_read() {
    // From 90% to 110% of 30,000.
    let columns = ["each.mine.scale.gold_rate", "each.mine.scale.shafts"].map(|key| (key.to_string(), 6_000.0));
    assert_eq!(effects(&mines(""), &format!("--metric {GOLD}")), columns);
}

#[test]
fn sensitivity_moves_the_cells_that_are_asked_for() {
    let (project, cell) = (mines(""), |key: &str, effect: f64| (format!("each.mine.rows.{key}"), effect));
    let rates = [("d", 32e2), ("c", 18e2), ("b", 8e2), ("a", 2e2)].map(|(it, by)| cell(&format!("{it}.gold_rate"), by));
    assert_eq!(effects(&project, &format!("--metric {GOLD} --only each.mine.rows.*.gold_rate")), rates);
    // A 1 only moves up.
    let shafts = [cell("a.shafts.2", 1_000.0), cell("a.shafts.1", 0.0)];
    assert_eq!(effects(&project, &format!("--metric {GOLD} --only each.mine.rows.a.shafts")), shafts);
    assert_eq!(effects(&project, &format!("--metric {GOLD} --from mines.csv")).len(), 9);
}

#[test]
fn a_cell_that_would_be_invalid_moves_to_one_side() {
    let project = mines("each.mine.purchases.dig.limit = '1 / (5 - mine.shafts[2])'");
    effects(&project, &format!("--metric {GOLD} --only each.mine.rows.d.shafts"));
    let rows = project.table("o/sensitivity.csv");
    assert_eq!(["down", "up", "effect"].map(|column| number(&rows[0], column)), [3.0, 4.0, 4_000.0]);
}

#[test]
fn sensitivity_follows_a_metric_by_its_name_when_members_come_and_go() {
    let project = stages("");
    for metric in ["first.zenith.raids.mean", "total.count.zenith.mean"] {
        assert_eq!(effects(&project, &format!("--metric {metric}")), [("constants.stages".into(), 0.0)]);
    }
    effects(&project, "--metric first.clear.3.raids.mean");
    let rows = project.table("o/sensitivity.csv");
    assert_eq!(["down", "up", "effect"].map(|column| number(&rows[0], column)), [3.0, 4.0, 0.0]);
}

#[test]
fn a_number_that_takes_the_metric_away_is_not_moved() {
    // A second copy gives the first another name.
    let scenario =
        "run.max_raids = 1\nconstants.n = 1\neach.gun = { rows.cannon = {}, copies = 'n', events.fire.on = 'raid' }";
    Project::with(&format!("{scenario}{BARE}"))
        .sim("sensitivity --scenario s.toml --playthroughs 20 --metric total.count.fire.cannon.mean")
        .exits(0)
        .prints(&["`constants.n`: once it is moved, the game has no `total.count.fire.cannon.mean`"]);
}

#[test]
fn a_sweep_varies_cells_columns_and_counts() {
    let values = |project: &Project, arguments: &str| {
        project.sim(&format!("sweep --scenario s.toml --out o {arguments}")).exits(0);
        project.table("o/sweep.csv").iter().map(|row| number(row, "value")).collect::<Vec<_>>()
    };
    let vary = "--vary each.mine.scale.gold_rate=1,2 --vary each.mine.rows.a.shafts.2=1..2";
    assert_eq!(values(&mines(""), &format!("--metric {GOLD} {vary}")), [30e3, 31e3, 60e3, 62e3]);
    assert_eq!(values(&stages(""), "--metric first.zenith.raids.mean --vary constants.stages=1,5"), [7.0; 2]);
    stages("")
        .sim("sweep --scenario s.toml --metric first.clear.3.raids.mean --vary constants.stages=2,3")
        .exits(2)
        .complains(&["unknown metric `first.clear.3.raids.mean`", "at the point `constants.stages=2`"]);
}

#[test]
fn the_tuned_files_hold_the_tuned_cell_or_column() {
    for (key, span, tuned) in [("scale.gold_rate", "0.5..2:0.1", 1.2), ("rows.a.shafts.2", "1..20", 7.0)] {
        let project = mines(&format!("checks.c = {{ metric = '{GOLD}', min = 35_500, max = 36_500 }}"));
        project.sim(&format!("tune --scenario s.toml --out o --knob each.mine.{key}={span}")).exits(0);
        for files in ["--scenario o/tuned.toml", "--scenario s.toml --values o/tuned.csv"] {
            assert_eq!(project.value_of(&format!("each.mine.{key}"), files), tuned);
            project.sim(&format!("{files} --out r")).exits(0);
        }
    }
}

#[test]
fn tune_changes_the_size_of_a_family_and_keeps_the_members_that_checks_name() {
    let checks = "measures.cleared = 'sum(count.clear for stage)'
        checks.five = { metric = 'measure.cleared.mean', min = 4.5, max = 5.5 }
        checks.third = { metric = 'first.clear.3.raids.mean', max = 4 }
        checks.zenith = { metric = 'first.zenith.raids.mean', min = 6.5 }";
    let project = stages(checks);
    project.sim("tune --scenario s.toml --out o --knob constants.stages=1..9").exits(0);
    assert_eq!(project.value_of("constants.stages", "--scenario o/tuned.toml"), 5.0);
}

#[test]
fn a_comparison_lists_few_cells_one_by_one_and_many_in_one_line() {
    let project = mines("");
    project.write("new.csv", "Name,Gold Rate,Shafts\nA,110,9\n,,2\nB,220,2.0\nC,330,3\nD,440,4\nE,1,1\n");
    project.write("new.toml", "extends = 's.toml'\neach.mine.file = 'new.csv'");
    let ran = project.sim("compare --scenario s.toml --with new.toml").exits(0).prints(&[
        "each.mine.rows 4 rows 5 rows",
        "each.mine.rows.*.gold_rate 4 cells, 100 to 400 4 cells, 110 to 440",
        "each.mine.rows.a.shafts.2 1 2",
        "not compared: the mine `e`.",
    ]);
    assert!(!ran.out.contains("rows.b.shafts"), "{}", ran.out);
    stages("").sim("compare --scenario s.toml --set constants.stages=4").exits(0).prints(&["compared: the stage `4`."]);
}

#[test]
fn a_comparison_notices_members_in_another_order() {
    let project = mines("");
    project.write("new.csv", "Name,GoldRate,Shafts,Depth\nB,200,2,6\nA,100,9,5\n,,1,\nC,300,3,7\nD,400,4,8\n");
    project.write("new.toml", "extends = 's.toml'\neach.mine.file = 'new.csv'");
    project.sim("compare --scenario s.toml --with new.toml").exits(0).prints(&["4 rows 4 rows, in another order"]);
}
