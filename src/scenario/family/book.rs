//! Finds the families' sheets in a workbook that `sim` wrote and is given back.
//!
//! Each has a hidden copy, which holds the cells as the scenario's files had them, so that only edits count. The copy's
//! first row is [`COPY_MARK`], the family, the name of its sheet and any heading of its levels.

use std::path::Path;

use super::edits::{Edits, Returned};
use crate::scenario::disk::Disk;
use crate::scenario::names::normal;
use crate::scenario::node::Node;
use crate::scenario::sheet::{Layout, Row, Sheet, SheetPath, VALUES_TAB};
use crate::scenario::text::{relative_path, shown_path};
use crate::scenario::{Diagnostic, Origin, Problems};

pub const COPY_MARK: &str = "# --values compares a family's sheet with this copy. Leave it as it is.";

/// The name of the hidden sheet for the family at this place, from 0.
pub fn copy_tab(place: usize) -> String {
    format!("was {}", place + 1)
}

struct EveryRow;

impl Layout for EveryRow {
    fn find_header(&self, rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)> {
        rows.next().map(|row| (row.number, 1))
    }

    fn no_header(&self) -> String {
        "a family's sheet in it is empty".into()
    }

    fn several(&self, sheets: &str) -> String {
        format!("the sheets {sheets} have the same name")
    }
}

#[derive(Default)]
pub struct FamilySheets {
    pub edits: Edits,
    /// Whether the path names one family's sheet, and so no value sheet.
    pub is_one_of_them: bool,
}

impl FamilySheets {
    /// What they change in `tree`. `folder` is the scenario's.
    pub fn read(path: &SheetPath, folder: &Path, tree: &Node, disk: &mut Disk, problems: &mut Problems) -> Self {
        let (tabs, mut found, mut with_copies) = (path.tabs(), Self::default(), Vec::new());
        let mut read = |tab: &str| -> Result<Sheet, Diagnostic> {
            SheetPath { sheet: Some(tab.into()), ..path.clone() }.read(&EveryRow, folder, &Origin::Default, disk)
        };
        let is_asked_for = |tab: &str| path.sheet.as_deref().is_none_or(|wanted| normal(wanted) == normal(tab));
        let is_its_file = |family: &str, tab: &str| {
            let mut rows = tree.get("each").get(family).get("rows").entries();
            rows.next().is_some_and(|(_, row)| row.key_origin.is_in(&relative_path(&path.file, folder), Some(tab)))
        };
        for copy in tabs.iter().filter(|tab| tab.strip_prefix("was ").is_some_and(|it| it.parse::<usize>().is_ok())) {
            let Some(mut was) = read(copy).ok().filter(|was| was.rows.len() > 1) else { continue };
            let about = was.rows.remove(0);
            let [Some(COPY_MARK), Some(family), Some(tab), level] = [0, 1, 2, 3].map(|at| about.text(at)) else {
                continue;
            };
            with_copies.push(family.to_string());
            found.is_one_of_them |= path.sheet.is_some() && is_asked_for(tab);
            if !is_asked_for(tab) || is_its_file(family, tab) {
                continue;
            }
            if !tabs.iter().any(|other| normal(other) == normal(tab)) {
                let message =
                    format!("{} has lost the sheet `{tab}`, with the cells of `each.{family}`", shown_path(&path.file));
                problems.add(only_values(Diagnostic::error(&Origin::Default, message).help("give it back its name")));
            } else if let Some(now) = problems.note(read(tab)) {
                problems.note(found.edits.add(Returned { family, tab, level, was, now }, tree));
            }
        }
        let is_without_a_copy = |tab: &&String| {
            let has_cells = !tree.get("each").get(tab).get("rows").is_absent();
            has_cells && is_asked_for(tab) && !with_copies.contains(tab) && !is_its_file(tab, tab)
        };
        for tab in tabs.iter().filter(|_| tabs.iter().any(|tab| tab == VALUES_TAB)).filter(is_without_a_copy) {
            let file = shown_path(&path.file);
            let message = format!("{file} has lost the hidden sheet that tells which cells of `{tab}` were edited");
            let help = format!("to take all of them, write file = \"{file}#{tab}\" under [each.{tab}]");
            problems.add(only_values(Diagnostic::error(&Origin::Default, message).help(help)));
        }
        found
    }
}

fn only_values(error: Diagnostic) -> Diagnostic {
    error.help(format!("to pass over the families, add --sheet \"{VALUES_TAB}\""))
}
