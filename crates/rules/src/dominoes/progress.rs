//! A [`View`] as it is saved and sent: whole, or as what it gained. Reading either replays every move.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Deal, DealError, Hand, Match, Move, Sight, Start, Tile, Turn, View};
use crate::game::{Game, Seat, Silent};
use crate::incremental::{Incremental, Misfit};

/// What a seat has seen since an earlier view, in the order that it happened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Hands that have ended, whole. The first replaces the hand that was in play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hands: Vec<StoredHand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dealt: Option<StoredSight>,
    /// The tiles that this seat has drawn in the hand in play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    drawn: Vec<Tile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    start: Start,
    past: Vec<StoredHand>,
    live: Option<StoredSight>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredHand {
    deal: Deal,
    moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredSight {
    lead: Seat,
    best_tile: bool,
    seat: Option<Seat>,
    received: Vec<Tile>,
    moves: Vec<Move>,
}

fn moves(turns: &[Turn]) -> Vec<Move> {
    turns.iter().map(|turn| turn.mv).collect()
}

impl From<&Hand> for StoredHand {
    fn from(hand: &Hand) -> Self {
        Self { deal: hand.deal().clone(), moves: moves(hand.turns()) }
    }
}

impl From<&Sight> for StoredSight {
    fn from(sight: &Sight) -> Self {
        Self {
            lead: sight.opening().turn(),
            best_tile: sight.opening().best_tile_leads(),
            seat: sight.seat(),
            received: sight.received().to_vec(),
            moves: moves(sight.turns()),
        }
    }
}

impl Incremental for View {
    type Change = Progress;

    fn since(&self, earlier: &Self) -> Option<Progress> {
        let ended = self.past.hands().added_since(earlier.past.hands())?;
        let hands: Vec<_> = ended.map(StoredHand::from).collect();
        Some(match (self.live(), earlier.live()) {
            (Some(now), Some(before)) if hands.is_empty() => Progress {
                drawn: now.received().get(before.received().len()..)?.to_vec(),
                moves: moves(now.turns().get(before.turns().len()..)?),
                ..Progress::default()
            },
            (now, _) => {
                Progress { hands, dealt: now.map(StoredSight::from), ..Progress::default() }
            }
        })
    }

    fn extend(&mut self, progress: Progress) -> Result<(), Misfit> {
        for hand in progress.hands {
            self.live = None;
            self.past.deal(hand.deal)?;
            hand.moves.into_iter().try_for_each(|mv| self.past.advance(mv, &mut Silent))?;
        }
        if let Some(dealt) = progress.dealt {
            if self.live.is_some() || !self.past.awaits_deal() {
                return Err(DealError::NotDue.into());
            }
            let opening = self.past.next_opening(dealt.lead, dealt.best_tile);
            self.live = Some(Sight::new(opening, dealt.seat, dealt.received, dealt.moves)?);
        }
        if !(progress.drawn.is_empty() && progress.moves.is_empty()) {
            let live = self.live.as_mut().ok_or("no hand is in play")?;
            let received = [live.received(), &progress.drawn].concat();
            let moves = moves(live.turns()).into_iter().chain(progress.moves);
            *live = Sight::new(*live.opening(), live.seat(), received, moves)?;
        }
        Ok(())
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            start: self.past.start().clone(),
            past: self.past.hands().iter().map(StoredHand::from).collect(),
            live: self.live().map(StoredSight::from),
        };
        stored.serialize(output)
    }
}

impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Stored { start, past: hands, live: dealt } = Stored::deserialize(input)?;
        let mut view = Self { past: Match::new(start).map_err(de::Error::custom)?, live: None };
        view.extend(Progress { hands, dealt, ..Progress::default() }).map_err(de::Error::custom)?;
        Ok(view)
    }
}
