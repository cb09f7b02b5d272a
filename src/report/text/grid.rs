//! The board: what it costs, in what order, and what is next.

use crate::model::{Game, Grid};
use crate::report::document::{Block, Document, Table};
use crate::words::{counted, whole};

pub fn describe(game: &Game, grid: &Grid) -> Document {
    let (currency, next) = (&game.resources[grid.paid_in].name, grid.for_sale().next());
    let mut board = Table::new([""], 1..=grid.cols);
    for row in grid.board() {
        let letter: String = row.iter().flat_map(|(square, _)| square.label().chars().next()).take(1).collect();
        let square = |&(_, place): &(_, Option<usize>)| match place.map(|place| (place + 1, &grid.cells[place])) {
            None => "free".into(),
            Some((_, cell)) if cell.owned_at_start => "owned".into(),
            Some((order, cell)) => format!("#{order}: {}", whole(cell.cost)),
        };
        board.add([letter], row.iter().map(square));
    }
    let mut order = Table::new(["Order", "Cell", "Key", "Tier", "State"], ["Price", "Total to pay"]);
    let mut total = 0_i128;
    for (cell, place) in grid.cells.iter().zip(1..) {
        let is_next = next.is_some_and(|next| next.square == cell.square);
        let state = if cell.owned_at_start {
            "owned"
        } else if is_next {
            "next"
        } else {
            "hidden"
        };
        total += if cell.owned_at_start { 0 } else { i128::from(cell.cost) };
        let so_far = if cell.owned_at_start { String::new() } else { whole(total) };
        order.add(
            [format!("#{place}"), cell.square.label(), cell.square.key(), cell.tier.clone(), state.into()],
            [whole(cell.cost), so_far],
        );
    }
    let ending = match next {
        None => "The grid is fully unlocked.".into(),
        Some(cell) => format!(
            "Next is {} (\"{}\"), for {} {currency}. Unlocking {} costs {} {currency} in all.",
            cell.square.label(),
            cell.square.key(),
            whole(cell.cost),
            counted(grid.for_sale().count(), "more cell"),
            whole(total),
        ),
    };
    let title = Block::Title(format!("{}: a {}×{} grid, paid in {currency}", game.name, grid.cols, grid.rows));
    let order = (!grid.cells.is_empty()).then_some(Block::Table(order));
    [title, Block::Table(board)].into_iter().chain(order).chain([Block::Text(ending)]).collect()
}
