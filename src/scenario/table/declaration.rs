//! One entry of `[tables]`: which file to read, and where its rows go.

use std::path::Path;

use super::Placed;
use super::template::Template;
use crate::model::limits;
use crate::scenario::format::{SCENARIO, TABLE, TOP_LEVEL};
use crate::scenario::key_path::unknown_key;
use crate::scenario::leaf::{mismatch, texts};
use crate::scenario::names::{nearest, normal};
use crate::scenario::node::Node;
use crate::scenario::shape::{Leaf, Presence, Shape};
use crate::scenario::sheet::{CamelCase, ColumnUnits, compound_form, key_path_of, squashed};
use crate::scenario::{Diagnostic, Origin, Problems, SheetPath};

static NO_KEYS: Shape = Shape::Record(&[]);

pub struct Declaration {
    pub name: String,
    pub path: SheetPath,
    pub file_origin: Origin,
    pub into: Vec<String>,
    pub into_origin: Origin,
    pub rows: Rows,
    /// What all the rows are together.
    pub shape: &'static Shape,
    /// What one row is.
    pub entry: &'static Shape,
    pub most_rows: usize,
    pub renamed: Vec<Renamed>,
    /// Headings, squashed.
    pub ignored: Vec<String>,
    /// The heading in `name`.
    pub named_by: Option<(String, Origin)>,
    pub units: ColumnUnits,
    pub set: Vec<Template>,
    pub written: Node,
    /// Whether nothing in the scenario is called `none`, so that Unreal's `None` can only be an empty name.
    pub lacks_none: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    /// Each defines a thing, called by this noun.
    Things(&'static str),
    /// Each gives a value to something that is defined elsewhere, as a weight does.
    Values,
    /// Each is the next item of a list.
    Items,
    /// They go nowhere but where `set` says.
    OnlySet,
}

pub struct Renamed {
    /// Squashed.
    pub heading: String,
    pub key: String,
    pub written: Node,
}

impl Declaration {
    pub fn read(
        name: &str,
        node: &Node,
        beside: &Path,
        lacks_none: bool,
        camel: &mut CamelCase,
    ) -> Result<Self, Problems> {
        let key = format!("tables.{name}");
        if !node.is_table() {
            return Err(mismatch(node, &key, "a table, such as { file = \"targets.csv\" }").into());
        }
        let mut problems = Problems::default();
        for (unknown, entry) in node.entries().filter(|(name, _)| TABLE.iter().all(|field| field.key != *name)) {
            let error = unknown_key(&entry.key_origin, &key, unknown, TABLE);
            problems.add(if entry.is_table() {
                error.help(format!("for a longer path, write into = \"{name}.{unknown}\""))
            } else {
                error
            });
        }
        let text_of = |node: &Node, part: &str| {
            node.text()
                .map(|text| text.trim().to_string())
                .ok_or_else(|| mismatch(node, &format!("{key}.{part}"), "text in quotes"))
        };
        let columns = node.get("columns");
        if !columns.is_absent() && !columns.is_table() {
            problems.add(mismatch(columns, &format!("{key}.columns"), "a table, such as { Duration = \"minutes\" }"));
        }
        let renamed = columns.entries().filter_map(|(heading, to)| {
            let key = problems.note(text_of(to, &format!("columns.{heading}")))?;
            Some(Renamed { heading: squashed(heading), key, written: to.clone() })
        });
        let renamed = renamed.collect();
        let ignored = texts(node.get("ignore"), &format!("{key}.ignore"), &mut problems);
        let ignored = ignored.into_iter().map(|(heading, _)| squashed(heading)).collect();
        let named_by = Some(node.get("name")).filter(|name| !name.is_absent());
        let named_by = named_by.and_then(|name| Some((problems.note(text_of(name, "name"))?, name.origin.clone())));
        let units = ColumnUnits::read(node.get("units"), &format!("{key}.units"), &mut problems);
        let set = templates(node.get("set"), &format!("{key}.set"), &mut problems);
        problems.or(())?;

        let file = node.get("file");
        if file.is_absent() {
            let error = Diagnostic::error(&node.key_origin, format!("`{key}.file` is missing"));
            return Err(error.help("add file = \"data/targets.csv\", or \"balance.xlsx#Targets\"").into());
        }
        let path = SheetPath::new(beside.join(text_of(file, "file")?.replace('\\', "/")), None);
        let (into, into_origin) = match node.get("into") {
            into if into.is_absent() => (name.to_string(), node.key_origin.clone()),
            into => (text_of(into, "into")?, into.origin.clone()),
        };
        let (into, shape) = match destination(&into, &into_origin, camel) {
            Ok(found) if has_rows(found.1) => found,
            _ if !set.is_empty() && node.get("into").is_absent() => (Vec::new(), &NO_KEYS),
            other => other?,
        };
        let (rows, entry, most_rows) = match compound_form(shape) {
            _ if into.is_empty() => (Rows::OnlySet, shape, 0),
            Some(Shape::Definitions(noun, most, entry)) => (Rows::Things(noun), *entry, *most),
            Some(Shape::Mapping(entry)) => (Rows::Values, *entry, limits::ENTRIES),
            Some(Shape::List(item @ Shape::Leaf(Leaf::CellKey))) => {
                (Rows::Items, *item, (limits::GRID_ROWS * limits::GRID_COLS) as usize)
            }
            Some(Shape::List(item)) => (Rows::Items, *item, limits::ENTRIES),
            _ => return Err(has_no_rows(&into.join("."), shape, &into_origin).into()),
        };
        let (name, file_origin) = (name.into(), file.origin.clone());
        Ok(Self {
            name,
            path,
            file_origin,
            into,
            into_origin,
            rows,
            shape,
            entry,
            most_rows,
            renamed,
            ignored,
            named_by,
            units,
            set,
            written: node.clone(),
            lacks_none,
        })
    }
}

/// `into = "targets.dumb.loot"` would quietly make a new target beside `dump`.
pub fn refuse_misspelt_owner(table: &Placed, trees: [&Node; 3]) -> Result<(), Diagnostic> {
    let [section, owner, _, ..] = &table.into[..] else { return Ok(()) };
    let Some(Shape::Definitions(noun, _, Shape::Record(_))) = SCENARIO.part(section) else { return Ok(()) };
    let names = trees.iter().flat_map(|tree| tree.get(section).entries()).map(|(name, _)| name.as_str());
    match nearest(owner, names) {
        Some(near) if near != owner => {
            let error = Diagnostic::error(&table.into_origin, format!("there is no {noun} named `{owner}`"));
            Err(error.help(format!("did you mean `{near}`? If it is a new {noun}, add [{section}.{owner}]")))
        }
        _ => Ok(()),
    }
}

fn templates(set: &Node, key: &str, problems: &mut Problems) -> Vec<Template> {
    const EXAMPLE: &str = "\"targets.{Table}.loot.{Item}\" = \"Weight\"";
    if !set.is_absent() && !set.is_table() {
        problems.add(mismatch(set, key, &format!("a table, such as {{ {EXAMPLE} }}")));
    }
    let template = |(path, value): (&String, &Node)| {
        // As it was written, a heading reads better in a message.
        let written =
            value.key_origin.written().map(|it| it.trim_matches(['"', '\''])).filter(|it| normal(it) == *path);
        let wrong =
            || mismatch(value, &format!("{key}.{path}"), "a heading in quotes").help(format!("write {EXAMPLE}"));
        Template::parse(written.unwrap_or(path), value.text().ok_or_else(wrong)?, &value.key_origin)
    };
    set.entries().filter_map(|entry| problems.note(template(entry))).collect()
}

fn destination(
    into: &str,
    origin: &Origin,
    camel: &mut CamelCase,
) -> Result<(Vec<String>, &'static Shape), Diagnostic> {
    let is_whole = |(parts, _): &(Vec<String>, _)| parts.len() == into.split('.').count();
    let Some((parts, shape)) = key_path_of(into, &SCENARIO, camel).filter(is_whole) else {
        let error = Diagnostic::error(origin, format!("a table cannot go into `{into}`, since there is no such key"));
        let (parent, last) = into.rsplit_once('.').unwrap_or(("", into));
        let fields = match key_path_of(parent, &SCENARIO, camel).and_then(|(_, shape)| compound_form(shape)) {
            Some(Shape::Record(fields)) => *fields,
            _ if parent.is_empty() => TOP_LEVEL,
            _ => &[],
        };
        let keys = fields.iter().filter(|field| field.presence != Presence::Directive && has_rows(&field.shape));
        let error = error.suggest(&normal(last), keys.map(|field| field.key));
        return Err(error.help(
            "the table's name says where its rows go, unless `set` or `into` does, as in into = \"targets.dump.loot\"",
        ));
    };
    if parts.iter().any(|part| part.starts_with(|first: char| first.is_ascii_digit())) {
        let error = Diagnostic::error(origin, format!("a table cannot go into `{into}`, which is inside a list"));
        return Err(error.help("let the table hold the whole list, with a row for each item"));
    }
    Ok((parts, shape))
}

fn has_rows(shape: &'static Shape) -> bool {
    matches!(compound_form(shape), Some(Shape::Definitions(..) | Shape::Mapping(_) | Shape::List(_)))
}

fn has_no_rows(into: &str, shape: &'static Shape, origin: &Origin) -> Diagnostic {
    let error = Diagnostic::error(
        origin,
        format!("a table cannot go into `{into}`, which is no list or section of named things"),
    );
    let fields = if let Some(Shape::Record(fields)) = compound_form(shape) { *fields } else { &[] };
    let inner = fields.iter().find(|field| has_rows(&field.shape));
    error.help(inner.map_or("single numbers go in a sheet of keys and values, after --values".into(), |field| {
        format!("name a part of it, as in into = \"{into}.{}\"", field.key)
    }))
}
