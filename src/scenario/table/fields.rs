//! What `set` can speak of: a block's columns, the fields of structs in them, and series such as `Item1`, `Item2`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::scenario::sheet::{Cell, Row, squashed, structs_in, without_unit};

pub struct Field {
    /// `Item1`, or `Loot.1.Item` in an array of structs.
    pub heading: String,
    /// The heading without its number, if it has one.
    pub series: String,
    pub number: Option<u32>,
    pub column: usize,
    pub is_in_struct: bool,
}

/// What a heading in `set` stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    One(usize),
    /// A field for each number.
    Series(FxHashMap<u32, usize>),
}

pub struct Fields {
    pub all: Vec<Field>,
    by_column: FxHashMap<usize, usize>,
    /// By the number of the row.
    in_structs: FxHashMap<usize, Vec<(usize, Cell)>>,
}

impl Field {
    fn new(heading: String, column: usize, is_in_struct: bool) -> Self {
        let (series, number) =
            split_number(&heading).map_or((heading.clone(), None), |(it, number)| (it, Some(number)));
        Self { heading, series, number, column, is_in_struct }
    }
}

/// `Loot.Item` and 2 for `Loot.2.Item`.
pub fn split_number(heading: &str) -> Option<(String, u32)> {
    let (before, rest) = heading.split_at(heading.find(|letter: char| letter.is_ascii_digit())?);
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let series = before.trim_end_matches(['.', ' ', '_', '-', '#']).to_string() + after;
    Some((series, rest[..rest.len() - after.len()].parse().ok()?))
}

/// With or without the heading's unit.
pub fn is_called(heading: &str, wanted: &str) -> bool {
    [Some(heading), without_unit(heading)].into_iter().flatten().any(|form| squashed(form) == squashed(wanted))
}

impl Fields {
    /// A column is split into the fields of its structs if `may_split` its heading, and all its cells are such arrays.
    pub fn of(header: &Row, rows: &[&Row], name: Option<usize>, may_split: impl Fn(&str) -> bool) -> Self {
        let mut fields = Self { all: Vec::new(), by_column: FxHashMap::default(), in_structs: FxHashMap::default() };
        let is_bracketed = |(_, cell): &&(usize, Cell)| cell.text().is_some_and(|text| text.starts_with("(("));
        let bracketed: FxHashSet<usize> =
            rows.iter().flat_map(|row| &row.cells).filter(is_bracketed).map(|it| it.0).collect();
        let unheaded = name.filter(|&name| header.get(name).is_none()).map(|name| (name, "---".to_string()));
        let headings = header.cells.iter().map(|(column, cell)| (*column, cell.label().unwrap_or_else(|what| what)));
        for (column, heading) in unheaded.into_iter().chain(headings) {
            let is_split = bracketed.contains(&column) && may_split(&heading) && fields.split(rows, column, &heading);
            if !is_split {
                fields.by_column.insert(column, fields.all.len());
                fields.all.push(Field::new(heading, column, false));
            }
        }
        fields
    }

    fn split(&mut self, rows: &[&Row], column: usize, heading: &str) -> bool {
        let cells = rows.iter().filter_map(|row| Some((row.number, row.get(column)?)));
        let arrays: Option<Vec<_>> = cells.map(|(row, cell)| Some((row, structs_in(cell.text()?)?))).collect();
        let Some(arrays) = arrays else { return false };
        let mut places = FxHashMap::default();
        for (row, structs) in arrays {
            for (number, (name, cell)) in
                structs.into_iter().zip(1..).flat_map(|(one, n)| one.into_iter().map(move |it| (n, it)))
            {
                let place = *places.entry((number, name)).or_insert_with(|| {
                    let [heading, series] = [format!("{heading}.{number}.{name}"), format!("{heading}.{name}")];
                    self.all.push(Field { heading, series, number: Some(number), column, is_in_struct: true });
                    self.all.len() - 1
                });
                self.in_structs.entry(row).or_default().push((place, cell));
            }
        }
        true
    }

    pub fn in_column(&self, column: usize) -> Option<&Field> {
        self.by_column.get(&column).map(|&place| &self.all[place])
    }

    /// The row's filled cells, each with the place of its field.
    pub fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (usize, &'a Cell)> {
        let own = row.cells.iter().filter_map(|(column, cell)| Some((*self.by_column.get(column)?, cell)));
        own.chain(self.in_structs.get(&row.number).into_iter().flatten().map(|(place, cell)| (*place, cell)))
    }

    pub fn source(&self, wanted: &str) -> Option<Source> {
        let one = self.all.iter().position(|field| is_called(&field.heading, wanted)).map(Source::One);
        one.or_else(|| {
            let members = self.all.iter().enumerate().filter(|(_, field)| is_called(&field.series, wanted));
            let members: FxHashMap<_, _> = members.filter_map(|(place, field)| Some((field.number?, place))).collect();
            (!members.is_empty()).then_some(Source::Series(members))
        })
    }

    /// For each field, whether it has a cell that is text and no number.
    pub fn hold_words(&self, rows: &[&Row]) -> Vec<bool> {
        let mut hold_words = vec![false; self.all.len()];
        for (place, cell) in rows.iter().flat_map(|row| self.cells(row)) {
            hold_words[place] |= cell.text().is_some_and(|text| text.starts_with(char::is_alphabetic));
        }
        hold_words
    }
}

impl Source {
    pub fn at(&self, number: Option<u32>) -> Option<usize> {
        match self {
            Self::One(place) => Some(*place),
            Self::Series(members) => members.get(&number?).copied(),
        }
    }

    pub fn places(&self) -> Vec<usize> {
        match self {
            Self::One(place) => vec![*place],
            Self::Series(members) => members.values().copied().collect(),
        }
    }
}
