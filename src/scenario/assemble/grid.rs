//! The grid: which tier each cell is in, the order of sale, and what is owned at the start.

use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::cursor::At;
use crate::model::{Cell, Grid, MilestoneKind, Party, PriceTier, Square, Value};
use crate::words::some_of;

#[derive(Clone, Copy)]
struct Board {
    cols: u32,
    rows: u32,
    free_within: u64,
}

struct Ring<'a> {
    name: &'a str,
    within: u64,
}

fn shown(square: Square) -> String {
    format!("\"{}\" ({})", square.key(), square.label())
}

impl<'a> Builder<'a> {
    /// Without its prices, which may name its milestones.
    pub(super) fn grid(&mut self) -> Option<Grid> {
        let at = Some(self.root.at("grid")).filter(|grid| grid.is_table())?;
        let full_unlock = self.milestones.add("full_unlock".into(), MilestoneKind::FullUnlock);
        let paid_in = self.names.resources.value(&at.at("paid_in"), self.problems).unwrap_or(0.into());
        let [Some(cols), Some(rows), Some(free_within)] =
            ["cols", "rows", "free_within"].map(|key| at.get(key).whole())
        else {
            self.scope.has_gaps = true;
            return None;
        };
        let board = Board { cols: cols as u32, rows: rows as u32, free_within };
        let tiers = self.price_tiers(&at, board);
        let place_of = |square: Square| tiers.partition_point(|tier| !square.is_within(tier.within));
        let tier_of = |square: Square| tiers.get(place_of(square));
        let sequence = self.sequence(&at, board, |square| tier_of(square).map(|tier| (tier.within, tier.name)));
        let purchased = self.purchased(&at.at("purchased"), board);
        let cell = |square: Square| Cell {
            square,
            tier: place_of(square),
            owned_at_start: purchased.contains(&square),
            milestone: self
                .milestones
                .add(format!("cell.{}", square.label().to_lowercase()), MilestoneKind::Cell(square)),
        };
        Some(Grid {
            cols: board.cols,
            rows: board.rows,
            paid_in,
            tiers: tiers.iter().map(|tier| PriceTier { name: tier.name.into(), cost: Vec::new() }).collect(),
            cells: sequence.into_iter().map(cell).collect(),
            full_unlock,
        })
    }

    pub(super) fn price_grid(&mut self, mut grid: Grid) -> Grid {
        for tier in &mut grid.tiers {
            let value = self.value(&self.root.find("grid.tiers").at(&tier.name).at("cost"));
            tier.cost = vec![self.price_in(grid.paid_in, Party::Grid, value.unwrap_or(Value::Fixed(0.0)))];
        }
        grid
    }

    /// Narrowest first. Empty if any of them could not be read.
    fn price_tiers(&mut self, grid: &At<'a>, board: Board) -> Vec<Ring<'a>> {
        let at = grid.at("tiers");
        let tier = |(name, at): (&'a str, At)| Some(Ring { name, within: at.get("within").whole()? });
        let Some(mut tiers) = at.named().map(tier).collect::<Option<Vec<_>>>().filter(|_| !at.is_invalid()) else {
            return Vec::new();
        };
        tiers.sort_by_key(|tier| tier.within);
        for pair in tiers.windows(2).filter(|pair| pair[0].within == pair[1].within) {
            let does = format!("is the same as that of the tier `{}`, so a cell would have two prices", pair[0].name);
            self.refuse(&at.at(pair[1].name).at("within"), &does);
        }
        let covered = tiers.last().map_or(0, |tier| tier.within).max(board.free_within);
        if let Some(square) = Grid::squares(board.cols, board.rows).find(|square| !square.is_within(covered)) {
            let help =
                format!("add a tier such as tiers.outer = {{ within = {}, cost = 100 }}", board.cols.max(board.rows));
            self.refuse_with(
                if at.is_absent() { grid } else { &at },
                &format!("has no tier that holds the cell {}", shown(square)),
                help,
            );
        }
        tiers
    }

    /// Every cell that is not free, even where the list leaves one out.
    fn sequence(&mut self, grid: &At, board: Board, tier_of: impl Fn(Square) -> Option<(u64, &'a str)>) -> Vec<Square> {
        let at = grid.at("sequence");
        let errors_before = self.problems.count();
        let (mut sequence, mut seen) = (Vec::new(), FxHashSet::default());
        let (mut widest, mut in_order) = (None, true);
        for item in at.listed() {
            let Some(square) = self.square(&item, board) else { continue };
            if square.is_within(board.free_within) {
                self.refuse_with(
                    &item,
                    &format!("is {}, which is free", shown(square)),
                    "list only cells that are for sale",
                );
            } else if !seen.insert(square) {
                self.refuse(&item, &format!("lists {} a second time", shown(square)));
            } else {
                sequence.push(square);
                if let (Some((within, tier)), Some((wider_within, wider))) = (tier_of(square), widest)
                    && within < wider_within
                    && std::mem::take(&mut in_order)
                {
                    let does =
                        format!("is {} of the tier `{tier}`, after a cell of the wider tier `{wider}`", shown(square));
                    self.refuse_with(&item, &does, "finish each tier before entering a wider one");
                }
                widest = widest.max(tier_of(square));
            }
        }
        let for_sale = Grid::squares(board.cols, board.rows).filter(|square| !square.is_within(board.free_within));
        let missing: Vec<Square> = for_sale.filter(|square| !seen.contains(square)).collect();
        let all_read = !at.is_invalid() && !at.items().iter().any(|item| item.is_invalid());
        if !missing.is_empty() && all_read {
            let does = format!("leaves out {}", some_of(missing.iter().copied().map(shown), 12, "and"));
            let help = "list every cell that is not free, once, in the order of sale";
            let error = crate::scenario::Diagnostic::error(
                if at.is_absent() { grid.place() } else { &at.key_origin },
                format!("`{}` {does}", at.key),
            );
            // A mistyped key also leaves a cell out, which is no second mistake.
            if missing.len() > self.problems.count() - errors_before {
                self.problems.add(error.help(help));
            }
        }
        sequence.extend(missing);
        sequence
    }

    fn purchased(&mut self, at: &At, board: Board) -> FxHashSet<Square> {
        match at.items() {
            [only] if only.text() == Some("all") => Grid::squares(board.cols, board.rows).collect(),
            _ => at.listed().filter_map(|item| self.square(&item, board)).collect(),
        }
    }

    fn square(&mut self, at: &At, board: Board) -> Option<Square> {
        let key = at.text()?;
        let Some((col, row)) =
            key.split_once(',').and_then(|(col, row)| col.parse::<i64>().ok().zip(row.parse::<i64>().ok()))
        else {
            let labelled =
                Grid::squares(board.cols, board.rows).find(|square| square.label().eq_ignore_ascii_case(key));
            let help = match labelled {
                Some(square) => format!("did you mean \"{}\"?", square.key()),
                None => "write the column and the row, both from 0, as in \"2,0\"".into(),
            };
            self.refuse_with(at, &format!("is \"{key}\", which is not a cell's key"), help);
            return None;
        };
        let inside = |place: i64, size: u32| u32::try_from(place).ok().filter(|&place| place < size);
        let square = inside(col, board.cols).zip(inside(row, board.rows)).map(|(col, row)| Square { col, row });
        if square.is_none() {
            let help = format!("columns run from 0 to {}, and rows from 0 to {}", board.cols - 1, board.rows - 1);
            self.refuse_with(at, &format!("is \"{key}\", which is off the {}×{} board", board.cols, board.rows), help);
        }
        square
    }
}
