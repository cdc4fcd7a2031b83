//! What a session tells its owner.

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, Piece, Start, Variation};
use pipseed_rules::table::{TableView, TimeControl};
use pipseed_session::message::Snapshot;
use pipseed_session::{
    Code, DealCheck, Follower, Phrase, Presence, RefusalReason, SeatLoss, SeatStatus,
};
use pipseed_store::GameId;

use crate::{Address, Error, Invite, Reach, RelayStatus, SaveError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    Status(Box<Status>),
    Refused(RefusalReason),
    /// Every seat hears a phrase, its speaker too.
    Said(Seat, Phrase),
    TakeBackDeclined,
    EndDeclined,
    /// The table stands still and tries again each second. The next status means that it worked.
    SaveFailed(SaveError),
    /// The computer's search panicked with this cause, and it has played the first legal move.
    ComputerFailed(String),
    /// The session has ended.
    Failed(Error),
}

/// All that this device knows of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    /// The saved game that this session writes.
    pub id: GameId,
    pub link: LinkState,
    /// The link is up, but the host has not been heard for a few seconds, as in a tunnel.
    pub quiet: bool,
    /// The host has turned this seat away. The rest is the game as it was last seen.
    pub lost: Option<SeatLoss>,
    /// The relays that a host is on, or that a guest is trying or using.
    pub relays: Vec<RelayStatus>,
    /// The table is on a server.
    pub served: bool,
    /// `Some` on the host, and for whoever opened a table on a server.
    pub hosting: Option<Hosting>,
    /// `None`, with no `seat` and no `seats`, until a guest in the lobby has heard from the host.
    pub start: Option<Start>,
    pub time: Option<TimeControl>,
    /// The host allows this seat time to show each move. See `Command::Animate`.
    pub animates: bool,
    pub seat: Option<Seat>,
    pub seats: Vec<SeatStatus>,
    /// `None` in the lobby. Before the first deal it has no hand yet.
    pub view: Option<TableView>,
    /// If several people share the host's device, the view of each and then an onlooker's.
    pub shared: Vec<TableView>,
    /// How many games came before this one.
    pub game: u32,
    /// The host lets everyone ask for hints.
    pub hints: bool,
    /// The deals come from a seed that someone at another device chose, who can know every hand.
    pub seeded_by_host: bool,
    /// One for each of the view's past hands.
    pub deals: Vec<DealCheck>,
    /// The guests that the next deal is waiting for.
    pub deal_awaits: Vec<Seat>,
    pub take_back: Option<TakeBack>,
    /// Who is offering to end the game.
    pub end_offer: Option<Seat>,
    /// Who has asked for a rematch.
    pub rematch: Vec<Seat>,
    /// As last given to `Command::Arrange` in this hand.
    pub order: Vec<Piece>,
    /// As last given to `Command::KeepVariations` in this game.
    pub variations: Vec<Variation>,
    /// This guest's move, while the host has not answered it.
    pub pending: Option<Move>,
    pub pause: Option<Pause>,
}

/// Whose disk the table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Here,
    AtHost,
}

/// Why play stands still for the person at this device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// The move is on its way, as far as this device knows.
    Sent(Move),
    NoLink(Move),
    Disk(Pause),
}

/// This device's link to the host. The host's own is always `Connected`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    Connecting,
    Connected,
    Reconnecting,
}

/// How guests can reach this device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hosting {
    /// `None` with no UDP.
    pub port: Option<u16>,
    pub code: Code,
    /// The likeliest first. Only loopback if the device is on no network, and none with no UDP.
    pub addresses: Vec<Address>,
    pub invite: Invite,
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TakeBack {
    pub asked_by: Seat,
    pub mine_to_answer: bool,
}

impl Status {
    /// A table of which nothing is known yet.
    fn blank(id: GameId, link: LinkState) -> Self {
        Self {
            id,
            link,
            quiet: false,
            lost: None,
            relays: Vec::new(),
            served: false,
            hosting: None,
            start: None,
            time: None,
            animates: false,
            seat: None,
            seats: Vec::new(),
            view: None,
            shared: Vec::new(),
            game: 0,
            hints: false,
            seeded_by_host: false,
            deals: Vec::new(),
            deal_awaits: Vec::new(),
            take_back: None,
            end_offer: None,
            rematch: Vec::new(),
            order: Vec::new(),
            variations: Vec::new(),
            pending: None,
            pause: None,
        }
    }

    /// What a snapshot says. The caller adds what only this device knows.
    pub(super) fn of(id: GameId, link: LinkState, snapshot: Snapshot) -> Self {
        let Snapshot {
            seat,
            start,
            seats,
            game,
            hints,
            served,
            view,
            dealing,
            take_back,
            rematch,
            time,
            animates,
            end_offer,
            ..
        } = snapshot;
        Self {
            start: Some(start),
            seat: Some(seat),
            seats,
            view,
            game,
            hints,
            served,
            deal_awaits: dealing.map(|dealing| dealing.awaits).unwrap_or_default(),
            take_back: take_back
                .map(|asked_by| TakeBack { asked_by, mine_to_answer: asked_by != seat }),
            rematch,
            time,
            animates,
            end_offer,
            ..Self::blank(id, link)
        }
    }

    pub(super) fn of_guest(id: GameId, link: LinkState, follower: &Follower) -> Self {
        let notes = follower.notes();
        let Some(latest) = follower.latest().cloned() else {
            return Self { lost: notes.lost, ..Self::blank(id, link) };
        };
        let mut status = Self {
            lost: notes.lost,
            seeded_by_host: latest.seeded,
            deals: notes.checks.clone(),
            order: notes.order.clone(),
            pending: notes.pending.map(|(_, mv)| mv),
            ..Self::of(id, link, latest)
        };
        if link != LinkState::Connected {
            let others = status.seats.iter_mut().filter(|s| s.presence == Presence::Connected);
            others.for_each(|seat| seat.presence = Presence::Away);
        }
        status
    }

    /// Whether the table is on this device.
    pub fn is_host(&self) -> bool {
        self.hosting.is_some() && !self.served
    }

    pub fn in_lobby(&self) -> bool {
        self.view.is_none()
    }

    /// How this device's own seat is filled: `Here`, unless the computer has it.
    pub fn presence(&self) -> Option<Presence> {
        Some(self.seats.get(self.seat?.index())?.presence)
    }

    /// Whether the table is waiting for a move from the person at this device.
    pub fn is_my_move(&self) -> bool {
        self.view.as_ref().is_some_and(TableView::is_my_turn)
            && self.presence() == Some(Presence::Here)
            && self.wait().is_none()
            && self.lost.is_none()
    }

    pub fn wait(&self) -> Option<Wait> {
        let wait = if self.link == LinkState::Connected && !self.quiet {
            Wait::Sent
        } else {
            Wait::NoLink
        };
        self.pause.map(Wait::Disk).or(self.pending.map(wait))
    }
}
