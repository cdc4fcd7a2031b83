//! The dominoes players, and the commands `suggest` and `arena`.

mod arena;
mod hands;
mod levels;
#[cfg(unix)]
mod other_programs;
#[path = "../support/program.rs"]
mod program;
mod sampling;
mod secrecy;
mod suggest;
#[path = "../support/mod.rs"]
mod support;
