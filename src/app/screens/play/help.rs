//! Help makes a game unrated, so the player is asked before the first help is given.

use pipseed_rules::games::View;

use super::game::OpenGame;
use super::modes::Mode;

#[derive(Clone, Copy)]
pub enum Help {
    Hint,
    Undo,
    Analysis,
}

impl Help {
    pub fn would_cost_the_rating(self, game: &OpenGame, mode: &Mode) -> bool {
        let state = mode.state(game);
        let counts_as_help = match self {
            Self::Hint => game.can_hint(&state),
            Self::Undo => state.undoer.is_some(),
            // A finished hand of dominoes tells nothing of the next.
            Self::Analysis => {
                matches!(state.view.game, View::Ayo(_)) && mode.can_analyse(game, &state)
            }
        };
        counts_as_help && game.source.is_rated()
    }
}
