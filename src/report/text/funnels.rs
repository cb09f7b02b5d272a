//! Who gets to each step of a chain, how long it takes, and what holds players at a wall.

use super::tables::titled;
use crate::model::{Clock, Fact, Game, Metric, MilestoneId, MilestoneKind, Named, Outcome, Series, Stat};
use crate::report::cell::{Cell, Tone};
use crate::report::clocks::{units, units_after};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::shortened;
use crate::report::figures::Figure;
use crate::report::{PolicyResults, RunReport};
use crate::study::funnel::{Climb, Funnel, Lack, Shortage};
use crate::words::{Number, capitalised, counted, listed, percent, quoted, some_of, whole};

pub const TITLE: &str = "Funnels";
pub const FILE: &str = "funnels.csv";
pub const MOST_FUNNELS: usize = 12;
const MOST_STEPS_IN_A_SUMMARY: usize = 30;

/// Such as `stage 12`, `cell B3` or `built (Town Hall)`.
pub fn step_label(game: &Game, funnel: &Funnel, step: usize) -> String {
    let id = funnel.chain.steps[step];
    match (id.member_in(game), game.milestones[id].kind) {
        (Some((family, place)), kind) => match &family.members[place].label {
            number if number.parse::<u64>().is_ok() => {
                format!("{} {number}", if kind == MilestoneKind::Own { funnel.chain.name() } else { &family.name })
            }
            label => format!("{} ({})", funnel.chain.name(), shortened(label)),
        },
        (None, MilestoneKind::Cell(square)) => format!("cell {}", square.label()),
        (None, _) => id.label_in(game),
    }
}

/// All the steps, or about `most`: the walls with the step before each, and others evenly spread.
pub fn steps_to_show(funnel: &Funnel, most: usize) -> Vec<usize> {
    let count = funnel.chain.steps.len();
    let walls: Vec<usize> = (0..count).filter(|&step| funnel.is_a_wall(step)).take(most / 3).collect();
    let spread = if count > most + 1 { most - 2 * walls.len() } else { count };
    let around_walls = walls.iter().flat_map(|&step| [step.saturating_sub(1), step]);
    let mut steps: Vec<usize> =
        (0..spread).map(|place| place * (count - 1) / (spread - 1)).chain(around_walls).collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}

pub fn steps_left_out(funnel: &Funnel, shown: usize) -> Option<Block> {
    let (all, name) = (funnel.chain.steps.len(), funnel.chain.name());
    (shown < all).then(|| Block::Note(format!("`{name}` has {} steps, and {FILE} has each.", whole(all as u64))))
}

pub fn marked_label(game: &Game, funnel: &Funnel, step: usize, is_a_wall: bool) -> String {
    step_label(game, funnel, step) + if is_a_wall { " (wall)" } else { "" }
}

pub fn climbs<'a>(report: RunReport<'a>, funnel: &'a Funnel) -> impl Iterator<Item = (PolicyResults<'a>, &'a Climb)> {
    report.policies().filter_map(|policy| Some((policy, funnel.climbs.get(&policy.id)?)))
}

/// The leading one, and the tries.
pub fn leg_clocks(report: RunReport) -> impl Iterator<Item = Clock> + Clone {
    report.clocks.all().filter(move |&clock| clock == report.lead_clock() || clock == Clock::Raids)
}

pub fn leg_cell(climb: &Climb, step: usize, clock: Clock) -> Cell {
    let tone = if climb.wall_at(step).is_some() { Tone::Bad } else { Tone::Plain };
    climb.leg(step, clock).map(|leg| Cell::toned(Figure::TIME.brief().value(Some(leg)), tone)).unwrap_or_default()
}

pub fn median_of_those_who_get_there(report: RunReport, policy: PolicyResults, id: MilestoneId) -> Cell {
    policy.cell(report.game, Metric::Stat(Series::ReachedTime(id, report.lead_clock()), Stat::MEDIAN))
}

/// Of one policy.
pub fn table(report: RunReport, funnel: &Funnel, (policy, climb): (PolicyResults, &Climb), steps: &[usize]) -> Table {
    let (game, any_quit) = (report.game, policy.results.endings().count(Outcome::Quit) > 0);
    let titles = [Some("get there".into()), any_quit.then(|| "quit before it".into())].into_iter().flatten();
    let titles = titles.chain([format!("{}:\nin all", units(game, report.lead_clock()))]);
    let legs = leg_clocks(report).map(|clock| format!("{}:\nthis step", units(game, clock)));
    let mut table = Table::new([policy.name], titles.chain(legs));
    for &step in steps {
        let id = funnel.chain.steps[step];
        let cells = [
            Some(policy.cell(game, Metric::Share(Fact::Reached(id)))),
            any_quit.then(|| Number::percent(funnel.quitting_at(policy.results, step)).into()),
            Some(median_of_those_who_get_there(report, policy, id)),
        ];
        let legs = leg_clocks(report).map(|clock| leg_cell(climb, step, clock));
        let label = marked_label(game, funnel, step, climb.wall_at(step).is_some());
        table.add([label], cells.into_iter().flatten().chain(legs));
    }
    table
}

