//! Moves each tunable number down and up, and ranks the effects on one metric.

mod effect;
mod inputs;
mod relative;

use rayon::prelude::*;

pub use self::effect::{Effect, Move};
pub use self::inputs::Request;
use self::inputs::chosen_inputs;
use super::change::Paired;
use super::span::tidy;
use super::{Failure, Run};
use crate::batch::{Around, Centre, Control, Stop, WAYS, check_rows};
use crate::metrics::Results;
use crate::model::{Game, Metric, MetricNames, PolicyId, limits};
use crate::play::Engine;
use crate::scenario::{Origin, Scenario, Tunable, Variants, find_metric};
use crate::stats::{Confidence, Estimate, PairedSums};

pub struct Sensitivity {
    pub metric: Metric,
    pub by: f64,
    /// The scenario as it stands.
    pub base: Vec<(PolicyId, Results)>,
    /// With it, every figure is a policy's metric divided by this one's. It is not among the `base`.
    pub reference: Option<(PolicyId, Results)>,
    /// Largest first. Then come those of numbers at zero, and last those without a size.
    pub effects: Vec<Effect>,
    /// Each with the reason.
    pub unmoved: Vec<(Tunable, String)>,
    pub defaults_left_out: usize,
}

impl Sensitivity {
    /// What the effects are changes of, for one of the `base`.
    pub fn as_it_stands(&self, results: &Results) -> Estimate {
        let own = results.estimate(self.metric);
        self.reference.as_ref().map_or(own, |(_, reference)| relative::ratio(own, reference.estimate(self.metric)))
    }
}

pub fn sensitivity(
    scenario: &Scenario,
    policies: &[PolicyId],
    request: &Request,
    control: &Control,
) -> Result<Sensitivity, Failure> {
    let (game, by) = (&scenario.game, request.by);
    let metric = find_metric(&MetricNames::of(game), request.metric, &Origin::argument("--metric", request.metric))?;
    let reference = request.relative_to.map(|name| relative::reference(game, policies, name)).transpose()?;
    // The reference comes last.
    let policies: &[PolicyId] =
        &policies.iter().copied().filter(|&it| Some(it) != reference).chain(reference).collect::<Vec<_>>();
    let (inputs, defaults_left_out) = chosen_inputs(scenario, request)?;
    let (engine, fail) = (Engine::new(game), |stop| Failure::of(stop, scenario));
    check_rows("study", &[inputs.len(), policies.len()], limits::SENSITIVITY_ROWS).map_err(fail)?;
    let remembered = Centre::playthroughs(&engine, policies.len());
    control.plan(policies.len() as u64 * ((inputs.len() as u64 + 1) * game.run.playthroughs + remembered));
    let mut base = Run::play(&engine, policies, control).map_err(fail)?.results;
    if let Some((name, (_, results))) = request.relative_to.zip(base.last()) {
        relative::check_the_divisor(game, metric, name, results)?;
    }
    let centres = policies.iter().map(|&policy| Centre::play(&engine, policy, metric, remembered, control));
    let study = Study {
        game,
        variants: Variants::of(scenario),
        metric,
        base: &base,
        centres: centres.collect::<Result<_, _>>().map_err(fail)?,
        is_relative: reference.is_some(),
        by,
        strict: Confidence::REPORTS.shared_by(inputs.len() * policies.len() * WAYS.len()),
        control,
    };
    let measured: Vec<_> = inputs.par_iter().map(|input| study.effects_of(input)).collect();
    control.go_on().map_err(|_| Failure::Cancelled)?;

    let (mut effects, mut unmoved) = (Vec::new(), Vec::new());
    for (input, result) in inputs.into_iter().zip(measured) {
        match result {
            Ok(more) => effects.extend(more),
            Err(reason) => unmoved.push((input, reason)),
        }
    }
    // The bits of a number that is not negative are in its order.
    let rank = |effect: &Effect| effect.size().map(|size| (size > 0.0, effect.has_a_scale(), size.to_bits()));
    effects.sort_by_cached_key(|effect| std::cmp::Reverse(rank(effect)));
    let reference = base.pop_if(|_| reference.is_some());
    Ok(Sensitivity { metric, by, base, reference, effects, unmoved, defaults_left_out })
}

struct Study<'a> {
    game: &'a Game,
    variants: Variants<'a>,
    metric: Metric,
    base: &'a [(PolicyId, Results)],
    centres: Vec<Centre<'a>>,
    /// Whether the last policy is the reference.
    is_relative: bool,
    by: f64,
    /// The confidence that an effect needs to stand out among all.
    strict: Confidence,
    control: &'a Control,
}

/// The game with one number moved.
struct Side {
    value: f64,
    game: Game,
    /// Under that game's ids.
    metric: Metric,
}

/// One policy, played with a number down and up.
struct Played<'a> {
    base: &'a Results,
    moved: [Option<Results>; 2],
    sums: [PairedSums; 3],
    kept: Vec<[u64; 3]>,
}

