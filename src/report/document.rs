//! What a report says, apart from how it is laid out.

use std::fmt;

use crate::words::Number;

pub type Document = Vec<Block>;

/// In `Text`, `Note`, `Alert` and `List`, backticks enclose names. Everywhere else, all text is literal.
#[derive(Clone, Debug)]
pub enum Block {
    Title(String),
    Heading(String),
    Text(String),
    /// Small print.
    Note(String),
    /// Something that must not be overlooked.
    Alert(String),
    List(Vec<String>),
    Command(String),
    Table(Table),
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many columns on the left hold words. The others hold numbers.
    pub labels: usize,
}

impl Table {
    pub fn new<L: ToString, N: ToString>(
        labels: impl IntoIterator<Item = L>,
        numbers: impl IntoIterator<Item = N>,
    ) -> Self {
        let mut header: Vec<String> = labels.into_iter().map(|label| label.to_string()).collect();
        let labels = header.len();
        header.extend(numbers.into_iter().map(|label| label.to_string()));
        Self { header, rows: Vec::new(), labels }
    }

    /// Whether its rows are too long for a phone.
    pub fn is_wordy(&self) -> bool {
        let length = |row: &Vec<Cell>| row.iter().map(|cell| cell.to_string().len()).sum::<usize>();
        self.labels > 2 || self.header.len() - self.labels > 4 || self.rows.iter().any(|row| length(row) > 80)
    }

    pub fn add<L: Into<Cell>, N: Into<Cell>>(
        &mut self,
        labels: impl IntoIterator<Item = L>,
        numbers: impl IntoIterator<Item = N>,
    ) {
        self.rows.push(labels.into_iter().map(Into::into).chain(numbers.into_iter().map(Into::into)).collect());
    }
}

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
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.content {
            Content::Empty => {}
            Content::Text(text) => out.write_str(text)?,
            Content::Number(number) => number.fmt(out)?,
        }
        self.share.map_or(Ok(()), |share| write!(out, " ({})", Number::percent(share)))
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

/// The stretches of a text, each with whether backticks enclose it.
pub fn stretches(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let backticks = text.matches('`').count();
    text.split('`').enumerate().map(move |(place, stretch)| (stretch, place % 2 == 1 && place < backticks))
}
