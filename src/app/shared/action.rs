//! What one presenter can ask of another. `navigation.rs` carries each out.

use std::sync::Arc;

use pipseed_engine::coach::rating::RatedGame;
use pipseed_net::{HostConfig, Invite, JoinConfig, Status};
use pipseed_rules::game::Seat;
use pipseed_rules::games::RuleSet;
use pipseed_rules::record::{Imported, Notes};
use pipseed_rules::table::{Character, Table, TableView};
use pipseed_session::{Command, Phrase};
use pipseed_store::{GameId, Save, Slot};

use super::disk::StoreError;
use super::tasks::Task;
use super::ui::Screen;
use crate::platform::Document;

pub enum Incoming {
    /// A link, or any text with one in it.
    Invite(String),
    Record(String),
    File(Box<dyn Document>),
}

pub enum Action {
    /// Leaves the game in play, if there is one, for another screen.
    Go(Screen),
    /// Leaves a game or a lobby for the screen that it was opened from.
    GoBack,
    /// Does this, but first asks if it would stop a game that others are playing.
    Leave(Box<Action>),
    /// Shows what another app has handed over.
    Open(Incoming),
    /// This text is now on the clipboard.
    Copied(String),
    /// Shows an error on the screen that an earlier action goes to.
    Report(StoreError),
    /// Opens the set-up of a game on this device.
    SetUp {
        dominoes: bool,
    },
    /// The same against the computer. What is not given stays as it last was.
    SuggestGame {
        dominoes: bool,
        rules: Option<RuleSet>,
        opponent: Option<Character>,
    },
    /// A game has just ended that counts toward a rating.
    Rate(RatedGame),
    /// Opens the analysis board at a position that was set up by hand.
    Analyse(Box<Table>),
    PlayLocal(Box<Table>),
    /// Plays on in a copy of another game, which results do not count.
    PlayCopy(Box<Table>),
    OpenSave(GameId),
    DeleteSave(GameId),
    Resume(Arc<Slot>, Box<Save>),
    /// Shows an imported game, and keeps it.
    ShowRecord(Box<Imported>),
    /// Offers to save this game as a record, with the notes of the file that it came from.
    Export(Box<TableView>, Vec<Notes>),
    BeginTask(Task),
    TaskDone(Task),
    /// Goes on to whatever follows this task.
    NextTask(Task),
    Host(Box<HostConfig>),
    /// With the invite, if the table was named by one.
    Join(Box<JoinConfig>, Option<Invite>),
    /// Passes a command to the network table.
    Send(Command),
    /// Returns from choosing the next game to the table that is still open.
    BackToTable,
    TableChanged(Box<Status>),
    TableFailed,
    Said(Seat, Phrase),
    /// The settings have been read, later than the start.
    ShowSettings,
    /// A setting has changed.
    Redraw,
    /// A save has changed.
    RefreshGames,
    /// Tells a phone what to keep awake and running.
    UpdateDevice,
}
