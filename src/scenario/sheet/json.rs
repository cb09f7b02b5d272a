//! Reads JSON as a sheet: a row for each object, with what is nested in it under dotted headings.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::cells::{Cell, Layout, Room, Row, Sheet, Spans};
use super::heading::squashed;
use super::number::{is_digits, to_15_digits};
use crate::scenario::origin::{Address, Source};
use crate::words::{quoted, some_of};

/// The heading of an object's keys, which is also Unreal's for the names of its rows.
pub const KEYS: &str = "---";
const DEEPEST: usize = 20;
const LONGEST_HEADING: usize = 1_000;

/// A value, with the key that it stands under if it is in an object.
#[derive(Clone)]
struct Part<'a> {
    key: Option<(String, &'a RawValue)>,
    value: &'a RawValue,
}

/// serde_json's own map would keep only the last of two equal keys, and no place in the file.
struct InOrder;

impl<'a> Visitor<'a> for InOrder {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect()
    }
}

fn text_in(string: &RawValue) -> String {
    serde_json::from_str(string.get()).unwrap_or_else(|_| string.get().trim_matches('"').into())
}

impl<'a> Part<'a> {
    fn name(&self) -> &str {
        self.key.as_ref().map_or("", |(name, _)| name)
    }

    fn is_object(&self) -> bool {
        self.value.get().starts_with('{')
    }

    fn is_list(&self) -> bool {
        self.value.get().starts_with('[')
    }

    fn is_null(&self) -> bool {
        self.value.get() == "null"
    }

    /// The whole file was parsed already, so parsing a part again cannot fail.
    fn parts(&self) -> Vec<Self> {
        if self.is_object() {
            let members = serde_json::Deserializer::from_str(self.value.get()).deserialize_map(InOrder);
            members.into_iter().flatten().map(|(key, value)| Self { key: Some((text_in(key), key)), value }).collect()
        } else {
            let items: Vec<&RawValue> = serde_json::from_str(self.value.get()).unwrap_or_default();
            items.into_iter().map(|value| Self { key: None, value }).collect()
        }
    }

    /// Without nulls, and without notes such as `"$schema": "…"`.
    fn rows(&self) -> Vec<Self> {
        let is_note = |part: &Self| part.name().starts_with(['$', '_', '#', '/']) && !part.is_object();
        self.parts().into_iter().filter(|part| !part.is_null() && !is_note(part)).collect()
    }

    fn holds_objects(&self) -> bool {
        let rows = self.rows();
        !rows.is_empty() && rows.iter().all(Self::is_object)
    }

    fn is_list_of_objects(&self) -> bool {
        self.is_list() && self.holds_objects()
    }

    fn first_key(&self) -> Option<String> {
        self.parts().first().map(|part| squashed(part.name()))
    }

    /// One of Unreal's ranges, which stays one cell.
    fn has_bounds(&self) -> bool {
        let start = self.value.get().strip_prefix('{').map(str::trim_start).and_then(|inside| inside.get(..12));
        start.is_some_and(|key| key.eq_ignore_ascii_case("\"LowerBound\""))
    }

    fn cell(&self) -> Option<Cell> {
        let as_in_csv = |letter| match letter {
            '{' => Some('('),
            '}' => Some(')'),
            ':' => Some('='),
            other => Some(other).filter(|other| *other != '"' && !other.is_whitespace()),
        };
        match self.value.get() {
            range if self.has_bounds() => Some(Cell::Text(range.chars().filter_map(as_in_csv).collect())),
            "null" => None,
            string if string.starts_with('"') => Cell::of_text(&text_in(self.value)),
            long if long.len() > 15 && is_digits(long) => Cell::of_text(long),
            other => match other.parse::<f64>() {
                Ok(number) if number.is_finite() => Some(Cell::Number(to_15_digits(number))),
                Ok(_) => Some(Cell::Unusable("a number that is too large".into())),
                Err(_) => Cell::of_text(other),
            },
        }
    }
}

