//! Whose tiles the screen may show, when the device goes from hand to hand.

use pipseed_rules::game::Seat;
use pipseed_rules::table::TableView;

use crate::app::screens::play::state::PlayState;

/// The last person to uncover their tiles.
#[derive(Clone, Copy, Default)]
pub struct RevealedSeat(pub Option<Seat>);

/// The facts about a table that decide who may see which tiles.
pub struct LocalSeats {
    /// The seats that people play on this device.
    pub here: Vec<Seat>,
    /// More than one person sat down at this device. One who has resigned may still be holding it.
    pub is_shared: bool,
    pub turn: Option<Seat>,
    pub has_secrets: bool,
}

impl LocalSeats {
    pub fn is_passed_around(&self) -> bool {
        self.has_secrets && self.is_shared
    }

    pub fn to_move(&self) -> Option<Seat> {
        self.turn.filter(|seat| self.here.contains(seat))
    }
}

impl RevealedSeat {
    /// A hand is covered only once the screen is `resting`, so that its owner sees their tile land.
    pub fn state(
        self,
        local_seats: LocalSeats,
        resting: bool,
        view: impl FnOnce(Option<Seat>) -> TableView,
    ) -> PlayState {
        let (to_move, first) = (local_seats.to_move(), local_seats.here.first().copied());
        // A player who has handed their seat to the computer has no tiles to see.
        let revealed = self.0.filter(|seat| local_seats.here.contains(seat));
        let covered =
            resting && local_seats.is_passed_around() && to_move.is_some() && to_move != revealed;
        let (seat, near) = match (local_seats.is_passed_around(), covered) {
            (false, _) => (to_move.or(first), first),
            (true, true) => (None, to_move),
            (true, false) => (revealed, revealed.or(to_move).or(first)),
        };
        PlayState {
            covered,
            can_move: seat.is_some() && seat == to_move,
            ..PlayState::of(view(seat), local_seats.here, near.unwrap_or(Seat::FIRST))
        }
    }
}
