//! A game that is kept only to be looked at.

use pipseed_rules::game::{Outcome, Seat};
use pipseed_rules::games::View;
use pipseed_rules::record::Notes;
use pipseed_rules::table::{Table, TableView};
use pipseed_session::{DealCheck, GuestState, Room};
use serde::{Deserialize, Serialize};

/// An imported record, or a network game whose table went on to a rematch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Archived {
    pub table: Table,
    /// For each record of an import.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Notes>,
    /// For each hand of a network game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deals: Vec<DealCheck>,
}

impl Archived {
    /// `None` unless the room's game is over.
    pub fn of_host(room: &Room) -> Option<Self> {
        let table = room.table.clone().filter(Table::is_over)?;
        let deals = room.checks(&table.view(Some(Seat::FIRST)).game, 0);
        Some(Self { table, notes: Vec::new(), deals })
    }

    /// `None` unless the guest has seen the game's end.
    pub fn of_guest(state: &GuestState) -> Option<Self> {
        let table = Table::of_finished(state.view.as_ref()?)?;
        Some(Self { table, notes: Vec::new(), deals: state.checks.clone() })
    }

    pub fn is_imported(&self) -> bool {
        !self.notes.is_empty()
    }

    /// The result that a file gives, and its text, where that stands in for the rules' own: the
    /// moves stop short of it, or go on past an end that the file's program does not have.
    pub fn recorded_result(&self, view: &TableView) -> Option<(Outcome, &str)> {
        let notes = self.notes.first().filter(
            |_| matches!(&view.game, View::Ayo(it) if it.start().round_limit().is_none()),
        )?;
        let by_rules = view.outcome().filter(|_| notes.unplayed.is_empty());
        notes.outcome().filter(|&(given, _)| Some(given) != by_rules)
    }
}
