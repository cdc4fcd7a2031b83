//! The tuned evaluation: a small network that `examples/ayo_tuner` fits to games of self-play.

use std::array::from_fn;
use std::sync::LazyLock;

use pipseed_rules::ayo::{Board, Pit};
use wide::i16x16;

use super::packed::{PAIRS_IN_ROW, Packed};
use super::value::{SEED, Value};

/// The twelve pits and the two scores.
pub const INPUTS: usize = Pit::COUNT + 2;
/// An input has weights for each number of seeds below this. Larger numbers share the last weights.
pub const COUNTS: usize = 32;
pub const HIDDEN: usize = size_of::<Weights>() / size_of::<i16>();
/// The output has weights for each of these stages of the game.
pub const STAGES: usize = stage(Board::SEEDS) + 1;
/// The hidden sums are in fractions of this.
pub const HIDDEN_UNIT: i32 = 256;

pub static ABAPA: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../assets/ayo/abapa-network.bin")));
pub static AYOAYO: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../assets/ayo/ayoayo-network.bin")));

/// Inputs are looked up two at a time, at the first's count plus this times the second's.
const PAIR_STRIDE: usize = Board::SEEDS as usize + 1;
/// A power of two, so that masking an index stands in for a bounds check.
const PAIR_SLOTS: usize = (PAIR_STRIDE * PAIR_STRIDE).next_power_of_two();

/// A weight for each hidden unit. A build for size would not vectorise a loop over an array.
type Weights = i16x16;

pub struct Network {
    pairs: Box<[Weights; INPUTS / 2 * PAIR_SLOTS]>,
    /// The output's weights, indexed by the number of seeds that have been taken.
    outputs: [Weights; 64],
}

pub const fn stage(in_play: u8) -> usize {
    in_play as usize / 4
}

impl Network {
    /// Reads little-endian weights: each input's by count, then each stage's. Any missing are 0.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next =
            || Weights::from_array(from_fn::<_, HIDDEN, _>(|_| numbers.next().unwrap_or(0)));
        let inputs: [[Weights; COUNTS]; INPUTS] = from_fn(|_| from_fn(|_| next()));
        let stages: [Weights; STAGES] = from_fn(|_| next());
        let pair = |slot: usize| {
            let (input, counts) = (slot / PAIR_SLOTS * 2, slot % PAIR_SLOTS);
            let weights = |input: usize, count: usize| inputs[input][count.min(COUNTS - 1)];
            weights(input, counts % PAIR_STRIDE) + weights(input + 1, counts / PAIR_STRIDE)
        };
        let pairs: Box<[Weights]> = (0..INPUTS / 2 * PAIR_SLOTS).map(pair).collect();
        Self {
            pairs: pairs
                .try_into()
                .unwrap_or_else(|_| unreachable!("a pair was made for each slot")),
            outputs: from_fn(|taken| stages[stage(Board::SEEDS.saturating_sub(taken as u8))]),
        }
    }

    /// Gives the mover's lead as the network corrects it, for boards with the scores of `like`.
    #[inline(always)]
    pub fn estimator(&self, like: Packed) -> impl Fn(Packed) -> Value {
        let [own, other] = like.scores();
        let (own, other) = (usize::from(own), usize::from(other));
        let pairs = &*self.pairs;
        let weights = |pair: usize, counts: usize| pairs[pair * PAIR_SLOTS + counts % PAIR_SLOTS];
        let of_scores = weights(2 * PAIRS_IN_ROW, own + other * PAIR_STRIDE);
        let outputs = self.outputs[(own + other) % self.outputs.len()];
        let lead = like.lead() * SEED;
        #[inline(always)]
        move |board| {
            let mut sums = of_scores;
            let (own, other) = (pair_counts(board.own), pair_counts(board.other));
            for pair in 0..PAIRS_IN_ROW {
                sums += weights(pair, (own >> (16 * pair)) as usize);
                sums += weights(PAIRS_IN_ROW + pair, (other >> (16 * pair)) as usize);
            }
            lead + (sums.max(Weights::ZERO).dot(outputs).reduce_add() >> HIDDEN_UNIT.ilog2())
        }
    }
}

/// Two bytes read as one number have a stride of 256. This narrows a row's three pairs at once.
#[inline(always)]
fn pair_counts(row: u64) -> u64 {
    row - (row >> 8 & 0x00ff_00ff_00ff) * (256 - PAIR_STRIDE as u64)
}
