//! What `sim fit` has to say, for every format.

mod agreement;
mod charts;
mod forecasts;
mod knobs;

pub use self::charts::charts;
use super::csv::{Field, Records};
use super::document::{Block, Document, section};
use super::excerpt::shortened;
use crate::model::Game;
use crate::study::fit::{Fit, FittedKnob};
use crate::words::{counted, one_line};

/// For the terminal, Markdown and the workbook.
pub fn summary(game: &Game, fit: &Fit) -> Document {
    let headed = |(title, body): (&str, Document)| [vec![Block::Heading(title.into())], body].concat();
    opening(game, fit).into_iter().chain(parts(game, fit, agreement::ROWS_IN_A_SUMMARY).flat_map(headed)).collect()
}

pub fn page(game: &Game, fit: &Fit) -> Document {
    let sections = parts(game, fit, usize::MAX).map(|(title, body)| section(title, body));
    opening(game, fit).into_iter().chain(sections).collect()
}

/// The title, and the answer in a few sentences.
pub fn opening(game: &Game, fit: &Fit) -> Document {
    let title = Block::Title(format!("{}: the model and its players", shortened(&game.name)));
    let (players, playthroughs) = (counted(fit.players, "player"), counted(fit.playthroughs, "playthrough"));
    let effort =
        Block::Note(format!("{players} in {}, held against {playthroughs}, seed {}.", fit.data, game.run.seed));
    let cautions = fit.cautions.iter().cloned().map(Block::Alert);
    [title].into_iter().chain(agreement::verdict(game, fit)).chain(cautions).chain([effort]).collect()
}

fn parts(game: &Game, fit: &Fit, most_columns: usize) -> impl Iterator<Item = (&'static str, Document)> {
    let parts = [
        ("Which numbers would explain it?", knobs::knobs(fit)),
        ("Does the game play as the model says?", agreement::columns(game, fit, most_columns)),
        ("What follows?", forecasts::forecasts(game, fit)),
        ("What would pin the rest?", knobs::advice(fit)),
        ("Not used", agreement::unused(fit)),
    ];
    parts.into_iter().filter(|(_, body)| !body.is_empty())
}

/// The first line of `fitted.toml`.
pub fn heading(fit: &Fit) -> String {
    let warning = if fit.agreement().fits { "" } else { " EVEN THESE DO NOT FIT." };
    one_line(&format!("The values that fit {} best, found by `sim fit`.{warning} fit.csv has their ranges.", fit.data))
}

pub fn records(fit: &Fit) -> Records<'_> {
    let row = |knob: &FittedKnob| {
        let [value, low, high] = [knob.value, knob.low, knob.high].map(Field::Input);
        vec![knob.key.as_str().into(), value, low, high, knob.verdict.name().into()]
    };
    Records::new(["knob", "value", "low", "high", "verdict"], fit.knobs.iter().map(row))
}
