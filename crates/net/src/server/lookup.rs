//! Finds the table that each connection asks for.

use std::net::IpAddr;
use std::sync::Arc;

use pipseed_session::message::{Denial, Entry};
use pipseed_session::{PasswordKind, fair};
use tokio::sync::mpsc;

use super::registry::{Origin, Registry};
use super::{ServerState, table};
use crate::host::acceptor::{JoinRequest, TableLookup};

/// One connection, which counts against the limits until it is dropped.
pub struct CountedConnection {
    server: Arc<ServerState>,
    origin: Origin,
}

impl CountedConnection {
    pub fn admit(server: &Arc<ServerState>, address: IpAddr) -> Option<Self> {
        let network = match address.to_canonical() {
            IpAddr::V4(address) => address.octets().to_vec(),
            // A single home has a whole network of 64 bits.
            IpAddr::V6(address) => address.octets()[..8].to_vec(),
        };
        let digest = fair::hash("pipseed origin", [&server.identity.key[..], &network]);
        let origin = Origin(u64::from_be_bytes(std::array::from_fn(|index| digest[index])));
        let admitted = server.registry().connect(origin, &server.limits);
        admitted.then(|| Self { server: Arc::clone(server), origin })
    }

    fn find(
        &self,
        entry: &Entry,
        registry: &mut Registry,
    ) -> Result<mpsc::Sender<JoinRequest>, Denial> {
        match entry {
            Entry::Return { token, table, .. } => {
                if table.zip(registry.table_of(*token)).is_some_and(|(meant, own)| meant != own) {
                    return Err(Denial::WrongCode);
                }
                registry.sender_for_token(*token).ok_or(Denial::Gone)
            }
            Entry::Pair { by, table, .. } => {
                if *by == PasswordKind::Code {
                    registry.try_code(self.origin, self.server.uptime())?;
                }
                table.and_then(|number| registry.sender_for_number(number)).ok_or(Denial::WrongCode)
            }
            Entry::Open(opening) => match registry.sender_for_token(opening.token) {
                Some(join_sender) => Ok(join_sender),
                None => table::open(&self.server, registry, opening, self.origin),
            },
        }
    }
}

impl TableLookup for CountedConnection {
    fn table_for(&self, entry: &Entry) -> Result<mpsc::Sender<JoinRequest>, Denial> {
        let registry = &mut self.server.registry();
        self.find(entry, registry).inspect_err(|_| registry.note_refusal())
    }
}

impl Drop for CountedConnection {
    fn drop(&mut self) {
        self.server.registry().disconnect(self.origin);
    }
}
