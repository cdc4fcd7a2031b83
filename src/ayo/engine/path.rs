//! The boards that have stood, in the game and in the line being searched.

use super::packed::Packed;
use crate::ayo::Ayo;

const BUCKETS: usize = 2048;

pub struct Path {
    boards: Vec<Packed>,
    /// How many of the boards fall in each bucket, which spares most looks back through them.
    buckets: [u16; BUCKETS],
}

impl Path {
    /// The game so far, ending with its present board, with room for `more` boards after it.
    pub fn of(game: &Ayo, more: usize) -> Self {
        let in_play = game.board().in_play();
        // Nothing from before the last capture can come back.
        let since = game.stood.partition_point(|past| past.board().in_play() > in_play);
        let recent = &game.stood[since..];
        let boards = Vec::with_capacity(recent.len() + more);
        let mut path = Self { boards, buckets: [0; BUCKETS] };
        recent.iter().for_each(|past| path.push(past.into()));
        path
    }

    #[inline(always)]
    pub fn push(&mut self, board: Packed) {
        let count = &mut self.buckets[bucket(board)];
        *count = count.wrapping_add(1);
        self.boards.push(board);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(board) = self.boards.pop() {
            let count = &mut self.buckets[bucket(board)];
            *count = count.wrapping_sub(1);
        }
    }

    /// How often the board that follows the last one has stood with the same side to move.
    #[inline(always)]
    pub fn times_stood(&self, board: Packed) -> usize {
        if self.buckets[bucket(board)] == 0 {
            return 0;
        }
        self.boards.iter().rev().skip(1).step_by(2).filter(|&&past| past == board).count()
    }
}

#[inline(always)]
fn bucket(board: Packed) -> usize {
    (board.scrambled() >> (u64::BITS - BUCKETS.ilog2())) as usize
}
