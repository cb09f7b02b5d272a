//! A folder to work in, ways to run `sim` there, and a reader for what it writes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use balance_sim::{Estimate, Simulation};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub type Row = HashMap<String, String>;

/// The least that a scenario needs, to go at the end of one.
pub const BARE: &str = "\n[targets.t]\n[policies.p]\n";

pub fn in_repository(path: &str) -> PathBuf {
    std::path::absolute(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

pub fn case(name: &str) -> PathBuf {
    in_repository(&format!("tests/cases/{name}.toml"))
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Project(TempDir);

impl Project {
    /// With the shipped scenarios in `scenarios/` and the exact cases in `cases/`.
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        let shipped =
            ["scenarios", "scenarios/base", "scenarios/examples", "scenarios/examples/data"].map(|it| (it, it));
        for (from, to) in shipped.into_iter().chain([("tests/cases", "cases")]) {
            for path in
                in_repository(from).read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
            {
                project.write(&format!("{to}/{}", path.file_name().unwrap().display()), std::fs::read(path).unwrap());
            }
        }
        project
    }

    /// With nothing but this scenario, as `s.toml`.
    pub fn with(scenario: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("s.toml", scenario);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn table(&self, name: &str) -> Vec<Row> {
        parse_table(&self.read(name))
    }

    /// Each file in a folder, with its bytes, by name.
    pub fn snapshot(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let file =
            |entry: std::fs::DirEntry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap());
        let mut files: Vec<_> = self.path(folder).read_dir().unwrap().map(Result::unwrap).map(file).collect();
        files.sort();
        files
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sim"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn sim(&self, arguments: &str) -> Ran {
        Ran::of(self.command(arguments).output().unwrap())
    }

    /// Presses Ctrl-C once a line of progress has these words, which takes ten seconds at least.
    #[cfg(unix)]
    pub fn sim_interrupted(&self, arguments: &str, words: &str) -> Ran {
        use std::io::{BufRead, BufReader};
        use std::process::Stdio;
        let mut child = self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(child.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap().contains(words)));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        Ran::of(child.wait_with_output().unwrap())
    }

    /// The value of one key, as `sim values` gives it for these arguments.
    pub fn value_of(&self, key: &str, arguments: &str) -> f64 {
        number(row(&parse_table(&self.sim(&format!("values {arguments}")).exits(0).out), &[("key", key)]), "value")
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    fn of(output: std::process::Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        // Whether a job lasts long enough for these lines depends on the machine.
        let err = err.split_inclusive('\n').filter(|line| !line.starts_with("Still working after")).collect();
        Self { code: output.status.code(), out, err }
    }

    /// The playthroughs that a search says it used.
    pub fn effort(&self) -> u64 {
        let words: Vec<&str> = self.out.split_whitespace().collect();
        let at = words.iter().position(|word| word.starts_with("candidate")).unwrap();
        words[at + 2].replace(',', "").parse().unwrap()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, parts: &[&str]) -> Self {
        assert_mentions(&self.out, parts);
        self
    }

    #[track_caller]
    pub fn complains(self, parts: &[&str]) -> Self {
        assert_mentions(&self.err, parts);
        self
    }
}

/// Where lines were wrapped makes no difference, and nor does the separator in a path.
#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    let flowing = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        let with_slashes = |text: &str| text.replace(std::path::MAIN_SEPARATOR, "/");
        assert!(with_slashes(&flowing).contains(&with_slashes(part)), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

pub fn parse_table(text: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    reader
        .records()
        .map(|record| header.iter().map(String::from).zip(record.unwrap().iter().map(String::from)).collect())
        .collect()
}

#[track_caller]
pub fn row<'a>(rows: &'a [Row], cells: &[(&str, &str)]) -> &'a Row {
    rows.iter()
        .find(|row| cells.iter().all(|(column, value)| row[*column] == *value))
        .unwrap_or_else(|| panic!("no row has {cells:?}"))
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} is no number in {row:?}"))
}

pub fn load(scenario: &str, overrides: &[&str]) -> Result<Simulation, balance_sim::Error> {
    Simulation::load(Project::with(scenario).path("s.toml"), overrides)
}

/// Metrics of the policy `p`.
#[track_caller]
pub fn estimates<const N: usize>(scenario: &str, playthroughs: u64, metrics: [&str; N]) -> [Estimate; N] {
    let simulation =
        load(scenario, &[&format!("run.playthroughs={playthroughs}")]).unwrap_or_else(|error| panic!("{error}"));
    let findings = simulation.run().unwrap_or_else(|error| panic!("{error}"));
    metrics.map(|metric| findings.metric("p", metric).unwrap_or_else(|error| panic!("{error}")))
}

/// For a scenario in which luck makes no difference: each series has this value in every playthrough.
#[track_caller]
pub fn assert_always(scenario: &str, expected: &[(&str, i64)]) {
    for (series, value) in expected {
        let found = estimates(scenario, 20, [&format!("{series}.min"), &format!("{series}.max")]);
        assert_eq!(found.map(|end| (end.value, end.n > 0)), [(Some(*value as f64), true); 2], "{series}");
    }
}

/// Each metric lies within four standard errors of its exact value.
#[track_caller]
pub fn assert_on_average(scenario: &str, expected: &[(&str, f64)]) {
    for (metric, exact) in expected {
        let [Estimate { value, low, high, .. }] = estimates(scenario, 20_000, [metric]);
        let error = (high.unwrap() - low.unwrap()) / (2.0 * 1.96);
        assert!((value.unwrap() - exact).abs() <= 4.0 * error + 1e-12, "{metric} is {value:?}, not {exact}");
    }
}
