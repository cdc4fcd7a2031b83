//! The guests who are away, and what a smaller game would do with their seats.

use pipseed_rules::table::Name;
use pipseed_session::{Claim, TableStatus};

/// How many guests `Command::RemoveAbsent` would remove.
pub fn count(table: &TableStatus) -> usize {
    table.seats.iter().filter(|seat| seat.claim == Claim::Absent).count()
}

/// The names of the absent guests who would lose their seats in a game for `players`.
pub fn unseated(table: &TableStatus, players: usize) -> String {
    let (mut seats, mut names) = (Vec::from_iter(&table.seats), Vec::new());
    while seats.len() > players {
        // If the people who are here don't fit, the change would be refused.
        let Some(spare) = Claim::weakest(seats.iter().map(|seat| seat.claim)) else {
            return String::new();
        };
        let dropped = seats.swap_remove(spare);
        names.extend(
            dropped.name.as_ref().filter(|_| dropped.claim == Claim::Absent).map(Name::as_str),
        );
    }
    names.join(", ")
}
