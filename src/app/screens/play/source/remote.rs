//! A game at a network table, as the game screens see it.

use std::time::Duration;

use pipseed_net::{LinkState, Status};
use pipseed_rules::game::Seat;
use pipseed_rules::games::{Variation, View};
use pipseed_rules::table::{Clock, TableView};
use pipseed_session::{Command, Presence};

use super::revealed::{LocalSeats, RevealedSeat};
use crate::app::screens::play::state::{PlayState, PlayerAction};

pub struct RemoteGame {
    status: Status,
    view: TableView,
    seat: Seat,
    revealed: RevealedSeat,
    /// Since the host last told the time.
    elapsed: Duration,
    pub variations: Vec<Variation>,
}

impl RemoteGame {
    /// `None` until there is a board or a hand to show.
    pub fn new(mut status: Status) -> Option<Self> {
        let (view, seat) = status.view.clone().zip(status.seat)?;
        let undealt = matches!(&view.game, View::Dominoes(game) if game.hands() == 0);
        (!undealt).then_some(Self {
            variations: std::mem::take(&mut status.variations),
            status,
            view,
            seat,
            revealed: RevealedSeat::default(),
            elapsed: Duration::ZERO,
        })
    }

    pub fn is_same_game(&self, other: &Self) -> bool {
        self.status.game == other.status.game
    }

    pub fn follow(&mut self, later: Self) {
        // Anyone may be looking when new tiles come, so the cover goes back on.
        let dealt = later.view.game.deals().made != self.view.game.deals().made;
        let revealed = if dealt { RevealedSeat::default() } else { self.revealed };
        let told = |game: &Self| (game.view.revision, game.view.clock);
        let elapsed = if told(self) == told(&later) { self.elapsed } else { Duration::ZERO };
        // These can be newer than the session's. A take-back undoes the moves that some began from.
        let (mut variations, present) =
            (std::mem::take(&mut self.variations), later.view.game.present());
        variations.retain(|variation| variation.from <= present);
        *self = Self { revealed, elapsed, variations, ..later };
    }

    /// Gives the command that saves them.
    pub fn keep_variations(&mut self, variations: Vec<Variation>) -> Command {
        self.variations.clone_from(&variations);
        Command::KeepVariations { game: self.status.game, variations }
    }

    pub fn pass_time(&mut self, time: Duration) {
        if self.status.pause.is_none() && self.status.lost.is_none() {
            self.elapsed += time;
        }
    }

    /// As the host most likely has it now.
    pub fn clock(&self) -> Option<Clock> {
        Some(self.view.clock?.after(self.view.turn()?, self.elapsed))
    }

    pub fn state(&self, resting: bool) -> PlayState {
        let Self { status, view, seat, .. } = self;
        if status.lost.is_some() && !view.is_over() {
            return PlayState {
                deals: status.deals.clone(),
                ..PlayState::of(view.clone(), Vec::new(), *seat)
            };
        }
        let can_ask =
            status.link == LinkState::Connected && status.take_back.is_none() && !view.is_over();
        let has_sown = matches!(&view.game, View::Ayo(game) if game.moves().iter().any(|&pit| game.board().owner(pit) == *seat));
        let seated = match &status.shared[..] {
            [] => PlayState {
                can_move: status.is_my_move(),
                ..PlayState::of(view.clone(), vec![*seat], *seat)
            },
            [.., onlooker] => self.revealed.state(self.local_seats(), resting, |seat| {
                status.shared.iter().find(|view| view.seat == seat).unwrap_or(onlooker).clone()
            }),
        };
        PlayState {
            can_move: seated.can_move && status.wait().is_none(),
            wait: status.wait(),
            hints: status.hints,
            hurried: view.clock.is_some(),
            can_undo: can_ask && has_sown,
            waiting: status.rematch.contains(seat) || (!view.is_over() && view.turn().is_none()),
            order: status.order.clone(),
            presence: status.seats.iter().map(|seat| seat.presence).collect(),
            deals: status.deals.clone(),
            ..seated
        }
    }

    /// What the table must be told of a request, if anything.
    pub fn request(&mut self, request: PlayerAction) -> Option<Command> {
        let (seat, command) = match request {
            PlayerAction::Play(revision, mv) => (self.view.turn()?, Command::Play { revision, mv }),
            PlayerAction::Resign(seat) => (seat, Command::Resign),
            PlayerAction::OfferEnd(_) => return Some(Command::OfferEnd),
            PlayerAction::Undo => return Some(Command::AskTakeBack),
            PlayerAction::Rematch => return Some(Command::Rematch),
            PlayerAction::Arrange(order) => return Some(Command::Arrange(order)),
            PlayerAction::Uncover => {
                self.revealed = RevealedSeat(self.local_seats().to_move());
                return None;
            }
            // The host deals by itself.
            PlayerAction::NextHand => return None,
        };
        Some(if self.status.shared.is_empty() {
            command
        } else {
            Command::For(seat, Box::new(command))
        })
    }

    fn local_seats(&self) -> LocalSeats {
        let seats = Seat::all(Seat::MAX).zip(&self.status.seats);
        let here =
            seats.filter(|(_, filled)| filled.presence == Presence::Here).map(|(seat, _)| seat);
        LocalSeats {
            here: here.collect(),
            is_shared: !self.status.shared.is_empty(),
            turn: self.view.turn(),
            has_secrets: self.view.game.deals().made > 0,
        }
    }
}
