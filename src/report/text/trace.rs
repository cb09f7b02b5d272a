//! The story of one playthrough, raid by raid.

use crate::model::*;
use crate::play::{Choice, Meeting, Member, Purchase, Rolls, State};
use crate::report::document::{Block, Document};
use crate::report::terminal::{BOLD, styled, wrap};
use crate::study::trace::{Joined, Raid, UpkeepDue};
use crate::words::{counted, listed, rounded, some_of, whole, with_decimals};

pub fn opening(game: &Game, policy: PolicyId, index: u64, why: Option<String>) -> Document {
    let title = format!("{}: playthrough {index} of {}, seed {}", game.name, game.policies[policy].name, game.run.seed);
    [Block::Title(title)].into_iter().chain(why.map(Block::Text)).collect()
}

pub fn member(game: &Game, member: Member) -> String {
    format!("{} #{}", game.units[member.kind].name, member.number)
}

pub fn chosen_by(policy: &Policy, choice: Choice) -> String {
    match choice {
        Choice::Line(place) => format!("line {}: {}", place + 1, policy.raid[place].text),
        Choice::RandomChance => "chance: random_raid_chance came up".into(),
        Choice::NoLineApplied => "chance: no line applied".into(),
    }
}

pub fn purchase(game: &Game, purchase: Purchase) -> String {
    match (purchase, &game.grid) {
        (Purchase::Upgrade(id, number), _) => {
            let (station, tier) = (&game.stations[id], &game.stations[id].tiers[number - 1]);
            format!(
                "tier {number} of {} for {}, which adds {} to its cap",
                station.name,
                game.spell(&tier.cost),
                whole(tier.cap_increase)
            )
        }
        (Purchase::Cell(place), Some(grid)) => {
            format!(
                "cell {} for {}",
                grid.cells[place].square.label(),
                game.spell(&[(grid.paid_in, grid.cells[place].cost)])
            )
        }
        (Purchase::Cell(_), None) => "a cell".into(),
        (Purchase::Trades(id, times), _) => {
            let exchange = &game.exchanges[id];
            let in_all = |each: &Amounts| {
                game.spell(&each.iter().map(|&(resource, amount)| (resource, amount * times)).collect::<Vec<_>>())
            };
            format!("at {}: {} for {}", exchange.name, in_all(&exchange.get), in_all(&exchange.pay))
        }
    }
}

