//! What goes into a guest, and what comes out.

use pipseed_rules::games::Variation;

use crate::message::{Denial, Notice, Request};
use crate::{Announcement, Command, GuestState, Obstacle, TableStatus};

#[derive(Clone, Debug)]
pub enum Input {
    /// From the player.
    Command(Command),
    /// Something has answered at one of the host's addresses.
    HostHeard,
    /// Why no way to the host has worked so far.
    Obstacle(Obstacle),
    Notice(Notice),
    /// Whether the host has stopped answering on a connection that is still open.
    Quiet(bool),
    /// The connection has ended, or the attempt that [`Effect::Connect`] began has failed.
    Lost,
    /// The driver has something of its own to add to the next save, such as the host's new address.
    SaveAgain,
    /// The last [`Effect::Save`] is on the disk.
    Saved,
    SaveFailed,
    /// The deadline has come.
    Time,
    /// Saves what is not saved, and then gives [`Effect::Stop`].
    Close,
}

/// To be carried out in the order given.
#[derive(Debug)]
pub enum Effect {
    /// Look for the host, and [`greet`](super::Guest::greet) it.
    Connect,
    /// End the connection, and answer with [`Input::Lost`].
    Disconnect,
    Send(Request),
    /// Answer with [`Input::Saved`] or [`Input::SaveFailed`].
    Save(Box<Saving>),
    Show(Box<TableStatus>),
    Announce(Announcement),
    /// Nothing more will come.
    Stop(Result<(), Failure>),
}

/// All that a guest has to keep.
#[derive(Clone, Debug)]
pub struct Saving {
    pub state: GuestState,
    /// False if the game is as it was at the last save, which is not to move it up a list.
    pub is_play: bool,
    pub variations: Vec<Variation>,
    /// The games that the table has gone on from, with their analysis, each to be kept on its own.
    pub finished: Vec<(GuestState, Vec<Variation>)>,
}

/// Why a guest has stopped before it was closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Denied(Denial),
    /// A newcomer has waited as long as it may.
    Unreachable(Option<Obstacle>),
    /// Says what no honest host would have sent.
    BadHost(String),
    /// The host's game is not the one that this guest has seen, as after a backup was restored.
    Diverged,
    CannotSave,
}
