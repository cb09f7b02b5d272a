//! The headline as one run bears it out: which milestones are a chain, and in what order the others are reached.

use rustc_hash::FxHashSet;

use super::RunReport;
use super::questions::Question;
use crate::metrics::Results;
use crate::model::*;
use crate::study::funnel::Funnel;

const MOST_QUESTIONS: usize = 12;

pub enum Item<'a> {
    Question(Question),
    Funnel(&'a Funnel),
    /// A family's, which are no chain.
    Milestones(Group<'a, MilestoneId>),
    Measures(Group<'a, MeasureId>),
    Queue(QueueId),
    Metric(Metric),
}

impl Item<'_> {
    pub fn name(&self, game: &Game) -> String {
        match self {
            Self::Question(question) => question.milestone().map_or(question.label.clone(), |id| id.label_in(game)),
            Self::Funnel(funnel) => funnel.chain.name().into(),
            Self::Milestones(group) => group.name(),
            Self::Measures(group) => group.name(),
            Self::Queue(id) => game.queues[*id].name.clone(),
            Self::Metric(metric) => game.metric_name(*metric),
        }
    }
}

/// Sorts the earlier first: by the median, or where there is none, by how many never get there.
pub fn lateness(results: &Results, id: MilestoneId, clock: Clock) -> (u64, u64) {
    let median = results.value(Metric::Stat(Series::Time(id, clock), Stat::MEDIAN));
    // Times are never negative, so their bits sort as they do.
    (median.unwrap_or(f64::INFINITY).to_bits(), results.playthroughs() - results.count(Fact::Reached(id)))
}

/// As the first policy reaches them. A family stands where its first member does.
pub fn sort_as_reached(report: RunReport, groups: &mut [Group<MilestoneId>]) {
    if let Some(first) = report.policies().next() {
        groups.sort_by_cached_key(|group| lateness(first.results, group.ids[0], report.lead_clock()));
    }
}

pub fn headline(report: RunReport<'_>) -> Vec<Item<'_>> {
    let (game, mut items, mut told) = (report.game, Vec::new(), FxHashSet::default());
    for topic in game.headline() {
        match topic {
            Topic::Finish => items.push(Item::Question(Question::ending(game))),
            Topic::Milestones(ids) => milestones(report, ids, &mut told, &mut items),
            Topic::Measures(ids) => items.extend(game.grouped(ids).into_iter().map(Item::Measures)),
            Topic::Queue(id) => items.push(Item::Queue(id)),
            Topic::Metric(metric) => items.push(Item::Metric(metric)),
        }
    }
    items
}

/// The moments that get sentences and curves: the headline's, with the last step for a chain, and then the end.
pub fn questions(report: RunReport) -> Vec<Question> {
    let (game, mut questions) = (report.game, Vec::<Question>::new());
    let of_item = |item| match item {
        Item::Question(question) => Some(question),
        Item::Funnel(funnel) => Some(Question::about(game, *funnel.chain.steps.last()?)),
        _ => None,
    };
    let goal = game.run.until.as_ref().and_then(|until| game.sole_milestone(&until.tree));
    let end = goal.map_or_else(|| Question::ending(game), |id| Question::about(game, id));
    let is_end_told = game.run.until.is_some() && game.report.headline.is_empty();
    let asked = headline(report).into_iter().filter_map(of_item).take(MOST_QUESTIONS);
    for question in asked.chain((!is_end_told).then_some(end)) {
        if questions.iter().all(|earlier| earlier.subject != question.subject) {
            questions.push(question);
        }
    }
    questions
}

/// Whether the headline is only some metrics that checks name, or nothing at all.
pub fn is_bare(game: &Game) -> bool {
    game.report.headline.is_empty() && game.headline().iter().all(|topic| matches!(topic, Topic::Metric(_)))
}

/// Says whether the headline shows something of a series.
pub fn concerns(game: &Game) -> impl Fn(Series) -> bool {
    let (topics, is_bare) = (game.headline(), is_bare(game));
    move |series| {
        let is_about_it = |topic: &Topic| match (topic, series) {
            (Topic::Milestones(ids), Series::Time(id, _)) => ids.contains(&id),
            (Topic::Measures(ids), Series::Measure(id)) => ids.contains(&id),
            (Topic::Metric(Metric::Stat(own, _)), _) => own.tallied() == series,
            (Topic::Queue(id), _) => series == Series::Idle(*id),
            (Topic::Finish, _) => game.clocks().iter().any(|&clock| series == Series::length_on(clock)),
            _ => false,
        };
        is_bare || topics.iter().any(is_about_it)
    }
}

fn milestones<'a>(
    report: RunReport<'a>,
    mut ids: Vec<MilestoneId>,
    told: &mut FxHashSet<MilestoneId>,
    items: &mut Vec<Item<'a>>,
) {
    let (game, named): (_, FxHashSet<_>) = (report.game, ids.iter().copied().collect());
    let is_written = !game.report.headline.is_empty();
    // Unless the designer has picked the steps, one of them brings in its whole chain.
    let is_meant = |funnel: &&Funnel| match is_written {
        true => funnel.chain.steps.iter().all(|id| named.contains(id)),
        false => {
            funnel.chain.stem.is_some() && funnel.chain.steps.iter().any(|id| named.contains(id) && !told.contains(id))
        }
    };
    let funnels: Vec<&Funnel> = report.run.funnels.iter().filter(is_meant).collect();
    if let [only] = ids[..]
        && Question::about(game, only).is_the_finish(game)
    {
        items.push(Item::Question(Question::about(game, only)));
        told.insert(only);
    }
    told.extend(funnels.iter().flat_map(|funnel| &funnel.chain.steps));
    items.extend(funnels.into_iter().map(Item::Funnel));
    ids.retain(|&id| told.insert(id));
    let mut groups = game.grouped(ids);
    sort_as_reached(report, &mut groups);
    let item = |group: Group<'a, _>| match group.lone() {
        Some(id) => Item::Question(Question::about(game, id)),
        None => Item::Milestones(group),
    };
    items.extend(groups.into_iter().map(item));
}
