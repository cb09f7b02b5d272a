//! Finds a table's headings, and the key that each column holds.

use super::block::{Column, Key};
use super::declaration::Declaration;
use super::fields::{is_called, split_number};
use super::pairs::has_role;
use crate::scenario::names::normal;
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{
    CamelCase, Cell, Layout, Row, Units, compound_form, key_path_of, lone_form, squashed, without_unit,
};

/// Titles and notes may stand above the headings, up to this many rows.
const MOST_TITLES: usize = 50;
/// Headings for the column of a row that is a single value.
const VALUE: [&str; 2] = ["value", "weight"];

/// Unlike a number or a formula.
fn could_be_heading(cell: &Cell) -> bool {
    cell.text().is_some_and(|text| {
        text == "---"
            || (!text.starts_with(|first: char| first.is_numeric() || "-.([{$".contains(first))
                && !text.contains(['<', '>', '=', '*', '+', '^', ';', '\t', '|']))
    })
}

/// How well a row would serve as the headings. Each known heading counts for more than any number of unknown ones.
const KNOWN: usize = 1_000;
/// The best fit of a word alone in the first column, which is a title unless the table has just that column.
const LONE_WORD: usize = 2;

impl Layout for Declaration {
    /// The row with the most known headings, before the values begin.
    fn find_header(&self, rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)> {
        let (mut best, mut has_wide_rows) = (None::<(usize, usize)>, false);
        let mut headed_width = 0;
        let settled = if self.takes_any_heading() { LONE_WORD } else { KNOWN };
        for row in rows.take(MOST_TITLES) {
            let cells = || row.cells.iter().map(|(_, cell)| cell).take(KNOWN - LONE_WORD - 1);
            let all_words = cells().all(could_be_heading);
            let is_wide = row.cells.len() > 1;
            // `1` can head the first item of a list, but under other headings it is a value.
            let counts_up =
                || cells().filter_map(Cell::plain_number).zip(1..).all(|(it, place)| it == f64::from(place));
            let is_under_headings = headed_width > 1 && (row.cells.len() <= headed_width || !counts_up());
            if self.takes_any_heading() && !all_words && is_wide && is_under_headings {
                break;
            }
            let known = cells().filter(|cell| self.knows(cell) || all_words && is_wide && self.expects(cell)).count();
            has_wide_rows |= is_wide;
            let fit = match &row.cells[..] {
                _ if !all_words && known == 0 => 0,
                [(0, cell)] if cell.is_comment() || cell.text().is_some_and(|text| text.contains(',')) => 0,
                [(0, _)] => 1 + known,
                _ => KNOWN * known + LONE_WORD + cells().count(),
            };
            let best_fit = best.map_or(0, |(_, fit)| fit);
            if fit > best_fit {
                best = Some((row.number, fit));
                headed_width = if all_words { row.cells.len() } else { 0 };
            } else if !all_words && best_fit > settled {
                break;
            }
        }
        best.filter(|&(_, fit)| fit > LONE_WORD || !has_wide_rows)
    }

    fn no_header(&self) -> String {
        "it has no row of headings. Put one above the first row, such as `name,minutes` or `name,weight`".into()
    }

    fn several(&self, sheets: &str) -> String {
        format!("the sheets {sheets} could each be this table. Name one, as FILE#SHEET")
    }

    fn likely_tab(&self) -> Option<&str> {
        Some(&self.name)
    }
}

impl Declaration {
    /// Whether a row is one value and no record, so that its only column needs no particular heading.
    pub fn takes_any_heading(&self) -> bool {
        !matches!(compound_form(self.entry), Some(Shape::Record(_) | Shape::Mapping(_) | Shape::Definitions(..)))
    }

    fn knows(&self, cell: &Cell) -> bool {
        cell.label().is_ok_and(|heading| self.column(&heading, &mut CamelCase::default()).is_some())
    }

