//! What the page of `sim live` shows of a run, and in what order.

mod axes;
mod cards;
mod curves;
mod funnels;
mod players;
pub mod studies;
mod topics;
mod verdicts;

use maud::{Markup, html};

pub use self::axes::HeldAxes;
pub use self::curves::Follow;
pub use self::players::PlayersCurve;
pub use self::topics::{Aim, aims, watched};
use super::clocks::Clocks;
use super::document::Block;
use super::html::blocks;
use super::pages::map;
use super::text::{self, attention, cautions, economy};
use super::{Commands, RunReport};
use crate::scenario::Diagnostic;
use crate::study::look::Before;

/// So many of the headline's curves come before the checks.
const LEADING_CURVES: usize = 2;

/// A run so far, beside its baseline.
#[derive(Clone, Copy)]
pub struct LiveReport<'a> {
    now: RunReport<'a>,
    before: Option<&'a Before<'a>>,
    players: &'a [PlayersCurve],
    /// Whether nothing more will be played.
    is_settled: bool,
}

impl<'a> LiveReport<'a> {
    pub fn new(
        now: RunReport<'a>,
        before: Option<&'a Before<'a>>,
        players: &'a [PlayersCurve],
        is_settled: bool,
    ) -> Self {
        // The baseline chooses between minutes and hours, so that no move changes the unit.
        let clocks = before.map(|it| Clocks::new(now.game, it.run.results.iter().map(|(_, results)| results)));
        Self { now: RunReport { clocks: clocks.unwrap_or(now.clocks), ..now }.abridged(), before, players, is_settled }
    }

    fn earlier(self) -> Option<RunReport<'a>> {
        self.before.map(|before| RunReport::new(before.scenario, &before.run).abridged())
    }

    /// The word on each check's badge.
    pub fn verdicts(self) -> Vec<&'static str> {
        self.now.run.judgements.iter().map(|judgement| verdicts::word(self, judgement)).collect()
    }

    /// Each as HTML, so that the page can draw first those that are in sight. One that has nothing to say is empty.
    pub fn cards(self, warnings: &[Diagnostic], axes: &mut HeldAxes) -> Vec<String> {
        let (now, (topics, left_out)) = (self.now, topics::of(self.now.game, self.now.lead_clock()));
        let mut questions = (0..topics.len()).filter(|&place| topics[place].question.is_some());
        let (leading, others) = topics.split_at(questions.nth(LEADING_CURVES).unwrap_or(topics.len()));
        let income = if super::topics::is_bare(now.game) { economy::income(now) } else { Vec::new() };
        let cautions = cautions::cautions(now, &Commands::from_its_folder(now.scenario));
        let mut all = Vec::from_iter(leading.iter().map(|topic| cards::of_topic(self, topic, axes)));
        all.extend([
            section("Income", &income),
            verdicts::section(self),
            section(text::funnels::TITLE, &funnels::section(self, axes)),
        ]);
        all.extend(others.iter().map(|topic| cards::of_topic(self, topic, axes)));
        all.extend([
            cards::still_playing(self, axes),
            section("More of the headline", left_out.as_slice()),
            section(map::TITLE, &map::section(now)),
            section(attention::TITLE, &attention::section(now)),
            section("Warnings", &[cautions::warnings(warnings), cautions].concat()),
        ]);
        all.into_iter().map(Markup::into_string).collect()
    }
}

fn section(title: &str, body: &[Block]) -> Markup {
    html! { @if !body.is_empty() { section.card { h2 { (title) } (blocks(body)) } } }
}
