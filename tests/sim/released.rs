//! What each release offered still works. The files in `tests/released` are never renewed.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use balance_sim::{
    BestPlay, CheckResult, Difference, Distribution, Error, Estimate, Findings, Lever, Place, Problem, Progress,
    Simulation, SweepRow, Verdict,
};

use crate::support::*;

/// Both call themselves 0.1.0, so the second has its commit in its name.
const FIRST: Release = Release("0.1.0");
const SECOND: Release = Release("0.1.0-974fbaf");
const RELEASES: [Release; 2] = [FIRST, SECOND];

const KEPT_PLAYTHROUGHS: f64 = 50_000.0;
/// An outcome this rare may be missing from a kept mean, and from its interval.
const UNSEEN_SHARE: f64 = 10.0 / KEPT_PLAYTHROUGHS;
const FIRST_LOOK: u32 = 10_000;
const SECOND_LOOK: u32 = 100_000;
const STATS: [&str; 12] = ["mean", "sd", "min", "max", "p5", "p10", "p25", "p50", "p75", "p90", "p95", "p99"];

#[derive(Clone, Copy)]
struct Release(&'static str);

impl Release {
    fn path(self, name: &str) -> PathBuf {
        in_repository("tests/released").join(self.0).join(name)
    }

    fn read(self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments of each kept run, with its results.
    fn runs(self) -> impl Iterator<Item = (String, Vec<Row>)> {
        let results = move |run: &Row| parse_table(&self.read(&format!("results/{}.csv", run["results"])));
        parse_table(&self.read("runs.csv")).into_iter().map(move |run| (run["arguments"].clone(), results(&run)))
    }

    /// Runs `sim` among the kept files, and writes to the project's folder `o`.
    fn run(self, project: &Project, arguments: &str) {
        let mut command = project.command(&format!("{arguments} --quiet --csv-style plain --out"));
        let output = command.arg(project.path("o")).current_dir(self.path("")).output().unwrap();
        assert!(output.status.success(), "{} {arguments}: {}", self.0, String::from_utf8_lossy(&output.stderr));
    }

    /// Plays a kept run again, and returns those of its results that do not agree, each beside today's.
    fn disagreements(self, arguments: &str, results: Vec<Row>, playthroughs: u32) -> Vec<(Row, Span)> {
        let project = Project::with("");
        self.run(&project, &format!("{arguments} --playthroughs {playthroughs} --no-checks"));
        let (rows, hauls) = (project.table("o/metrics.csv"), project.table("o/loot_histogram.csv"));
        let now: HashMap<_, _> = rows.iter().map(|row| ((&row["policy"], row["metric"].clone()), row)).collect();
        let beside_todays = |then: Row| {
            let find = |metric: String| {
                let found = now.get(&(&then["policy"], metric.clone()));
                Row::clone(found.unwrap_or_else(|| panic!("{metric} is gone: {arguments}")))
            };
            if let Some((series, "mean" | "p50")) = then["metric"].rsplit_once('.') {
                STATS.iter().for_each(|stat| _ = find(format!("{series}.{stat}")));
            }
            let [from, to] = todays_span(&find(then["metric"].clone()), &hauls);
            let unseen = then["metric"].strip_suffix(".mean").and_then(|series| {
                let end = |stat| cell(&find(format!("{series}.{stat}")), "value");
                Some(UNSEEN_SHARE * (end("max")? - end("min")?))
            });
            let found = [from - unseen.unwrap_or(0.0), to + unseen.unwrap_or(0.0)];
            (then, found)
        };
        results.into_iter().map(beside_todays).filter(|&(ref then, now)| !agrees(then, now, playthroughs)).collect()
    }

    fn assert_same_results(self) {
        for (arguments, results) in self.runs() {
            // More play undoes bad luck, and not a real shift.
            let in_doubt = self.disagreements(&arguments, results, FIRST_LOOK);
            let in_doubt: Vec<Row> = in_doubt.into_iter().map(|(then, _)| then).collect();
            if !in_doubt.is_empty() {
                assert_eq!(self.disagreements(&arguments, in_doubt, SECOND_LOOK), [], "{arguments}");
            }
        }
    }

    fn assert_valid_and_passing(self, scenarios: &str) {
        let project = Project::with("");
        for name in scenarios.split_whitespace().map(|name| format!("scenarios/{name}.toml")) {
            project.sim(&format!("validate --strict --scenario '{}'", self.path(&name).display())).exits(0);
            self.run(&project, &format!("--scenario {name} --playthroughs 2000"));
        }
    }
}

/// From and to. A value that does not exist counts as later than any that does.
type Span = [f64; 2];
const NEVER: f64 = f64::INFINITY;

fn cell(row: &Row, column: &str) -> Option<f64> {
    row[column].parse().ok()
}

fn is_median(row: &Row) -> bool {
    row["metric"].ends_with(".p50")
}

/// Today's value alone, so that a wider interval excuses nothing. Only a median has room, since it moves in steps.
fn todays_span(now: &Row, hauls: &[Row]) -> Span {
    let value = cell(now, "value").unwrap_or(NEVER);
    let Some(series) = now["metric"].strip_suffix(".p50") else { return [value; 2] };
    if !series.starts_with("loot.") {
        let low = cell(now, "low");
        return [low.unwrap_or(value), cell(now, "high").unwrap_or(if low.is_some() { NEVER } else { value })];
    }
    let is_of_it =
        |row: &&Row| row["policy"] == now["policy"] && series == format!("loot.{}.{}", row["target"], row["resource"]);
    [0.49, 0.51].map(|share| {
        let step = hauls.iter().filter(is_of_it).find(|row| number(row, "cumulative_share") >= share);
        step.map_or(value, |row| number(row, "value"))
    })
}

/// Within four standard errors of the difference, going by the release's own interval. Without one, exactly.
fn agrees(then: &Row, [from, to]: Span, playthroughs: u32) -> bool {
    let Some(value) = cell(then, "value") else { return to == NEVER };
    let reach = |end| cell(then, end).map_or(0.0, |end| (end - value).abs());
    // A median's span holds today's error already.
    let todays_part = if is_median(then) { 0.0 } else { KEPT_PLAYTHROUGHS / f64::from(playthroughs) };
    let stretch = 2.0 * (1.0 + todays_part).sqrt();
    let room = stretch * reach("low").max(reach("high")) + 1e-9 * value.abs();
    value - room <= to && from <= value + room
}

#[test]
fn the_first_releases_scenarios_and_files_give_the_same_results() {
    FIRST.assert_same_results();
}

#[test]
fn the_second_releases_scenarios_and_files_give_the_same_results() {
    SECOND.assert_same_results();
}

#[test]
fn every_kept_result_can_fail() {
    for then in RELEASES.into_iter().flat_map(Release::runs).flat_map(|(_, results)| results) {
        // A median may have been kept on the edge of a step.
        let least_shift = if is_median(&then) { 3.0 } else { 1.0 };
        let wrong = match cell(&then, "value") {
            Some(value) => [-1.0, 1.0, NEVER].map(|way| value + way * (least_shift + value.abs() / 2.0)),
            None => [0.0, 1.0, 1e9],
        };
        assert!(wrong.iter().all(|&value| !agrees(&then, [value; 2], FIRST_LOOK)), "{then:?}");
    }
}

#[test]
fn their_scenarios_still_pass_strict_validation_and_their_checks() {
    FIRST.assert_valid_and_passing("first grid_only expansion summed_stats every_key");
    SECOND.assert_valid_and_passing(
        "first grid_only expansion summed_stats next_blocks mod_grid examples/battle_pass examples/drop_tables
        every_key examples/energy examples/enhancement examples/idle examples/ladder examples/levels examples/pity examples/tables",
    );
}

#[test]
fn their_commands_keep_their_flags() {
    let project = Project::with("");
    let kept = RELEASES.map(|release| release.read("flags.txt")).concat();
    for (command, flags) in kept.lines().map(|line| line.split_once(": ").unwrap()) {
        let help = project.sim(&format!("{} -h", &command["sim".len()..])).exits(0).out;
        let words: Vec<&str> = help.split([' ', ',', '\n', '\r']).collect();
        flags.split(' ').for_each(|flag| assert!(words.contains(&flag), "{command} {flag}"));
    }
}

#[test]
fn their_files_are_still_written_and_new_columns_come_after_the_old() {
    for release in RELEASES {
        let project = Project::with("");
        release.read("commands.txt").lines().for_each(|command| release.run(&project, command));
        for line in release.read("files.txt").lines() {
            let (name, columns) = line.split_once(' ').unwrap_or((line, ""));
            let text = project.read(&format!("o/{name}"));
            let header = text.lines().next().unwrap();
            assert!(columns.is_empty() || format!("{header},").starts_with(&format!("{columns},")), "{name}: {header}");
        }
    }
}

#[test]
fn a_program_on_the_first_rust_items_compiles_and_runs() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    fn is_shareable<T: Send + Sync + std::fmt::Debug>(_: &T) {}
    let _: fn() -> std::process::ExitCode = balance_sim::main;

    let simulation: Simulation = Simulation::load(FIRST.path("scenarios/grid_only.toml"), &["run.playthroughs=500"])?;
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

#[test]
fn a_program_on_the_rust_items_that_came_second_compiles_and_runs() -> Result<(), Error> {
    let text = "run = { max_raids = 3, playthroughs = 20 }\ntargets.t.minutes = 2\npolicies.p = {}\n\
                checks.c = { metric = 'total.minutes.max', min = 9 }";
    let (metric, progress) = ("total.minutes.mean", Progress::default());
    let simulation = Simulation::from_text(text, "s.toml", &[])?;
    let _: (Vec<(&'static str, String)>, Vec<Problem>) = (simulation.notices(), simulation.cautions());
    assert!(simulation.policies() == ["p"] && simulation.metrics().contains(&metric.to_string()));

    let findings = simulation.run_with(&progress)?;
    let Distribution { counts, missed, .. } = findings.distribution("p", "total.minutes")?;
    assert_eq!((counts, missed, progress.played_and_planned()), (vec![(6.0, 20_u64)], 0_u64, (20_u64, 20_u64)));
    assert_eq!(findings.checks_with(&progress)?[0].verdict, Verdict::Fail);

    let slower = Simulation::from_text(text, "s.toml", &["targets.t.minutes=3"])?;
    let differences: Vec<Difference> = simulation.compare(&slower, &progress)?;
    let Difference { policy, before, after, low, high, is_clear, .. } =
        differences.into_iter().find(|difference| difference.metric == metric).unwrap();
    assert_eq!((&*policy, [before, after, low, high], is_clear), ("p", [6.0, 9.0, 3.0, 3.0].map(Some), true));

    let SweepRow { values, policy, metric: swept, estimate, .. } =
        simulation.sweep(&["targets.t.minutes=1,4"], &[metric], &progress)?.remove(1);
    assert_eq!((values, [&*policy, &swept], estimate.value), (vec!["4".to_string()], ["p", metric], Some(12.0)));
    let Lever { key, moved, effect, .. } = simulation.sensitivity(metric, &["targets.t.minutes"], &progress)?.remove(0);
    assert_eq!((&*key, moved, effect.is_clear), ("targets.t.minutes", [1.8, 2.2], true));
    assert_eq!(simulation.tune(&["targets.t.minutes=1..5:1"], &progress)?, Some(vec![3.0]));
    let BestPlay { raid, spend, random_crew, random_raid_chance, gain, .. } =
        simulation.optimize(metric, false, Some(1_000), &progress)?;
    let _: (Vec<String>, Vec<String>, Option<String>) = (raid, spend, random_raid_chance);
    assert!(!random_crew && !gain.is_clear);

    progress.cancel();
    assert!(simulation.run_with(&progress).unwrap_err().is_cancelled());
    let Problem { message, help, place, warning, .. } =
        Simulation::from_text("\nnmae = 'x'", "s.toml", &[]).unwrap_err().problems().remove(0);
    let _: (String, Vec<String>, Option<&'static str>) = (message, help, warning);
    let columns: Range<usize> = 0..4;
    assert_eq!(place, Some(Place::Text { file: "s.toml".into(), line: 2, columns }));
    let _ = [Place::Cell { sheet: String::new(), cell: String::new() }, Place::Argument(String::new())];
    Ok(())
}
