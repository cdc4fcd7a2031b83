//! Rates moves with a tiny network, trained by self-play. Most regional tables borrow the network
//! of the rule set most like them.
//!
//! It sees only a [`Situation`], so it plays any seat without looking at another hand.

use std::sync::OnceLock;

use pipseed_rules::dominoes::{Counting, Variant};
use rand::{Rng, RngExt};

use super::{Choice, FEATURES, Features, Situation, exp};

/// The network's hidden units. The first half raise a rating, and the second half lower it.
pub const UNITS: usize = 32;
/// A weight is stored as a signed byte, in steps of this.
pub const WEIGHT_STEP: f32 = 1.0 / 64.0;
/// The [worth](super::payoff::Payoff) that one point of rating stands for.
pub const WORTH_OF_RATING: f32 = 0.015;

/// In Fives and Threes the points are nearly all that matters, and Block's network breaks ties.
const RATING_OF_POINT: f32 = 2.5;
const TRUST_IN_BLOCK: f32 = 0.15;

/// Four units to a word, so that adding a row is quick in builds that don't vectorise loops.
type Units = [u64; UNITS / 4];
/// A unit's sum is kept this much too high, so that it never borrows from its neighbour.
const ZERO: u16 = 0x4000;
const ZEROS: Units = [ZERO as u64 * 0x0001_0001_0001_0001; _];

pub struct Policy {
    /// What each feature adds to each unit.
    weights: Vec<Units>,
    /// The factor by which the network's ratings are scaled.
    trust: f32,
    /// The rating that each point from the ends adds, where the network was not trained on such
    /// points.
    point: f32,
}

impl Policy {
    pub fn of(variant: Variant) -> &'static Self {
        static POLICIES: [OnceLock<Policy>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        POLICIES[variant as usize].get_or_init(|| {
            let definition = variant.definition();
            let policy = Self::from_bytes(match (definition.draws, definition.counting) {
                (true, Some(_)) => include_bytes!("../../assets/dominoes/all-fives.bin"),
                (true, None) => include_bytes!("../../assets/dominoes/draw.bin"),
                _ if variant == Variant::Cuban => include_bytes!("../../assets/dominoes/cuban.bin"),
                _ if variant == Variant::Partnership => {
                    include_bytes!("../../assets/dominoes/partnership.bin")
                }
                _ if definition.teams => include_bytes!("../../assets/dominoes/teams.bin"),
                _ => include_bytes!("../../assets/dominoes/block.bin"),
            });
            match definition.counting {
                Some(Counting::FivesAndThrees) => {
                    Self { trust: TRUST_IN_BLOCK, point: RATING_OF_POINT, ..policy }
                }
                _ => policy,
            }
        })
    }

    fn from_bytes(bytes: &[u8; FEATURES * UNITS]) -> Self {
        let word = |four: &[u8; 4]| {
            four.iter().fold(0, |word: i64, byte| (word << 16) + i64::from(byte.cast_signed()))
        };
        let words: Vec<_> =
            bytes.as_chunks().0.iter().map(|four| word(four).cast_unsigned()).collect();
        Self { weights: words.as_chunks().0.to_vec(), trust: 1.0, point: 0.0 }
    }

    pub fn rate(&self, situation: &Situation, choices: &mut [Choice]) {
        let shared = self.sum(ZEROS, &situation.shared_features());
        for choice in choices {
            let units = self.sum(shared, &situation.features(choice));
            let (raising, lowering) = units.split_at(units.len() / 2);
            let rating = (activity(raising) - activity(lowering)) as f32 * WEIGHT_STEP;
            choice.rating = self.trust * rating + self.point * choice.points as f32;
        }
    }

    #[inline(always)]
    fn sum(&self, mut units: Units, features: &Features) -> Units {
        for row in features.rows() {
            let (weights, mut word) = (&self.weights[row], 0);
            while word < UNITS / 4 {
                units[word] = units[word].wrapping_add(weights[word]);
                word += 1;
            }
        }
        units
    }
}

/// The total of the units that are above zero.
#[inline(always)]
fn activity(words: &[u64]) -> i32 {
    // No sum differs from `ZERO` by as much as `ZERO`, so that one bit of a unit gives its sign.
    let above_zero =
        |word: &u64| word & (((word & ZEROS[0]) >> ZERO.ilog2()) * u64::from(ZERO - 1));
    let fours: u64 = words.iter().map(above_zero).sum();
    i32::from(fours as u16)
        + i32::from((fours >> 16) as u16)
        + i32::from((fours >> 32) as u16)
        + (fours >> 48) as i32
}

/// Gives each choice a chance in proportion to e to the power of `sharpness` × its rating.
pub fn set_chances(choices: &mut [Choice], sharpness: f32) {
    let best = Choice::best_rating(choices);
    let mut total = 0.0;
    for choice in choices.iter_mut() {
        choice.chance = exp((sharpness * (choice.rating - best)).into()) as f32;
        total += choice.chance;
    }
    choices.iter_mut().for_each(|choice| choice.chance /= total);
}

/// The index of a choice, picked by their chances.
pub fn pick(choices: &[Choice], rng: &mut impl Rng) -> usize {
    let mut left: f32 = rng.random();
    let picked = choices.iter().position(|choice| {
        left -= choice.chance;
        left < 0.0
    });
    picked.unwrap_or(0)
}
