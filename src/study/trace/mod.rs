//! Replays one playthrough, and hands it over a passage at a time, so that a long one needs no more memory.

mod focus;
mod names;
mod obstacles;
mod outline;
mod passage;
mod readings;
mod recorder;
mod schedule;
mod untold;

pub use self::focus::{Excerpt, Focus, Sieve, Window};
pub use self::names::Names;
pub use self::obstacles::{Bill, Obstacle, obstacles};
pub use self::outline::{Outline, Point, TurningPoint};
pub use self::passage::*;
pub use self::readings::{quote, readings};
use self::recorder::Recorder;
pub use self::schedule::{MOST_JOBS, MOST_SESSIONS, PlacedJob, Schedule};
use crate::model::{Fault, PolicyId};
use crate::play::{Engine, Player, State};

pub struct End<'g> {
    pub state: State<'g>,
    pub quit: Option<Quit<'g>>,
}

/// `reader` gets each passage, with the state after it unless it stops in the middle of a scene. If a rule breaks, the
/// last one has what led up to that.
pub fn trace<'g>(
    engine: &'g Engine<'g>,
    policy: PolicyId,
    index: u64,
    reader: impl FnMut(&Passage<'g>, Option<&State<'g>>),
) -> Result<End<'g>, Box<Fault>> {
    let mut player = Player::new(engine, policy, Recorder::new(engine.game, policy, reader));
    let played = player.play(engine.game.run.seed, index).map(|(state, _)| state.clone());
    let quit = player.observer.finish(played.as_ref().ok());
    Ok(End { state: played?, quit })
}
