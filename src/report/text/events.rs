//! Events and purchases: how often each happens, and when it first does.

use super::tables::{brackets_note, cells, side_by_side};
use super::timing::{median_with_share, medians, shown_times};
use crate::model::{Clock, Counter, EventOrPurchase, Game, Group, Metric, Named, Series, Stat};
use crate::report::clocks::units_after;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::first_groups;
use crate::report::{RunReport, members};

pub fn title(game: &Game) -> &'static str {
    match (game.events.is_empty(), game.purchases.is_empty()) {
        (false, true) => "Events",
        (true, false) => "Purchases",
        _ => "Events and purchases",
    }
}

/// `most` counts a family's thing once, and `most_members` its rows.
pub fn table(report: RunReport, most: usize, most_members: usize) -> Document {
    let (game, clock) = (report.game, report.clocks.whole());
    let is_an_event = |group: &Group<EventOrPurchase>| matches!(group.ids[0], EventOrPurchase::Event(_));
    let (mut events, purchases): (Vec<_>, Vec<_>) =
        game.shown(game.events_and_purchases()).into_iter().partition(is_an_event);
    // Many events must not crowd out the purchases.
    let later_events = events.split_off(events.len().min(most - purchases.len().min(most / 2)));
    let (mut shown, rest) = first_groups(events.into_iter().chain(purchases).chain(later_events), most, "events.csv");
    shown.sort_by_key(|group| !is_an_event(group));

    let first = if clock == Clock::Days {
        "first on day".into()
    } else {
        format!("first at {}", units_after("1", game, clock))
    };
    let count = |counted| Metric::Stat(Series::Total(Counter::Count(counted)), Stat::Mean);
    let times = |counted| if let EventOrPurchase::Event(_) = counted { "times" } else { "times bought" };
    let mut table = side_by_side(report, ["", ""]);
    for counted in members::lone(&shown) {
        table.add([&counted.label_in(game), times(counted)], cells(report, count(counted)));
        table.add(["", &first], medians(report, game.first_of(counted), clock));
    }
    let most_members = members::rows_for_each(&shown, most_members);
    let of_family = |group: &Group<EventOrPurchase>| {
        members::table(group, most_members, members::columns(report, &[times(group.ids[0]), &first]), |counted| {
            members::by_policy(report, |it| {
                [
                    it.cell(game, count(counted)),
                    median_with_share(game, it, shown_times(report, game.first_of(counted), clock)),
                ]
            })
        })
    };
    let tables: Vec<Table> = [table].into_iter().chain(members::families(&shown).map(of_family)).collect();
    let meaning =
        Block::Note("The times are those of an average playthrough, and the first time is the median.".into());
    let shares = brackets_note(
        &tables,
        "of playthroughs in which it happens at all, where it does not in every one. If one is under 90%, the first time is of those",
    );
    let ranges = members::range_note(&shown, most_members, "events.csv");
    members::noted(tables, [meaning].into_iter().chain(shares).chain(ranges).chain(rest))
}
