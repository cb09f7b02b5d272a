//! When players get somewhere, and why some never do.

use rustc_hash::FxHashSet;

use super::endings::reason;
use super::tables::{MOST_ROWS, brackets_note, cells, side_by_side, titled};
use crate::model::*;
use crate::report::cell::Cell;
use crate::report::clocks::{units, units_after};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::first_groups;
use crate::report::figures::{Figure, is_constant, percentile_cell, value_and_interval};
use crate::report::members::{self, IN_A_SUMMARY};
use crate::report::questions::{Question, Subject};
use crate::report::topics::{self, sort_as_reached};
use crate::report::{PolicyResults, RunReport};
use crate::stats::{Confidence, Distribution, Percent};
use crate::words::{Number, capitalised, listed, percent, rounded, whole};

pub const MANY: f64 = 0.1;
/// Completes "In brackets: the share …".
pub const WHO_GOT_THERE: &str =
    "that got there, where not all did. If one is under 90%, its row has the times of those who did";

/// The same for every player of every policy, and so no matter for a table.
pub fn fixed_length(report: RunReport, question: &Question) -> Option<Block> {
    let length = |clock| {
        let times = report.policies().map(|policy| question.times(policy.results, clock));
        let mut ends = times.flat_map(|times| [times.min(), times.max()]);
        let first = ends.next()?;
        let number = first.filter(|_| ends.all(|end| end == first)).map(rounded)?;
        Some(format!("{number} {}", units_after(&number, report.game, clock)))
    };
    let lengths =
        (question.subject == Subject::End).then(|| report.clocks.all().map(length).collect::<Option<Vec<_>>>());
    Some(Block::Text(format!("Every playthrough lasts {}.", lengths??.join(", or "))))
}

/// The headline questions, but for a length that is fixed.
pub fn open_questions(report: RunReport) -> Vec<Question> {
    topics::questions(report).into_iter().filter(|question| fixed_length(report, question).is_none()).collect()
}

/// A length says nothing if many playthroughs last as long as they may.
pub fn is_telling(report: RunReport, question: &Question) -> bool {
    let game = report.game;
    let (clock, limit) =
        game.calendar.as_ref().map_or((Clock::Raids, game.run.max_raids), |it| (Clock::Days, it.max_days));
    let is_cut_off = |policy: PolicyResults| {
        question.times(policy.results, clock).percentile(Percent::whole(90)) >= Some(limit as f64)
    };
    question.subject != Subject::End || !report.policies().any(is_cut_off) && fixed_length(report, question).is_none()
}

/// Whether under some policy so many never get there that a percentile of all players reads "never".
pub fn many_miss(report: RunReport, fact: Fact) -> bool {
    report.policies().any(|policy| policy.results.share_without(fact) > MANY)
}

/// The times that a row about this milestone shows: of all players, or of those who get there where many do not.
pub fn shown_times(report: RunReport, id: MilestoneId, clock: Clock) -> Series {
    if many_miss(report, Fact::Reached(id)) { Series::ReachedTime(id, clock) } else { Series::Time(id, clock) }
}

/// Otherwise an interval is a point, and a curve is one step.
pub fn varies(report: RunReport, question: &Question, clock: Clock) -> bool {
    !report.policies().all(|policy| is_constant(question.times(policy.results, clock)))
}

pub fn answer(report: RunReport, question: &Question) -> Document {
    if let Some(sentence) = fixed_length(report, question) {
        return vec![sentence];
    }
    let mut table = side_by_side(report, ["", ""]);
    if let Some(success) = question.success() {
        table.add(["Got there", ""], cells(report, Metric::Share(success)));
    }
    for (place, outcome) in reasons(report, question).into_iter().enumerate() {
        let shares = report.policies().map(|policy| Number::percent(share_missed(policy, question, outcome)));
        table.add([if place == 0 { "Never" } else { "" }, &reason(report, outcome)], shares);
    }
    if report.policies().any(|policy| question.times(policy.results, Clock::Raids).count() > 0) {
        let mut clocks: Vec<Clock> = report.clocks.all().collect();
        clocks.sort_by_key(|&clock| clock != report.clocks.whole());
        clocks.into_iter().for_each(|clock| add_times(&mut table, report, question, clock));
        if question.success().is_some_and(|fact| many_miss(report, fact)) {
            add_times_of_those_who_do(&mut table, report, question);
        }
    }
    [Block::Table(table)].into_iter().chain(missed(report, question)).chain(turned_away(report, question)).collect()
}

