//! What the data says of each knob, and what would make it say more.

use super::charts;
use crate::report::cell::{Cell, Tone};
use crate::report::document::{Block, Document, Table};
use crate::study::fit::{Fit, FittedKnob, KnobVerdict, Recording};
use crate::words::{Number, counted, exact, listed, quoted};

pub fn knobs(fit: &Fit) -> Document {
    let Some(chart) = charts::ranges(fit) else { return Vec::new() };
    let mut table = Table::new(["Verdict", "Knob"], ["Was", "Fitted", "95% range"]);
    for knob in &fit.knobs {
        let is_sure = knob.verdict == KnobVerdict::Pinned && fit.agreement().fits;
        let verdict = Cell::toned(knob.verdict.name(), if is_sure { Tone::Good } else { Tone::Doubtful });
        let value: Cell = if knob.value == knob.was { "unchanged".into() } else { Number::exact(knob.value).into() };
        let range = if knob.low == knob.high {
            format!("only {}", exact(knob.low))
        } else {
            format!("{} to {}", exact(knob.low), exact(knob.high))
        };
        table.add([verdict, knob.key.as_str().into()], [Number::exact(knob.was).into(), value, range.into()]);
    }
    // Two that trade off only with each other need one sentence.
    let was_told = |place: usize, knob: &FittedKnob| {
        fit.knobs[..place].iter().any(|it| it.partners == [knob.key.as_str()] && knob.partners == [it.key.as_str()])
    };
    let untold = fit.knobs.iter().enumerate().filter(|&(place, knob)| !was_told(place, knob));
    let meanings: Vec<String> = untold.filter_map(|(_, knob)| meaning(knob)).collect();
    [Block::Table(table)]
        .into_iter()
        .chain((!meanings.is_empty()).then_some(Block::List(meanings)))
        .chain([chart.into()])
        .collect()
}

fn meaning(knob: &FittedKnob) -> Option<String> {
    let (key, [from, to]) = (&knob.key, knob.allowed.map(exact));
    Some(match knob.verdict {
        KnobVerdict::Pinned => return None,
        KnobVerdict::AtLeast => format!(
            "`{key}` is at least {}. Nothing above that is ruled out, up to the {to} that you allowed.",
            exact(knob.low)
        ),
        KnobVerdict::AtMost => format!(
            "`{key}` is at most {}. Nothing below that is ruled out, down to the {from} that you allowed.",
            exact(knob.high)
        ),
        KnobVerdict::TradesOff => {
            let partners = listed(knob.partners.iter().map(quoted), "and");
            format!(
                "`{key}` trades off with {partners}: the data tells what they do together, and not each one's part."
            )
        }
        KnobVerdict::CannotTell if knob.value == knob.was => {
            format!("The data cannot tell `{key}`, so it keeps its value.")
        }
        KnobVerdict::CannotTell => {
            format!("The data cannot tell `{key}`. It was moved only to stay in its range, or to suit the others.")
        }
    })
}

pub fn advice(fit: &Fit) -> Document {
    let advice = |knob: &FittedKnob| {
        let record = knob.to_record.as_ref().map(|Recording { column, players, needs_a_longer_watch }| {
            let watch = if *needs_a_longer_watch { ", watched to the end" } else { "" };
            format!("record `{column}` for about {}{watch}", counted(*players, "player"))
        });
        let more = knob.players_needed.filter(|&needed| needed > fit.players);
        let more = more.map(|needed| format!("get the same data from about {}", counted(needed, "player")));
        let is_at_its_end =
            knob.allowed.contains(&knob.value) && matches!(knob.verdict, KnobVerdict::AtLeast | KnobVerdict::AtMost);
        let widen = is_at_its_end.then(|| "allow it a wider range, if there is one".to_string());
        let fix = (knob.verdict == KnobVerdict::TradesOff).then(|| "take it from the game's own files".to_string());
        let ways: Vec<String> = [widen, record, more, fix].into_iter().flatten().collect();
        let ways = if ways.is_empty() {
            "no column was seen to move with it, so take it from the game's own files".into()
        } else {
            ways.join(", or ")
        };
        format!("`{}`: {ways}.", knob.key)
    };
    let open = Vec::from_iter(fit.knobs.iter().filter(|knob| knob.verdict != KnobVerdict::Pinned));
    if open.is_empty() || !fit.agreement().fits {
        return Vec::new();
    }
    let has_a_number = open.iter().any(|knob| knob.to_record.is_some() || knob.players_needed > Some(fit.players));
    let note = has_a_number.then(|| Block::Note("So many players would cut the knob's range to about a third.".into()));
    [Block::List(open.into_iter().map(advice).collect())].into_iter().chain(note).collect()
}
