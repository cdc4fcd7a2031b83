//! A review plays out one of a mistake's two lines on the table, and the player only watches.

use pipseed_rules::game::Seat;
use pipseed_rules::games::Moment;

use super::Next;
use super::branch::{Branch, BranchMode};
use crate::app::screens::play::game::OpenGame;
use crate::app::screens::play::state::PlayState;

pub struct Reviewing {
    branch: Branch,
    near: Seat,
}

impl Reviewing {
    /// Returns `None` unless the open review has explained a mistake at `from`.
    pub fn begin(
        game: &mut OpenGame,
        state: &PlayState,
        from: Moment,
        better: bool,
    ) -> Option<Self> {
        let (judged, explanation) = game.reviewer.mistake_at(from, state)?;
        let line = if better { &explanation.better } else { &explanation.played }.clone();
        let near = if state.view.game.deals().made > 0 { judged.seat } else { state.near };
        let branch = Branch::new(&state.view.game, from, state.view.players.clone(), line)?;
        let mut mode = Self { branch, near };
        // The stage starts before the line and the table after it, so every move is animated.
        game.playback.jump_to(&mode.state().view.game);
        mode.branch.go_to(usize::MAX);
        Some(mode)
    }
}

impl BranchMode for Reviewing {
    fn own_branch(&self) -> &Branch {
        &self.branch
    }

    fn state(&self) -> PlayState {
        PlayState::of(self.branch.table().view(Some(self.near)), Vec::new(), self.near)
    }

    fn go_to(&mut self, game: &mut OpenGame, moves: usize) -> Next {
        if !self.branch.go_to(moves) {
            game.playback.jump_to(&self.state().view.game);
        }
        Next::Step
    }

    fn is_of_review(&self) -> bool {
        true
    }
}
