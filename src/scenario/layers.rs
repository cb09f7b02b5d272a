//! Reads a scenario file, those that it extends and their tables into one tree.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::Disk;
use super::family::FamilyFiles;
use super::leaf::{mismatch, texts};
use super::names::normal;
use super::node::{Node, Value, child_key};
use super::numbers::number_in;
use super::table::{Layer, TableReader};
use super::text::with_similar_file;
use super::{Diagnostic, Origin, Problems, Warning, format, key_path, parse, text};
use crate::model::limits;

pub struct Layers {
    pub tree: Node,
    /// Every file that was read, the scenario first.
    pub files: Vec<PathBuf>,
    /// Mistakes that leave the rest of the tree worth checking.
    pub problems: Problems,
    pub warnings: Vec<Diagnostic>,
    pub disk: Disk,
}

/// Fails where a file cannot be read whole, since everything that it defines would then be reported as missing.
pub fn read(path: &Path, unsaved: Option<&str>, disk: Disk) -> Result<Layers, Problems> {
    let mut reader = Reader { folder: path.parent().unwrap_or(Path::new("")), unsaved, disk, ..Reader::default() };
    let mut tree = Node::empty_table();
    reader.layer(path, &Origin::Default, &mut tree)?;
    let Reader { tables, families, notices, files, problems, mut unreadable, disk, .. } = reader;
    let warnings = [tables.into_warnings(&tree), families.into_warnings(&tree, &mut unreadable), notices].concat();
    disk.explain_encodings(&mut unreadable);
    unreadable.or(Layers { tree, files, problems, warnings, disk })
}

struct Reader<'a> {
    folder: &'a Path,
    /// Stands in for the first file.
    unsaved: Option<&'a str>,
    /// The files that are being read, outermost first: where each really is, and how it is shown.
    chain: Vec<(PathBuf, String)>,
    files: Vec<PathBuf>,
    bytes: u64,
    tables: TableReader,
    families: FamilyFiles,
    unreadable: Problems,
    problems: Problems,
    notices: Vec<Diagnostic>,
    disk: Disk,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        let (chain, files, tables, families, unreadable, problems, notices, disk) = Default::default();
        Self {
            folder: Path::new(""),
            unsaved: None,
            chain,
            files,
            bytes: 0,
            tables,
            families,
            unreadable,
            problems,
            notices,
            disk,
        }
    }
}

