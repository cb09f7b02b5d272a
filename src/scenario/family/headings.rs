//! Finds the headings of a family's file, and what each column holds.

use crate::scenario::leaf::{mismatch, texts};
use crate::scenario::names::name_from;
use crate::scenario::names::spelling;
use crate::scenario::node::Node;
use crate::scenario::sheet::{Cell, ColumnUnits, Layout, Row, Sheet, Units, without_unit, words_of};
use crate::scenario::{Diagnostic, Problems};

/// Titles and notes may stand above the headings, up to this many rows.
const MOST_TITLES: usize = 50;

/// What a family says of how to read its files. Headings are kept by their spelling.
pub struct Declaration<'a> {
    pub family: &'a str,
    pub name: Option<(String, &'a Node)>,
    pub level: Option<(String, &'a Node)>,
    pub renamed: Vec<(String, String, &'a Node)>,
    ignored: Vec<String>,
    pub units: ColumnUnits,
    /// Whether a heading such as `Cost 2` gives a level.
    pub has_numbered_headings: bool,
}

pub fn spelt(heading: &str) -> String {
    spelling(&name_from(heading))
}

/// `gold_rate` for `GoldRate` or `Gold Rate`.
fn key_for(heading: &str) -> String {
    name_from(&words_of(heading).join("_"))
}

impl<'a> Declaration<'a> {
    pub fn read(family: &'a str, node: impl Fn(&str) -> &'a Node, problems: &mut Problems) -> Self {
        let key = |part: &str| format!("each.{family}.{part}");
        let mut text_of = |node: &'a Node, part: &str| {
            let text = node.text().ok_or_else(|| mismatch(node, &key(part), "a heading in quotes"));
            if node.is_absent() { None } else { problems.note(text) }
        };
        let [name, level] = ["name", "level"].map(|part| Some((spelt(text_of(node(part), part)?), node(part))));
        let renamed = node("columns").entries();
        let renamed =
            renamed.filter_map(|(from, to)| Some((spelt(from), text_of(to, "columns")?.into(), to))).collect();
        if !node("columns").is_absent() && !node("columns").is_table() {
            problems.add(mismatch(node("columns"), &key("columns"), "a table, such as { ATK = \"attack\" }"));
        }
        let ignored = texts(node("ignore"), &key("ignore"), problems).into_iter().map(|(it, _)| spelt(it)).collect();
        let units = ColumnUnits::read(node("units"), &key("units"), problems);
        Self { family, name, level, renamed, ignored, units, has_numbered_headings: true }
    }

    fn renamed<'h>(&'h self, heading: &'h str) -> Option<&'h str> {
        self.renamed.iter().find(|(from, ..)| *from == spelt(heading)).map(|(_, to, _)| to.as_str())
    }
}

impl Layout for Declaration<'_> {
    /// The widest row of words, before the values begin.
    fn find_header(&self, rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)> {
        let mut best = None::<(usize, usize)>;
        for row in rows.take(MOST_TITLES).filter(|row| !row.cells[0].1.is_comment() || row.cells.len() > 1) {
            let is_a_word = |(_, cell): &(usize, Cell)| cell.text().is_some() && cell.plain_number().is_none();
            let width = row.width.max(row.cells.last().map_or(0, |&(column, _)| column + 1));
            let fit = if row.cells.len() == 1 { 1 } else { row.cells.len().max(width.min(row.cells.len() + 1)) };
            let is_remark = row.text(row.cells[0].0).is_some_and(|text| text.len() > 1 && row.cells[0].1.is_comment());
            match (row.cells.iter().all(is_a_word), best) {
                _ if is_remark && row.cells.len() < 3 => {}
                (true, Some((_, best_fit))) if fit <= best_fit => {}
                (true, _) => best = Some((row.number, fit)),
                (false, Some((_, best_fit))) if best_fit >= row.cells.len() => break,
                (false, _) => {}
            }
        }
        best
    }

    fn no_header(&self) -> String {
        "it has no row of headings. Put one above the first row, such as `Name,Attack`".into()
    }

    fn several(&self, sheets: &str) -> String {
        format!("the sheets {sheets} could each be this family's. Name one, as FILE#SHEET")
    }

    fn likely_tab(&self) -> Option<&str> {
        Some(self.family)
    }
}

/// A column of cells.
pub struct Heading {
    pub column: usize,
    pub written: String,
    pub key: String,
    /// For one such as `Cost 2`.
    pub level: Option<u64>,
    pub units: Units,
}

pub struct Headings {
    pub name: usize,
    pub name_key: String,
    pub level: Option<usize>,
    pub of_cells: Vec<Heading>,
}

