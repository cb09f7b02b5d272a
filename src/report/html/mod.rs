//! Lays a document out as an offline page: one file, with no script. `maud` escapes all text.

mod lines;
mod map;
mod page;
mod pictures;
mod rows;
mod text;
mod timeline;

pub use self::page::{blocks, render, style};
pub(super) use self::pictures::{figure_with, legend};
pub(super) use self::text::cell;
