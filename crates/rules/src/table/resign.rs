//! Giving up: for a whole side, or for one of three or four who play alone.

use super::{Action, Refusal, Table};
use crate::game::Seat;

impl Table {
    /// Resigns for `seat`. A match of three or four sides goes on while a person is still playing, and
    /// the computer plays this seat.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.state.sides() == 2 || self.is_over() || self.people().all(|other| other == seat) {
            return self.concede(seat);
        }
        self.control(seat).ok_or(Refusal::NoSuchSeat(seat))?;
        if !self.withdrawn.contains(&seat) {
            self.withdrawn.push(seat);
            self.revision = self.revision.next();
        }
        Ok(())
    }

    /// Resigns, and ends the match for everyone.
    pub fn concede(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.apply(Action::Resign(seat))
    }

    /// The last person to resign, if only computers play on.
    pub fn deserted_by(&self) -> Option<Seat> {
        let deserted = !self.is_over() && self.people().next().is_none();
        self.withdrawn.last().copied().filter(|_| deserted)
    }

    /// Restores the seats that had resigned from a match that has been replayed.
    pub fn with_withdrawn(self, seats: &[Seat]) -> Self {
        let alone = self.state.sides() > 2;
        let fits = |seat: &Seat| alone && seat.index() < self.players.len();
        let withdrawn = seats.iter().copied().filter(fits).collect();
        Self { withdrawn, ..self }
    }

    fn people(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| !self.is_computer(seat))
    }
}
