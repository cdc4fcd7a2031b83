//! `pipseed-cli`, run as a program.

mod help;
mod perft;
#[path = "../support/program.rs"]
mod program;
mod records;
#[path = "../support/mod.rs"]
mod support;
