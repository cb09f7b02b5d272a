//! The language of expressions, effects and policy lines.

mod aggregates;
mod cells;
mod functions;
mod lexer;
mod names;
mod parser;
mod read;
mod scope;

pub use lexer::{ParseError, Span, Token, tokens};
pub use parser::Parser;
pub use scope::{Meaning, NEEDS_A_CALENDAR, Scope, Typed};
