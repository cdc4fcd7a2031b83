//! Every lap worked out beforehand, so that sowing one is an addition.

use pipseed_rules::ayo::Pit;

/// The whole board as one number: the mover's word, with the other above it.
pub type Ring = u128;

/// A lap from one pit with one number of seeds.
#[derive(Clone, Copy)]
pub struct Lap {
    /// What to add to the board, wrapping.
    pub change: Ring,
    /// All but the lowest bit of the last pit's byte in the other row's word. For a lap that ends
    /// in the mover's row it is the spare byte, which is always zero.
    pub landing: u64,
    /// The pit of the last seed, from the mover's first.
    pub last: u8,
}

/// Both sizes are powers of two, so that masking an index stands in for a bounds check.
pub struct Laps([[Lap; 64]; 16]);

/// Laps that empty a pit and pass over it.
pub static SKIPPING: Laps = Laps::new(true);
/// Laps of seeds that are already in the hand, which skip no pit.
pub static PLAIN: Laps = Laps::new(false);

/// Where a pit's byte lies in a [`Ring`].
#[inline(always)]
pub const fn shift_of(pit: u8) -> u32 {
    8 * if pit < Pit::IN_ROW as u8 { pit } else { pit + 2 } as u32
}

impl Laps {
    const fn new(skipping: bool) -> Self {
        let mut laps = [[Lap { change: 0, landing: 0, last: 0 }; 64]; 16];
        let mut from = 0;
        while from < Pit::COUNT {
            let (mut change, mut last, mut seeds): (Ring, _, _) = (0, from, 1);
            while seeds < laps[from].len() {
                last = (last + 1) % Pit::COUNT;
                if skipping && last == from {
                    continue;
                }
                change = change.wrapping_add(1 << shift_of(last as u8));
                if skipping {
                    change = change.wrapping_sub(1 << shift_of(from as u8));
                }
                let byte = if last < Pit::IN_ROW { Pit::IN_ROW } else { last - Pit::IN_ROW };
                laps[from][seeds] = Lap { change, landing: 0xfe << (8 * byte), last: last as u8 };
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
