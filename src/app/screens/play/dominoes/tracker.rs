//! Which tiles a seat has not seen, and what the others can't hold. It knows only that seat's sight.

use pipseed_engine::dominoes::cannot_hold;
use pipseed_rules::dominoes::Sight;
use slint::{ComponentHandle, ModelRc, VecModel};

use super::line::face;
use crate::app::models::int;
use crate::app::play::names;
use crate::app::play::state::PlayState;
use crate::app::ui::{self, AppWindow, Lacking, Overlay, Prefs};

pub fn show(sight: &Sight, state: &PlayState, window: &AppWindow) {
    let dominoes = window.global::<ui::Dominoes>();
    let is_offered =
        window.global::<Prefs>().get_tracker() && state.hints && sight.seat().is_some();
    let is_open = is_offered && window.global::<ui::Play>().get_overlay() == Overlay::Tracker;
    let board = sight.board();
    let unseen = board.rules().set().without(board.laid()).without(sight.tiles().collect());
    let lacking = |seat| Lacking {
        seat: int(usize::from(seat)),
        name: names::of(&state.view, seat).into(),
        numbers: cannot_hold(sight, seat)
            .iter()
            .map(u8::to_string)
            .collect::<Vec<_>>()
            .join(", ")
            .into(),
    };
    let others = board.rules().seats().filter(|&seat| is_open && Some(seat) != sight.seat());
    dominoes.set_can_track(is_offered);
    dominoes.set_unseen(ModelRc::new(
        unseen.iter().filter(|_| is_open).map(face).collect::<VecModel<_>>(),
    ));
    dominoes.set_lacking(ModelRc::new(others.map(lacking).collect::<VecModel<_>>()));
}
