//! One seat's view of a match: the only way that tiles reach a player.

use super::{Hand, Match, Sight, Turn};
use crate::game::{Game, Points, Seat};

/// Hands that are over, whole, and what one seat knows of the hand in play.
///
/// It is stored as deals and moves, and reading it replays and checks them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) past: Match,
    pub(super) live: Option<Sight>,
}

impl View {
    /// What `seat` may see of `game`; with `None`, what an onlooker may.
    pub fn of(game: &Match, seat: Option<Seat>) -> Self {
        let in_play = game.hands.last().filter(|hand| hand.turn().is_some());
        Self { past: game.without_hand_in_play(), live: in_play.map(|hand| hand.sight(seat)) }
    }

    /// A match that was given up, where even the unfinished hand is no secret.
    pub fn abandoned(game: &Match) -> Self {
        Self { past: game.clone(), live: None }
    }

    /// The match as it stood when `hands` hands were over, before the next deal.
    pub fn first_hands(&self, hands: usize) -> Self {
        let mut past = self.past.clone();
        past.hands.truncate(hands);
        Self { past, live: None }
    }

    pub fn past(&self) -> &Match {
        &self.past
    }

    pub fn live(&self) -> Option<&Sight> {
        self.live.as_ref()
    }

    /// How many hands have been dealt.
    pub fn hands(&self) -> usize {
        self.past.hands().len() + usize::from(self.live.is_some())
    }

    /// What `seat` knew at the end of the hand at `index`, or knows now if it is in play.
    pub fn sight(&self, index: usize, seat: Option<Seat>) -> Option<Sight> {
        self.past.hands().get(index).map(|hand| hand.sight(seat)).or_else(|| self.live.clone())
    }

    pub fn scores(&self) -> Vec<Points> {
        self.live().map_or_else(|| self.past.scores(), |sight| sight.board().scores().to_vec())
    }

    /// Every move of the match.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &Turn> {
        let past = self.past.hands().iter().flat_map(Hand::turns);
        past.chain(self.live.iter().flat_map(Sight::turns))
    }
}
