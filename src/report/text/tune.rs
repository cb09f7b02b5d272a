//! What the search found.

use super::checks::{MOST_ROWS, measured, named, problems, verdict_cell};
use crate::model::Game;
use crate::report::cell::{Cell, Tone};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::{excerpt, shortened};
use crate::report::shell::portable;
use crate::scenario::Origin;
use crate::study::checks::{Judgement, Verdict, bounds_in_words};
use crate::study::tune::{Cut, Ending, Knob, Tuning};
use crate::words::{Number, counted, exact, listed, quoted, some_of, whole};

const THE_REST: &str = "The checks.csv of a run with these values";

/// The checks that the search was about.
fn scope(tuning: &Tuning) -> &'static str {
    if tuning.skipped.is_empty() { "" } else { " of the chosen policies" }
}

/// The first line of `tuned.toml`.
pub fn heading(tuning: &Tuning) -> String {
    let scope = scope(tuning);
    let claim = format!("Values that pass every check{scope}, found by `sim tune`.");
    little_room(tuning).into_iter().chain(skipped(tuning)).fold(claim, |line, more| line + " " + &more)
}

/// What `--policy` kept out of the search, and what the values do to it.
fn skipped(tuning: &Tuning) -> Option<String> {
    let game = &tuning.tuned.game;
    let mut text = format!("--policy kept these out of the search: {}.", named(game, &tuning.skipped));
    let mut tell = |opening: &str, fits: fn(Verdict, Verdict) -> bool| {
        let found = tuning.side_effects.iter().filter(|[before, after]| fits(before.verdict, after.verdict));
        let found: Vec<_> = found.map(|[_, after]| (after.check, after.policy)).collect();
        text.extend((!found.is_empty()).then(|| format!(" {opening} {}.", named(game, &found))));
    };
    tell("These values break", |before, after| before != Verdict::Fail && after == Verdict::Fail);
    tell("Still failing:", |before, after| before == Verdict::Fail && after == Verdict::Fail);
    tell("Too close to call:", |_, after| after == Verdict::Unsure);
    if tuning.ending.is_found() && tuning.side_effects.is_empty() {
        text += " They could not be judged: a run of these values says why.";
    }
    (!tuning.skipped.is_empty()).then_some(text)
}

pub fn opening(tuning: &Tuning) -> Document {
    let effort =
        format!("{} in {}", counted(tuning.candidates, "candidate"), counted(tuning.playthroughs, "playthrough"));
    let scope = scope(tuning);
    let verdict = match tuning.ending {
        Ending::AlreadyPassing => Block::Text(format!("Every check{scope} passes already, so nothing was changed.")),
        Ending::Found { seed, .. } => Block::Text(format!(
            "These values pass every check{scope}, confirmed on seed {seed}, which the search never used. It tried {effort}."
        )),
        Ending::NotFound => Block::Alert(format!(
            "No values were found that pass every check{scope}. Below is the closest of {effort}."
        )),
        Ending::Unconfirmed(cut) => Block::Alert(format!(
            "UNCONFIRMED: {} before any values were shown to pass every check{scope}. Below is the best so far, of {effort}.",
            cause(cut)
        )),
    };
    let title = Block::Title(format!("{}: tuning", shortened(&tuning.tuned.game.name)));
    let unfinished = tuning.cut.filter(|_| tuning.ending.is_found()).map(|cut| {
        let better = if tuning.fewest.is_some() { "fewer or smaller changes" } else { "smaller changes" };
        Block::Text(format!("But {} before it was done, so {better} may pass too.", cause(cut)))
    });
    let alerts = little_room(tuning).into_iter().chain(skipped(tuning)).map(Block::Alert);
    [title, verdict].into_iter().chain(unfinished).chain(alerts).collect()
}

fn cause(cut: Cut) -> &'static str {
    match cut {
        Cut::OutOfBudget => "the search ran out of its budget",
        Cut::Interrupted => "the search was interrupted",
    }
}

