//! What a server saves of one table.

use std::collections::BTreeSet;
use std::time::Duration;

use pipseed_rules::game::Seat;
use pipseed_rules::incremental::{Incremental, Misfit};
use pipseed_session::{Room, RoomChange};
use serde::{Deserialize, Serialize};

use super::registry::Origin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record<R = Room> {
    /// Of whoever opened it.
    pub origin: Origin,
    /// The server's uptime at the last change. Formats 1 and 2 have a date instead, which is
    /// ignored: their uptime begins at zero too, so each of their tables gets its full time.
    #[serde(default)]
    pub idle_since: Duration,
    /// The seats whose guests know how the game ended.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub saw_result: BTreeSet<Seat>,
    /// The uptime from which the saved clock runs, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_runs_from: Option<Duration>,
    pub room: R,
}

impl Incremental for Record {
    type Change = Record<RoomChange>;

    fn since(&self, earlier: &Self) -> Option<Self::Change> {
        Some(Record {
            origin: self.origin,
            idle_since: self.idle_since,
            saw_result: self.saw_result.clone(),
            clock_runs_from: self.clock_runs_from,
            room: self.room.since(&earlier.room)?,
        })
    }

    fn extend(&mut self, change: Self::Change) -> Result<(), Misfit> {
        (self.idle_since, self.saw_result) = (change.idle_since, change.saw_result);
        self.clock_runs_from = change.clock_runs_from;
        self.room.extend(change.room)
    }
}
