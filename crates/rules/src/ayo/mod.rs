//! Ayo: the board and its three rule sets.

mod abapa;
mod ayoayo;
mod board;
mod event;
mod frame;
mod game;
mod house_rules;
mod illegal;
mod jerin;
mod perft;
mod pit;
mod position;
mod rounds;
mod rules;
mod start;
mod stored;

pub use board::Board;
pub use event::{Ending, Event, captures};
pub use frame::Frame;
pub use game::Ayo;
pub use house_rules::HouseRules;
pub use illegal::{Illegal, MAX_LAPS};
pub use perft::perft;
pub use pit::{NORTH, NoSuchPit, Pit, SOUTH, opponent};
pub use position::{MAX_ROUNDS, Position, PositionError};
pub use rules::Rules;
pub use start::Start;
