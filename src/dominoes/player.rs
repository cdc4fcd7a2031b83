//! The computer player. It is handed a [`Sight`], so it cannot look at another hand.
//!
//! The higher levels guess at the hidden tiles many times, play each guess out after each move,
//! and pick the move that did best.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::sampler::Sampler;
use super::{Move, Round, Sight, Tile};
use crate::game::{Game, Outcome, Seat, Silent};
use crate::think::{Budget, Level};

/// What winning a hand is worth beside its points.
const WIN: i64 = 15;

/// Picks a move, or `None` if it is not this seat's turn.
pub fn choose(sight: &Sight, level: Level, budget: &Budget, rng: &mut impl Rng) -> Option<Move> {
    let seat = sight.seat()?;
    let mut moves = sight.legal_moves();
    moves.shuffle(rng);
    let guesses = match level {
        _ if moves.len() < 2 => return moves.pop(),
        Level::Random => return moves.pop(),
        Level::Beginner => {
            return moves.into_iter().max_by_key(|mv| mv.tile().is_some_and(Tile::is_double));
        }
        Level::Easy => return moves.into_iter().max_by_key(|&mv| at_a_glance(sight, mv)),
        Level::Medium => 24,
        Level::Hard => 200,
        Level::Master => 4000,
    };
    let sampler = Sampler::new(sight, seat);
    let mut totals = vec![0; moves.len()];
    for _ in 0..guesses {
        let Some(round) = sampler.sample(rng) else { break };
        for (total, &mv) in totals.iter_mut().zip(&moves) {
            *total += play_out(round, mv, seat, rng);
        }
        if budget.is_spent(0) {
            break;
        }
    }
    moves.into_iter().zip(totals).max_by_key(|&(_, total)| total).map(|(mv, _)| mv)
}

/// Points now, and then the heaviest tile.
fn at_a_glance(sight: &Sight, mv: Move) -> impl Ord {
    let mut board = *sight.board();
    (board.apply(mv, None).map_or(0, |turn| turn.points), mv.tile().map(Tile::pips))
}

/// Finishes a guessed hand with everyone leaning to heavy tiles, and values it for `seat`.
fn play_out(mut round: Round, first: Move, seat: Seat, rng: &mut impl Rng) -> i64 {
    let mut next = Some(first);
    while next.is_some_and(|mv| round.advance(mv, &mut Silent).is_ok()) {
        let moves = round.legal_moves();
        next = if rng.random_bool(0.5) {
            moves.iter().max_by_key(|mv| mv.tile().map(Tile::pips)).copied()
        } else {
            moves.choose(rng).copied()
        };
    }
    let side = round.board().rules().side_of(seat);
    let scores = round.board().scores();
    let rivals = scores.iter().enumerate().filter(|&(other, _)| other != side.index());
    let lead =
        i64::from(scores[side.index()]) - rivals.map(|(_, &s)| i64::from(s)).max().unwrap_or(0);
    match round.reckoning().map(|reckoning| reckoning.outcome) {
        Some(Outcome::Won(winner)) if winner == side => lead + WIN,
        Some(Outcome::Won(_)) => lead - WIN,
        _ => lead,
    }
}
