//! The tuned evaluation: a small network that `examples/ayo_tuner` fits to games of self-play.

use std::sync::LazyLock;

use super::judge::{SEED, Value};
use super::packed::Packed;
use crate::ayo::{Board, Pit};

/// The twelve pits and the two scores.
pub const INPUTS: usize = Pit::COUNT + 2;
/// An input has weights for each number of seeds below this. More share the last.
pub const COUNTS: usize = 32;
pub const HIDDEN: usize = 32;
/// The output has weights for each of these stages of the game.
pub const STAGES: usize = stage(Board::SEEDS) + 1;
/// The hidden sums are in fractions of this.
pub const HIDDEN_UNIT: i32 = 256;

pub static ABAPA: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../../assets/ayo/abapa-network.bin")));
pub static AYOAYO: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../../assets/ayo/ayoayo-network.bin")));

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weights([i16; HIDDEN]);

pub struct Network {
    /// Twice as long as the file has them, so that any pit's seeds can index them.
    inputs: Box<[[Weights; 2 * COUNTS]; INPUTS]>,
    outputs: [Weights; STAGES],
}

pub const fn stage(in_play: u8) -> usize {
    in_play as usize / 8
}

impl Network {
    /// Reads little-endian weights: each input's by count, then each stage's. Any missing are 0.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || Weights(std::array::from_fn(|_| numbers.next().unwrap_or(0)));
        let mut inputs = Box::new([[Weights([0; HIDDEN]); 2 * COUNTS]; INPUTS]);
        for input in inputs.iter_mut() {
            input[..COUNTS].fill_with(&mut next);
            let last = input[COUNTS - 1];
            input[COUNTS..].fill(last);
        }
        Self { inputs, outputs: std::array::from_fn(|_| next()) }
    }

    /// The mover's lead, corrected by what the network makes of the board.
    #[inline(always)]
    pub fn estimate(&self, board: Packed) -> Value {
        let mut sums = [0i16; HIDDEN];
        let mut add = |input: usize, seeds: u8| {
            let Weights(weights) = &self.inputs[input][usize::from(seeds) % (2 * COUNTS)];
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(weight);
            }
        };
        for (input, seeds) in board.pits().into_iter().enumerate() {
            add(input, seeds);
        }
        let [own, other] = board.scores();
        add(Pit::COUNT, own);
        add(Pit::COUNT + 1, other);
        let Weights(outputs) = &self.outputs[stage(board.in_play()).min(STAGES - 1)];
        let mut total = 0i32;
        for (&sum, &weight) in sums.iter().zip(outputs) {
            total = total.wrapping_add(i32::from(sum.max(0)) * i32::from(weight));
        }
        board.lead() * SEED + (total >> HIDDEN_UNIT.ilog2())
    }
}
