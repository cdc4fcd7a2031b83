//! How learners choose: by what is in front of them, with no thought for the other hands.

use super::Choice;
use crate::dominoes::{Board, Tile, TileSet};

/// Looks at the tile alone, and sheds the heaviest.
pub fn heaviest(choice: &Choice) -> u32 {
    choice.mv.tile().map_or(0, Tile::pips)
}

/// Looks at its hand and the table, but remembers nothing: takes points, sheds doubles, keeps
/// tiles to follow with and leaves few for others.
pub fn at_a_glance(choice: &Choice, board: &Board, mut hand: TileSet) -> u32 {
    let Some(tile) = choice.mv.tile() else { return 0 };
    let fitting = choice.ends.fitting();
    let shut_out = Tile::COUNT - fitting.without(hand).without(board.laid()).len();
    hand.remove(tile);
    let followers = hand.within(fitting).len().min(3);
    4 * choice.points()
        + tile.pips()
        + 8 * u32::from(tile.is_double())
        + (6 * followers + 2 * shut_out) as u32
}
