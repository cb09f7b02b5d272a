//! The best play that was found, and why it is good.

pub use super::gains::FILE;
use super::gains::{cost, gain, gain_in_words, relative_gain_cell};
use super::{exploits, unconfirmed_play};
use crate::model::{Game, Outcome, Party, PolicyId};
use crate::report::cell::{Cell, Tone};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::{MOST_POLICIES, excerpt, shortened};
use crate::report::figures::{Figure, with_interval};
use crate::study::optimize::{Contrast, Ending, Goal, NAME, Optimization, Subject, Use};
use crate::words::{Number, capitalised, counted, quoted, some_of, whole};

const MOST_LINES: usize = 60;

/// The first line of `optimized.toml`.
pub fn heading(game: &Game, found: &Optimization) -> String {
    let (metric, start) = (game.metric_name(found.goal.metric), &game.policies[found.start].name);
    let most = if found.goal.maximize { "highest" } else { "lowest" };
    match found.ending {
        Ending::Better => format!("The play with the {most} {metric}, found by `sim optimize`."),
        _ => format!("A copy of `{start}`: it has the {most} {metric}, found by `sim optimize`."),
    }
}

pub fn opening(game: &Game, found: &Optimization, max_gain: Option<f64>) -> Document {
    let Optimization { goal, seed, .. } = *found;
    let (metric, start) = (quoted(game.metric_name(goal.metric)), quoted(&game.policies[found.start].name));
    let (contrast, figure) = (found.written[0].1, Figure::of(goal.metric));
    let is_exact = found.estimate.low == found.estimate.high;
    let value = if is_exact { figure.value(found.estimate.value) } else { with_interval(figure, found.estimate) };
    let lower = if goal.maximize { "higher" } else { "lower" };
    let verdict = match found.ending {
        Ending::Better => {
            let was = figure.resolving(found.estimate.low, found.estimate.high).value(contrast.change.before);
            let gain = gain_in_words(goal, contrast).map(|gain| format!(" That is {gain}.")).unwrap_or_default();
            let cost = cost(contrast, &start).map(|cost| format!(" {cost}")).unwrap_or_default();
            format!("Found a way to play with a {lower} {metric}: {value}, against {was} for {start}.{gain}{cost}")
        }
        Ending::NothingBetter => {
            let safe = if found.riskier.is_some() { "No way to play that keeps its players" } else { "Nothing" };
            format!("{safe} was found with a {lower} {metric} than {start} has: {value}.")
        }
        Ending::NotConfirmed => format!(
            "No gain is claimed. The best candidate seemed to beat {start}, but that did not hold up on fresh luck. \
             {start} has {value} for {metric}."
        ),
    };
    let unbeaten = found.written[1..].iter().filter(|(_, contrast)| contrast.sure_gain.is_none());
    let unbeaten = some_of(unbeaten.map(|(id, _)| quoted(&game.policies[*id].name)), 5, "or");
    let unbeaten = (found.ending == Ending::Better && max_gain.is_none() && !unbeaten.is_empty())
        .then(|| Block::Text(format!("It does not surely beat {unbeaten}.")));
    let effort = format!(
        "This is the best of {}, in {}: the best found, and no proof that nothing is better. \
         Every figure comes from seed {seed}, which the search never used.",
        counted(found.candidates, "candidate"),
        counted(found.playthroughs, "playthrough"),
    );
    let fault = found.fault.iter().map(|fault| {
        Block::Alert(format!(
            "Some candidates were left out because they break a rule, which may be an exploit too: `{}` {}.",
            fault.key, fault.cause
        ))
    });
    let title = Block::Title(format!("{}: the best play found", shortened(&game.name)));
    let verdicts = [title, Block::Text(verdict)].into_iter().chain(unbeaten);
    let others = [unconfirmed_play::not_confirmed(game, found), exploits::riskier(game, found)].concat();
    let gate = max_gain.into_iter().flat_map(|most| exploits::gate(game, found, most));
    verdicts.chain(others).chain(gate).chain(fault).chain([Block::Note(effort)]).collect()
}

