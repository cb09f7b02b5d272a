//! The course of the search: follow the slopes on small samples, start afresh if that fails, polish on larger ones.

use rand::seq::SliceRandom;

use super::budget::Halt;
use super::probe::{Probe, Prober};
use super::step::Slopes;
use crate::sample::StreamKey;
use crate::scenario::{Diagnostic, Origin};
use crate::study::checks::{Judgement, Verdict};
use crate::study::knob::{Knob, distance};

/// A first look at a candidate plays about this many raids, within these numbers of playthroughs.
const ROUGH_RAIDS: f64 = 50_000.0;
const ROUGH_PLAYTHROUGHS: (f64, f64) = (200.0, 1_000.0);
/// On a small budget it plays fewer, down to these, so that there is room for this many candidates.
const FEWEST_PLAYTHROUGHS: u64 = 32;
const FEWEST_CANDIDATES: u64 = 100;
/// How far a sample grows that has seen too little of a rare outcome. Most such outcomes do not matter, so the larger
/// size is only for a second try.
pub const MOST_ROUGH_RAIDS: [f64; 2] = [100_000.0, 1_500_000.0];
const POLISH_FACTOR: u64 = 8;
const MOST_STEPS: usize = 10;
const RESTARTS: u64 = 4;

pub struct Search {
    best: Probe,
    polish: u64,
    /// How much further from the current values to go, as a share of the way so far.
    overshoot: f64,
    /// The last candidate that was not confirmed, with its verdicts.
    rejected: Option<(Vec<f64>, Vec<Judgement>)>,
    /// Whether its samples stayed too small for some rare outcome.
    pub is_in_doubt: bool,
}

impl Search {
    pub fn start(prober: &mut Prober, most_raids: f64) -> Result<Self, Halt> {
        let start: Vec<f64> = prober.knobs.iter().map(|knob| knob.nearest(knob.current)).collect();
        prober.resize(FEWEST_PLAYTHROUGHS, FEWEST_PLAYTHROUGHS);
        let raids_each = prober.probe(start.clone())?.map_or(f64::INFINITY, |probe| probe.raids_each);
        let mut rough = (ROUGH_RAIDS / raids_each).clamp(ROUGH_PLAYTHROUGHS.0, ROUGH_PLAYTHROUGHS.1) as u64;
        rough =
            rough.min(prober.budget.left() / (FEWEST_CANDIDATES * prober.policies_played())).max(FEWEST_PLAYTHROUGHS);
        prober.resize(rough, rough * POLISH_FACTOR);
        // A slope cannot be measured on a sample that lacks the rare drop which makes it.
        let most = (prober.most_playthroughs() / POLISH_FACTOR).min((most_raids / raids_each) as u64);
        while 2 * rough <= most && prober.probe(start.clone())?.is_some_and(|probe| probe.is_in_doubt) {
            rough *= 2;
            prober.resize(rough, rough * POLISH_FACTOR);
        }
        let polish = rough * POLISH_FACTOR;

        let start = prober.probe(start)?;
        let is_in_doubt = start.as_ref().is_some_and(|probe| probe.is_in_doubt);
        let mut best = start.map(|start| descend(prober, start, 0.6)).transpose()?;
        for round in 0..RESTARTS {
            if best.as_ref().is_some_and(Probe::is_inside) {
                break;
            }
            let mut scattered: Vec<Probe> =
                prober.probe_all(scatter(prober.knobs, round))?.into_iter().flatten().collect();
            scattered.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            for start in scattered.into_iter().take(2) {
                let found = descend(prober, start, 0.4)?;
                best = best.into_iter().chain([found]).min_by(|a, b| a.cost.total_cmp(&b.cost));
            }
        }
        let nothing_valid = Diagnostic::error(
            &Origin::Default,
            "no values that were tried for the knobs give a scenario that can be played",
        );
        Ok(Self {
            best: best.ok_or_else(|| nothing_valid.help("try one with --set to see why"))?,
            polish,
            overshoot: 0.0,
            rejected: None,
            is_in_doubt,
        })
    }

    pub fn next_candidate(&mut self, prober: &mut Prober) -> Result<Probe, Halt> {
        prober.resize(self.polish, self.polish);
        if let Some((values, judgements)) = &self.rejected {
            prober.correct_by(values, judgements)?;
        }
        if let Some(start) = prober.probe(self.best.values.clone())? {
            self.best = descend(prober, start, 0.2)?;
        }
        let further = |(knob, &value): (&Knob, &f64)| {
            let way = value - knob.current;
            let extra =
                if way * self.overshoot == 0.0 { 0.0 } else { (way.abs() * self.overshoot).max(knob.span.step) };
            knob.nearest(value + extra.copysign(way))
        };
        let beyond = prober.probe(prober.knobs.iter().zip(&self.best.values).map(further).collect())?;
        Ok(beyond.filter(Probe::is_inside).unwrap_or_else(|| self.best.clone()))
    }

