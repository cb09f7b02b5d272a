//! A block of a table, and what each of its columns is for: naming the rows, holding a key, serving `set`, or nothing.

use super::fields::Fields;
use super::setting::Setting;
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{Row, Units};

pub struct Key {
    /// The path under the row's entry, which is empty for the entry itself.
    pub parts: Vec<String>,
    pub shape: &'static Shape,
    pub units: Units,
}

pub enum Column {
    Key(Key),
    /// `set` reads it.
    Set,
    Ignored,
}

pub struct Columns {
    /// The leftmost column that holds anything.
    pub first: usize,
    /// The column that names each row. A list may do without.
    pub name: Option<usize>,
    /// The column of ids in front of that.
    pub id: Option<usize>,
    /// In order.
    pub(super) headed: Vec<(usize, Column)>,
    pub fields: Fields,
    pub settings: Vec<Setting>,
    /// The declaration to offer if the loot's numbers turn out to be chances.
    pub with_own_chances: Option<String>,
}

/// A row of headings, and what is under it.
pub struct Block<'a> {
    pub header: &'a Row,
    pub rows: &'a [Row],
    pub columns: Columns,
    /// The rows that are no comments.
    pub entries: Vec<&'a Row>,
}

impl Columns {
    pub fn get(&self, column: usize) -> Option<&Column> {
        self.headed.binary_search_by_key(&column, |&(at, _)| at).ok().map(|place| &self.headed[place].1)
    }

    pub fn key(&self, column: usize) -> Option<&Key> {
        if let Some(Column::Key(key)) = self.get(column) { Some(key) } else { None }
    }

    pub fn is_read(&self, column: usize) -> bool {
        matches!(self.get(column), Some(Column::Key(_) | Column::Set))
    }

    /// What the row's first column says, if anything.
    pub fn label(&self, row: &Row) -> Option<String> {
        row.get(self.name?)?.label().ok()
    }

    fn keys(&self) -> impl Iterator<Item = &Key> {
        self.headed.iter().filter_map(|(_, column)| if let Column::Key(key) = column { Some(key) } else { None })
    }

    pub fn has_keys(&self) -> bool {
        self.keys().next().is_some()
    }

    /// Whether a column holds this key of a row, or a part of it.
    pub fn reads(&self, path: &str) -> bool {
        let parts: Vec<String> = path.split('.').map(Into::into).collect();
        self.keys().any(|key| key.parts.starts_with(&parts))
    }

    /// Whether `set` reads the names, and takes a row for each item rather than a pair of columns.
    pub fn is_long_form(&self) -> bool {
        self.settings.iter().any(|setting| setting.is_long_form(&self.fields, self.name) && !setting.has_series())
    }
}