impl Reader<'_> {
    /// Lays one file over `tree`. An `Err` ends all reading at once.
    fn layer(&mut self, path: &Path, named_at: &Origin, tree: &mut Node) -> Result<(), Diagnostic> {
        let real_path = crate::file_system::real_path(path).unwrap_or_else(|| path.into());
        let shown = text::shown_path(path);
        self.refuse_runaway(&real_path, &shown, named_at)?;
        self.files.push(path.into());
        let Some(mut own) = self.parse(path, &shown, named_at) else { return Ok(()) };
        let mut take = |key: &str| match &mut own.value {
            Value::Table(table) => table.remove(key).unwrap_or_default(),
            _ => Node::default(),
        };
        let (version, extends, remove, set) = (take("format"), take("extends"), take("remove"), take("set"));
        let tables = take("tables");
        if !self.chain.is_empty() {
            take("name");
        }
        self.check_version(&version, &shown)?;

        // A file that extends nothing is a patch on the files before it in the list.
        let mut apart = Node::empty_table();
        let base = if extends.is_absent() { &mut *tree } else { &mut apart };
        self.chain.push((real_path, shown));
        for (parent, origin) in texts(&extends, "extends", &mut self.unreadable) {
            self.layer(&path.parent().unwrap_or(Path::new("")).join(parent.replace('\\', "/")), origin, base)?;
        }
        self.chain.pop();
        let removed =
            texts(&remove, "remove", &mut self.problems).into_iter().map(|(path, origin)| (normal(path), origin));
        let removed: Vec<_> = removed.collect();
        if !removed.is_empty() {
            key_path::remove(base, &removed).into_iter().for_each(|error| self.problems.add(error));
        }
        let start_of_file = own.origin.clone();
        let mut layer = Layer { declared: &tables, own, path, folder: self.folder, disk: &mut self.disk };
        self.families.merge(&mut layer, base, &mut self.files, &mut self.unreadable);
        self.tables.merge(layer, base, &mut self.files, &mut self.unreadable);
        self.set_all(base, &set);
        tree.merge(apart);
        (tree.origin, tree.key_origin) = (start_of_file.clone(), start_of_file);
        Ok(())
    }

    fn refuse_runaway(&self, real_path: &Path, shown: &str, named_at: &Origin) -> Result<(), Diagnostic> {
        let message = if let Some(first) = self.chain.iter().position(|(path, _)| path == real_path) {
            let files: Vec<&str> = self.chain[first..].iter().map(|(_, shown)| shown.as_str()).chain([shown]).collect();
            format!("`extends` goes round in a cycle: {}", files.join(" extends "))
        } else if self.chain.len() > limits::EXTENDS_DEPTH {
            format!("`extends` goes deeper than the limit of {} files", limits::EXTENDS_DEPTH)
        } else if self.files.len() >= limits::FILES {
            format!("`extends` reads more than the limit of {} files", limits::FILES)
        } else if self.bytes > 4 * limits::SCENARIO_BYTES {
            format!("`extends` reads more than the limit of {} MB in all", (4 * limits::SCENARIO_BYTES) >> 20)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(named_at, message))
    }

    fn parse(&mut self, path: &Path, shown: &str, named_at: &Origin) -> Option<Node> {
        let not_text =
            || "it is not a text file. A scenario is TOML in UTF-8; a spreadsheet goes after --values".to_string();
        let bytes = match self.unsaved.take() {
            Some(unsaved) => Ok(Arc::new(unsaved.into())),
            None => self.disk.read(path, limits::SCENARIO_BYTES),
        };
        let text = bytes.and_then(|bytes| {
            let text = text::plain_lines(&text::decode(&bytes)).ok_or_else(not_text)?;
            self.disk.note_encoding(&bytes, shown, "UTF-8");
            Ok(text)
        });
        match text {
            Ok(text) => {
                self.bytes += text.len() as u64;
                Some(parse::parse_file(
                    shown.into(),
                    text::relative_path(path, self.folder),
                    text,
                    &mut self.unreadable,
                ))
            }
            Err(cause) => {
                let error = Diagnostic::error(named_at, format!("cannot read the scenario {shown}: {cause}"));
                self.unreadable.add_with(|| with_similar_file(error, path));
                None
            }
        }
    }

    fn check_version(&mut self, version: &Node, shown: &str) -> Result<(), Diagnostic> {
        match version.number().or_else(|| version.text().and_then(number_in)) {
            Some(newer) if newer > format::VERSION as f64 => {
                let message = format!("{shown} has `format` {newer}, but this `sim` reads format {}", format::VERSION);
                return Err(Diagnostic::error(&version.origin, message).help("upgrade `sim` to open this file"));
            }
            Some(1.0) => {}
            _ if version.is_absent() => {}
            _ => self.problems.add(mismatch(version, "format", "1")),
        }
        Ok(())
    }

    fn set_all(&mut self, tree: &mut Node, set: &Node) {
        if !set.is_table() && !set.is_absent() {
            return self.problems.add(mismatch(set, "set", "a table of key paths and values"));
        }
        let mut changes = Vec::new();
        flatten(set, "", &mut changes);
        changes.sort_by(|a, b| a.0.cmp(&b.0));
        for (place, (path, value)) in changes.iter().enumerate() {
            if place > 0 && changes[place - 1].0 == *path {
                self.problems.add(Diagnostic::error(&value.key_origin, format!("`{path}` is given twice under [set]")));
            }
            self.notices.extend(overruled(tree.find(path), path, value));
            self.problems.note(key_path::set(tree, path, (*value).clone()));
        }
    }
}

/// Whoever edits the first of the two will wonder why nothing changes.
fn overruled(before: &Node, path: &str, after: &Node) -> Option<Diagnostic> {
    let is_in_one_file = matches!((&before.origin, &after.origin), (Origin::Text(one, _), Origin::Text(other, _)) if Arc::ptr_eq(one, other));
    (is_in_one_file && !before.is_absent() && before.inline() != after.inline()).then(|| {
        let message = format!("this value is not played, since [set] in the same file gives `{path}` another");
        Diagnostic::warning(Warning::Overruled, &before.origin, message).help("keep only one of the two")
    })
}

/// Under `[set]`, `a.b = 1` without quotes is a path too. Only a table in braces is a value.
fn flatten<'a>(table: &'a Node, parent: &str, changes: &mut Vec<(String, &'a Node)>) {
    for (key, node) in table.entries() {
        let in_braces = node.origin.written().is_some_and(|written| written.starts_with('{'));
        if node.is_table() && !in_braces {
            flatten(node, &child_key(parent, key), changes);
        } else {
            changes.push((child_key(parent, key), node));
        }
    }
}
