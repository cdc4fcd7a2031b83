//! The stage of whichever game is being played.

use std::time::Duration;

use pipseed_rules::games::{Moment, View};

use super::Pace;
use super::ayo::AyoStage;
use super::dominoes::DominoesStage;
use super::scene::Scene;
use super::state::PlayState;
use crate::app::shared::context::Context;
use crate::app::ui::{AppWindow, Screen};
use crate::sound::Cue;

pub enum Stage {
    Ayo(Box<AyoStage>),
    Dominoes(DominoesStage),
}

impl Stage {
    pub fn new(game: &View) -> Self {
        match game {
            View::Ayo(game) => Self::Ayo(Box::new(AyoStage::new(game))),
            View::Dominoes(view) => Self::Dominoes(DominoesStage::new(view)),
        }
    }

    /// Stands still at an earlier moment, and lists the moves that came after it too.
    pub fn looking_back(game: &View, moment: Moment) -> Self {
        match game {
            View::Ayo(game) => Self::Ayo(Box::new(AyoStage::looking_back(game, moment))),
            View::Dominoes(_) => Self::Dominoes(DominoesStage::looking_back(moment)),
        }
    }

    pub fn screen(&self) -> Screen {
        match self {
            Self::Ayo(_) => Screen::Ayo,
            Self::Dominoes(_) => Screen::Dominoes,
        }
    }

    /// How far the screen has got.
    pub fn moment(&self) -> Moment {
        match self {
            Self::Ayo(stage) => stage.moment(),
            Self::Dominoes(stage) => stage.moment(),
        }
    }

    /// Moves on by one step, and says how long to show it; `None` when the screen has caught up.
    pub fn step(
        &mut self,
        state: &PlayState,
        pace: Pace,
        cues: &mut Vec<Cue>,
        window: &AppWindow,
    ) -> Option<Duration> {
        match (self, &state.view.game) {
            (Self::Ayo(stage), View::Ayo(game)) => stage.step(game, state, pace, cues, window),
            (Self::Dominoes(stage), View::Dominoes(view)) => {
                stage.step(view, state, pace, cues, window)
            }
            _ => None,
        }
    }

    /// Leaves a finished hand or round for the next. False if that has not begun yet.
    pub fn turn_to_next_hand(&mut self, game: &View) -> bool {
        match (self, game) {
            (Self::Ayo(stage), View::Ayo(game)) => stage.turn_to_next_round(game),
            (Self::Dominoes(stage), View::Dominoes(view)) => stage.turn_to_next_hand(view),
            _ => false,
        }
    }

    pub fn show(&self, state: &PlayState, resting: bool, cx: &Context) -> Option<Scene> {
        match (self, &state.view.game) {
            (Self::Ayo(stage), View::Ayo(game)) => Some(stage.show(game, state, &cx.window)),
            (Self::Dominoes(stage), View::Dominoes(view)) => stage.show(view, state, resting, cx),
            _ => None,
        }
    }
}
