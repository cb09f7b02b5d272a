//! Which numbers are moved.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::file_system::real_path;
use crate::scenario::{Diagnostic, Origin, Problems, Scenario, SheetPath, Tunable, normal, relative_path};

pub struct Request<'a> {
    pub metric: &'a str,
    pub only: &'a [String],
    pub from: &'a [PathBuf],
    /// Whether to move the numbers that nobody wrote, too.
    pub defaults: bool,
    /// How far to move each number, as a share of it.
    pub by: f64,
    /// The policy whose metric the others' are divided by.
    pub relative_to: Option<&'a str>,
}

/// Also gives how many defaults were left out. A family's cells move only where `--only` or `--from` asks for them.
pub fn chosen_inputs(scenario: &Scenario, request: &Request) -> Result<(Vec<Tunable>, usize), Problems> {
    let mut problems = Problems::default();
    let files = named_files(scenario, request, &mut problems);
    let is_in_those_files = |origin: &Origin| files.iter().any(|(file, tab)| origin.is_in(file, tab.as_deref()));
    let (mut inputs, mut left_out) = (Vec::new(), 0);
    if request.only.is_empty() {
        inputs = scenario.tunables_with_cells(|cell| is_in_those_files(cell.origin()));
        if !request.defaults && request.from.is_empty() && inputs.iter().any(Tunable::is_written) {
            left_out = inputs.extract_if(.., |input| !input.is_written()).count();
        }
    }
    for path in request.only {
        let mut below = under(scenario, &normal(path.trim_end_matches(".*")));
        if below.is_empty() {
            below.extend(problems.note(scenario.tunable(path, &Origin::argument("--only", path))));
        }
        inputs.append(&mut below);
    }
    let mut known = FxHashSet::default();
    inputs.retain(|input| {
        (request.from.is_empty() || is_in_those_files(&input.origin)) && known.insert(input.key.clone())
    });
    if inputs.is_empty() && problems.count() == 0 {
        let error = Diagnostic::error(&Origin::Default, "--only and --from leave no number to move");
        problems.add(error.help("`sim values` lists each number with the file that sets it"));
    }
    problems.or((inputs, left_out))
}

fn under(scenario: &Scenario, path: &str) -> Vec<Tunable> {
    let (prefix, mut inputs) = (format!("{path}."), scenario.tunables_with_cells(|cell| cell.is_under(path)));
    inputs.retain(|input| input.is_a_cell() || input.key.starts_with(&prefix));
    inputs
}

/// Each file that `--from` names, as origins call it, with its tab.
fn named_files(scenario: &Scenario, request: &Request, problems: &mut Problems) -> Vec<(String, Option<String>)> {
    let mut files = Vec::new();
    for file in request.from {
        let paths = [file.clone(), scenario.folder().join(file)].map(|path| SheetPath::new(path, None));
        let tab = paths.iter().find_map(|path| path.sheet.clone());
        let meant = paths.map(|path| real_path(&path.file));
        match scenario.files().iter().find(|read| real_path(read).is_some() && meant.contains(&real_path(read))) {
            Some(read) => files.push((relative_path(read, scenario.folder()), tab)),
            None => {
                let shown = file.display().to_string();
                let error = Diagnostic::error(
                    &Origin::argument("--from", &shown),
                    format!("{shown} is not one of this scenario's files"),
                );
                problems.add(error.suggest(&shown, scenario.files().iter().map(|read| read.display().to_string())));
            }
        }
    }
    files
}
