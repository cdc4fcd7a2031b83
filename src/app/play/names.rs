//! The players' names, as the screens show them.

use crate::game::{Seat, Side};
use crate::table::TableView;

pub fn seats(view: &TableView) -> impl Iterator<Item = Seat> + Clone + use<> {
    Seat::all(view.players.len())
}

pub fn of(view: &TableView, seat: Seat) -> &str {
    view.player(seat).map_or("", |player| player.name.as_str())
}

pub fn of_side(view: &TableView, side: Side) -> String {
    let members = seats(view).filter(|&seat| view.game.side_of(seat) == side);
    members.map(|seat| of(view, seat)).collect::<Vec<_>>().join(" & ")
}
