//! Works out the declaration that would read a table that does not fit, to be pasted in place of the old one.

use rustc_hash::FxHashSet;
use toml_writer::ToTomlKey;

use super::block::{Column, Columns};
use super::declaration::{Declaration, Rows};
use super::fields::{Field, is_called};
use super::name_column::is_numbered;
use super::pairs::Pairs;
use crate::scenario::format::TABLE;
use crate::scenario::node::Node;
use crate::scenario::resolved::text_node;
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{CamelCase, Row, Units, compound_form, is_among, squashed, without_unit};

/// Keys, each with what games call it.
const SYNONYMS: [(&str, &str); 5] = [
    ("minutes", "duration time length seconds hours durationseconds durationsec timeseconds durationms"),
    ("loot_rolls", "picks rolls numrolls rollcount"),
    ("loot.nothing", "nodrop nothing"),
    ("loot", "drops rewards"),
    ("start", "initial starting startamount"),
];
const TITLES: &str = "name title displayname label";
const WIDTH: usize = 100;

/// What to add to a declaration.
#[derive(Default)]
pub struct Offer {
    name: Option<String>,
    columns: Vec<(String, String)>,
    units: Vec<(String, String)>,
    set: Vec<(String, String)>,
    ignore: Vec<String>,
}

impl Offer {
    /// `None` where no reading is evident. `unknown` are the places of the fields that nothing reads.
    pub fn for_unknown(table: &Declaration, columns: &Columns, rows: &[&Row], unknown: &[usize]) -> Option<Self> {
        let (fields, mut offer, mut seen) = (&columns.fields.all, Self::default(), FxHashSet::default());
        let hold_words = columns.fields.hold_words(rows);
        let mut left: Vec<(&Field, bool)> = unknown.iter().map(|&place| (&fields[place], hold_words[place])).collect();
        left.retain(|(field, _)| seen.insert(&field.series));

        let mut names = FxHashSet::default();
        let repeats = !rows.iter().all(|row| columns.label(row).is_some_and(|label| names.insert(label)));
        let first = columns.name.and_then(|column| columns.fields.in_column(column));
        if let Some(first) = first.filter(|_| table.named_by.is_none() && table.set.is_empty()) {
            let is_a_key = matches!(table.column(&first.heading, &mut CamelCase::default()), Some(Column::Key(_)));
            let is_numbered = is_numbered(rows.iter().copied(), first.column);
            let better = match columns.is_long_form() {
                true => left.iter().position(|&(_, has_words)| has_words && is_numbered && !repeats),
                false => {
                    left.iter().position(|(field, _)| (is_a_key || repeats || is_numbered) && is_title(field, rows))
                }
            };
            if let Some(better) = better {
                offer.name = Some(left.remove(better).0.heading.clone());
                offer.ignore.extend((!is_a_key).then(|| first.heading.clone()));
            }
        }
        left.retain(|(field, _)| !offer.rename(table, columns, field));

        let [words, numbers] =
            [true, false].map(|kind| left.iter().filter(|it| it.1 == kind).map(|it| it.0).collect::<Vec<_>>());
        if let ([item], [weight], Some(first)) = (&words[..], &numbers[..], first)
            && (repeats && offer.name.is_none() || item.number.is_some() && weight.number.is_some())
            && columns.settings.is_empty()
            && let Some(pairs) = Pairs::guess(table, &item.series, &weight.series)
        {
            let settings = pairs.settings(table, offer.name.as_ref().unwrap_or(&first.heading));
            offer.set.extend(settings.into_iter().map(|(path, value, _)| (path, value)));
            left.clear();
        } else if table.takes_any_heading() && !columns.has_keys() {
            let [value] = numbers[..] else { return None };
            left.retain(|(field, _)| field.column != value.column);
        } else if repeats && offer.name.is_none() && columns.settings.is_empty() && table.rows != Rows::Items {
            return None;
        }
        offer.pass_over(columns, unknown, left.into_iter().map(|(field, _)| field));
        let has_unheaded = rows.iter().flat_map(|row| &row.cells).any(|&(column, _)| columns.get(column).is_none());
        offer.ignore.extend((has_unheaded && !table.ignores_unheaded()).then(String::new));
        Some(offer)
    }

    /// Makes effects of loot whose numbers are chances.
    pub fn for_own_chances(table: &Declaration, columns: &Columns, rows: &[&Row], pairs: &Pairs) -> Option<Self> {
        let (setting, chance) = pairs.as_own_chances(table, &columns.fields.in_column(columns.name?)?.heading)?;
        let cells = rows.iter().flat_map(|row| columns.fields.cells(row));
        let mut chances = cells.filter(|(place, _)| is_called(&columns.fields.all[*place].series, chance));
        let is_percent = chances.any(|(_, cell)| cell.plain_number() > Some(1.0))
            && Units::of_heading(chance).out_of.or(table.units.of(chance).and_then(|it| it.out_of)).is_none();
        let units = is_percent.then(|| (chance.into(), "%".into())).into_iter().collect();
        Some(Self { set: vec![setting], units, ..Self::default() })
    }

