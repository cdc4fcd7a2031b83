//! A table's host and its guests as state machines, with their messages and the fair deal.
//!
//! The [`Referee`] holds the only full state of a [`Room`], and checks every [`message::Request`].
//! A [`Follower`] is a guest's side, which checks the host in turn. Neither has a socket, a file or a
//! clock, so the same code runs on one device, on a server and in a simulation. `docs/network.md`
//! gives the protocol.
//!
//! This crate is internal to Pipseed, and any release may change it. Other programs are promised only
//! the two functions of the `pipseed` package.

mod additions;
mod code;
mod command;
pub mod fair;
mod follower;
mod guest_state;
mod keys;
pub mod message;
mod presence;
mod referee;
mod room;
mod snapshot;
pub mod steps;

pub use self::code::{Code, TableNumber};
pub use self::command::{Command, Phrase, RefusalReason};
pub use self::follower::Follower;
pub use self::guest_state::{DealCheck, GuestChange, GuestState, SeatLoss};
pub use self::keys::{Commitment, Fingerprint, HandDigest, InviteKey, PeerKey, Share, Token};
pub use self::message::Password;
pub use self::presence::{Presence, SeatStatus};
pub use self::referee::Referee;
pub use self::room::{DealShares, MAX_SERVED_TARGET, Occupant, Room, RoomChange};
