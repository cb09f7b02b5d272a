//! `sim trace`.

use crate::support::*;

const CASUAL: &str = "--scenario scenarios/expansion.toml --policy casual --playthroughs 300 --out o";

#[test]
fn a_trace_agrees_with_its_row_of_playthroughs_csv() {
    let project = Project::new();
    project.sim(&format!("{CASUAL} --raw")).exits(0);
    for record in project.table("o/playthroughs.csv").iter().step_by(7) {
        project.sim(&format!("trace {CASUAL} --quiet --playthrough {}", record["playthrough"])).exits(0);
        let raids = project.table("o/trace.csv");
        let (last, sum) =
            (raids.last().unwrap(), |column: &str| raids.iter().map(|raid| number(raid, column)).sum::<f64>());
        assert_eq!(
            [raids.len() as f64, number(last, "minutes"), sum("deserters")],
            ["raids", "minutes", "deserters"].map(|total| number(record, &format!("total.{total}")))
        );
        for resource in ["food", "valuables", "currency", "credits"] {
            let told = [
                number(last, &format!("stock.{resource}")),
                sum(&format!("looted.{resource}")),
                sum(&format!("wasted.{resource}")),
            ];
            assert_eq!(
                told,
                ["final", "looted", "wasted"].map(|entry| number(record, &format!("total.{entry}.{resource}")))
            );
        }
        for raid in &raids {
            raid["reached"]
                .split(" / ")
                .filter(|name| !name.is_empty())
                .for_each(|name| assert_eq!(record[&format!("{name}.raids")], raid["raid"]));
        }
    }
}

#[test]
fn pick_finds_the_player_behind_a_percentile() {
    let project = Project::new();
    project.sim(CASUAL).exits(0);
    let slow = number(row(&project.table("o/metrics.csv"), &[("metric", "full_unlock.raids.p95")]), "value");
    let ran = project.sim(&format!("trace {CASUAL} --pick full_unlock.raids.p95")).exits(0);
    ran.prints(&[
        "Chosen by line 2: rich_neighbor",
        "random_raid_chance",
        "Crew",
        "against a threshold of",
        "Upkeep",
        "Bought cell D1",
        "Finished after",
    ]);
    assert_eq!(
        number(
            project.table("o/trace.csv").iter().find(|raid| raid["reached"].contains("full_unlock")).unwrap(),
            "raid"
        ),
        slow
    );
    project
        .sim(&format!("trace {CASUAL} --pick first.distractor.raids.p99"))
        .exits(0)
        .prints(&["does not exist", "This player never did"]);
    project.sim(&format!("trace {CASUAL} --pick outcome.stuck")).exits(2).complains(&["none of the 300 playthroughs"]);
    project.sim(&format!("trace {CASUAL} --pick loot.dump.food.mean")).exits(2).complains(&["no single playthrough"]);
}

#[test]
fn a_stuck_player_is_told_what_they_could_not_pay_for() {
    let project = Project::with(
        "resources.key.start = 5\ntargets = { door.cost.key = 2, gate.unlock = 'raids >= 9' }\n[policies.p]",
    );
    let ran = project.sim("trace --scenario s.toml --pick outcome.stuck").exits(0);
    ran.prints(&[
        "Stuck after 2 raids",
        "Cannot pay for `door`: it costs 2 key, and the player has 1 key",
        "`gate` is locked until \"raids >= 9\"",
    ]);
}

#[test]
fn each_encounter_is_told_with_a_threshold_that_fits_its_outcome() {
    let ran = Project::new()
        .sim("trace --scenario cases/dog.toml --playthrough 3 --set run.max_raids=200")
        .exits(0)
        .prints(&["auto-pass"]);
    let alarms: Vec<&str> = ran.out.lines().filter(|line| line.contains("alarm:")).collect();
    assert!(alarms.len() > 100);
    for line in alarms {
        let numbers: Vec<u32> = line.split([' ', ':']).filter_map(|word| word.parse().ok()).collect();
        assert!((25..=30).contains(&numbers[1]) && (numbers[0] >= numbers[1]) == line.ends_with("passed"), "{line}");
    }
}
