//! The screens of network play, over `pipseed_net`.

mod failure;
mod join;
mod notice;
mod polling;
mod qr;
pub(super) mod relays;
mod show;
mod table;

pub(super) use self::join::JoinScreen;
pub(super) use self::polling::TurnPoller;
pub(super) use self::table::NetworkTable;
