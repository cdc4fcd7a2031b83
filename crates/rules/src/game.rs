//! What every game has in common: seats, scores, an outcome and the [`Game`] trait.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A seat at the table. Seats count from 0 and play in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Seat(u8);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("there is no seat {0}")]
pub struct NoSuchSeat(pub usize);

impl Seat {
    /// The most seats that any table has.
    pub const MAX: usize = 4;
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);

    /// The seats of a table for `players`, in playing order.
    pub fn all(players: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..players.min(Self::MAX) as u8).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat that plays after this one.
    pub const fn next(self, players: usize) -> Self {
        Self((self.0 + 1) % players as u8)
    }
}

impl TryFrom<usize> for Seat {
    type Error = NoSuchSeat;

    fn try_from(index: usize) -> Result<Self, NoSuchSeat> {
        Self::all(Self::MAX).nth(index).ok_or(NoSuchSeat(index))
    }
}

impl From<Seat> for usize {
    fn from(seat: Seat) -> Self {
        seat.index()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The seats that score together: one player, or a team named by its first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side(pub Seat);

impl Side {
    pub const fn index(self) -> usize {
        self.0.index()
    }
}

pub type Points = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Side),
    Drawn,
}

impl Outcome {
    /// The side with the greatest value wins, unless another side has as much.
    pub fn by_highest<T: Ord + Copy>(values: &[T]) -> Self {
        Self::by_best(values.iter())
    }

    /// Like [`Self::by_highest`], for an iterator with one value for each side.
    pub fn by_best<T: Ord>(values: impl Iterator<Item = T> + Clone) -> Self {
        let best = values.clone().max();
        let sides = Seat::all(Seat::MAX).zip(values);
        let mut leaders = sides.filter(|(_, value)| Some(value) == best.as_ref());
        match (leaders.next(), leaders.next()) {
            (Some((seat, _)), None) => Self::Won(Side(seat)),
            _ => Self::Drawn,
        }
    }
}

/// Where a game reports what happens.
pub trait Events<E> {
    fn report(&mut self, event: E);
}

impl<E> Events<E> for Vec<E> {
    fn report(&mut self, event: E) {
        self.push(event);
    }
}

/// Events switched off, so that a search runs the rules' own code at full speed.
pub struct Silent;

impl<E> Events<E> for Silent {
    #[inline]
    fn report(&mut self, _: E) {}
}

/// The rules of one game: pure, with no clock, chance or I/O.
pub trait Game {
    type Move: Copy + fmt::Display;
    type Event;
    type Illegal: std::error::Error;

    /// Whose move it is, or `None` when play is over.
    fn turn(&self) -> Option<Seat>;

    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The score of each [`Side`].
    fn scores(&self) -> Vec<Points>;

    /// Makes a move for the seat whose turn it is.
    ///
    /// # Errors
    /// Says why the move is illegal. The game is then unchanged, and any events are void.
    fn advance(
        &mut self,
        mv: Self::Move,
        events: &mut impl Events<Self::Event>,
    ) -> Result<(), Self::Illegal>;

    /// Makes a move and returns what happened.
    ///
    /// # Errors
    /// As [`Game::advance`].
    fn play(&mut self, mv: Self::Move) -> Result<Vec<Self::Event>, Self::Illegal> {
        let mut events = Vec::new();
        self.advance(mv, &mut events)?;
        Ok(events)
    }
}
