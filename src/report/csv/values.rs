//! Value sheets: the rows of `key`, `value`, `was` and `source` that `--values` reads back.

use rustc_hash::FxHashSet;

use super::Field::{self, End, Input};
use super::Records;
use crate::scenario::{self, Override, Scenario, number_in};
use crate::study::tune::Tuning;

const HEADER: [&str; 4] = ["key", "value", "was", "source"];

/// Every number of the balance, and every formula in place of one, with its key and its source.
fn balance(inputs: Vec<scenario::Input>) -> impl Iterator<Item = (String, Field, String)> {
    inputs.into_iter().filter_map(|input| {
        let value = input.number().map(Input).or(input.is_formula.then(|| input.text.as_str().into()))?;
        Some((input.key, value, input.origin.place()))
    })
}

fn unchanged((key, value, source): (String, Field, String)) -> Vec<Field> {
    vec![key.into(), value.clone(), value, source.into()]
}

pub fn as_they_are(scenario: &Scenario) -> Records<'_> {
    Records::new(HEADER, balance(scenario.inputs()).map(unchanged))
}

/// The overrides as edits of the files, and then the rest, so that the sheet alone repeats the run.
///
/// Only the cells of families that are `listed_here` are among the rest. A family that `has_own_sheet` has its changes
/// there too, unless there is no `untouched` scenario to set them against.
pub fn changes_first<'a>(
    scenario: &'a Scenario,
    untouched: Option<&Scenario>,
    has_own_sheet: &dyn Fn(&str) -> bool,
    listed_here: &dyn Fn(&str) -> bool,
) -> Records<'a> {
    let mut changes = scenario.lasting_overrides();
    let family_of = |key: &'a str| Some(key.strip_prefix("each.")?.split_once(".rows.")?.0);
    changes.retain(|change| untouched.is_none() || !family_of(&change.key).is_some_and(has_own_sheet));
    // With the keys above them, since `loot.food` may be short for `loot.food.weight`.
    let listed: FxHashSet<&str> = changes.iter().flat_map(|change| with_parents(&change.key)).collect();
    let edits: Vec<_> = changes.iter().map(|change| edit(&change.key, typed(change), untouched)).collect();
    let rest = balance(scenario.inputs_with_cells(|cell| listed_here(cell.family)))
        .filter(move |(key, ..)| !listed.contains(key.as_str()));
    Records::new(HEADER, edits.into_iter().chain(rest.map(unchanged)))
}

/// The overrides that the search started from come too, since the answer holds only together with them.
pub fn tuned<'a>(tuning: &Tuning, untouched: &Scenario) -> Records<'a> {
    let changes = tuning.tuned.lasting_overrides();
    let kept = tuning.knobs.iter().filter(|knob| changes.iter().all(|change| change.key != knob.key));
    let kept = kept.map(|knob| (&knob.key, Input(knob.current)));
    let changed = changes.iter().map(|change| (&change.key, typed(change)));
    let rows: Vec<_> = changed.chain(kept).map(|(key, value)| edit(key, value, Some(untouched))).collect();
    Records::new(HEADER, rows.into_iter())
}

fn with_parents(key: &str) -> impl Iterator<Item = &str> {
    key.match_indices('.').map(|(end, _)| &key[..end]).chain([key])
}

/// A float would lose the last digits of a long seed, and the zeros of a scenario called `007`.
fn typed(Override { key, value }: &Override) -> Field {
    let is_text = key == "name" || value.len() > 15 && value.bytes().all(|byte| byte.is_ascii_digit());
    number_in(value).filter(|_| !is_text).map_or_else(|| value.as_str().into(), Input)
}

fn edit(key: &str, value: Field, untouched: Option<&Scenario>) -> Vec<Field> {
    let was = untouched.and_then(|scenario| scenario.tunable(key, &Default::default()).ok());
    let source = was.as_ref().map(|was| was.origin.place()).unwrap_or_default();
    vec![key.into(), value, was.map_or(End(None), |was| Input(was.value)), source.into()]
}
