//! The players' names, as the screens show them.

use pipseed_rules::game::{Points, Seat, Side};
use pipseed_rules::table::TableView;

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

/// As in `Adé 28 · Bọ́lá 20`, with brackets if a name's own digits would run into its figure.
pub fn tally(figures: impl Iterator<Item = (String, Points)> + Clone) -> String {
    let run_on = figures.clone().any(|(name, _)| name.ends_with(char::is_numeric));
    let (open, close) = if run_on { ("(", ")") } else { ("", "") };
    let entries = figures.map(|(name, figure)| format!("{name}\u{A0}{open}{figure}{close}"));
    entries.collect::<Vec<_>>().join(" · ")
}
