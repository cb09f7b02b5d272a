//! Which numbers are moved.

use std::path::{Path, PathBuf};

use crate::scenario::{Diagnostic, Origin, Problems, Scenario, SheetPath, Tunable, normal, relative_path};

pub struct Request<'a> {
    pub metric: &'a str,
    pub only: &'a [String],
    pub from: &'a [PathBuf],
    /// Whether to move the numbers that nobody wrote, too.
    pub defaults: bool,
    /// How far to move each number, as a share of it.
    pub by: f64,
}

/// Also gives how many defaults were left out.
pub fn chosen_inputs(scenario: &Scenario, request: &Request) -> Result<(Vec<Tunable>, usize), Problems> {
    let (all, mut problems) = (scenario.tunables(), Problems::default());
    let is_written = |input: &&Tunable| !input.origin.is_default();
    let takes_defaults = request.defaults || !request.from.is_empty() || !all.iter().any(|input| is_written(&input));
    let (mut inputs, mut left_out) = (Vec::new(), 0);
    if request.only.is_empty() {
        inputs.extend(all.iter().filter(|input| takes_defaults || is_written(input)).cloned());
        left_out = all.len() - inputs.len();
    }
    for path in request.only {
        let prefix = format!("{}.", normal(path.trim_end_matches(".*")));
        let below: Vec<Tunable> = all.iter().filter(|input| input.key.starts_with(&prefix)).cloned().collect();
        let named = below
            .is_empty()
            .then(|| problems.note(scenario.tunable(path, &Origin::argument("--only", path))))
            .flatten();
        for input in below.into_iter().chain(named) {
            inputs.extend(inputs.iter().all(|known| known.key != input.key).then_some(input));
        }
    }
    let mut holders = Vec::new();
    for file in request.from {
        let real = |path: &Path| path.canonicalize().ok();
        let paths = [file.clone(), scenario.folder().join(file)].map(|path| SheetPath::new(path, None));
        let tab = paths.iter().find_map(|path| path.sheet.clone());
        let meant = paths.map(|path| real(&path.file));
        match scenario.files().iter().find(|read| real(read).is_some() && meant.contains(&real(read))) {
            Some(read) => holders.push((relative_path(read, scenario.folder()), tab)),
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
    let is_from = |(file, tab): &(String, Option<String>), input: &Tunable| input.origin.is_in(file, tab.as_deref());
    inputs.retain(|input| request.from.is_empty() || holders.iter().any(|holder| is_from(holder, input)));
    if inputs.is_empty() && problems.count() == 0 {
        let error = Diagnostic::error(&Origin::Default, "--only and --from leave no number to move");
        problems.add(error.help("`sim values` lists each number with the file that sets it"));
    }
    problems.or((inputs, left_out))
}
