//! `cargo bench --bench fitting`: how often `sim fit` is right, on playtests from known rules.
//!
//! After `--`, a word runs only the parts with it in their name, and a number sets the playtests behind each rate.

#[path = "../tests/cases/fit/playtest.rs"]
mod playtest;

use std::time::Instant;

use balance_sim::{Fit, FitRequest, KnobVerdict, Progress, Simulation};
use playtest::*;
use rayon::prelude::*;

const PLAYTESTS: u64 = 100;
const SIZES: [u32; 3] = [30, 300, 3_000];
/// The constants that are knobs. The last set is a product and a knob that does nothing.
const KNOBS: [&[usize]; 4] = [&[0], &[0, 1, 2], &[0, 1, 2, 3, 4, 5], &[6, 7, 8]];
const WISHES: [f64; 3] = [0.006, 73.0, 0.06];

fn fit(scenario: &str, seed: u64, data: String, knobs: impl IntoIterator<Item = String>) -> Fit {
    let mut request = FitRequest::of("playtest.csv");
    (request.contents, request.knobs) = (Some(data.into()), knobs.into_iter().collect());
    let simulation = Simulation::from_text(scenario, "game.toml", &[&format!("run.seed={seed}")]).unwrap();
    simulation.fit(&request, &Progress::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn rate(hits: impl IntoIterator<Item = bool>) -> String {
    let (hits, all) = hits.into_iter().fold((0, 0), |(hits, all), hit| (hits + u32::from(hit), all + 1));
    format!("{:.1}% of {all}", 100.0 * f64::from(hits) / f64::from(all))
}

/// `data` makes a sheet from the truth.
fn ranges(
    name: &str,
    knobs: &[usize],
    seeds: std::ops::Range<u64>,
    data: impl Fn(&[f64; 9], &mut Random) -> String + Sync,
) {
    let trial = |seed| {
        let random = &mut random(seed);
        let truth = truth(knobs, random);
        let fit = fit(GAME, seed, data(&truth, random), knobs.iter().map(|&place| knob(place)));
        let levelled = (0..40_000).filter(|_| play(&truth, 25, random).0[1].is_some()).count() as f64 / 40_000.0;
        (truth, levelled, fit)
    };
    let started = Instant::now();
    let trials: Vec<_> = seeds.into_par_iter().map(trial).collect();
    let covers = |at: usize| {
        trials.iter().map(move |(truth, _, fit)| (fit.knobs[at].low..=fit.knobs[at].high).contains(&truth[knobs[at]]))
    };
    let forecasts = trials.iter().map(|(_, levelled, fit)| {
        let range = fit.forecasts.last().unwrap().estimate;
        range.low <= Some(*levelled) && Some(*levelled) <= range.high
    });
    println!(
        "{name}: ranges cover {}, forecasts {}, misfits {}, in {:.0?}",
        rate((0..knobs.len()).flat_map(covers)),
        rate(forecasts),
        rate(trials.iter().map(|(.., fit)| !fit.agreement().fits)),
        started.elapsed()
    );
    for (at, &place) in knobs.iter().enumerate() {
        use KnobVerdict::*;
        let count = |verdict: KnobVerdict| {
            let count = trials.iter().filter(|(.., fit)| fit.knobs[at].verdict == verdict).count();
            (count > 0).then(|| format!("{count} {}", verdict.name()))
        };
        let verdicts = Vec::from_iter([Pinned, AtLeast, AtMost, TradesOff, CannotTell].into_iter().filter_map(count));
        let mean = |of: &dyn Fn(f64, &Fit) -> f64| {
            trials.iter().map(|it| of(it.0[place], &it.2)).sum::<f64>() / trials.len() as f64
        };
        let width = mean(&|_, fit| fit.knobs[at].high - fit.knobs[at].low);
        let error = mean(&|truth, fit| (fit.knobs[at].value - truth).powi(2)).sqrt();
        println!(
            "  {}: covered {}, width {width:.4}, error {error:.4}, {}",
            CONSTANTS[place].0,
            rate(covers(at)),
            verdicts.join(", ")
        );
    }
}

fn misfits(
    name: &str,
    truth: [f64; 9],
    knobs: &[usize],
    seeds: std::ops::Range<u64>,
    data: impl Fn(&[f64; 9], &mut Random) -> String + Sync,
) {
    let is_misfit = |seed| {
        let data = data(&truth, &mut random(seed));
        !fit(GAME, seed, data, knobs.iter().map(|&place| knob(place))).agreement().fits
    };
    println!("{name}: misfits {}", rate(seeds.into_par_iter().map(is_misfit).collect::<Vec<_>>()));
}

/// About 1,900 waits, beside the exact likelihood.
fn wishes(seeds: std::ops::Range<u64>) {
    let scenario = include_str!("../scenarios/examples/pity.toml").split("[checks").next().unwrap();
    let knobs =
        ["base_rate=0.001..0.02", "soft_pity_after=50..90", "ramp=0.01..0.2"].map(|it| format!("constants.{it}"));
    let (mut covered, mut wider, mut most, mut seconds) = (Vec::new(), [0.0; 2], 0, 0.0_f64);
    for seed in seeds.clone() {
        let waits = waits(WISHES, 175, 1_250, &mut random(seed));
        let started = Instant::now();
        let fit = fit(scenario, seed, wish_log(&waits), knobs.clone());
        (most, seconds) = (most.max(fit.playthroughs), seconds.max(started.elapsed().as_secs_f64()));
        covered.extend(fit.knobs.iter().zip(WISHES).map(|(knob, truth)| (knob.low..=knob.high).contains(&truth)));
        for ((sum, knob), [_, low, high]) in
            wider.iter_mut().zip([&fit.knobs[0], &fit.knobs[2]]).zip(exact_ranges(&waits, WISHES[1]))
        {
            *sum += (knob.high - knob.low) / (high - low) / seeds.clone().count() as f64;
        }
    }
    println!("wish logs: ranges cover {}, at most {most} playthroughs and {seconds:.1} s", rate(covered));
    println!("  width over that of the exact likelihood: base rate {:.2}, ramp {:.2}", wider[0], wider[1]);
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let count = arguments.iter().find_map(|it| it.parse().ok()).unwrap_or(PLAYTESTS);
    let is_wanted = |name: &str| arguments.iter().all(|word| word.parse::<u64>().is_ok() || name.contains(word));
    let mut first = 0;
    let mut part = |name: String, run: &dyn Fn(&str, std::ops::Range<u64>)| {
        first += 10_000;
        if is_wanted(&name) {
            run(&name, first..first + count);
        }
    };
    for players in SIZES {
        let rows = |truth: &[f64; 9], random: &mut Random| playtest(truth, players, random);
        let figures = |truth: &[f64; 9], random: &mut Random| dashboard(truth, players as usize, random);
        for (knobs, set) in KNOBS.into_iter().zip(["one knob", "three knobs", "six knobs", "a product"]) {
            part(format!("{set}, {players} players"), &|name, seeds| ranges(name, knobs, seeds, rows));
        }
        part(format!("knobs from figures, {players} players"), &|name, seeds| ranges(name, KNOBS[1], seeds, figures));
        part(format!("true model, {players} players"), &|name, seeds| misfits(name, AS_WRITTEN, &[], seeds, rows));
        part(format!("true model of figures, {players} players"), &|name, seeds| {
            misfits(name, AS_WRITTEN, &[], seeds, figures)
        });
        for factor in [1.2, 2.5] {
            let mut wrong = AS_WRITTEN;
            wrong[0] *= factor;
            part(format!("wrong model, {factor} times the finds, {players} players"), &|name, seeds| {
                misfits(name, wrong, &[], seeds, rows)
            });
        }
    }
    part("wish logs".into(), &|_, seeds| wishes(seeds));
}
