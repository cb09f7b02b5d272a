//! A card of the headline: each policy's answer, how it differs from the baseline's in words, and the curves.

use maud::{Markup, html};

use super::topics::Card;
use super::{HeldAxes, LiveReport, curves};
use crate::model::Metric;
use crate::report::PolicyResults;
use crate::report::chart::{Chart, Overlay};
use crate::report::colour::Colour;
use crate::report::figures::Figure;
use crate::report::html::{cell, figure_with, legend};
use crate::study::{Change, Direction};

const HOW_TO_PICK: &str = "Curves. Arrow keys pick a player, and Enter tells their story.";

pub fn of_topic(report: LiveReport, card: &Card, axes: &mut HeldAxes) -> Markup {
    // A share that is everybody's, before and after, goes without saying.
    let is_news = |&(place, &(_, metric)): &(usize, &(String, Metric))| {
        let is_short = |policy: PolicyResults| {
            let before = change(report, policy, metric).and_then(|change| change.before);
            [policy.results.value(metric), before].into_iter().flatten().any(|share| share < 1.0)
        };
        place == 0 || report.now.policies().any(is_short)
    };
    let metrics = card.metrics.iter().enumerate().filter(is_news);
    html! {
        article.card.topic.drawn[card.question.is_some()] {
            h2 { (card.title) }
            div.topic-body {
                div { @for (_, (caption, metric)) in metrics { (answers(report, caption, *metric)) } }
                @if let Some(question) = &card.question {
                    @match curves::of_question(report, question) {
                        Some(curves) => (picture(report, curves, axes)),
                        None => p.nobody { "Nobody in this sample gets there." },
                    }
                }
            }
        }
    }
}

pub fn still_playing(report: LiveReport, axes: &mut HeldAxes) -> Markup {
    html! { @if let Some(curves) = curves::still_playing(report) {
        article.card.topic { h2 { "Still playing" } (picture(report, curves, axes)) }
    } }
}

fn picture(report: LiveReport, (mut chart, mut overlay): (Chart, Overlay), axes: &mut HeldAxes) -> Markup {
    axes.hold(&mut chart, &mut overlay.ghosts, report.is_settled);
    html! { div.curves.has-ghosts[!overlay.ghosts.is_empty()].has-rings[!overlay.rings.is_empty()] tabindex="0" role="group" aria-label=(HOW_TO_PICK) { (figure_with(&chart, &overlay, legend(&[&chart]), false)) } }
}

fn change(report: LiveReport, policy: PolicyResults, metric: Metric) -> Option<Change> {
    report.before?.changes.get(&(policy.id, metric)).copied()
}

fn answers(report: LiveReport, caption: &str, metric: Metric) -> Markup {
    let game = report.now.game;
    html! {
        h3 title=(game.metric_name(metric)) { (caption) }
        @for policy in report.now.policies() {
            div.answer data-policy=(policy.name) data-metric=(game.metric_name(metric)) data-value=[policy.results.value(metric)] {
                span.who { span.swatch style={ "background:" (Colour::of(policy.id).css()) } {} (policy.name) }
                b { (cell(&policy.cell(game, metric))) }
                span.interval title="The 95% interval: how far luck may have moved it" { (policy.interval(metric)) }
                span.change { @if let Some(change) = change(report, policy, metric) { (in_words(metric, change, report.is_settled)) } }
            }
        }
    }
}

fn in_words(metric: Metric, change: Change, is_settled: bool) -> Markup {
    let figure = Figure::of(metric).resolving(change.low, change.high);
    let is_a_time = metric.clock().is_some() && !metric.is_share();
    let [up, down] = if is_a_time { ["longer", "shorter"] } else { ["higher", "lower"] };
    let (class, word) = match (change.direction, change.difference()) {
        (_, None) if change.before == change.after => return html! {},
        (_, None) => return html! { span.note { "was " (figure.value(change.before)) } },
        (_, Some(0.0)) if change.low == change.high => return html! { span.word.unclear { "no change" } },
        (_, Some(0.0)) => return html! { span.word.unclear { "no change seen" } },
        (Some(Direction::Up), _) => ("up", up),
        (Some(Direction::Down), _) => ("down", down),
        (Some(Direction::Unclear) | None, _) => {
            ("unclear", if is_settled { "too close to call" } else { "too early to tell" })
        }
    };
    let interval = figure.brief().interval(change.low, change.high);
    let difference = figure.brief().signed(change.difference()).to_string().replace('%', " points");
    html! {
        span class={ "word " (class) } { (word) } " "
        span.note title={ "The change on the same luck. Its 95% interval is " (interval) "." } {
            "(" (difference) ", was " (figure.value(change.before)) ")"
        }
    }
}
