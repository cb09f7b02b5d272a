//! What a change to a scenario did, measured in pairs that share their luck.

mod verdicts;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::verdicts::{Verdicts, verdicts};
use super::change::Paired;
use super::{Change, Failure};
use crate::batch::{Control, Link, Stop, check_rows, check_tallies, check_values, play_pairs, tally};
use crate::metrics::Results;
use crate::model::{Game, Metric, MetricNames, MilestoneId, PolicyId, Series, Stat, Topic, begins_with, limits};
use crate::play::Engine;
use crate::scenario::{Diagnostic, Origin, Scenario, normal};
use crate::stats::Confidence;

pub const SIDES: [&str; 2] = ["before", "after"];

const MOST_STEPS: usize = 12;

pub struct Comparison {
    /// Each key whose value differs, with its value on each side that has it.
    pub inputs: Vec<(String, [Option<String>; 2])>,
    /// Such as `("policy", "casual", 0)` for a policy that only the first side has.
    pub one_sided: Vec<(String, String, usize)>,
    pub policies: Vec<ComparedPolicy>,
    /// How many changes were tested for a direction.
    pub tested: usize,
    /// Empty until the checks are judged.
    pub verdicts: Vec<Verdicts>,
}

pub struct ComparedPolicy {
    pub ids: [PolicyId; 2],
    pub results: [Results; 2],
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    /// The metric on each side that has it.
    pub metrics: [Option<Metric>; 2],
    pub change: Change,
}

pub fn compare(sides: [&Scenario; 2], chosen: &[String], control: &Control) -> Result<Comparison, Failure> {
    let games = sides.map(|scenario| &scenario.game);
    let policies = shared_policies(games, chosen)?;
    for scenario in sides {
        check_size(&scenario.game, policies.len()).map_err(|stop| Failure::of(stop, scenario))?;
    }
    let (metrics, links) = line_up(games);
    let inputs = differing_inputs(sides);
    let inputs_differ =
        inputs.iter().any(|(key, _)| !["checks", "report", "allow"].iter().any(|it| begins_with(key, it)));
    let tested = policies.len()
        * metrics.iter().filter(|lined| lined.link.is_some_and(|(_, both)| both[0].has_interval())).count();
    let strict = Confidence::REPORTS.shared_by(tested);

    control.plan(policies.len() as u64 * games[1].run.playthroughs);
    let engine = games.map(Engine::new);
    let mut distinct = [0, 0];
    let compare_policy = |ids: [PolicyId; 2]| {
        let pairs =
            play_pairs([(&engine[0], ids[0]), (&engine[1], ids[1])], &links, games[1].run.playthroughs, control);
        let paired = pairs.and_then(|pairs| Paired::new(games, pairs, control));
        let paired = paired.map_err(|stop| blame(stop, sides, ids[0], &engine[0], control))?;
        for ((distinct, results), scenario) in distinct.iter_mut().zip(&paired.results).zip(sides) {
            *distinct += results.tally().distinct_values();
            check_values(*distinct, limits::VALUES_OF_A_RUN, "this run").map_err(|stop| Failure::of(stop, scenario))?;
        }
        let row = |lined: &LinedUp| {
            let [before, after] = [0, 1].map(|side| paired.results[side].value(lined.metrics[side]?));
            let change = match lined.link {
                Some((place, both)) => paired.change(place, both, strict, inputs_differ),
                None => Change { before, after, ..Change::default() },
            };
            Row { name: lined.name.clone(), metrics: lined.metrics, change }
        };
        // A time among those who get there says nothing new where all do.
        let is_missed = |lined: &LinedUp, side: usize| {
            let needs = lined.metrics[side].and_then(Metric::only_those_who);
            needs.is_some_and(|fact| paired.results[side].share(fact) < 1.0)
        };
        let wanted =
            metrics.par_iter().filter(|it| !it.is_only_for_the_headline || is_missed(it, 0) || is_missed(it, 1));
        Ok(ComparedPolicy { ids, rows: wanted.map(row).collect(), results: paired.results })
    };
    let policies = policies.into_iter().map(compare_policy).collect::<Result<_, Failure>>()?;
    Ok(Comparison { inputs, one_sided: one_sided(games), policies, tested, verdicts: Vec::new() })
}

fn check_size(game: &Game, policies: usize) -> Result<(), Stop> {
    check_tallies(game, 2 * policies)?;
    check_rows("comparison", &[policies, game.metrics().count()], limits::COMPARE_ROWS)
}

/// Finds the side on which a fault happened, by playing that playthrough of the first again.
fn blame(stop: Stop, sides: [&Scenario; 2], policy: PolicyId, engine: &Engine, control: &Control) -> Failure {
    let Stop::Fault(fault) = &stop else { return Failure::of(stop, sides[1]) };
    let again = tally(engine, policy, sides[1].game.run.seed, fault.playthrough..fault.playthrough + 1, control);
    Failure::of(stop, sides[usize::from(again.is_ok())])
}

