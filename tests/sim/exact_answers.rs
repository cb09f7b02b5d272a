//! The cases with exact answers.

use balance_sim::Simulation;

use crate::support::*;

#[test]
fn every_exact_answer_is_matched_at_200_000_playthroughs() {
    let rows = parse_table(&std::fs::read_to_string(in_repository("tests/cases/expected.csv")).unwrap());
    assert!(rows.len() > 30);
    for rows in rows.chunk_by(|a, b| a["case"] == b["case"]) {
        let simulation = Simulation::load(case(&rows[0]["case"]), &["run.playthroughs=200000"]).unwrap();
        let findings = simulation.run().unwrap();
        for row in rows {
            let (found, metric) = (findings.metric(&row["policy"], &row["metric"]).unwrap(), &row["metric"]);
            let Ok(exact) = row["exact"].parse::<f64>() else {
                assert_eq!(found.value, None, "{row:?}");
                continue;
            };
            let error = match metric.rsplit('.').next().unwrap() {
                "p25" | "p50" | "min" | "max" => 0.0,
                // The error of a standard deviation, at the negative binomial's kurtosis of 4.5.
                "sd" => exact * (3.5 / (4.0 * found.n as f64)).sqrt(),
                _ => (found.high.unwrap() - found.low.unwrap()) / (2.0 * 1.96),
            };
            assert!((found.value.unwrap() - exact).abs() <= 4.0 * error, "{found:?} for {row:?}");
        }
    }
}

#[test]
fn one_playthrough_has_no_spread_and_a_missed_milestone_no_time() {
    let project =
        Project::with(&format!("run.max_raids = 3\nallow = ['unreachable']\nmilestones.far = 'raids >= 9'{BARE}"));
    project.sim("--scenario s.toml --playthroughs 1 --out o").exits(0).prints(&["never"]);
    let metrics = project.table("o/metrics.csv");
    let cells =
        |metric| ["value", "low", "high", "n"].map(|column| row(&metrics, &[("metric", metric)])[column].as_str());
    assert_eq!(cells("total.raids.mean"), ["3", "", "", "1"]);
    assert_eq!(cells("total.raids.sd"), ["#N/A", "", "", "1"]);
    assert_eq!(cells("far.raids.mean"), ["#N/A", "", "", "0"]);
    assert_eq!(cells("far.hours.p5"), ["#N/A", "", "", "1"]);
    assert_eq!(cells("far.reached")[..2], ["0", "0"]);
    for (name, bytes) in project.snapshot("o") {
        assert!(!["NaN", ",inf"].iter().any(|word| String::from_utf8_lossy(&bytes).contains(word)), "{name}");
    }
}

#[test]
fn past_65_536_distinct_values_percentiles_come_from_bins_and_the_run_says_so() {
    let project = Project::with(
        "run.max_raids = 1\nresources.gold.per_roll = [0, 1000000000]\ntargets.t.loot.gold = 1\n[policies.p]",
    );
    project.sim("--scenario s.toml --playthroughs 80000 --out o").exits(0).complains(&["bins", "total.looted.gold"]);
    // The median of 80,000 uniform draws has a standard error of 1 / (2 √80,000) of the range.
    assert_near(
        number(row(&project.table("o/metrics.csv"), &[("metric", "total.looted.gold.p50")]), "value"),
        5e8,
        4.0 * 1.77e6,
    );
    assert!(project.read("o/run.csv").contains("binned_percentiles"));
}
