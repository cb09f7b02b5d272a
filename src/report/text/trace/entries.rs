//! Each entry of a trace, as lines with a label.

use super::consequences::{self, member, moved, paid, with_stats};
use super::phrases::{chosen_by, milestones, minutes};
use super::{ending, holdings, jobs};
use crate::model::*;
use crate::play::{Arrival, Bought, Choice, Rolls, SessionEnd, State, Test};
use crate::report::excerpt::shortened;
use crate::report::members;
use crate::study::trace::{Consequence, Entry, Names, News, Passage, Scene};
use crate::words::{counted, listed, percent, readable, some_of, whole, with_decimals};

/// Of the targets that are out of reach when a session ends.
const MOST_OBSTACLES: usize = 4;
const MOST_MEASURED: usize = 12;

type Told = (&'static str, String);

/// `after` is the state at the end of the passage.
pub fn lines(game: &Game, passage: &Passage, entry: &Entry, after: Option<&State>) -> Vec<Told> {
    let wasted = entry.moved(Column::Wasted).next().map(|_| moved(game, entry, Column::Wasted) + ", over the cap");
    let is_full = entry.has(|it| matches!(it, Consequence::FilledTheRoster));
    let full = is_full.then(|| ("Roster", "full, so nobody else can join until a unit leaves".into()));
    [news(game, passage, entry, after), wasted.map(|text| ("Wasted", text)), full].into_iter().flatten().collect()
}

/// Whether both are a family's measure, or a family's event that does not happen, each for another member.
pub fn share_a_line(game: &Game, first: &Entry, next: &Entry) -> bool {
    let is_bare = first.depth == next.depth && first.consequences.is_empty() && next.consequences.is_empty();
    match (&first.news, &next.news) {
        (&News::Measured(a, _), &News::Measured(b, _)) => is_bare && game.grouped([a, b]).len() == 1,
        (&News::Event { event: a, happened: false, .. }, &News::Event { event: b, happened: false, .. }) => {
            is_bare && a < b && game.events[b].otherwise.is_empty() && game.grouped([a, b]).len() == 1
        }
        _ => false,
    }
}

pub fn shared_line(game: &Game, entries: &[&Entry]) -> Option<Told> {
    let (mut measured, mut events) = (Vec::new(), Vec::new());
    for entry in entries {
        match entry.news {
            News::Measured(id, value) => measured.push((id, value)),
            News::Event { event, .. } => events.push(event),
            _ => {}
        }
    }
    if let Some(group) = game.grouped(events).first() {
        return Some(("Event", format!("{} does not happen", members::in_words(group))));
    }
    let group = game.grouped(measured.iter().map(|&(id, _)| id)).pop()?;
    let each = measured.iter().map(|&(id, value)| format!("{}: {}", group.member(id), readable(value)));
    Some(("Measured", format!("{} ({})", group.name(), some_of(each, MOST_MEASURED, "and"))))
}

fn news(game: &Game, passage: &Passage, entry: &Entry, after: Option<&State>) -> Option<Told> {
    let has_loot = matches!(passage.scene, Scene::Raid { target, .. } if !game.targets[target].loot.is_empty());
    Some(match entry.news {
        News::Started(ref values) => {
            ("Variables", holdings::variables(game, |id| values[id.index()], &[], &Names::default())?)
        }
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
            let name = game.words.shown(game.encounter_name(id));
            ("Encounter", format!("{name} does not come up; its chance was {}", percent(chance)))
        }
        News::Met(test) => ("Encounter", encounter(game, test)),
        News::Loot => ("Loot", consequences::loot(game, entry)),
        News::Arrived(arrival) => {
            (if arrival == Arrival::Recruit { "Recruit" } else { "Unit" }, newcomer(game, entry)?)
        }
        News::TurnedAway => ("Recruit", "turned away, since the roster is full".into()),
        News::Income => ("Per hour", consequences::income(game, entry)?),
        News::JobBegan(job) => ("Began", jobs::began(game, job)),
        News::JobEnded(job, times) => ("Ended", jobs::ended(game, job, times)),
        News::Slots { queue, slots, since } => ("Queue", jobs::slots(game, queue, slots, since)),
        News::Upkeep => ("Upkeep", consequences::upkeep(game, entry)),
        News::Bought(bought) => ("Bought", purchase(game, bought, entry, |id| id.label_in(game))),
        News::Saving(id, ref bill) => {
            ("Saving", format!("for {}: {}", id.label_in(game), ending::price_and_means(game, bill)))
        }
        News::Event { event: id, chance, happened } => ("Event", event(game, entry, id, chance, happened)),
        News::Barred(id, ref requires) => ("Event", barred(game, id, requires.as_deref())),
        News::Effect(_) if leaves_a_cap_as_it_is(game, entry) => return None,
        News::Effect(line) => ("Effect", consequences::effect(game, entry, line)),
        News::WorkedOut(formula, value, ref quote) => {
            ("Formula", format!("{} comes to {}: {}", formula.rule.key, readable(value), shortened(quote)))
        }
        News::Reached(ref reached) => ("Reached", listed(milestones(game, reached), "and")),
        News::Measured(id, value) => ("Measured", format!("{} is {}", id.label_in(game), readable(value))),
    })
}

