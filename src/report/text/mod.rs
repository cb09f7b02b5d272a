//! What each command has to say, in words and tables.

pub mod attention;
pub mod cautions;
pub mod checks;
pub mod compare;
mod concentration;
pub mod dry_spells;
pub mod economy;
pub mod endings;
pub mod events;
mod exploits;
pub mod funnels;
mod gains;
pub mod grid;
pub mod headline;
pub mod loot;
pub mod measures;
pub mod mixes;
pub mod optimize;
pub mod queues;
pub mod rare;
pub mod sensitivity;
pub mod summary;
pub mod sweep;
pub mod tables;
pub mod timing;
pub mod trace;
pub mod tune;
pub mod unconfirmed_play;

use super::document::Block;
use super::excerpt::{policies_note, shortened};
use crate::model::Game;
use crate::words::{counted, whole};

/// The title, and the line that says how much was played. `file` has the results of every policy.
fn opening(title: String, game: &Game, policies: usize, file: &str) -> Vec<Block> {
    let (playthroughs, seed) = (counted(game.run.playthroughs, "playthrough"), format!("seed {}", game.run.seed));
    let mut opening = opening_with(title, &playthroughs, &seed, policies, file);
    opening.splice(1..1, game.report.note.iter().map(|note| Block::Text(shortened(note))));
    opening
}

fn opening_with(title: String, playthroughs: &str, seeds: &str, policies: usize, file: &str) -> Vec<Block> {
    let each = if policies == 1 { String::new() } else { format!(" for each of {} policies", whole(policies as u64)) };
    let played = format!("{playthroughs}{each}, {seeds}.");
    [Block::Title(shortened(&title)), Block::Text(played)].into_iter().chain(policies_note(policies, file)).collect()
}
