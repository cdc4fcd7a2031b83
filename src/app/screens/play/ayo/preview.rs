//! What a move would do, and the words that warn of it.

use pipseed_rules::ayo::{Ayo, Ending, Event, Pit, captures, opponent};
use pipseed_rules::game::{Game, Points, Seat};
use pipseed_rules::table::TableView;

use crate::app::screens::play::scene::notice;
use crate::app::shared::models::int;
use crate::app::shared::names;
use crate::app::ui::{Notice, NoticeKind};

/// The seeds that one move wins for each player.
#[derive(Clone, Copy)]
pub struct Gains {
    pub own: Points,
    pub given: Points,
}

impl Gains {
    pub fn of(mover: Seat, events: &[Event]) -> Self {
        let [own, given] = [mover, opponent(mover)]
            .map(|seat| captures(events, seat).map(|(_, seeds)| Points::from(seeds)).sum());
        Self { own, given }
    }
}

pub struct Preview {
    pub end: Pit,
    /// The pits that the mover would capture.
    pub captured: Vec<Pit>,
    pub notice: Notice,
}

impl Preview {
    pub fn of(game: &Ayo, pit: Pit, view: &TableView) -> Option<Self> {
        let (mover, events) = (game.turn()?, game.clone().play(pit).ok()?);
        let end = events
            .iter()
            .rev()
            .find_map(|event| if let Event::Dropped { pit } = event { Some(*pit) } else { None })?;
        let Gains { own, given } = Gains::of(mover, &events);
        let notice = if events.contains(&Event::GrandSlam) {
            notice(NoticeKind::WouldSlam, "")
        } else if events.contains(&Event::Ended(Ending::Repetition)) {
            notice(NoticeKind::Repeats, "")
        } else {
            let name = names::of(view, opponent(mover)).into();
            Notice { number: int(own), given: int(given), name, ..notice(NoticeKind::Preview, "") }
        };
        let captured = captures(&events, mover).filter_map(|(pit, _)| pit).collect();
        Some(Self { end, captured, notice })
    }
}

/// The moves that end the game by repetition or, failing those, that let the reply do so.
pub fn repetition_warning(game: &Ayo) -> Option<(NoticeKind, Vec<Pit>)> {
    let kinds = [NoticeKind::Repeats, NoticeKind::MayRepeat];
    (0..).zip(kinds).find_map(|(further, kind)| {
        Some((kind, game.repeating_moves(further))).filter(|(_, pits)| !pits.is_empty())
    })
}
