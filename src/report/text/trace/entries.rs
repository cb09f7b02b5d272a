//! Each entry of a trace, as lines with a label.

use super::consequences::{self, member, moved, paid, with_stats};
use super::ending;
use super::phrases::{chosen_by, minutes, variables};
use crate::model::*;
use crate::play::{Arrival, Bought, Choice, Rolls, SessionEnd, State, Test};
use crate::report::excerpt::shortened;
use crate::study::trace::{Consequence, Entry, News, Passage, Scene};
use crate::words::{counted, listed, percent, readable, whole, with_decimals};

/// Of the targets that are out of reach when a session ends.
const MOST_OBSTACLES: usize = 4;

type Told = (&'static str, String);

/// `after` is the state at the end of the passage.
pub fn lines(game: &Game, passage: &Passage, entry: &Entry, after: Option<&State>) -> Vec<Told> {
    let wasted = entry.moved(Column::Wasted).next().map(|_| moved(game, entry, Column::Wasted) + ", over the cap");
    let is_full = entry.has(|it| matches!(it, Consequence::FilledTheRoster));
    let full = is_full.then(|| ("Roster", "full, so nobody else can join until a unit leaves".into()));
    [news(game, passage, entry, after), wasted.map(|text| ("Wasted", text)), full].into_iter().flatten().collect()
}

fn news(game: &Game, passage: &Passage, entry: &Entry, after: Option<&State>) -> Option<Told> {
    let has_loot = matches!(passage.scene, Scene::Raid { target, .. } if !game.targets[target].loot.is_empty());
    Some(match entry.news {
        News::Started(ref values) if values.is_empty() => return None,
        News::Started(ref values) => ("Variables", variables(game, values.iter().copied())),
        News::Away(_) if game.incomes.is_empty() => return None,
        News::Away(seconds) => {
            let income = consequences::income(game, entry).unwrap_or("nothing came in".into());
            ("Away", format!("{}: {income}", duration(seconds)))
        }
        News::SessionsToday(0) => ("Sessions", "none today".into()),
        News::SessionsToday(sessions) => ("Sessions", format!("{} today", whole(sessions))),
        News::SessionMinutes(0) => return None,
        News::SessionMinutes(minutes) => ("Session", format!("has time for {}", counted(minutes, "minute"))),
        News::SessionOver(SessionEnd::TimeIsUp, 0) => return None,
        News::SessionOver(why, played) => {
            ("Session", format!("over after {}: {}", duration(played), session_end(game, passage, why, after)))
        }
        News::Quit(chance) => ("Quits", format!("at the end of the day, which had a chance of {}", percent(chance))),
        News::Paid if entry.consequences.is_empty() => return None,
        News::Paid => ("Paid", paid(game, entry)),
        News::Crew(_) if game.units.is_empty() => return None,
        News::Crew(ref crew) if crew.is_empty() => ("Crew", "nobody".into()),
        News::Crew(ref crew) => ("Crew", listed(crew.iter().map(|&unit| member(game, unit)), "and")),
        News::Rolls(_) if !has_loot => return None,
        News::Rolls(drawn) => ("Rolls", rolls(drawn)),
        News::NotMet(id, chance) => {
            ("Encounter", format!("{} does not come up; its chance was {}", game.encounter_name(id), percent(chance)))
        }
        News::Met(test) => ("Encounter", encounter(game, test)),
        News::Loot => ("Loot", consequences::loot(game, entry)),
        News::Arrived(arrival) => {
            (if arrival == Arrival::Recruit { "Recruit" } else { "Unit" }, newcomer(game, entry)?)
        }
        News::TurnedAway => ("Recruit", "turned away, since the roster is full".into()),
        News::Income => ("Per hour", consequences::income(game, entry)?),
        News::Upkeep => ("Upkeep", consequences::upkeep(game, entry)),
        News::Bought(bought) => ("Bought", purchase(game, bought, entry)),
        News::Saving(id, ref bill) => {
            ("Saving", format!("for {}: {}", game.purchases[id].name, ending::price_and_means(game, bill)))
        }
        News::Event { event: id, chance, happened } => ("Event", event(game, entry, id, chance, happened)),
        News::Barred(id, ref requires) => ("Event", barred(&game.events[id], requires.as_deref())),
        News::Effect(line) => ("Effect", consequences::effect(game, entry, line)),
        News::WorkedOut(formula, value, ref quote) => {
            ("Formula", format!("{} comes to {}: {}", formula.rule.key, readable(value), shortened(quote)))
        }
        News::Reached(ref reached) => ("Reached", listed(reached.iter().map(|&id| &game.milestones[id].name), "and")),
        News::Measured(id, value) => ("Measured", format!("{} is {}", game.measures[id].name, readable(value))),
    })
}

fn duration(seconds: Seconds) -> String {
    match seconds {
        60 => "1 minute".into(),
        ..7_200 => format!("{} minutes", minutes(seconds)),
        _ => format!("{} hours", with_decimals(seconds as f64 / 3_600.0, 2)),
    }
}

fn session_end(game: &Game, passage: &Passage, why: SessionEnd, now: Option<&State>) -> String {
    match why {
        SessionEnd::TimeIsUp => "its time is up".into(),
        SessionEnd::Rest(place) => chosen_by(game, passage.played_as, Choice::Line(place)),
        SessionEnd::NoTarget => {
            let obstacles = now.into_iter().flat_map(ending::obstacles).take(MOST_OBSTACLES);
            ["no target is available.".into()].into_iter().chain(obstacles).collect::<Vec<_>>().join(" ")
        }
    }
}

fn rolls(Rolls { drawn, extra, limit, result }: Rolls) -> String {
    let extra_part = if extra == 0 { String::new() } else { format!(", {extra:+} from extra_rolls") };
    let limit_part = if limit < drawn + extra { format!(", cut to {limit} by max_rolls") } else { String::new() };
    if extra == 0 && limit_part.is_empty() {
        result.to_string()
    } else {
        format!("{result} ({drawn} drawn{extra_part}{limit_part})")
    }
}

fn encounter(game: &Game, Test { encounter, sum, threshold, passed, rolls_left }: Test) -> String {
    let stats = game.encounters[encounter].tests.iter().map(|&stat| game.stats[stat].as_str());
    let test = match sum {
        None => format!("auto-pass, whatever the threshold of {threshold}"),
        Some(sum) => format!("{} {sum} against a threshold of {threshold}", stats.collect::<Vec<_>>().join(" + ")),
    };
    let outcome = if passed { "passed".into() } else { format!("failed, {} left", counted(rolls_left, "roll")) };
    format!("{}: {}: {outcome}", game.encounter_name(encounter), test.trim())
}

fn newcomer(game: &Game, entry: &Entry) -> Option<String> {
    let Consequence::Joined(unit, stats) = entry.consequences.first()? else { return None };
    Some(with_stats(game, *unit, stats))
}

pub fn purchase(game: &Game, bought: Bought, entry: &Entry) -> String {
    let paid = paid(game, entry);
    match bought {
        Bought::Upgrade(id, number) => {
            let added: f64 = entry.changed().map(|(_, from, to)| to - from).sum();
            format!("tier {number} of {} for {paid}, which adds {} to its cap", game.stations[id].name, readable(added))
        }
        Bought::Cell(place) => {
            let label = game.grid.as_ref().map(|grid| grid.cells[place].square.label()).unwrap_or_default();
            format!("cell {label} for {paid}")
        }
        Bought::Trades(id, _) => {
            format!("at {}: {} for {paid}", game.exchanges[id].name, moved(game, entry, Column::Traded))
        }
        Bought::Purchase(id) => match entry.consequences.first() {
            Some(&Consequence::Counted(times @ 2..)) => {
                format!("{} for {paid}, {} times so far", game.purchases[id].name, whole(times))
            }
            _ => format!("{} for {paid}", game.purchases[id].name),
        },
    }
}

fn event(game: &Game, entry: &Entry, id: EventId, chance: f64, happened: bool) -> String {
    let Event { name, chance: written, .. } = &game.events[id];
    let outcome = match (happened, written.share.fixed()) {
        (true, Some(1.0)) => format!("{name} happens"),
        (true, _) => format!("{name} happens, with a chance of {}", percent(chance)),
        (false, _) => format!("{name} does not happen; its chance was {}", percent(chance)),
    };
    [outcome].into_iter().chain(consequences::event(game, entry)).collect::<Vec<_>>().join("; ")
}

fn barred(Event { name, limit, .. }: &Event, requires: Option<&str>) -> String {
    match requires {
        Some(quote) => format!("{name} does nothing: it requires {}", shortened(quote)),
        None => format!("{name} does nothing: it is at its limit of {}", readable(*limit)),
    }
}
