//! Works out why a host can't be reached, from what this device can see.

use std::time::Duration;

use n0_future::time::Instant;
use pipseed_session::Obstacle;

use super::plan::ConnectPlan;
use crate::platform::addresses::is_online;
use crate::{Address, RelayStatus, RelayUrl};

/// Longer than the longest pause between handshakes with one address.
const OTHER_TABLE_STANDS: Duration = Duration::from_secs(20);

pub struct Diagnosis {
    has_been_online: bool,
    /// The last connection needed no relay.
    was_direct: bool,
    other_table_at: Option<Instant>,
}

impl Diagnosis {
    pub fn new() -> Self {
        Self { has_been_online: is_online(), was_direct: false, other_table_at: None }
    }

    pub fn note_connection(&mut self, is_direct: bool) {
        *self = Self { was_direct: is_direct, ..Self::new() };
    }

    pub fn note_other_table(&mut self) {
        self.other_table_at = Some(Instant::now());
    }

    pub fn obstacle(&self, plan: &ConnectPlan, relays: &[RelayStatus]) -> Obstacle {
        // A host on this very device needs no network.
        let is_here = plan.addresses.iter().any(Address::is_loopback)
            || plan.relays().iter().any(RelayUrl::is_loopback);
        // With relays, what answers at a direct address is likely to be a stranger on this network.
        let relies_on_relays = !relays.is_empty() && !self.was_direct;
        let is_other_table =
            self.other_table_at.is_some_and(|at| at.elapsed() < OTHER_TABLE_STANDS);
        if !is_online() && (self.has_been_online || !is_here) {
            Obstacle::Offline
        } else if is_other_table && !relies_on_relays {
            Obstacle::OtherTable
        } else if relies_on_relays && RelayStatus::trouble_of(relays).is_some() {
            Obstacle::Relay
        } else {
            Obstacle::NoAnswer
        }
    }
}
