//! What each queue's slots do over time.

use super::policy_legend;
use crate::model::{Clock, Game, QueueId};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Dots, Line, Point, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast, part};
use crate::report::real_time::{DAY, HOUR, day_and_time, day_of};
use crate::report::text::queues::{self as text, cause, label, uses_of};
use crate::report::{PolicyResults, RunReport};
use crate::study::queues::{MOST_FOLLOWED, QueueUse, SlotUse, Split};
use crate::words::listed;

const MOST_QUEUES: usize = 24;
const SCALE: &str = "Share of slot time";

pub fn section(report: RunReport) -> Document {
    let (game, mut document) = (report.game, text::section(report, MOST_QUEUES));
    for queue in followed(report) {
        let of_policy = |(policy, used)| by_use(report, queue, policy, used);
        let note =
            "Each line is of those in the sample who are still playing, and stops when three quarters have ended.";
        let charts = [Block::Note(note.into()), abreast(report.queue_uses().map(of_policy))];
        let body = phases(report, queue).into_iter().chain(charts).collect();
        document.extend(part(&format!("{} over time", game.queues[queue].name), game.queues.len() > 2, body));
    }
    document
}

/// The shares above weigh every player alike, so where many leave early they are mostly about the first days.
fn phases(report: RunReport, queue: QueueId) -> Option<Block> {
    let sentence = |(policy, used): (PolicyResults, &QueueUse)| {
        let phases = used.phases(queue);
        let ((_, first), later) = phases.split_first().filter(|(_, later)| !later.is_empty())?;
        let moment = |at| if used.period % DAY == 0 { format!("day {}", day_of(at)) } else { day_and_time(at) };
        let later = listed(later.iter().map(|&(at, it)| format!("{} from about {}", cause(it), moment(at))), "and");
        Some(format!(
            "For those of `{}` who stay, the main brake is {} at first, then {later}.",
            policy.name,
            cause(*first)
        ))
    };
    let sentences: Vec<String> = report.queue_uses().filter_map(sentence).collect();
    (!sentences.is_empty()).then_some(Block::List(sentences))
}

/// For a workbook.
pub fn charts(report: RunReport) -> impl Iterator<Item = Chart> {
    followed(report).flat_map(move |queue| [busy(report, queue), in_all(report, queue)])
}

fn followed(report: RunReport) -> impl Iterator<Item = QueueId> {
    let has_points =
        move |&queue: &QueueId| report.queue_uses().any(|(_, it)| it.over_time[queue].iter().any(Option::is_some));
    report.game.queues.indices().take(MOST_FOLLOWED).filter(has_points)
}

fn scale() -> Axis {
    Axis::new(SCALE, 0.0, 1.0, Numbers::Shares)
}

/// The same for every policy, with the seconds in its unit.
fn time_axis(report: RunReport, queue: QueueId) -> (Axis, f64) {
    let ends = report.queue_uses().map(|(_, used)| used.period * used.over_time[queue].len() as u64);
    match ends.max().unwrap_or(0) {
        end if end < 3 * DAY => (Axis::of_time(report.game, Clock::RealHours, end as f64 / HOUR as f64), HOUR as f64),
        end => (Axis::new("Real time (days)", 0.0, end as f64 / DAY as f64, Numbers::Any), DAY as f64),
    }
}

/// Each point stands in the middle of its period.
fn points(used: &QueueUse, queue: QueueId, slot_use: SlotUse, unit: f64) -> Vec<Point> {
    let point = |(place, shares): (usize, &Option<Split>)| Point {
        x: (place as f64 + 0.5) * used.period as f64 / unit,
        y: shares.map(|shares| shares.of(slot_use)),
        band: None,
    };
    used.over_time[queue].iter().enumerate().map(point).collect()
}

fn name(game: &Game, queue: QueueId) -> &str {
    &game.queues[queue].name
}

fn by_use(report: RunReport, queue: QueueId, policy: PolicyResults, used: &QueueUse) -> Chart {
    let (along, unit) = time_axis(report, queue);
    let line = |slot_use: SlotUse| Line {
        name: label(report.game, slot_use),
        colour: Colour::nth(slot_use as usize),
        points: points(used, queue, slot_use, unit),
        dots: Dots::None,
    };
    let title = format!("What the slots of {} do over time, for {}", name(report.game, queue), policy.name);
    Chart::of_lines(title, along, scale(), uses_of(report, queue).into_iter().map(line).collect())
        .captioned(policy.name)
}

fn busy(report: RunReport, queue: QueueId) -> Chart {
    let (along, unit) = time_axis(report, queue);
    let line = |(policy, used): (PolicyResults, &QueueUse)| Line {
        name: policy.name.into(),
        colour: Colour::of(policy.id),
        points: points(used, queue, SlotUse::Busy, unit),
        dots: Dots::None,
    };
    let lines = report.queue_uses().map(line).filter(|line| !line.points.is_empty()).collect();
    Chart::of_lines(format!("How busy {} is over time", name(report.game, queue)), along, scale(), lines)
}

fn in_all(report: RunReport, queue: QueueId) -> Chart {
    let legend = policy_legend(report);
    let row = |slot_use: SlotUse| {
        let shares = report.queue_uses().map(|(_, used)| Some(used.shares[queue].of(slot_use)));
        Row::of_bars(&label(report.game, slot_use), &legend, shares)
    };
    let rows = uses_of(report, queue).into_iter().map(row).collect();
    Chart::of_rows(format!("What the time of {} goes to", name(report.game, queue)), scale(), legend, rows)
}
