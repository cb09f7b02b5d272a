//! `cargo bench --bench tuning`: how often `sim tune` solves a problem, beside a random search on the same budget.
//!
//! Each problem can be solved, since its bounds are taken from a hidden setting of its knobs. An answer counts only
//! if an ordinary run on a fresh seed then passes every check. A number after `--` sets only that many problems.

use std::path::Path;
use std::process::Command;

use balance_sim::{Simulation, Verdict};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const PROBLEMS: u64 = 36;
const SEARCH_PLAYTHROUGHS: u64 = 1_000;
/// Key, least, greatest and step.
const KNOBS: [(&str, f64, f64, f64); 9] = [
    ("grid.tiers.outer.cost", 3_000.0, 14_000.0, 100.0),
    ("grid.tiers.inner.cost", 200.0, 3_000.0, 50.0),
    ("targets.dump.recruit_chance", 0.03, 0.5, 0.001),
    ("targets.rich_neighbor.recruit_chance", 0.0, 0.25, 0.001),
    ("targets.rich_neighbor.minutes", 2.0, 12.0, 0.5),
    ("targets.rich_neighbor.loot_rolls.max", 10.0, 26.0, 1.0),
    ("exchanges.fence.get.credits", 40.0, 250.0, 5.0),
    ("encounters.aggressive_dog.loot_lost", 0.05, 0.9, 0.01),
    ("upkeep.every_minutes", 18.0, 60.0, 1.0),
];
const METRICS: [&str; 6] = [
    "full_unlock.hours.p50",
    "full_unlock.raids.p90",
    "unlock.distractor.hours.mean",
    "cell.c1.minutes.p50",
    "loot.rich_neighbor.valuables.mean",
    "total.raids.grocery_store.mean",
];

