//! A scenario that has been read and may still be changed.

use std::path::{Path, PathBuf};

use super::disk::{Disk, Snapshot};
use super::family::FamilySheets;
use super::names::{is_blank, normal};
use super::node::{Node, Value};
use super::sheet::{SheetPath, read_edits, same, shown};
use super::{Diagnostic, Origin, Problems, Warning, key_path, layers, parse};

/// A value that was changed from outside the scenario's files.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub key: String,
    /// As `--set` would take it.
    pub value: String,
}

/// Mistakes are gathered, and reported together by [`Draft::finish`].
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) tree: Node,
    pub(super) path: PathBuf,
    pub(super) files: Vec<PathBuf>,
    pub(super) overrides: Vec<Override>,
    pub(super) problems: Problems,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) disk: Disk,
}

impl Draft {
    pub fn read(path: &Path) -> Result<Self, Problems> {
        Self::of(path, None, None)
    }

    /// `unsaved` stands in for the file at `path`. With a `snapshot`, every file is read through that.
    pub fn of(path: &Path, unsaved: Option<&str>, snapshot: Option<&Snapshot>) -> Result<Self, Problems> {
        let layers::Layers { tree, files, problems, warnings, disk } =
            layers::read(path, unsaved, Disk::through(snapshot))?;
        Ok(Self { tree, path: path.into(), files, overrides: Vec::new(), problems, warnings, disk })
    }

    /// Takes `PATH=VALUE`.
    pub fn set(&mut self, argument: &str) {
        self.set_as("--set", argument);
    }

    /// The same, for messages that should name another flag.
    pub fn set_as(&mut self, flag: &str, argument: &str) {
        let whole = Origin::argument(flag, argument);
        let Some((path, typed)) = argument.split_once('=') else {
            let error = Diagnostic::error(&whole, format!("`{flag} {argument}` has no value"));
            return self.problems.add(error.help("write PATH=VALUE, as in --set run.max_raids=500"));
        };
        let value = typed.trim_matches(is_blank);
        let start = argument.len() - typed.trim_start_matches(is_blank).len();
        let mut node =
            parse::parse_argument(&whole.narrowed(argument, start..start + value.len()), value, &mut self.problems);
        node.key_origin = whole.narrowed(argument, 0..path.len());
        self.apply(normal(path.trim_matches(is_blank).trim_matches('"')), node, value.into());
    }

    pub fn apply_sheet(&mut self, path: &SheetPath) {
        self.files.push(path.file.clone());
        let folder = self.folder().to_owned();
        let (tree, disk, problems) = (&self.tree, &mut self.disk, &mut self.problems);
        let FamilySheets { edits: of_families, is_one_of_them } =
            FamilySheets::read(path, &folder, tree, disk, problems);
        let values =
            if is_one_of_them { Some(Default::default()) } else { read_edits(path, &folder, tree, disk, problems) };
        let Some((edits, doubts)) = values else { return };
        for (key, cell) in &of_families.cells {
            let value = edits.binary_search_by(|(other, _)| other.cmp(key)).ok().map(|place| &edits[place].1);
            if let Some(value) = value.filter(|value| !same(value, cell)) {
                let message = format!("`{key}` is changed in two ways, here and at {}", value.origin.shown_place());
                problems.add(Diagnostic::error(&cell.origin, message).help("remove that row of the values"));
            }
        }
        for (key, node) in edits.into_iter().chain(of_families.cells) {
            let shown = if node.text() == Some("") { node.inline() } else { shown(&node) };
            self.apply(key, node, shown);
        }
        let still_holds =
            |found: &Diagnostic| !(of_families.changes_something && found.warning == Some(Warning::NoChange));
        self.warnings.extend(doubts.into_warnings(&self.tree).filter(still_holds));
        self.warnings.extend(of_families.doubts.into_warnings(&self.tree));
    }

    /// Sets `run.KEY` for a flag of the same name. Reports list these as facts of the run, not as overrides.
    pub fn set_run(&mut self, key: &str, value: &str) {
        let node = Node::new(Value::Text(value.into()), Origin::argument(&format!("--{key}"), value));
        self.problems.note(key_path::set(&mut self.tree, &format!("run.{key}"), node));
    }

    pub fn set_number(&mut self, key: &str, number: f64, origin: &Origin) {
        self.apply(key.into(), Node::new(Value::Fraction(number), origin.clone()), number.to_string());
    }

    fn apply(&mut self, key: String, node: Node, value: String) {
        if self.problems.note(key_path::set(&mut self.tree, &key, node)).is_some() {
            self.overrides.push(Override { key, value });
        }
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}
