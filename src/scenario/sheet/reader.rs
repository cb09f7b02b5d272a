//! Reads a cell as a value for its key. Value sheets and tables both go through here.

use rustc_hash::FxHashSet;

use super::cells::{Cell, Row, Sheet};
use super::chances::Written;
use super::compound::{field, in_brackets, insert_once, pieces, settle, unquoted};
use super::doubts::{Doubts, point_groups};
use super::heading::{CamelCase, key_path_of, squashed};
use super::kind::{NumberKind, compound_form, lone_form, number_kind, takes_name, takes_prose, takes_text};
use super::notation::{self, Typed};
use super::number::{Decimal, Readings, is_digits};
use super::refusals::{as_date, as_error, as_formula, as_odds, is_clear_range};
use super::units::{Conversion, Units, scaled};
use super::unreal::bounds_in;
use crate::model::limits;
use crate::scenario::node::{Entries, Node, Value, child_key};
use crate::scenario::shape::Shape;
use crate::scenario::{Diagnostic, Origin, Problems, Warning, number_in, parse};
use crate::words::{exact, in_full};

pub struct Reader<'a> {
    pub(super) sheet: &'a Sheet,
    /// The decimal mark that the sheet's clear numbers agree on.
    decimal: Option<Decimal>,
    /// Beside `2h` or `1d` in its column, `5m` is minutes.
    pub(super) columns_of_times: FxHashSet<usize>,
    pub doubts: &'a mut Doubts,
    pub camel: CamelCase,
    /// Fields of a struct to pass over, squashed.
    pub ignored: &'a [String],
}

/// The key that some text is read for, and the cell that holds the text.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub key: &'a str,
    pub shape: &'static Shape,
    pub origin: &'a Origin,
    pub units: &'a Units,
}

impl Slot<'_> {
    pub fn refuse(self, what: &str) -> Diagnostic {
        let shown = &what[..what.floor_char_boundary(200)];
        let more = if shown.len() < what.len() { "…" } else { "" };
        Diagnostic::error(self.origin, format!("the cell for `{}` holds {shown}{more}", self.key))
    }

    fn conversion(self) -> Option<Conversion> {
        self.units.conversion(self.key, number_kind(self.shape)?)
    }

    fn minutes_in_one(self) -> Option<f64> {
        let shape = if let Shape::List(item) = self.shape { item } else { self.shape };
        self.units.minutes_in_one(self.key, number_kind(shape)?)
    }

    fn refuse_duration(self) -> Diagnostic {
        self.refuse("a length of time, which the key does not take")
            .help("write a plain number. A constant takes a time if its name ends in a unit, as `build_minutes` does")
    }

    fn node(self, value: Value) -> Node {
        Node::new(value, self.origin.clone())
    }
}

fn is_a_time(cell: &Cell) -> bool {
    match cell {
        Cell::Text(text) if text.ends_with(['s', 'h', 'd', 'n']) => {
            matches!(notation::read(text, NumberKind::Minutes, &mut number_in), Some(Typed::Minutes(_)))
        }
        cell => matches!(cell, Cell::Duration(_)),
    }
}

