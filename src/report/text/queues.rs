//! How idle each queue stood, why, and what that says is the brake on progress.

use super::tables::{cells, noted, side_by_side};
use crate::model::{Game, Metric, QueueId, Series, Stat};
use crate::report::document::{Block, Document};
use crate::report::excerpt::named_excerpt;
use crate::report::{PolicyResults, RunReport};
use crate::study::queues::SlotUse;
use crate::words::{Number, counted, listed, quoted};

pub const TITLE: &str = "Queues";
pub const MOST_IN_A_SUMMARY: usize = 4;

pub fn label(game: &Game, slot_use: SlotUse) -> String {
    match slot_use {
        SlotUse::Busy => "busy".into(),
        SlotUse::Away => format!("player {}", absence(game)),
        SlotUse::CouldNotPay => "could not pay".into(),
        SlotUse::NothingOnOffer => "nothing on offer".into(),
        SlotUse::NotBought => "chose not to buy".into(),
    }
}

/// Completes "The player is …".
fn absence(game: &Game) -> String {
    match (game.calendar.is_some(), game.targets.is_empty()) {
        (true, _) => "away".into(),
        (false, false) => format!("in a {}", game.words.raid),
        (false, true) => "waiting".into(),
    }
}

pub fn shown(game: &Game) -> impl Iterator<Item = QueueId> {
    game.queues.indices().filter(|&id| !game.report.hides(&game.queues[id].name))
}

pub fn idle_share(policy: PolicyResults, queue: QueueId) -> f64 {
    policy.results.value(Metric::Stat(Series::Idle(queue), Stat::Mean)).unwrap_or(0.0)
}

/// Those that any policy has at all.
pub fn uses_of(report: RunReport, queue: QueueId) -> Vec<SlotUse> {
    let occurs = |&it: &SlotUse| report.queue_uses().any(|(_, used)| used.shares[queue].of(it) > 0.0);
    SlotUse::ALL.into_iter().filter(occurs).collect()
}

/// The table, a sentence on each queue's brake, and how the reasons were found.
pub fn section(report: RunReport, most: usize) -> Document {
    let (game, mut table) = (report.game, side_by_side(report, ["", "Share of slot time"]));
    let Some((_, first)) = report.queue_uses().next() else { return Vec::new() };
    let (shown, rest) = named_excerpt(shown(game), most, |id| game.queues[id].name.clone(), "queues.csv");
    for &queue in &shown {
        let shares = |it| report.queue_uses().map(move |(_, used)| Number::percent(used.shares[queue].of(it)));
        table.add([game.queues[queue].name.as_str(), "busy"], shares(SlotUse::Busy));
        table.add(["", "idle"], cells(report, Metric::Stat(Series::Idle(queue), Stat::Mean)));
        for reason in uses_of(report, queue).into_iter().filter(|&it| it != SlotUse::Busy) {
            table.add(["", &format!("idle: {}", label(game, reason))], shares(reason));
        }
    }
    let raids = match game.calendar.is_some() && !game.targets.is_empty() {
        true => format!(" Away includes the rest of a {}.", game.words.raid),
        false => String::new(),
    };
    let method = format!(
        "The reasons come from a sample of {} for each policy. A slot that the player left free keeps the reason of that moment until they next spend.{raids}",
        counted(first.sample, "playthrough")
    );
    let brakes = shown.iter().flat_map(|&queue| brakes(report, queue)).map(Block::Text);
    noted(table, brakes.chain([Block::Note(method)]).chain(rest))
}

/// Policies with the same brake share a sentence.
pub fn brakes(report: RunReport, queue: QueueId) -> Vec<String> {
    let sentence = |largest: Option<SlotUse>| {
        let policies = report.queue_uses().filter(|(_, used)| used.shares[queue].largest() == largest);
        let names: Vec<String> = policies.map(|(policy, _)| quoted(policy.name)).collect();
        let whose = match names.len() {
            0 => return None,
            count if count == report.policies().count() => String::new(),
            _ => format!(" for {}", listed(names, "and")),
        };
        Some(brake(report.game, &format!("`{}`{whose}", report.game.queues[queue].name), largest))
    };
    SlotUse::ALL.map(Some).into_iter().chain([None]).filter_map(sentence).collect()
}

fn brake(game: &Game, queue: &str, largest: Option<SlotUse>) -> String {
    let Some(largest) = largest else { return format!("No time passed with a slot in {queue}.") };
    let (brake, why) = match largest {
        SlotUse::Busy => ("Timers are", "are at work".into()),
        SlotUse::Away => ("The player's absence is", format!("have finished while the player is {}", absence(game))),
        SlotUse::CouldNotPay => ("Prices are", "stand idle because the player could not pay".into()),
        SlotUse::NothingOnOffer => ("A lack of things to buy is", "stand idle with nothing on offer".into()),
        SlotUse::NotBought => ("The `spend` list is", "stand idle beside something that it does not buy".into()),
    };
    format!("{brake} the main brake on {queue}: its slots most often {why}.")
}