fn shared_policies(games: [&Game; 2], chosen: &[String]) -> Result<Vec<[PolicyId; 2]>, Diagnostic> {
    let on_both = |name: &str| Some([games[0].policy_named(name)?, games[1].policy_named(name)?]);
    let shared: Vec<&String> =
        games[1].policies.iter().map(|policy| &policy.name).filter(|name| on_both(name).is_some()).collect();
    if let Some(written) = chosen.iter().find(|name| on_both(&normal(name)).is_none()) {
        let message = format!("the two sides do not both have a policy named `{}`", normal(written));
        return Err(
            Diagnostic::error(&Origin::argument("--policy", written), message).suggest(&normal(written), shared)
        );
    }
    if shared.is_empty() {
        return Err(Diagnostic::error(
            &Origin::Default,
            "the two sides have no policy in common, so there is nothing to compare",
        ));
    }
    let is_chosen = |name: &&String| chosen.is_empty() || chosen.iter().any(|written| normal(written) == **name);
    Ok(shared.into_iter().filter(is_chosen).filter_map(|name| on_both(name)).collect())
}

struct LinedUp {
    name: String,
    metrics: [Option<Metric>; 2],
    /// Where both sides have it: its place among the links, and the metric on each.
    link: Option<(usize, Link)>,
    is_only_for_the_headline: bool,
}

/// Of the milestones that one name in the headline stands for: all, or some that are evenly spread up to the last.
pub fn compared_milestones(ids: &[MilestoneId]) -> impl Iterator<Item = MilestoneId> {
    ids.iter().copied().rev().step_by(ids.len().div_ceil(MOST_STEPS).max(1)).rev()
}

/// What the headline may show, and a run does not list.
fn headline_only(game: &Game) -> Vec<Metric> {
    let median = |id| Metric::Stat(Series::ReachedTime(id, game.lead_clock()), Stat::MEDIAN);
    let of_topic = |topic| match topic {
        Topic::Milestones(ids) => compared_milestones(&ids).map(median).collect(),
        Topic::Metric(metric) => vec![metric],
        Topic::Finish | Topic::Measures(_) | Topic::Queue(_) => Vec::new(),
    };
    let mut seen: FxHashSet<Metric> = game.metrics().collect();
    game.headline().into_iter().flat_map(of_topic).filter(|&metric| seen.insert(metric)).collect()
}

/// Matches the metrics of both sides by name. All statistics of one series share a link.
fn line_up(games: [&Game; 2]) -> (Vec<LinedUp>, Vec<Link>) {
    let names = games.map(MetricNames::of);
    let mut places: FxHashMap<Metric, usize> = FxHashMap::default();
    let mut links = Vec::new();
    let only_before =
        games[0].metrics().map(|metric| games[0].metric_name(metric)).filter(|name| names[1].find(name).is_none());
    let line = |(name, is_only_for_the_headline): (String, bool)| {
        let metrics = [0, 1].map(|side| names[side].find(&name));
        let link = metrics[0].zip(metrics[1]).map(|(before, after)| {
            let subject = if let Metric::Stat(series, _) = after { Metric::Stat(series, Stat::Mean) } else { after };
            let place = *places.entry(subject).or_insert(links.len());
            links.extend((place == links.len()).then_some([before, after]));
            (place, [before, after])
        });
        LinedUp { name, metrics, link, is_only_for_the_headline }
    };
    let listed =
        games[1].metrics().map(|metric| games[1].metric_name(metric)).chain(only_before).map(|name| (name, false));
    let added =
        headline_only(games[1]).into_iter().map(|metric| (games[1].metric_name(metric), metric.is_among_reached()));
    (listed.chain(added).map(line).collect(), links)
}

fn differing_inputs(sides: [&Scenario; 2]) -> Vec<(String, [Option<String>; 2])> {
    let mut values: BTreeMap<String, [Option<String>; 2]> = BTreeMap::new();
    for (side, scenario) in sides.into_iter().enumerate() {
        for input in scenario.inputs_but_cells().into_iter().filter(|input| input.key != "name") {
            values.entry(input.key).or_default()[side] = Some(input.text);
        }
    }
    values
        .into_iter()
        .filter(|(_, [before, after])| before != after)
        .chain(sides[0].cells_that_differ(sides[1]))
        .collect()
}

/// A member stands for all of its things.
fn one_sided(games: [&Game; 2]) -> Vec<(String, String, usize)> {
    let [before, after] = games.map(|game| {
        let policies = game.policies.iter().map(|policy| ("policy", policy.name.as_str()));
        let targets = game.targets.iter().map(|target| ("target", target.name.as_str()));
        let resources = game.resources.iter().map(|resource| ("resource", resource.name.as_str()));
        let milestones = game.milestones.iter().map(|milestone| ("milestone", milestone.name.as_str()));
        let members = game
            .families
            .iter()
            .flat_map(|family| family.members.iter().map(|member| (family.name.as_str(), member.name.as_str())));
        policies.chain(targets).chain(resources).chain(milestones).chain(members).collect::<BTreeSet<_>>()
    });
    let lone: BTreeSet<_> = before.symmetric_difference(&after).copied().collect();
    let is_of_a_lone_member = |name: &str, game: &Game| {
        let [member, thing, ..] = name.rsplit('.').collect::<Vec<_>>()[..] else { return false };
        let owner = game.families.iter().find(|family| family.things.iter().any(|own| own.name == thing));
        owner.is_some_and(|family| lone.contains(&(family.name.as_str(), member)))
    };
    let with_sides = lone.iter().map(|thing| (thing.0, thing.1, usize::from(after.contains(thing))));
    let shown = with_sides.filter(|&(_, name, side)| !is_of_a_lone_member(name, games[side]));
    shown.map(|(kind, name, side)| (kind.into(), name.into(), side)).collect()
}
