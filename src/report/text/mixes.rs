//! A population, as a whole beside its parts.

use super::endings::{ending, still_playing_after, telling_days};
use super::tables::{brackets_note, noted, titled};
use crate::metrics::Endings;
use crate::model::{Outcome, PolicyId};
use crate::report::clocks::units;
use crate::report::document::{Block, Document, Table};
use crate::report::figures::percentile_cell;
use crate::report::questions::Question;
use crate::report::{PolicyResults, RunReport};
use crate::words::{Number, capitalised, counted, some_of, whole};

const MOST_PARTS: usize = 8;

pub fn sections(report: RunReport) -> Document {
    mixes(report).flat_map(|mix| titled(&title(mix), describe(report, mix))).collect()
}

pub fn mixes(report: RunReport<'_>) -> impl Iterator<Item = PolicyResults<'_>> {
    report.policies().filter(move |policy| !report.game.policies[policy.id].parts().is_empty())
}

pub fn title(mix: PolicyResults) -> String {
    format!("Who is in {}", mix.name)
}

/// The largest first.
fn parts(mix: PolicyResults<'_>) -> Vec<(PolicyId, Endings<'_>)> {
    let mut parts: Vec<_> = mix.results.endings_by_part().collect();
    parts.sort_by_cached_key(|(_, part)| std::cmp::Reverse(part.playthroughs()));
    parts
}

/// The whole and its largest parts. `None` if each part was played by itself too, and so has its own column already.
pub fn taken_apart<'a>(report: RunReport, mix: PolicyResults<'a>) -> Option<Vec<(PolicyId, Endings<'a>)>> {
    let parts = parts(mix);
    let is_shown = |&(id, _): &(PolicyId, Endings)| report.policies().any(|policy| policy.id == id);
    let whole = (!parts.iter().all(is_shown)).then(|| (mix.id, mix.results.endings()))?;
    Some([whole].into_iter().chain(parts.into_iter().take(MOST_PARTS)).collect())
}

pub fn describe(report: RunReport, mix: PolicyResults) -> Document {
    let (game, parts) = (report.game, parts(mix));
    let share = |part: Endings| Number::percent(part.playthroughs() as f64 / mix.results.playthroughs() as f64);
    let Some(columns) = taken_apart(report, mix) else {
        let shares = parts.iter().map(|&(id, part)| format!("{} `{}`", share(part), game.policies[id].name));
        let shares = some_of(shares, MOST_PARTS, "and");
        return vec![Block::Text(format!(
            "In this run its players were {shares}. Every table shows it beside those policies."
        ))];
    };
    let all = columns.iter().map(|&(_, endings)| endings);
    let mut table = Table::new(["", ""], columns.iter().map(|&(id, _)| &game.policies[id].name));
    table.add(["Share of the players", ""], all.clone().map(share));
    for outcome in Outcome::ALL.into_iter().filter(|&outcome| mix.results.endings().count(outcome) > 0) {
        table.add(
            [&capitalised(&ending(report, outcome)), ""],
            all.clone().map(|part| Number::percent(part.share(outcome))),
        );
    }
    let (question, goal) = (Question::ending(game), if game.run.until.is_some() { "to finish" } else { "played" });
    for clock in report.clocks.all().take(2) {
        let unit = format!("{} {goal}", capitalised(units(game, clock)));
        for (unit, label, percent) in [(unit.as_str(), "fast (p10)", 10), ("", "median", 50), ("", "slow (p90)", 90)] {
            let times = all.clone().map(|part| percentile_cell(question.times_among(part, clock), percent));
            table.add([unit, label], times);
        }
    }
    for (place, day) in telling_days(game, all.clone()).enumerate() {
        let labels = [if place == 0 { "Still playing" } else { "" }, &format!("after day {}", whole(day))];
        table.add(labels, all.clone().map(|part| still_playing_after(game, part, day)));
    }
    let more = parts.len() + 1 - columns.len();
    let more = if more == 0 { String::new() } else { format!(" It has {}.", counted(more, "smaller part")) };
    let source = format!(
        "The parts are those of the mix's own playthroughs.{more} For every table of a part, name it with --policy too."
    );
    let notes = brackets_note([&table], "who have quit by then").into_iter().chain([Block::Note(source)]);
    noted(table, notes)
}