/// With spaces for the comments and last commas that games allow themselves, so that all else keeps its place.
pub fn without_comments(text: String) -> String {
    let mut plain = text.clone().into_bytes();
    let stripped = json_strip_comments::strip_slice(&mut plain);
    plain.iter_mut().zip(text.bytes()).filter(|&(_, was)| was == b'\n').for_each(|(byte, was)| *byte = was);
    stripped.ok().and_then(|()| String::from_utf8(plain).ok()).unwrap_or(text)
}

/// `wanted` is a path of keys to the part that is the table.
pub fn read(source: &Arc<Source>, wanted: Option<&str>, layout: &dyn Layout) -> Result<Sheet, String> {
    let values = serde_json::Deserializer::from_str(&source.text).into_iter();
    let values = values.map(|value| value.map(|value| Part { key: None, value })).collect::<Result<Vec<_>, _>>();
    let values = values.map_err(|error| format!("it is not valid JSON: {error}"))?;
    let rows = match (&values[..], wanted) {
        ([whole], Some(path)) => path.split('.').try_fold(whole.clone(), part_named)?.rows(),
        ([whole], None) => table_in(whole.clone(), layout, DEEPEST)?.rows(),
        (_, Some(path)) => return Err(format!("it is not one object, so it has no part named `{path}`")),
        (_, None) => values,
    };
    if let Some(stray) = rows.iter().find(|row| !row.is_object()).filter(|_| rows.iter().any(Part::is_object)) {
        let line = source.line_at(span_in(source, stray.value).start).0;
        let advice = "If only a part of the file is the table, name it as FILE#KEY";
        return Err(format!("it has objects for rows, but line {line} holds something else. {advice}"));
    }

    let mut sheet = Flattener::new(source);
    for row in &rows {
        if row.key.is_some() && row.is_list_of_objects() {
            row.rows().into_iter().try_for_each(|item| sheet.add_row(&Part { key: row.key.clone(), ..item }))?;
        } else {
            sheet.add_row(row)?;
        }
    }
    match sheet.finish() {
        sheet if sheet.rows[0].cells.is_empty() => Err("it has no rows. A table is a list of objects".into()),
        sheet if layout.takes_keys(&sheet.rows[0]) => Ok(sheet),
        _ => Err(layout.no_header()),
    }
}

fn part_named<'a>(whole: Part<'a>, name: &str) -> Result<Part<'a>, String> {
    let parts = whole.parts();
    let exact = parts.iter().find(|part| part.name() == name);
    exact.or_else(|| parts.iter().find(|part| squashed(part.name()) == squashed(name))).cloned().ok_or_else(|| {
        let others =
            if whole.is_object() && !parts.is_empty() { format!(", only {}", names(&parts)) } else { "".into() };
        format!("it has no part named `{name}`{others}")
    })
}

fn names<'a>(parts: impl IntoIterator<Item = &'a Part<'a>>) -> String {
    some_of(parts.into_iter().map(|part| quoted(part.name())), 12, "and")
}

/// Looks inside an object that only wraps the table, as `{"version": 2, "items": […]}` does.
fn table_in<'a>(whole: Part<'a>, layout: &dyn Layout, depth_left: usize) -> Result<Part<'a>, String> {
    let parts = if whole.is_object() && depth_left > 0 { whole.rows() } else { return Ok(whole) };
    let is_likely = |part: &&Part| Some(squashed(part.name())) == layout.likely_tab().map(squashed);
    if let Some(likely) = parts.iter().filter(is_likely).find(|part| part.holds_objects()) {
        return Ok(likely.clone());
    }
    let lists: Vec<&Part> = parts.iter().filter(|part| part.is_list_of_objects()).collect();
    let objects: Vec<&Part> = parts.iter().filter(|part| part.is_object()).collect();
    match (&lists[..], &objects[..]) {
        ([only], _) => Ok((*only).clone()),
        ([], [only]) if parts.len() > 1 && only.rows().iter().all(|row| row.is_object() || row.is_list()) => {
            table_in((*only).clone(), layout, depth_left - 1)
        }
        ([], _) => Ok(whole),
        // Lists of like objects that have no names are the levels or the loot of what their keys name.
        ([first, ..], _) => {
            let start = |list: &Part| list.rows().first().and_then(Part::first_key);
            let shared = start(first).filter(|key| !["id", "name"].contains(&key.as_str()));
            let are_rows = shared.is_some() && lists.len() == parts.len() && lists.iter().all(|it| start(it) == shared);
            let several = || format!("its lists {} could each be the table. Name one, as FILE#KEY", names(lists));
            if are_rows { Ok(whole) } else { Err(several()) }
        }
    }
}