/// A family's rule adds to a cap for each member and level, and most of them add nothing.
fn leaves_a_cap_as_it_is(game: &Game, entry: &Entry) -> bool {
    entry.changed().any(|(slot, from, to)| from == to && matches!(game.layout.quantity(slot), Quantity::Cap(_)))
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
            let only_waits = game.can_have_jobs && game.targets.is_empty();
            let why = if only_waits { "no job ends within its time." } else { "no target is available." };
            [why.into()].into_iter().chain(obstacles).chain(now.and_then(jobs::under_way)).collect::<Vec<_>>().join(" ")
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
    format!("{}: {}: {outcome}", game.words.shown(game.encounter_name(encounter)), test.trim())
}

fn newcomer(game: &Game, entry: &Entry) -> Option<String> {
    let Consequence::Joined(unit, stats) = entry.consequences.first()? else { return None };
    Some(with_stats(game, *unit, stats))
}

/// `name` says what a purchase is called.
pub fn purchase(game: &Game, bought: Bought, entry: &Entry, name: impl Fn(PurchaseId) -> String) -> String {
    let paid = paid(game, entry);
    match bought {
        Bought::Upgrade(id, number) => {
            let added: f64 = entry.changed().map(|(_, from, to)| to - from).sum();
            format!(
                "tier {number} of {} for {paid}, which adds {} to its cap",
                game.words.shown(&game.stations[id].name),
                readable(added)
            )
        }
        Bought::Cell(place) => {
            let label = game.grid.as_ref().map(|grid| grid.cells[place].square.label()).unwrap_or_default();
            format!("cell {label} for {paid}")
        }
        Bought::Trades(id, _) => {
            format!(
                "at {}: {} for {paid}",
                game.words.shown(&game.exchanges[id].name),
                moved(game, entry, Column::Traded)
            )
        }
        Bought::Purchase(id) => match entry.consequences.first() {
            Some(&Consequence::Counted(times @ 2..)) => {
                format!("{} for {paid}, {} times so far", name(id), whole(times))
            }
            _ => format!("{} for {paid}", name(id)),
        },
    }
}

fn event(game: &Game, entry: &Entry, id: EventId, chance: f64, happened: bool) -> String {
    let (name, written) = (id.label_in(game), &game.events[id].chance);
    let outcome = match (happened, written.share.fixed()) {
        (true, Some(1.0)) => format!("{name} happens"),
        (true, _) => format!("{name} happens, with a chance of {}", percent(chance)),
        (false, _) => format!("{name} does not happen; its chance was {}", percent(chance)),
    };
    [outcome].into_iter().chain(consequences::event(game, entry)).collect::<Vec<_>>().join("; ")
}

fn barred(game: &Game, id: EventId, requires: Option<&str>) -> String {
    let (name, limit) = (id.label_in(game), game.events[id].limit);
    match requires {
        Some(quote) => format!("{name} does nothing: it requires {}", shortened(quote)),
        None => format!("{name} does nothing: it is at its limit of {}", readable(limit)),
    }
}
