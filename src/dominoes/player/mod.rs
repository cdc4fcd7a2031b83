//! The computer player. It is handed a [`Sight`], so it cannot look at another hand.
//!
//! Each level sees further than the one below: its tile, its hand, the table, and then the rest
//! of the hand over many guesses at the hidden tiles.

mod choice;
mod clues;
mod features;
mod habits;
mod hidden;
mod playout;
mod policy;
mod reading;
mod sampler;
mod search;
mod solver;
mod stakes;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

pub use self::choice::Choice;
use self::clues::Clue;
pub use self::clues::Clues;
pub use self::features::{FEATURES, Features, Outlook};
pub use self::hidden::Hidden;
use self::hidden::Place;
use self::playout::Playouts;
pub use self::policy::*;
use self::reading::Reading;
pub use self::sampler::Sampler;
pub use self::search::appraise;
pub use self::solver::Solver;
pub use self::stakes::Stakes;
use super::{Move, Sight, TileSet};
use crate::think::{Budget, Level};

const DEALS_OF_HARD: u32 = 200;
const DEALS_OF_MASTER: u32 = 50_000;

/// Picks a move, or `None` if it is not this seat's turn.
pub fn choose(sight: &Sight, level: Level, budget: &Budget, rng: &mut impl Rng) -> Option<Move> {
    let legal = sight.legal_moves();
    let (board, hand) = (sight.board(), sight.tiles().collect::<TileSet>());
    let mut choices = Vec::new();
    Choice::list(board, hand, &mut choices);
    if level == Level::Random || legal.len() < 2 || choices.len() < 2 {
        return legal.choose(rng).copied();
    }
    // Varies the play among equal moves.
    choices.shuffle(rng);
    if level >= Level::Medium {
        let clues = Clues::of(sight);
        Policy::of(board.rules().variant).rate(&Outlook::new(board, &clues, hand), &mut choices);
    }
    let chosen = match level {
        Level::Random | Level::Beginner => {
            choices.iter().max_by_key(|choice| habits::heaviest(choice))
        }
        Level::Easy => choices.iter().max_by_key(|choice| habits::at_a_glance(choice, board, hand)),
        Level::Medium => {
            set_chances(&mut choices, 1.0);
            choices.get(pick(&choices, rng))
        }
        Level::Hard | Level::Master => {
            let deals = if level == Level::Hard { DEALS_OF_HARD } else { DEALS_OF_MASTER };
            appraise(sight, &mut choices, deals, budget, rng);
            choices.iter().max_by(|one, other| one.rating.total_cmp(&other.rating))
        }
    };
    chosen.map(|choice| choice.mv)
}
