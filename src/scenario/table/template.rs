//! One entry of a table's `set`: a key path and a value, with headings in braces.

use crate::scenario::format::SCENARIO;
use crate::scenario::key_path::unknown_key;
use crate::scenario::names::normal;
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{CamelCase, compound_form, key_path_of};
use crate::scenario::{Diagnostic, Origin};

#[derive(Clone, PartialEq)]
pub enum Piece {
    Text(String),
    /// The cell under the template's heading at this place.
    Cell(usize),
}

#[derive(Clone)]
pub struct Template {
    /// The parts between its dots.
    pub path: Vec<Vec<Piece>>,
    pub value: Vec<Piece>,
    /// Those of the path come first.
    pub headings: Vec<String>,
    pub in_path: usize,
    pub origin: Origin,
}

impl Template {
    /// A `value` without braces is a heading.
    pub fn parse(path: &str, value: &str, origin: &Origin) -> Result<Self, Diagnostic> {
        let unpaired = |text: &str| {
            Diagnostic::error(origin, format!("`{text}` has a brace without its partner"))
                .help("put each heading between braces, as in \"targets.{Table}.loot.{Item}\" = \"Weight\"")
        };
        let (mut headings, mut parts) = (Vec::new(), vec![Vec::new()]);
        for piece in pieces(path, &mut headings).ok_or_else(|| unpaired(path))? {
            let split: Vec<Piece> = match piece {
                Piece::Text(text) => text.split('.').map(|text| Piece::Text(text.into())).collect(),
                cell => vec![cell],
            };
            for (place, piece) in split.into_iter().enumerate() {
                parts.extend((place > 0).then(Vec::new));
                parts.last_mut().into_iter().for_each(|last| last.extend(Some(piece.clone()).filter(is_something)));
            }
        }
        let in_path = headings.len();
        let braced = if value.contains(['{', '}']) { value.to_string() } else { format!("{{{value}}}") };
        let value = pieces(&braced, &mut headings).ok_or_else(|| unpaired(value))?;
        let template = Self { path: parts, value, headings, in_path, origin: origin.clone() };
        template.refuse_unknown_keys().map(|()| template)
    }

    /// As far as the path is known without its cells.
    fn refuse_unknown_keys(&self) -> Result<(), Diagnostic> {
        let (mut shape, mut so_far) = (&SCENARIO, Vec::new());
        for part in &self.path {
            let written = self.shown(part);
            let has_cells = part.iter().any(|piece| matches!(piece, Piece::Cell(_)));
            let inner = match compound_form(shape) {
                Some(Shape::Record(_) | Shape::Range(_)) if has_cells => return Ok(()),
                Some(outer) if has_cells => outer.part("1"),
                _ => key_path_of(&written, shape, &mut CamelCase::default()).map(|(_, inner)| inner),
            };
            shape = inner.ok_or_else(|| no_such_key(&so_far.join("."), &written, shape, &self.origin))?;
            so_far.push(written);
        }
        Ok(())
    }

    fn shown(&self, pieces: &[Piece]) -> String {
        let shown = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Cell(place) => format!("{{{}}}", self.headings[*place]),
        };
        pieces.iter().map(shown).collect()
    }
}

/// `shape` is that of `parent`.
pub fn no_such_key(parent: &str, written: &str, shape: &'static Shape, origin: &Origin) -> Diagnostic {
    let error = |cause: &str| Diagnostic::error(origin, format!("`{parent}.{written}` does not exist: {cause}"));
    match compound_form(shape) {
        Some(Shape::Record(fields)) => unknown_key(origin, parent, &normal(written), fields),
        Some(Shape::Range(_)) => error("a range has a `min` and a `max`"),
        Some(Shape::List(_)) => error("the items of a list are numbered from 1"),
        Some(_) => error("that is no name"),
        None => error(&format!("`{parent}` is a single value")),
    }
}

fn is_something(piece: &Piece) -> bool {
    *piece != Piece::Text(String::new())
}

/// `None` if the braces do not pair up.
fn pieces(mut text: &str, headings: &mut Vec<String>) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = text.split_once('{') {
        let (heading, after) =
            rest.split_once('}').filter(|(heading, _)| !heading.contains('{') && !before.contains('}'))?;
        pieces.extend([Piece::Text(before.into()), Piece::Cell(headings.len())]);
        headings.push(heading.trim().into());
        text = after;
    }
    pieces.push(Piece::Text(text.into()));
    (!text.contains('}')).then(|| pieces.into_iter().filter(is_something).collect())
}
