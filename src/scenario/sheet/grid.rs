//! A workbook's cells as they are gathered, and what merging and number formats do to them.

use calamine::Dimensions;

use super::cells::{Cell, Room, Row};
use super::looks::Format;

#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    room: Room,
}

impl Grid {
    pub fn put(&mut self, number: usize, column: usize, cell: Option<Cell>) -> Result<(), String> {
        let Some(cell) = cell else { return Ok(()) };
        self.room.take(&cell)?;
        match self.rows.last_mut().filter(|last| last.number == number) {
            Some(last) => set(last, column, cell),
            None => self.rows.push(Row { number, cells: vec![(column, cell)], width: 0 }),
        }
        Ok(())
    }

    pub fn apply_format(&mut self, area: &Dimensions, format: Format) {
        for row in rows_in(&mut self.rows, area) {
            let first = row.place_of(area.start.1 as usize).unwrap_or_else(|next| next);
            for (_, cell) in row.cells[first..].iter_mut().take_while(|(column, _)| *column <= area.end.1 as usize) {
                *cell = match (&*cell, format) {
                    (&Cell::Number(number), Format::Percent) => Cell::Percent(number),
                    (&Cell::Number(number), Format::Labelled(units)) => Cell::Labelled(number, units.into()),
                    (&Cell::Moment(days), Format::Stopwatch { most_days }) if days < most_days => Cell::of_days(days),
                    _ => continue,
                };
            }
        }
    }

    /// A merged cell counts for each cell that it covers. One that starts its row and runs across is a title.
    pub fn fill(&mut self, area: &Dimensions) -> Result<(), String> {
        let (rows, left) = (rows_in(&mut self.rows, area), area.start.1 as usize);
        let Some(top) = rows.first().filter(|top| top.number == area.start.0 as usize + 1) else { return Ok(()) };
        let Some(cell) = top.get(left).cloned() else { return Ok(()) };
        let right = if top.place_of(left) == Ok(0) { left } else { area.end.1 as usize };
        for row in rows {
            for column in left..=right {
                self.room.take(&cell)?;
                set(row, column, cell.clone());
            }
        }
        Ok(())
    }
}

fn rows_in<'a>(rows: &'a mut [Row], area: &Dimensions) -> &'a mut [Row] {
    let first = rows.partition_point(|row| row.number <= area.start.0 as usize);
    let count = rows[first..].partition_point(|row| row.number <= area.end.0 as usize + 1);
    &mut rows[first..first + count]
}

fn set(row: &mut Row, column: usize, cell: Cell) {
    match row.place_of(column) {
        Ok(place) => row.cells[place].1 = cell,
        Err(place) => row.cells.insert(place, (column, cell)),
    }
}
