//! A good move, and something true about it.

mod ayo;
mod dominoes;

use pipseed_rules::dominoes::Pips;
use pipseed_rules::game::{Points, Seat};
use pipseed_rules::games::{Move, View};
use pipseed_rules::table::Level;
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub mv: Move,
    pub reason: HintReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HintReason {
    OnlyMove,
    /// The move leaves the mover with more than half the seeds.
    Wins,
    Captures(u8),
    /// The move gives seeds to this seat, whose row is empty.
    Feeds(Seat),
    /// After the move this seat can capture nothing, and after some other move this many seeds.
    Stops(Seat, u8),
    /// Whatever the reply, the mover can then capture at least this many.
    Prepares(u8),
    GoesOut,
    Scores(Points),
    /// The move leaves at an end a number that this opponent has passed on.
    Lacks(Seat, Pips),
    /// The move leaves at an end a number that the mover has on this many more tiles.
    Keeps(Pips, usize),
    Double,
    Heaviest,
    /// No simple reason applies: the search just likes the move best.
    LooksBest,
}

/// `None` unless this is the view of the seat to play.
pub fn hint(view: &View, budget: &Budget, rng: &mut impl Rng) -> Option<Hint> {
    let mv = crate::choose(view, Level::Master, budget, rng)?;
    Some(Hint { mv, reason: reason(view, mv)? })
}

/// The most important reason to give for a legal move.
pub fn reason(view: &View, mv: Move) -> Option<HintReason> {
    match (view, mv) {
        (View::Ayo(game), Move::Ayo(pit)) => ayo::reason(game, pit),
        (View::Dominoes(view), Move::Dominoes(mv)) => Some(dominoes::reason(view.live()?, mv)),
        _ => None,
    }
}

fn first_true(reasons: impl IntoIterator<Item = Option<HintReason>>) -> HintReason {
    reasons.into_iter().flatten().next().unwrap_or(HintReason::LooksBest)
}
