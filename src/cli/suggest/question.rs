//! The JSON line that tells a dominoes player what its seat knows.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dominoes::{Move, Sight, Tile};
use crate::game::{Points, Seat};
use crate::games::RuleSet;

#[derive(Serialize, Deserialize)]
pub struct Question {
    variant: RuleSet,
    #[serde(default)]
    options: Vec<String>,
    players: usize,
    lead: Seat,
    best_tile: bool,
    seat: Seat,
    hand: Vec<Tile>,
    moves: Vec<Move>,
    /// As they stood before this hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<Points>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Points>,
}

impl Question {
    pub fn of(sight: &Sight, seat: Seat) -> Self {
        let opening = sight.opening();
        let rules = opening.rules();
        Self {
            variant: RuleSet::Dominoes(rules.variant),
            options: rules.options.to_string().split_whitespace().map(str::to_owned).collect(),
            players: rules.players,
            lead: opening.turn(),
            best_tile: opening.best_tile_leads(),
            seat,
            hand: sight.tiles().collect(),
            moves: sight.turns().iter().map(|turn| turn.mv).collect(),
            scores: rules.target.map(|_| opening.scores().to_vec()),
            target: rules.target,
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
