//! The games of this folder, each with the value of its best play, worked out without `sim`.

pub struct Puzzle {
    pub game: &'static str,
    pub metric: &'static str,
    pub maximize: bool,
    pub best: f64,
}

impl Puzzle {
    pub fn path(&self) -> String {
        format!("{}/tests/cases/optimize/{}.toml", env!("CARGO_MANIFEST_DIR"), self.game)
    }

    /// How much worse than the best a value is, as a share of the best.
    pub fn shortfall(&self, value: f64) -> f64 {
        (if self.maximize { self.best - value } else { value - self.best }) / self.best
    }
}

pub fn puzzles() -> Vec<Puzzle> {
    let least = |game, metric, best| Puzzle { game, metric, maximize: false, best };
    let most = |game, metric, best| Puzzle { game, metric, maximize: true, best };
    vec![
        // Five ore, four wood, and twenty gems at 50.
        least("smithy", "rich.minutes.mean", 10.0 * (5.0 + 4.0 + 20.0)),
        most("workers", "total.final.gold.mean", workers()),
        most("already_best", "total.final.gold.mean", 50.0 * 10.0),
        most("pig", "total.final.gold.mean", pig()),
        // Nineteen days bring 912 energy, and the last session one more: fifteen bosses and an errand.
        most("energy", "total.final.gold.mean", 15.0 * 100.0 + 10.0),
        least("bait", "rich.raids.mean", bait()),
        // More than half get 15 miles from the ferry, and walk five.
        least("ferry", "home.minutes.p50", 30.0 + 5.0 * 10.0),
        most("deadline", "won.reached", deadline(12, 0)),
        // Three chores, and ten stretches of road in boots.
        least("cliff", "home.minutes.mean", 10.0 * (3.0 + 10.0)),
        most("heat", "total.final.gold.mean", heat()),
        // A handler takes four visits on average, and then twenty raids bring ten gems each.
        least("kennel", "rich.raids.mean", 4.0 + 20.0),
        most("orchard", "total.final.coins.mean", orchard()),
    ]
}

/// Turn by turn, the most gold that can be held with each number of things bought. More gold never hurts.
fn investing(turns: usize, income: impl Fn(f64) -> f64, price: impl Fn(f64) -> f64) -> f64 {
    let mut most = vec![f64::NEG_INFINITY; 1_000];
    most[0] = 0.0;
    for _ in 0..turns {
        most.iter_mut().zip(0..).for_each(|(gold, owned)| *gold += income(f64::from(owned)));
        for owned in 1..most.len() {
            let left = most[owned - 1] - price(owned as f64 - 1.0);
            most[owned] = if left >= 0.0 { most[owned].max(left) } else { most[owned] };
        }
    }
    most.into_iter().fold(0.0, f64::max)
}

fn workers() -> f64 {
    investing(100, |owned| 10.0 + 3.0 * owned, |owned| 30.0 + 8.0 * owned)
}

fn orchard() -> f64 {
    investing(30, |owned| 40.0 + 4.0 * owned, |_| 50.0)
}

/// What is still to be banked, for each pot, with one more turn left each time.
fn pig() -> f64 {
    let step = |later: Vec<f64>, _| {
        let rolled = |pot: usize| (later[0] + (2..=6).map(|eyes| later[(pot + eyes).min(199)]).sum::<f64>()) / 6.0;
        (0..200).map(|pot| rolled(pot).max(pot as f64 + later[0])).collect()
    };
    (0..300).fold(vec![0.0; 200], step)[0]
}

/// Stalls bring 30 a raid at most, so they take 200 raids or more. The mill takes 50 to buy, and then brings 110.
fn bait() -> f64 {
    (100.0 + 400.0) / 10.0 + (6_000.0_f64 / 110.0).ceil()
}

fn deadline(shots: u32, points: u32) -> f64 {
    match shots.checked_sub(1) {
        _ if points >= 30 => 1.0,
        None => 0.0,
        Some(left) => deadline(left, points + 2).max(0.4 * deadline(left, points + 6) + 0.6 * deadline(left, points)),
    }
}

fn heat() -> f64 {
    let step = |later: Vec<f64>, _| {
        (0..=16).map(|heat| later[0].max(100.0 - 6.0 * heat as f64 + later[(heat + 1).min(16)])).collect()
    };
    (0..120).fold(vec![0.0; 17], step)[0]
}