fn span_in(source: &Source, value: &RawValue) -> Range<usize> {
    let start = value.get().as_ptr().addr() - source.text.as_ptr().addr();
    start..start + value.get().len()
}

/// A sheet that grows by a row for each object, and by a column for each key that is new.
struct Flattener<'a> {
    source: &'a Arc<Source>,
    columns: FxHashMap<String, usize>,
    rows: Vec<Row>,
    spans: Vec<(Address, Range<usize>)>,
    room: Room,
}

impl<'a> Flattener<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        let rows = vec![Row { number: 1, cells: Vec::new(), width: 0 }];
        Self { source, columns: FxHashMap::default(), rows, spans: Vec::new(), room: Room::default() }
    }

    fn add_row(&mut self, part: &Part) -> Result<(), String> {
        let mut row = Row { number: self.rows.len() + 1, cells: Vec::new(), width: 0 };
        if let Some((_, key)) = part.key {
            self.add_cell(&mut row, KEYS, &Part { key: None, value: key })?;
        }
        self.add_cells(&mut row, "", part, DEEPEST)?;
        row.cells.sort_by_key(|&(column, _)| column);
        if let Some([(column, _), _]) = row.cells.array_windows().find(|[one, next]| one.0 == next.0) {
            let line = self.source.line_at(span_in(self.source, part.value).start).0;
            let heading = self.rows[0].text(*column).unwrap_or_default();
            return Err(format!("the object that starts in line {line} has `{heading}` twice"));
        }
        self.rows.extend((!row.cells.is_empty()).then_some(row));
        Ok(())
    }

    fn add_cells(&mut self, row: &mut Row, heading: &str, part: &Part, depth_left: usize) -> Result<(), String> {
        if depth_left == 0 || heading.len() > LONGEST_HEADING {
            let line = self.source.line_at(span_in(self.source, part.value).start).0;
            return Err(format!(
                "line {line} is past the limit of {DEEPEST} keys inside each other, or {LONGEST_HEADING} letters in them"
            ));
        }
        if !part.is_object() && !part.is_list() || part.has_bounds() {
            return self.add_cell(row, if heading.is_empty() { "value" } else { heading }, part);
        }
        let point = if heading.is_empty() { "" } else { "." };
        for (inner, place) in part.parts().iter().zip(1..) {
            let heading = match &inner.key {
                Some((name, _)) => format!("{heading}{point}{name}"),
                None => format!("{heading}{point}{place}"),
            };
            self.add_cells(row, &heading, inner, depth_left - 1)?;
        }
        Ok(())
    }

    fn add_cell(&mut self, row: &mut Row, heading: &str, part: &Part) -> Result<(), String> {
        let Some(cell) = part.cell() else { return Ok(()) };
        let column = self.columns.get(heading).copied().unwrap_or(self.columns.len());
        if column == self.columns.len() {
            let (cell, written) = (Cell::Text(heading.into()), part.key.as_ref().map_or(part.value, |&(_, key)| key));
            self.room.take(&cell)?;
            self.columns.insert(heading.into(), column);
            self.rows[0].cells.push((column, cell));
            self.spans.push((Address { row: 1, column }, span_in(self.source, written)));
        }
        self.room.take(&cell)?;
        row.cells.push((column, cell));
        self.spans.push((Address { row: row.number, column }, span_in(self.source, part.value)));
        Ok(())
    }

    fn finish(mut self) -> Sheet {
        self.spans.sort_unstable_by_key(|(address, _)| (address.row, address.column));
        let spans = Some(Spans { source: self.source.clone(), cells: self.spans });
        Sheet { spans, ..Sheet::of(self.rows) }
    }
}