    /// Prepares another candidate after one was not confirmed. Returns whether there is any hope of one.
    pub fn learn_from(&mut self, prober: &mut Prober, candidate: &Probe, judgements: &[Judgement]) -> bool {
        self.rejected = Some((candidate.values.clone(), judgements.into()));
        let mut brittle = false;
        for (bound, broken) in prober.bounds.iter().zip(&mut prober.ever_broken) {
            let failed = |judgement: &Judgement| {
                let is_broken = judgement.verdict == Verdict::Fail || judgement.awaits_rare_luck && bound.is_brittle();
                (judgement.check, judgement.policy) == (bound.place, bound.policy) && is_broken
            };
            *broken |= judgements.iter().any(failed);
            let needs_everybody =
                bound.check.metric.only_those_who().is_some() && !bound.check.metric.is_among_reached();
            brittle |= judgements.iter().any(failed) && (bound.is_brittle() || needs_everybody);
        }
        // Slack is flat on the safe side of a bound that one playthrough breaks, so only going further adds safety.
        if brittle {
            self.overshoot = (3.0 * self.overshoot).max(0.05);
        }
        // A margin too fine for the most that a later run may play is of no use to it.
        let can_look_closer = 4 * self.polish <= prober.most_playthroughs();
        self.polish *= if can_look_closer { 2 } else { 1 };
        let is_near = self.best.is_inside() || judgements.iter().all(|judgement| judgement.verdict != Verdict::Fail);
        is_near && (can_look_closer || brittle)
    }
}

/// Steps towards the cheapest values, trusting the slopes only within a radius that shrinks when they mislead.
fn descend(prober: &mut Prober, mut best: Probe, mut radius: f64) -> Result<Probe, Halt> {
    let knobs = prober.knobs;
    for _ in 0..MOST_STEPS {
        let slopes = slopes_at(prober, &best, radius)?;
        let mut better = None;
        for _ in 0..4 {
            let Some(values) = slopes.step(knobs, &best, radius).filter(|values| *values != best.values) else { break };
            let length = knobs
                .iter()
                .zip(values.iter().zip(&best.values))
                .map(|(knob, (to, from))| (to - from).abs() / knob.width());
            let length = length.fold(0.0, f64::max);
            let first = prober.probe(values)?;
            // A step along a curved bound lands a little outside it, and a second one from there corrects that.
            let second = first.as_ref().and_then(|first| slopes.step(knobs, first, length / 2.0));
            let second = second.map(|values| prober.probe(values)).transpose()?.flatten();
            better = first
                .into_iter()
                .chain(second)
                .filter(|probe| probe.cost < best.cost)
                .min_by(|a, b| a.cost.total_cmp(&b.cost));
            if better.is_some() {
                break;
            }
            radius = length / 2.5;
        }
        let Some(better) = better else { break };
        let gain = best.cost - better.cost;
        best = better;
        if gain < 0.01 * best.cost && (best.is_inside() || distance(knobs, &best.values) < best.cost / 2.0) {
            break;
        }
    }
    Ok(best)
}

/// Measured over a good part of each range, since a short move would mostly measure noise.
fn slopes_at(prober: &mut Prober, at: &Probe, radius: f64) -> Result<Slopes, Halt> {
    let knobs = prober.knobs;
    let nudged = |place: usize, sign: f64| {
        let (knob, mut values) = (&knobs[place], at.values.clone());
        values[place] =
            knob.nearest(values[place] + sign * ((radius / 3.0).clamp(0.04, 0.12) * knob.width()).max(knob.span.step));
        values
    };
    let probes =
        prober.probe_all((0..knobs.len()).flat_map(|place| [nudged(place, -1.0), nudged(place, 1.0)]).collect())?;
    let slopes = probes.chunks(2).enumerate().map(|(place, sides)| {
        let [low, high] = [0, 1].map(|side| sides[side].as_ref().unwrap_or(at));
        let across = (high.values[place] - low.values[place]) / knobs[place].width();
        low.slacks
            .iter()
            .zip(&high.slacks)
            .map(|(low, high)| if across == 0.0 { 0.0 } else { (high - low) / across })
            .collect()
    });
    Ok(Slopes(slopes.collect()))
}

/// A Latin hypercube: each knob's range is covered evenly, and the knobs are paired at random.
fn scatter(knobs: &[Knob], round: u64) -> Vec<Vec<f64>> {
    let count = 12 + 6 * knobs.len();
    let mut draws = StreamKey::new(round).generator();
    let mut candidates = vec![Vec::new(); count];
    for knob in knobs {
        let mut slices: Vec<usize> = (0..count).collect();
        slices.shuffle(&mut draws);
        for (values, slice) in candidates.iter_mut().zip(slices) {
            let share = (slice as f64 - round as f64 / RESTARTS as f64).max(0.0) / (count - 1) as f64;
            values.push(knob.nearest(knob.span.from + share * knob.width()));
        }
    }
    candidates
}
