//! What the search found.

use super::checks::{MOST_ROWS, doubts, judgement_cell, measured, named, problems, shaky_passes};
use crate::model::Game;
use crate::report::document::{Block, Cell, Document, Table};
use crate::report::excerpt::{excerpt, shortened};
use crate::scenario::Origin;
use crate::study::checks::{Judgement, Verdict, bounds_in_words};
use crate::study::tune::{Ending, Tuning};
use crate::words::{counted, exact};

const THE_REST: &str = "The checks.csv of a run with these values";

/// The checks that the search was about.
fn scope(tuning: &Tuning) -> &'static str {
    if tuning.skipped.is_empty() { "" } else { " of the chosen policies" }
}

/// The first line of `tuned.toml`.
pub fn heading(tuning: &Tuning) -> String {
    let scope = scope(tuning);
    let claim = match shaky_passes(&tuning.after) {
        None => format!("Values that pass every check{scope}, found by `sim tune`."),
        Some(doubt) => format!("Values that fail no check{scope}, though {doubt}, found by `sim tune`."),
    };
    skipped(tuning).into_iter().fold(claim, |line, more| line + " " + &more)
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
    if tuning.ending == Ending::Found && tuning.side_effects.is_empty() {
        text += " They could not be judged: a run of these values says why.";
    }
    (!tuning.skipped.is_empty()).then_some(text)
}

pub fn opening(tuning: &Tuning) -> Document {
    let effort =
        format!("{} in {}", counted(tuning.candidates, "candidate"), counted(tuning.playthroughs, "playthrough"));
    let (seed, scope) = (tuning.seed, scope(tuning));
    let verdict = match (tuning.ending, shaky_passes(&tuning.after)) {
        (Ending::AlreadyPassing, None) => {
            Block::Text(format!("Every check{scope} passes already, so nothing was changed."))
        }
        (Ending::AlreadyPassing, Some(doubt)) => {
            Block::Alert(format!("No check{scope} fails, so nothing was changed. But {doubt}: the reasons are below."))
        }
        (Ending::Found, None) => Block::Text(format!(
            "These values pass every check{scope}, confirmed on seed {seed}, which the search never used. It tried {effort}."
        )),
        (Ending::Found, Some(doubt)) => Block::Alert(format!(
            "These values fail no check{scope} on seed {seed}, which the search never used. But {doubt}: the reasons are below. It tried {effort}."
        )),
        (Ending::NotFound, _) => Block::Alert(format!(
            "No values were found that pass every check{scope}. Below is the closest of {effort}."
        )),
    };
    let title = Block::Title(format!("{}: tuning", shortened(&tuning.tuned.game.name)));
    [title, verdict].into_iter().chain(skipped(tuning).map(Block::Alert)).collect()
}

/// Whether fewer knobs would do.
pub fn fewer(tuning: &Tuning) -> Document {
    let changed = tuning.knobs.iter().zip(&tuning.values).filter(|(knob, value)| knob.current != **value).count();
    match &tuning.fewest {
        _ if tuning.ending != Ending::Found => Vec::new(),
        None if changed > 1 => vec![Block::Note("--fewest looks for an answer that changes fewer numbers.".into())],
        Some(fewest) if changed > 1 => {
            let sets = if fewest.tried_all { "any" } else { "the likeliest sets of" };
            let others = (changed > 2).then(|| format!(", nor with {sets} {} of them", changed - 1));
            vec![Block::Text(format!("No answer was found with one knob alone{}.", others.unwrap_or_default()))]
        }
        Some(fewest) if changed == 1 => {
            let mut table = Table::new(["Enough alone"], ["Was", "Tuned"]);
            for &(place, value) in &fewest.alone {
                table.add([tuning.knobs[place].key.as_str()], [tuning.knobs[place].current, value].map(exact));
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

fn verdicts(game: &Game, mut judged: Vec<(&Judgement, &Judgement)>) -> Document {
    let mut table = Table::new(["", "Check", "Policy"], ["Was", "Now", "Must be"]);
    judged.sort_by_key(|(_, after)| std::cmp::Reverse((after.verdict, after.is_in_doubt)));
    let (shown, rest) = excerpt(judged, MOST_ROWS, "more verdict", THE_REST);
    for (before, after) in shown {
        let (check, [was, _], [now, _]) = (&game.checks[after.check], measured(game, before), measured(game, after));
        let names: [Cell; 3] =
            [judgement_cell(after), check.name.as_str().into(), game.policies[after.policy].name.as_str().into()];
        table.add(names, [was, now, bounds_in_words(check)]);
    }
    [Block::Table(table)].into_iter().chain(rest).collect()
}

pub fn knobs(tuning: &Tuning) -> Table {
    let mut table =
        Table::new(["Knob"], ["Range", "Was", if tuning.ending == Ending::NotFound { "Closest" } else { "Tuned" }]);
    for (knob, &value) in tuning.knobs.iter().zip(&tuning.values) {
        let range = format!("{} to {}", exact(knob.span.from), exact(knob.span.to));
        table.add(
            [knob.key.as_str()],
            [range, exact(knob.current), if value == knob.current { "unchanged".into() } else { exact(value) }],
        );
    }
    table
}

pub fn checks(tuning: &Tuning, place: fn(&Origin) -> String) -> Document {
    let game = &tuning.tuned.game;
    let judged = tuning.before.iter().zip(&tuning.after).filter(|(_, after)| after.verdict != Verdict::Skipped);
    let left_out = (!tuning.side_effects.is_empty()).then(|| {
        let rows = tuning.side_effects.iter().map(|[before, after]| (before, after)).collect();
        [vec![Block::Text("Left out by --policy, and only judged afterwards:".into())], verdicts(game, rows)].concat()
    });
    // Judging stops at the first failure, so beside one, a check that is still open may be no obstacle.
    let worst = Verdict::overall(&tuning.after);
    let in_the_way: Vec<Judgement> =
        tuning.after.iter().filter(|it| it.verdict > Verdict::Pass && Some(it.verdict) == worst).cloned().collect();
    let explanations =
        problems(&tuning.tuned, &in_the_way, place).into_iter().filter(|block| matches!(block, Block::Alert(_)));
    let explanations: Document = explanations.collect();
    let more = in_the_way.len() - explanations.len();
    let others = (more > 0).then(|| Block::Note(format!("And {} in the way.", counted(more, "more check"))));
    let advice = (tuning.ending == Ending::NotFound).then(|| {
        Block::Text("Widen a knob's range, add a knob that moves these checks (`sim sensitivity` finds one), or loosen a bound.".into())
    });
    [Block::Heading("Checks".into())]
        .into_iter()
        .chain(verdicts(game, judged.collect()))
        .chain(explanations)
        .chain(others)
        .chain(advice)
        .chain(doubts(&tuning.tuned, &tuning.after, place, THE_REST))
        .chain(left_out.into_iter().flatten())
        .collect()
}

pub fn results(tuning: &Tuning, place: fn(&Origin) -> String) -> Document {
    [vec![Block::Heading("Knobs".into()), Block::Table(knobs(tuning))], fewer(tuning), checks(tuning, place)].concat()
}
