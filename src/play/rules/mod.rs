//! The rules of play, in the order and the words of `docs/rules.md`, `docs/events.md` and `docs/days.md`.

mod calendar;
mod choice;
mod choosing;
mod crew;
mod effects;
mod encounters;
mod events;
mod exchange;
mod jobs;
mod loot;
mod milestones;
mod playthrough;
mod prices;
mod raid;
mod spending;
mod time;
mod units;
mod upkeep;

pub(super) use jobs::JobCounts;
pub(super) use raid::Raid;

use super::broken::{Played, broken, too_many, too_much};
use super::observer::*;
use super::{Player, State};
