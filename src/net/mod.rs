//! Play between devices, over QUIC. `docs/network.md` gives the protocol and its limits.
//!
//! A [`Session`] is this device's place at one table, as its host or as a guest. It takes
//! [`Command`]s and reports [`Update`]s, and is the same to use on both sides:
//!
//! ```text
//! let session = Session::host(HostConfig::new(start, name), store, on_update);
//! let session = Session::join(JoinConfig { target, name, discover }, store, on_update);
//! let session = Session::resume(slot, save, discover, on_update);
//! session.send(Command::Play { revision: view.revision, mv });
//! ```
//!
//! - `on_update` runs on the session's own thread, and must only hand the update on.
//! - Each [`Status`] is whole, and every seat in it can index `seats` and the view's `players`.
//!   In its view this device's seat is `Control::Here` and other people are `Control::Guest`.
//! - [`Update::Failed`] is the last update. The port and the save are free by then.
//! - A typed address or a pasted invite parses as a [`Destination`], and a code as a [`Code`].
//!   [`Nearby`] lists tables on this network. Each leads to a [`Target`].
//!
//! The rules of the room have no I/O and no clock: [`host::Referee`] for the host and
//! [`guest::Follower`] for a guest. The rest carries their [`message`]s and saves their state.

mod address;
mod allowance;
mod command;
mod error;
mod fair;
pub mod guest;
pub mod host;
mod invite;
pub mod message;
mod nearby;
pub mod pairing;
pub mod quic;
mod session;
pub mod tls;
mod update;
pub mod wire;

pub use address::{Address, BadAddress, DEFAULT_PORT};
pub use command::{Command, Phrase, Reason};
pub use error::Error;
pub use guest::JoinConfig;
pub use host::HostConfig;
pub use invite::{Destination, Invite, Target};
pub use nearby::{Nearby, NearbyTable, discovery_allowed};
pub use session::Session;
pub use update::{Hosting, Link, Presence, SeatStatus, Status, Update};

pub use crate::store::{Code, DealCheck};
