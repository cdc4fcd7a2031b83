use std::fmt;
use std::str::FromStr;

use crate::game::Seat;

pub const SOUTH: Seat = Seat::FIRST;
pub const NORTH: Seat = Seat::SECOND;

pub const fn opponent(seat: Seat) -> Seat {
    seat.next(2)
}

/// One of the twelve pits, in sowing order: South's `A` to `F`, then North's `a` to `f`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pit(u8);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a pit is a letter from A to F, or from a to f")]
pub struct NoSuchPit;

const LETTERS: &[u8; Pit::COUNT] = b"ABCDEFabcdef";

impl Pit {
    pub const COUNT: usize = 12;
    pub const IN_ROW: usize = 6;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn row(seat: Seat) -> impl Iterator<Item = Self> {
        let first = if seat == SOUTH { 0 } else { Self::IN_ROW as u8 };
        (first..first + Self::IN_ROW as u8).map(Self)
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|pit| pit.letter() == letter)
    }

    pub fn letter(self) -> char {
        char::from(LETTERS[self.index()])
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat in whose row the pit lies. In rounds, [`Board::owner`](super::Board::owner) may
    /// differ.
    pub const fn usual_owner(self) -> Seat {
        if self.index() < Self::IN_ROW { SOUTH } else { NORTH }
    }

    pub const fn next(self) -> Self {
        Self(if self.0 == 11 { 0 } else { self.0 + 1 })
    }

    pub const fn previous(self) -> Self {
        Self(if self.0 == 0 { 11 } else { self.0 - 1 })
    }

    pub const fn facing(self) -> Self {
        Self(11 - self.0)
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl FromStr for Pit {
    type Err = NoSuchPit;

    fn from_str(text: &str) -> Result<Self, NoSuchPit> {
        text.parse().ok().and_then(Self::from_letter).ok_or(NoSuchPit)
    }
}

serde_plain::derive_serialize_from_display!(Pit);
serde_plain::derive_deserialize_from_fromstr!(Pit, "a pit");
