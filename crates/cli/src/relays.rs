use pipseed_net::{RelayState, RelayStatus, RelayTrouble, RelayUrl};

use crate::Failure;

/// The flag that `host` and `serve` share.
#[derive(clap::Args)]
pub struct RelayFlags {
    /// Be reachable through this relay; give it more than once for several
    #[arg(long, value_name = "URL")]
    relay: Vec<RelayUrl>,
}

impl RelayFlags {
    pub fn named(&self) -> Result<Vec<RelayUrl>, Failure> {
        RelayUrl::distinct(self.relay.iter().map(RelayUrl::to_string))
            .map_err(|why| Failure::WrongCall(why.to_string()))
    }
}

/// Whose relays these are, and what they can see.
pub fn disclosure(relays: &[RelayUrl]) -> String {
    let names = if relays.iter().all(RelayUrl::is_public) {
        "number 0, the makers of iroh".into()
    } else {
        relays.iter().map(RelayUrl::short).collect::<Vec<_>>().join(", ")
    };
    format!("Relayed by {names}: it sees IP addresses and how much is sent, but no name or move.")
}

pub fn describe(RelayStatus { url, state }: &RelayStatus) -> String {
    match state {
        // Trying again does not mend these, so each says what does.
        RelayState::Troubled(
            trouble @ (RelayTrouble::WrongDate
            | RelayTrouble::NeedsUpdate
            | RelayTrouble::Displaced),
        ) => format!("The relay {url} {trouble}."),
        RelayState::Troubled(trouble) => format!("The relay {url} {trouble}. Trying again…"),
        RelayState::Connecting | RelayState::Up => format!("The relay {url} works again."),
    }
}