impl<'a> Reader<'a> {
    /// `numbers` are the cells that may show which decimal mark the sheet uses.
    pub fn new<'b>(
        sheet: &'a Sheet,
        rows: &[Row],
        numbers: impl Iterator<Item = &'b Cell>,
        doubts: &'a mut Doubts,
    ) -> Self {
        let mut proofs = numbers.filter_map(|cell| Readings::of(cell.text()?).proof());
        let decimal = proofs.next().filter(|&first| proofs.all(|proof| proof == first));
        let times = rows.iter().flat_map(|row| &row.cells).filter(|(_, cell)| is_a_time(cell));
        Self {
            sheet,
            decimal,
            columns_of_times: times.map(|&(column, _)| column).collect(),
            doubts,
            camel: CamelCase::default(),
            ignored: &[],
        }
    }

    /// `None` for an empty cell. `units` are those of its heading.
    pub fn cell(
        &mut self,
        row: &Row,
        column: usize,
        key: &str,
        shape: &'static Shape,
        units: &Units,
    ) -> Result<Option<Node>, Diagnostic> {
        let Some(cell) = row.get(column) else { return Ok(None) };
        let units = if let Cell::Labelled(_, own) = cell { own } else { units };
        let slot = Slot { key, shape, origin: &self.sheet.origin(row, column), units };
        let number = match cell {
            Cell::Text(text) if text.len() > limits::CELL_BYTES => {
                return Err(slot.refuse(&format!("more than the limit of {} MB", limits::CELL_BYTES >> 20)));
            }
            Cell::Text(text) => return self.text(text, slot).map(Some),
            Cell::Moment(_) | Cell::Truth(_) | Cell::Unusable(_) => {
                return Err(slot.refuse(&cell.label().unwrap_or_else(|what| what)));
            }
            Cell::Duration(_) if slot.minutes_in_one().is_none() => return Err(slot.refuse_duration()),
            Cell::Duration(minutes) => Typed::Minutes(*minutes),
            Cell::Number(number) | Cell::Labelled(number, _) => Typed::Number(*number),
            Cell::Percent(share) => Typed::Share(*share),
        };
        Ok(Some(match (lone_form(shape), shape) {
            (None, Shape::List(item)) => slot.node(Value::List(vec![self.typed(number, Slot { shape: item, ..slot })])),
            (lone, _) => self.typed(number, Slot { shape: lone.unwrap_or(shape), ..slot }),
        }))
    }

    fn text(&mut self, text: &str, slot: Slot) -> Result<Node, Diagnostic> {
        if let Some(error) = as_error(text) {
            return Err(slot.refuse(&error));
        }
        if text.starts_with(['[', '{', '"', '\'']) {
            let mut problems = Problems::default();
            let parsed = parse::parse_argument(&Origin::argument("", text), text, &mut problems);
            if problems.count() > 0 {
                return Err(slot.refuse("one name twice").help("write it once, with the sum if both should count"));
            }
            if parsed.text() != Some(text) {
                self.doubt_units_of_text(text, slot);
                return Ok(written_at(parsed.value, slot.origin));
            }
        }
        if let Some(bounds) = bounds_in(text).filter(|_| matches!(slot.shape, Shape::Range(_))) {
            let (min, max) = bounds.map_err(|what| slot.refuse(what))?;
            return Ok(self.typed(Typed::Range(min, max), slot));
        }
        let (lone, compound) = (lone_form(slot.shape), compound_form(slot.shape));
        let parts = match compound.map(|shape| Slot { shape, ..slot }) {
            Some(slot @ Slot { shape: Shape::List(item), .. }) => self.list(text, item, slot, lone.is_some())?,
            Some(slot) => self.fields(text, slot, lone.is_some())?,
            None => None,
        };
        match (parts, lone) {
            (Some(parts), _) => Ok(parts),
            (None, Some(shape)) => self.lone(text, Slot { shape, ..slot }),
            (None, None) => Err(slot.refuse(&format!("`{text}`, which is no list of names and values")).help(
                "write one `name = value` on each line, or a struct such as (Food=3,Scrap=1), or give each its own cell",
            )),
        }
    }

    /// An item on each line, or an array in brackets. `None` for a single item, where the key takes that as it is.
    fn list(
        &mut self,
        text: &str,
        item: &'static Shape,
        slot: Slot,
        takes_lone: bool,
    ) -> Result<Option<Node>, Diagnostic> {
        let is_one_struct = |inside: &&str| lone_form(item).is_none() && !inside.is_empty() && !inside.starts_with('(');
        let array = in_brackets(text).filter(|inside| !is_one_struct(inside));
        let texts = match array {
            Some(inside) => pieces(inside, &[',']).into_iter().map(unquoted).collect(),
            None if takes_name(item) => pieces(text, &['\n', ',', ';']),
            None => text.lines().map(str::trim).filter(|line| !line.is_empty()).collect(),
        };
        if takes_lone && array.is_none() && texts.len() == 1 {
            return Ok(None);
        }
        let slot = Slot { shape: item, ..slot };
        let items = texts.into_iter().map(|text| self.part(text, slot, array.is_some())).collect::<Result<_, _>>()?;
        Ok(Some(slot.node(Value::List(items))))
    }

    /// A struct in brackets, or `name = value` on each line. `None` if the text is neither.
    fn fields(&mut self, text: &str, slot: Slot, takes_lone: bool) -> Result<Option<Node>, Diagnostic> {
        let inside = in_brackets(text);
        let texts = match inside {
            Some(inside) => pieces(inside, &[',', '\n']),
            None if takes_lone => return Ok(None),
            None => pieces(text, if text.contains(['\n', ';']) { &['\n', ';'] } else { &[','] }),
        };
        let Some(fields) = texts.into_iter().map(field).collect::<Option<Vec<_>>>() else { return Ok(None) };
        let mut node = slot.node(Value::Table(Entries::new()));
        for (name, text) in fields.into_iter().filter(|(name, _)| !self.ignored.contains(&squashed(name))) {
            let Some((parts, shape)) = key_path_of(name, slot.shape, &mut self.camel) else {
                // A formula in brackets may have an `=` too.
                if takes_lone && node.entries().next().is_none() {
                    return Ok(None);
                }
                let error = slot.refuse(&format!("the unknown field `{name}`"));
                let keys = if let Shape::Record(fields) = slot.shape { *fields } else { &[] };
                return Err(error.suggest(&squashed(name), keys.iter().map(|field| field.key)));
            };
            if !unquoted(text).is_empty() {
                let key = &child_key(slot.key, parts.join("."));
                let value = self.part(unquoted(text), Slot { key, shape, ..slot }, inside.is_some())?;
                insert_once(&mut node, slot.shape, slot.key, &parts, value)?;
            }
        }
        settle(&mut node, slot.shape).map(|()| Some(node))
    }

    /// Between brackets a comma separates, so numbers there have a decimal point whatever the sheet's have.
    fn part(&mut self, text: &str, slot: Slot, is_in_brackets: bool) -> Result<Node, Diagnostic> {
        let decimal = self.decimal;
        self.decimal = if is_in_brackets { Some(Decimal::Point) } else { decimal };
        let part = self.text(text, slot);
        self.decimal = decimal;
        part
    }

    fn lone(&mut self, text: &str, slot: Slot) -> Result<Node, Diagnostic> {
        let kind = number_kind(slot.shape);
        // Only the whole numbers of a seed can be too long for a float.
        if text.len() > 15 && is_digits(text) {
            return Ok(slot.node(Value::Text(text.into())));
        }
        if let Some(kind) = kind {
            if let Some(typed) = self.notation(text, kind, slot)? {
                return Ok(self.typed(typed, Slot { units: &slot.units.beside(text), ..slot }));
            }
            match self.notation(text, NumberKind::Minutes, slot) {
                Ok(Some(time @ Typed::Minutes(_))) if slot.minutes_in_one().is_some() => {
                    return Ok(self.typed(time, slot));
                }
                Ok(Some(Typed::Minutes(_))) if text.contains(':') => return Err(slot.refuse_duration()),
                _ => {}
            }
        }
        // A range is judged later, as one in a scenario file is.
        let no_number = || kind.filter(|_| !is_clear_range(text)).and_then(|_| as_odds(text).or_else(|| as_date(text)));
        match as_formula(text).filter(|_| !takes_prose(slot.shape)).or_else(no_number) {
            Some(what) => Err(slot.refuse(&what)),
            None if takes_name(slot.shape) => Ok(slot.node(Value::Text(self.camel.reference(text)))),
            None if takes_text(slot.shape) => {
                self.doubt_units_of_text(text, slot);
                Ok(slot.node(Value::Text(text.into())))
            }
            None => Err(slot.refuse(&format!("`{text}`, which is not a number")).help(examples(kind))),
        }
    }

    /// `None` if the text is in no notation that is clear for this kind of number.
    pub(super) fn notation(&mut self, text: &str, kind: NumberKind, slot: Slot) -> Result<Option<Typed>, Diagnostic> {
        let mut ambiguity = None;
        let mut plain = |digits: &str| self.plain(digits, kind, slot).map_err(|error| ambiguity = Some(error)).ok()?;
        let typed = notation::read(text, kind, &mut plain);
        ambiguity.filter(|_| typed.is_none()).map_or(Ok(typed), Err)
    }

    /// `None` if the text is no plain number.
    fn plain(&mut self, text: &str, kind: NumberKind, slot: Slot) -> Result<Option<f64>, Diagnostic> {
        let readings = Readings::of(text);
        let (Some(point), Some(comma)) = (readings.point, readings.comma) else { return Ok(readings.either()) };
        let (small, large) = (point.min(comma), point.max(comma));
        // `sim values` writes 2.125 like this, and little that separates cells with commas groups digits with points.
        let as_exported = self.sheet.is_split_at_commas()
            && !text.contains(',')
            && !matches!(kind, NumberKind::Whole | NumberKind::Range);
        match self.decimal {
            _ if point == comma => Ok(Some(point)),
            Some(Decimal::Point) => Ok(Some(point)),
            Some(Decimal::Comma) => Ok(Some(comma)),
            None if kind == NumberKind::Share && as_exported => Ok(Some(point)),
            None if as_exported => {
                if text.ends_with('0') {
                    self.doubts.add(point_groups(slot.key, text, [point, comma], slot.origin));
                }
                Ok(Some(point))
            }
            None => {
                let error = slot.refuse(&format!("`{text}`, which is ambiguous: it can mean {large} or {small}"));
                let unmistakably_small = if text.ends_with('0') { small.to_string() } else { format!("{small}0") };
                Err(error.help(format!(
                    "the other cells do not settle what the decimal mark is, so write {large} or {unmistakably_small}"
                )))
            }
        }
    }

    fn typed(&mut self, typed: Typed, slot: Slot) -> Node {
        let Slot { origin, units, .. } = slot;
        let (kind, node) = (number_kind(slot.shape), |number| slot.node(Value::Fraction(number)));
        match (typed, kind) {
            (Typed::Share(_), Some(NumberKind::Weight)) => self.doubts.chances.note(origin, Written::AsShare),
            (_, Some(NumberKind::Weight)) if units.is_chance || units.out_of.is_some() => {
                self.doubts.chances.note(origin, Written::UnderHeading(units.out_of));
            }
            (Typed::Share(share), Some(NumberKind::Minutes | NumberKind::Whole | NumberKind::Range))
                if share != 0.0 =>
            {
                self.doubts.add(no_share(slot, share, 100.0 * share));
            }
            _ => {}
        }
        match typed {
            Typed::Number(plain) => node(self.converted(plain, slot)),
            Typed::Range(min, max) => {
                slot.node(Value::List([min, max].map(|end| node(self.converted(end, slot))).into()))
            }
            // Under `Days`, `1/2` is half a day.
            Typed::Share(share) if units.out_of.is_none() => node(self.converted(share, slot)),
            Typed::Share(share) => node(share),
            Typed::Minutes(minutes) => match slot.minutes_in_one() {
                None | Some(1.0) => node(minutes),
                Some(unit) => node(scaled(minutes, unit.recip())),
            },
        }
    }

    /// A number with no unit of its own, in that of its key.
    fn converted(&mut self, number: f64, slot: Slot) -> f64 {
        let Slot { key, origin, .. } = slot;
        let doubt = |other: String| {
            let message = format!("`{key}` can mean {} as it stands, or by its unit {other}", in_full(number));
            Diagnostic::doubt(Warning::HeadingUnit, origin, message)
        };
        match slot.conversion().filter(|_| number != 0.0) {
            None => {}
            Some(Conversion::Factor(factor)) => return scaled(number, factor),
            Some(Conversion::NoShare) => self.doubts.add(no_share(slot, number, number)),
            Some(Conversion::Unclear(factor)) => {
                let help = "write the number that is meant, with no unit in its heading, in its format or beside it";
                self.doubts.add(doubt(in_full(scaled(number, factor))).help(help));
            }
            Some(Conversion::UnknownLength) => {
                let help = "write minutes or seconds, under a heading that says which";
                self.doubts.add(doubt("that many frames or ticks, whose length `sim` does not know".into()).help(help));
            }
        }
        number
    }

    /// A formula is not converted, since what it names may be in either unit.
    fn doubt_units_of_text(&mut self, text: &str, slot: Slot) {
        if slot.conversion().is_some() {
            let message = format!("`{text}` can mean a value in the unit of `{}`, or in that of its heading", slot.key);
            let help = "put it in a column whose heading names no unit, and convert it in the formula if need be";
            self.doubts.add(Diagnostic::doubt(Warning::HeadingUnit, slot.origin, message).help(help));
        }
    }
}

