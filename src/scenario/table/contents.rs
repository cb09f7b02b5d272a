//! Reads one table whole: its blocks, its rows and its `set`, with the doubts that they raise.

use super::block::{Block, Column};
use super::declaration::{Declaration, Rows};
use super::fields::is_called;
use super::naming::is_display_text;
use super::rows::RowReader;
use super::setter::Setter;
use super::{Placed, TableReader, lists, summaries};
use crate::model::limits;
use crate::scenario::format::SCENARIO;
use crate::scenario::node::{Node, Value};
use crate::scenario::sheet::{CamelCase, Cell, Commas, Reader, Row, Sheet, lone_form, number_kind, settle, values_in};
use crate::scenario::{Diagnostic, Problems, Warning, normal};
use crate::words::whole;

impl TableReader {
    /// What the table puts where. `None` if its headings are wrong, or it is empty or too large.
    pub(super) fn contents(
        &mut self,
        table: &Declaration,
        sheet: &Sheet,
        camel: &mut CamelCase,
        problems: &mut Problems,
    ) -> Option<Vec<Placed>> {
        let blocks = self.blocks(table, sheet, camel, problems)?;
        let has_entries = blocks.iter().any(|block| makes_entries(table, block));
        if has_entries {
            self.doubt_rows(table, sheet, &blocks);
        }
        let mut reader = Reader::new(sheet, &sheet.rows, blocks.iter().flat_map(numbers_in), &mut self.doubts);
        (reader.ignored, reader.camel) = (&table.ignored, std::mem::take(camel));
        let (mut rows, mut tree) = (RowReader::new(table, sheet, reader, &mut self.naming), Node::empty_table());
        for block in &blocks {
            let commas = Commas::new(sheet, block.header, block.rows, |column| block.columns.is_read(column));
            let mistakes = problems.count();
            for row in block.entries.iter().filter(|_| makes_entries(table, block)) {
                if problems.has_had_enough() || self.values > limits::TABLE_VALUES {
                    break;
                }
                let Some((name, entry)) = rows.read(row, block, &commas, problems) else { continue };
                self.values += values_in(&entry);
                self.bare_rows.extend(bare_row(table, block, row, &name, &entry).map(|it| (name.clone(), it)));
                rows.found.push((name, entry));
            }
            if problems.count() == mistakes {
                let (reader, naming) = (&mut rows.reader, &mut *rows.naming);
                let mut setter = Setter { table, sheet, block, commas: &commas, reader, naming, tree: &mut tree };
                self.values += setter.set_all(limits::TABLE_VALUES.saturating_sub(self.values), problems);
            }
        }
        *camel = std::mem::take(&mut rows.reader.camel);
        if self.values > limits::TABLE_VALUES {
            let most = whole(limits::TABLE_VALUES as u64);
            let message = format!("the tables hold more than the limit of {most} values in all");
            problems.add(Diagnostic::error(&table.file_origin, message));
        }
        if self.values > limits::TABLE_VALUES || problems.has_had_enough() {
            return None;
        }

        let placed = |into, rows, is_set| Placed { into, into_origin: table.into_origin.clone(), rows, is_set };
        let rows = Node::new(rows.gather(problems), table.into_origin.clone());
        let mut all: Vec<_> = has_entries.then(|| placed(table.into.clone(), rows, false)).into_iter().collect();
        problems.note(settle(&mut tree, &SCENARIO))?;
        if let Value::Table(sections) = tree.value {
            all.extend(sections.into_iter().map(|(section, rows)| placed(vec![section], rows, true)));
        }
        Some(all)
    }

