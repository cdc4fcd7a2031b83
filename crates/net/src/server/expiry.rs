//! How long a server keeps a table. Every time here is an uptime, which neither a stop nor a wrong date moves on.

use std::time::Duration;

use pipseed_session::Referee;

/// The most that a lobby is kept, or a result that everyone has seen.
const KEEP_UNPLAYED: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// The least time for a rematch once everyone has seen the result, however full the server is.
const KEEP_FOR_REMATCH: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Copy)]
pub struct Expiry {
    /// When the table is deleted in any case.
    pub at: Duration,
    pub spare: Option<Spare>,
}

/// A finished table that may be deleted when a new one needs its place. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spare {
    is_result_unseen: bool,
    pub from: Duration,
}

impl Expiry {
    /// `keep` is how long a game in play may stand still.
    pub fn of(referee: &Referee, idle_since: Duration, keep: Duration) -> Self {
        let after = |time: Duration| idle_since.saturating_add(time.min(keep));
        if referee.has_everyone_seen_result() {
            let spare = Spare { is_result_unseen: false, from: after(KEEP_FOR_REMATCH) };
            Self { at: after(KEEP_UNPLAYED), spare: Some(spare) }
        } else if referee.is_over() {
            let spare = Spare { is_result_unseen: true, from: after(keep) };
            Self { at: Duration::MAX, spare: Some(spare) }
        } else {
            let is_lobby = referee.revision().is_none();
            Self { at: after(if is_lobby { KEEP_UNPLAYED } else { keep }), spare: None }
        }
    }
}