fn add_times(table: &mut Table, report: RunReport, question: &Question, clock: Clock) {
    let unit = capitalised(units(report.game, clock));
    let times = || report.policies().map(|policy| question.times(policy.results, clock));
    let row = |percent| report.policies().map(move |policy| time(report.game, policy, question, clock, percent));
    if !varies(report, question, clock) {
        return table.add([&unit, "every player"], row(50));
    }
    table.add([&unit, "fast (p10)"], row(10));
    table.add(["", "median"], row(50));
    table.add(["", "slow (p90)"], row(90));
    if clock != report.clocks.lead() {
        return;
    }
    // A mean that left out those who never get there would flatter.
    if times().all(|times| times.count() == times.population()) {
        table.add(["", "average"], times().map(|times| Figure::TIME.value(times.mean())));
    }
    let intervals: Vec<String> = times().map(median_interval).collect();
    if intervals.iter().any(|interval| !interval.is_empty()) {
        table.add(["", "median, 95% interval"], intervals);
    }
}

fn add_times_of_those_who_do(table: &mut Table, report: RunReport, question: &Question) {
    let clock = report.lead_clock();
    let title = format!("{}, of those who get there", capitalised(units(report.game, clock)));
    for (title, label, percent) in [(title.as_str(), "fast (p10)", 10), ("", "median", 50), ("", "slow (p90)", 90)] {
        let times = report.policies().map(|policy| question.times_of(policy.results, clock, true));
        table.add([title, label], times.map(|times| percentile_cell(times, percent)));
    }
}

pub fn time(game: &Game, policy: PolicyResults, question: &Question, clock: Clock, percent: u8) -> Cell {
    match question.milestone() {
        Some(id) => policy.cell(game, Metric::Stat(Series::Time(id, clock), Stat::percentile(percent))),
        None => percentile_cell(question.times(policy.results, clock), percent),
    }
}

/// Empty without a median.
pub fn median_interval(times: Distribution) -> String {
    let median = times.percentile_estimate(Percent::whole(50), Confidence::REPORTS);
    let (_, interval) = value_and_interval(Figure::TIME, median);
    median.value.map(|_| interval).unwrap_or_default()
}

pub fn share_missed(policy: PolicyResults, question: &Question, outcome: Outcome) -> f64 {
    question.missed(policy.results, outcome) as f64 / policy.results.playthroughs() as f64
}

/// How those who never got there ended. None if they all just finished without it.
pub fn reasons(report: RunReport, question: &Question) -> Vec<Outcome> {
    let applies = |&outcome: &Outcome| report.policies().any(|policy| question.missed(policy.results, outcome) > 0);
    let all = [Outcome::Quit, Outcome::TimedOut, Outcome::Stuck, Outcome::Finished];
    let reasons: Vec<Outcome> = all.into_iter().filter(applies).collect();
    if reasons == [Outcome::Finished] && report.game.run.until.is_some() { Vec::new() } else { reasons }
}

fn missed(report: RunReport, question: &Question) -> Option<Block> {
    let fact = question.success()?;
    let missing = report.policies().map(|policy| (policy.name, policy.results.share_without(fact)));
    let missing = missing.filter(|&(_, share)| share > 0.0);
    let shares = listed(missing.clone().map(|(name, share)| format!("{} of `{name}`", percent(share))), "and");
    let shows_never = missing.clone().any(|(_, share)| share > MANY)
        && report.policies().any(|policy| policy.results.count(fact) > 0);
    let consequence =
        if shows_never { " A percentile that falls among them does not exist, and reads \"never\"." } else { "" };
    (!shares.is_empty()).then(|| match question.is_a_goal(report.game) {
        true => Block::Alert(format!("Some players never get there: {shares}.{consequence}")),
        false => Block::Note(format!("It never happens to {shares}.{consequence}")),
    })
}

