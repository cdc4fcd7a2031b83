//! Bringing the screen up to the table, one step at a time.

use std::time::Duration;

use pipseed_rules::game::Seat;
use pipseed_session::Phrase;
use slint::TimerMode;

use super::branch::Branch;
use super::review::Review;
use super::source::Source;
use super::{Pace, PlayScreen};
use crate::app::action::Action;
use crate::app::ui::{Coach, MoveRow, TaskKind};
use crate::sound::Sound;

/// How long a phrase stays on its speaker's card.
const PHRASE_STAYS: Duration = Duration::from_secs(4);

impl PlayScreen {
    pub(in crate::app) fn show_phrase(&mut self, seat: Seat, phrase: Phrase) {
        self.said[seat.index()] = Some(phrase);
        let handle = self.cx.handle.clone();
        self.clear_phrases.start(TimerMode::SingleShot, PHRASE_STAYS, move || {
            handle.with(|play: &mut Self| {
                play.said = Default::default();
                play.draw();
            })
        });
        self.draw();
    }

    /// Stops the animation, the clock and the computer while the app is out of sight, and starts them after.
    pub(in crate::app) fn pause_or_resume(&mut self) {
        self.keep_time();
        self.follow_clock(&self.game_state());
        if let Source::Local(game) = &mut self.source {
            game.follow_turn();
            game.save_clock();
        }
        if !self.cx.visible.get() {
            self.hint = None;
            self.review.iter_mut().for_each(Review::stop);
        }
        if self.cx.visible.get() { self.step() } else { self.timer.stop() }
    }

    pub(in crate::app) fn follow_settings(&mut self) {
        if self.resting && self.branch.is_none() {
            self.pass_soon_if_forced(&self.state());
        }
        self.draw();
    }

    /// Shows the next step of what has happened at the table, and waits to show the one after.
    pub(super) fn step(&mut self) {
        if !self.cx.visible.get() {
            return;
        }
        if self.past.is_some() {
            return self.draw();
        }
        self.keep_time();
        let state = self.state();
        let pace = Pace::new(self.cx.settings().speed.pace(), state.hurried);
        self.follow_clock(&self.game_state());
        let mut cues = Vec::new();
        let wait = self.stage.step(&state, pace, &mut cues, &self.cx.window);
        self.resting = wait.is_none();
        let handle = self.cx.handle.clone();
        match wait {
            Some(wait) => {
                self.timer.start(TimerMode::SingleShot, wait, move || handle.with(Self::step))
            }
            None => self.timer.stop(),
        }
        cues.into_iter().for_each(|cue| self.cx.sound(cue));
        if wait.is_none() && self.branch.is_none() {
            self.come_to_rest();
        }
        self.draw();
    }

    fn come_to_rest(&mut self) {
        let state = self.state();
        self.pass_soon_if_forced(&state);
        let sound = match &mut self.source {
            Source::Task(game) => game.take_if_done().map(|task| {
                self.cx.ask(Action::TaskDone(task));
                Sound::Win
            }),
            _ if self.stage.moment() >= state.view.game.present() => self.cues.next_sound(&state),
            _ => None,
        };
        if let Some(sound) = sound {
            self.cx.sound(sound.after(Duration::ZERO));
        }
    }

    fn annotate(&self, moves: &mut [MoveRow]) {
        let hand = self.moment().hand;
        self.kept().into_iter().for_each(|game| game.annotate(hand, moves));
        for variation in self.source.variations().iter().filter(|it| it.from.hand == hand) {
            moves.get_mut(variation.from.moves).into_iter().for_each(|row| row.variations += 1);
        }
    }

    pub(in crate::app) fn draw(&self) {
        let (game, of_branch) = (self.game_state(), self.branch.as_ref().map(Branch::state));
        let (state, window) = (of_branch.as_ref().unwrap_or(&game), &self.cx.window);
        let scene = match &self.past {
            Some((_, stage)) => stage.show(state, true, window),
            None => self.stage.show(state, self.resting, window),
        };
        if let Some(mut scene) = scene {
            if of_branch.is_none() {
                self.annotate(&mut scene.moves);
            }
            let reacts = self.cx.settings().reactions && self.past.is_none() && of_branch.is_none();
            scene.show(state, self.said, reacts, window);
        }
        self.show_time(&game);
        self.show_history(&game, window);
        self.show_hint(state, window);
        self.show_review(&game, window);
        self.show_analysis(&game, window);
        match &self.source {
            Source::Task(game) => game.show(&self.cx.window),
            _ => self.cx.ui::<Coach>().set_task(TaskKind::None),
        }
    }
}
