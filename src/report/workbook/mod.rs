//! One xlsx workbook: documents to read, charts, values to edit, and the tables that the CSV files hold.

mod book;
mod cells;
mod charts;
mod families;
mod page;
mod tables;

pub use self::book::{Book, Rendered};
