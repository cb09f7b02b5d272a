//! Puts changed numbers into a scenario's own files, each where it was written, and leaves every other byte.
//!
//! A number can be written in many ways, and what a cell means depends on its sheet. So nothing here is trusted: `notation`
//! guesses at each new text, and a guess counts only once the files load as exactly the scenario that is wanted.

mod file;
mod notation;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use self::file::Rewritten;
use self::file::{Splice, TextFile};
use self::notation::{Medium, NewNumber};
use super::disk::Snapshot;
use super::sheet::span_of_cell;
use super::text::relative_path;
use super::{Input, Origin, Override, Problems, Scenario};

/// One change, and the ways to write it that have not failed yet, the likeliest first.
struct Pending<'a> {
    change: &'a Override,
    origin: Origin,
    guesses: Vec<Guess>,
}

enum Guess {
    InPlace(PathBuf, Splice),
    /// New lines in the scenario's own file, for what is written nowhere, or shares its place with another value.
    Added,
}

struct Rewriter<'a> {
    saved: &'a Scenario,
    wanted: &'a Scenario,
    snapshot: &'a Snapshot,
    files: BTreeMap<PathBuf, TextFile>,
}

/// `wanted` is `saved` with further overrides, and `saved` is what `load` makes of `snapshot`. Nothing is written yet. On
/// failure, a sentence for each obstacle.
pub fn rewrite(
    saved: &Scenario,
    wanted: &Scenario,
    snapshot: &Snapshot,
    load: impl Fn(&Snapshot) -> Result<Vec<Input>, Problems>,
) -> Result<Vec<Rewritten>, Vec<String>> {
    let mut rewriter = Rewriter { saved, wanted, snapshot, files: BTreeMap::new() };
    let (mut pending, mut obstacles) = (Vec::new(), Vec::new());
    for change in &wanted.overrides()[saved.overrides().len()..] {
        match rewriter.pending(change) {
            Ok(one) => pending.push(one),
            Err(obstacle) => obstacles.push(format!("`{}` {obstacle}.", change.key)),
        }
    }
    let (before, expected) = (saved.inputs(), wanted.inputs());
    while obstacles.is_empty() {
        let files = rewriter.rewritten(&pending).map_err(|obstacle| vec![obstacle])?;
        let outcome = load(&files.iter().fold(snapshot.clone(), |all, file| all.with(&file.path, &file.bytes)));
        let wrong = outcome.as_ref().map(|found| differing(found, &expected));
        if wrong.as_ref().is_ok_and(Vec::is_empty) {
            return Ok(files);
        }
        let blamed = match wrong {
            Ok(keys) => blamed_for_values(&pending, &keys, &before),
            Err(problems) => blamed_for_mistakes(&pending, problems),
        };
        if blamed.is_empty() {
            obstacles.push("Written into the files, these numbers would not give the game that is shown.".into());
        }
        for place in blamed {
            let Pending { change, origin, guesses } = &mut pending[place];
            guesses.remove(0);
            let obstacle = || format!("`{}` cannot be written at {} as this number.", change.key, origin.shown_place());
            obstacles.extend(guesses.is_empty().then(obstacle));
        }
    }
    Err(obstacles)
}

/// The keys that only one side has, or that have another value on each. Going there and back between units may leave noise.
fn differing<'a>(found: &'a [Input], expected: &'a [Input]) -> Vec<&'a str> {
    let mut sides: BTreeMap<&str, [Option<&Input>; 2]> = BTreeMap::new();
    for (side, inputs) in [found, expected].into_iter().enumerate() {
        inputs.iter().for_each(|input| sides.entry(&input.key).or_default()[side] = Some(input));
    }
    let are_equal = |one: &Input, other: &Input| match one.number().zip(other.number()) {
        Some((one, other)) => (one - other).abs() <= 1e-14 * one.abs(),
        None => one.text == other.text,
    };
    sides.retain(|_, [one, other]| !one.zip(*other).is_some_and(|(one, other)| are_equal(one, other)));
    sides.into_keys().collect()
}

/// Those whose own value is wrong, or else those that share their place with one that is.
fn blamed_for_values(pending: &[Pending], wrong: &[&str], before: &[Input]) -> Vec<usize> {
    let own = places_of(pending, |it| wrong.contains(&it.change.key.as_str()));
    let bystanders = before.iter().filter(|input| wrong.binary_search(&input.key.as_str()).is_ok());
    let shared: Vec<_> = bystanders.filter_map(|input| input.origin.cell()).collect();
    if own.is_empty() { places_of(pending, |it| it.origin.cell().is_some_and(|it| shared.contains(&it))) } else { own }
}

