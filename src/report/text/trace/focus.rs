//! Says which part of a playthrough a trace is limited to.

use crate::model::Game;
use crate::report::document::Block;
use crate::study::trace::{Focus, Window};
use crate::words::{listed, quoted, whole};

/// Such as `days 2 to 3`.
fn in_words(window: &Window, [one, several]: [&str; 2]) -> String {
    match (*window.start(), *window.end()) {
        (from, u64::MAX) => format!("{several} from {} on", whole(from.max(1))),
        (from, to) if from.max(1) == to => format!("{one} {}", whole(to)),
        (from, to) => format!("{several} {} to {}", whole(from.max(1)), whole(to)),
    }
}

/// Such as ``what concerns `gold` in days 2 to 3``.
pub fn limits(game: &Game, focus: &Focus) -> Option<String> {
    let windows = [(&focus.days, ["day", "days"]), (&focus.raids, [&game.words.raid, &game.words.raids])];
    let times = listed(windows.iter().filter_map(|(window, words)| Some(in_words(window.as_ref()?, *words))), "and");
    let names = listed(focus.names.written().iter().map(quoted), "or");
    match (names.is_empty(), times.is_empty()) {
        (true, true) => None,
        (true, false) => Some(times),
        (false, true) => Some(format!("what concerns {names}")),
        (false, false) => Some(format!("what concerns {names} in {times}")),
    }
}

pub fn nothing_in_focus() -> Block {
    Block::Alert("This playthrough has nothing of the kind. Its end follows.".into())
}
