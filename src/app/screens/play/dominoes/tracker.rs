//! Which tiles a seat has not seen, and what the others can't hold. It knows only that seat's sight.

use pipseed_engine::dominoes::cannot_hold;
use pipseed_rules::dominoes::Sight;
use slint::{ModelRc, VecModel};

use super::line::face;
use crate::app::screens::play::state::PlayState;
use crate::app::shared::context::Context;
use crate::app::shared::models::int;
use crate::app::shared::names;
use crate::app::ui::{self, Lacking, Overlay, Prefs};

pub fn show(sight: &Sight, state: &PlayState, cx: &Context) {
    let dominoes = cx.ui::<ui::Dominoes>();
    let is_offered = cx.ui::<Prefs>().get_tracker() && state.hints && sight.seat().is_some();
    let is_open = is_offered && cx.navigation.overlay() == Overlay::Tracker;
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
