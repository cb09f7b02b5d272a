//! One cell of a table: a number or a text, and what else a format may show of it.

use std::fmt;

use crate::words::Number;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Doubtful,
    Bad,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub content: Content,
    /// A share of the players, which follows in brackets.
    pub share: Option<f64>,
    pub tone: Tone,
    /// The policy and the metric under which `metrics.csv` has this number.
    pub source: Option<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub enum Content {
    #[default]
    Empty,
    Text(String),
    Number(Number),
}

impl Cell {
    pub fn toned(content: impl Into<Self>, tone: Tone) -> Self {
        Self { tone, ..content.into() }
    }

    /// Followed by the share of players that it is about, unless that is all or none.
    pub fn with_share(self, share: f64) -> Self {
        Self { share: (share != 0.0 && share != 1.0).then_some(share), ..self }
    }

    /// What follows the content.
    pub fn brackets(&self) -> String {
        self.share.map(|share| format!(" ({})", Number::percent(share))).unwrap_or_default()
    }
}

impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => out.write_str(text),
            Self::Number(number) => number.fmt(out),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.content, self.brackets())
    }
}

impl From<Number> for Cell {
    fn from(number: Number) -> Self {
        Self { content: Content::Number(number), ..Self::default() }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { content: Content::Text(text), ..Self::default() }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}
