//! Everything that crosses the wire, in the order that it may come.

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, Start};
use pipseed_rules::table::{Level, Name, Revision, TimeControl};
use serde::{Deserialize, Serialize};

pub use crate::additions::Additions;
pub use crate::snapshot::{DealId, Dealing, Keys, Snapshot};
use crate::steps::{Place, Step};
use crate::{
    Code, Command, Commitment, InviteKey, Phrase, RefusalReason, Share, TableNumber, Token,
};

pub const VERSION: u32 = 1;

/// A guest's first message. `version` stays where it is in every version of the protocol.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    /// `None` if it is not this version's.
    #[serde(default, deserialize_with = "if_known")]
    pub entry: Option<Entry>,
    #[serde(default)]
    pub additions: Additions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<RunId>,
}

/// The same on every connection that one running guest makes. It tells a guest that has changed
/// its path from one that has started again, or that sits at another device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RunId(pub u32);

impl Hello {
    pub fn new(entry: Entry) -> Self {
        Self {
            version: entry.version(),
            entry: Some(entry),
            additions: Additions::ALL,
            place: None,
            run: None,
        }
    }
}

fn if_known<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Entry>, D::Error> {
    serde_json::Value::deserialize(input).map(|value| serde_json::from_value(value).ok())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Pair {
        by: PasswordKind,
        spake: HexBytes,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        table: Option<TableNumber>,
    },
    Return(Token),
    Open(Box<Opening>),
}

impl Entry {
    /// A table that the first servers could not open is asked for as the next version, which they
    /// refuse with a reason. Otherwise they would leave out the rules that they don't know.
    pub fn version(&self) -> u32 {
        let is_new = |it: &Opening| Additions::for_game(&it.start, it.time) > Additions::default();
        VERSION + u32::from(matches!(self, Self::Open(opening) if is_new(opening)))
    }
}

/// Asks a server for a new table, and for its first seat. Asking again gives the same one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    pub token: Token,
    pub name: Name,
    pub start: Start,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeControl>,
    /// For each other seat, the computer's level, or `None` for a guest.
    pub others: Vec<Option<Level>>,
    pub auto_start: bool,
    pub hints: bool,
    pub seed: Option<u64>,
}

/// Which of the table's two secrets a newcomer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PasswordKind {
    Code,
    Invite,
}

/// The secret that a newcomer proves it has. It never crosses the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Password {
    Code(Code),
    Invite(InviteKey),
}

impl Password {
    pub fn means(self) -> PasswordKind {
        match self {
            Self::Code(_) => PasswordKind::Code,
            Self::Invite(_) => PasswordKind::Invite,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HexBytes(#[serde(with = "hex")] pub Vec<u8>);

/// What a newcomer sends after its [`Hello`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Joining {
    Proof(HexBytes),
    Sit { name: Name, token: Token },
}

/// What a seat asks of the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    Play { revision: Revision, mv: Move },
    Commit { deal: DealId, commitment: Commitment },
    Reveal { deal: DealId, share: Share },
    Reclaim,
    Say(Phrase),
    Resign,
    AskTakeBack { revision: Revision },
    AnswerTakeBack { revision: Revision, accept: bool },
    OfferEnd { revision: Revision },
    AnswerEnd { revision: Revision, accept: bool },
    Animate,
    Rematch,
    SawResult { revision: Revision },
    // The rest are for the first seat alone.
    Start,
    SeatComputer { seat: Seat, level: Level },
    Remove { seat: Seat },
    OpenSeat { seat: Seat },
    Swap { seats: [Seat; 2] },
    ChangeGame { start: Start, time: Option<TimeControl> },
}

impl Request {
    /// What a host must know to understand it.
    pub fn needs(&self) -> Additions {
        match self {
            Self::OfferEnd { .. } | Self::AnswerEnd { .. } | Self::Animate => {
                Additions::HOUSE_RULES
            }
            Self::OpenSeat { .. } | Self::Swap { .. } | Self::ChangeGame { .. } => {
                Additions::RESEATING
            }
            _ => Additions::default(),
        }
    }

    pub(crate) fn is_for_first_seat(&self) -> bool {
        matches!(
            self,
            Self::Start
                | Self::SeatComputer { .. }
                | Self::Remove { .. }
                | Self::OpenSeat { .. }
                | Self::Swap { .. }
                | Self::ChangeGame { .. }
        )
    }

    /// What a command asks of a table that is at `revision`, if anything.
    pub fn of(command: &Command, revision: Option<Revision>) -> Option<Self> {
        let current = revision.unwrap_or_default();
        Some(match *command {
            Command::Play { revision, mv } => Self::Play { revision, mv },
            Command::Reclaim => Self::Reclaim,
            Command::Say(phrase) => Self::Say(phrase),
            Command::Resign => Self::Resign,
            Command::AskTakeBack => Self::AskTakeBack { revision: current },
            Command::AnswerTakeBack(accept) => Self::AnswerTakeBack { revision: current, accept },
            Command::OfferEnd => Self::OfferEnd { revision: current },
            Command::AnswerEnd(accept) => Self::AnswerEnd { revision: current, accept },
            Command::Animate => Self::Animate,
            Command::OpenSeat(seat) => Self::OpenSeat { seat },
            Command::Swap(one, other) => Self::Swap { seats: [one, other] },
            Command::ChangeGame(ref start, time) => Self::ChangeGame { start: start.clone(), time },
            Command::Rematch => Self::Rematch,
            Command::Start => Self::Start,
            Command::SeatComputer(seat, level) => Self::SeatComputer { seat, level },
            Command::RemoveGuest(seat) => Self::Remove { seat },
            Command::Arrange(_) | Command::KeepVariations { .. } | Command::For(..) => return None,
        })
    }
}

/// What a host sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    Challenge(HexBytes),
    Proof(HexBytes),
    /// The last message on a connection.
    Denied(Denial),
    Table(Box<Snapshot>),
    Step(Step),
    Refused(RefusalReason),
    Said(Seat, Phrase),
    TakeBackDeclined,
    EndDeclined,
    /// The host cannot save, and takes no move until its next snapshot.
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Denial {
    /// The version that the host speaks.
    Version(u32),
    WrongCode,
    TooManyGuesses,
    TableFull,
    Removed,
    Replaced,
    NotAServer,
    /// A server has no seat for this token: the table has expired, or the seat was given away.
    Gone,
    ServerFull,
    /// This address has as many tables as one may.
    TooManyTables,
    /// The rules, or the server's limits, do not allow the table that was asked for.
    Unfit,
}

impl Denial {
    /// For a guest that could not follow this table. Every release reads it as "update".
    pub const TOO_OLD: Self = Self::Version(VERSION + 1);
}
