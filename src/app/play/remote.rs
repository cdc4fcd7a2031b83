//! A game at a network table, as the game screens see it.

use super::source::{Request, Snapshot};
use crate::ayo::Pit;
use crate::games::View;
use crate::net::{Command, Link, Status};

/// `None` until there is a board or a hand to show.
pub fn snapshot(status: &Status) -> Option<Snapshot> {
    let (view, seat) = status.view.clone().zip(status.seat)?;
    let can_ask = status.link == Link::Connected && status.take_back.is_none() && !view.is_over();
    let can_undo = match &view.game {
        View::Ayo(game) => {
            can_ask && game.moves().iter().copied().map(Pit::owner).any(|mover| mover == seat)
        }
        View::Dominoes(game) if game.hands() == 0 => return None,
        View::Dominoes(_) => false,
    };
    Some(Snapshot {
        here: vec![seat],
        near: seat,
        covered: false,
        can_move: status.is_my_move(),
        can_undo,
        waiting: status.rematch.contains(&seat) || (!view.is_over() && view.turn().is_none()),
        order: status.order.clone(),
        presence: status.seats.iter().map(|seat| seat.presence).collect(),
        deals: status.deals.clone(),
        view,
    })
}

pub fn command(request: Request) -> Option<Command> {
    Some(match request {
        Request::Play(revision, mv) => Command::Play { revision, mv },
        Request::Undo => Command::AskTakeBack,
        Request::Resign(_) => Command::Resign,
        Request::Rematch => Command::Rematch,
        Request::Arrange(order) => Command::Arrange(order),
        // The host deals by itself, and a device with one seat has nothing to cover.
        Request::NextHand | Request::Uncover => return None,
    })
}
