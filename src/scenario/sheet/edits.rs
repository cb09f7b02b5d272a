//! Value sheets: decides which rows of keys and values are edits.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::cells::{Cell, Layout, Row, Sheet};
use super::doubts::point_groups;
use super::number::Readings;
use super::refusals::as_error;
use super::rounding::Rounding;
use super::{Commas, Doubts, Reader, SheetPath, Units, values_in};
use crate::model::limits;
use crate::scenario::disk::Disk;
use crate::scenario::key_path::{Spot, look_up};
use crate::scenario::node::{Node, Value};
use crate::scenario::origin::Address;
use crate::scenario::{Diagnostic, Origin, Problems, Warning, normal, number_in};
use crate::words::whole;

/// In a workbook that `sim` writes, other sheets have a `key` and a `value` too.
pub const VALUES_TAB: &str = "Values to edit";

struct KeysAndValues;

impl Layout for KeysAndValues {
    fn find_header(&self, rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)> {
        rows.filter(is_header).map(|row| (row.number, 1)).next()
    }

    fn no_header(&self) -> String {
        "no row has the headings `key` and `value`. `sim values` writes a sheet to start from".into()
    }

    fn several(&self, sheets: &str) -> String {
        format!("the sheets {sheets} each have keys and values. Name one with --sheet, or as FILE#SHEET")
    }

    fn likely_tab(&self) -> Option<&str> {
        Some(VALUES_TAB)
    }

    fn takes_keys(&self, keys: &Row) -> bool {
        is_header(keys)
    }
}

fn columns_headed<'a>(row: &'a Row, heading: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_heading = move |text: &str| (heading.len()..20).contains(&text.len()) && normal(text) == heading;
    row.cells.iter().filter(move |(_, cell)| cell.text().is_some_and(is_heading)).map(|&(column, _)| column)
}

fn is_header(row: &Row) -> bool {
    ["value", "key"].iter().all(|heading| columns_headed(row, heading).next().is_some())
}

#[derive(Clone, Copy)]
struct Columns {
    key: usize,
    value: usize,
    was: Option<usize>,
    unit: Option<usize>,
}

impl Columns {
    fn of(sheet: &Sheet, header: &Row) -> Result<Self, Diagnostic> {
        let column = |heading: &str| match columns_headed(header, heading).collect::<Vec<_>>()[..] {
            [_, second, ..] => {
                Err(Diagnostic::error(&sheet.origin(header, second), format!("two columns are headed `{heading}`"))
                    .help("rename the one that should not count"))
            }
            ref found => Ok(found.first().copied()),
        };
        let unit = columns_headed(header, "unit").chain(columns_headed(header, "units")).next();
        Ok(Self { key: column("key")?.unwrap_or(0), value: column("value")?.unwrap_or(0), was: column("was")?, unit })
    }

    fn numbers(self, row: &Row) -> impl Iterator<Item = &Cell> {
        [Some(self.value), self.was].into_iter().filter_map(|column| row.get(column?))
    }
}

/// What a sheet changes in `tree`, in the order of the keys. `folder` is the scenario's.
pub fn read_edits(
    path: &SheetPath,
    folder: &Path,
    tree: &Node,
    disk: &mut Disk,
    problems: &mut Problems,
) -> Option<(Vec<Edit>, Doubts)> {
    let sheet = path.read(&KeysAndValues, folder, &Origin::Default, disk);
    let sheet = problems.note(sheet)?;
    let (mut doubts, mistakes) = (Doubts::default(), problems.count());
    // Every row is judged against the scenario as it was before the sheet, so that their order does not matter.
    let mut rounding = Rounding::default();
    let edits = Judge::edits(&sheet, tree, &mut doubts, &mut rounding, problems);
    // `sim tune` writes the digits that it means, and often finds a number that is the old one rounded.
    if !path.file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("tuned")) {
        doubts.extend(rounding.into_warnings());
    }
    let (mut edits, changes_something) = problems.note(edits)?;
    if !changes_something && problems.count() == mistakes {
        let notice =
            Diagnostic::warning(Warning::NoChange, &Origin::Default, format!("{} changes nothing", sheet.names[0]));
        doubts.add(notice.help("edit the `value` column and save. A row whose `value` is its `was` is passed over"));
    }
    edits.sort_by(|a, b| a.0.cmp(&b.0));
    Some((edits, doubts))
}

