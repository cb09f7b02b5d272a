//! `cargo bench --bench optimizing`: how near `sim optimize` comes to the best play, beside a random search that gets
//! as many playthroughs. Words after `--` pick games by name.
//!
//! Each answer is measured by an ordinary run, on a seed that neither search saw.

#[path = "../tests/cases/optimize/best.rs"]
mod best;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use balance_sim::Simulation;
use best::{Puzzle, puzzles};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const SEEDS: [u64; 3] = [1, 2, 3];
const FRESH_RUN: [&str; 2] = ["run.seed=77", "run.playthroughs=50000"];
/// The random search plays each policy this often, and this many policies in one run.
const TRIAL: u64 = 100;
const BATCH: u64 = 100;

struct Problem<'a> {
    puzzle: &'a Puzzle,
    scenario: String,
    folder: &'a Path,
    /// Saves time on the random search's many policies that never finish. It is well above what a good one needs.
    limit: Option<&'a str>,
}

/// What the lines of a random policy are made of.
#[derive(Default)]
struct Vocabulary {
    raid: Vec<String>,
    spend: Vec<String>,
    numbers: Vec<String>,
}

impl Vocabulary {
    fn of(resolved: &str) -> Self {
        let (scenario, mut all) = (resolved.parse::<toml::Table>().unwrap(), Self::default());
        let forms = |section: &str, starts: &[&str]| -> Vec<String> {
            let names = scenario.get(section).and_then(|it| it.as_table()).into_iter().flat_map(|it| it.keys());
            names.flat_map(|name| starts.iter().map(move |start| format!("{start}{name}"))).collect()
        };
        all.raid = forms("targets", &[""]);
        all.spend = [
            forms("purchases", &["buy ", "save for "]),
            forms("exchanges", &["exchange "]),
            forms("stations", &["upgrade "]),
        ]
        .concat();
        let counts = [
            ("resources", ""),
            ("variables", ""),
            ("purchases", "count."),
            ("units", "roster."),
            ("stations", "tier."),
        ];
        all.numbers =
            counts.iter().flat_map(|(section, start)| forms(section, &[start])).chain(["raids".into()]).collect();
        all.spend.extend(scenario.contains_key("grid").then(|| "buy cell".into()));
        all.raid.extend(scenario.contains_key("calendar").then(|| "rest".into()));
        all.numbers.extend(scenario.contains_key("calendar").then(|| "day".into()));
        all
    }

    /// Half of the lines have a condition, with a threshold from 1 to 1,000 on a scale of logarithms.
    fn policy(&self, random: &mut Random) -> String {
        let mut lines = |verbs: &[String], most: usize| -> Vec<String> {
            let count = random.random_range(0..=most);
            let line = |_| {
                let (verb, number) = (verbs.choose(random)?, self.numbers.choose(random)?);
                let (sign, bound) = (["<", ">="].choose(random)?, 1_000_f64.powf(random.random()).round());
                Some(if random.random() { format!("{verb} if {number} {sign} {bound}") } else { verb.clone() })
            };
            (0..count).filter_map(line).collect()
        };
        format!("{{ raid = {:?}, spend = {:?} }}", lines(&self.raid, 4), lines(&self.spend, 6))
    }
}

