//! Computes an endgame table.

use pipseed_engine::ayo::endgame::rank;
use pipseed_engine::ayo::packed::Packed;
use pipseed_engine::ayo::sowing::Variant;

use crate::layer::{self, board_of};

/// Every board of few seeds with its gain, by their seeds and then by [`rank`].
#[derive(Default)]
pub struct Solved {
    pub boards: [Vec<Packed>; 16],
    gains: [Vec<i8>; 16],
}

impl Solved {
    /// Solves a layer for each of these numbers of seeds.
    pub fn compute<V: Variant>(layers: &[u8]) -> Self {
        let mut solved = Self::default();
        for &seeds in layers {
            let mut boards = Vec::new();
            spread(&mut [0; 12], 0, seeds, &mut boards);
            boards.sort_by_cached_key(|&board| rank(board));
            let below = |board| solved.gain(board);
            let mut gains = layer::solve::<V>(boards.iter().copied(), rank, below);
            for (gain, board) in gains.iter_mut().zip(&boards) {
                // An odd number of seeds can't be shared equally. The fuller row is likelier to
                // keep the odd one.
                if *gain == 0 && seeds % 2 == 1 {
                    *gain = board.row_lead().signum() as i8;
                }
            }
            solved.boards[usize::from(seeds)] = boards;
            solved.gains[usize::from(seeds)] = gains;
        }
        solved
    }

    pub fn layers(&self) -> impl Iterator<Item = usize> {
        (0..self.boards.len()).filter(|&seeds| !self.boards[seeds].is_empty())
    }

    pub fn gain(&self, board: Packed) -> i8 {
        self.gains[usize::from(board.in_play())][rank(board)]
    }

    /// The bytes that `Endgames` reads.
    pub fn table(&self) -> Vec<u8> {
        let share = |&board: &Packed| board.in_play().saturating_add_signed(self.gain(board)) / 2;
        let shares: Vec<u8> = self.boards.iter().flatten().map(share).collect();
        shares.chunks(2).map(|pair| pair[0] | pair.get(1).map_or(0, |high| high << 4)).collect()
    }
}

/// Lists every way to put `seeds` seeds in the pits from `first` on.
fn spread(pits: &mut [u8; 12], first: usize, seeds: u8, boards: &mut Vec<Packed>) {
    if first == pits.len() - 1 {
        pits[first] = seeds;
        return boards.push(board_of(*pits));
    }
    for here in 0..=seeds {
        pits[first] = here;
        spread(pits, first + 1, seeds - here, boards);
    }
}