struct Judge<'a> {
    sheet: &'a Sheet,
    tree: &'a Node,
    reader: Reader<'a>,
    rounding: &'a mut Rounding,
    /// The latest row that gave each key a value, and that value's column.
    seen: FxHashMap<String, (&'a Row, usize)>,
    changes_something: bool,
}

type Edit = (String, Node);

impl<'a> Judge<'a> {
    /// With whether any of them differs from what the scenario has.
    fn edits(
        sheet: &'a Sheet,
        tree: &'a Node,
        doubts: &'a mut Doubts,
        rounding: &'a mut Rounding,
        problems: &mut Problems,
    ) -> Result<(Vec<Edit>, bool), Diagnostic> {
        let blocks = sheet.blocks(is_header).map(|(header, rows)| Ok((Columns::of(sheet, header)?, header, rows)));
        let blocks = blocks.collect::<Result<Vec<_>, Diagnostic>>()?;
        let is_comment = |row: &Row, columns: &Columns| row.get(columns.key).is_some_and(Cell::is_comment);
        let numbers = blocks.iter().flat_map(|(columns, _, rows)| {
            rows.iter().filter(|row| !is_comment(row, columns)).flat_map(|row| columns.numbers(row))
        });
        let reader = Reader::new(sheet, &sheet.rows, numbers, doubts);
        let mut judge = Self { sheet, tree, reader, rounding, seen: FxHashMap::default(), changes_something: false };
        let (mut edits, mut values) = (Vec::new(), 0);
        for (columns, header, rows) in blocks {
            let is_read = |column| [Some(columns.key), Some(columns.value), columns.was].contains(&Some(column));
            let commas = Commas::new(sheet, header, rows, is_read);
            for row in rows.iter().filter(|row| !is_comment(row, &columns)) {
                if problems.has_had_enough() {
                    return Ok((Vec::new(), true));
                }
                let Some((key, node)) = problems.note(judge.edit(row, columns, &commas)).flatten() else { continue };
                values += values_in(&node);
                if values > limits::SHEET_VALUES {
                    let most = whole(limits::SHEET_VALUES as u64);
                    return Err(Diagnostic::error(
                        &node.origin,
                        format!("this sheet sets more than the limit of {most} values"),
                    ));
                }
                edits.push((key, node));
            }
        }
        Ok((edits, judge.changes_something))
    }

    /// `None` for a row that is no edit.
    fn edit(&mut self, row: &'a Row, columns: Columns, commas: &Commas) -> Result<Option<Edit>, Diagnostic> {
        let (key_origin, origin) = (self.sheet.origin(row, columns.key), self.sheet.origin(row, columns.value));
        let (key, value) = match (row.get(columns.key).map(Cell::label), row.get(columns.value)) {
            (None, None) => return Ok(None),
            (None, Some(_)) => return Err(Diagnostic::error(&key_origin, "this row has a value, but no key")),
            (Some(Err(what)), _) => return Err(Diagnostic::error(&key_origin, format!("this key is {what}"))),
            (Some(Ok(key)), value) => (normal(&key), value),
        };
        commas.refuse_overlong(row, &key, columns.value)?;
        let Some(value) = value else { return self.without_value(&key, &key_origin, &origin).map(|()| None) };
        self.rounding.see(value);
        let earlier = self.seen.insert(key.clone(), (row, columns.value));
        let earlier = earlier.filter(|(earlier, column)| earlier.get(*column) != Some(value));
        // An untouched row says nothing, even if its key has since left the scenario.
        let is_error = matches!(value, Cell::Moment(_) | Cell::Truth(_) | Cell::Unusable(_))
            || value.text().and_then(as_error).is_some();
        if !is_error && Some(value) == columns.was.and_then(|was| row.get(was)) && earlier.is_none() {
            return Ok(None);
        }
        let Spot { shape, current, .. } = look_up(self.tree, &key, &key_origin, false)?;
        let units = &columns.unit.and_then(|unit| row.text(unit)).map(Units::of_column).unwrap_or_default();
        let Some(new) = self.reader.cell(row, columns.value, &key, shape, units)? else { return Ok(None) };
        if let Some((earlier, column)) = earlier
            && let Some(other) =
                self.reader.cell(earlier, column, &key, shape, units)?.filter(|other| !same(other, &new))
        {
            let (new, other, cell) = (shown(&new), shown(&other), Address { row: earlier.number, column });
            let message = format!("`{key}` appears twice with different values: {new} here, and {other} in {cell}");
            return Err(Diagnostic::error(&origin, message).help("remove one of the two rows"));
        }
        if let Some(old) = columns.was.map(|was| self.reader.cell(row, was, &key, shape, units)).transpose()?.flatten()
        {
            if same(&old, &new) {
                return Ok(None);
            }
            self.reader.doubts.extend(moved(&key, &old, &new, &current));
            self.rounding.check(&key, value, &old, &new);
        }
        self.reader.doubts.extend(commas.doubt(row, columns.value, &key, shape));
        if let Some((text, readings)) = lost_thousands(value, &new, &current) {
            self.reader.doubts.add(point_groups(&key, text, readings, &origin));
        }
        self.changes_something |= !same(&current, &new);
        Ok(Some((key, Node { key_origin, ..new })))
    }

