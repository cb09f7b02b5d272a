//! Files, overrides and sheets become a model, or diagnostics that point at the line.
//!
//! Files are merged into one tree of [`Node`]s, each of which remembers where it was written. The tree is held against
//! the format's description in `format`, and then built into a [`Game`](crate::model::Game).

mod assemble;
mod backslashes;
mod comments;
mod conform;
mod diagnostic;
mod disk;
mod draft;
mod family;
mod format;
mod json_schema;
mod key_path;
mod layers;
mod leaf;
mod like;
mod loaded;
mod names;
mod node;
mod numbers;
mod origin;
mod parse;
mod resolved;
mod rewrite;
mod shape;
mod sheet;
mod shorthand;
mod table;
mod tactics;
mod text;
mod values;
mod variants;
mod warning;

pub use assemble::find_metric;
pub use diagnostic::{Diagnostic, Problems};
pub use disk::Snapshot;
pub use draft::{Draft, Override};
pub use family::{COPY_MARK, FamilyCell, FamilyTable, MemberTerm, TermKind, copy_tab};
pub use json_schema::json_schema;
pub use loaded::Scenario;
pub use names::{continues_name, nearest, normal};
pub use numbers::number_in;
pub use origin::Origin;
pub use rewrite::{Rewritten, rewrite};
pub use sheet::{DataRow, DataSheet, SheetPath, VALUES_TAB};
pub use tactics::Tactics;
pub use text::{relative_path, shown_path};
pub use values::{Input, Scale, Tunable};
pub use variants::Variants;
pub use warning::Warning;