/// The other side's value, the gain over it, and the gain's interval.
fn contrast_cells(goal: Goal, contrast: Contrast) -> [Cell; 3] {
    let [gain, low, high] = gain(goal, contrast);
    let figure = Figure::of(goal.metric).resolving(low, high);
    let gain = match (gain, contrast.change.after) {
        (None, Some(_)) => "all of it".into(),
        _ => figure.brief().signed(gain),
    };
    let theirs = figure.value(contrast.change.before);
    let tone = if contrast.sure_gain.is_some() { Tone::Good } else { Tone::Plain };
    [
        if contrast.loses_more[0] { format!("{theirs}*").into() } else { theirs },
        Cell::toned(gain, tone),
        figure.brief().interval(low, high).into(),
    ]
}

fn losses_note<'a>(mut contrasts: impl Iterator<Item = &'a Contrast>) -> Option<Block> {
    let note = format!("* More players than under `{NAME}` get stuck, quit, time out or are left out of the metric.");
    contrasts.any(|contrast| contrast.loses_more[0]).then_some(Block::Note(note))
}

pub fn lines(game: &Game, found: &Optimization) -> Document {
    let mut table = Table::new(["", "Line"], ["Without it", "Worth", "95% interval"]);
    let (shown, rest) = excerpt(&found.worths, MOST_LINES, "more line", FILE);
    for worth in shown {
        let broken = || ["breaks a rule", "", ""].map(Cell::from);
        let mut cells = worth.contrast.map_or_else(broken, |contrast| contrast_cells(found.goal, contrast));
        // A better value that comes from losing players is no reason to take the line out.
        if worth.contrast.is_some_and(|contrast| contrast.loses_more[0] && contrast.sure_gain.is_none()) {
            [cells[1], cells[2]] = ["keeps players", ""].map(Cell::from);
        }
        table.add([worth.key.to_string(), shortened(&worth.text)], cells);
    }
    let (start, raid) = (quoted(&game.policies[found.start].name), &game.words.raid);
    let body = if table.rows.is_empty() {
        vec![Block::Text(format!("It has no lines: it spends nothing, and takes any {raid} that is available."))]
    } else {
        let metric = quoted(game.metric_name(found.goal.metric));
        let note = format!(
            "A line is worth how much worse {metric} is with only that line taken out, so worths do not add up."
        );
        vec![Block::Table(table), Block::Note(note)]
    };
    let is_plain = found.start_was_named || found.leads.len() > 1;
    let whose = if is_plain { "" } else { ", the written policy that did best in a first trial" };
    let player = (game.calendar.is_some() || !game.variables.is_empty()) && game.policies.len() > 1;
    let player = player.then(|| Block::Note(format!("It has the calendar and the variables of {start}{whose}.")));
    let losses = losses_note(found.worths.iter().flat_map(|worth| &worth.contrast));
    body.into_iter().chain(losses).chain(player).chain(rest).collect()
}

/// The written policies, but for one of which the answer is a copy.
fn others(found: &Optimization) -> &[(PolicyId, Contrast)] {
    &found.written[usize::from(found.ending != Ending::Better)..]
}

/// The metric under the answer, and then under each other policy that is shown.
pub fn standings<'a>(game: &'a Game, found: &Optimization) -> Vec<(&'a str, Option<f64>)> {
    let written = others(found).iter().take(MOST_POLICIES);
    let written = written.map(|(id, contrast)| (game.policies[*id].name.as_str(), contrast.change.before));
    [(NAME, found.estimate.value)].into_iter().chain(written).collect()
}

/// The targets among the `most` notable uses, each with its raids before and after.
pub fn targets<'a>(game: &'a Game, found: &Optimization, most: usize) -> Vec<(&'a str, [f64; 2])> {
    let target = |it: &Use| match it.subject {
        Subject::Target(id) => Some((game.targets[id].name.as_str(), it.means)),
        _ => None,
    };
    notable(found, most).into_iter().filter_map(target).collect()
}

