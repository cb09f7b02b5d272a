//! `cargo bench --bench speed`: times `sim` against two hand-written loops and against itself, and prints the ratios.
//!
//! Every figure is the median of runs that alternate between its two sides, so that a busy machine slows both.
//! Words after `--` keep only the measures whose names hold one of them.

mod real_size;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use balance_sim::Simulation;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A shipped scenario, and the loop in which one of its policies is written by hand.
struct Game {
    name: &'static str,
    file: &'static str,
    policy: &'static str,
    baseline: &'static str,
}

const EXPANSION: Game =
    Game { name: "expansion", file: "scenarios/expansion.toml", policy: "balanced", baseline: "hand_written" };
const MOD_GRID: Game =
    Game { name: "mod_grid", file: "scenarios/mod_grid.toml", policy: "everyone", baseline: "mod_grid" };

/// It has no loop of its own, and shows what the shortcuts for events and tables are worth.
const DROP_TABLES: Game =
    Game { name: "drop_tables", file: "scenarios/examples/drop_tables.toml", policy: "player", baseline: "" };

/// It picks a crew at random for every raid.
const CASUAL: Game = Game { name: "expansion casual", policy: "casual", baseline: "", ..EXPANSION };

/// It has a family, and a queue.
const VILLAGE: Game =
    Game { name: "village free", file: "scenarios/examples/village.toml", policy: "free", baseline: "" };

impl Game {
    fn path(&self) -> PathBuf {
        Path::new(ROOT).join(self.file)
    }
}

struct Bench {
    folder: tempfile::TempDir,
    wanted: Vec<String>,
}

/// Processes that are started together, and timed until the last has ended.
type Side = Vec<Command>;

fn seconds(side: &mut Side) -> f64 {
    let start = Instant::now();
    let children: Vec<_> = side.iter_mut().map(|command| command.stdout(Stdio::null()).spawn().unwrap()).collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a scenario that extends one of the project's, and returns its path.
    fn scenario(&self, name: &str, base: &str, own: &str) -> PathBuf {
        std::fs::write(self.path(name), format!("extends = '{ROOT}/{base}'\n{own}")).unwrap();
        self.path(name)
    }

    fn sim(&self, scenario: &Path, arguments: &str) -> Side {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sim"));
        command
            .args(arguments.split(' '))
            .arg("--quiet")
            .arg("--scenario")
            .arg(scenario)
            .current_dir(self.folder.path());
        vec![command]
    }

    fn playing(&self, scenario: &Path, policy: &str, playthroughs: u32, threads: u32) -> Side {
        self.sim(scenario, &format!("--policy {policy} --no-checks --playthroughs {playthroughs} --threads {threads}"))
    }

    fn build_baseline(&self, name: &str) {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["-C", "opt-level=3", "--edition", "2021", &format!("{ROOT}/benches/{name}.rs"), "-o"]);
        assert!(rustc.arg(self.path(name)).status().unwrap().success());
    }

    fn baseline(&self, name: &str, playthroughs: u32, processes: usize) -> Side {
        let command = |_| {
            let mut command = Command::new(self.path(name));
            command.arg(playthroughs.to_string());
            command
        };
        (0..processes).map(command).collect()
    }

    fn wants(&self, name: &str) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|word| name.contains(word))
    }

    fn ratio(&self, name: &str, target: &str, runs: usize, mut top: Side, mut bottom: Side) {
        if self.wants(name) {
            let times: Vec<[f64; 2]> = (0..runs).map(|_| [seconds(&mut top), seconds(&mut bottom)]).collect();
            let [top, bottom] = [0, 1].map(|side| median(times.iter().map(|pair| pair[side]).collect()));
            let ratio = median(times.iter().map(|[top, bottom]| top / bottom).collect());
            println!("{name:<56}{ratio:>7.2}   {target:<14}{top:.2} s against {bottom:.2} s");
        }
    }

    /// How much longer playing takes without each shortcut, within this process.
    fn shortcuts(&self, game: &Game) {
        let others = Simulation::load(game.path(), &[]).unwrap();
        let others = others.policies().into_iter().filter(|&name| name != game.policy && game.name != MOD_GRID.name);
        let others: Vec<_> = others.map(|name| format!("policies.{name}")).collect();
        let scenario = self.scenario(
            "alone.toml",
            game.file,
            &format!("remove = {:?}", [&others[..], &["checks".into()]].concat()),
        );
        let load = || Simulation::load(&scenario, &["run.playthroughs=10000"]).unwrap();
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let seconds = |simulation: &Simulation| {
            let start = Instant::now();
            one_thread.install(|| simulation.run().map(drop)).unwrap();
            start.elapsed().as_secs_f64()
        };
        for shortcut in Simulation::shortcuts().chain([""]) {
            let name =
                format!("{}: without {}", game.name, if shortcut.is_empty() { "any shortcut" } else { shortcut });
            if self.wants(&name) {
                let (with, without) = (load(), load().without_shortcuts(shortcut));
                println!("{name:<56}{:>7.2}", median((0..7).map(|_| seconds(&without) / seconds(&with)).collect()));
            }
        }
    }

    /// Reads Linux's record of the most memory that the process has held.
    fn peak_memory(&self, name: &str, most: u32, mut side: Side) {
        if !self.wants(name) {
            return;
        }
        let (mut child, mut peak) = (side[0].spawn().unwrap(), None);
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            peak = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok()).or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().unwrap().success());
        match peak {
            Some(kilobytes) => println!("{name:<56}{:>7.1}   {most} or less", kilobytes / 1_024.0),
            None => println!("{name:<56}not measured: this system has no /proc"),
        }
    }
}

