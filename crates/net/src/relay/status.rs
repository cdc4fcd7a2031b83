//! How each relay is doing.

use super::RelayUrl;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayStatus {
    pub url: RelayUrl,
    pub state: RelayState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelayState {
    /// Only at the first try.
    Connecting,
    Up,
    /// It is being tried again, or waited for.
    Troubled(RelayTrouble),
}

/// Each reads on from "the relay".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RelayTrouble {
    #[error("cannot be reached")]
    Down,
    #[error("is too slow to answer")]
    Slow,
    #[error("turns this device away, or is no relay")]
    Refused,
    #[error("has a certificate that cannot be trusted")]
    Untrusted,
    /// It is expired or not yet valid, which more often means that this device's clock is wrong.
    #[error("has a certificate that is not valid today. Check this device's date")]
    WrongDate,
    /// It speaks no version of its protocol that this program does.
    #[error("no longer accepts this version. Update Pipseed")]
    NeedsUpdate,
    #[error("is holding this device's traffic back")]
    RateLimited,
    /// Another program has connected with this one's key, and gets its datagrams until it leaves.
    #[error("leads to another copy of this game. Close one of them")]
    Displaced,
}

impl RelayStatus {
    /// The first relay's trouble, if every one of them has some.
    pub fn trouble_of(all: &[Self]) -> Option<(&RelayUrl, RelayTrouble)> {
        let troubles = all.iter().map(|status| match status.state {
            RelayState::Troubled(trouble) => Some((&status.url, trouble)),
            _ => None,
        });
        troubles.collect::<Option<Vec<_>>>()?.first().copied()
    }

    /// Whether one has been reached, or all have failed.
    pub fn are_settled(all: &[Self]) -> bool {
        all.iter().any(|status| status.state == RelayState::Up)
            || all.iter().all(|status| status.state != RelayState::Connecting)
    }
}