    /// A key alone in its row may be a heading for the rows below.
    fn without_value(&mut self, key: &str, key_origin: &Origin, origin: &Origin) -> Result<(), Diagnostic> {
        if key.contains('.') && !self.tree.find(key).is_table() {
            look_up(self.tree, key, key_origin, false)?;
            let message = format!("`{key}` has no value, so it keeps the scenario's");
            self.reader.doubts.add(Diagnostic::warning(Warning::EmptyValue, origin, message));
        }
        Ok(())
    }
}

pub fn moved(key: &str, old: &Node, new: &Node, now: &Node) -> Option<Diagnostic> {
    (!same(now, old) && !same(now, new)).then(|| {
        let [old, used, now] = [old, new, now].map(shown);
        let message = format!("`{key}` was {old} when this sheet was made, but the scenario has since moved to {now}");
        let help = format!(
            "the sheet's {used} is used. To keep {now}, remove this row or write a new sheet with `sim values`"
        );
        Diagnostic::warning(Warning::ScenarioMoved, &new.origin, message).help(help)
    })
}

/// Such as `1.445` read as a fraction where the scenario has 1,440. The reader itself doubts one that ends in a zero.
fn lost_thousands<'a>(cell: &'a Cell, new: &Node, now: &Node) -> Option<(&'a str, [f64; 2])> {
    let text = cell.text().filter(|text| text.contains('.') && !text.ends_with('0'))?;
    let (read, grouped) = (new.number()?, Readings::of(text).comma?);
    (grouped > read && number_of(now)? >= 100.0 * read).then_some((text, [read, grouped]))
}

fn number_of(node: &Node) -> Option<f64> {
    // Text of more than 15 digits is a seed, which a float cannot hold.
    node.number().or_else(|| node.text().filter(|text| text.len() <= 15).and_then(number_in))
}

/// As `--set` would take it.
pub fn shown(node: &Node) -> String {
    match (number_of(node), &node.value) {
        (Some(number), Value::Text(_)) => number.to_string(),
        (_, Value::Text(text)) if !text.starts_with(['[', '{', '"', '\'']) => text.clone(),
        _ => node.inline(),
    }
}

/// A spreadsheet keeps 15 digits of what it was given, and a list of one is its item.
pub fn same(a: &Node, b: &Node) -> bool {
    match (a.items(), b.items(), number_of(a).zip(number_of(b))) {
        (_, _, Some((a, b))) => a == b || (a.fract() != 0.0 && (a - b).abs() <= 1e-14 * a.abs()),
        ([only], _, _) => same(only, b),
        (_, [only], _) => same(a, only),
        _ => shown(a) == shown(b),
    }
}
