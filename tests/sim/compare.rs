//! `sim compare`.

use crate::support::*;

const BALANCED: &str = "compare --scenario scenarios/expansion.toml --policy balanced --playthroughs 2000 --out o";

#[test]
fn a_scenario_compared_with_itself_differs_by_exactly_zero() {
    let project = Project::new();
    project.sim(&format!("{BALANCED} --with scenarios/expansion.toml")).exits(0).prints(&["both sides are the same"]);
    for row in project.table("o/compare.csv").iter().filter(|row| row["before"] != "#N/A") {
        assert!(
            row["difference"] == "0" && ["", "0"].contains(&row["low"].as_str()) && row["low"] == row["high"],
            "{row:?}"
        );
        assert_eq!(row["change"], if row["low"].is_empty() { "" } else { "unclear" });
    }
}

#[test]
fn changes_apply_to_the_after_side_and_have_a_direction() {
    let project = Project::new();
    project.sim("compare --scenario cases/fixed_income.toml --playthroughs 50 --set resources.credits.per_roll=500 --markdown m.md --out o").exits(0);
    let rows = project.table("o/compare.csv");
    let cells = |metric| {
        ["before", "after", "difference", "change"].map(|column| row(&rows, &[("metric", metric)])[column].as_str())
    };
    assert_eq!(cells("full_unlock.hours.p50"), ["12.5", "6.25", "-6.25", "down"]);
    assert_eq!(cells("loot.run.credits.mean"), ["250", "500", "250", "up"]);
    assert_eq!(cells("full_unlock.raids.max"), ["300", "150", "-150", ""]);
    assert_mentions(
        &project.read("m.md"),
        &["| resources.credits.per_roll | 250 | 500 |", "| full_unlock | hours, median | down |"],
    );
}

#[test]
fn a_change_of_luck_alone_marks_nothing_up_or_down() {
    let project = Project::new();
    // Each target's luck follows its name, so this is the same game with other dice.
    for file in ["scenarios/expansion.toml", "scenarios/base/design.toml", "scenarios/base/assumptions.toml"] {
        project.write(&format!("renamed/{file}"), project.read(file).replace("rich_neighbor", "mansion"));
    }
    let ran = project.sim(&format!("{BALANCED} --with renamed/scenarios/expansion.toml")).exits(0);
    ran.prints(&["Only on the before side, and so not compared: the milestone `unlock.rich_neighbor` and the target `rich_neighbor`", "Only on the after side"]);
    let rows = project.table("o/compare.csv");
    assert!(rows.iter().filter(|row| row["change"] == "unclear" && row["difference"] != "0").count() > 200);
    assert_eq!(rows.iter().find(|row| ["up", "down"].contains(&row["change"].as_str())), None);
}

#[test]
fn a_policy_on_one_side_only_is_named() {
    let project = Project::new();
    project.write("fewer.toml", "extends = 'cases/vault.toml'\nremove = 'policies.miser'");
    project
        .sim("compare --scenario cases/vault.toml --with fewer.toml --playthroughs 50")
        .exits(0)
        .prints(&["the policy `miser`"]);
    project
        .sim("compare --scenario cases/vault.toml --with fewer.toml --policy miser")
        .exits(2)
        .complains(&["do not both have"]);
}
