//! The language of expressions, effects and policy lines.

mod functions;
mod lexer;
mod parser;
mod read;
mod scope;

pub use lexer::{ParseError, Span, Token, tokens};
pub use parser::Parser;
pub use scope::{Meaning, NEEDS_A_CALENDAR, Scope, Typed};
