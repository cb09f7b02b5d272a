//! Results as CSV, terminal text, Markdown, HTML, xlsx and JUnit. Nothing here depends on the time, the threads or `--out`.
//!
//! `text` and `pages` say what there is to say as a [`Document`], and `run` puts a run's parts in order. `terminal`,
//! `markdown`, `html` and `workbook` only lay documents out.

mod axis;
mod cell;
mod chart;
mod clocks;
mod colour;
mod commands;
pub mod csv;
mod document;
mod excerpt;
mod figures;
pub mod fit;
pub mod html;
pub mod junit;
pub mod live;
mod map;
pub mod markdown;
mod members;
pub mod pages;
mod questions;
mod real_time;
pub mod run;
mod sentence;
mod shell;
pub mod terminal;
pub mod text;
mod timeline;
mod topics;
pub mod workbook;

pub use commands::Commands;
pub use document::Document;
pub use shell::shell_path;

use self::clocks::Clocks;
use self::excerpt::MOST_POLICIES;
use crate::metrics::Results;
use crate::model::{Clock, Game, PolicyId};
use crate::scenario::Scenario;
use crate::study::Run;
use crate::study::queues::QueueUse;

pub const VERSION: &str = concat!("sim ", env!("CARGO_PKG_VERSION"));

/// A finished run, with the scenario that it was a run of.
#[derive(Clone, Copy)]
pub struct RunReport<'a> {
    pub scenario: &'a Scenario,
    pub game: &'a Game,
    pub run: &'a Run,
    is_abridged: bool,
    clocks: Clocks,
}

/// One policy's results.
#[derive(Clone, Copy)]
pub struct PolicyResults<'a> {
    pub id: PolicyId,
    pub name: &'a str,
    pub results: &'a Results,
}

impl<'a> RunReport<'a> {
    pub fn new(scenario: &'a Scenario, run: &'a Run) -> Self {
        let clocks = Clocks::new(&scenario.game, run.results.iter().map(|(_, results)| results));
        Self { scenario, game: &scenario.game, run, is_abridged: false, clocks }
    }

    /// With no more policies than people can read side by side: each mix, and then the others as they are written.
    pub fn abridged(self) -> Self {
        Self { is_abridged: true, ..self }
    }

    pub fn policies(self) -> impl Iterator<Item = PolicyResults<'a>> + Clone {
        let (all, [shown, whole]) =
            (&self.run.results, if self.is_abridged { [MOST_POLICIES, 0] } else { [0, usize::MAX] });
        let played = move |id: &PolicyId| Some(&all[all.binary_search_by_key(id, |&(id, _)| id).ok()?]);
        let named = move |(id, results): &'a (PolicyId, _)| PolicyResults {
            id: *id,
            name: &self.game.policies[*id].name,
            results,
        };
        self.game.report.policies.iter().filter_map(played).take(shown).chain(all.iter().take(whole)).map(named)
    }

    /// Empty in a game without queues.
    pub fn queue_uses(self) -> impl Iterator<Item = (PolicyResults<'a>, &'a QueueUse)> {
        self.policies().filter_map(move |policy| Some((policy, self.run.queues.get(&policy.id)?)))
    }

    pub fn lead_clock(self) -> Clock {
        self.clocks.lead()
    }
}
