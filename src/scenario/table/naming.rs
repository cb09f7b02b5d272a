//! Makes names of the cells that name things, whether they hold a name, an id or text for players.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::declaration::Declaration;
use crate::scenario::names::{continues_name, name_from, normal, objection_to};
use crate::scenario::node::{Node, Value};
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{CamelCase, Cell, as_date, as_formula, is_digits, without_localization, without_unit};
use crate::scenario::{Diagnostic, Origin};

/// What is named under a key.
#[derive(Clone, Copy)]
pub struct Named {
    /// It goes in front of a cell that makes no name alone: `target_1001`.
    noun: &'static str,
    is_defined_here: bool,
    /// Formulas read it by its name, as they do a constant.
    is_a_number: bool,
}

impl Named {
    /// `shape` is that of `key`.
    pub fn under(key: &str, shape: &Shape) -> Self {
        if let Shape::Definitions(noun, _, entry) = shape {
            return Self { noun, is_defined_here: true, is_a_number: !matches!(entry, Shape::Record(_)) };
        }
        let noun = match key {
            "encounters" => "encounter",
            "stats" => "stat",
            "variables" => "variable",
            "mix" => "policy",
            _ => "resource",
        };
        Self { noun, is_defined_here: false, is_a_number: false }
    }

    pub fn rows_of(table: &Declaration) -> Self {
        Self::under(table.into.last().map_or("", String::as_str), table.shape)
    }

    pub fn completed(self, name: String) -> String {
        let lacks_a_noun =
            objection_to(&name).is_some() && !(self.is_a_number && name.starts_with(char::is_alphabetic));
        if lacks_a_noun { normal(&format!("{}_{name}", self.noun)) } else { name }
    }
}

struct Source {
    label: String,
    origin: Origin,
    table: usize,
}

#[derive(Default)]
pub struct Naming {
    /// The first cell that made each name, by noun and name.
    sources: FxHashMap<(&'static str, String), Source>,
    table: usize,
    /// The things that this table defines, each with its cell's text.
    defined: Vec<(String, Node)>,
    has_display_text: bool,
    shown: BTreeMap<String, Node>,
    /// `resource_1001` with `coin`, where a row has both an id and a name.
    pub ids: FxHashMap<String, String>,
}

/// Whether the text is more than a name in some style.
pub fn is_display_text(label: &str) -> bool {
    !normal(label).chars().all(continues_name)
}

impl Naming {
    pub fn name(
        &mut self,
        cell: &Cell,
        named: Named,
        origin: &Origin,
        camel: &mut CamelCase,
    ) -> Result<String, Diagnostic> {
        let refuse = |what: String| Diagnostic::error(origin, format!("this name is {what}"));
        let label = without_localization(&cell.label().map_err(refuse)?);
        let name = if !is_display_text(&label) && label.starts_with(char::is_alphabetic) || is_digits(&label) {
            camel.name(&label)
        } else {
            let name = name_from(&label).trim_start_matches('_').to_string();
            objection(&label, &name, cell, named).map_or(Ok(name), |what| Err(refuse(what)))?
        };
        let name = named.completed(name);

        let source = || Source { label: label.clone(), origin: origin.clone(), table: self.table };
        let first = self.sources.entry((named.noun, name.clone())).or_insert_with(source);
        // Another table may well speak of `Miner's Lamp` as `miners_lamp`.
        let are_rivals = first.table == self.table || is_display_text(&first.label) && is_display_text(&label);
        if first.label != label && are_rivals && normal(&first.label) != normal(&label) {
            let place = first.origin.shown_place();
            let message = format!("`{label}` makes the name `{name}`, and so does `{}` at {place}", first.label);
            let help = "change one of the two, or let a column of ids name the rows, as in name = \"Id\"";
            return Err(Diagnostic::error(origin, message).help(help));
        }
        if named.is_defined_here && !is_digits(&label) && label != name {
            self.has_display_text |= normal(&label) != name;
            self.defined.push((name.clone(), Node::new(Value::Text(label), origin.clone())));
        }
        Ok(name)
    }

    /// Lets other tables speak of a row by its number.
    pub fn note_id(&mut self, id: &str, named: Named, name: &str) {
        if is_digits(id) && named.is_defined_here {
            self.ids.insert(named.completed(id.into()), name.into());
        }
    }

    /// If one of a table's names is text for players, they all are.
    pub fn end_table(&mut self) {
        let are_shown = std::mem::take(&mut self.has_display_text);
        self.shown.extend(self.defined.drain(..).filter(|_| are_shown));
        self.table += 1;
    }

    /// Each name that reports show as it was written.
    pub fn take_shown(&mut self) -> Option<Node> {
        let origin = self.shown.values().next()?.origin.clone();
        Some(Node::new(Value::Table(std::mem::take(&mut self.shown)), origin))
    }
}

/// What the cell is, if that is more likely a mistake than a name.
fn objection(label: &str, name: &str, cell: &Cell, named: Named) -> Option<String> {
    let is_stage = label.split_once('-').is_some_and(|(world, stage)| is_digits(world) && is_digits(stage));
    if name.is_empty() {
        Some(format!("`{label}`, which has no letter or digit"))
    } else if cell.plain_number().is_some() {
        Some(format!("the number {label}, which is no id"))
    } else if label.starts_with('(') && label.contains('=') {
        Some("a struct".into())
    } else if named.is_a_number && without_unit(label).is_some() {
        Some(format!("`{label}`, whose unit would be lost; write the unit in the value's cell"))
    } else {
        as_formula(label).or_else(|| as_date(label).filter(|_| !is_stage))
    }
}
