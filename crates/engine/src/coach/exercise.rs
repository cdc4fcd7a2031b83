use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, State};
use pipseed_rules::table::Level;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::Budget;

/// A game, and how play is to go on from there. The learner is whoever moves first.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub start: State,
    /// The moves that follow, for every seat.
    pub line: Vec<Move>,
}

impl Exercise {
    pub fn learner(&self) -> Seat {
        self.start.turn().unwrap_or(Seat::FIRST)
    }
}

/// Has `medium` play every seat to the end of the hand, each from its own view. Gives the moves.
pub(super) fn play_out(game: &mut State) -> Vec<Move> {
    let (budget, rng) = (Budget::of_nodes(u64::MAX), &mut ChaCha8Rng::seed_from_u64(0));
    let next = || {
        let mv = crate::choose(&game.view(Some(game.turn()?), false), Level::Medium, &budget, rng)?;
        game.play(mv).ok().map(|()| mv)
    };
    std::iter::from_fn(next).collect()
}
