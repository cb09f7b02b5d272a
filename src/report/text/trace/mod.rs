//! The story of one playthrough, scene by scene.

mod consequences;
mod ending;
mod entries;
mod focus;
mod holdings;
mod jobs;
mod outline;
mod phrases;

pub use self::consequences::member;
pub use self::ending::ending;
pub use self::entries::purchase;
pub use self::focus::nothing_in_focus;
pub use self::outline::outline;
pub use self::phrases::chosen_by;
use self::phrases::minutes;
use crate::model::*;
use crate::play::{Choice, State};
use crate::report::document::{Block, Document};
use crate::report::real_time::{day_and_time, day_of, length, time_of_day};
use crate::report::terminal::{BOLD, styled, wrap};
use crate::study::trace::{Excerpt, Focus, Passage, Scene};
use crate::words::capitalised;

const LABEL_WIDTH: usize = 11;
/// What lies deeper is indented no further, or there would be no room for its text.
const DEEPEST: usize = 16;

pub fn opening(game: &Game, policy: PolicyId, index: u64, why: Option<String>, focus: &Focus) -> Document {
    let title = format!("{}: playthrough {index} of {}, seed {}", game.name, game.policies[policy].name, game.run.seed);
    let limits = focus::limits(game, focus).map(|limits| format!("This trace has only {limits}."));
    [Block::Title(title)].into_iter().chain(why.into_iter().chain(limits).map(Block::Text)).collect()
}

/// Laid out for a terminal.
pub fn passage(game: &Game, policy: PolicyId, excerpt: &Excerpt, after: Option<&State>) -> String {
    let (&Excerpt { passage, names, .. }, mut text) = (excerpt, String::new());
    if excerpt.needs_a_heading {
        let heading = heading(game, passage, !names.written().is_empty());
        text += &format!("\n{}\n", styled(BOLD, &wrap(&heading, "", "")));
        text.extend(first_line(game, policy, passage).filter(|_| names.written().is_empty()));
    }
    for alike in excerpt.entries.chunk_by(|first, next| entries::share_a_line(game, first, next)) {
        let told = match alike {
            [entry] => entries::lines(game, passage, entry, after),
            _ => Vec::from_iter(entries::shared_line(game, alike)),
        };
        text.extend(told.iter().map(|(label, told)| line(alike[0].depth, label, told)));
    }
    let changes_anything = passage.entries.iter().any(|entry| !entry.consequences.is_empty());
    let shows_holdings = match passage.scene {
        Scene::Start | Scene::Raid { .. } | Scene::Wait(_) => true,
        Scene::Away { .. } => false,
        Scene::Day(_) | Scene::Session { .. } | Scene::Between => changes_anything,
    };
    if let Some(after) = after.filter(|_| passage.closes_scene && shows_holdings) {
        text.extend(holdings::stocks(passage, after, names).map(|stocks| line(0, "Stocks", &stocks)));
        let are_as_they_started = passage.scene == Scene::Start
            && passage.opens_scene
            && passage.entries.iter().all(|entry| entry.changed().next().is_none());
        if !are_as_they_started {
            let changed = holdings::changed_variables(game, passage);
            let variables = holdings::variables(game, |id| after[Quantity::Variable(id)], &changed, names);
            text.extend(variables.map(|variables| line(0, "Variables", &variables)));
        }
    }
    text
}

fn line(depth: usize, label: &str, text: &str) -> String {
    let first = format!("{}{label:<LABEL_WIDTH$}", "  ".repeat(1 + depth.min(DEEPEST)));
    wrap(text, &first, &" ".repeat(first.len())) + "\n"
}

/// One that `stands_alone` cannot count on the heading of its day.
fn heading(game: &Game, passage: &Passage, stands_alone: bool) -> String {
    let began = passage.began.real_seconds;
    let with_jobs = |real_time: String| if game.can_have_jobs { real_time } else { String::new() };
    let has_no_date = stands_alone && game.calendar.is_some() && !game.can_have_jobs;
    let date = if has_no_date { format!(", on day {}", passage.began.day) } else { String::new() };
    match passage.scene {
        Scene::Start => "Start".into(),
        Scene::Day(day) => format!("Day {day}"),
        Scene::Session { day, number, of } => {
            let time = if day_of(began) == day { time_of_day(began) } else { day_and_time(began) };
            format!("Day {day}, session {number} of {of}{}", with_jobs(format!(", at {time}")))
        }
        Scene::Raid { number, target, over_at, .. } => {
            let over = over_at.map_or_else(String::new, |seconds| {
                let real_time = day_and_time(began + seconds - passage.began.seconds);
                format!(", over at minute {}{}", minutes(seconds), with_jobs(format!(" ({real_time})")))
            });
            format!("{} {number}: {}{over}{date}", capitalised(&game.words.raid), target.label_in(game))
        }
        Scene::Wait(seconds) => format!("Wait of {}, until {}", length(seconds), day_and_time(began + seconds)),
        Scene::Away { .. } => "While the player is away".into(),
        Scene::Between => format!("Later on day {}", passage.began.day.max(1)),
    }
}

fn first_line(game: &Game, policy: PolicyId, passage: &Passage) -> Option<String> {
    match passage.scene {
        Scene::Start if passage.played_as != policy => {
            let [part, mix] = [passage.played_as, policy].map(|id| &game.policies[id].name);
            Some(line(0, "Plays as", &format!("{part}, drawn from the mix {mix}")))
        }
        Scene::Raid { choice, .. }
            if game.targets.len() > 1 || matches!(choice, Choice::Line(_) | Choice::RandomChance) =>
        {
            Some(line(0, "Chosen by", &chosen_by(game, passage.played_as, choice)))
        }
        _ => None,
    }
}
