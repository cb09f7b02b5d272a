//! `trace.html`: a bar for each job of one playthrough.

use std::collections::BTreeMap;

use crate::model::{Game, Named, QueueId, Seconds};
use crate::report::document::{Block, Document, PageBlock, Table, section};
use crate::report::excerpt::shortened;
use crate::report::real_time::{day_and_time, length, ticks};
use crate::report::timeline::{Bar, Lane, Timeline};
use crate::study::trace::{Focus, MOST_JOBS, MOST_SESSIONS, PlacedJob, Schedule};
use crate::words::{capitalised, counted, whole};

const MOST_LANES: usize = 60;
/// Beyond these, a slot gets a lane only if a job was in it.
const MOST_EMPTY_SLOTS: usize = 8;
/// So many bars in a lane leave room for their labels.
const BARS_ACROSS: usize = 6;
const MOST_CLOSE_UPS: usize = 30;
const MOST_TICKS: u64 = 8;

/// `file` has every job.
pub fn page(
    game: &Game,
    focus: &Focus,
    opening: Document,
    schedule: &Schedule,
    ending: Document,
    file: &str,
) -> Document {
    let things = game.grouped(schedule.jobs.iter().map(|placed| placed.job.what));
    let chart = Chart {
        game,
        schedule,
        lanes: lanes(schedule),
        has_every_job: focus.names.written().is_empty(),
        has_one_family_thing: things.iter().filter(|group| !group.family().is_empty()).count() == 1,
    };
    let (whole_course, close_ups, table) = match schedule.has_jobs() {
        false => (vec![Block::Text("There is no job to show.".into())], Vec::new(), Vec::new()),
        true => (chart.whole_course(file), chart.close_ups(), vec![Block::Table(table(game, schedule))]),
    };
    let sections = [
        section("Jobs", whole_course),
        section("Close up", close_ups),
        section("Each job", table),
        section("The end", ending),
    ];
    opening.into_iter().chain(sections).collect()
}

/// Each queue's slots, and then the lanes of the jobs that need none.
fn lanes(schedule: &Schedule) -> Vec<(Option<QueueId>, usize)> {
    let slots = schedule.slots.iter().map(|(&queue, &slots)| (Some(queue), (slots as usize).min(MOST_EMPTY_SLOTS)));
    let mut counts: BTreeMap<Option<QueueId>, usize> = slots.collect();
    for placed in &schedule.jobs {
        let count = counts.entry(placed.queue).or_default();
        *count = (placed.lane + 1).max(*count);
    }
    let without_a_queue = counts.remove_entry(&None);
    let all = counts.into_iter().chain(without_a_queue);
    all.flat_map(|(queue, count)| (0..count).map(move |lane| (queue, lane))).take(MOST_LANES).collect()
}

fn lane_label(game: &Game, queue: Option<QueueId>, lane: usize) -> String {
    format!("{} {}", queue.map_or("no queue", |id| &game.queues[id].name), lane + 1)
}

fn remarks(placed: &PlacedJob) -> Vec<String> {
    let hurried = (placed.hurried_by > 0).then(|| format!("hurried by {}", length(placed.hurried_by)));
    hurried.into_iter().chain((!placed.has_ended).then(|| "under way at the end".into())).collect()
}

struct Chart<'a> {
    game: &'a Game,
    schedule: &'a Schedule,
    lanes: Vec<(Option<QueueId>, usize)>,
    has_every_job: bool,
    has_one_family_thing: bool,
}

