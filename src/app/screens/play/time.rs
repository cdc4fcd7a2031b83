//! Running a table's clock on the screen, and what happens by itself when time passes.

use std::time::Duration;

use pipseed_rules::dominoes::Move;
use pipseed_rules::games;
use pipseed_rules::table::{Clock, Revision, TimeControl};
use slint::{Timer, TimerMode};

use super::source::Source;
use super::state::{PlayState, PlayerAction};
use super::{PlayScreen, names};
use crate::app::models::{self, int};
use crate::app::ui::{self, TimeLeft};
use crate::platform::slint_private;
use crate::sound::Sound;

const TICK: Duration = Duration::from_millis(200);
/// The warning comes with this much left, or with a third of a shorter time.
const LOW: Duration = Duration::from_secs(10);
/// Long enough to see that nothing fits.
const BEFORE_PASSING: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Timekeeper {
    /// Runs only while a clock does, and the app is in sight.
    ticker: Timer,
    /// The table has been told of all the time before this. `None` while its time stands still.
    told_until: Option<Duration>,
    /// How long the screen has been at rest on a finished hand.
    result_shown: Duration,
    warned_at: Option<Revision>,
}

impl PlayScreen {
    /// Tells the table how much time has passed. Call it before anything changes. True if that ended the game.
    pub(super) fn keep_time(&mut self) -> bool {
        let now = slint_private::now(&self.cx.window);
        let Some(before) = self.time.told_until.as_mut().map(|it| std::mem::replace(it, now))
        else {
            return false;
        };
        let (passed, at_rest) = (
            now.saturating_sub(before),
            self.resting || self.past.is_some() || self.branch.is_some(),
        );
        let shows_result = self.resting && self.cx.ui::<ui::Play>().get_ended();
        self.time.result_shown =
            if shows_result { self.time.result_shown + passed } else { Duration::ZERO };
        match &mut self.source {
            // Showing a move costs nothing, and nor does handing the device over.
            Source::Local(game) => at_rest && !game.state(true).covered && game.pass_time(passed),
            Source::Remote(game) => {
                game.pass_time(passed);
                false
            }
            Source::Archived(_) | Source::Task(_) => false,
        }
    }

    /// Starts or stops the clock on the screen, to suit the table and whether the app is in sight.
    pub(super) fn follow_clock(&mut self, state: &PlayState) {
        let (is_timed, visible) =
            (state.view.clock.is_some() && !state.view.is_over(), self.cx.visible.get());
        // A network table's time runs out of sight too.
        let runs = is_timed && (visible || state.hurried);
        self.time.told_until =
            runs.then(|| self.time.told_until.unwrap_or(slint_private::now(&self.cx.window)));
        if !(is_timed && visible) {
            self.time.ticker.stop();
        } else if !self.time.ticker.running() {
            let handle = self.cx.handle.clone();
            self.time.ticker.start(TimerMode::Repeated, TICK, move || handle.with(Self::tick));
        }
    }

    fn tick(&mut self) {
        if self.keep_time() {
            self.past = None;
            return self.step();
        }
        let state = self.game_state();
        // The next hand's time is about to run.
        if state.hurried
            && self.past.is_none()
            && self.time.result_shown + TICK >= Clock::RESULT - Clock::ANIMATION
        {
            self.time.result_shown = Duration::ZERO;
            self.turn_to_next_hand();
        }
        let is_low = self.show_time(&state);
        if is_low
            && state.can_move
            && self.time.warned_at.replace(state.view.revision) != Some(state.view.revision)
        {
            self.cx.sound(Sound::YourTurn.after(Duration::ZERO));
            self.cx.vibrate();
        }
    }

    /// Returns whether the seat to play is nearly out of time.
    pub(super) fn show_time(&self, state: &PlayState) -> bool {
        let clock = match &self.source {
            Source::Local(game) => game.clock(),
            Source::Remote(game) => game.clock(),
            Source::Archived(_) | Source::Task(_) => None,
        };
        let rows = clock.map_or_else(Vec::new, |clock| times_left(clock, state));
        let (play, is_low) = (self.cx.ui::<ui::Play>(), rows.iter().any(|row| row.low));
        models::update(&play.get_times(), rows, |model| play.set_times(model));
        is_low
    }

    /// Call this when the screen has come to rest.
    pub(super) fn pass_soon_if_forced(&self, state: &PlayState) {
        let pass = games::Move::Dominoes(Move::Pass);
        let is_shown = self.stage.moment() >= state.view.game.present();
        let is_forced = state.can_move && is_shown && state.view.game.legal_moves() == [pass];
        if is_forced && self.cx.settings().auto_pass && self.task().is_none() {
            let (handle, revision) = (self.cx.handle.clone(), state.view.revision);
            self.timer.start(TimerMode::SingleShot, BEFORE_PASSING, move || {
                handle.with(|play: &mut Self| play.request(PlayerAction::Play(revision, pass)))
            });
        }
    }
}

/// With a clock both seats', the near one's last. With a turn timer only that of the seat to play.
fn times_left(clock: Clock, state: &PlayState) -> Vec<TimeLeft> {
    let Some(turn) = state.view.turn() else { return Vec::new() };
    let seats = match clock.control {
        TimeControl::Clock { .. } => vec![state.near.next(2), state.near],
        TimeControl::TurnTimer(_) => vec![turn],
    };
    let warning = LOW.min(Duration::from_millis(clock.control.full()) / 3);
    let row = |seat| TimeLeft {
        seat: int(usize::from(seat)),
        name: names::of(&state.view, seat).into(),
        time: written(clock.left(seat)).into(),
        running: seat == turn,
        low: seat == turn && clock.left(seat) <= warning,
    };
    seats.into_iter().map(row).collect()
}

/// As `4:07` or `1:00:00`, rounded up so that `0:00` means that it has run out.
fn written(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