fn little_room(tuning: &Tuning) -> Option<String> {
    let Ending::Found { playthroughs_to_tell: Some(needed), .. } = tuning.ending else { return None };
    Some(format!(
        "They lie so near a bound that a run of at most {} may end unsure. To avoid that, raise `run.max_playthroughs` to {}.",
        counted(tuning.tuned.game.run.max_playthroughs, "playthrough"),
        whole(needed)
    ))
}

/// Whether fewer knobs would do.
pub fn fewer(tuning: &Tuning) -> Document {
    let changed = tuning.knobs.iter().zip(&tuning.values).filter(|(knob, value)| knob.current != **value).count();
    match &tuning.fewest {
        _ if !tuning.ending.is_found() => Vec::new(),
        None if changed > 1 => vec![Block::Note("--fewest looks for an answer that changes fewer numbers.".into())],
        Some(fewest) if changed > 1 && tuning.cut.is_none() => {
            let sets = if fewest.tried_all { "any" } else { "the likeliest sets of" };
            let others = (changed > 2).then(|| format!(", nor with {sets} {} of them", changed - 1));
            vec![Block::Text(format!("No answer was found with one knob alone{}.", others.unwrap_or_default()))]
        }
        Some(fewest) if changed == 1 => {
            let mut table = Table::new(["Enough alone"], ["Was", "Tuned"]);
            for &(place, value) in &fewest.alone {
                table.add([tuning.knobs[place].key.as_str()], [tuning.knobs[place].current, value].map(Number::exact));
            }
            let text = match fewest.alone.len() {
                1 => "Only one knob was found to be enough alone.".into(),
                count => format!(
                    "Each of {count} knobs is enough alone. The first moves least within its range, and was taken."
                ),
            };
            vec![Block::Text(text), Block::Table(table)]
        }
        _ => Vec::new(),
    }
}

/// Not the words of a verdict, since nothing was proved.
fn unconfirmed_cell(verdict: Verdict) -> Cell {
    match verdict {
        Verdict::Fail => Cell::toned("outside", Tone::Bad),
        Verdict::Unsure => Cell::toned("too near", Tone::Doubtful),
        Verdict::Pass | Verdict::Skipped => "looks inside".into(),
    }
}

fn verdicts(game: &Game, mut judged: Vec<(&Judgement, &Judgement)>, cell: fn(Verdict) -> Cell) -> Document {
    let mut table = Table::new(["", "Check", "Policy"], ["Was", "Now", "Must be"]);
    judged.sort_by_key(|(_, after)| std::cmp::Reverse(after.verdict));
    let (shown, rest) = excerpt(judged, MOST_ROWS, "more verdict", THE_REST);
    for (before, after) in shown {
        let check = &game.checks[after.check];
        let ((was, _), (now, _)) = (measured(check, before), measured(check, after));
        let names: [Cell; 3] =
            [cell(after.verdict), check.name.as_str().into(), game.policies[after.policy].name.as_str().into()];
        table.add(names, [was, now, bounds_in_words(check).into()]);
    }
    [Block::Table(table)].into_iter().chain(rest).collect()
}

pub fn knobs(tuning: &Tuning) -> Table {
    let now = match tuning.ending {
        Ending::AlreadyPassing | Ending::Found { .. } => "Tuned",
        Ending::NotFound => "Closest",
        Ending::Unconfirmed(_) => "Unconfirmed",
    };
    let mut table = Table::new(["Knob"], ["Range", "Was", now]);
    for (knob, &value) in tuning.knobs.iter().zip(&tuning.values) {
        let range = format!("{} to {}", exact(knob.span.from), exact(knob.span.to));
        let now: Cell = if value == knob.current { "unchanged".into() } else { Number::exact(value).into() };
        table.add([knob.key.as_str()], [range.into(), Number::exact(knob.current).into(), now]);
    }
    table
}