/// One raid, laid out for a terminal.
pub fn raid(game: &Game, policy: PolicyId, raid: &Raid, after: &State) -> String {
    let mut lines: Vec<(&str, String)> = Vec::new();
    let heading = match raid.target {
        None => "Start".into(),
        Some((id, choice)) => {
            let target = &game.targets[id];
            lines.push(("Chosen by", chosen_by(&game.policies[policy], choice)));
            lines.extend((!target.cost.is_empty()).then(|| ("Paid", game.spell(&target.cost))));
            format!(
                "Raid {}: {}, over at minute {}",
                after.now().raids,
                target.name,
                with_decimals(after.clock() as f64 / 60.0, 2)
            )
        }
    };
    lines.extend(
        (!raid.crew.is_empty()).then(|| ("Crew", listed(raid.crew.iter().map(|&unit| member(game, unit)), "and"))),
    );
    let has_loot = raid.target.is_some_and(|(id, _)| !game.targets[id].loot.is_empty());
    lines.extend(raid.rolls.filter(|_| has_loot).map(|drawn| ("Rolls", rolls(drawn))));
    lines.extend(raid.meetings.iter().map(|met| ("Encounter", meeting(game, met))));
    lines.extend(has_loot.then(|| ("Loot", game.spell(&raid.loot))));
    lines.extend((!raid.wasted.is_empty()).then(|| ("Wasted", format!("{}, over the cap", game.spell(&raid.wasted)))));
    lines.extend(
        raid.joined.iter().map(|unit| (if raid.target.is_some() { "Recruit" } else { "Unit" }, joined(game, unit))),
    );
    lines
        .extend(raid.filled_the_roster.then(|| ("Roster", "full, so nobody else can join until a unit leaves".into())));
    lines.extend(raid.upkeeps.iter().map(|due| ("Upkeep", upkeep(game, due))));
    lines.extend(raid.purchases.iter().map(|&bought| ("Bought", purchase(game, bought))));
    lines.extend(
        (!raid.reached.is_empty())
            .then(|| ("Reached", listed(raid.reached.iter().map(|&id| &game.milestones[id].name), "and"))),
    );
    lines.extend((!game.resources.is_empty()).then(|| ("Stocks", stocks(game, after))));
    let body = lines.iter().map(|(label, text)| wrap(text, &format!("  {label:<11}"), &" ".repeat(13)) + "\n");
    format!("\n{}\n{}", styled(BOLD, &wrap(&heading, "", "")), body.collect::<String>())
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

fn meeting(game: &Game, meeting: &Meeting) -> String {
    let hazard = &game.hazards[meeting.hazard];
    let tested = hazard.tests.iter().map(|&stat| game.stats[stat].as_str()).collect::<Vec<_>>().join(" + ");
    let test = match meeting.sum {
        None => format!("auto-pass, whatever the threshold of {}", meeting.threshold),
        Some(sum) => format!("{tested} {sum} against a threshold of {}", meeting.threshold).trim().into(),
    };
    let outcome =
        if meeting.passed { "passed".into() } else { format!("failed, {} left", counted(meeting.rolls_left, "roll")) };
    format!("{}: {test}: {outcome}", game.encounters[hazard.encounter])
}

fn joined(game: &Game, Joined(unit, stats): &Joined) -> String {
    let stats: Vec<String> = game.stats.iter().zip(stats).map(|(stat, value)| format!("{stat} {value}")).collect();
    if stats.is_empty() { member(game, *unit) } else { format!("{} ({})", member(game, *unit), stats.join(", ")) }
}

fn upkeep(game: &Game, due: &UpkeepDue) -> String {
    let paid = if due.paid == due.owed {
        format!("paid {}", game.spell(&due.paid))
    } else {
        format!("missed: owed {}, had {}", game.spell(&due.owed), game.spell(&due.paid))
    };
    due.deserter.iter().fold(paid, |text, &unit| format!("{text}; {} deserts", member(game, unit)))
}

fn stocks(game: &Game, state: &State) -> String {
    let stock = |(id, resource): (ResourceId, &Resource)| {
        let cap = resource.station.map(|_| format!("/{}", whole(state[Slot::cap(id)]))).unwrap_or_default();
        format!("{} {}{cap}", resource.name, whole(state[Slot::stock(id)]))
    };
    game.resources.iter_enumerated().map(stock).collect::<Vec<_>>().join(", ")
}

/// Why the playthrough ended.
pub fn ending(game: &Game, end: &State) -> Document {
    let minutes = end.clock() as f64 / 60.0;
    let after = format!(
        "after {} and {} minutes ({} hours)",
        counted(end.now().raids, "raid"),
        with_decimals(minutes, 2),
        rounded(minutes / 60.0)
    );
    let (how, why) = match (end.outcome, &game.run.until) {
        (Outcome::Stuck, _) => ("Stuck", why_stuck(game, end)),
        (Outcome::Finished, Some(until)) => ("Finished", vec![format!("\"{}\" holds.", until.text)]),
        (Outcome::TimedOut, Some(until)) => ("Timed out", why_timed_out(game, until, end)),
        (_, None) => ("Finished", vec!["`run.max_raids` is reached, and there is no `until`.".into()]),
    };
    vec![Block::Heading(format!("{how} {after}")), Block::List(why)]
}

fn why_stuck(game: &Game, end: &State) -> Vec<String> {
    let empty = (end[Slot::ROSTER] == 0 && !game.units.is_empty()).then(|| match end.deserters {
        0 => "The roster is empty: no unit has a `start`.".into(),
        left => {
            let upkeep = game.upkeep.as_ref().map(|upkeep| game.spell(&upkeep.per_unit)).unwrap_or_default();
            format!(
                "The roster is empty: {} deserted, since the player could not pay the upkeep of {upkeep} a unit.",
                counted(left, "unit")
            )
        }
    });
    let obstacle = |target: &Target| match target.unlock.filter(|_| !end.is_open(target.unlock)) {
        Some(unlock) => {
            Some(format!("`{}` is locked until \"{}\".", target.name, game.milestones[unlock].condition.as_ref()?.text))
        }
        None => {
            let held =
                target.cost.iter().map(|&(resource, _)| (resource, end[Slot::stock(resource)])).collect::<Vec<_>>();
            (!end.can_pay(&target.cost)).then(|| {
                format!(
                    "Cannot pay for `{}`: it costs {}, and the player has {}.",
                    target.name,
                    game.spell(&target.cost),
                    game.spell(&held)
                )
            })
        }
    };
    let obstacles: Option<Vec<String>> = game.targets.iter().map(obstacle).collect();
    empty.into_iter().chain(obstacles.unwrap_or_default()).collect()
}

fn why_timed_out(game: &Game, until: &Rule<Condition>, end: &State) -> Vec<String> {
    let mut slots = Vec::new();
    until.compiled.for_each_slot(&mut |slot| slots.extend((!slots.contains(&slot)).then_some(slot)));
    let fact = |slot| match game.layout.variable(slot) {
        Variable::Reached(_) => {
            format!("`{}` is {}", game.variable_name(slot), if end[slot] > 0 { "reached" } else { "not reached" })
        }
        _ => format!("`{}` is {}", game.variable_name(slot), whole(end[slot])),
    };
    let facts = some_of(slots.into_iter().map(fact), 8, "and");
    let next_cell = game.grid.as_ref().and_then(|grid| {
        let cell = grid.cells.iter().find(|cell| end.reached[cell.milestone].is_none())?;
        let (price, held) = (game.spell(&[(grid.paid_in, cell.cost)]), whole(end[Slot::stock(grid.paid_in)]));
        Some(format!("The next cell, {}, costs {price}, and the player has {held}.", cell.square.label()))
    });
    [format!("`run.max_raids` is reached, and \"{}\" does not hold: {facts}.", until.text)]
        .into_iter()
        .chain(next_cell)
        .collect()
}
