//! Each check's verdict before and after.

use std::cmp::Reverse;

use crate::model::Game;
use crate::report::cell::Cell;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::excerpt;
use crate::report::text::checks::{MOST_ROWS, measured, verdict_cell};
use crate::study::checks::{Verdict, bounds_in_words};
use crate::study::compare::{Comparison, Verdicts};
use crate::words::some_of;

/// Those that changed come first, and then the worst.
pub fn table(after: &Game, comparison: &Comparison) -> Document {
    let mut all: Vec<&Verdicts> = comparison.verdicts.iter().collect();
    all.sort_by_cached_key(|it| {
        let written =
            [("checks", &it.check), ("policies", &it.policy)].map(|(kind, name)| after.report.place_of(kind, name));
        (it.on(0) == it.on(1), Reverse(it.on(1)), written)
    });
    let (shown, rest) = excerpt(all, MOST_ROWS, "more verdict", "The checks.csv of a run");
    let mut table = Table::new(["Check", "Policy", "Before", "After"], ["Was", "Is", "Must be"]);
    for it in shown {
        let verdicts = [0, 1].map(|side| it.on(side).map_or("not judged".into(), verdict_cell));
        let values =
            it.sides.iter().map(|side| side.as_ref().map(|(check, it)| measured(check, it).0).unwrap_or_default());
        let mut bounds: Vec<String> = it.sides.iter().flatten().map(|(check, _)| bounds_in_words(check)).collect();
        bounds.dedup();
        let names = [&it.check, &it.policy].map(|name| Cell::from(name.as_str()));
        table.add(names.into_iter().chain(verdicts), values.chain([bounds.join(", then ").into()]));
    }
    (!table.rows.is_empty()).then_some(Block::Table(table)).into_iter().chain(rest).collect()
}

/// Nothing if no check was judged.
pub fn in_a_line(comparison: &Comparison) -> Option<Block> {
    let turned =
        |verdict| comparison.verdicts.iter().filter(move |it| it.on(1) == Some(verdict) && it.on(0) != it.on(1));
    let sentence = |(verdict, words): (Verdict, &str)| {
        let names = some_of(turned(verdict).map(|it| format!("`{}` for `{}`", it.check, it.policy)), 6, "and");
        (!names.is_empty()).then(|| format!("{words}: {names}."))
    };
    let kinds =
        [(Verdict::Fail, "Now failing"), (Verdict::Unsure, "Now too close to call"), (Verdict::Pass, "Now passing")];
    let told = kinds.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ");
    let is_worse = turned(Verdict::Fail).chain(turned(Verdict::Unsure)).next().is_some();
    comparison.verdicts.first()?;
    Some(match (told.is_empty(), is_worse) {
        (true, _) => Block::Text("No check's verdict has changed.".into()),
        (_, true) => Block::Alert(told),
        _ => Block::Text(told),
    })
}
