//! Computes an endgame table.

use pipseed::internals::ayo::engine::endgame::rank;
use pipseed::internals::ayo::engine::packed::Packed;
use pipseed::internals::ayo::engine::sowing::Variant;

use crate::layer::{self, board_of};

/// The bytes of a table with a layer for each of these numbers of seeds.
pub fn table<V: Variant>(layers: &[u8]) -> Vec<u8> {
    let mut gains: [Vec<i8>; 16] = Default::default();
    let mut shares = Vec::new();
    for &seeds in layers {
        let mut boards = Vec::new();
        spread(&mut [0; 12], 0, seeds, &mut boards);
        boards.sort_by_cached_key(|&board| rank(board));
        let below = |board: Packed| gains[usize::from(board.in_play())][rank(board)];
        let mut solved = layer::solve::<V>(boards.iter().copied(), rank, below);
        for (gain, board) in solved.iter_mut().zip(&boards) {
            // An odd number can't be shared equally. The fuller row is likelier to keep the last.
            if *gain == 0 && seeds % 2 == 1 {
                *gain = board.row_lead().signum() as i8;
            }
            shares.push(seeds.saturating_add_signed(*gain) / 2);
        }
        gains[usize::from(seeds)] = solved;
    }
    shares.chunks(2).map(|pair| pair[0] | pair.get(1).map_or(0, |high| high << 4)).collect()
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
