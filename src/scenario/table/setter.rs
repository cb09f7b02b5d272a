//! Carries out a table's `set`, row by row.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::block::{Block, Columns};
use super::declaration::Declaration;
use super::fields::{Field, Fields, Source};
use super::naming::{Named, Naming};
use super::setting::Setting;
use super::template::{Piece, Template, no_such_key};
use crate::scenario::format::SCENARIO;
use crate::scenario::names::name_from;
use crate::scenario::node::{Node, Value};
use crate::scenario::numbers::range_in;
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{
    Cell, Commas, Loose, Reader, Row, Sheet, Units, compound_form, insert_once, key_path_of, values_in,
};
use crate::scenario::{Diagnostic, Origin, Problems};

#[derive(Clone, Copy)]
struct Filled<'a> {
    row: &'a Row,
    field: &'a Field,
    cell: &'a Cell,
}

impl Filled<'_> {
    /// The reader takes a row, and a struct's field is in none.
    fn as_row(self) -> Row {
        Row { number: self.row.number, cells: vec![(self.field.column, self.cell.clone())], width: 0 }
    }

    fn is_zero(self) -> bool {
        self.cell.plain_number() == Some(0.0)
    }
}

impl Setting {
    /// The numbers of its series that the row has anything for, or just `None` if it names no series.
    fn numbers(&self, fields: &Fields, cells: &FxHashMap<usize, Filled>) -> BTreeSet<Option<u32>> {
        let series: Vec<_> = self.sources.iter().filter(|source| matches!(source, Source::Series(_))).collect();
        let number_of = |&place: &usize| {
            let number = fields.all[place].number;
            series.iter().any(|series| series.at(number) == Some(place)).then_some(number)
        };
        if series.is_empty() { [None].into() } else { cells.keys().filter_map(number_of).collect() }
    }
}

pub struct Setter<'a, 'b> {
    pub table: &'a Declaration,
    pub sheet: &'a Sheet,
    pub block: &'a Block<'a>,
    pub commas: &'a Commas<'a>,
    pub reader: &'a mut Reader<'b>,
    pub naming: &'a mut Naming,
    /// What has been set, from the top of the scenario.
    pub tree: &'a mut Node,
}

