//! `pipseed-cli host`, `join` and `serve` as separate processes. Only `nearby`, `internet` and `relays`
//! leave loopback, turn discovery on or speak to a router, and they do so inside network namespaces of their own.

mod calls;
mod games;
#[cfg(target_os = "linux")]
mod internet;
mod kills;
#[cfg(target_os = "linux")]
mod nearby;
mod process;
#[cfg(target_os = "linux")]
mod relays;
mod resuming;
#[cfg(target_os = "linux")]
mod router;
#[cfg(unix)]
mod server;
#[cfg(all(target_os = "linux", feature = "app"))]
mod window;
