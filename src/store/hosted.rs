//! What a host keeps of its table.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Code, Commitment, InviteKey, Share, Token};
use crate::games::Start;
use crate::table::{Name, Player, Table};
use crate::think::Level;

/// A table that this device hosts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hosted {
    pub port: u16,
    pub identity: Identity,
    /// How long the computer thinks about a move.
    pub think_millis: u64,
    /// The router is asked to let guests in from the internet.
    #[serde(default)]
    pub internet: bool,
    pub room: Room,
}

/// The table, who may sit at it, and how its hands were dealt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub code: Code,
    pub invite_key: InviteKey,
    /// Wrong guesses at this code.
    pub wrong_guesses: u8,
    pub start: Start,
    /// By seat.
    pub places: Vec<Place>,
    /// Play begins as soon as no seat is open.
    pub auto_start: bool,
    /// Everyone at the table may ask for hints.
    #[serde(default)]
    pub hints: bool,
    /// Fixes every deal, in place of the seats' shares.
    pub seed: Option<u64>,
    /// How many rematches there have been.
    pub game: u32,
    /// `None` in the lobby.
    pub table: Option<Table>,
    /// What each hand of this game was dealt from, and then the deal under way, if there is one.
    pub deals: Vec<Pool>,
}

impl Room {
    /// Whether a table server holds it. Whoever opened it is then a guest in the first seat.
    pub fn is_served(&self) -> bool {
        self.code.table.is_some()
    }

    /// How many may add to a deal: every seat, and then a server.
    pub fn sharers(&self) -> usize {
        self.places.len() + usize::from(self.is_served())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Open,
    /// A person at the host's device. The first seat is always one, except on a server.
    Host(Name),
    Computer(Player),
    Guest {
        name: Name,
        token: Token,
        stand_in: Option<Level>,
    },
}

/// The seats' randomness for one deal. Both lists are by seat, with a server's part last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub commitments: Vec<Option<Commitment>>,
    /// The commitments have been published, so no more can be added.
    pub sealed: bool,
    pub shares: Vec<Option<Share>>,
}

/// A host's own certificate and its private key, in DER.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    #[serde(with = "hex")]
    pub certificate: Vec<u8>,
    #[serde(with = "hex")]
    pub key: Vec<u8>,
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Identity(..)")
    }
}
