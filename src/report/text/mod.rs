//! What each command has to say, in words and tables.

pub mod cautions;
pub mod checks;
pub mod compare;
pub mod grid;
pub mod sensitivity;
pub mod summary;
pub mod sweep;
pub mod trace;
pub mod tune;

use super::document::Block;
use crate::model::Game;
use crate::words::{counted, whole};

/// The title, and the line that says how much was played.
fn opening(title: String, game: &Game, policies: usize) -> Vec<Block> {
    let each = if policies == 1 { String::new() } else { format!(" for each of {} policies", whole(policies as u64)) };
    vec![
        Block::Title(title),
        Block::Text(format!("{}{each}, seed {}.", counted(game.run.playthroughs, "playthrough"), game.run.seed)),
    ]
}
