//! Help makes a game unrated, so the player is told that before the first is given.

use pipseed_rules::games::View;

use super::state::PlayerAction;
use super::{PlayScreen, Source};
use crate::app::ui::{self, Overlay};

#[derive(Clone, Copy)]
pub enum Help {
    Hint,
    Undo,
    Analysis,
}

impl PlayScreen {
    pub(super) fn ask_for(&mut self, help: Help) {
        if self.would_cost_the_rating(help) {
            self.wanted_help = Some(help);
            self.cx.ui::<ui::Play>().set_overlay(Overlay::Help);
        } else {
            self.give(help);
        }
    }

    pub(super) fn give_wanted_help(&mut self) {
        if let Some(help) = self.wanted_help.take() {
            self.give(help);
        }
    }

    fn would_cost_the_rating(&self, help: Help) -> bool {
        let state = self.state();
        let counts_as_help = match help {
            Help::Hint => self.can_ask(&state),
            Help::Undo => state.can_undo,
            // A finished hand of dominoes tells nothing of the next.
            Help::Analysis => matches!(state.view.game, View::Ayo(_)) && self.can_analyse(&state),
        };
        counts_as_help && matches!(&self.source, Source::Local(game) if game.is_rated())
    }

    fn give(&mut self, help: Help) {
        match help {
            Help::Hint => self.ask_for_hint(),
            Help::Undo if self.state().can_undo => self.press(PlayerAction::Undo),
            Help::Undo => {}
            Help::Analysis => self.analyse(),
        }
    }
}