    fn blocks<'a>(
        &mut self,
        table: &Declaration,
        sheet: &'a Sheet,
        camel: &mut CamelCase,
        problems: &mut Problems,
    ) -> Option<Vec<Block<'a>>> {
        let first = sheet.rows.first()?;
        let blocks = sheet.blocks(|row| !sheet.is_json() && table.is_header_again(row, first));
        let blocks = blocks.map(|(header, rows)| Block::of(table, sheet, header, rows, camel));
        let blocks: Vec<Block> = problems.note(blocks.collect::<Result<_, _>>())?;
        let one_each = blocks.iter().filter(|block| makes_entries(table, block) && block.columns.settings.is_empty());
        problems.note(within_limit(table, one_each.map(|block| block.entries.len()).sum()))?;
        self.doubts.extend(blocks.iter().flat_map(|block| numbered_comments(sheet, block)));
        if blocks.iter().all(|block| block.entries.is_empty()) {
            let message = format!("{} has no rows, so it changes nothing", sheet.names[0]);
            self.doubts.add(Diagnostic::warning(Warning::NoChange, &table.file_origin, message));
            return None;
        }

        let fields = blocks.iter().flat_map(|block| &block.columns.fields.all);
        let mut headings: Vec<String> =
            fields.flat_map(|field| [field.heading.clone(), field.series.clone()]).collect();
        headings.sort();
        headings.dedup();
        table.units.refuse_unused(&headings, problems);
        for renamed in &table.renamed {
            let forms = headings.iter().flat_map(|heading| [heading, heading.split('.').next().unwrap_or(heading)]);
            if !forms.into_iter().any(|heading| is_called(heading, &renamed.heading)) {
                let message = format!("{} has no such column, so nothing there sets `{}`", sheet.names[0], renamed.key);
                self.doubts.add(Diagnostic::warning(Warning::MissingColumn, &renamed.written.key_origin, message));
            }
        }
        let offer = blocks.iter().find_map(|block| block.columns.with_own_chances.clone());
        self.with_own_chances.extend(offer.map(|offer| (sheet.names[1].clone(), offer)));
        Some(blocks)
    }

    fn doubt_rows(&mut self, table: &Declaration, sheet: &Sheet, blocks: &[Block]) {
        if table.rows == Rows::Items {
            self.doubts.extend(lists::doubt(table, sheet, blocks));
        }
        for (label, doubt) in summaries::doubts(table, sheet, blocks) {
            match table.rows {
                Rows::Things(_) => self.summaries.push((normal(&label), doubt)),
                _ => self.doubts.add(doubt),
            }
        }
    }
}

/// Where a declared `set` reads all that there is, the first column may only number the rows.
fn makes_entries(table: &Declaration, block: &Block) -> bool {
    table.set.is_empty() || block.columns.has_keys()
}

/// The cells that may show which decimal mark the sheet uses.
fn numbers_in<'a>(block: &'a Block) -> impl Iterator<Item = &'a Cell> {
    let takes_number = |column| match block.columns.get(column) {
        Some(Column::Key(key)) => lone_form(key.shape).and_then(number_kind).is_some(),
        other => matches!(other, Some(Column::Set)),
    };
    block
        .entries
        .iter()
        .flat_map(|row| &row.cells)
        .filter(move |(column, _)| takes_number(*column))
        .map(|(_, cell)| cell)
}

fn bare_row(table: &Declaration, block: &Block, row: &Row, name: &str, entry: &Node) -> Option<Diagnostic> {
    let Rows::Things(noun) = table.rows else { return None };
    let has_values = || block.header.cells.iter().any(|&(column, _)| block.columns.is_read(column));
    (entry.is_table() && row.cells.len() == 1 && has_values()).then(|| {
        let message = format!("this row has only a name, so it adds a {noun} `{name}` that nothing else speaks of");
        // With punctuation, it is as likely a sentence.
        let is_doubt = block.columns.label(row).is_some_and(|label| is_display_text(&label));
        let warning = Diagnostic { is_doubt, ..Diagnostic::warning(Warning::BareRow, &entry.key_origin, message) };
        warning.help("if it is a title or a note, start it with #")
    })
}

/// Rows such as `#3`, which a `#` may number as well as comment out.
fn numbered_comments<'a>(sheet: &'a Sheet, block: &'a Block) -> impl Iterator<Item = Diagnostic> + 'a {
    block.rows.iter().filter_map(|row| {
        let column = [block.columns.name?, block.columns.first]
            .into_iter()
            .find(|&at| row.get(at).is_some_and(Cell::is_comment))?;
        let label = row.text(column)?;
        let name = label.strip_prefix('#').filter(|name| name.starts_with(|first: char| first.is_ascii_digit()))?;
        row.cells.iter().any(|&(column, _)| block.columns.is_read(column)).then(|| {
            let message = format!("`{label}` can mean a comment, or the row called {name}");
            Diagnostic::doubt(Warning::NumberedComment, &sheet.origin(row, column), message)
                .help(format!("write `// {name}` for a comment, or leave out the # for a row"))
        })
    })
}

fn within_limit(table: &Declaration, rows: usize) -> Result<(), Diagnostic> {
    let [count, most] = [rows, table.most_rows].map(|count| whole(count as u64));
    let message = format!("this table has {count} rows, past the limit of {most} for `{}`", table.into.join("."));
    if rows > table.most_rows { Err(Diagnostic::error(&table.file_origin, message)) } else { Ok(()) }
}
