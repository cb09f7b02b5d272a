//! Families: tables of like things, each of which has what is written under `[each.NAME]`.
//!
//! A family's files become its `rows` in the scenario's tree, where a cell is changed like any other value. [`Families`]
//! reads those rows, and `assemble` writes each rule out for each member.

mod blame;
mod book;
mod changes;
mod contents;
mod data;
mod edits;
mod files;
mod headings;
mod inputs;
mod levels;
mod members;
mod parts;
mod paths;
mod sheet;
mod table;
mod terms;

pub(super) use self::blame::once_per_rule;
pub(super) use self::book::FamilySheets;
pub use self::book::{COPY_MARK, copy_tab};
pub(super) use self::changes::changed_rows;
pub(super) use self::data::{Cells, Content, FamilyData, Row};
pub(super) use self::files::FamilyFiles;
pub(super) use self::inputs::{ListedCell, rows_toml};
pub(super) use self::members::{Bound, Families, Family, MemberId, Unnamed};
pub(super) use self::paths::{look_up, set};
pub use self::table::{FamilyCell, FamilyTable};
pub(super) use self::terms::price_in;
pub use self::terms::{MemberTerm, TermKind};

/// Those of the scenario's sections that a family has too.
pub(super) const SECTIONS: [&str; 8] =
    ["formulas", "variables", "resources", "targets", "events", "purchases", "milestones", "measures"];
