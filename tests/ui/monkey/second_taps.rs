//! Double taps, and what their second half must not do.

use pipseed::app::ui::{Coach, Dominoes, Games, HintKind, Overlay, Play, Screen, Shell};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use slint::{ComponentHandle, LogicalPosition, Model};

use super::checks::screen;
use super::secrecy::{is_passed_around, shows_tiles};
use crate::driver::Ui;
use crate::labels::Labelled;

/// What a tap can open: a screen, a sheet, the next hand, or the cover and what is under it.
#[derive(Debug, PartialEq)]
struct View {
    screen: Screen,
    overlay: Overlay,
    has_ended: bool,
    is_covered: bool,
    games_listed: usize,
}

#[derive(Debug)]
struct Deeds {
    moves_made_here: usize,
    games_listed: usize,
    has_hint: bool,
    shows_a_shared_hand: bool,
}

impl Deeds {
    /// Whether a move has been made, a game deleted, a hint taken or a hand shown since `earlier`.
    fn exceed(&self, earlier: &Self) -> bool {
        self.moves_made_here > earlier.moves_made_here
            || self.games_listed < earlier.games_listed
            || (self.has_hint && !earlier.has_hint)
            || (self.shows_a_shared_hand && !earlier.shows_a_shared_hand)
    }
}

fn view(ui: &Ui) -> View {
    let (play, dominoes) = (ui.window().global::<Play>(), ui.window().global::<Dominoes>());
    let screen = screen(ui);
    View {
        screen,
        overlay: ui.window().global::<Shell>().get_overlay(),
        has_ended: matches!(screen, Screen::Ayo | Screen::Dominoes) && play.get_ended(),
        is_covered: screen == Screen::Dominoes && dominoes.get_covered(),
        games_listed: games_listed(ui),
    }
}

fn games_listed(ui: &Ui) -> usize {
    if screen(ui) == Screen::Games {
        ui.window().global::<Games>().get_rows().row_count()
    } else {
        0
    }
}

fn deeds(ui: &Ui) -> Deeds {
    let (play, coach) = (ui.window().global::<Play>(), ui.window().global::<Coach>());
    let is_here = |seat| play.get_people().iter().any(|person| person.seat == seat);
    Deeds {
        moves_made_here: play.get_moves().iter().filter(|row| is_here(row.seat)).count(),
        games_listed: games_listed(ui),
        has_hint: coach.get_hint().kind != HintKind::None
            || ui.window().global::<Shell>().get_overlay() == Overlay::Help,
        shows_a_shared_hand: is_passed_around(ui) && shows_tiles(ui),
    }
}

/// Returns whether the first tap opened something, so that the second was checked.
pub fn double_tap(ui: &Ui, at: LogicalPosition, between: impl Fn(), rng: &mut ChaCha8Rng) -> bool {
    let before = view(ui);
    // So that the first half is itself no second tap.
    ui.take_the_hand_away();
    ui.touch(at);
    between();
    for _ in 0..rng.random_range(6..=10) {
        // The disk's thread gets its chance to open a game meanwhile.
        std::thread::sleep(std::time::Duration::from_millis(1));
        ui.pass(25);
    }
    let (opened, done) = (view(ui), deeds(ui));
    ui.touch(at);
    let (is_new, now) = (opened != before, deeds(ui));
    assert!(
        !(is_new && now.exceed(&done)),
        "{before:?} led to {opened:?}, and {done:?} to {now:?}"
    );
    is_new
}
