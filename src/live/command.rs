//! All that the page can ask for. None of it names a path.

use serde::Deserialize;

use super::ask::Question;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Looks for scenarios again.
    Browse,
    /// By its place in the list of scenarios.
    Open {
        place: usize,
    },
    /// The moves of one gesture, such as a drag, are undone together.
    Move {
        key: String,
        value: f64,
        gesture: String,
    },
    /// Without a key, every move.
    Reset {
        key: Option<String>,
    },
    Undo,
    Redo,
    Pin,
    Unpin,
    HidePlayers,
    Ask {
        question: Question,
    },
    Stop,
    Apply,
    Dismiss,
    /// Says what saving would change, and writes nothing.
    Review,
    /// Writes what that review showed.
    Save {
        review: u64,
    },
    SaveVariant,
}
