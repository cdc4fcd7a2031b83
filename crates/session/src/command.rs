//! What a player can ask of a table, and why it may say no.

use std::fmt;

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, Piece, Start, Variation};
use pipseed_rules::table::{Level, Revision, TimeControl};
use serde::{Deserialize, Serialize};

use crate::MAX_SERVED_TARGET;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Dropped with no error if the table has moved on. A guest's is kept until the link is back.
    Play {
        revision: Revision,
        mv: Move,
    },
    /// Host only: begins play, once no seat is open.
    Start,
    /// Host only: fills an open seat, sets the level in the lobby, or stands in for a guest during play.
    SeatComputer(Seat, Level),
    /// Host only: in the lobby reopens the seat of a guest or the computer; during play gives a
    /// guest's seat to the computer for good. Removing a guest changes the code and the invite.
    RemoveGuest(Seat),
    /// Host only: lets another device take a seat in mid-match. It changes the code and the invite.
    OpenSeat(Seat),
    /// Host only, in the lobby: two seats other than the first change places.
    Swap(Seat, Seat),
    /// Host only, in the lobby or after a game: everyone goes to the lobby of this game.
    ChangeGame(Start, Option<TimeControl>),
    /// Guest only: takes the seat back from the computer that stands in.
    Reclaim,
    Say(Phrase),
    Resign,
    /// Ayo only: asks to take back this seat's last move. Any move withdraws the question.
    AskTakeBack,
    AnswerTakeBack(bool),
    /// Ayo only: offers to end with each player taking their own row. Any move withdraws the offer.
    OfferEnd,
    AnswerEnd(bool),
    /// Says that this device shows each move before the next can be made, which is to cost it no time.
    Animate,
    /// The next game begins once every person at the table has asked.
    Rematch,
    /// Keeps this hand's tiles in this order, on this device only.
    Arrange(Vec<Piece>),
    /// Saves the lines that were analysed, on this device only. `game` counts the table's games, so
    /// that lines which cross with a rematch are not kept with the wrong one.
    KeepVariations {
        game: u32,
        variations: Vec<Variation>,
    },
    /// Host only: a move or a resignation by one of the people who share its device.
    For(Seat, Box<Command>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phrase {
    Hello,
    GoodLuck,
    WellPlayed,
    YourTurn,
    OneMoment,
    Thanks,
}

impl Phrase {
    pub const ALL: [Self; 6] = [
        Self::Hello,
        Self::GoodLuck,
        Self::WellPlayed,
        Self::YourTurn,
        Self::OneMoment,
        Self::Thanks,
    ];
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hello => "Hello",
            Self::GoodLuck => "Good luck",
            Self::WellPlayed => "Well played",
            Self::YourTurn => "Your turn",
            Self::OneMoment => "One moment",
            Self::Thanks => "Thanks",
        })
    }
}

/// Why a command was refused. The table is as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum RefusalReason {
    /// The rules' own words.
    #[error("{0}")]
    Illegal(String),
    #[error("it is not this seat's turn")]
    NotYourTurn,
    #[error("play has not begun")]
    NotStarted,
    #[error("the game is over")]
    Over,
    #[error("the game is not over")]
    NotOver,
    #[error("a seat is still open")]
    SeatOpen,
    #[error("that seat cannot be changed now")]
    SeatFixed,
    #[error("the computer is playing this seat")]
    ComputerPlays,
    #[error("there is nothing that can be taken back")]
    CannotTakeBack,
    #[error("only the host can do that")]
    HostOnly,
    #[error("there is no link to the host just now")]
    Offline,
    #[error("only a game of Ayo in play can be ended by agreement")]
    CannotAgree,
    #[error("that game has too few seats for the people here")]
    TooFewSeats,
    #[error("someone at this table must update Pipseed for that")]
    OldVersion,
    #[error("a player who is away has not yet seen the result")]
    ResultUnseen,
    #[error("a target on a server is at most {MAX_SERVED_TARGET}")]
    TargetTooHigh,
}

impl RefusalReason {
    /// Whether this is the answer to a move, and not to some other command sent just before one.
    pub fn is_about_a_move(&self) -> bool {
        matches!(self, Self::Illegal(_) | Self::NotYourTurn | Self::Over | Self::ComputerPlays)
    }
}
