//! What a game screen needs from a table, wherever that table is.

use crate::game::Seat;
use crate::games::{Move, Piece};
use crate::table::{Revision, TableView};

/// The table as this device may show it now.
pub struct Snapshot {
    pub view: TableView,
    /// The seats that people play on this device.
    pub here: Vec<Seat>,
    /// The seat at the bottom of the screen.
    pub near: Seat,
    /// The device is to be passed to `near`, and the view is an onlooker's.
    pub covered: bool,
    pub can_undo: bool,
    /// The order that tiles have been given by their owner.
    pub order: Vec<Piece>,
}

impl Snapshot {
    /// The seat that the person holding the device speaks for.
    pub fn actor(&self) -> Seat {
        self.view.seat.unwrap_or(self.near)
    }
}

/// What the person holding the device asks of the table.
pub enum Request {
    Play(Revision, Move),
    Undo,
    Resign(Seat),
    NextHand,
    Rematch,
    Uncover,
    Arrange(Vec<Piece>),
}
