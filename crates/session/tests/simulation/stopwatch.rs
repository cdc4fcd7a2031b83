//! Keeps its own time, and holds the host's clock between the least and the most that a turn may cost.

use std::time::Duration;

use pipseed_rules::table::{Revision, Table};

use crate::mishaps::Checked;

// These three are what `docs/protocol.md` promises.
const TIME_TO_RETURN: Duration = Duration::from_secs(15);
const REFUND_ON_A_KILL: Duration = Duration::from_secs(10);
const TIME_TO_NOTICE_A_STALL: Duration = Duration::from_millis(2500);

/// How one stretch of time found the table.
pub struct Stretch {
    pub time: Duration,
    /// The host was stopped, or cut off from the seat to play, or unable to save.
    pub is_outage: bool,
    pub is_saving: bool,
    pub is_relayed: bool,
    /// The round trip of the seat to play, if the host knows it.
    pub lag: Duration,
}

#[derive(Default)]
pub struct Stopwatch {
    turn: Option<Turn>,
    /// Counted only while a clock runs, since the time to return begins when one does.
    since_outage: Duration,
}

struct Turn {
    revision: Revision,
    had: Duration,
    lag: Duration,
    may_cost: Duration,
    must_cost: Duration,
}

impl Stopwatch {
    pub fn host_restarted(&mut self) {
        self.since_outage = Duration::ZERO;
        if let Some(turn) = &mut self.turn {
            (turn.lag, turn.must_cost) =
                (Duration::ZERO, turn.must_cost.saturating_sub(REFUND_ON_A_KILL));
        }
    }

    /// A turn that the disk did not have, or that a backup has, begins afresh.
    pub fn forget_turn(&mut self) {
        self.turn = None;
    }

    pub fn note_outage(&mut self) {
        self.since_outage = Duration::ZERO;
    }

    /// Call this before the host is told of the stretch.
    pub fn count(&mut self, table: &Table, stretch: &Stretch) {
        let Some((seat, clock)) = table.turn().zip(table.clock()) else { return };
        if !stretch.is_saving {
            self.since_outage += stretch.time;
        }
        self.turn.take_if(|turn| turn.revision != table.revision());
        let turn = self.turn.get_or_insert(Turn {
            revision: table.revision(),
            had: clock.left(seat),
            lag: stretch.lag,
            may_cost: if stretch.is_relayed { TIME_TO_NOTICE_A_STALL } else { Duration::ZERO },
            must_cost: Duration::ZERO,
        });
        if !stretch.is_outage {
            turn.may_cost += stretch.time;
            if !stretch.is_saving && self.since_outage > TIME_TO_RETURN + TIME_TO_NOTICE_A_STALL {
                turn.must_cost += stretch.time;
            }
        }
    }

    pub fn check(&self, table: &Table) -> Checked {
        let (Some(turn), Some(clock)) = (&self.turn, table.clock()) else { return Ok(()) };
        let view = table.view(None);
        let is_this_turn = table.revision() == turn.revision;
        let Some(seat) =
            table.turn().filter(|_| is_this_turn).or(view.resigned.filter(|_| view.flagged))
        else {
            return Ok(());
        };
        let cost = turn.had.saturating_sub(clock.left(seat));
        if cost > turn.may_cost.saturating_sub(turn.lag) {
            return Err(format!("lag or an outage cost time: {cost:?} of {:?}", turn.may_cost));
        }
        let is_late = turn.must_cost > turn.had + Duration::from_secs(1) + TIME_TO_NOTICE_A_STALL;
        if is_late && !clock.left(seat).is_zero() {
            Err(format!("a clock stood still: {cost:?} of {:?}", turn.must_cost))
        } else {
            Ok(())
        }
    }
}