/// Things that are there in every raid, and take part in none.
fn idle_parts(count: usize) -> String {
    let part = |n: usize| {
        let target = format!(
            "loot = {{ food = 1, scrap = 2 }}, encounters.trap{n} = 1, threshold = 9, unlock = 'raids >= {}'",
            5_000 + n
        );
        let condition = ["credits >= 1e9", "credits + 10 * currency > 1e9", "full_unlock and recruits > 99"][n % 3];
        format!(
            "encounters.trap{n}.stats = 'luck'\ntargets.idle{n} = {{ {target} }}\nmilestones.far{n} = '{condition}'\n"
        )
    };
    "allow = ['unreachable']\n".to_string() + &(0..count).map(part).collect::<String>()
}

/// Events, purchases and formulas that are there in every raid, and never come into play.
fn idle_scripts(count: usize) -> String {
    let part = |n: usize| {
        let trigger = [
            format!("when = 'far{n} > 1e9'"),
            format!("on = 'raid', requires = 'raids > {}'", 100_000 + n),
            "limit = 9".into(),
        ];
        format!(
            "formulas.far{n} = 'credits + {n} * power'\nevents.idle{n} = {{ {}, then = ['credits += far{n}'] }}
            purchases.dear{n} = {{ cost.credits = 'far{n}', unlock = 'raids > {}' }}\n",
            trigger[n % 3],
            100_000 + n
        )
    };
    let spend: Vec<_> = (0..count).map(|n| format!("buy dear{n}")).chain(["buy cell".into()]).collect();
    format!("allow = ['unused_event']\npolicies.casual.spend = {spend:?}\n") + &(0..count).map(part).collect::<String>()
}

/// A table of targets, each with a weight for each of 250 resources.
fn loot_table(cells: usize) -> String {
    let row = |name: String, cell: &dyn Fn(usize) -> String| (0..250).fold(name, |row, n| row + "," + &cell(n)) + "\n";
    let targets = (0..cells / 250).map(|target| row(format!("t{target}"), &|n| (1 + (target + n) % 97).to_string()));
    row("name".into(), &|n| format!("loot.r{n}")) + &targets.collect::<String>()
}

