//! The screens of network play, over `pipseed_net`.

mod failure;
mod join;
mod notice;
mod polling;
mod qr;
mod show;
mod table;

pub use self::join::JoinScreen;
pub use self::polling::TurnPoller;
pub use self::table::NetworkTable;
