use serde::{Deserialize, Serialize};

use super::{Board, HouseRules, MAX_ROUNDS, Pit, Position, PositionError, Rules, jerin};
use crate::options::{Options, RuleOption};

/// Where a game, or a round of one, begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub rules: Rules,
    pub position: Position,
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    pub options: Options,
    /// The most rounds that are played; `None` is the usual number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u8>,
    /// How many pits South owns in a game of rounds; `None` is six.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub south_pits: Option<u8>,
}

impl Start {
    pub const USUAL_ROUNDS: u8 = 3;

    pub fn new(rules: Rules, position: Position) -> Self {
        Self { rules, position, options: Options::NONE, rounds: None, south_pits: None }
    }

    pub fn house_rules(&self) -> HouseRules {
        HouseRules::new(self.rules, self.options)
    }

    /// `None` unless the game is played in rounds.
    pub fn round_limit(&self) -> Option<u8> {
        self.house_rules()
            .has(RuleOption::Rounds)
            .then(|| self.rounds.unwrap_or(Self::USUAL_ROUNDS))
    }

    /// The position with its pits given to their owners.
    pub(super) fn opening(&self) -> Position {
        let mut position = self.position;
        position.board.south_pits =
            self.round_limit().and(self.south_pits).unwrap_or(Board::EVEN_PITS);
        position
    }

    pub(super) fn check(&self) -> Result<(), PositionError> {
        let board = self.opening().board;
        if self.rules == Rules::Jerin && !jerin::can_be_in_play(board.in_play()) {
            return Err(PositionError::JerinSeeds(board.in_play()));
        }
        if !(1..Pit::COUNT).contains(&board.south_pits.into()) {
            return Err(PositionError::SouthPits(board.south_pits));
        }
        match self.round_limit() {
            Some(rounds) if !(1..=MAX_ROUNDS).contains(&rounds) => {
                Err(PositionError::Rounds(rounds))
            }
            _ => Ok(()),
        }
    }
}
