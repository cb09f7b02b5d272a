//! The best play of a search that was interrupted, or whose budget ended before the play was confirmed.

use super::gains::{beside, tactics_table};
use crate::model::Game;
use crate::report::document::{Block, Document};
use crate::report::excerpt::shortened;
use crate::report::figures::Figure;
use crate::study::optimize::{BestSoFar, Interruption, Optimization, PassedOver};
use crate::words::{counted, quoted, some_of};

pub fn interrupted(game: &Game, so_far: &Interruption) -> Document {
    let (metric, figure) = (quoted(game.metric_name(so_far.goal.metric)), Figure::of(so_far.goal.metric));
    let mut document = vec![
        Block::Title(format!("{}: the best play so far", shortened(&game.name))),
        Block::Alert(format!(
            "UNCONFIRMED: the search was interrupted after {} in {}. A gain below may be luck, or come of losing players.",
            counted(so_far.candidates, "candidate"),
            counted(so_far.playthroughs, "playthrough")
        )),
    ];
    for BestSoFar { start, tactics, values, playthroughs } in &so_far.standings {
        let (start, [was, now]) = (quoted(&game.policies[*start].name), values.map(|value| figure.value(value)));
        match tactics {
            None => document.push(Block::Text(format!("Nothing has beaten {start}, whose {metric} is about {was}."))),
            Some(tactics) => document.extend([
                Block::Text(format!(
                    "In place of the lines of {start}, these had {now} for {metric} in {}, against about {was}:",
                    counted(*playthroughs, "playthrough")
                )),
                tactics_table(tactics),
            ]),
        }
    }
    let waiting = some_of(so_far.not_searched.iter().map(|&id| quoted(&game.policies[id].name)), 5, "or");
    document.extend((!waiting.is_empty()).then(|| Block::Text(format!("It had not begun with {waiting}."))));
    document
}

/// The candidate that did not hold up, and what is in its way.
pub(super) fn not_confirmed(game: &Game, found: &Optimization) -> Document {
    let Some(PassedOver { tactics, contrast }) = found.unconfirmed.as_ref().filter(|_| found.riskier.is_none()) else {
        return Vec::new();
    };
    let obstacle = match contrast.sure_gain {
        Some(_) => "it loses more players.".into(),
        None => format!(
            "in {}, its gain could be luck. A larger --budget tells smaller gains from luck.",
            counted(contrast.playthroughs, "playthrough")
        ),
    };
    vec![
        Block::Alert(format!("UNCONFIRMED: with the lines below, {}", beside(game, found, (found.start, *contrast)))),
        tactics_table(tactics),
        Block::Text(format!("In the way: {obstacle}")),
    ]
}
