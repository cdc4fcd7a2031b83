//! `pipseed-cli host` and `join` as separate processes. Only `nearby` leaves loopback or turns
//! discovery on, and it does so inside network namespaces of its own.

mod calls;
mod games;
mod internet;
mod kills;
mod namespace;
#[cfg(target_os = "linux")]
mod nearby;
mod process;
mod router;
mod server;
