//! What a change did: the inputs that differ, then the results that moved most.

use super::rare::{self, Sample};
use super::tables::titled;
use crate::model::{Clock, Column, Counter, Fact, Game, Metric, Series, Stat};
use crate::report::clocks::{Clocks, clock_of};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::{shortened, shown_policies};
use crate::report::figures::Figure;
use crate::report::questions::Question;
use crate::study::compare::{ComparedPolicy, Comparison, Row, SIDES};
use crate::words::{counted, percent, quoted, some_of, whole};

const MOST_INPUTS: usize = 30;
const MOST_MEASURES: usize = 8;

pub fn opening(games: [&Game; 2], comparison: &Comparison) -> Document {
    let title = match games.map(|game| &game.name) {
        [before, after] if before == after => format!("{before}: before and after"),
        [before, after] => format!("{before} (before) against {after} (after)"),
    };
    let mut document = super::opening(title, games[1], comparison.policies.len(), "compare.csv");
    document.push(Block::Heading("Inputs that differ".into()));
    let mut table = Table::new(["Key", "Before", "After"], [""; 0]);
    for (key, values) in comparison.inputs.iter().take(MOST_INPUTS) {
        table.add([key.as_str()], values.each_ref().map(|value| shortened(value.as_deref().unwrap_or("(not there)"))));
    }
    document.push(if table.rows.is_empty() {
        Block::Text("None: both sides are the same scenario.".into())
    } else {
        Block::Table(table)
    });
    let more = comparison.inputs.len().saturating_sub(MOST_INPUTS);
    document.extend((more > 0).then(|| Block::Note(format!("And {}.", counted(more, "more input")))));
    for (side, side_name) in SIDES.into_iter().enumerate() {
        let only = comparison
            .one_sided
            .iter()
            .filter(|thing| thing.2 == side)
            .map(|(kind, name, _)| format!("the {kind} {}", quoted(name)));
        let only = some_of(only, 12, "and");
        document.extend(
            (!only.is_empty())
                .then(|| Block::Alert(format!("Only on the {side_name} side, and so not compared: {only}."))),
        );
    }
    document
}

pub fn results(games: [&Game; 2], comparison: &Comparison) -> Document {
    let after = games[1];
    let sections = shown_policies(&comparison.policies).iter().flat_map(|policy| {
        [vec![Block::Heading(after.policies[policy.ids[1]].name.clone())], changes(after, policy, 8)].concat()
    });
    let rare = titled(rare::TITLE, rare_outcomes(games, comparison, rare::MOST_IN_A_SUMMARY));
    sections.chain([method(comparison)]).chain(rare).collect()
}

pub fn rare_outcomes(games: [&Game; 2], comparison: &Comparison, most: usize) -> Document {
    let samples = comparison.policies.iter().flat_map(|policy| {
        let name = &games[1].policies[policy.ids[1]].name;
        let under = if comparison.policies.len() > 1 { format!(" under `{name}`") } else { String::new() };
        [0, 1].map(|side| Sample {
            game: games[side],
            results: &policy.results[side],
            whose: format!("{under} {}", SIDES[side]),
        })
    });
    rare::describe(&samples.collect::<Vec<_>>(), most)
}

pub fn method(comparison: &Comparison) -> Block {
    let tested = whole(comparison.tested as u64);
    Block::Note(format!(
        "Both sides had the same luck. A share changes by points. A change is marked up or down only if it stands out among all {tested} that were tested; compare.csv has every one."
    ))
}

/// The first question on every clock, the others on the leading one, and the measures.
fn headlines(game: &Game, clocks: Clocks) -> Vec<Metric> {
    let mut metrics = Vec::new();
    for (place, question) in Question::headlines(game).iter().enumerate() {
        let clocks = clocks.all().take(if place == 0 { usize::MAX } else { 1 });
        metrics.extend(clocks.clone().map(|clock| Metric::Stat(question.series(clock), Stat::MEDIAN)));
        // A median of few whole numbers may stay put where the mean does not.
        let is_counted = |&clock: &Clock| place == 0 && clock.per() == 1;
        metrics.extend(clocks.take(1).filter(is_counted).map(|clock| Metric::Stat(question.series(clock), Stat::Mean)));
    }
    metrics.extend(game.measures.indices().take(MOST_MEASURES).map(|id| Metric::Stat(Series::Measure(id), Stat::Mean)));
    metrics
}

