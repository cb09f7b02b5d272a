//! One entry of a table's `set`, matched to the columns of a block.

use std::collections::BTreeSet;

use super::fields::{Fields, Source};
use super::template::Template;
use crate::scenario::Diagnostic;
use crate::scenario::sheet::Sheet;

/// A template, with the fields that its headings stand for in one block.
pub struct Setting {
    pub template: Template,
    pub sources: Vec<Source>,
    /// Whether a row that has the path's cells must have the value too.
    pub needs_value: bool,
}

impl Setting {
    pub fn of(template: Template, fields: &Fields, sheet: &Sheet) -> Result<Self, Diagnostic> {
        let source = |heading: &String| {
            fields.source(heading).ok_or_else(|| {
                let error =
                    Diagnostic::error(&template.origin, format!("{} has no column `{heading}`", sheet.names[0]));
                error.suggest(heading, fields.all.iter().map(|field| &field.series).collect::<BTreeSet<_>>())
            })
        };
        let sources = template.headings.iter().map(source).collect::<Result<_, _>>()?;
        Ok(Self { template, sources, needs_value: false })
    }

    pub fn needing_value(self, needs_value: bool) -> Self {
        Self { needs_value, ..self }
    }

    /// The places of the fields that it reads.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().flat_map(Source::places)
    }

    /// Whether its path starts with the row's name, and goes on to another cell or to a list.
    pub fn is_long_form(&self, fields: &Fields, name: Option<usize>) -> bool {
        let has_more = self.template.in_path > 1 || self.template.in_path == 1 && self.template.value.len() > 1;
        has_more && matches!(self.sources[0], Source::One(place) if Some(fields.all[place].column) == name)
    }

    pub fn has_series(&self) -> bool {
        self.sources.iter().any(|source| matches!(source, Source::Series(_)))
    }
}