impl Chart<'_> {
    fn end(&self) -> Seconds {
        if self.schedule.end <= self.schedule.start { self.schedule.start + 60 } else { self.schedule.end }
    }

    fn whole_course(&self, file: &str) -> Document {
        let Schedule { jobs, later_jobs, later_sessions, .. } = self.schedule;
        let without_a_lane = jobs.iter().filter(|it| !self.lanes.contains(&(it.queue, it.lane))).count();
        let limits = [
            (*later_jobs > 0).then(|| {
                let (most, rest) = (whole(MOST_JOBS as u64), counted(*later_jobs, "more job"));
                format!("This page stops after the first {most} jobs. {file} has {rest}.")
            }),
            (without_a_lane > 0).then(|| {
                format!("Only {MOST_LANES} lanes are drawn, which leaves out {}.", counted(without_a_lane, "job"))
            }),
            (*later_sessions > 0)
                .then(|| format!("Only the first {} sessions are marked.", whole(MOST_SESSIONS as u64))),
        ];
        let gaps = if self.has_every_job { " A gap is a slot that stood idle." } else { "" };
        let meaning = format!("Each bar is a job, and each lane a slot.{gaps} Point at a bar for its times.");
        let limits = limits.into_iter().flatten().map(Block::Alert);
        limits.chain([Block::Note(meaning), self.timeline(self.schedule.start, self.end())]).collect()
    }

    /// Each has about as many jobs, so the short ones of the first day get as much room as the long ones later.
    fn close_ups(&self) -> Document {
        let jobs = &self.schedule.jobs;
        let in_each = (BARS_ACROSS * self.lanes.len()).max(jobs.len().div_ceil(MOST_CLOSE_UPS));
        let later_starts = jobs.iter().step_by(in_each).skip(1).map(|placed| placed.job.began);
        let later_starts = later_starts.map(|began| began.clamp(self.schedule.start, self.end()));
        let mut edges: Vec<Seconds> =
            [self.schedule.start].into_iter().chain(later_starts).chain([self.end()]).collect();
        edges.dedup();
        edges.windows(2).filter(|_| edges.len() > 2).map(|ends| self.timeline(ends[0], ends[1])).collect()
    }

    fn timeline(&self, from: Seconds, to: Seconds) -> Block {
        let place = |moment: Seconds| (moment.clamp(from, to) - from) as f64 / (to - from) as f64;
        let is_within = |began: Seconds, ends: Seconds| {
            (began < to || began == to && to == self.end()) && (ends > from || began == from)
        };
        let bar = |placed: &PlacedJob| {
            let (job, label) = (placed.job, shortened(&placed.job.what.label_in(self.game)));
            let times = format!("{label}: from {} to {}", day_and_time(job.began), day_and_time(job.ends));
            // Among a family's jobs, it is the member that tells them apart.
            let member = job.what.member_in(self.game).filter(|_| self.has_one_family_thing);
            Bar {
                label: member.map_or(label, |(family, place)| shortened(&family.members[place].label)),
                details: [vec![times], remarks(placed)].concat().join("; "),
                from: place(job.began),
                to: place(job.ends),
                is_hurried: placed.hurried_by > 0,
                is_unfinished: !placed.has_ended,
            }
        };
        let lane = |&(queue, lane): &(Option<QueueId>, usize)| {
            let own = self.schedule.jobs.iter().filter(|it| (it.queue, it.lane) == (queue, lane));
            let bars = own.filter(|it| is_within(it.job.began, it.job.ends)).map(bar).collect();
            Lane { label: lane_label(self.game, queue, lane), bars }
        };
        let sessions = self.schedule.sessions.iter().filter(|&&(began, ends)| is_within(began, ends));
        let timeline = Timeline {
            caption: format!("From {} to {}", day_and_time(from), day_and_time(to)),
            ticks: ticks(from, to, MOST_TICKS).into_iter().map(|(moment, label)| (place(moment), label)).collect(),
            sessions: sessions.map(|&(began, ends)| (place(began), place(ends))).collect(),
            lanes: self.lanes.iter().map(lane).collect(),
        };
        PageBlock::Timeline(timeline).into()
    }
}

fn table(game: &Game, schedule: &Schedule) -> Table {
    let mut table = Table::new(["Job", "Lane", "Began", "Ends", "Length", ""], [""; 0]);
    for placed @ PlacedJob { job, .. } in &schedule.jobs {
        let cells = [
            shortened(&job.what.label_in(game)),
            lane_label(game, placed.queue, placed.lane),
            day_and_time(job.began),
            day_and_time(job.ends),
            length(job.ends - job.began),
            capitalised(&remarks(placed).join("; ")),
        ];
        table.add(cells, [""; 0]);
    }
    table
}
