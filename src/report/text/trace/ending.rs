//! Why a playthrough ended.

use super::phrases::{minutes, spell};
use super::{holdings, jobs};
use crate::model::*;
use crate::play::State;
use crate::report::clocks::units_after;
use crate::report::document::{Block, Document};
use crate::report::excerpt::shortened;
use crate::report::real_time::day_and_time;
use crate::study::trace::{self, Bill, End, Obstacle, Quit};
use crate::words::{counted, listed, percent, readable, rounded};

/// Of a family's targets that are out of reach.
const MOST_MEMBERS: usize = 2;

pub fn ending(End { state: end, quit }: &End) -> Document {
    let (game, now) = (end.game, end.now());
    let sessions = counted(end.count(Counter::Sessions), "session");
    let day = game.calendar.as_ref().map(|_| format!(" on day {}, in {sessions},", now.day)).unwrap_or_default();
    let (raids, hours) = (game.words.counted(now.raids), |seconds: Seconds| rounded(seconds as f64 / 3_600.0));
    let real_hours = hours(now.real_seconds);
    let real_hours = format!("{real_hours} {}", units_after(&real_hours, game, Clock::RealHours));
    let after = match (game.can_have_jobs, game.targets.is_empty()) {
        (false, _) => format!("after {raids} and {} minutes ({} hours)", minutes(now.seconds), hours(now.seconds)),
        (true, false) => format!("after {raids}, {} minutes of play and {real_hours}", minutes(now.seconds)),
        (true, true) => format!("after {real_hours}"),
    };
    let (how, mut why) = match (end.outcome, &game.run.until) {
        (Outcome::Stuck, _) => ("Stuck", why_stuck(end)),
        (Outcome::Quit, until) => {
            let unmet = until.iter().map(|until| format!("{}.", not_holding(until, end)));
            ("Quit", quit.iter().map(|&quit| why_quit(quit, end)).chain(unmet).chain(next_cell(end)).collect())
        }
        (Outcome::Finished, Some(until)) => ("Finished", vec![format!("\"{}\" holds.", until.text)]),
        (Outcome::TimedOut, Some(until)) => {
            let why = format!("{}, and {}.", limit_reached(end), not_holding(until, end));
            ("Timed out", [why].into_iter().chain(next_cell(end)).chain(obstacles(end)).collect())
        }
        (Outcome::Finished | Outcome::TimedOut, None) => {
            ("Finished", vec![format!("{}, and there is no `until`.", limit_reached(end))])
        }
    };
    why.extend(game.can_have_jobs.then(|| format!("The real clock stands at {}.", day_and_time(now.real_seconds))));
    why.extend(jobs::under_way(end));
    [holdings::of_members(end), vec![Block::Heading(format!("{how}{day} {after}")), Block::List(why)]].concat()
}

fn limit_reached(end: &State) -> &'static str {
    match end.game.calendar.is_some() && end.now().raids < end.game.run.max_raids {
        true => "The last day of `calendar.max_days` is over",
        false => "`run.max_raids` is reached",
    }
}

fn not_holding(until: &Rule<Condition>, end: &State) -> String {
    let readings = Some(trace::readings(end, until)).filter(|text| !text.is_empty()).map(|text| format!(": {text}"));
    format!("\"{}\" does not hold{}", until.text, readings.unwrap_or_default())
}

fn next_cell(end: &State) -> Option<String> {
    let (game, grid) = (end.game, end.game.grid.as_ref()?);
    let cell = grid.cells.iter().find(|cell| !end.is_open(Some(cell.milestone)))?;
    let item = Bill::of(&grid.tiers[cell.tier].cost, end).0.pop()?;
    let (label, price) = (cell.square.label(), game.spell([(item.slot, item.price)]));
    Some(format!("The next cell, {label}, costs {price}, and the player has {}.", readable(item.held)))
}

fn why_quit(quit: Quit, end: &State) -> String {
    match quit {
        Quit::By(line) => format!("`{}` made the player leave: it is \"{}\".", line.key, line.text),
        Quit::ByChance(chance) => {
            let habits = end.game.policies[end.played_as].strategy().and_then(|strategy| strategy.habits.as_ref());
            let formula = habits.and_then(|habits| habits.quit.share.rule());
            let source =
                formula.map(|rule| format!(": it is {}", shortened(&trace::quote(end, rule)))).unwrap_or_default();
            format!("`quit_chance` came up at the end of the day, when it was {}{source}.", percent(chance))
        }
    }
}

