//! A declaration's `units`: what the bare numbers of some columns are in.

use super::heading::squashed;
use super::units::{DECLARED_UNITS, Units, without_unit};
use crate::scenario::leaf::mismatch;
use crate::scenario::node::{Node, child_key};
use crate::scenario::{Diagnostic, Origin, Problems};
use crate::words::{listed, quoted};

#[derive(Default)]
pub struct ColumnUnits(Vec<Declared>);

struct Declared {
    /// Squashed.
    heading: String,
    units: Units,
    key: String,
    origin: Origin,
}

impl ColumnUnits {
    /// `node` is the value of `key`, and may be absent.
    pub fn read(node: &Node, key: &str, problems: &mut Problems) -> Self {
        if !node.is_absent() && !node.is_table() {
            problems.add(mismatch(node, key, "a table, such as { Wait = \"seconds\" }"));
        }
        let declared = node.entries().filter_map(|(heading, unit)| {
            let key = child_key(key, heading);
            let units = unit.text().and_then(Units::declared);
            let wrong = || mismatch(unit, &key, &listed(DECLARED_UNITS.iter().copied().map(quoted), "or"));
            let units = problems.note(units.ok_or_else(wrong))?;
            Some(Declared { heading: squashed(heading), units, key, origin: unit.key_origin.clone() })
        });
        Self(declared.collect())
    }

    /// `Cost` also stands for `Cost 1`, `Cost.2` and `Cost (s)`.
    pub fn of(&self, heading: &str) -> Option<Units> {
        let found = forms(heading).into_iter().find_map(|form| self.0.iter().find(|it| it.heading == form));
        found.map(|declared| declared.units)
    }

    /// A unit that misses its column would leave seconds to be played as minutes.
    pub fn refuse_unused(&self, headings: &[String], problems: &mut Problems) {
        let all: Vec<String> = headings.iter().filter(|_| !self.0.is_empty()).flat_map(|it| forms(it)).collect();
        for Declared { heading, key, origin, .. } in self.0.iter().filter(|it| !all.contains(&it.heading)) {
            let error = Diagnostic::error(origin, format!("`{key}` names no column"));
            problems.add_with(|| error.suggest(heading, headings));
        }
    }
}

fn forms(heading: &str) -> [String; 3] {
    let bare = squashed(without_unit(heading).unwrap_or(heading));
    let unnumbered = bare.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.').into();
    [squashed(heading), bare, unnumbered]
}
