//! The app, driven as a player drives it: by tapping, dragging and typing.

mod ayo;
mod device;
mod dominoes;
mod driver;
mod felt;
mod history;
mod network;
mod records;
mod saved_games;
mod screens;
mod setup;
#[path = "../support/mod.rs"]
mod support;
mod tables;