struct Problem {
    knobs: Vec<(&'static str, f64, f64, f64)>,
    /// Metric, min and max.
    checks: Vec<(&'static str, f64, f64)>,
}

fn some_of<T: Copy>(all: &[T], count: usize, random: &mut Random) -> Vec<T> {
    let mut left = all.to_vec();
    (0..count).map(|_| left.swap_remove(random.random_range(0..left.len()))).collect()
}

fn measure(scenario: &Path, setting: &[String], playthroughs: u64, metrics: &[&str]) -> Vec<Option<f64>> {
    let count = format!("run.playthroughs={playthroughs}");
    let simulation =
        Simulation::load(scenario, &setting.iter().chain([&count]).map(String::as_str).collect::<Vec<_>>()).unwrap();
    let findings = simulation.run().unwrap();
    metrics.iter().map(|metric| findings.metric("balanced", metric).unwrap().value).collect()
}

fn passes(scenario: &Path, setting: &[String]) -> bool {
    let simulation =
        Simulation::load(scenario, &setting.iter().map(String::as_str).chain(["run.seed=77"]).collect::<Vec<_>>())
            .unwrap();
    simulation.run().unwrap().checks().unwrap().iter().all(|check| check.verdict == Verdict::Pass)
}

impl Problem {
    /// Drawn again until the scenario as it stands lies outside the bounds.
    fn new(number: u64, base: &Path) -> Self {
        let mut random = Random::seed_from_u64(number);
        loop {
            let mut problem = Self { knobs: some_of(&KNOBS, 1 + number as usize % 6, &mut random), checks: Vec::new() };
            let metrics = some_of(&METRICS, random.random_range(2..=4), &mut random);
            let hidden = measure(base, &problem.random_setting(&mut random), 20_000, &metrics);
            problem.checks = metrics
                .iter()
                .zip(hidden)
                .filter_map(|(&metric, value)| Some((metric, 0.96 * value?, 1.04 * value?)))
                .collect();
            if problem.checks.len() == metrics.len() && problem.miss(base, &[]) > 1.5 {
                return problem;
            }
        }
    }

    fn random_setting(&self, random: &mut Random) -> Vec<String> {
        let value = |&(key, least, greatest, step): &(&str, f64, f64, f64)| {
            let steps = random.random_range(0..=((greatest - least) / step) as u32);
            format!("{key}={}", (1_000.0 * (least + step * f64::from(steps))).round() / 1_000.0)
        };
        self.knobs.iter().map(value).collect()
    }

    /// The worst distance from the middle of a check's bounds, where 1 is on a bound.
    fn miss(&self, scenario: &Path, setting: &[String]) -> f64 {
        let values = measure(
            scenario,
            setting,
            SEARCH_PLAYTHROUGHS,
            &self.checks.iter().map(|check| check.0).collect::<Vec<_>>(),
        );
        let miss = |(&(_, min, max), value): (&(_, f64, f64), Option<f64>)| {
            value.map_or(f64::INFINITY, |value| (2.0 * value - min - max).abs() / (max - min))
        };
        self.checks.iter().zip(values).map(miss).fold(0.0, f64::max)
    }

    /// Whether it was solved, and the playthroughs that it took.
    fn tune(&self, scenario: &Path, folder: &Path) -> (bool, u64) {
        let knobs =
            self.knobs.iter().map(|(key, least, greatest, step)| format!("--knob={key}={least}..{greatest}:{step}"));
        let output = Command::new(env!("CARGO_BIN_EXE_sim"))
            .arg("tune")
            .arg("--scenario")
            .arg(scenario)
            .arg("--out")
            .arg(folder)
            .args(knobs)
            .output()
            .unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        let words: Vec<&str> = said.split_whitespace().collect();
        let used = words.windows(2).find(|pair| pair[1].starts_with("playthroughs")).unwrap()[0]
            .replace(',', "")
            .parse()
            .unwrap();
        (output.status.success() && passes(&folder.join("tuned.toml"), &[]), used)
    }

    fn search_at_random(&self, scenario: &Path, budget: u64, seed: u64) -> bool {
        let mut random = Random::seed_from_u64(seed);
        let settings = (0..budget / SEARCH_PLAYTHROUGHS).map(|_| self.random_setting(&mut random));
        let best = settings.map(|setting| (self.miss(scenario, &setting), setting)).min_by(|a, b| a.0.total_cmp(&b.0));
        best.is_some_and(|(_, setting)| passes(scenario, &setting))
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [base, scenario] = ["base.toml", "problem.toml"].map(|name| folder.path().join(name));
    let others = "'checks', 'policies.builder', 'policies.casual', 'policies.grid_rush'";
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/expansion.toml");
    std::fs::write(
        &base,
        format!("extends = '{shipped}'\nremove = [{others}]\nrun = {{ playthroughs = 2000, max_raids = 5000 }}"),
    )
    .unwrap();
    let (mut tuned, mut guessed, mut budgets) = (0, 0, Vec::new());
    let problems = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(PROBLEMS);
    for number in 0..problems {
        let problem = Problem::new(number, &base);
        let checks = problem.checks.iter().enumerate().map(|(n, (metric, min, max))| {
            format!("checks.c{n} = {{ metric = '{metric}', min = {min}, max = {max} }}\n")
        });
        std::fs::write(&scenario, "extends = 'base.toml'\n".to_string() + &checks.collect::<String>()).unwrap();
        let (by_tuning, budget) = problem.tune(&scenario, folder.path());
        let by_guessing = problem.search_at_random(&scenario, budget, PROBLEMS + number);
        println!(
            "{number:>2}: {} knobs, {} checks, {budget:>7} playthroughs; tune {by_tuning}, random {by_guessing}",
            problem.knobs.len(),
            problem.checks.len()
        );
        (tuned, guessed) = (tuned + u32::from(by_tuning), guessed + u32::from(by_guessing));
        budgets.push(budget);
    }
    budgets.sort_unstable();
    println!("Of {problems}, tune solved {tuned} and random search {guessed}.");
    println!(
        "Playthroughs for one problem: median {}, most {}.",
        budgets[budgets.len() / 2],
        budgets[budgets.len() - 1]
    );
}
