//! Events and purchases: how often each happens, and when it first does.

use super::tables::{brackets_note, cells, noted, side_by_side};
use super::timing::medians;
use crate::model::{Clock, Counter, EventOrPurchase, Game, Metric, Series, Stat};
use crate::report::RunReport;
use crate::report::document::{Block, Document};
use crate::report::excerpt::excerpt;

pub fn title(game: &Game) -> &'static str {
    match (game.events.is_empty(), game.purchases.is_empty()) {
        (false, true) => "Events",
        (true, false) => "Purchases",
        _ => "Events and purchases",
    }
}

pub fn table(report: RunReport, most: usize) -> Document {
    let (game, clock) = (report.game, report.clocks.whole());
    // Many events must not crowd out the purchases.
    let events = most - game.purchases.len().min(most / 2);
    let mut events_and_purchases: Vec<EventOrPurchase> = game.events_and_purchases().collect();
    events_and_purchases.sort_by_key(|counted| matches!(counted, EventOrPurchase::Event(id) if id.index() >= events));
    let (mut shown, rest) = excerpt(events_and_purchases, most, "other", "events.csv");
    shown.sort();

    let first = if clock == Clock::Days { "first on day".into() } else { format!("first at {}", game.words.raid) };
    let mut table = side_by_side(report, ["", ""]);
    for counted in shown {
        let count = Metric::Stat(Series::Total(Counter::Count(counted)), Stat::Mean);
        let times = if let EventOrPurchase::Event(_) = counted { "times" } else { "times bought" };
        table.add([game.name_of(counted), times], cells(report, count));
        table.add(["", &first], medians(report, game.first_of(counted), clock));
    }
    let meaning =
        Block::Note("The times are those of an average playthrough, and the first time is the median.".into());
    let shares = brackets_note(&table, "of playthroughs in which it happens at all, where it does not in every one");
    noted(table, [meaning].into_iter().chain(shares).chain(rest))
}
