//! What version 0.1.0 offered still works. Its files in `tests/released/0.1.0` are never renewed.

use std::collections::HashMap;
use std::path::Path;

use balance_sim::{CheckResult, Error, Estimate, Findings, Simulation, Verdict};

use crate::support::*;

const RELEASE: &str = "tests/released/0.1.0";
const STATS: [&str; 12] = ["mean", "sd", "min", "max", "p5", "p10", "p25", "p50", "p75", "p90", "p95", "p99"];

fn kept(name: &str) -> String {
    std::fs::read_to_string(in_repository(RELEASE).join(name)).unwrap()
}

/// Runs `sim` among the kept files, and writes to the project's folder `o`.
fn run_kept(project: &Project, arguments: &str) {
    let mut command = project.command(&format!("{arguments} --quiet --csv-style plain --out"));
    let output = command.arg(project.path("o")).current_dir(in_repository(RELEASE)).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
}

/// A mean of a few hundred rare events has no normal error, so this is wider than a test of one number would be.
fn agree(then: &Row, now: &Row) -> bool {
    let reach = |row: &Row| {
        let value = row["value"].parse::<f64>().ok();
        let end = |column: &str, far: f64| match (row[column].parse::<f64>(), value) {
            (Ok(end), Some(value)) => value + 2.0 * (end - value),
            (end, _) => end.unwrap_or(far),
        };
        (end("low", f64::NEG_INFINITY), end("high", f64::INFINITY))
    };
    let ((low, high), (later_low, later_high)) = (reach(then), reach(now));
    let is_too_rare = number(then, "n") < 200.0;
    let is_gone = now["value"] == "#N/A" && !then["high"].is_empty();
    is_too_rare || !is_gone && low <= later_high + 1e-9 && later_low <= high + 1e-9
}

/// Plays a kept run again, and returns those of its results that do not agree, each beside today's.
fn disagreements(run: &Row, results: Vec<Row>, playthroughs: u32) -> Vec<(Row, Row)> {
    let project = Project::with("");
    run_kept(&project, &format!("{} --playthroughs {playthroughs} --no-checks", run["arguments"]));
    let rows = project.table("o/metrics.csv");
    let now: HashMap<_, _> = rows.iter().map(|row| ((&row["policy"], row["metric"].clone()), row)).collect();
    let beside_todays = |then: Row| {
        let find = |metric: String| {
            Row::clone(
                now.get(&(&then["policy"], metric.clone())).unwrap_or_else(|| panic!("{metric} is gone: {run:?}")),
            )
        };
        if let Some((series, "mean" | "p50")) = then["metric"].rsplit_once('.') {
            STATS.iter().for_each(|stat| _ = find(format!("{series}.{stat}")));
        }
        let found = find(then["metric"].clone());
        (then, found)
    };
    results.into_iter().map(beside_todays).filter(|(then, now)| !agree(then, now)).collect()
}

#[test]
fn its_scenarios_and_the_files_that_it_wrote_give_the_same_results() {
    for run in parse_table(&kept("runs.csv")) {
        let results = parse_table(&kept(&format!("results/{}.csv", run["results"])));
        // A median that moves in steps may have no interval to widen. More play undoes bad luck, and not a real shift.
        let in_doubt: Vec<Row> = disagreements(&run, results, 10_000).into_iter().map(|(then, _)| then).collect();
        if !in_doubt.is_empty() {
            assert_eq!(disagreements(&run, in_doubt, 100_000), [], "{run:?}");
        }
    }
}

#[test]
fn its_scenarios_still_pass_strict_validation_and_their_checks() {
    let project = Project::with("");
    for name in ["first", "grid_only", "expansion", "summed_stats", "every_key"] {
        let scenario = in_repository(RELEASE).join(format!("scenarios/{name}.toml"));
        project.sim(&format!("validate --strict --scenario '{}'", scenario.display())).exits(0);
        run_kept(&project, &format!("--scenario scenarios/{name}.toml --playthroughs 2000"));
    }
}

#[test]
fn its_commands_keep_their_flags() {
    let project = Project::with("");
    for (command, flags) in kept("flags.txt").lines().map(|line| line.split_once(": ").unwrap()) {
        let help = project.sim(&format!("{} -h", &command["sim".len()..])).exits(0).out;
        let words: Vec<&str> = help.split([' ', ',', '\n', '\r']).collect();
        flags.split(' ').for_each(|flag| assert!(words.contains(&flag), "{command} {flag}"));
    }
}

#[test]
fn its_files_are_still_written_and_new_columns_come_after_the_old() {
    let project = Project::with("");
    for command in [
        "--raw",
        "trace --policy bold --playthrough 0",
        "compare --set crew.size=1",
        "sweep --vary crew.size=1,2 --metric outcome.stuck",
        "sensitivity --only crew --metric total.raids.mean",
        "tune --knob crew.size=1..3",
    ] {
        run_kept(&project, &format!("{command} --scenario scenarios/first.toml --playthroughs 100"));
    }
    for line in kept("files.txt").lines() {
        let (name, columns) = line.split_once(' ').unwrap_or((line, ""));
        let text = project.read(&format!("o/{name}"));
        let header = text.lines().next().unwrap();
        assert!(columns.is_empty() || format!("{header},").starts_with(&format!("{columns},")), "{name}: {header}");
    }
}

#[test]
fn a_program_on_its_rust_items_compiles_and_runs() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    fn is_shareable<T: Send + Sync + std::fmt::Debug>(_: &T) {}
    let _: fn() -> std::process::ExitCode = balance_sim::main;

    let simulation: Simulation =
        Simulation::load(in_repository(RELEASE).join("scenarios/grid_only.toml"), &["run.playthroughs=500"])?;
    let warnings: Vec<(&'static str, String)> = simulation.warnings();
    let findings: Findings<'_> = simulation.run()?;
    let Estimate { value, low, high, n, .. }: Estimate = findings.metric("buyer", "total.spent.credits.p50")?;
    assert_eq!((warnings.len(), [value, low, high], n), (0, [Some(75_000.0); 3], 500_u64));
    is_shareable(&(&simulation, &findings));

    let checks: Vec<CheckResult> = findings.checks()?;
    let CheckResult { check, policy, verdict, estimate, playthroughs, reason, .. } = checks[0].clone();
    assert_eq!([check, policy, reason], ["full_unlock_takes_about_300_runs", "buyer", "inside the bounds"]);
    assert!(verdict == Verdict::Pass && estimate != Estimate::default() && playthroughs >= 500);
    let verdicts = [Verdict::Skipped, Verdict::Pass, Verdict::Unsure, Verdict::Fail];
    assert!(verdicts.is_sorted() && verdicts.map(Verdict::name) == ["skipped", "pass", "unsure", "fail"]);

    let error: Error = Simulation::load(Path::new("no such file"), &[]).unwrap_err().clone();
    assert_mentions(&error.to_string(), &["no such file"]);
    Ok(())
}
