//! Pacing: dry spells, every milestone on one time axis, and the grid as a board.

use crate::model::{
    Clock, Fact, Game, Grid, Group, Metric, MilestoneId, MilestoneKind, Named, Quantity, Rule, Series, Stat,
};
use crate::report::axis::Axis;
use crate::report::chart::{Board, Chart, Mark, Row, Shaded};
use crate::report::clocks::units_after;
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, PageBlock, abreast, part};
use crate::report::excerpt::{first_groups, shortened};
use crate::report::members::{self, ON_A_PAGE};
use crate::report::sentence::Sentence;
use crate::report::text::{dry_spells, timing};
use crate::report::topics::{lateness, sort_as_reached};
use crate::report::{PolicyResults, RunReport};
use crate::words::{percent, rounded, whole};

const MOST_MILESTONES: usize = 120;
const MOST_SQUARES: u32 = 1_000;

fn time(id: MilestoneId, clock: Clock, percent: u8) -> Metric {
    Metric::Stat(Series::Time(id, clock), Stat::percentile(percent))
}

pub fn section(report: RunReport) -> Document {
    [dry_spells::section(report), milestones(report), boards(report)].concat()
}

fn milestones(report: RunReport) -> Document {
    let (game, clock) = (report.game, report.lead_clock());
    // What every player has before the first raid says nothing about pace.
    let is_from_the_start = |policy: PolicyResults, id| {
        let latest = |clock| policy.results.value(Metric::Stat(Series::Time(id, clock), Stat::Max));
        latest(Clock::Raids) == Some(0.0)
            && (!game.can_have_jobs || latest(Clock::RealHours) == Some(0.0))
            && (clock != Clock::Days || latest(clock) == Some(1.0))
    };
    let mut all = game.shown(game.milestones.indices().filter(|&id| game.quit != Some(id)));
    all.retain(|group| !group.ids.iter().all(|&id| report.policies().all(|policy| is_from_the_start(policy, id))));
    // One alone has nothing to be set against.
    if all.iter().map(|group| group.ids.len()).sum::<usize>() < 2 {
        return Vec::new();
    }
    sort_as_reached(report, &mut all);
    let (shown, rest) = first_groups(all, MOST_MILESTONES, "milestones.csv");
    let (lone, most_members) = (members::lone(&shown), members::rows_for_each(&shown, ON_A_PAGE));
    let drawn = || shown.iter().flat_map(|group| members::split(group, most_members).0);
    let times = report.policies().flat_map(|policy| drawn().flat_map(move |&id| spread(report, policy, id)));
    let Some(latest) = times.flatten().reduce(f64::max) else {
        return vec![Block::Text("No player reaches any milestone.".into())];
    };
    let axis = Axis::of_time(game, clock, 1.03 * latest);
    let charts = |rows: &dyn Fn(PolicyResults) -> Vec<Row>| {
        abreast(report.policies().map(|it| Chart::of_rows(it.name, axis.clone(), Vec::new(), rows(it))))
    };
    let note = "The dot and the number are the median. The band runs from the fast player (p10) to the slow one (p90).";
    let note = format!("{note} In brackets: the share {}.", timing::WHO_GOT_THERE);
    let mut document = vec![Block::Heading("Every milestone".into()), Block::Note(note)];
    document.extend((!lone.is_empty()).then(|| charts(&|policy| timeline(report, policy, &lone))));
    for group in members::families(&shown) {
        let (ids, others) = members::split(group, most_members);
        let rows = |policy: PolicyResults| {
            ids.iter().map(|&id| row(report, policy, shortened(group.member(id)), id)).collect()
        };
        let body = [charts(&rows)].into_iter().chain(members::left_out(group, others, "milestones.csv")).collect();
        document.extend(part(&members::title(group), !is_a_goal(game, group), body));
    }
    document.into_iter().chain(rest).collect()
}

