//! Bringing the stage up to the table, one step at a time.

use std::time::Duration;

use pipseed_rules::games::View;
use slint::{Timer, TimerMode};

use super::PlayScreen;
use super::pace::Pace;
use super::stage::Stage;
use super::state::PlayState;
use crate::app::shared::context::Context;

pub struct Playback {
    /// Shows the game's own table, or a branch's while one is on the screen.
    pub stage: Stage,
    /// Runs only while a step is being shown, or an automatic pass is about to be made.
    timer: Timer,
    resting: bool,
}

impl Playback {
    pub fn new(game: &View) -> Self {
        Self { stage: Stage::new(game), timer: Timer::default(), resting: true }
    }

    /// Whether no step is being shown.
    pub fn is_resting(&self) -> bool {
        self.resting
    }

    /// Whether the stage has got to the last move of `state`.
    pub fn has_shown(&self, state: &PlayState) -> bool {
        self.stage.moment() >= state.view.game.present()
    }

    /// Puts the stage at the last move of `game`, with no animation.
    pub fn jump_to(&mut self, game: &View) {
        self.stage = Stage::new(game);
    }

    /// Lets the next move be shown at once, though the last step has not had its full time.
    pub fn cut_short(&mut self) {
        self.resting = true;
    }

    pub fn stop(&self) {
        self.timer.stop();
    }

    /// Moves the stage on by one step, and sets the timer for the next if there is one.
    pub fn step(&mut self, state: &PlayState, cx: &Context) {
        let pace = Pace::new(cx.settings().speed.pace(), state.hurried);
        let mut cues = Vec::new();
        let wait = self.stage.step(state, pace, &mut cues, &cx.window);
        self.resting = wait.is_none();
        match wait {
            Some(wait) => self.after(wait, cx, PlayScreen::step),
            None => self.stop(),
        }
        cues.into_iter().for_each(|cue| cx.sound(cue));
    }

    /// Does `then` after `wait`, unless a step or [`Self::stop`] comes first.
    pub fn after(&self, wait: Duration, cx: &Context, then: impl Fn(&mut PlayScreen) + 'static) {
        let handle = cx.handle.clone();
        self.timer.start(TimerMode::SingleShot, wait, move || handle.with(&then));
    }
}