pub fn turned_away(report: RunReport, question: &Question) -> Option<Block> {
    full_roster(report, question.milestone()?, true).map(Block::Text)
}

/// Of the players who never get a unit type, those for whom a recruit that could have been one found no room.
pub fn full_roster(report: RunReport, first: MilestoneId, with_counts: bool) -> Option<String> {
    let game = report.game;
    let MilestoneKind::FirstUnit(unit) = game.milestones[first].kind else { return None };
    let counts = report.policies().map(|policy| {
        let without = policy.results.playthroughs() - policy.results.count(Fact::Reached(first));
        (policy.name, policy.results.tally().shut_out[unit], without)
    });
    let some = counts.clone().filter(|&(_, shut_out, _)| shut_out > 0);
    let some = listed(
        some.map(|(name, shut_out, without)| format!("{} of {} under `{name}`", whole(shut_out), whole(without))),
        "and",
    );
    let (shut_out, without) = counts.fold((0, 0), |sums, (_, shut_out, without)| (sums.0 + shut_out, sums.1 + without));
    let (who, how_many) = match shut_out == without {
        true => ("All", String::new()),
        false => (
            if 2 * shut_out > without { "Most" } else { "Some" },
            if with_counts { format!(": {some}") } else { String::new() },
        ),
    };
    (!some.is_empty()).then(|| {
        format!(
            "{who} of the players who never get `{}` had a full roster, and turned away recruits who could have been one{how_many}. `crew.max_roster` sets its size.",
            game.units[unit].name
        )
    })
}

pub fn other_milestones(report: RunReport, headlines: &[Question]) -> Document {
    use MilestoneKind::{AllUpgrades, Own, UnlockPurchase, UnlockTarget};
    let (game, clock) = (report.game, report.clocks.whole());
    let is_shown = |&id: &MilestoneId| {
        matches!(game.milestones[id].kind, Own | UnlockTarget(_) | UnlockPurchase(_) | AllUpgrades)
            && (id.member_in(game).is_some() || headlines.iter().all(|question| question.milestone() != Some(id)))
    };
    let in_funnels: FxHashSet<_> = report.run.funnels.iter().flat_map(|funnel| &funnel.chain.steps).collect();
    let mut others = game.shown(game.milestones.indices().filter(is_shown).filter(|id| !in_funnels.contains(id)));
    sort_as_reached(report, &mut others);
    others.sort_by_key(|group| game.milestones[group.ids[0]].kind != Own);
    let (shown, rest) = first_groups(others, MOST_ROWS, "milestones.csv");
    let mut table = side_by_side(report, [""]);
    members::lone(&shown).into_iter().for_each(|id| table.add([id.label_in(game)], medians(report, id, clock)));
    let of_family =
        |group| members::table(group, IN_A_SUMMARY, members::columns(report, &[""]), |id| medians(report, id, clock));
    let tables: Vec<Table> = [table].into_iter().chain(members::families(&shown).map(of_family)).collect();
    let notes =
        [brackets_note(&tables, WHO_GOT_THERE), members::range_note(&shown, IN_A_SUMMARY, "milestones.csv"), rest];
    let title = format!("Other milestones, in {} (median)", units(game, clock));
    titled(&title, members::noted(tables, notes.into_iter().flatten()))
}

/// Each with the share that got there, where not all did.
pub fn medians(report: RunReport, id: MilestoneId, clock: Clock) -> Vec<Cell> {
    let times = shown_times(report, id, clock);
    report.policies().map(|policy| median_with_share(report.game, policy, times)).collect()
}

pub fn median_with_share(game: &Game, policy: PolicyResults, times: Series) -> Cell {
    let share = times.needs().map_or(1.0, |fact| policy.results.share(fact));
    policy.cell(game, Metric::Stat(times, Stat::MEDIAN)).with_share(share)
}
