//! What a seat is told of its table.

use pipseed_rules::game::Seat;
use pipseed_rules::games::Start;
use pipseed_rules::table::{TableView, TimeControl};
use serde::{Deserialize, Serialize};

use crate::additions::Additions;
use crate::{Code, Commitment, InviteKey, SeatStatus, Share};

/// The whole table as one seat may know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub seat: Seat,
    pub start: Start,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeControl>,
    pub seats: Vec<SeatStatus>,
    pub game: u32,
    /// Everyone may ask for hints.
    #[serde(default)]
    pub hints: bool,
    /// The deals come from a seed, so whoever chose it can know every hand.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub seeded: bool,
    /// The table is on a server, which adds a last entry to each list of commitments or shares.
    #[serde(default)]
    pub served: bool,
    /// Only for the seat that opened it there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keys: Option<Keys>,
    pub view: Option<TableView>,
    pub dealing: Option<Dealing>,
    /// For each hand that is over, the shares that it was dealt from, by seat.
    pub shares: Vec<Vec<Option<Share>>>,
    /// Who is asking for one.
    pub take_back: Option<Seat>,
    /// Who is offering to end the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end_offer: Option<Seat>,
    pub rematch: Vec<Seat>,
    /// This seat has sent [`Request::Animate`] on this connection.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub animates: bool,
    /// What the host knows.
    #[serde(default)]
    pub additions: Additions,
}

/// What lets a guest in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys {
    pub code: Code,
    pub invite: InviteKey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealId {
    pub game: u32,
    pub hand: usize,
}

/// A deal under way: first each seat commits, then each reveals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dealing {
    pub awaits: Vec<Seat>,
    /// By seat, once they are all in.
    pub commitments: Option<Vec<Option<Commitment>>>,
}
