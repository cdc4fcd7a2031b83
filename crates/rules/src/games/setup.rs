//! What players choose before a game, on a screen or by flags, and the [`Start`] that it makes.

use super::{RuleSet, Start};
use crate::ayo;
use crate::game::{Points, Seat};
use crate::options::Options;

/// The choices for one game. A choice that does not apply to the rule set is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameSetup {
    pub rule_set: RuleSet,
    /// The game gets the nearest number of players that the rule set allows.
    pub players: usize,
    pub options: Options,
    /// The score that ends a dominoes match; `None` plays one hand.
    pub target: Option<Points>,
    /// The most rounds of a game in rounds; `None` is the usual number.
    pub rounds: Option<u8>,
    /// The seat that moves first; `None` leaves that to the rules.
    pub first: Option<Seat>,
}

impl GameSetup {
    /// Leaves out the options that do not apply, so that no lobby or record names them.
    pub fn start(self) -> Start {
        let mut start = Start::usual(self.rule_set, self.players);
        let options = self.options.within(start.allowed_options());
        match &mut start {
            Start::Ayo(start) => {
                start.position = ayo::Position::start(self.first.unwrap_or(ayo::SOUTH));
                start.options = options;
                start.rounds = start.round_limit().and(self.rounds);
            }
            Start::Dominoes(start) => {
                start.lead = self.first;
                start.rules.options = options;
                start.rules.target = self.target;
            }
        }
        start
    }
}