pub fn checks(tuning: &Tuning, place: fn(&Origin) -> String) -> Document {
    let game = &tuning.tuned.game;
    let judged = tuning.before.iter().zip(&tuning.after).filter(|(_, after)| after.verdict != Verdict::Skipped);
    let heading = Block::Heading("Checks".into());
    if let Ending::Unconfirmed(cut) = tuning.ending {
        return [vec![heading], verdicts(game, judged.collect(), unconfirmed_cell), what_is_left(tuning, cut)].concat();
    }
    let left_out = (!tuning.side_effects.is_empty()).then(|| {
        let rows = tuning.side_effects.iter().map(|[before, after]| (before, after)).collect();
        [
            vec![Block::Text("Left out by --policy, and only judged afterwards:".into())],
            verdicts(game, rows, verdict_cell),
        ]
        .concat()
    });
    let in_the_way: Vec<Judgement> = tuning.in_the_way().cloned().collect();
    let explanations =
        problems(&tuning.tuned, &in_the_way, place).into_iter().filter(|block| matches!(block, Block::Alert(_)));
    let explanations: Document = explanations.collect();
    let more = in_the_way.len() - explanations.len();
    let others = (more > 0).then(|| Block::Note(format!("And {} in the way.", counted(more, "more check"))));
    let advice = (tuning.ending == Ending::NotFound).then(|| advice(tuning));
    [heading]
        .into_iter()
        .chain(verdicts(game, judged.collect(), verdict_cell))
        .chain(explanations)
        .chain(others)
        .chain(advice)
        .chain(left_out.into_iter().flatten())
        .collect()
}

/// Only what could help: a range is widened where the search came up against its end.
fn advice(tuning: &Tuning) -> Block {
    let (mut at_an_end, mut in_steps) = (Vec::new(), Vec::new());
    for (Knob { key, span, .. }, &value) in tuning.knobs.iter().zip(&tuning.values) {
        if value <= span.from || value >= span.nth(span.steps()) {
            at_an_end.push(quoted(key));
        } else if span.step_was_given && !(span.is_whole && span.step == 1.0) {
            in_steps.push(quoted(key));
        }
    }
    let of = |what: &str, keys: Vec<String>| (!keys.is_empty()).then(|| format!("{what} {}", some_of(keys, 3, "or")));
    let ways = [of("widen the range of", at_an_end), of("take finer steps for", in_steps)].into_iter().flatten();
    let always = ["add a knob that moves these checks (`sim sensitivity` finds one)", "loosen a bound"];
    Block::Text(format!("You could {}.", listed(ways.chain(always.map(String::from)), "or")))
}

/// Which checks stand between the best so far and an answer, and how to go on.
fn what_is_left(tuning: &Tuning, cut: Cut) -> Document {
    let game = &tuning.tuned.game;
    let in_the_way: Vec<_> = tuning.in_the_way().map(|it| (it.check, it.policy)).collect();
    let played = counted(tuning.after.iter().map(|it| it.playthroughs).max().unwrap_or(0), "playthrough");
    let obstacle = match Verdict::overall(&tuning.after) {
        Some(Verdict::Fail) => format!("In the way: {}, outside the bounds in {played}.", named(game, &in_the_way)),
        Some(Verdict::Unsure) => {
            format!("In the way: {}, too near a bound to call in {played}.", named(game, &in_the_way))
        }
        _ => format!("No check is in the way in {played}, but that may be luck: only the confirmation is missing."),
    };
    let go_on = (cut == Cut::OutOfBudget).then(|| Block::Text("A larger --budget searches for longer.".into()));
    let changed = tuning.knobs.iter().zip(&tuning.values).filter(|(knob, value)| knob.current != **value);
    let set = |(knob, value): (&Knob, &f64)| Some(format!("--set {}", portable(&format!("{}={value}", knob.key))?));
    let sets = changed.map(set).collect::<Option<Vec<_>>>().filter(|sets| !sets.is_empty());
    let start_here = sets.into_iter().flat_map(|sets| {
        [
            Block::Text("To judge these values in a run, or to tune on from them, add:".into()),
            Block::Command(sets.join(" ")),
        ]
    });
    [Block::Alert(obstacle)].into_iter().chain(go_on).chain(start_here).collect()
}

pub fn results(tuning: &Tuning, place: fn(&Origin) -> String) -> Document {
    [vec![Block::Heading("Knobs".into()), Block::Table(knobs(tuning))], fewer(tuning), checks(tuning, place)].concat()
}