/// Whether they are the designer's own milestones, or `until` waits for one of them.
fn is_a_goal(game: &Game, group: &Group<MilestoneId>) -> bool {
    let is_awaited =
        |slot| matches!(game.layout.quantity(slot), Quantity::Reached(id) if group.ids.binary_search(&id).is_ok());
    game.milestones[group.ids[0]].kind == MilestoneKind::Own
        || game.run.until.iter().flat_map(Rule::slots).any(is_awaited)
}

fn timeline(report: RunReport, policy: PolicyResults, milestones: &[MilestoneId]) -> Vec<Row> {
    let mut in_order = milestones.to_vec();
    in_order.sort_by_cached_key(|&id| lateness(policy.results, id, report.lead_clock()));
    in_order.into_iter().map(|id| row(report, policy, id.label_in(report.game), id)).collect()
}

fn spread(report: RunReport, policy: PolicyResults, id: MilestoneId) -> [Option<f64>; 3] {
    let times = timing::shown_times(report, id, report.lead_clock());
    [10, 50, 90].map(|percent| policy.results.value(Metric::Stat(times, Stat::percentile(percent))))
}

fn row(report: RunReport, policy: PolicyResults, label: String, id: MilestoneId) -> Row {
    let [low, at, high] = spread(report, policy, id);
    Row {
        label,
        marks: vec![(Colour::of(policy.id), Mark::Dot { at, low, high })],
        value: timing::median_with_share(report.game, policy, timing::shown_times(report, id, report.lead_clock())),
    }
}

fn boards(report: RunReport) -> Document {
    let (game, fits) = (report.game, |grid: &&Grid| !grid.cells.is_empty() && grid.cols * grid.rows <= MOST_SQUARES);
    let Some(grid) = game.grid.as_ref().filter(fits) else { return Vec::new() };
    let note = format!(
        "Each cell shows its place in the order, its price in {}, the median time at which it is bought, \
         and the wait: that median less the one of the cell before. The longer the wait, the darker the cell.",
        game.resources[grid.paid_in].name
    );
    let boards = report.policies().map(|policy| PageBlock::Board(board(game, grid, policy, report.lead_clock())));
    vec![Block::Heading("The grid".into()), Block::Note(note), abreast(boards)]
}

fn board(game: &Game, grid: &Grid, policy: PolicyResults, clock: Clock) -> Board {
    let unit = |number: &str| match clock {
        Clock::Hours | Clock::RealHours => "h",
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
    let square = |label: String, place: Option<usize>| {
        let label = Sentence::bold(label);
        let Some(place) = place.filter(|&place| !grid.cells[place].owned_at_start) else {
            return Shaded { text: vec![label, if place.is_some() { "owned" } else { "free" }.into()], shade: None };
        };
        let sold = &grid.cells[place];
        let price = grid.price_of(sold).fixed().map_or("varies".into(), |price| whole(price as u64));
        let median = policy.cell(game, time(sold.milestone, clock, 50));
        let [when, last]: [Sentence; 2] = match waits[place].map(rounded) {
            Some(wait) => {
                let units = format!(" {}", unit(&median.to_string()));
                let (before, after) = if clock == Clock::Days { ("on day ", "") } else { ("at ", units.as_str()) };
                [Sentence::from(before).then(median).then(after), format!("wait {wait} {}", unit(&wait)).into()]
            }
            None => [
                median.into(),
                format!("{} buy it", percent(policy.results.share(Fact::Reached(sold.milestone)))).into(),
            ],
        };
        let text = vec![label.then(format!(" #{}", place + 1)), price.into(), when, last];
        Shaded { text, shade: waits[place].map(|wait| wait / longest) }
    };
    let rows =
        grid.board().into_iter().map(|row| row.into_iter().map(|(it, place)| square(it.label(), place)).collect());
    Board { caption: policy.name.into(), colour: Colour::of(policy.id), rows: rows.collect() }
}
