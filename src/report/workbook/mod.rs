//! One xlsx workbook: pages to read, charts, values to edit, and the tables that the CSV files hold.
//!
//! `run` and `studies` say what goes into a [`Book`]. Only the other modules know the library that writes it.

mod book;
mod cells;
mod charts;
mod page;
mod plot;
mod run;
pub mod studies;
mod tables;

pub use self::book::{Book, Rendered};
pub use self::run::run;
