//! Whose tiles a shared device shows, checked after every step.

use pipseed::app::ui::{Coach, Dominoes, History, Play, Presence, Screen, SeatCard, TaskKind};
use slint::{ComponentHandle, Model};

use super::checks::{is_playing, screen};
use crate::driver::Ui;
use crate::labels::Labelled;

/// Follows the device from hand to hand, as the people at the table would.
#[derive(Default)]
pub struct Onlooker {
    /// The seat that the cover last asked for the device to be passed to.
    holder: Option<i32>,
    pub hands_seen: usize,
}

impl Onlooker {
    pub fn check(&mut self, ui: &Ui) {
        if screen(ui) != Screen::Dominoes {
            self.holder = None;
        }
        if !is_passed_around(ui) {
            return;
        }
        let near = ui.window().global::<Play>().get_near();
        if ui.window().global::<Dominoes>().get_covered() {
            assert!(!shows_tiles(ui), "tiles lie under the cover");
            self.holder = Some(near.seat);
        } else if shows_tiles(ui) {
            assert_eq!(self.holder, Some(near.seat), "{}'s tiles had no cover", near.name);
            self.hands_seen += 1;
        }
    }
}

pub fn shows_tiles(ui: &Ui) -> bool {
    ui.window().global::<Dominoes>().get_hand().row_count() > 0
}

/// Whether the screen shows a hand in play, of a game that two or more people began on this device.
pub fn is_passed_around(ui: &Ui) -> bool {
    let (window, play) = (ui.window(), ui.window().global::<Play>());
    let cards = play.get_others().iter().chain([play.get_near()]).collect::<Vec<_>>();
    let is_person = |card: &&SeatCard| card.here || card.presence == Presence::StandIn;
    screen(ui) == Screen::Dominoes
        && is_playing(ui)
        && window.global::<Coach>().get_task() == TaskKind::None
        && !window.global::<History>().get_finished()
        && cards.iter().all(|card| matches!(card.presence, Presence::Local | Presence::StandIn))
        && cards.iter().filter(is_person).count() > 1
}
