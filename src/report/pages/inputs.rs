//! The command that repeats a run, and its inputs, grouped by the file that set them.

use std::collections::BTreeMap;

use crate::report::cell::Cell;
use crate::report::document::{Block, Document, PageBlock, Table, part};
use crate::report::excerpt::{excerpt, rest_note, shortened};
use crate::report::{Commands, RunReport};
use crate::scenario::{FamilyCell, FamilyTable};
use crate::words::{Number, one_line};

const MOST_FROM_A_FILE: usize = 1_500;
const MOST_IN_ALL: usize = 6_000;
const UNFOLDED: usize = 200;
/// Of all families together.
const MOST_CELLS: usize = 12_000;
const MOST_ROWS: usize = 500;
const MOST_COLUMNS: usize = 40;

pub fn section(report: RunReport, commands: &Commands) -> Document {
    let inputs = report.scenario.inputs_but_cells();
    let mut groups: BTreeMap<(bool, &str), Vec<_>> = BTreeMap::new();
    for input in &inputs {
        groups.entry((input.origin.is_default(), input.origin.source_name())).or_default().push(input);
    }
    let most = MOST_FROM_A_FILE.min(MOST_IN_ALL / groups.len().max(1));
    let mut document = vec![
        Block::Text(format!("To repeat this run, from {}:", commands.folder)),
        Block::Command(commands.run(report.game, &report.run.policies())),
    ];
    for ((is_default, file), inputs) in groups {
        let title = if is_default { "Left at their defaults".into() } else { format!("Set by {}", one_line(file)) };
        let (shown, rest) = excerpt(&inputs, most, "more value", "resolved.toml");
        let values = PageBlock::Values(shown.iter().map(|input| (input.key.clone(), shortened(&input.text))).collect());
        let body = [values.into()].into_iter().chain(rest).collect();
        document.extend(part(&title, is_default || inputs.len() > UNFOLDED, body));
    }
    let families = report.scenario.family_tables();
    document.extend(families.iter().flat_map(|family| cells(family, MOST_CELLS / families.len())));
    document
}

fn cells(family: &FamilyTable, most_cells: usize) -> Document {
    let (header, more_columns) = excerpt(family.header(), MOST_COLUMNS, "more column", "resolved.toml");
    let mut table = Table::new(&header[..1], &header[1..]);
    let cell = |cell| match cell {
        FamilyCell::Empty => Cell::default(),
        FamilyCell::Number(number) => Number::exact(number).into(),
        FamilyCell::Text(text) => shortened(&text).into(),
    };
    let rows = family.rows().take((most_cells / header.len()).min(MOST_ROWS));
    table.rows.extend(rows.map(|row| row.into_iter().take(header.len()).map(cell).collect()));
    let more_rows = rest_note(family.row_count() - table.rows.len(), "more row", "resolved.toml");
    let is_long = table.rows.len() * header.len() > UNFOLDED;
    let body = [Block::Table(table)].into_iter().chain(more_rows).chain(more_columns).collect();
    part(&format!("The cells of each {}", family.name), is_long, body)
}
