//! A line of text with cells in it, which keep their tone and their source.

use super::cell::Cell;

#[derive(Clone, Debug, Default)]
pub struct Sentence(pub Vec<Span>);

#[derive(Clone, Debug)]
pub enum Span {
    /// Backticks enclose names.
    Text(String),
    Cell(Cell),
    Bold(Sentence),
}

impl Sentence {
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn bold(words: impl Into<Self>) -> Self {
        Self(vec![Span::Bold(words.into())])
    }
}

impl<T: Into<String>> From<T> for Sentence {
    fn from(text: T) -> Self {
        Self(vec![Span::Text(text.into())])
    }
}

impl From<Cell> for Sentence {
    fn from(cell: Cell) -> Self {
        Self(vec![Span::Cell(cell)])
    }
}