impl<'a> Setter<'a, '_> {
    /// Stops once it has set more than `room` values, and returns their number.
    pub fn set_all(&mut self, room: usize, problems: &mut Problems) -> usize {
        let Block { columns, entries, .. } = self.block;
        let (fields, mut count, mut name_above) = (&columns.fields, 0, None);
        let is_long_form = columns.is_long_form();
        for &row in entries.iter().filter(|_| !columns.settings.is_empty()) {
            if count > room || problems.has_had_enough() {
                break;
            }
            if problems.note(self.commas.refuse_overlong(row, &self.table.name, row.cells[0].0)).is_none() {
                continue;
            }
            let filled = fields.cells(row).filter(|(_, cell)| cell.text() != Some("None") || !self.table.lacks_none);
            let mut cells: FxHashMap<_, _> =
                filled.map(|(place, cell)| (place, Filled { row, field: &fields.all[place], cell })).collect();
            let name =
                cells.iter().find(|(_, it)| Some(it.field.column) == columns.name).map(|(place, it)| (*place, *it));
            name_above = name.or(name_above);
            // In long form, a name is often written only in the first of its rows.
            cells.extend(name_above.filter(|_| is_long_form));
            let mistakes = problems.count();
            for setting in &columns.settings {
                for number in setting.numbers(fields, &cells) {
                    let found = setting.sources.iter().map(|source| cells.get(&source.at(number)?).copied());
                    count += problems.note(self.set(setting, row, &found.collect::<Vec<_>>())).unwrap_or(0);
                }
                // The other settings would only repeat the mistake.
                if problems.count() > mistakes {
                    break;
                }
            }
        }
        count
    }

    /// `cells` has an entry for each of the template's headings.
    fn set(&mut self, setting: &Setting, row: &Row, cells: &[Option<Filled<'a>>]) -> Result<usize, Diagnostic> {
        let template = &setting.template;
        let (in_path, in_value) = cells.split_at(template.in_path);
        let lacks = |beside: Filled, place: usize| {
            let (has, lacks) = (&beside.field.heading, &template.headings[place]);
            Diagnostic::error(
                &self.sheet.origin(row, beside.field.column),
                format!("this row has `{has}`, but no `{lacks}`"),
            )
        };
        let Some(first_value) = in_value.iter().flatten().next() else {
            let named = in_path.last().copied().flatten().filter(|it| setting.needs_value && !it.is_zero());
            return named.map_or(Ok(0), |item| Err(lacks(item, template.in_path)));
        };
        // A pair that is not in use is often filled with zeros.
        let is_unnamed =
            in_path.iter().any(|cell| cell.is_none_or(Filled::is_zero)) || in_value.iter().any(Option::is_none);
        let is_unused = is_unnamed && in_value.iter().flatten().all(|cell| cell.is_zero());
        if is_unused {
            return Ok(0);
        }
        let cells: Vec<Filled> = (cells.iter().enumerate())
            .map(|(place, cell)| cell.ok_or_else(|| lacks(*first_value, place)))
            .collect::<Result<_, _>>()?;

        let (parts, shape) = self.path(template, &cells)?;
        // A row for `nothing` has a weight, and whatever fills its other columns.
        if parts.array_windows().any(|pair| *pair == ["per_roll", "nothing"]) {
            return Ok(0);
        }
        let Some(mut value) = self.value(template, &cells, &parts.join("."), shape)? else { return Ok(0) };
        value.key_origin = self.origin(cells[template.in_path.saturating_sub(1)]);
        let count = values_in(&value);
        let earlier = parts.iter().try_fold(&mut *self.tree, |node, part| node.get_mut(part));
        match (earlier.map(|node| &mut node.value), &mut value.value, shape) {
            (Some(Value::List(items)), Value::List(more), Shape::List(_)) => items.append(more),
            _ => insert_once(self.tree, &SCENARIO, "", &parts, value)?,
        }
        Ok(count)
    }

    fn origin(&self, filled: Filled) -> Origin {
        self.sheet.origin(filled.row, filled.field.column)
    }

    fn path(&mut self, template: &Template, cells: &[Filled]) -> Result<(Vec<String>, &'static Shape), Diagnostic> {
        let (mut parts, mut shape) = (Vec::<String>::new(), &SCENARIO);
        for part in &template.path {
            let cell = part.iter().find_map(|piece| if let Piece::Cell(at) = piece { Some(cells[*at]) } else { None });
            let origin = cell.map_or(template.origin.clone(), |cell| self.origin(cell));
            let joined = |of_cell: &dyn Fn(&str) -> String| {
                let text = |piece: &Piece| match piece {
                    Piece::Text(text) => Ok(text.clone()),
                    Piece::Cell(at) => cells[*at].cell.label().map(|label| of_cell(&label)),
                };
                let joined: Result<String, String> = part.iter().map(text).collect();
                joined.map_err(|what| Diagnostic::error(&origin, format!("this name is {what}")))
            };
            match (compound_form(shape), cell) {
                (Some(outer @ (Shape::Definitions(_, _, inner) | Shape::Mapping(inner))), Some(cell)) => {
                    let named = Named::under(parts.last().map_or("", String::as_str), outer);
                    parts.push(match part.len() {
                        1 => self.naming.name(cell.cell, named, &origin, &mut self.reader.camel)?,
                        _ => named.completed(name_from(&joined(&name_from)?)),
                    });
                    shape = inner;
                }
                _ => {
                    let written = joined(&str::to_string)?;
                    let found = key_path_of(&written, shape, &mut self.reader.camel);
                    let (more, inner) = found.ok_or_else(|| no_such_key(&parts.join("."), &written, shape, &origin))?;
                    parts.extend(more);
                    shape = inner;
                }
            }
        }
        Ok((parts, shape))
    }

    fn value(
        &mut self,
        template: &Template,
        cells: &[Filled],
        key: &str,
        shape: &'static Shape,
    ) -> Result<Option<Node>, Diagnostic> {
        let first = cells[template.in_path];
        if let [Piece::Cell(_)] = template.value[..] {
            let mut units = self.declared_units(first).unwrap_or_else(|| Units::of_heading(&first.field.series));
            // Beside a weight for dropping nothing, `Prob` is a weight too.
            let Columns { settings, .. } = &self.block.columns;
            let sets_nothing =
                settings.iter().any(|it| it.template.path.ends_with(&[vec![Piece::Text("nothing".into())]]));
            units.is_chance &= !sets_nothing && !self.block.columns.reads("loot.nothing");
            self.reader.doubts.extend(self.commas.doubt(first.row, first.field.column, key, shape));
            return self.reader.cell(&first.as_row(), first.field.column, key, shape, &units);
        }
        let mut text = String::new();
        for piece in &template.value {
            match piece {
                Piece::Text(written) => text += written,
                Piece::Cell(at) => text += &self.term(cells[*at])?,
            }
        }
        let node = Node::new(Value::Text(text), self.origin(first));
        Ok(Some(if let Shape::List(_) = shape { node.with(Value::List(vec![node.clone()])) } else { node }))
    }

    fn declared_units(&self, filled: Filled) -> Option<Units> {
        self.table.units.of(&filled.field.heading).or_else(|| self.table.units.of(&filled.field.series))
    }

    /// The cell as a part of an effect or a formula.
    fn term(&mut self, filled: Filled) -> Result<String, Diagnostic> {
        let heading = &filled.field.series;
        let share = Some(Units::of_heading(heading)).filter(|units| units.out_of.is_some());
        let units = self.declared_units(filled).or(share).unwrap_or_else(|| Units::after_name(heading));
        Ok(match self.reader.loose(&filled.as_row(), filled.field.column, heading, &units)? {
            Some(Loose::Number(number)) => number.to_string(),
            Some(Loose::Text(text)) if let Some([low, high]) = range_in(text) => format!("roll({low}, {high})"),
            Some(Loose::Text(formula)) if formula.contains(['<', '>', '=', '*']) => format!("({formula})"),
            Some(Loose::Text(label)) => name_from(label),
            None => String::new(),
        })
    }
}
