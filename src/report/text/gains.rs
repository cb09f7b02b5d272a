//! A way to play beside a written policy: its lines, what it gains and what it costs.

use crate::model::{CrewChoice, Game, PolicyId};
use crate::report::cell::Cell;
use crate::report::document::{Block, Table};
use crate::report::figures::Figure;
use crate::scenario::Tactics;
use crate::study::optimize::{Contrast, Goal, Optimization};
use crate::words::{Number, percent, quoted, whole};

/// The file that has every gain.
pub const FILE: &str = "optimize.csv";

/// A way to play, a row for each line and setting.
pub fn tactics_table(tactics: &Tactics) -> Block {
    let mut table = Table::new(["", "Line"], [""; 0]);
    let lines = [("raid", &tactics.raid), ("spend", &tactics.spend)].into_iter();
    let lines = lines.flat_map(|(key, lines)| lines.iter().map(move |line| [key, line.as_str()]));
    let crew = (tactics.crew == CrewChoice::Random).then_some(["crew", "random"]);
    let chance = tactics.random_raid_chance.as_deref().map(|chance| ["random_raid_chance", chance]);
    lines.chain(crew).chain(chance).for_each(|row| table.add(row, [""; 0]));
    if table.rows.is_empty() { Block::Text("It has no lines.".into()) } else { Block::Table(table) }
}

/// The difference and the ends of its interval, turned so that more is better.
pub fn gain(goal: Goal, contrast: Contrast) -> [Option<f64>; 3] {
    let change = contrast.change;
    let [low, high] = if goal.maximize { [change.low, change.high] } else { [change.high, change.low] };
    [change.difference(), low, high].map(|number| number.map(|number| goal.sign() * number + 0.0))
}

/// The same, as shares of the other side's value.
fn relative_gain(goal: Goal, contrast: Contrast) -> [Option<Number>; 3] {
    let size = contrast.change.before.map(f64::abs).filter(|&size| size > 0.0);
    gain(goal, contrast).map(|number| Some(Number::percent(number? / size?)))
}

/// Empty if the other side has nothing to take a share of.
pub fn relative_gain_cell(goal: Goal, contrast: Contrast) -> Cell {
    relative_gain(goal, contrast)[0].map(Cell::from).unwrap_or_default()
}

/// Such as `a gain of 5% (95% interval: 4% to 6%)`.
pub fn gain_in_words(goal: Goal, contrast: Contrast) -> Option<String> {
    let [gain, low, high] = relative_gain(goal, contrast).map(|share| share.map(|share| share.to_string()));
    let interval = match (low, high) {
        (Some(low), Some(high)) if low != high => format!(" (95% interval: {low} to {high})"),
        (Some(low), None) => format!(" (95% interval: {low} or more)"),
        _ => String::new(),
    };
    Some(format!("a gain of {}{interval}", gain?))
}

/// `None` unless it loses more players than the `other` policy.
pub fn cost(contrast: Contrast, other: &str) -> Option<String> {
    let [theirs, own] = contrast.lost;
    (own > theirs).then(|| {
        format!(
            "Its cost: {} of players ({} of {}) get stuck, quit, time out or never get there, against {} for {other}.",
            percent(own),
            whole((own * contrast.playthroughs as f64).round() as u64),
            whole(contrast.playthroughs),
            percent(theirs)
        )
    })
}

/// A play's value, gain and cost beside those of a written policy.
pub fn beside(game: &Game, found: &Optimization, (policy, contrast): (PolicyId, Contrast)) -> String {
    let [was, now] = [contrast.change.before, contrast.change.after].map(|it| Figure::of(found.goal.metric).value(it));
    let (metric, other) = (quoted(game.metric_name(found.goal.metric)), quoted(&game.policies[policy].name));
    let gain = gain_in_words(found.goal, contrast).map(|gain| format!(", {gain}")).unwrap_or_default();
    let cost = cost(contrast, &other).map(|cost| format!(" {cost}")).unwrap_or_default();
    format!("{metric} is {now}, against {was} for {other}{gain}.{cost}")
}