/// `cost` and 2 for `Cost 2`, `cost_2`, `Cost2` and `Levels.2.Cost`.
fn without_level(heading: &str) -> Option<(String, u64)> {
    let parts: Vec<&str> = heading.split('.').collect();
    if let Some(place) = parts.iter().position(|part| part.parse::<u64>().is_ok()).filter(|&place| place > 0) {
        return Some(([&parts[..place], &parts[place + 1..]].concat().join("."), parts[place].parse().ok()?));
    }
    let closed = heading.trim_end_matches([']', ')']);
    let stem = closed.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((stem.into(), closed[stem.len()..].parse().ok()?)).filter(|_| !key_for(stem).is_empty())
}

impl Declaration<'_> {
    /// `rows` are those under the headings.
    pub fn headings(&self, sheet: &Sheet, header: &Row, rows: &[Row]) -> Result<Headings, Diagnostic> {
        let labels = header.cells.iter().filter_map(|(column, cell)| Some((*column, cell.label().ok()?)));
        let labels: Vec<(usize, String)> = labels.collect();
        let column_spelt = |wanted: &str| {
            let is_it =
                |label: &str| [Some(label), self.renamed(label)].into_iter().flatten().any(|it| spelt(it) == wanted);
            labels.iter().find(|(_, label)| is_it(label)).map(|&(column, _)| column)
        };
        let is_ignored = |label: &str| self.ignored.contains(&spelt(label));
        let entries = rows.iter().filter(|row| !row.cells[0].1.is_comment());
        let leftmost = entries.clone().map(|row| row.cells[0].0).fold(header.cells[0].0, usize::min);
        let first = (leftmost..).find(|&it| !header.text(it).is_some_and(is_ignored)).unwrap_or(leftmost);
        let is_only_a_number = entries.filter_map(|row| row.get(first)).all(|cell| cell.plain_number().is_some());
        let level = self.level.as_ref().and_then(|(level, _)| column_spelt(level));
        let name = self.name.as_ref().and_then(|(name, _)| column_spelt(name));
        let name = name.or(column_spelt("name").filter(|_| is_only_a_number)).unwrap_or(first);

        let own_key = header.text(name).map(|label| key_for(self.renamed(label).unwrap_or(label)));
        let spare_key = || if column_spelt("name").is_none() { "name" } else { "row_name" }.into();
        let name_key = own_key.filter(|key| !key.is_empty()).unwrap_or_else(spare_key);
        let is_of_cells = |(column, label): &&(usize, String)| {
            ![Some(name), level].contains(&Some(*column))
                && !is_ignored(label)
                && !Cell::Text(label.clone()).is_comment()
        };
        let mut of_cells: Vec<Heading> =
            labels.iter().filter(is_of_cells).map(|(at, it)| self.heading(*at, it)).collect();
        of_cells.retain(|heading| !heading.key.is_empty());
        self.number_the_levels(&mut of_cells, &name_key);
        let mut seen = rustc_hash::FxHashMap::from_iter([((spelling(&name_key), None), name)]);
        for Heading { column, written, key, level, .. } in &of_cells {
            if let Some(other) = seen.insert((spelling(key), *level), *column) {
                let other = sheet.origin(header, other).shown_place();
                let message = format!("the column `{written}` is given twice, here and at {other}");
                return Err(
                    Diagnostic::error(&sheet.origin(header, *column), message).help("give one of them another heading")
                );
            }
        }
        Ok(Headings { name, name_key, level, of_cells })
    }

    /// Its key is as yet the heading itself, renamed and without its unit.
    fn heading(&self, column: usize, written: &str) -> Heading {
        let bare = without_unit(written).unwrap_or(written);
        let key = self.renamed(written).or_else(|| self.renamed(bare)).unwrap_or(bare);
        let units = self.units.of(written).or_else(|| self.units.of(key)).unwrap_or_else(|| Units::after_name(written));
        let key = if key_for(key).is_empty() { String::new() } else { key.into() };
        Heading { column, written: written.into(), key, level: None, units }
    }

    /// A number in a heading is a level, unless a column has the same heading without one.
    fn number_the_levels(&self, headings: &mut [Heading], name_key: &str) {
        let plain: Vec<String> = headings.iter().map(|it| spelt(&it.key)).chain([spelling(name_key)]).collect();
        let plain = rustc_hash::FxHashSet::from_iter(plain);
        for heading in headings {
            (heading.key, heading.level) = match without_level(&heading.key) {
                Some((stem, level)) if self.has_numbered_headings && !plain.contains(&spelt(&stem)) => {
                    (key_for(self.renamed(&stem).unwrap_or(&stem)), Some(level))
                }
                _ => (key_for(&heading.key), None),
            };
        }
    }
}