impl Problem<'_> {
    fn sim(&self, arguments: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sim"));
        let output = command
            .args(arguments)
            .args(["--scenario", &self.scenario])
            .arg("--out")
            .arg(self.folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The metric of each policy, unless it is a mean that leaves somebody out.
    fn measure(&self, base: &str, policies: &[String], overrides: &[&str]) -> Vec<Option<f64>> {
        let path = self.folder.join("measured.toml");
        let entries = policies.iter().enumerate().map(|(place, policy)| format!("policies.p{place} = {policy}\n"));
        let unwanted = ["policies", "checks"].iter().filter(|section| base.contains(&format!("[{section}.")));
        let head = format!("extends = '{}'\nremove = {:?}\n", self.scenario, unwanted.collect::<Vec<_>>());
        std::fs::write(&path, head + &entries.collect::<String>()).unwrap();
        let simulation = Simulation::load(path, overrides).unwrap();
        let findings = simulation.run().unwrap();
        let value = |place| {
            let of = |metric| findings.metric(&format!("p{place}"), metric).unwrap().value;
            of(self.puzzle.metric)
                .filter(|_| !self.puzzle.metric.ends_with(".mean") || of("outcome.finished") == Some(1.0))
        };
        (0..policies.len()).map(value).collect()
    }

    /// The policy, the playthroughs that it took, and the seconds.
    fn optimize(&self, seed: u64) -> (String, u64, f64) {
        let (began, seed) = (Instant::now(), seed.to_string());
        let arguments = ["optimize", "--metric", self.puzzle.metric, "--seed", &seed, "--maximize"];
        let said = self.sim(&arguments[..5 + usize::from(self.puzzle.maximize)]);
        let words: Vec<&str> = said.split_whitespace().collect();
        let used = words.windows(2).find(|pair| pair[1] == "playthroughs:").unwrap()[0].replace(',', "");
        let answer: toml::Table = std::fs::read_to_string(self.folder.join("optimized.toml")).unwrap().parse().unwrap();
        let entry = |(key, value): (&String, &toml::Value)| match value.as_array() {
            Some(lines) => format!("{key} = {:?}", lines.iter().flat_map(|line| line.as_str()).collect::<Vec<_>>()),
            None => format!(
                "{key} = {:?}",
                value.as_str().map_or_else(|| value.as_float().unwrap().to_string(), String::from)
            ),
        };
        let entries: Vec<String> = answer["policies"]["optimized"].as_table().unwrap().iter().map(entry).collect();
        (format!("{{ {} }}", entries.join(", ")), used.parse().unwrap(), began.elapsed().as_secs_f64())
    }

    fn search_at_random(&self, resolved: &str, budget: u64, seed: u64) -> Option<String> {
        let (vocabulary, mut random) = (Vocabulary::of(resolved), Random::seed_from_u64(seed));
        let settings = [format!("run.playthroughs={TRIAL}"), format!("run.seed={seed}")];
        let overrides: Vec<&str> = settings.iter().map(String::as_str).chain(self.limit).collect();
        let batch = |_| {
            let policies: Vec<String> = (0..BATCH).map(|_| vocabulary.policy(&mut random)).collect();
            self.measure(resolved, &policies, &overrides).into_iter().zip(policies)
        };
        let tried = (0..budget.div_ceil(TRIAL * BATCH)).flat_map(batch);
        let scored = tried.filter_map(|(value, policy)| Some((self.puzzle.shortfall(value?), policy)));
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, policy)| policy)
    }

    fn report(&self) {
        self.sim(&["--playthroughs", "10", "--no-checks"]);
        let resolved = std::fs::read_to_string(self.folder.join("resolved.toml")).unwrap();
        println!("{}, {}: {:.4}", self.puzzle.game, self.puzzle.metric, self.puzzle.best);
        let shown = |policy: Option<String>| match self.measure(&resolved, &Vec::from_iter(policy), &FRESH_RUN)[..] {
            [Some(value)] => format!("{value:.4} ({:+.1}%)", 100.0 * self.puzzle.shortfall(value)),
            _ => "no value".into(),
        };
        for seed in SEEDS {
            let (policy, used, seconds) = self.optimize(seed);
            let guessed =
                self.search_at_random(&resolved, used, seed).map_or("nothing".into(), |policy| shown(Some(policy)));
            println!(
                "  seed {seed}: optimize {}, random {guessed}, {used} playthroughs, {seconds:.1} s",
                shown(Some(policy))
            );
        }
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // Its best play is not known, so it is held against the median that a long hill climb reached.
    let expansion = Puzzle { game: "expansion", metric: "full_unlock.hours.p50", maximize: false, best: 18.9 };
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/expansion.toml");
    let (puzzles, folder) = (puzzles(), folder.path());
    let limit = |puzzle: &Puzzle| (!puzzle.maximize).then_some("run.max_raids=250");
    let small = puzzles.iter().map(|puzzle| Problem { puzzle, scenario: puzzle.path(), folder, limit: limit(puzzle) });
    let all = small.chain([Problem {
        puzzle: &expansion,
        scenario: shipped.into(),
        folder,
        limit: Some("run.max_raids=500"),
    }]);
    println!("After each game, its best value. In brackets, how much worse than that an answer is.");
    all.filter(|problem| names.is_empty() || names.iter().any(|name| name == problem.puzzle.game))
        .for_each(|it| it.report());
}
