//! How learners choose: by what is in front of them, with no thought for the other hands.
//!
//! Each habit gives its liking for a move, in pips.

use pipseed_rules::dominoes::{Board, Tile, TileSet};

use super::Choice;

/// How much a learner wants to be rid of a double.
const DOUBLE: u32 = 8;
const POINT: u32 = 4;
/// The liking for each tile left in the hand that could be played next.
const FOLLOW_UP_BONUS: u32 = 6;
/// The liking for each tile that no other seat could answer with.
const BLOCKING_BONUS: u32 = 2;

/// Sheds pips, and thinks of nothing else.
pub fn heaviest(choice: &Choice) -> u32 {
    choice.mv.tile().map_or(0, Tile::pips)
}

/// Looks at the tile alone, and sheds doubles and heavy tiles.
pub fn by_the_tile(choice: &Choice) -> u32 {
    heaviest(choice) + DOUBLE * u32::from(choice.mv.tile().is_some_and(Tile::is_double))
}

/// Also looks at its hand and the table, but remembers no move: keeps tiles to follow with and
/// leaves few for others.
pub fn at_a_glance(choice: &Choice, board: &Board, mut hand: TileSet) -> u32 {
    let Some(tile) = choice.mv.tile() else { return 0 };
    let set = board.rules().set();
    let fitting = choice.ends.fitting().within(set);
    let shut_out = set.len() - fitting.without(hand).without(board.laid()).len();
    hand.remove(tile);
    let followers = hand.within(fitting).len().min(3);
    by_the_tile(choice) + FOLLOW_UP_BONUS * followers as u32 + BLOCKING_BONUS * shut_out as u32
}

/// Also adds up the ends where they score, and takes the points.
pub fn counting(choice: &Choice, board: &Board, hand: TileSet) -> u32 {
    at_a_glance(choice, board, hand) + POINT * choice.points
}
