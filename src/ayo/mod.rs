//! Ayo: the board, its three rule sets and the computer player.

mod abapa;
mod ayoayo;
mod board;
mod event;
mod game;
mod jerin;
mod perft;
mod pit;
mod position;
mod rules;
mod search;

pub use board::{Board, NORTH, SOUTH, opponent};
pub use event::{Ending, Event, Frame};
pub use game::{Ayo, Start};
pub use perft::perft;
pub use pit::Pit;
pub use position::{BadPosition, Position};
pub use rules::{Illegal, Rules};
pub use search::choose;