/// Those on a line or in a cell with a mistake, or else those in the same sheet, whose decimal mark they may have upset.
fn blamed_for_mistakes(pending: &[Pending], problems: &Problems) -> Vec<usize> {
    let mistakes = || problems.errors().iter().map(|error| &error.origin);
    let own = places_of(pending, |it| mistakes().any(|at| at.place() == it.origin.place()));
    let is_in_its_sheet = |it: &Pending| {
        matches!(it.origin, Origin::Cell(..)) && mistakes().any(|at| at.source_name() == it.origin.source_name())
    };
    if own.is_empty() { places_of(pending, is_in_its_sheet) } else { own }
}

fn places_of(pending: &[Pending], fits: impl Fn(&Pending) -> bool) -> Vec<usize> {
    (0..pending.len()).filter(|&place| fits(&pending[place])).collect()
}

impl Rewriter<'_> {
    fn pending<'c>(&mut self, change: &'c Override) -> Result<Pending<'c>, String> {
        let number = |scenario: &Scenario, key: &str| scenario.tunable(key, &Origin::Default).ok();
        let written = number(self.saved, &change.key).filter(|old| !old.origin.is_default());
        let Some((old, new)) = written.zip(number(self.wanted, &change.key)) else {
            return Ok(Pending { change, origin: Origin::Default, guesses: vec![Guess::Added] });
        };
        let (path, span, medium) = self.place_of(&old.origin)?;
        let number = NewNumber { old: old.value, new: new.value, medium };
        let is_the_upper_end = change.key.ends_with(".max");
        let in_place = number.guesses(&self.file(&path)?.text[span.clone()], is_the_upper_end).into_iter();
        let in_place = in_place.map(|(part, text)| {
            Guess::InPlace(path.clone(), Splice { span: span.start + part.start..span.start + part.end, text })
        });
        let guesses: Vec<Guess> = in_place.chain((medium == Medium::Text).then_some(Guess::Added)).collect();
        Ok(Pending { change, origin: old.origin, guesses })
    }

    /// On failure, the end of a sentence about the key.
    fn place_of(&mut self, origin: &Origin) -> Result<(PathBuf, Range<usize>, Medium), String> {
        let path =
            self.saved.files().iter().find(|file| relative_path(file, self.saved.folder()) == origin.source_name());
        let lost = || format!("could not be found at {}", origin.shown_place());
        match (origin, path) {
            (Origin::Text(source, span), Some(path)) if source.is_file => {
                Ok((path.clone(), self.file(path)?.span_like(&source.text, span).ok_or_else(lost)?, Medium::Text))
            }
            (&Origin::Cell(_, cell), Some(path)) => {
                let separator = self.snapshot.separator(path).ok_or_else(lost)?;
                let span = span_of_cell(&self.file(path)?.text, separator, cell).ok_or_else(lost)?;
                Ok((path.clone(), span, Medium::Cell { separator: separator.into() }))
            }
            (Origin::Cell(..), None) => Err(format!("lives in a workbook, at {}", origin.shown_place())),
            _ => Err(format!("is given on the command line, by {}", origin.source_name())),
        }
    }

    fn file(&mut self, path: &Path) -> Result<&TextFile, String> {
        if !self.files.contains_key(path) {
            let file = self.snapshot.bytes(path).and_then(|bytes| TextFile::new(path, bytes));
            self.files.insert(path.into(), file.ok_or_else(|| format!("is in {}, which is not text", path.display()))?);
        }
        Ok(&self.files[path])
    }

    /// With the likeliest guess for each change.
    fn rewritten(&mut self, pending: &[Pending]) -> Result<Vec<Rewritten>, String> {
        let mut edits: BTreeMap<&Path, (Vec<Splice>, Vec<&Override>)> = BTreeMap::new();
        for Pending { change, guesses, .. } in pending {
            match guesses.first() {
                Some(Guess::InPlace(path, splice)) => edits.entry(path).or_default().0.push(splice.clone()),
                _ => edits.entry(self.saved.path()).or_default().1.push(change),
            }
        }
        let rewrite = |(path, (splices, added)): (&Path, (_, Vec<_>))| {
            let unsafe_to_change = || format!("{} cannot be changed without harm to its encoding.", path.display());
            self.file(path)?.rewritten(splices, &added).ok_or_else(unsafe_to_change)
        };
        edits.into_iter().map(rewrite).collect()
    }
}
