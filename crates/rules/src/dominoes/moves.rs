use std::fmt;
use std::str::FromStr;

use super::{Bonus, End, Tile};
use crate::game::{Points, Seat};

/// Written `6-5`, `5-3R`, `draw` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Open(Tile),
    Lay(Tile, End),
    Draw,
    Pass,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a move is a tile with its end, such as 5-3R, or draw, or pass")]
pub struct NoSuchMove;

impl Move {
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Open(tile) | Self::Lay(tile, _) => Some(tile),
            Self::Draw | Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(tile) => tile.fmt(f),
            Self::Lay(tile, end) => write!(f, "{tile}{}", end.letter()),
            Self::Draw => f.write_str("draw"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = NoSuchMove;

    fn from_str(text: &str) -> Result<Self, NoSuchMove> {
        if text.eq_ignore_ascii_case("draw") {
            return Ok(Self::Draw);
        }
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        let (tile, end) = text.split_at_checked(3).ok_or(NoSuchMove)?;
        let tile = tile.parse().map_err(|_| NoSuchMove)?;
        if end.is_empty() {
            return Ok(Self::Open(tile));
        }
        let letter = end.parse::<char>().map_err(|_| NoSuchMove)?.to_ascii_uppercase();
        let end = End::ALL.into_iter().find(|end| end.letter() == letter).ok_or(NoSuchMove)?;
        Ok(Self::Lay(tile, end))
    }
}

serde_plain::derive_serialize_from_display!(Move);
serde_plain::derive_deserialize_from_fromstr!(Move, "a dominoes move");

/// A move as the whole table saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: Seat,
    pub mv: Move,
    /// What the ends scored for the mover.
    pub points: Points,
    /// The bonus that a pass gave to the seat that forced it.
    pub bonus: Option<Bonus>,
}
