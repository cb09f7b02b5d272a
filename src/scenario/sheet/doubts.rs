//! Gathers what there is to say about cells that were read, and keeps it to a screenful.

use super::chances::Chances;
use crate::scenario::node::Node;
use crate::scenario::{Diagnostic, Origin, Warning};
use crate::words::counted;

/// For each kind, so that a kind that the scenario allows cannot crowd out another.
const MOST_OF_A_KIND: usize = 10;

#[derive(Default)]
pub struct Doubts {
    /// Each kind's first warnings, and how many there were in all.
    kinds: Vec<(Vec<Diagnostic>, usize)>,
    pub(super) chances: Chances,
}

impl Doubts {
    pub fn add(&mut self, doubt: Diagnostic) {
        let kind = |doubt: &Diagnostic| (doubt.warning, doubt.is_doubt);
        match self.kinds.iter_mut().find(|(kept, _)| kind(&kept[0]) == kind(&doubt)) {
            Some((kept, count)) => {
                *count += 1;
                kept.extend((*count <= MOST_OF_A_KIND).then_some(doubt));
            }
            None => self.kinds.push((vec![doubt], 1)),
        }
    }

    /// `tree` is the scenario with the sheets in it.
    pub fn into_warnings(mut self, tree: &Node) -> impl Iterator<Item = Diagnostic> + use<> {
        let chances = self.chances.doubts(tree);
        self.extend(chances);
        self.kinds.into_iter().flat_map(|(mut kept, count)| {
            if let Some(last) = kept.last_mut().filter(|_| count > MOST_OF_A_KIND) {
                last.help.push(format!("the same goes for {}", counted(count - MOST_OF_A_KIND, "more cell")));
            }
            kept
        })
    }
}

impl Extend<Diagnostic> for Doubts {
    fn extend<T: IntoIterator<Item = Diagnostic>>(&mut self, doubts: T) {
        doubts.into_iter().for_each(|doubt| self.add(doubt));
    }
}

pub fn point_groups(key: &str, text: &str, [read, grouped]: [f64; 2], origin: &Origin) -> Diagnostic {
    let message = format!("`{text}` for `{key}` can mean {read}, or {grouped} in German formatting");
    let unmistakable = if text.ends_with('0') { read.to_string() } else { format!("{read}0") };
    Diagnostic::doubt(Warning::PointGroups, origin, message).help(format!("write {unmistakable} or {grouped}"))
}
