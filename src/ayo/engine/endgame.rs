//! Endgame tables: for every board of few seeds, how many of them the mover ends up with.
//!
//! A table has a layer for each number of seeds, smallest first, and half a byte for each board
//! in the order of [`rank`]. `examples/ayo_tables` writes them.

use super::packed::Packed;
use crate::ayo::Pit;

/// The most seeds that half a byte can count.
const MOST_SEEDS: usize = 15;

/// `SPREADS[pits][seeds]` counts the ways to put fewer than `seeds` seeds in `pits` pits.
static SPREADS: [[u32; MOST_SEEDS + 1]; Pit::COUNT + 1] = {
    let mut ways = [[1; MOST_SEEDS + 1]; Pit::COUNT + 1];
    let mut pits = 0;
    while pits <= Pit::COUNT {
        ways[pits][0] = 0;
        let mut seeds = 1;
        while pits > 0 && seeds <= MOST_SEEDS {
            ways[pits][seeds] = ways[pits][seeds - 1] + ways[pits - 1][seeds];
            seeds += 1;
        }
        pits += 1;
    }
    ways
};

/// Numbers the boards that have the same number of seeds, 15 at most, from 0 with no gaps.
#[inline]
pub fn rank(board: Packed) -> usize {
    let (mut seeds, mut rank) = (0, 0);
    for (pit, ways) in board.pits().into_iter().zip(&SPREADS[1..Pit::COUNT]) {
        seeds += usize::from(pit);
        rank += ways[seeds % ways.len()];
    }
    rank as usize
}

pub struct Endgames {
    /// The layers that the table has, by their seeds.
    pub layers: &'static [u8],
    starts: [u32; MOST_SEEDS + 1],
    most_seeds: u8,
    shares: &'static [u8],
}

pub static JERIN: Endgames =
    Endgames::new(&[0, 8, 12], include_bytes!("../../../assets/ayo/jerin-endgames.bin"));
pub static ABAPA: Endgames = Endgames::new(
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13],
    include_bytes!("../../../assets/ayo/abapa-endgames.bin"),
);
pub static AYOAYO: Endgames = Endgames::new(
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    include_bytes!("../../../assets/ayo/ayoayo-endgames.bin"),
);

impl Endgames {
    const fn new(layers: &'static [u8], shares: &'static [u8]) -> Self {
        let mut starts = [0; MOST_SEEDS + 1];
        let mut layer = 1;
        while layer < layers.len() {
            let below = layers[layer - 1] as usize;
            starts[layers[layer] as usize] = starts[below] + SPREADS[Pit::COUNT - 1][below + 1];
            layer += 1;
        }
        Self { layers, starts, most_seeds: layers[layers.len() - 1], shares }
    }

    /// Where a board is in the table, if its seeds are few enough.
    #[inline(always)]
    pub fn index(&self, board: Packed) -> Option<usize> {
        let seeds = board.in_play();
        (seeds <= self.most_seeds).then(|| self.starts[usize::from(seeds)] as usize + rank(board))
    }

    /// The lead that the mover gains from the seeds still in play, if they are few enough.
    #[inline(always)]
    pub fn gain(&self, board: Packed) -> Option<i32> {
        let index = self.index(board)?;
        let share = self.shares.get(index / 2)? >> (index % 2 * 4) & 0xf;
        Some(2 * i32::from(share) - i32::from(board.in_play()))
    }
}
