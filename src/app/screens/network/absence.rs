//! The guests who are away, and what a smaller game would do with their seats.

use std::cmp::Reverse;

use pipseed_rules::table::Name;
use pipseed_session::{Presence, SeatStatus, TableStatus};

/// How many guests `Command::RemoveAbsent` would remove.
pub fn count(table: &TableStatus) -> usize {
    table.seats.iter().skip(1).filter(|seat| is_absent(seat)).count()
}

/// The names of the absent guests who would lose their seats in a game for `players`. Seats go in the
/// referee's order: open ones, the computer's, and then those of the absent, the last of each first.
pub fn unseated(table: &TableStatus, players: usize) -> String {
    let claim = |seat: &SeatStatus| match seat.presence {
        Presence::Open => Some(0),
        Presence::Computer(_) => Some(1),
        _ => is_absent(seat).then_some(2),
    };
    let (mut others, mut names) = (Vec::from_iter(table.seats.iter().skip(1)), Vec::new());
    while others.len() >= players {
        let spare = (0..others.len()).filter_map(|at| Some((Reverse(claim(others[at])?), at)));
        // The people who are here don't fit, so the change would be refused.
        let Some((_, at)) = spare.max() else { return String::new() };
        let dropped = others.swap_remove(at);
        names.extend(dropped.name.as_ref().filter(|_| is_absent(dropped)).map(Name::as_str));
    }
    names.join(", ")
}

fn is_absent(seat: &SeatStatus) -> bool {
    matches!(seat.presence, Presence::Away | Presence::StandIn { connected: false, .. })
}
