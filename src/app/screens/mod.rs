//! A presenter for each screen. They reach one another only by an `Action`.

pub mod about;
pub mod editor;
pub mod games;
pub mod ladder;
pub mod learn;
pub mod network;
pub mod play;
pub mod records;
pub mod results;
pub mod settings;
pub mod setup;
