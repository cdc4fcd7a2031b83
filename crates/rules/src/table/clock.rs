//! How much time each seat has. Whoever holds the table says how much has passed.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Seat;

pub type Millis = u64;

const SECOND: Millis = 1000;
const MINUTE: Millis = 60 * SECOND;
/// The times allowed for a game or a turn: from a second to thirty days.
const TIMES: RangeInclusive<Millis> = SECOND..=30 * 24 * 60 * MINUTE;
const MAX_INCREMENT: Millis = 60 * MINUTE;

/// Written `15+5` for a clock, and as its seconds for a turn timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    /// A clock for the whole game, in Ayo only. A player who runs out of time loses.
    Clock { game: Millis, increment: Millis },
    /// The time for each move. When it runs out, the computer makes that move.
    TurnTimer(Millis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeError {
    #[error(
        "a clock is minutes and then seconds added a move, such as 15+5: at most 30 days and an hour"
    )]
    Clock,
    #[error("a turn timer is a number of seconds, from 1 to 30 days' worth")]
    TurnTimer,
}

impl TimeControl {
    /// Reads `15+5`, or minutes alone.
    pub fn clock(text: &str) -> Result<Self, TimeError> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let game = millis(minutes, MINUTE).filter(|game| TIMES.contains(game));
        let increment = millis(seconds, SECOND).filter(|&increment| increment <= MAX_INCREMENT);
        let (game, increment) = game.zip(increment).ok_or(TimeError::Clock)?;
        Ok(Self::Clock { game, increment })
    }

    pub fn turn_timer(seconds: &str) -> Result<Self, TimeError> {
        let time = millis(seconds, SECOND).filter(|time| TIMES.contains(time));
        time.map(Self::TurnTimer).ok_or(TimeError::TurnTimer)
    }

    /// The time that each seat starts with.
    pub fn full(self) -> Millis {
        let (Self::Clock { game: time, .. } | Self::TurnTimer(time)) = self;
        time
    }
}

fn millis(number: &str, unit: Millis) -> Option<Millis> {
    let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0)?;
    Some((number * unit as f64).round() as Millis)
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = |time: Millis, unit: Millis| time as f64 / unit as f64;
        match *self {
            Self::Clock { game, increment } => {
                write!(f, "{}+{}", units(game, MINUTE), units(increment, SECOND))
            }
            Self::TurnTimer(time) => units(time, SECOND).fmt(f),
        }
    }
}

impl FromStr for TimeControl {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        if text.contains('+') { Self::clock(text) } else { Self::turn_timer(text) }
    }
}

serde_plain::derive_serialize_from_display!(TimeControl);
serde_plain::derive_deserialize_from_fromstr!(TimeControl, "a clock or a turn timer");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    left: [Millis; Seat::MAX],
    /// Time that passes before the seat to play is charged, while the last move is shown.
    free: Millis,
}

impl Clock {
    /// The longest that showing a move may take at a table with a clock.
    pub const ANIMATION: Duration = Duration::from_secs(2);
    /// How long a timed table shows a finished hand or round, before the next one's time runs.
    pub const RESULT: Duration = Duration::from_secs(8);

    pub fn new(control: TimeControl) -> Self {
        Self { control, left: [control.full(); _], free: 0 }
    }

    pub fn left(&self, seat: Seat) -> Duration {
        Duration::from_millis(self.left[seat.index()])
    }

    /// How much longer `seat` has, if it is to play.
    pub fn until_out(&self, seat: Seat) -> Duration {
        self.left(seat) + Duration::from_millis(self.free)
    }

    /// The clock after `time` has passed with `seat` to play.
    pub fn after(mut self, seat: Seat, time: Duration) -> Self {
        let (time, left) = (whole_millis(time), &mut self.left[seat.index()]);
        *left = left.saturating_sub(time.saturating_sub(self.free));
        self.free = self.free.saturating_sub(time);
        self
    }

    pub fn with_free_time(self, time: Duration) -> Self {
        Self { free: whole_millis(time), ..self }
    }

    pub(super) fn after_move(mut self, mover: Seat) -> Self {
        let TimeControl::Clock { increment, .. } = self.control else {
            return Self::new(self.control);
        };
        self.left[mover.index()] = self.left[mover.index()].saturating_add(increment);
        self.with_free_time(Duration::ZERO)
    }

    /// The clock once a move by `mover` is taken back. Its increment goes with it, no time that was
    /// used comes back, and a turn timer starts again. `None` if that would leave `mover` no time.
    pub(super) fn after_undo(mut self, mover: Seat) -> Option<Self> {
        let TimeControl::Clock { increment, .. } = self.control else {
            return Some(Self::new(self.control));
        };
        let left = &mut self.left[mover.index()];
        *left = left.checked_sub(increment).filter(|&left| left > 0)?;
        Some(self)
    }
}

fn whole_millis(time: Duration) -> Millis {
    Millis::try_from(time.as_millis()).unwrap_or(Millis::MAX)
}
