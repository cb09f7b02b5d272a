//! Pacing: dry spells, every milestone on one time axis, and the grid as a board.

use maud::{Markup, html};

use super::axis::Axis;
use super::bars::{Mark, Row, bars};
use super::chart::Colour;
use super::page::{blocks, cell};
use crate::model::{Clock, Fact, Game, Grid, Metric, MilestoneId, Series, Stat};
use crate::report::clocks::units_after;
use crate::report::text::dry_spells;
use crate::report::{PolicyResults, RunReport};
use crate::words::{counted, percent, rounded, whole};

const MOST_MILESTONES: usize = 120;
const MOST_SQUARES: u32 = 1_000;

fn time(id: MilestoneId, clock: Clock, percent: u8) -> Metric {
    Metric::Stat(Series::Time(id, clock), Stat::percentile(percent))
}

pub fn section(report: RunReport) -> Markup {
    let (game, clock) = (report.game, report.lead_clock());
    // What every player has before the first raid says nothing about pace.
    let is_from_the_start = |policy: PolicyResults, id| {
        let latest = |clock| policy.results.value(Metric::Stat(Series::Time(id, clock), Stat::Max));
        latest(Clock::Raids) == Some(0.0) && (clock != Clock::Days || latest(clock) == Some(1.0))
    };
    let all: Vec<MilestoneId> = game
        .milestones
        .indices()
        .filter(|&id| game.quit != Some(id) && !report.policies().all(|policy| is_from_the_start(policy, id)))
        .collect();
    // One alone has nothing to be set against.
    let all = if all.len() > 1 { all } else { Vec::new() };
    let shown = &all[..all.len().min(MOST_MILESTONES)];
    let times = report.policies().flat_map(|policy| {
        shown.iter().flat_map(move |&id| [10, 50, 90].map(|percent| policy.results.value(time(id, clock, percent))))
    });
    let axis = times.flatten().reduce(f64::max).map(|latest| Axis::of_time(game, clock, 1.03 * latest));
    html! {
        (blocks(&dry_spells::section(report)))
        @if let Some(axis) = axis {
            h3 { "Every milestone" }
            p.note { "The dot and the number are the median. The band runs from the fast player (p10) to the slow one (p90), and fades out if the slow one never gets there. In brackets: the share that got there, where not all did." }
            div.figures { @for policy in report.policies() { figure { figcaption { (policy.name) } (bars(&axis, &timeline(game, policy, shown, clock))) } } }
            @if all.len() > shown.len() { p.note { "milestones.csv has " (counted(all.len() - shown.len(), "more milestone")) "." } }
        } @else if !all.is_empty() {
            p { "Under no policy does even a tenth of the players reach any milestone." }
        }
        @if let Some(grid) = game.grid.as_ref().filter(|grid| !grid.cells.is_empty() && grid.cols * grid.rows <= MOST_SQUARES) {
            h3 { "The grid" }
            p.note {
                "Each cell shows its place in the order, its price in " (game.resources[grid.paid_in].name) ", the median time at which it is bought, "
                "and the wait: that median less the one of the cell before. The longer the wait, the darker the cell."
            }
            div.figures { @for policy in report.policies() { figure { figcaption { (policy.name) } (board(game, grid, policy, clock)) } } }
        }
    }
}

fn timeline(game: &Game, policy: PolicyResults, milestones: &[MilestoneId], clock: Clock) -> Vec<Row> {
    let (colour, at) = (Colour::of(policy.id), |id, percent| policy.results.value(time(id, clock, percent)));
    let mut in_order = milestones.to_vec();
    in_order.sort_by(|&a, &b| at(a, 50).unwrap_or(f64::INFINITY).total_cmp(&at(b, 50).unwrap_or(f64::INFINITY)));
    let row = |id: MilestoneId| {
        let band = at(id, 10).map(|fast| at(id, 90).map_or(Mark::Open(fast), |slow| Mark::Band(fast, slow)));
        let share = policy.results.share(Fact::Reached(id));
        Row {
            label: game.milestones[id].name.clone(),
            marks: band.into_iter().chain(at(id, 50).map(Mark::Dot)).map(|mark| (colour, mark)).collect(),
            value: html! { (cell(&policy.cell(game, time(id, clock, 50)))) @if share > 0.0 && share < 1.0 { " (" (percent(share)) ")" } },
        }
    };
    in_order.into_iter().map(row).collect()
}

fn board(game: &Game, grid: &Grid, policy: PolicyResults, clock: Clock) -> Markup {
    let unit = |number: &str| match clock {
        Clock::Hours => "h",
        Clock::Minutes => "min",
        Clock::Raids | Clock::Days => units_after(number, game, clock),
    };
    let mut previous = if clock == Clock::Days { 1.0 } else { 0.0 };
    let wait = |cell: &crate::model::Cell| {
        let median = policy.results.value(time(cell.milestone, clock, 50)).filter(|_| !cell.owned_at_start)?;
        Some(median - std::mem::replace(&mut previous, median))
    };
    let waits: Vec<Option<f64>> = grid.cells.iter().map(wait).collect();
    let longest = waits.iter().flatten().fold(f64::MIN_POSITIVE, |longest, &wait| longest.max(wait));
    let shade =
        |wait: f64| format!("background:{}{:02x}", Colour::of(policy.id).css(), (16.0 + 100.0 * wait / longest) as u8);
    html! {
        div.scroll { table.board { @for row in grid.board() { tr { @for (square, place) in row {
            @match place.filter(|&place| !grid.cells[place].owned_at_start) {
                None => td.free { b { (square.label()) } br; (if place.is_some() { "owned" } else { "free" }) },
                Some(place) => td.free[waits[place].is_none()] style=[waits[place].map(shade)] {
                    @let sold = &grid.cells[place];
                    b { (square.label()) } " #" (place + 1) br;
                    (grid.price_of(sold).fixed().map_or("varies".into(), |price| whole(price as u64))) br;
                    @let median = policy.cell(game, time(sold.milestone, clock, 50));
                    @match waits[place].map(rounded) {
                        Some(wait) => {
                            @if clock == Clock::Days { "on day " (cell(&median)) } @else { "at " (cell(&median)) " " (unit(&median.to_string())) }
                            br; "wait " (wait) " " (unit(&wait))
                        },
                        None => { (cell(&median)) br; (percent(policy.results.share(Fact::Reached(sold.milestone)))) " buy it" },
                    }
                },
            }
        } } } } }
    }
}
