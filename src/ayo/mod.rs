//! Ayo: the board, its three rule sets and the computer player.

mod abapa;
mod ayoayo;
mod board;
pub mod engine;
mod event;
mod game;
mod jerin;
mod perft;
mod pit;
mod position;
mod rules;

pub use board::{Board, NORTH, SOUTH, opponent};
pub use engine::choose;
pub use event::{Ending, Event, Frame, captures};
pub use game::{Ayo, Start};
pub use perft::perft;
pub use pit::Pit;
pub use position::{BadPosition, Position};
pub use rules::{Illegal, Rules};