pub fn written(game: &Game, found: &Optimization) -> Document {
    let value = game.metric_name(found.goal.metric);
    let mut table = Table::new(["Policy"], [value.as_str(), "Gain over it", "95% interval", "In percent"]);
    let (shown, rest) = excerpt(others(found), MOST_POLICIES, "more policy", FILE);
    if shown.is_empty() {
        return Vec::new();
    }
    for &(id, contrast) in shown {
        let relative = relative_gain_cell(found.goal, contrast);
        let cells = contrast_cells(found.goal, contrast).into_iter().chain([relative]);
        table.add([game.policies[id].name.as_str()], cells);
    }
    let pairs = whole(found.written[0].1.playthroughs);
    let points = if found.goal.metric.is_a_percentage() { " A share gains by points." } else { "" };
    let method =
        Block::Note(format!("Both sides of each row had the same luck, for up to {pairs} playthroughs.{points}"));
    let losses = losses_note(found.written.iter().map(|(_, contrast)| contrast));
    [Block::Table(table), method].into_iter().chain(losses).chain(rest).collect()
}

/// The `most` that differ most, in the order of their kinds.
fn notable(found: &Optimization, most: usize) -> Vec<&Use> {
    let is_notable = |it: &Use| match it.subject {
        Subject::Outcome(_) => it.weight >= 0.01 || it.means[0] == 0.0 && it.means[1] > 0.0,
        Subject::Target(_) => it.weight >= 0.01,
        Subject::Purchase(_) | Subject::Source(..) | Subject::Sink(..) => it.weight >= 0.05,
    };
    let mut uses: Vec<(usize, &Use)> = found.uses.iter().enumerate().filter(|(_, it)| is_notable(it)).collect();
    let is_flow = |it: &Use| matches!(it.subject, Subject::Source(..) | Subject::Sink(..));
    uses.sort_by(|(_, a), (_, b)| is_flow(a).cmp(&is_flow(b)).then(b.weight.total_cmp(&a.weight)));
    uses.truncate(most);
    uses.sort_by_key(|&(place, _)| place);
    uses.into_iter().map(|(_, it)| it).collect()
}

fn subject(game: &Game, subject: Subject) -> String {
    let party = |party: Party| match party {
        Party::Station(_) => format!("upgrading {}", party.name(game)),
        Party::Grid => "cells".into(),
        Party::PerHour => "time passing".into(),
        _ => party.name(game).into(),
    };
    match subject {
        Subject::Outcome(Outcome::Stuck) => "Players who got stuck".into(),
        Subject::Outcome(outcome) => format!("Players who {}", outcome.name().replace('_', " ")),
        Subject::Target(id) => format!("{} at {}", capitalised(&game.words.raids), game.targets[id].name),
        Subject::Purchase(id) => format!("Purchases of {}", game.purchases[id].name),
        Subject::Source(id, from) => format!("{} from {}", game.resources[id].name, party(from)),
        Subject::Sink(id, Party::Waste) => format!("{} wasted", game.resources[id].name),
        Subject::Sink(id, on) => format!("{} spent on {}", game.resources[id].name, party(on)),
    }
}

pub fn differences(game: &Game, found: &Optimization, most: usize) -> Document {
    let mut table = Table::new(["In an average playthrough"], [game.policies[found.start].name.as_str(), NAME]);
    for it in notable(found, most) {
        let shown = if matches!(it.subject, Subject::Outcome(_)) { Number::percent } else { Number::rounded };
        table.add([subject(game, it.subject)], it.means.map(shown));
    }
    match (found.ending, table.rows.is_empty()) {
        (Ending::Better, true) => {
            vec![Block::Text("Its totals are much the same: it gains by when it does things.".into())]
        }
        (Ending::Better, false) => {
            vec![
                Block::Table(table),
                Block::Note(format!("These differ most. {FILE} has every target, source and sink.")),
            ]
        }
        _ => Vec::new(),
    }
}

pub const TITLES: [&str; 3] = ["What each line is worth", "Beside the written policies", "What it does differently"];

pub fn results(game: &Game, found: &Optimization) -> Document {
    let parts = TITLES.into_iter().zip([lines(game, found), written(game, found), differences(game, found, 14)]);
    let parts = parts.filter(|(_, body)| !body.is_empty());
    parts.flat_map(|(title, body)| [vec![Block::Heading(title.into())], body].concat()).collect()
}
