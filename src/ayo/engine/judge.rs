//! What a search makes of the boards at its horizon.

use super::endgame::Endgames;
use super::network::Network;
use super::packed::Packed;

/// How good a board is for the side to move, in hundredths of a seed.
pub type Value = i32;
pub const SEED: Value = 100;
/// A game won now. Each move that a win is further off takes one from it.
pub const WIN: Value = 10_000;
/// Values beyond this are wins and losses that a search has seen to their end.
pub const DECIDED: Value = WIN - 1000;
/// What it adds to be ahead by the endgame table, over being as far ahead by an estimate.
const SURE: Value = 18 * SEED;

pub trait Judge: Copy + Send + Sync {
    /// Whether the estimates are good enough to search unpromising moves less deeply.
    const IS_TRUSTED: bool;

    fn estimate(self, board: Packed) -> Value;

    /// The value of a board that an endgame table has.
    fn look_up(self, board: Packed) -> Option<Value>;
}

/// Sees only the seeds that have been taken, as a learner does.
#[derive(Clone, Copy)]
pub struct Counting;

impl Judge for Counting {
    const IS_TRUSTED: bool = false;

    #[inline(always)]
    fn estimate(self, board: Packed) -> Value {
        board.lead() * SEED
    }

    #[inline(always)]
    fn look_up(self, _: Packed) -> Option<Value> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Tuned<'a> {
    pub network: &'a Network,
    pub endgames: &'a Endgames,
}

impl Judge for Tuned<'_> {
    const IS_TRUSTED: bool = true;

    #[inline(always)]
    fn estimate(self, board: Packed) -> Value {
        self.network.estimate(board)
    }

    #[inline(always)]
    fn look_up(self, board: Packed) -> Option<Value> {
        let margin = board.lead() + self.endgames.gain(board)?;
        // Seeds already taken count a little extra, so that the winner gets on with it.
        Some(margin.signum() * SURE + margin * SEED + board.lead() * margin.abs().min(4))
    }
}