impl Played<'_> {
    /// Of a place in `[down, centre, up]`.
    fn results(&self, place: usize) -> &Results {
        [self.moved[0].as_ref(), None, self.moved[1].as_ref()][place].unwrap_or(self.base)
    }

    fn paired(&self, way: usize) -> Paired<&Results> {
        let kept = self.kept.iter().map(|keys| WAYS[way].map(|place| keys[place])).collect();
        Paired::of(WAYS[way].map(|place| self.results(place)), vec![self.sums[way].clone()], vec![kept])
    }
}

impl<'a> Study<'a> {
    /// On failure, why the input could not be moved.
    fn effects_of(&self, input: &Tunable) -> Result<Vec<Effect>, String> {
        self.control.go_on().map_err(|_| String::new())?;
        let variants = match [-1.0, 1.0].map(|sign| self.moved(input, sign)) {
            [Err(down), Err(up)] => return Err(up.or(down).unwrap_or_else(|| "it has no room to move".into())),
            sides => sides.map(Result::ok),
        };
        let moved = variants.each_ref().map(|side| side.as_ref().map_or(input.value, |side| side.value));
        let games = variants.each_ref().map(|side| side.as_ref().map(|side| &side.game));
        let [down, up] = variants.each_ref().map(|side| side.as_ref().map_or(self.metric, |side| side.metric));
        let (engines, metrics) = (games.map(|game| game.map(Engine::new)), [down, self.metric, up]);
        let play = |place: usize| -> Result<Played<'a>, String> {
            let sides = [engines[0].as_ref().zip(Some(down)), engines[1].as_ref().zip(Some(up))];
            let Around { mut tallies, sums, kept } =
                self.centres[place].play_around(sides, self.control).map_err(reason)?;
            let [down, up] =
                [0, 1].map(|side| Some(Results::with_far_luck(games[side]?, tallies[side].take()?, self.control)));
            let moved = [down.transpose().map_err(reason)?, up.transpose().map_err(reason)?];
            Ok(Played { base: &self.base[place].1, moved, sums, kept })
        };
        let ranked = self.base.len() - usize::from(self.is_relative);
        let reference = self.is_relative.then(|| play(ranked)).transpose()?;
        let effect = |place: usize| {
            let (policy, own) = (self.base[place].0, play(place)?);
            let change = |way: usize| {
                let link = WAYS[way].map(|place| metrics[place]);
                match &reference {
                    Some(reference) => relative::change([own.paired(way), reference.paired(way)], link, self.strict),
                    None => own.paired(way).change(0, link, self.strict, true),
                }
            };
            let reached = |place: usize| {
                let (fact, both) = (metrics[place].only_those_who()?, reference.iter().chain([&own]));
                both.map(|played| played.results(place).share(fact)).reduce(f64::min)
            };
            Ok(Effect {
                policy,
                input: input.clone(),
                moved,
                by: self.by,
                change: change(0),
                sides: [0, 1].map(|side| games[side].map(|_| change(1 + side))),
                reached: reached(0).zip(reached(2)).map(Into::into),
            })
        };
        (0..ranked).map(effect).collect()
    }

    /// A number may decide which members, things and entries the game has, so the metric is looked up by its name.
    fn side_at(&self, input: &Tunable, value: f64) -> Result<Side, Option<String>> {
        let game = self.variants.game(&[(&input.key, value, &input.origin)]);
        let game = game.map_err(|problems| problems.errors().first().map(|error| error.message.clone()))?;
        let name = self.game.metric_name(self.metric);
        let metric = MetricNames::of(&game).find(&name);
        Ok(Side { value, metric: metric.ok_or_else(|| format!("once it is moved, the game has no `{name}`"))?, game })
    }

    /// The input moved one way by the full distance, or by less where that would not be valid.
    /// On failure, the mistake that even the smallest move makes, if there is room for one.
    fn moved(&self, input: &Tunable, sign: f64) -> Result<Side, Option<String>> {
        let scale = input.scale;
        // No share of zero moves anything, so a fraction at zero moves as if it stood at a tenth.
        let full = self.by * if input.value == 0.0 { 0.1 } else { input.value.abs() };
        let mut mistake = None;
        for distance in [1.0, 0.5, 0.25, 0.0].map(|part| part * full) {
            let distance = if scale.whole { distance.round().max(1.0) } else { distance };
            let value = tidy(input.value + sign * distance).clamp(scale.min, scale.max);
            // Zero switches a mechanic off, which is no small move. Only a move of 100% asks for it.
            if value != input.value && (value != 0.0 || self.by >= 1.0) {
                match self.side_at(input, value) {
                    Ok(side) => return Ok(side),
                    Err(why) => mistake = why,
                }
            } else if value != input.value {
                mistake = mistake.or(Some("0 would switch it off, and it has no room to go the other way".into()));
            }
        }
        Err(mistake)
    }
}

fn reason(stop: Stop) -> String {
    match stop {
        Stop::Fault(fault) => format!("once it is moved, `{}` {}", fault.key, fault.cause),
        Stop::TooLarge(message) => message,
        Stop::Cancelled => String::new(),
    }
}
