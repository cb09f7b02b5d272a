//! Playtests from known rules, played without `sim`.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
pub use rand_xoshiro::Xoshiro256PlusPlus as Random;

pub const GAME: &str = include_str!("game.toml");

/// The constants of `game.toml`, each with the range that it has as a knob, and a narrower one to draw the truth from.
pub const CONSTANTS: [(&str, [f64; 2], [f64; 2]); 9] = [
    ("find_chance", [0.05, 0.6], [0.12, 0.4]),
    ("leave_chance", [0.0, 0.2], [0.02, 0.08]),
    ("gem_chance", [0.0, 1.0], [0.15, 0.7]),
    ("finds_needed", [1.0, 8.0], [2.0, 4.0]),
    ("ramp", [0.001, 0.1], [0.005, 0.03]),
    ("spread", [0.0, 1.5], [0.2, 0.8]),
    ("key_chance", [0.1, 0.9], [0.25, 0.7]),
    ("lock_chance", [0.1, 0.9], [0.25, 0.7]),
    ("unseen_chance", [0.0, 1.0], [0.2, 0.8]),
];
pub const AS_WRITTEN: [f64; 9] = [0.25, 0.04, 0.3, 3.0, 0.01, 0.4, 0.4, 0.4, 0.5];

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// As `--knob` takes it.
pub fn knob(place: usize) -> String {
    let (name, [from, to], _) = CONSTANTS[place];
    format!("constants.{name}={from}..{to}")
}

/// With these constants drawn anew.
pub fn truth(drawn: &[usize], random: &mut Random) -> [f64; 9] {
    let mut truth = AS_WRITTEN;
    for &place in drawn {
        let (name, _, [low, high]) = CONSTANTS[place];
        let value = random.random_range(low..high);
        truth[place] = if name == "finds_needed" { value.round() } else { value };
    }
    truth
}

/// The days of quitting, levelling up, the first boss and the first chest, and the finds and gems.
pub fn play(truth: &[f64; 9], days: u32, random: &mut Random) -> ([Option<u32>; 4], [u32; 2]) {
    let &[find, leave, gem, needed, ramp, spread, key, lock, _] = truth;
    let normal =
        (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt() * random.random_range(0.0..std::f64::consts::TAU).cos();
    let (skill, mut firsts, mut finds, mut gems) = ((spread * normal).exp(), [None; 4], 0, 0);
    let mut happens = |chance: f64| random.random::<f64>() < chance;
    for day in 1..=days {
        if happens(find * skill) {
            (finds, gems) = (finds + 1, gems + u32::from(happens(gem)));
        }
        let today = [happens(leave), f64::from(finds) >= needed, happens(ramp * f64::from(day)), happens(key * lock)];
        firsts.iter_mut().zip(today).for_each(|(first, now)| *first = first.or(now.then_some(day)));
        if firsts[0].is_some() {
            break;
        }
    }
    (firsts, [finds, gems])
}

fn cell(day: Option<u32>) -> String {
    day.map(|day| day.to_string()).unwrap_or_default()
}

/// They installed from 3 to 20 days ago.
pub fn playtest(truth: &[f64; 9], players: u32, random: &mut Random) -> String {
    let mut text = String::from(
        "watched.days,quit.days,level.days,first.boss.days,first.chest.days,total.count.find,total.count.gem\n",
    );
    for _ in 0..players {
        let watched = random.random_range(3..=20);
        let (firsts, [finds, gems]) = play(truth, watched, random);
        writeln!(text, "{watched},{},{finds},{gems}", firsts.map(cell).join(",")).unwrap();
    }
    text
}

/// Figures of players who were followed for all 30 days. That of day 14 has only the first half of them.
pub fn dashboard(truth: &[f64; 9], players: usize, random: &mut Random) -> String {
    let all: Vec<_> = (0..players).map(|_| play(truth, 30, random)).collect();
    let mut text = String::from("metric,value,n\n");
    for (day, n) in [(1, players), (7, players), (14, players / 2)] {
        let gone = all[..n].iter().filter(|(firsts, _)| firsts[0].is_some_and(|quit| quit <= day)).count();
        writeln!(text, "quit.days.by_{day},{:.3},{n}", gone as f64 / n as f64).unwrap();
    }
    for (place, name) in ["find", "gem"].into_iter().enumerate() {
        let sum: u32 = all.iter().map(|(_, totals)| totals[place]).sum();
        writeln!(text, "total.count.{name}.mean,{:.2},{players}", f64::from(sum) / players as f64).unwrap();
    }
    let mut days: Vec<u32> = all.iter().filter_map(|(firsts, _)| firsts[1]).collect();
    days.sort_unstable();
    let median = days.get(days.len().saturating_sub(1) / 2).copied();
    writeln!(text, "level.reached.days.p50,{},{}", cell(median), days.len()).unwrap();
    text
}

/// The chance of a five-star at a pull, from 1, for the base rate, the last pull that has it, and the ramp.
pub fn five_star_chance([base, after, ramp]: [f64; 3], pull: u32) -> f64 {
    (base + ramp * (f64::from(pull) - after).max(0.0)).min(1.0)
}

/// Each wait for a five-star in the logs of so many accounts, and whether it came. An account's last is still going on.
pub fn waits(truth: [f64; 3], accounts: u32, most_pulls: u32, random: &mut Random) -> Vec<(u32, bool)> {
    let mut waits = Vec::new();
    for _ in 0..accounts {
        let mut since = 0;
        for _ in 0..random.random_range(1..=most_pulls) {
            since += 1;
            if random.random::<f64>() < five_star_chance(truth, since) {
                waits.push((std::mem::take(&mut since), true));
            }
        }
        waits.push((since, false));
    }
    waits
}

pub fn wish_log(waits: &[(u32, bool)]) -> String {
    let row = |&(pulls, came): &(u32, bool)| format!("{},{pulls}\n", cell(came.then_some(pulls)));
    waits.iter().map(row).fold("first.five_star.raids,watched.raids\n".into(), |text, row| text + &row)
}

/// The exact likelihood's best value and 95% range of the base rate and of the ramp, given the pull that the ramp follows.
pub fn exact_ranges(waits: &[(u32, bool)], after: f64) -> [[f64; 3]; 2] {
    let mut pulls = [[0.0; 2]; 200];
    for &(wait, came) in waits {
        (1..=wait).for_each(|pull| pulls[pull as usize][usize::from(came && pull == wait)] += 1.0);
    }
    let likelihood = |base: f64, ramp: f64| -> f64 {
        let each = pulls.iter().zip(0..).map(|([missed, came], pull)| {
            let chance = five_star_chance([base, after, ramp], pull).min(1.0 - 1e-12);
            came * chance.ln() + missed * (1.0 - chance).ln()
        });
        each.sum()
    };
    let steps = |least: f64| (0..300).map(move |step| least * (1.0 + f64::from(step) / 150.0));
    let grid = steps(0.0035).flat_map(|base| steps(0.035).map(move |ramp| [base, ramp]));
    let grid: Vec<([f64; 2], f64)> = grid.map(|at| (at, likelihood(at[0], at[1]))).collect();
    let &(best, most) = grid.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    [0, 1].map(|axis| {
        let inside = || grid.iter().filter(|(_, likelihood)| most - likelihood <= 1.92).map(|(at, _)| at[axis]);
        [best[axis], inside().fold(1.0, f64::min), inside().fold(0.0, f64::max)]
    })
}
