use std::fmt;
use std::str::FromStr;

use crate::game::Points;

/// The number on one half of a tile, from 0 to 9.
pub type Pips = u8;

/// A tile of any set up to the double-nine, written high half first: `6-5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    high: Pips,
    low: Pips,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a tile is two numbers from 0 to 6, or to 9 in Cuban, such as 6-5")]
pub struct NoSuchTile;

impl Tile {
    /// How many tiles the largest set has.
    pub const MAX_COUNT: usize = 55;
    pub const MAX_PIPS: Pips = 9;
    pub const DOUBLE_BLANK: Self = Self { high: 0, low: 0 };

    /// Every tile, in the order 0-0, 1-0, 1-1, 2-0 …, so that each set is a prefix of the next.
    const ALL: [Self; Self::MAX_COUNT] = {
        let mut all = [Self { high: 0, low: 0 }; Self::MAX_COUNT];
        let mut index = 1;
        while index < Self::MAX_COUNT {
            let Self { high, low } = all[index - 1];
            all[index] = if low < high {
                Self { high, low: low + 1 }
            } else {
                Self { high: high + 1, low: 0 }
            };
            index += 1;
        }
        all
    };

    pub fn new(one: Pips, other: Pips) -> Option<Self> {
        let (high, low) = (one.max(other), one.min(other));
        (high <= Self::MAX_PIPS).then_some(Self { high, low })
    }

    pub const fn high(self) -> Pips {
        self.high
    }

    pub const fn low(self) -> Pips {
        self.low
    }

    /// The tile's index in the order 0-0, 1-0, 1-1, 2-0 ….
    pub const fn index(self) -> usize {
        (self.high * (self.high + 1) / 2 + self.low) as usize
    }

    pub const fn is_double(self) -> bool {
        self.high == self.low
    }

    pub const fn pips(self) -> Points {
        (self.high + self.low) as Points
    }

    /// The half left showing when this tile is laid against `pips`, if it fits there.
    pub fn other_half(self, pips: Pips) -> Option<Pips> {
        (self.high == pips || self.low == pips).then(|| self.high + self.low - pips)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.high, self.low)
    }
}

impl FromStr for Tile {
    type Err = NoSuchTile;

    fn from_str(text: &str) -> Result<Self, NoSuchTile> {
        match *text.as_bytes() {
            [one @ b'0'..=b'9', b'-' | b'|' | b':' | b'/', other @ b'0'..=b'9'] => {
                Self::new(one - b'0', other - b'0').ok_or(NoSuchTile)
            }
            _ => Err(NoSuchTile),
        }
    }
}

serde_plain::derive_serialize_from_display!(Tile);
serde_plain::derive_deserialize_from_fromstr!(Tile, "a tile");

/// Any tiles of the set, each at most once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileSet(u64);

impl TileSet {
    pub const EMPTY: Self = Self(0);
    pub const DOUBLES: Self = {
        let (mut doubles, mut pips) = (0, 0);
        while pips <= Tile::MAX_PIPS {
            doubles |= 1 << Tile { high: pips, low: pips }.index();
            pips += 1;
        }
        Self(doubles)
    };

    /// The set whose highest double shows this number.
    pub const fn up_to(pips: Pips) -> Self {
        Self((2 << Tile { high: pips, low: pips }.index()) - 1)
    }

    /// The tiles of the largest set that show this number.
    pub fn suit(pips: Pips) -> Self {
        const SUITS: [u64; 10] = {
            let mut suits = [0; 10];
            let mut index = 0;
            while index < Tile::MAX_COUNT {
                suits[Tile::ALL[index].high as usize] |= 1 << index;
                suits[Tile::ALL[index].low as usize] |= 1 << index;
                index += 1;
            }
            suits
        };
        Self(SUITS[usize::from(pips)])
    }

    pub fn contains(self, tile: Tile) -> bool {
        self.0 & (1 << tile.index()) != 0
    }

    /// Adds a tile, and says whether it was new.
    pub fn insert(&mut self, tile: Tile) -> bool {
        let new = !self.contains(tile);
        self.0 |= 1 << tile.index();
        new
    }

    pub fn remove(&mut self, tile: Tile) {
        self.0 &= !(1 << tile.index());
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn pips(self) -> Points {
        // Looked up seven tiles at a time: a search asks this at every move.
        const SUMS: [[u8; 128]; 8] = {
            let mut sums = [[0; 128]; 8];
            let mut index = 0;
            while index < Tile::MAX_COUNT {
                let (row, bit) = (&mut sums[index / 7], 1 << (index % 7));
                let mut lower = 0;
                while lower < bit {
                    row[bit + lower] = row[lower] + Tile::ALL[index].pips() as u8;
                    lower += 1;
                }
                index += 1;
            }
            sums
        };
        let sum = |row: usize| Points::from(SUMS[row][(self.0 >> (7 * row)) as usize % 128]);
        let double_six = sum(0) + sum(1) + sum(2) + sum(3);
        if self.0 >> 28 == 0 { double_six } else { double_six + sum(4) + sum(5) + sum(6) + sum(7) }
    }

    pub fn iter(self) -> impl Iterator<Item = Tile> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let tile = Tile::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*tile)
        })
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(tiles.into_iter().fold(0, |bits, tile| bits | 1 << tile.index()))
    }
}
