//! What a guest keeps of a table.

use pipseed_session::{Fingerprint, GuestState, PeerKey, Token};
use serde::{Deserialize, Serialize};

use crate::Relaying;

/// A seat at a table that another device hosts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joined {
    /// Where the host has been, the latest first.
    pub addresses: Vec<String>,
    #[serde(default, skip_serializing_if = "Relaying::is_unused")]
    pub relays: Relaying,
    /// Whom to ask those relays for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub peer: Option<PeerKey>,
    pub host: Fingerprint,
    pub token: Token,
    #[serde(rename = "notes")]
    pub state: GuestState,
}
