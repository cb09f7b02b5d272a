//! The answers of the studies, and one player's story, as the live page tells them.

use maud::html;

use crate::model::{Game, PolicyId};
use crate::report::document::{Block, Document, PageBlock};
use crate::report::figures::Figure;
use crate::report::html::blocks;
use crate::report::pages;
use crate::report::text::{optimize, sensitivity, tune, unconfirmed_play};
use crate::scenario::Origin;
use crate::study::fit::Fit;
use crate::study::optimize::{Interruption, Optimization};
use crate::study::sensitivity::{Effect, Sensitivity};
use crate::study::tune::Tuning;
use crate::words::{counted, percent};

const MOST_EFFECTS: usize = 25;

/// What one number does to a metric.
pub struct Lever {
    pub key: String,
    /// As a share of the strongest one's effect.
    pub strength: f64,
    pub effect: String,
}

/// The page has its own titles.
fn untitled(document: Document) -> String {
    blocks(&Vec::from_iter(document.into_iter().filter(|block| !matches!(block, Block::Title(_))))).into_string()
}

fn folded(title: &str, body: Document) -> Block {
    PageBlock::Folded { title: title.into(), body, open: false }.into()
}

/// For a study of one policy: its clear effects, the strongest first, and the whole in words.
pub fn what_matters(game: &Game, found: &Sensitivity, policy: PolicyId) -> (Vec<Lever>, String) {
    let effects: Vec<&Effect> = sensitivity::ranked(found, policy).collect();
    let strongest = effects.iter().filter_map(|effect| effect.size()).fold(f64::MIN_POSITIVE, f64::max);
    let lever = |effect: &&Effect| {
        let [down, up] = effect.scaled_sides();
        let (way, change) = if up.is_some() { ("more", up) } else { ("less", down) };
        Lever {
            key: effect.input.key.clone(),
            strength: effect.size().unwrap_or(0.0) / strongest,
            effect: format!("{} {way}: {}", percent(found.by), Figure::of(found.metric).brief().signed(change)),
        }
    };
    let verdict = format!(
        "{} a clear effect on `{}` for `{}`, in {}.",
        if effects.len() == 1 { "1 number has".into() } else { format!("{} have", counted(effects.len(), "number")) },
        game.metric_name(found.metric),
        game.policies[policy].name,
        counted(game.run.playthroughs, "playthrough"),
    );
    let charts = pages::sensitivity::charts(game, found).into_iter().map(Block::from);
    let details = charts.chain(sensitivity::ranking(found, policy, MOST_EFFECTS, 8)).collect();
    (effects.iter().map(lever).collect(), untitled(vec![Block::Text(verdict), folded("Details", details)]))
}

pub fn tuning(tuning: &Tuning) -> String {
    let checks = folded("Checks", tune::checks(tuning, Origin::place).split_off(1));
    untitled([tune::opening(tuning), vec![Block::Table(tune::knobs(tuning)), checks]].concat())
}

pub fn best_play(game: &Game, found: &Result<Optimization, Interruption>) -> String {
    untitled(match found {
        Ok(found) => {
            [optimize::opening(game, found, None), vec![folded("How it plays", optimize::results(game, found))]]
                .concat()
        }
        Err(so_far) => unconfirmed_play::interrupted(game, so_far),
    })
}

pub fn fit(game: &Game, fit: &Fit) -> String {
    untitled(crate::report::fit::page(game, fit))
}

/// `passages` are laid out for a terminal.
pub fn story(outline: Document, ending: Document, passages: &str, is_cut: bool) -> String {
    let story = html! {
        (blocks(&outline))
        details open[outline.is_empty()] {
            summary { "Step by step" }
            pre { (anstream::adapter::strip_str(passages.trim_start_matches('\n'))) }
            @if is_cut { p.note { "The story goes on. " code { "sim trace" } " tells all of it." } }
        }
        (blocks(&ending))
    };
    story.into_string()
}
