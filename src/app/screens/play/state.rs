//! What the game screens show of a table.

use pipseed_rules::ayo::Pit;
use pipseed_rules::game::{Outcome, Seat};
use pipseed_rules::games::{Move, Piece};
use pipseed_rules::table::TableView;
use pipseed_session::{Command, DealCheck, Presence, Wait};

/// The table as this device may show it now.
#[derive(Clone)]
pub struct PlayState {
    pub view: TableView,
    /// The seats that people play on this device.
    pub here: Vec<Seat>,
    /// More than one person sat down at this device.
    pub is_shared: bool,
    /// The seat at the bottom of the screen.
    pub near: Seat,
    /// The device is to be passed to `near`, and the view is an onlooker's.
    pub covered: bool,
    /// The table is waiting for a move from the view's seat.
    pub can_move: bool,
    /// A lesson takes this move and no other.
    pub only_move: Option<Move>,
    pub wait: Option<Wait>,
    /// A record's own result, and its text, where that stands in for the rules'.
    pub recorded: Option<(Outcome, String)>,
    /// The seat whose last move can be taken back.
    pub undoer: Option<Seat>,
    pub hints: bool,
    /// A move to mark on the table: a lesson's, a hint's or a review's.
    pub advice: Option<Move>,
    /// The move that a review found fault with.
    pub blamed: Option<Move>,
    /// On the analysis board, the mover's lead at the end after each move.
    pub worths: Vec<(Pit, f32)>,
    /// The game is not rated, because a hint or an undo was used.
    pub helped: bool,
    /// The next hand or the rematch is up to others.
    pub waiting: bool,
    /// The time runs whatever the screen is showing, so moves and results are shown briefly.
    pub hurried: bool,
    /// The order that tiles have been given by their owner.
    pub order: Vec<Piece>,
    /// By seat and by finished hand at a network table; empty on one device.
    pub presence: Vec<Presence>,
    pub deals: Vec<DealCheck>,
    /// The hand in play was dealt again.
    pub redealt: bool,
}

impl PlayState {
    /// A table at which nothing can be done.
    pub fn of(view: TableView, here: Vec<Seat>, near: Seat) -> Self {
        Self {
            view,
            here,
            is_shared: false,
            near,
            covered: false,
            can_move: false,
            only_move: None,
            wait: None,
            recorded: None,
            undoer: None,
            hints: false,
            advice: None,
            blamed: None,
            worths: Vec::new(),
            helped: false,
            waiting: false,
            hurried: false,
            order: Vec::new(),
            presence: Vec::new(),
            deals: Vec::new(),
            redealt: false,
        }
    }

    /// Whether a legal move is to be shown as one that can be made.
    pub fn offers(&self, mv: Move) -> bool {
        self.only_move.is_none_or(|only| only == mv)
    }

    pub fn was_redealt(&self, hand: usize) -> bool {
        self.deals.get(hand).map_or(self.redealt, |&check| check == DealCheck::Redealt)
    }

    /// The seat that the person holding the device speaks for.
    pub fn actor(&self) -> Seat {
        self.view.seat.unwrap_or(self.near)
    }

    /// On a shared device, a command has to say whose it is.
    pub fn command_by(&self, seat: Seat, command: Command) -> Command {
        if self.is_shared { Command::For(seat, Box::new(command)) } else { command }
    }

    pub fn command_to_play(&self, mv: Move) -> Command {
        self.command_by(self.actor(), Command::Play { revision: self.view.revision, mv })
    }
}
