//! Measuring the time that passes at a table, and showing its clock.

use std::time::Duration;

use pipseed_rules::table::{Clock, Revision, TimeControl};
use slint::{Timer, TimerMode};

use super::PlayScreen;
use super::state::PlayState;
use crate::app::shared::context::Context;
use crate::app::shared::models::{self, int};
use crate::app::shared::names;
use crate::app::ui::{self, TimeLeft};
use crate::platform::slint_private;
use crate::sound::Sound;

const TICK: Duration = Duration::from_millis(200);
/// The warning comes with this much left, or with a third of a shorter time.
const LOW: Duration = Duration::from_secs(10);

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

impl Timekeeper {
    /// The time since the last call, which the table must now be told of. `None` while the table's
    /// time stands still.
    pub fn take_elapsed(&mut self, resting: bool, cx: &Context) -> Option<Duration> {
        let now = slint_private::now(&cx.window);
        let elapsed = now.saturating_sub(std::mem::replace(self.told_until.as_mut()?, now));
        let shows_result = resting && cx.ui::<ui::Play>().get_ended();
        self.result_shown = if shows_result { self.result_shown + elapsed } else { Duration::ZERO };
        Some(elapsed)
    }

    /// Starts or stops the clock on the screen, to suit the table and whether the app is in sight.
    pub fn follow(&mut self, state: &PlayState, cx: &Context) {
        let (is_timed, visible) =
            (state.view.clock.is_some() && !state.view.is_over(), cx.visible.get());
        // A network table's time runs out of sight too.
        let runs = is_timed && (visible || state.hurried);
        self.told_until = runs.then(|| self.told_until.unwrap_or(slint_private::now(&cx.window)));
        if !(is_timed && visible) {
            self.ticker.stop();
        } else if !self.ticker.running() {
            let handle = cx.handle.clone();
            self.ticker.start(TimerMode::Repeated, TICK, move || handle.with(PlayScreen::tick));
        }
    }

    /// Returns true, once, when a hand's result has been shown for so long that the next hand's
    /// time is about to run.
    pub fn take_next_hand_due(&mut self) -> bool {
        let is_due = self.result_shown + TICK >= Clock::RESULT - Clock::ANIMATION;
        if is_due {
            self.result_shown = Duration::ZERO;
        }
        is_due
    }

    /// Shows the clock, and warns the player once a turn if their time is low.
    pub fn show_and_warn(&mut self, clock: Option<Clock>, state: &PlayState, cx: &Context) {
        let (is_low, revision) = (show(clock, state, cx), state.view.revision);
        if is_low && state.can_move && self.warned_at.replace(revision) != Some(revision) {
            cx.sound(Sound::YourTurn.after(Duration::ZERO));
            cx.vibrate();
        }
    }
}

/// Returns whether the seat to play is nearly out of time.
pub fn show(clock: Option<Clock>, state: &PlayState, cx: &Context) -> bool {
    let rows = clock.map_or_else(Vec::new, |clock| times_left(clock, state));
    let (play, is_low) = (cx.ui::<ui::Play>(), rows.iter().any(|row| row.low));
    models::update(&play.get_times(), rows, |model| play.set_times(model));
    is_low
}

/// A clock gives both seats' times, with the near seat's last. A turn timer gives only the mover's.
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
