use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Move, Start};
use crate::ayo::{self, Ayo};
use crate::dominoes;
/// What a player holds, and can put in an order of their own.
pub use crate::dominoes::Tile as Piece;
use crate::game::{Game, Outcome, Points, Seat, Side};
use crate::think::{Budget, Level};

/// What one seat may see of any game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    Ayo(Ayo),
    Dominoes(dominoes::View),
}

impl View {
    pub fn start(&self) -> Start {
        match self {
            Self::Ayo(game) => Start::Ayo(game.start()),
            Self::Dominoes(view) => Start::Dominoes(view.past().start().clone()),
        }
    }

    /// `None` when play is over, and between hands.
    pub fn turn(&self) -> Option<Seat> {
        match self {
            Self::Ayo(game) => game.turn(),
            Self::Dominoes(view) => view.live().map(|sight| sight.board().turn()),
        }
    }

    /// By side.
    pub fn scores(&self) -> Vec<Points> {
        match self {
            Self::Ayo(game) => game.scores(),
            Self::Dominoes(view) => view.scores(),
        }
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        match self {
            Self::Ayo(_) => Side(seat),
            Self::Dominoes(view) => view.past().rules().side_of(seat),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Ayo(game) => game.outcome(),
            Self::Dominoes(view) => view.past().outcome(),
        }
    }

    /// Every move of the game or match so far.
    pub fn moves(&self) -> Vec<Move> {
        match self {
            Self::Ayo(game) => game.moves().iter().copied().map(Move::Ayo).collect(),
            Self::Dominoes(view) => view.turns().map(|turn| Move::Dominoes(turn.mv)).collect(),
        }
    }

    /// The computer's move for the seat to play, if this is that seat's view.
    pub fn choose(&self, level: Level, budget: &Budget, rng: &mut impl Rng) -> Option<Move> {
        match self {
            Self::Ayo(game) => ayo::choose(game, level, budget, rng).map(Move::Ayo),
            Self::Dominoes(view) => {
                dominoes::choose(view.live()?, level, budget, rng).map(Move::Dominoes)
            }
        }
    }
}