/// The headline answers, and then the clear changes that are largest for their size.
pub fn notable<'a>(after: &Game, policy: &'a ComparedPolicy, most: usize) -> Vec<&'a Row> {
    let clocks = Clocks::new(after, policy.results.iter());
    let (clock, headlines) = (clocks.lead(), headlines(after, clocks));
    let is_told = |own: Clock| clocks.all().any(|told| told.place() == own.place());
    let is_headline = |row: &&Row| row.metrics[0].and(row.metrics[1]).is_some_and(|metric| headlines.contains(&metric));
    let speaks_for_its_series = |row: &&Row| match row.metrics[0].and(row.metrics[1]) {
        Some(metric) if metric.is_among_reached() => true,
        Some(Metric::Stat(Series::Time(_, own) | Series::DrySpell(own), stat)) => own == clock && stat == Stat::MEDIAN,
        Some(metric @ Metric::Stat(..)) if clock_of(metric).is_some_and(|own| !is_told(own)) => false,
        Some(Metric::Stat(Series::Total(Counter::Resource(Column::Final, _)), _)) | None => false,
        Some(Metric::Stat(_, stat)) => stat == Stat::Mean,
        Some(Metric::Share(_) | Metric::Rate(_)) => true,
    };
    let comes_or_goes = |row: &Row| row.change.before.is_some() != row.change.after.is_some();
    // Shares count by their points and amounts by their ratio, damped so that next to nothing doubling is not news.
    let size = |row: &Row| match (row.change.before, row.change.after) {
        (Some(before), Some(after)) if row.metrics[1].is_some_and(Metric::is_a_percentage) => {
            2.0 * (after - before).abs()
        }
        // A measure has no natural unit, so nothing damps it.
        (Some(before), Some(after)) if row.metrics[1].is_some_and(Metric::can_be_negative) => {
            (after - before).abs() / before.abs().max(after.abs()).max(f64::MIN_POSITIVE)
        }
        // A longer game moves every total with it, which is seldom news.
        (Some(before), Some(after)) if matches!(row.metrics[1], Some(Metric::Stat(Series::Total(_), _))) => {
            0.4 * (after - before).abs() / (before.max(after) + 1.0)
        }
        (Some(before), Some(after)) => (after - before).abs() / (before.max(after) + 1.0),
        _ => 1.0,
    };
    let others = policy.rows.iter().filter(speaks_for_its_series).filter(|row| !is_headline(row));
    let mut others: Vec<&Row> = others.filter(|row| row.change.is_clear() || comes_or_goes(row)).collect();
    others.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let mut leading: Vec<&Row> = policy.rows.iter().filter(is_headline).collect();
    leading.sort_by_key(|row| headlines.iter().position(|&metric| Some(metric) == row.metrics[1]));
    leading.into_iter().chain(others.into_iter().take(most)).collect()
}

pub fn changes(after: &Game, policy: &ComparedPolicy, most: usize) -> Document {
    let mut table = Table::new(["Metric", ""], ["Before", "After", "Change", "95% interval"]);
    let (mut missed, mut partial) = (Vec::new(), Vec::new());
    for row in notable(after, policy, most) {
        let (Some(metric), change) = (row.metrics[1], row.change) else { continue };
        let figure = Figure::of(metric).resolving(change.low, change.high);
        let direction = match (change.direction, change.difference()) {
            (_, None) if change.before == change.after => "",
            (_, None) => {
                if change.after.is_some() {
                    "appears"
                } else {
                    "gone"
                }
            }
            (_, Some(0.0)) if change.low == change.high => "none",
            (direction, _) => direction.map_or("", |direction| direction.name()),
        };
        let numbers = [
            figure.value(change.before),
            figure.value(change.after),
            figure.brief().signed(change.difference()),
            figure.brief().interval(change.low, change.high).into(),
        ];
        table.add([row.name.as_str(), direction], numbers);
        let counted = [0, 1].map(|side| Some(policy.results[side].share(row.metrics[side]?.only_those_who()?)));
        if let [Some(before), Some(after)] = counted
            && before.min(after) < 1.0
        {
            partial.push(format!("`{}` ({} count before, {} after)", row.name, percent(before), percent(after)));
        }
        if let ([Some(Metric::Stat(Series::Time(before, _), _)), Some(Metric::Stat(Series::Time(id, _), _))], None) =
            (row.metrics, change.difference())
        {
            let shares =
                [(0, before), (1, id)].map(|(side, id)| percent(policy.results[side].share(Fact::Reached(id))));
            missed.push(format!("`{}` ({} before, {} after)", after.milestones[id].name, shares[0], shares[1]));
        }
    }
    missed.dedup();
    let note =
        (!missed.is_empty()).then(|| Block::Note(format!("Fewer than half reach {}.", some_of(missed, 4, "and"))));
    let partial = (!partial.is_empty()).then(|| {
        Block::Note(format!("An average leaves out the players who never got there: {}.", some_of(partial, 4, "and")))
    });
    [Block::Table(table)].into_iter().chain(note).chain(partial).collect()
}