    /// Whether a row further down starts a new block, with headings of its own.
    pub fn is_header_again(&self, row: &Row, first: &Row) -> bool {
        let [(_, name), rest @ ..] = &row.cells[..] else { return false };
        let is_headed_alike = name.text().map(normal) == first.cells[0].1.text().map(normal);
        let is_known = |(_, cell): &(usize, Cell)| could_be_heading(cell) && self.knows(cell);
        let are_words = || rest.iter().all(|(_, cell)| could_be_heading(cell));
        (is_headed_alike && !rest.is_empty() && are_words())
            || (rest.len() > 1 && !name.is_comment() && rest.iter().all(is_known))
    }

    /// Whether `name` or `set` speaks of it, or it is one of those that long form has.
    fn expects(&self, cell: &Cell) -> bool {
        let Some(heading) = cell.text() else { return false };
        let series = split_number(heading).map_or(heading.into(), |(series, _)| series);
        let named = self.named_by.iter().map(|(heading, _)| heading);
        let mut wanted = named.chain(self.set.iter().flat_map(|template| &template.headings));
        wanted.any(|wanted| is_called(heading, wanted) || is_called(&series, wanted))
            || !self.takes_any_heading() && has_role(&series)
    }

    pub fn ignores_unheaded(&self) -> bool {
        self.ignored.iter().any(String::is_empty)
    }

    pub fn is_renamed(&self, heading: &str) -> bool {
        self.renamed.iter().any(|renamed| is_called(heading, &renamed.heading))
    }

    /// `Icon` also stands for `Icon2`, `Icon.Path` and `Loot.1.Icon`.
    pub fn is_ignored(&self, heading: &str) -> bool {
        let series = split_number(heading).map(|(series, _)| squashed(&series));
        [Some(squashed(heading)), series].iter().flatten().any(|form| {
            let starts = form.match_indices('.').map(|(at, _)| &form[..at]);
            starts.chain([&**form]).chain(form.rsplit('.').next()).any(|part| self.ignored.iter().any(|it| it == part))
        })
    }

    pub fn column(&self, heading: &str, camel: &mut CamelCase) -> Option<Column> {
        let written = squashed(heading);
        if self.ignored.contains(&written) {
            return Some(Column::Ignored);
        }
        let renamed = self.renamed.iter().find(|renamed| renamed.heading == written);
        let bare = without_unit(heading).unwrap_or(heading);
        let renamed = renamed.or_else(|| self.renamed.iter().find(|renamed| renamed.heading == squashed(bare)));
        let key = renamed.map_or(bare, |renamed| &renamed.key);
        let is_the_entry = || {
            let key = squashed(key);
            lone_form(self.entry).is_some()
                && (VALUE.contains(&&*key) || self.into.last().is_some_and(|last| squashed(last) == key))
        };
        // With `Drops = "loot"`, `Drops.Coin` is `loot.coin`.
        let nested = || {
            let (outer, inner) = bare.split_once('.').filter(|_| renamed.is_none())?;
            let outer = self.renamed.iter().find(|renamed| renamed.heading == squashed(outer))?;
            Some(format!("{}.{inner}", outer.key))
        };
        let found = key_path_of(key, self.entry, camel).or_else(|| key_path_of(&nested()?, self.entry, camel));
        let Some((parts, shape)) = found else { return is_the_entry().then(|| self.whole_entry(heading)) };
        // The words of a key path are names, even in `Loot.Second Chance`.
        let units = if renamed.is_some() { Units::of_heading(heading) } else { Units::after_name(heading) };
        Some(Column::Key(Key { parts, shape, units: self.units.of(heading).unwrap_or(units) }))
    }

    pub fn whole_entry(&self, heading: &str) -> Column {
        let units = self.units.of(heading).unwrap_or_else(|| Units::of_heading(heading));
        Column::Key(Key { parts: Vec::new(), shape: self.entry, units })
    }
}
