//! A table with the hand in play taken out of it, as a hosting device saves it.

use serde::{Deserialize, Serialize};

use super::{Action, Refusal, Table};
use crate::game::Seat;
use crate::games::{DealError, Move, Progress, Seed, State, View};
use crate::incremental::{Incremental, Misfit};

/// What is left of a hand in play: what some seats have seen of it, and what an onlooker has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct HiddenHand {
    seats: Vec<(Seat, Progress)>,
    onlooker: Progress,
}

impl HiddenHand {
    /// `state` is the match before this hand's deal. A seat that is not listed gets an onlooker's view.
    pub fn view(&self, state: &State, seat: Option<Seat>) -> Result<View, Misfit> {
        let own = self.seats.iter().find(|(listed, _)| Some(*listed) == seat);
        let mut view = state.view(seat, false);
        let finished = view.deals().shown;
        view.extend(own.map_or(&self.onlooker, |(_, seen)| seen).clone())?;
        let fits = view.turn().is_some() && view.deals().shown == finished;
        if fits && view.suits(seat, false) { Ok(view) } else { Err("no hand is in play".into()) }
    }
}

impl Table {
    /// A copy from which the hand in play can't be worked out. Only `seats` still see their own tiles,
    /// and nothing can be played until [`Self::restore_hand`] or [`Self::abandon_hand`].
    pub fn with_hand_hidden(&self, seats: impl Iterator<Item = Seat>) -> Self {
        self.try_to_hide(seats).unwrap_or_else(|| self.clone())
    }

    fn try_to_hide(&self, seats: impl Iterator<Item = Seat>) -> Option<Self> {
        let State::Dominoes(game) = &self.state else { return None };
        self.turn()?;
        let deal = self.log.iter().rposition(|done| matches!(done.action, Action::Deal(_)))?;
        let state = State::Dominoes(game.without_hand_in_play());
        let before = state.view(None, false);
        let seen_by = |seat| self.state.view(seat, false).since(&before);
        let seats = seats.filter_map(|seat| Some((seat, seen_by(Some(seat))?))).collect();
        let hidden = Some(HiddenHand { seats, onlooker: seen_by(None)? });
        Some(Self { state, log: self.log.truncated(deal), hidden, ..self.clone() })
    }

    pub fn is_hand_hidden(&self) -> bool {
        self.hidden.is_some()
    }

    /// Puts a hidden hand back, given the seed that it was dealt from.
    ///
    /// # Errors
    /// Fails if its moves could not have been made with that deal. The table is then as it was.
    pub fn restore_hand(&mut self, seed: Seed) -> Result<(), Refusal> {
        let View::Dominoes(seen) = self.view(None).game else {
            return Err(DealError::NotDue.into());
        };
        let mut whole = Self { hidden: None, ..self.clone() };
        whole.apply(Action::Deal(whole.state.next_deal(seed)?))?;
        for turn in seen.live().ok_or(DealError::NotDue)?.turns() {
            whole.apply(Action::Move(Move::Dominoes(turn.mv)))?;
        }
        *self = Self { revision: self.revision, ..whole };
        Ok(())
    }

    /// Gives up a hidden hand and its moves, so that it is due to be dealt again.
    pub fn abandon_hand(&mut self) {
        (self.hidden, self.revision) = (None, self.revision.next());
        self.restart_clock();
    }

    /// Takes up what was saved of a hidden hand, once each view of it has been replayed.
    pub(super) fn set_hidden(&mut self, hidden: Option<HiddenHand>) -> Result<(), Misfit> {
        if let Some(hidden) = &hidden {
            self.awaits_deal().then_some(()).ok_or(DealError::NotDue)?;
            for seat in self.seats().map(Some).chain([None]) {
                hidden.view(&self.state, seat)?;
            }
        }
        self.hidden = hidden;
        Ok(())
    }
}