fn no_share(slot: Slot, read: f64, percent: f64) -> Diagnostic {
    let (key, read, percent) = (slot.key, in_full(read), exact(percent));
    let message = format!("`{key}` takes no share, so this cell can mean {read}, or {percent}% of the number before");
    Diagnostic::doubt(Warning::OddPercent, slot.origin, message).help(format!(
        "write {read} with no % in the cell, its format or its heading, or work out the new number and write that"
    ))
}

fn examples(kind: Option<NumberKind>) -> &'static str {
    match kind {
        Some(NumberKind::Whole) => "write a whole number, such as 1500, 1.5k or 2M",
        Some(NumberKind::Range) => "write a whole number or a range, such as 20, 15-25 or 1k-2k",
        Some(NumberKind::Share) => "write a share, such as 0.05, 5%, 1/20 or 1 in 20",
        Some(NumberKind::Minutes) => "write minutes, such as 2.5, 2m 30s or 0:02:30",
        _ => "write a number, such as 2.5, 1/8 or 1.5k",
    }
}

/// A value and all its parts, as written in one cell.
fn written_at(value: Value, origin: &Origin) -> Node {
    let value = match value {
        Value::List(items) => Value::List(items.into_iter().map(|item| written_at(item.value, origin)).collect()),
        Value::Table(table) => {
            Value::Table(table.into_iter().map(|(key, node)| (key, written_at(node.value, origin))).collect())
        }
        single => single,
    };
    Node::new(value, origin.clone())
}