fn why_stuck(end: &State) -> Vec<String> {
    let game = end.game;
    if end.roster.members().is_empty() && !game.units.is_empty() {
        return [why_nobody_is_left(end)].into_iter().chain(obstacles(end)).collect();
    }
    obstacles(end).chain(waits_in_vain(end)).collect()
}

fn why_nobody_is_left(end: &State) -> String {
    let game = end.game;
    let lost = |mishap| Some(end.count(Counter::Mishap(mishap))).filter(|&units| units > 0);
    let deserted = lost(Mishap::Deserter).map(|units| {
        let amounts = game.upkeep.iter().flat_map(|upkeep| &upkeep.per_unit);
        let each = amounts.map(|Amount { account, value }| {
            let amount =
                value.rule().map_or_else(|| readable(value.fixed().unwrap_or(0.0)), |it| format!("\"{}\"", it.text));
            format!("{amount} {}", account.resource.label_in(game))
        });
        let (units, each) = (counted(units, "unit"), listed(each, "and"));
        format!("{units} deserted, since the player could not pay the upkeep of {each} a unit")
    });
    let removed = lost(Mishap::Removal).map(|units| format!("effects removed {}", counted(units, "unit")));
    let causes = deserted.into_iter().chain(removed).collect::<Vec<_>>().join(", and ");
    format!("The roster is empty: {}.", if causes.is_empty() { "no unit has a `start`" } else { &causes })
}

/// A sentence for each target, unless one is available. Of a family, only for the members that are likely to be next.
pub(super) fn obstacles(state: &State) -> impl Iterator<Item = String> {
    let (game, all, mut sentences) = (state.game, trace::obstacles(state), Vec::new());
    for mut targets in game.grouped(game.targets.indices().take(all.len())) {
        let is_only_too_dear = |id: TargetId| matches!(all[id.index()].1, Obstacle::Cost(_));
        targets.ids.sort_by_key(|&id| (!is_only_too_dear(id), state[Quantity::RaidsOn(id)] > 0.0));
        sentences.extend(targets.ids.iter().take(MOST_MEMBERS).map(|&id| obstacle(state, id, &all[id.index()].1)));
        if targets.ids.len() > MOST_MEMBERS {
            let others = counted(targets.ids.len() - MOST_MEMBERS, "other member");
            sentences.push(format!("`{}` is out of reach for {others} too.", targets.name()));
        }
    }
    sentences.into_iter()
}

fn obstacle(state: &State, target: TargetId, obstacle: &Obstacle) -> String {
    let name = target.label_in(state.game);
    match obstacle {
        Obstacle::Locked(unlock) => format!("`{name}` is locked until {}.", shortened(&trace::quote(state, unlock))),
        Obstacle::Requires(rule) => format!("`{name}` requires {}.", shortened(&trace::quote(state, rule))),
        Obstacle::Cost(bill) => format!("Cannot pay for `{name}`: {}.", price_and_means(state.game, bill)),
    }
}

pub(super) fn price_and_means(game: &Game, Bill(items): &Bill) -> String {
    let price = spell(game, items.iter().map(|item| (item.slot, item.price)));
    format!("it costs {price}, and the player has {}", spell(game, items.iter().map(|item| (item.slot, item.held))))
}

/// For a player who lacks something that changes `per_hour`.
fn waits_in_vain(end: &State) -> Option<String> {
    let game = end.game;
    let lacking = trace::obstacles(end).into_iter().flat_map(|(_, obstacle)| match obstacle {
        Obstacle::Locked(rule) | Obstacle::Requires(rule) => rule.slots().collect::<Vec<_>>(),
        Obstacle::Cost(bill) => bill.lacking().collect(),
    });
    let slot = { lacking }.find(|&slot| game.incomes.iter().any(|income| income.purse.slot(&game.layout) == slot))?;
    Some(format!(
        "`{}` has a `per_hour`, but time passes only in {}{}. To let players wait, add a [calendar] or a free target.",
        game.layout.name(slot),
        game.words.raids,
        if game.can_have_jobs { " and in waits for a job" } else { "" }
    ))
}
