//! The part of a playthrough that `--days`, `--raids` and `--only` ask for.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::{Entry, Names, Passage, Scene};
use crate::model::Game;
use crate::scenario::{Diagnostic, Origin, Problems, number_in};

const DAY: u64 = 24 * 60 * 60;

/// From 0 or up to `u64::MAX` where an end is left open.
pub type Window = RangeInclusive<u64>;

#[derive(Default)]
pub struct Focus {
    pub days: Option<Window>,
    pub raids: Option<Window>,
    pub names: Names,
}

impl Focus {
    pub fn new(game: &Game, days: Option<&str>, raids: Option<&str>, only: &[String]) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let has_days = game.calendar.is_some() || game.can_have_jobs;
        let no_days = (!has_days).then_some("this game has no days, since it has no [calendar] and no jobs");
        let no_raids = game.targets.is_empty().then_some("this game has no raids, since it has no target");
        let days = days.and_then(|text| problems.note(window(["--days", "--raids"], text, no_days)));
        let raids = raids.and_then(|text| problems.note(window(["--raids", "--days"], text, no_raids)));
        let names = Names::find(game, only, &mut problems);
        problems.or(Self { days, raids, names })
    }

    pub fn is_everything(&self) -> bool {
        self.days.is_none() && self.raids.is_none() && self.names.written().is_empty()
    }

    /// Whether a scene comes before the days and raids, lies within them, or comes after.
    fn timing(&self, game: &Game, Passage { scene, began, .. }: &Passage) -> Ordering {
        let length = match *scene {
            Scene::Wait(seconds) => seconds,
            Scene::Raid { over_at: Some(end), .. } => end - began.seconds,
            _ => 0,
        };
        let days = match game.calendar {
            Some(_) => [began.day.max(1); 2],
            None => [began.real_seconds + length, began.real_seconds].map(|moment| 1 + moment / DAY),
        };
        // What is no raid lies between two, and is within only if both are.
        let raids = if let Scene::Raid { number, .. } = *scene { [number; 2] } else { [began.raids, began.raids + 1] };
        let ends = || {
            [(&self.days, days), (&self.raids, raids)].into_iter().filter_map(|(it, ends)| Some((it.as_ref()?, ends)))
        };
        if ends().any(|(window, [_, upper])| upper > *window.end()) {
            Ordering::Greater
        } else if ends().any(|(window, [lower, _])| lower < *window.start()) {
            Ordering::Less
        } else {
            Ordering::Equal
        }
    }
}

fn window([flag, other]: [&str; 2], text: &str, obstacle: Option<&str>) -> Result<Window, Diagnostic> {
    let error = |message: &str| Diagnostic::error(&Origin::argument(flag, text), message);
    if let Some(why) = obstacle {
        return Err(error(why).help(format!("use {other} or --only instead")));
    }
    let end = |end: &str, open: u64| match end.trim() {
        "" if text.contains(|letter: char| letter.is_numeric()) => Some(open),
        end => number_in(end).filter(|it| it.fract() == 0.0 && *it >= 0.0 && !end.contains('%')).map(|it| it as u64),
    };
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    match end(from, 0).zip(end(to, u64::MAX)) {
        None => Err(error("expected a whole number or a range").help("write it as 3, 2..3, 40.. or ..10")),
        Some((_, 0)) => Err(error(&format!("{} count from 1", flag.trim_start_matches('-')))),
        Some((from, to)) if from > to => Err(error("this range runs backwards").help(format!("write {to}..{from}"))),
        Some((from, to)) => Ok(from..=to),
    }
}

/// What is told of one passage.
pub struct Excerpt<'a, 'g> {
    pub passage: &'a Passage<'g>,
    pub entries: Vec<&'a Entry<'g>>,
    /// Whether nothing has been told since the last scene that has a heading of its own began.
    pub needs_a_heading: bool,
    /// Those of the stocks and variables to list.
    pub names: &'a Names,
}

/// Follows the passages in their order, and picks those in focus.
pub struct Sieve<'a> {
    focus: &'a Focus,
    /// Of the latest scene.
    pub timing: Ordering,
    /// Whether anything was told since the last step 10. If so, the next has a row.
    pub has_told_of_the_row: bool,
    pub has_told_anything: bool,
    has_a_heading: bool,
    has_closed: bool,
}

impl<'a> Sieve<'a> {
    pub fn new(focus: &'a Focus) -> Self {
        Self {
            focus,
            timing: Ordering::Less,
            has_told_of_the_row: false,
            has_told_anything: false,
            has_a_heading: false,
            has_closed: false,
        }
    }

    pub fn sift<'p, 'g>(&mut self, game: &Game, passage: &'p Passage<'g>) -> Option<Excerpt<'p, 'g>>
    where
        'a: 'p,
    {
        if passage.opens_scene {
            self.timing = self.focus.timing(game, passage);
            self.has_a_heading &= matches!(passage.scene, Scene::Between | Scene::Away { is_the_first: false });
        }
        self.has_told_of_the_row &= self.timing.is_eq() && !self.has_closed;
        self.has_closed = passage.closes_scene;
        let names = &self.focus.names;
        let is_whole = match passage.scene {
            Scene::Raid { target, .. } => names.cover(&game.targets[target].name),
            _ => names.written().is_empty(),
        };
        let entries = if is_whole { passage.entries.iter().collect() } else { names.sift(game, &passage.entries) };
        if self.timing.is_ne() || entries.is_empty() && !is_whole {
            return None;
        }
        (self.has_told_of_the_row, self.has_told_anything) = (true, true);
        Some(Excerpt { passage, entries, names, needs_a_heading: !std::mem::replace(&mut self.has_a_heading, true) })
    }
}