fn main() {
    let wanted = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let bench = Bench { folder: tempfile::tempdir().unwrap(), wanted };
    println!("{:<56}{:>7}   Target", "Measure", "Result");
    for game in [EXPANSION, MOD_GRID] {
        against_its_baseline(&bench, &game);
        bench.shortcuts(&game);
    }
    bench.shortcuts(&CASUAL);
    bench.shortcuts(&DROP_TABLES);
    bench.shortcuts(&VILLAGE);
    as_play_grows(&bench);
    as_scripts_grow(&bench);
    real_size::as_families_grow(&bench);
    real_size::as_timers_grow(&bench);
    as_files_grow(&bench);
    as_studies_grow(&bench);
}

fn against_its_baseline(bench: &Bench, game: &Game) {
    bench.build_baseline(game.baseline);
    let sim = |playthroughs, threads| bench.playing(&game.path(), game.policy, playthroughs, threads);
    let baseline = |processes: u32| bench.baseline(game.baseline, 200_000 / processes, processes as usize);
    let name = |measure| format!("{}: {measure}", game.name);
    bench.ratio(&name("time against the baseline"), "", 21, sim(200_000, 1), baseline(1));
    bench.ratio(&name("speed-up on two threads"), "1.85 or more", 5, sim(200_000, 1), sim(200_000, 2));
    bench.ratio(&name("speed-up of two baseline processes"), "", 5, baseline(1), baseline(2));
    bench.peak_memory(&name("memory in MB, 100,000 playthroughs"), 64, sim(100_000, 2));
    bench.peak_memory(&name("memory in MB, 10 million playthroughs"), 64, sim(10_000_000, 2));
}

fn as_scripts_grow(bench: &Bench) {
    let casual = |name: &str, own: &str, playthroughs| {
        let scenario = bench.scenario(name, MOD_GRID.file, &format!("remove = 'checks'\n{own}"));
        bench.playing(&scenario, "casual", playthroughs, 1)
    };
    let [crowded, plain] = [18, 0].map(|count| casual(&format!("scripts{count}.toml"), &idle_scripts(count), 50_000));
    bench.ratio("10× the events, purchases and formulas", "2 or less", 5, crowded, plain);
    let [long, short] = [1_000, 100].map(|days| {
        let endless = format!(
            "run.until = 'day > {}'\nrun.max_raids = 1e6\ncalendar = {{ quit_chance = 0, max_days = 2_000 }}",
            days
        );
        casual(&format!("days{days}.toml"), &endless, 10_000)
    });
    bench.ratio("10× the days", "11 or less", 5, long, short);

    let busy = |name: &str, count: u32, entry: fn(u32) -> String, spend: String| {
        let entries: String = (0..count).map(entry).collect();
        let game = format!(
            "run.max_raids = 2_000\nresources = {{ gold = {{}}, gem = {{}} }}\ntargets.t.then = 'gold += roll(1, {count})'"
        );
        let path = bench.path(&format!("{name}{count}.toml"));
        std::fs::write(&path, format!("{game}\n{entries}[policies.p]\n{spend}")).unwrap();
        bench.playing(&path, "p", 1_000, 1)
    };
    let [many, few] = [1_000, 100].map(|count| {
        let purchase =
            |n| format!("purchases.p{n} = {{ cost.gold = '{} * 1.5 ^ count.p{n}', limit = 3 }}\n", 50 + n % 100);
        let names: Vec<String> = (0..count).map(|n| format!("p{n}")).collect();
        busy("purchases", count, purchase, format!("spend = 'buy cheapest of {}'", names.join(", ")))
    });
    bench.ratio("10× the purchases under `buy cheapest of`", "15 or less", 3, many, few);
    let [many, few] = [2_000, 200].map(|count| {
        let event = |n| format!("events.e{n} = {{ when = 'gold > {}', then = 'gem += 1' }}\n", 900 * n);
        busy("events", count, event, String::new())
    });
    bench.ratio("10× the `when` events", "15 or less", 3, many, few);
}

