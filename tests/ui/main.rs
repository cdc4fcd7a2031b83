//! The app, driven as a player drives it: by tapping, dragging and typing.

mod ayo;
mod device;
mod dominoes;
mod driver;
mod network;
mod saved_games;
mod screens;
#[path = "../support/mod.rs"]
mod support;
mod tables;
