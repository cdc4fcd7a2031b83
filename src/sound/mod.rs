//! The app's sounds, which are synthesised.

mod mixer;
#[cfg(not(target_family = "wasm"))]
mod player;
mod synth;

use std::time::Duration;

use strum::VariantArray;

pub use self::mixer::Mixer;
#[cfg(not(target_family = "wasm"))]
pub use self::player::player;
pub use self::synth::RATE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Sound {
    Seed,
    Capture,
    Tile,
    /// The last tile of a hand.
    Slap,
    Knock,
    YourTurn,
    Win,
    Loss,
}

impl Sound {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub fn after(self, delay: Duration) -> Cue {
        Cue { sound: self, delay }
    }
}

/// A sound, and how long from now to play it, so that it meets its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub sound: Sound,
    pub delay: Duration,
}
