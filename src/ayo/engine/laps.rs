//! Every lap worked out beforehand, so that sowing one is an addition.

use crate::ayo::Pit;

/// The whole board as one number: the mover's word, with the other above it.
pub type Ring = u128;

/// A lap from one pit with one number of seeds.
#[derive(Clone, Copy)]
pub struct Lap {
    /// The seeds that each pit gains.
    pub drops: Ring,
    /// The bytes of the other row up to the last seed's pit, if it fell in that row.
    pub reach: u64,
    /// The pit of the last seed, from the mover's first.
    pub last: u8,
}

/// Both sizes are powers of two, so that masking an index stands in for a bounds check.
pub struct Laps([[Lap; 64]; 16]);

/// Laps that pass over the pit they were lifted from.
pub static SKIPPING: Laps = Laps::new(true);
/// Laps that drop a seed in every pit.
pub static PLAIN: Laps = Laps::new(false);

/// Where a pit's byte lies in a [`Ring`].
#[inline(always)]
pub const fn shift_of(pit: u8) -> u32 {
    8 * if pit < Pit::IN_ROW as u8 { pit } else { pit + 2 } as u32
}

impl Laps {
    const fn new(skipping: bool) -> Self {
        let mut laps = [[Lap { drops: 0, reach: 0, last: 0 }; 64]; 16];
        let mut from = 0;
        while from < Pit::COUNT {
            let (mut drops, mut last, mut seeds) = (0, from, 1);
            while seeds < laps[from].len() {
                last = (last + 1) % Pit::COUNT;
                if skipping && last == from {
                    continue;
                }
                drops += 1 << shift_of(last as u8);
                let reach = (1 << (8 * (last + 1).saturating_sub(Pit::IN_ROW))) - 1;
                laps[from][seeds] = Lap { drops, reach, last: last as u8 };
                seeds += 1;
            }
            from += 1;
        }
        Self(laps)
    }

    #[inline(always)]
    pub fn get(&self, from: u8, seeds: u8) -> &Lap {
        &self.0[usize::from(from % 16)][usize::from(seeds % 64)]
    }
}
