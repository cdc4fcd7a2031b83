//! The full solution of Jerin: every position that play can reach, with its value.
//!
//! It shares only the sowing with the player, and none of its tables or search.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use pipseed_engine::ayo::packed::Packed;
use pipseed_engine::ayo::sowing::Jerin;

use crate::layer::{self, board_of, followers};

/// The positions that have one number of seeds.
#[derive(Default)]
pub struct Layer {
    pub pits: Vec<[u8; 12]>,
    pub gains: Vec<i8>,
    indices: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
}

pub struct Solution {
    /// The layers, indexed by the seeds in play divided by four.
    pub layers: [Layer; 13],
}

impl Solution {
    pub fn compute() -> Self {
        let mut solution = Self { layers: Default::default() };
        solution.add(board_of([4; 12]));
        for fours in (0..solution.layers.len()).rev() {
            let mut done = 0;
            while let Some(&pits) = solution.layers[fours].pits.get(done) {
                followers::<Jerin>(board_of(pits), |next| solution.add(next));
                done += 1;
            }
        }
        for fours in 0..solution.layers.len() {
            let layer = &solution.layers[fours];
            solution.layers[fours].gains = layer::solve::<Jerin>(
                layer.pits.iter().copied().map(board_of),
                |board| layer.indices[&key(board)] as usize,
                |board| solution.gain(board),
            );
        }
        solution
    }

    /// The lead that the mover gains from the seeds in play on a reachable board.
    pub fn gain(&self, board: Packed) -> i8 {
        let layer = &self.layers[usize::from(board.in_play() / 4)];
        layer.gains[layer.indices[&key(board)] as usize]
    }

    fn add(&mut self, board: Packed) {
        let Layer { pits, indices, .. } = &mut self.layers[usize::from(board.in_play() / 4)];
        indices.entry(key(board)).or_insert_with(|| {
            pits.push(board.pits());
            pits.len() as u32 - 1
        });
    }
}

/// A 1 for each pit and a 0 for each seed: sixty bits at most, and different for every board.
fn key(board: Packed) -> u64 {
    board.pits().into_iter().fold(0, |key, seeds| (key << 1 | 1) << seeds)
}

/// Several times as fast as the default hasher, over 47 million keys.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
