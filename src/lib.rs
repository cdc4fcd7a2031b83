//! Ayò and dominoes for phones and desktops.
//!
//! This library exists for its two programs, and its whole public surface is their entry points.
//! Other programs use `pipseed-cli` and the formats in `docs/`.

#![cfg_attr(
    not(feature = "app"),
    allow(dead_code, unused_imports, reason = "the window uses parts that the terminal does not")
)]

#[cfg(feature = "app")]
mod app;
mod ayo;
mod cli;
mod coach;
mod dominoes;
mod game;
mod games;
mod net;
mod platform;
mod record;
#[cfg(feature = "app")]
mod sound;
mod store;
mod table;
mod think;

#[cfg(all(feature = "app", not(target_os = "android")))]
pub use app::run as run_app;
pub use cli::run as run_cli;

/// The private modules, for this package's own tests and benchmarks. Any release may change them.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    #[cfg(feature = "app")]
    open!(app, sound);
    open!(ayo, coach, dominoes, game, games, net, platform, record, store, table, think);
}
