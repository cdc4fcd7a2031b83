//! A feel for good moves: a tiny network for each rule set, trained by self-play.
//!
//! It sees only an [`Outlook`], so it plays any seat without looking at another hand.

use std::sync::OnceLock;

use rand::{Rng, RngExt};

use super::{Choice, FEATURES, Features, Outlook, exp};
use crate::dominoes::Variant;

/// The network's hidden units. The first half raise a rating, and the second half lower it.
pub const UNITS: usize = 32;
/// A weight is stored as a signed byte, in steps of this.
pub const WEIGHT_STEP: f32 = 1.0 / 64.0;
/// The [worth](super::Stakes) that one point of rating stands for.
pub const WORTH_OF_RATING: f32 = 0.015;

type Units = [i16; UNITS];

pub struct Policy {
    /// What each feature adds to each unit.
    weights: Vec<Units>,
}

impl Policy {
    pub fn of(variant: Variant) -> &'static Self {
        static POLICIES: [OnceLock<Policy>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        POLICIES[variant as usize].get_or_init(|| {
            Self::from_bytes(match variant {
                Variant::Draw => include_bytes!("../../../assets/dominoes/draw.bin"),
                Variant::Block => include_bytes!("../../../assets/dominoes/block.bin"),
                Variant::AllFives => include_bytes!("../../../assets/dominoes/all-fives.bin"),
                Variant::Partnership => include_bytes!("../../../assets/dominoes/partnership.bin"),
            })
        })
    }

    fn from_bytes(bytes: &[u8; FEATURES * UNITS]) -> Self {
        let row = |row: &[u8; UNITS]| row.map(|byte| byte.cast_signed().into());
        Self { weights: bytes.as_chunks().0.iter().map(row).collect() }
    }

    pub fn rate(&self, outlook: &Outlook, choices: &mut [Choice]) {
        let shared = self.sum([0; UNITS], &outlook.shared_features());
        for choice in choices {
            let units = self.sum(shared, &outlook.features(choice));
            let (raising, lowering) = units.split_at(UNITS / 2);
            let net = |(up, down): (&i16, &i16)| i32::from(*up.max(&0) - *down.max(&0));
            let steps: i32 = raising.iter().zip(lowering).map(net).sum();
            choice.rating = steps as f32 * WEIGHT_STEP;
        }
    }

    #[inline(always)]
    fn sum(&self, mut units: Units, features: &Features) -> Units {
        for row in features.rows() {
            units.iter_mut().zip(&self.weights[row]).for_each(|(unit, weight)| *unit += weight);
        }
        units
    }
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
