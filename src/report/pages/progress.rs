//! Each question's curves, with the checks on them, and its table.

use super::curves::{Times, curves};
use crate::model::{Check, Clock, Fact, Game, Metric, MilestoneId, MilestoneKind, Named, Series, Stat};
use crate::report::RunReport;
use crate::report::chart::Chart;
use crate::report::clocks::units;
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast, part};
use crate::report::excerpt::{excerpt, named_excerpt};
use crate::report::questions::{Question, Subject};
use crate::report::text::timing;
use crate::report::topics::sort_as_reached;
use crate::study::checks::bounds_in_words;
use crate::words::some_of;

const MOST_QUESTIONS: usize = 24;
const MOST_CHECKS: usize = 12;

pub fn section(report: RunReport) -> Document {
    let game = report.game;
    let mut questions = timing::open_questions(report);
    questions.retain(|question| timing::is_telling(report, question));
    let headlines = questions.len();
    let is_checked = |id| {
        game.checks.iter().any(|check| match check.metric {
            Metric::Stat(Series::Time(own, _) | Series::ReachedTime(own, _), _)
            | Metric::Share(Fact::ReachedBy(own, ..)) => own == id,
            _ => false,
        })
    };
    // Quitting by day has a section of its own.
    let is_wanted = |&id: &MilestoneId| {
        game.milestones[id].kind == MilestoneKind::Own && id.member_in(game).is_none()
            || is_checked(id) && (game.quit != Some(id) || game.calendar.is_none())
    };
    let is_new = |&id: &MilestoneId| questions.iter().all(|question| question.milestone() != Some(id));
    let mut others = game.shown(game.milestones.indices().filter(is_wanted).filter(is_new));
    sort_as_reached(report, &mut others);
    let (others, room) = (others.into_iter().flat_map(|group| group.ids), MOST_QUESTIONS.saturating_sub(headlines));
    let (others, rest) = named_excerpt(others, room, |id| id.label_in(game), "milestones.csv");
    questions.extend(others.into_iter().map(|id| Question::about(game, id)));
    let part = |(place, it): (usize, &Question)| part(&it.title, place >= headlines.max(3), answer(report, it));
    questions.iter().enumerate().flat_map(part).chain(rest).collect()
}

/// On the first clock on which players differ.
pub fn main_curve(report: RunReport, question: &Question) -> Option<Chart> {
    let clock = report.clocks.all().find(|&clock| timing::varies(report, question, clock));
    let clock = clock.unwrap_or(report.lead_clock());
    curves(question.title.clone(), report.game, &times(report, question, clock), clock, &[])
}

fn times<'a>(report: RunReport<'a>, question: &Question, clock: Clock) -> Vec<Times<'a>> {
    report.policies().map(|it| (it.name, Colour::of(it.id), question.times(it.results, clock))).collect()
}

/// Those that are judged in this run, and a note if there are too many.
pub fn checks_on<'a>(report: RunReport<'a>, question: &Question) -> (Vec<&'a Check>, Option<Block>) {
    let game = report.game;
    // A total takes in the players who never finish, and so is the time to finish only if there are none.
    let all_count = question.subject != Subject::Finish
        || question.success().is_some_and(|fact| report.policies().all(|policy| policy.results.share(fact) == 1.0));
    let is_about_it = |check: &&Check| match check.metric {
        Metric::Share(Fact::ReachedBy(id, ..)) => question.milestone() == Some(id),
        Metric::Share(fact) => question.success() == Some(fact),
        Metric::Stat(series, stat) => {
            all_count && stat != Stat::Sd && game.clocks().iter().any(|&clock| question.series(clock) == series)
        }
        Metric::Rate(_) => false,
    };
    let is_judged = |check: &&Check| {
        check.relative_to.is_none() && report.policies().any(|policy| check.policies.contains(&policy.id))
    };
    excerpt(game.checks.iter().filter(is_about_it).filter(is_judged), MOST_CHECKS, "more such check", "checks.csv")
}

fn answer(report: RunReport, question: &Question) -> Document {
    let (game, (checks, rest)) = (report.game, checks_on(report, question));
    let is_checked = |clock: Clock| checks.iter().any(|check| check.metric.clock() == Some(clock));
    let is_drawn =
        |&(place, clock): &(usize, Clock)| place < 2 && timing::varies(report, question, clock) || is_checked(clock);
    let chart = |(_, clock)| {
        let title = format!("{}: share of players against {}", question.title, units(game, clock));
        curves(title, game, &times(report, question, clock), clock, &checks)
    };
    let charts: Vec<Chart> = report.clocks.all().enumerate().filter(is_drawn).filter_map(chart).collect();
    let mut document = Vec::new();
    if times(report, question, Clock::Raids).iter().all(|(.., times)| times.count() == 0) {
        document.push(Block::Text("No player got there, so there is no curve to draw.".into()));
    } else if !charts.is_empty() {
        document.push(abreast(charts));
        document.extend(checks_note(game, &checks, rest));
    }
    [document, timing::answer(report, question)].concat()
}

pub fn checks_note(game: &Game, checks: &[&Check], rest: Option<Block>) -> Document {
    let one = |check: &&Check| {
        let policies = if check.policies.len() == game.policies.len() {
            "every policy".into()
        } else {
            some_of(check.policies.iter().map(|&id| &game.policies[id].name), 8, "and")
        };
        format!(" `{}` must be {} for {policies}.", game.metric_name(check.metric), bounds_in_words(check))
    };
    let note = Block::Note(format!("Drawn in black:{}", checks.iter().map(one).collect::<String>()));
    if checks.is_empty() { Vec::new() } else { [note].into_iter().chain(rest).collect() }
}
