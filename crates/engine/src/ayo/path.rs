//! The boards that have stood, in the game and in the line being searched.

use pipseed_rules::ayo::Ayo;

use super::packed::Packed;

const BUCKETS: usize = 4096;

pub struct Path {
    boards: Vec<Packed>,
    /// The index of the game's present board among the boards of the path.
    root: usize,
    /// How many of the boards fall in each bucket, which spares most looks back through them.
    buckets: [u8; BUCKETS],
}

impl Path {
    /// The game so far, ending with its present board, with room for `more` boards after it.
    pub fn of(game: &Ayo, more: usize) -> Self {
        let in_play = game.board().in_play();
        // No board from before the last capture can come back.
        let since = game.history().partition_point(|past| past.board().in_play() > in_play);
        let recent = &game.history()[since..];
        let boards = Vec::with_capacity(recent.len() + more);
        let mut path = Self { boards, root: recent.len().saturating_sub(1), buckets: [0; BUCKETS] };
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

    /// How often a board that is `ply` moves after the root has stood with the same side to move.
    #[inline(always)]
    pub fn repetitions(&self, board: Packed, ply: u8) -> usize {
        if self.buckets[bucket(board)] == 0 {
            return 0;
        }
        self.count(board, ply)
    }

    #[cold]
    fn count(&self, board: Packed, ply: u8) -> usize {
        let same_side = self.boards.iter().skip((self.root + usize::from(ply)) % 2).step_by(2);
        same_side.filter(|&&past| past == board).count()
    }
}

#[inline(always)]
fn bucket(board: Packed) -> usize {
    let mixed = (board.own ^ board.other << 4).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - BUCKETS.ilog2())) as usize
}