    /// Whether the heading is a typo of a key that has no column, or another word for one.
    fn rename(&mut self, table: &Declaration, columns: &Columns, field: &Field) -> bool {
        let Some(Shape::Record(keys)) = compound_form(table.entry).filter(|_| field.number.is_none()) else {
            return false;
        };
        let written = squashed(without_unit(&field.heading).unwrap_or(&field.heading));
        let is_typo = |key: &&str| key.len() > 5 && strsim::osa_distance(&written, &squashed(key)) == 1;
        let synonym = SYNONYMS.iter().find(|(_, words)| is_among(words, &written)).map(|&(key, _)| key);
        let is_free = |key: &&str| {
            keys.iter().any(|field| Some(field.key) == key.split('.').next())
                && !columns.reads(key)
                && self.columns.iter().all(|(_, taken)| taken != key)
        };
        let Some(key) = keys.iter().map(|field| field.key).find(is_typo).or(synonym).filter(is_free) else {
            return false;
        };
        self.columns.push((field.heading.clone(), key.into()));
        true
    }

    /// One word covers all that is nested under it, if none of that is read.
    fn pass_over<'a>(&mut self, columns: &Columns, unknown: &[usize], left: impl Iterator<Item = &'a Field>) {
        let outermost = |field: &Field| field.heading.split('.').next().unwrap_or_default().to_string();
        let unknown: FxHashSet<_> = unknown.iter().collect();
        let read = columns.fields.all.iter().enumerate().filter(|(place, _)| !unknown.contains(place));
        let read: FxHashSet<String> = read.flat_map(|(_, field)| [outermost(field), field.series.clone()]).collect();
        let mut seen = FxHashSet::default();
        let words = left.map(|field| {
            let is_nested = field.heading.contains('.') && !read.contains(&outermost(field));
            if is_nested { outermost(field) } else { field.series.clone() }
        });
        self.ignore.extend(words.filter(|word| seen.insert(word.clone())));
    }

    /// The whole declaration as TOML.
    pub fn written(&self, table: &Declaration) -> String {
        let quoted = |text: &String| text_node(text).inline();
        let as_written = |(key, node): (&String, &Node)| {
            let key = node.key_origin.written().map_or_else(|| key.to_toml_key(), String::from);
            format!("{key} = {}", node.inline())
        };
        let mut lines = vec![format!("[tables.{}]", table.name.to_toml_key())];
        for key in TABLE.iter().map(|field| field.key) {
            let old = table.written.get(key);
            let mut entries = |new: &[(String, String)]| {
                let new = new.iter().map(|(key, value)| format!("{} = {}", key.to_toml_key(), quoted(value)));
                lines.extend(old.entries().map(as_written).chain(new).map(|entry| format!("{key}.{entry}")));
            };
            match key {
                "columns" => entries(&self.columns),
                "units" => entries(&self.units),
                "set" => entries(&self.set),
                "ignore" => {
                    let old = if old.text().is_some() { std::slice::from_ref(old) } else { old.items() };
                    let items: Vec<_> = old.iter().map(Node::inline).chain(self.ignore.iter().map(quoted)).collect();
                    lines.extend((!items.is_empty()).then(|| list(key, &items)));
                }
                "name" if let Some(name) = &self.name => lines.push(format!("{key} = {}", quoted(name))),
                _ => lines.extend((!old.is_absent()).then(|| format!("{key} = {}", old.inline()))),
            }
        }
        lines.join("\n")
    }
}

/// Whether it is headed like a column of names, and has another for every row.
fn is_title(field: &Field, rows: &[&Row]) -> bool {
    let mut titles = FxHashSet::default();
    is_among(TITLES, &squashed(&field.heading))
        && rows.iter().all(|row| row.text(field.column).is_some_and(|title| titles.insert(title)))
}

/// Its lines break only between items.
fn list(key: &str, items: &[String]) -> String {
    let (mut text, mut line_start) = (format!("{key} = ["), 0);
    for (place, item) in items.iter().enumerate() {
        if place > 0 && text.len() - line_start + item.len() + 3 > WIDTH {
            line_start = text.len();
            text += ",\n  ";
        } else if place > 0 {
            text += ", ";
        }
        text += item;
    }
    text + "]"
}