fn as_play_grows(bench: &Bench) {
    let (expansion, shipped) = (EXPANSION.file, EXPANSION.path());
    let balanced = |scenario: &Path, playthroughs, threads| bench.playing(scenario, "balanced", playthroughs, threads);
    bench.ratio("10× the playthroughs", "11 or less", 5, balanced(&shipped, 200_000, 1), balanced(&shipped, 20_000, 1));

    let lasting = |raids: u32| {
        bench.scenario(
            &format!("raids{raids}.toml"),
            expansion,
            &format!("remove = 'checks'\nrun = {{ max_raids = {raids}, until = 'raids >= {raids}' }}"),
        )
    };
    bench.ratio(
        "10× the raids in each",
        "11 or less",
        5,
        balanced(&lasting(3_000), 10_000, 1),
        balanced(&lasting(300), 10_000, 1),
    );
    let crowded = bench.scenario("crowded.toml", expansion, &idle_parts(36));
    bench.ratio(
        "10× the targets, milestones and encounters",
        "2 or less",
        5,
        balanced(&crowded, 100_000, 1),
        balanced(&shipped, 100_000, 1),
    );
    let rolling = |rolls: u32| {
        let scenario = bench.scenario(
            &format!("rolls{rolls}.toml"),
            "tests/cases/dog.toml",
            &format!("targets.rich_neighbor.loot_rolls = {rolls}"),
        );
        bench.sim(&scenario, "--playthroughs 500000 --threads 1")
    };
    bench.ratio("1,000 loot rolls against 10", "10 or less", 5, rolling(1_000), rolling(10));
    bench.peak_memory(
        "memory in MB: a million over four policies, with --raw",
        64,
        bench.sim(&shipped, "--playthroughs 250000 --threads 2 --raw"),
    );
}

/// Two playthroughs cost next to nothing, so this is what the candidates cost before they play.
fn as_studies_grow(bench: &Bench) {
    let target = |n: usize| {
        let loot: Vec<_> = (0..5).map(|resource| format!("r{resource} = {}", 10 + n + 7 * resource)).collect();
        format!("targets.t{n} = {{ minutes = 3, loot_rolls = [4, 8], loot = {{ {} }} }}\n", loot.join(", "))
    };
    let resources: String = (0..5).map(|n| format!("resources.r{n}.per_roll = [1, {}]\n", 3 + n)).collect();
    let (scenario, targets) = (bench.path("targets80.toml"), (0..80).map(target).collect::<String>());
    std::fs::write(&scenario, format!("run.max_raids = 200\npolicies.p = {{}}\n{resources}{targets}")).unwrap();
    let study = |only: &str| {
        bench.sim(&scenario, &format!("sensitivity --playthroughs 2 --threads 1 --metric total.raids.mean{only}"))
    };
    bench.ratio(
        "sensitivity of 650 numbers in 80 targets against 1",
        "100 or less",
        5,
        study(""),
        study(" --only targets.t0.minutes"),
    );
}

fn as_files_grow(bench: &Bench) {
    let expansion = EXPANSION.file;
    let loading =
        |count| bench.sim(&bench.scenario(&format!("large{count}.toml"), expansion, &idle_parts(count)), "validate");
    bench.ratio("loading a scenario 10× as large", "about 10", 9, loading(4_000), loading(400));
    let tabled = |cells: usize| {
        let resources: String = (0..250).map(|n| format!("resources.r{n} = {{}}\n")).collect();
        let scenario = bench.path(&format!("table{cells}.toml"));
        std::fs::write(scenario.with_extension("csv"), loot_table(cells)).unwrap();
        std::fs::write(&scenario, format!("tables.targets.file = 'table{cells}.csv'\npolicies.p = {{}}\n{resources}"))
            .unwrap();
        bench.sim(&scenario, "validate")
    };
    bench.ratio(
        "loading a table of a million cells against 100,000",
        "about 10",
        5,
        tabled(1_000_000),
        tabled(100_000),
    );
}
