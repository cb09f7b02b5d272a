//! What a report says, apart from how it is laid out.

use super::cell::Cell;
use super::chart::{Board, Chart, HeatMap};
use super::map::Map;
use super::sentence::Sentence;
use super::timeline::Timeline;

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
    /// The other formats leave these out.
    OnPage(PageBlock),
}

#[derive(Clone, Debug)]
pub enum PageBlock {
    /// With a link to it at the top. One without a body is left out.
    Section {
        title: String,
        body: Document,
    },
    Folded {
        title: String,
        body: Document,
        open: bool,
    },
    /// Pictures and tables beside each other. If they are `small`, more fit in a row.
    Abreast {
        blocks: Document,
        small: bool,
    },
    /// Blocks that stay under each other, as one of those that are abreast.
    Stacked(Document),
    Chart(Box<Chart>),
    Board(Board),
    HeatMap(HeatMap),
    Map(Map),
    Timeline(Timeline),
    Sentences(Vec<Sentence>),
    /// Keys with their values, in columns.
    Values(Vec<(String, String)>),
}

impl From<PageBlock> for Block {
    fn from(block: PageBlock) -> Self {
        Self::OnPage(block)
    }
}

impl From<Chart> for Block {
    fn from(chart: Chart) -> Self {
        PageBlock::Chart(Box::new(chart)).into()
    }
}

pub fn section(title: impl Into<String>, body: Document) -> Block {
    PageBlock::Section { title: title.into(), body }.into()
}

/// A part with a heading. Where a page has many such, each folds away.
pub fn part(title: &str, folded: bool, body: Document) -> Document {
    match folded {
        true => vec![PageBlock::Folded { title: title.into(), body, open: false }.into()],
        false => [vec![Block::Heading(title.into())], body].concat(),
    }
}

pub fn abreast(blocks: impl IntoIterator<Item = impl Into<Block>>) -> Block {
    PageBlock::Abreast { blocks: blocks.into_iter().map(Into::into).collect(), small: false }.into()
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// A terminal keeps a line break after a colon, to save width.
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

/// The stretches of a text, each with whether backticks enclose it.
pub fn stretches(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let backticks = text.matches('`').count();
    text.split('`').enumerate().map(move |(place, stretch)| (stretch, place % 2 == 1 && place < backticks))
}
