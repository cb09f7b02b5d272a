//! How idle each queue stood, why, and what that says is the brake on progress.

use super::tables::{cells, noted, side_by_side};
use crate::model::{Game, Metric, QueueId, Series, Stat};
use crate::report::document::{Block, Document};
use crate::report::excerpt::named_excerpt;
use crate::report::{PolicyResults, RunReport};
use crate::study::queues::{SlotUse, Split};
use crate::words::{Number, capitalised, counted, listed, quoted};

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
    let whose = |is_so: &dyn Fn(Split) -> bool| {
        let policies = report.queue_uses().filter(|(_, used)| is_so(used.shares[queue]));
        let names: Vec<String> = policies.map(|(policy, _)| quoted(policy.name)).collect();
        let is_of_all = names.len() == report.policies().count();
        (!names.is_empty()).then(|| if is_of_all { String::new() } else { format!(" for {}", listed(names, "and")) })
    };
    let sentence = |largest: Option<SlotUse>| {
        let queue = format!("`{}`{}", report.game.queues[queue].name, whose(&|it| it.largest() == largest)?);
        let rival = |second: SlotUse| {
            let whose = whose(&|it| it.largest() == largest && it.close_second() == Some(second))?;
            Some(format!(" {} close behind{whose}.", capitalised(&cause_is(second))))
        };
        Some(brake(report.game, &queue, largest) + &SlotUse::ALL.into_iter().filter_map(rival).collect::<String>())
    };
    SlotUse::ALL.map(Some).into_iter().chain([None]).filter_map(sentence).collect()
}

/// What holds a player back while a slot's time goes to this.
pub fn cause(slot_use: SlotUse) -> &'static str {
    match slot_use {
        SlotUse::Busy => "timers",
        SlotUse::Away => "the player's absence",
        SlotUse::CouldNotPay => "prices",
        SlotUse::NothingOnOffer => "a lack of things to buy",
        SlotUse::NotBought => "the `spend` list",
    }
}

fn cause_is(slot_use: SlotUse) -> String {
    format!(
        "{} {}",
        cause(slot_use),
        if matches!(slot_use, SlotUse::Busy | SlotUse::CouldNotPay) { "are" } else { "is" }
    )
}

fn brake(game: &Game, queue: &str, largest: Option<SlotUse>) -> String {
    let Some(largest) = largest else { return format!("No time passed with a slot in {queue}.") };
    let why = match largest {
        SlotUse::Busy => "are at work".into(),
        SlotUse::Away => format!("have finished while the player is {}", absence(game)),
        SlotUse::CouldNotPay => "stand idle because the player could not pay".into(),
        SlotUse::NothingOnOffer => "stand idle with nothing on offer".into(),
        SlotUse::NotBought => "stand idle beside something that it does not buy".into(),
    };
    format!("{} the main brake on {queue}: its slots most often {why}.", capitalised(&cause_is(largest)))
}
