use super::Pit;
use crate::game::Seat;

/// One visible step of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Lifted {
        pit: Pit,
        seeds: u8,
    },
    Dropped {
        pit: Pit,
    },
    Captured {
        pit: Pit,
        seeds: u8,
        by: Seat,
    },
    /// Jerin's last eight include the seeds that were still to be sown.
    CapturedHand {
        seeds: u8,
        by: Seat,
    },
    /// Oware's capture would have emptied the other row, and so takes nothing.
    GrandSlam,
    Passed {
        seat: Seat,
    },
    /// The game has ended. Any captures after this event only clear the board.
    Ended(Ending),
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    BoardEmpty,
    Majority,
    Repetition,
    CannotFeed,
    /// Happens only under `slam-takes`, where a grand slam captures.
    GrandSlam,
    Agreed,
}

/// The pits and seeds that `taker` captures in a turn, leaving out the clearing of the board after the game's end.
pub fn captures(events: &[Event], taker: Seat) -> impl Iterator<Item = (Option<Pit>, u8)> + Clone {
    events.iter().take_while(|event| !matches!(event, Event::Ended(_))).filter_map(move |event| {
        match *event {
            Event::Captured { pit, seeds, by } if by == taker => Some((Some(pit), seeds)),
            Event::CapturedHand { seeds, by } if by == taker => Some((None, seeds)),
            _ => None,
        }
    })
}
