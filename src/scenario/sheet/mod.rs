//! Spreadsheets of any format and locale: the one reader of their cells, and value sheets, which change a scenario.
//!
//! `delimited`, `json` and `workbook` make a [`Sheet`] of a file, and a [`Reader`] makes a value of a cell, for the key
//! that it belongs to. `edits` does so for a value sheet, and `scenario::table` for the game's own tables.

mod cells;
mod chances;
mod column_units;
mod commas;
mod compound;
mod data;
mod delimited;
mod doubts;
mod edits;
mod grid;
mod heading;
mod json;
mod kind;
mod looks;
mod loose;
mod notation;
mod number;
mod package;
mod path;
mod reader;
mod refusals;
mod rounding;
mod tabs;
mod type_rows;
mod units;
mod unreal;
mod workbook;
mod xls_formats;

pub(super) use self::cells::{Cell, Layout, Row, Sheet};
pub(super) use self::column_units::ColumnUnits;
pub(super) use self::commas::Commas;
pub(super) use self::compound::{ENDS, insert, insert_once, settle, values_in};
pub use self::data::{DataRow, DataSheet};
pub(super) use self::delimited::span_of_cell;
pub(super) use self::doubts::Doubts;
pub use self::edits::VALUES_TAB;
pub(super) use self::edits::{moved, read_edits, same, shown};
pub(super) use self::heading::{CamelCase, is_among, key_path_of, squashed, words_of};
pub(super) use self::kind::{NumberKind, compound_form, lone_form, number_kind, refuses_zero};
pub(super) use self::loose::{Loose, range_in};
pub(super) use self::number::{Readings, is_digits, to_15_digits};
pub use self::path::SheetPath;
pub(super) use self::reader::Reader;
pub(super) use self::refusals::{as_date, as_formula};
pub(super) use self::units::{DECLARED_UNITS, Units, without_unit};
pub(super) use self::unreal::{structs_in, without_localization};