pub fn method(report: RunReport) -> Option<Block> {
    let sample = counted(report.run.funnels.first()?.climbs.values().next()?.sample, "playthrough");
    Some(Block::Note(format!(
        "Times are of those who get there: in all is the median from the start, and this step the average from the step before, in a sample of {sample}."
    )))
}

pub fn funnels_left_out(report: RunReport) -> Option<Block> {
    let rest = report.run.funnels.iter().skip(MOST_FUNNELS).map(|funnel| quoted(funnel.chain.name()));
    crate::report::excerpt::not_shown(rest, FILE)
}

pub fn sections(report: RunReport) -> Document {
    let of_funnel = |funnel: &Funnel| {
        let steps = steps_to_show(funnel, MOST_STEPS_IN_A_SUMMARY);
        let tables = climbs(report, funnel).map(|climb| Block::Table(table(report, funnel, climb, &steps)));
        titled(&format!("Funnel: {}", funnel.chain.name()), tables.chain(steps_left_out(funnel, steps.len())).collect())
    };
    let shown = report.run.funnels.iter().take(MOST_FUNNELS).flat_map(of_funnel);
    shown.chain(method(report)).chain(funnels_left_out(report)).collect()
}

/// A sentence for each, with the figures of the first policy that meets it.
pub fn walls(report: RunReport, funnel: &Funnel) -> Vec<String> {
    let sentence = |step: usize| {
        let meeting: Vec<_> =
            climbs(report, funnel).filter_map(|(it, climb)| Some((it, climb, climb.wall_at(step)?))).collect();
        let &(first, climb, wall) = meeting.first()?;
        let names = some_of(meeting.iter().map(|(policy, ..)| quoted(policy.name)), 4, "and");
        let whose = if meeting.len() < report.policies().count() { format!(" for {names}") } else { String::new() };
        let players = if meeting.len() > 1 { format!("Players of `{}`", first.name) } else { "Players".into() };
        let (label, cost) =
            (capitalised(&step_label(report.game, funnel, step)), cost(report, funnel, first, climb, step));
        Some(format!("{label} is a wall{whose}. {players} {cost}.{}", shortage(report.game, &wall.shortage)))
    };
    (0..funnel.chain.steps.len()).filter_map(sentence).collect()
}

/// Completes "Players …". A wall is never the first step.
fn cost(report: RunReport, funnel: &Funnel, policy: PolicyResults, climb: &Climb, step: usize) -> String {
    let legs_at = |step| {
        let leg = |clock| {
            let number = Figure::TIME.brief().value(Some(climb.leg(step, clock)?)).to_string();
            Some(format!("{number} {}", units_after(&number, report.game, clock)))
        };
        listed(leg_clocks(report).filter_map(leg), "and")
    };
    let [came, passed] = [step - 1, step].map(|it| policy.results.count(Fact::Reached(funnel.chain.steps[it])) as f64);
    let (own, before) = (legs_at(step), legs_at(step - 1));
    match 1.0 - passed / came {
        1.0 => "never get past it".into(),
        _ if own.is_empty() => "hardly ever get past it".into(),
        0.0 => format!("take {own} there, and {before} for the step before"),
        lost => format!("take {own} there, and {before} for the step before; {} never get past", percent(lost)),
    }
}

pub fn lack_in_words(game: &Game, lack: &Lack) -> String {
    match lack {
        Lack::Of(name) => quoted(name),
        Lack::Room(id) => format!("room for `{}`", id.label_in(game)),
        Lack::FreeSlot(id) => format!("a free slot in `{}`", game.queues[*id].name),
        Lack::Time(id) => format!("time, waiting for `{}`", id.label_in(game)),
        Lack::Crew(id) => format!("a crew that can handle `{}`", game.words.shown(&game.encounter_kinds[*id].name)),
        Lack::Luck => "luck".into(),
        Lack::Wish => "a `spend` line for it".into(),
    }
}

fn shortage(game: &Game, shortage: &Shortage) -> String {
    let lacks = some_of(shortage.lacks.iter().map(|lack| lack_in_words(game, lack)), 3, "and");
    let chance = shortage.chance.map(|chance| format!(": a try has a chance of {} on average", percent(chance)));
    if lacks.is_empty() { lacks } else { format!(" They are short of {lacks}{}.", chance.unwrap_or_default()) }
}
