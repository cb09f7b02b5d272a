//! The headline as cards. They follow from the game alone, so that no result makes one come or go.

use crate::model::{Clock, Game, Metric, Named, Series, Stat, Topic};
use crate::report::clocks::units;
use crate::report::document::Block;
use crate::report::excerpt::named_excerpt;
use crate::report::questions::Question;
use crate::report::text::headline::metric_labels;
use crate::words::capitalised;

const MOST_CARDS: usize = 12;

pub struct Card {
    pub title: String,
    /// Each with its caption. The first is the answer.
    pub metrics: Vec<(String, Metric)>,
    pub question: Option<Question>,
}

/// Something in the headline that a study can be about.
pub struct Aim {
    pub title: String,
    pub metric: String,
    /// What a player would want of it, as far as that can be guessed.
    pub is_better_high: bool,
}

impl Card {
    fn of_question(game: &Game, question: Question, clock: Clock) -> Self {
        // Where players quit, the median of them all is often "never".
        let (series, whose) = match question.milestone().filter(|_| game.can_quit()) {
            Some(id) => (Series::ReachedTime(id, clock), ", of those who get there"),
            None => (question.series(clock), ""),
        };
        let median = format!("Median in {}{whose}", units(game, series.clock().unwrap_or(clock)));
        let share = question.success().map(|fact| ("Share who get there".into(), Metric::Share(fact)));
        let metrics = [(median, Metric::Stat(series, Stat::MEDIAN))].into_iter().chain(share).collect();
        Self { title: question.title.clone(), metrics, question: Some(question) }
    }

    fn of_metric(title: String, caption: &str, metric: Metric) -> Self {
        Self { title, metrics: vec![(capitalised(caption), metric)], question: None }
    }
}

/// With a note if there are too many. Of several milestones, the last speaks for all, and the funnel tells the rest.
pub fn of(game: &Game, clock: Clock) -> (Vec<Card>, Option<Block>) {
    let mean = |series| Metric::Stat(series, Stat::Mean);
    let of_topic = |topic| match topic {
        Topic::Finish => vec![Card::of_question(game, Question::ending(game), clock)],
        Topic::Milestones(ids) => {
            Vec::from_iter(ids.last().map(|&id| Card::of_question(game, Question::about(game, id), clock)))
        }
        Topic::Measures(ids) => {
            ids.into_iter().map(|id| Card::of_metric(id.label_in(game), "average", mean(Series::Measure(id)))).collect()
        }
        Topic::Queue(id) => {
            vec![Card::of_metric(game.queues[id].name.clone(), "share of the time idle", mean(Series::Idle(id)))]
        }
        Topic::Metric(metric) => {
            let [name, statistic] = metric_labels(game, metric);
            vec![Card::of_metric(name, &statistic, metric)]
        }
    };
    let mut topics = game.headline();
    topics.extend(topics.is_empty().then_some(Topic::Finish));
    named_excerpt(topics.into_iter().flat_map(of_topic), MOST_CARDS, |card| card.title.clone(), "the workbook")
}

/// Every metric that the cards may show. Whether they are in minutes or hours is known only after play.
pub fn watched(game: &Game) -> Vec<Metric> {
    let lead = game.lead_clock();
    let clocks = [lead].into_iter().chain((lead == Clock::Hours).then_some(Clock::Minutes));
    let mut metrics = Vec::new();
    for (_, metric) in clocks.flat_map(|clock| of(game, clock).0).flat_map(|card| card.metrics) {
        metrics.extend((!metrics.contains(&metric)).then_some(metric));
    }
    metrics
}

/// Of times, the averages, since a median of whole days may stay put.
pub fn aims(game: &Game) -> Vec<Aim> {
    let of_card = |Card { title, metrics, question }: Card| {
        let is_a_goal = question.as_ref().is_some_and(|it| it.success().is_some() && it.is_a_goal(game));
        metrics.into_iter().map(move |(_, metric)| {
            let (title, metric) = match (&question, metric) {
                (Some(_), Metric::Stat(series, _)) => (title.clone(), Metric::Stat(series, Stat::Mean)),
                (Some(question), _) => (format!("Share who {}", question.action.replace('`', "")), metric),
                (None, _) => (title.clone(), metric),
            };
            Aim { title, metric: game.metric_name(metric), is_better_high: is_a_goal == metric.is_share() }
        })
    };
    of(game, game.lead_clock()).0.into_iter().flat_map(of_card).collect()
}
