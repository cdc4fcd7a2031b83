//! Shuffling and dealing. The same seed gives the same deal in every release.

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Rules, Tile, TileSet};
use crate::game::Seat;

/// The randomness of one deal.
pub type Seed = [u8; 32];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    pub hands: Vec<Vec<Tile>>,
    /// The undealt tiles, in the order that they are drawn.
    pub stock: Vec<Tile>,
    /// The seat that opens with any tile; with `None` the best tile opens.
    pub lead: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    #[error("there are {found} hands for {players} players")]
    Hands { found: usize, players: usize },
    #[error("seat {seat} has {found} tiles, and should have {size}")]
    HandSize { seat: usize, found: usize, size: usize },
    #[error("{0} is dealt twice")]
    Twice(Tile),
    #[error("{0} is not a tile of this set")]
    NotInSet(Tile),
    #[error("{0} is in a hand, and at this table it is left out")]
    LeftOut(Tile),
    #[error("{0} is in no hand and not in the stock")]
    Missing(Tile),
    #[error("seat {0} cannot lead: it is not at the table")]
    Lead(Seat),
    #[error("no deal is due")]
    NotDue,
}

impl Deal {
    /// Shuffles by Fisher–Yates over ChaCha20 and deals, then draws a seat by lot.
    pub(super) fn shuffled(rules: &Rules, seed: Seed) -> (Self, Seat) {
        let mut rng = ChaCha20Rng::from_seed(seed);
        let left_out = rules.left_out();
        let mut tiles: Vec<_> = rules.set().iter().filter(|&tile| Some(tile) != left_out).collect();
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, below(last + 1, &mut rng));
        }
        tiles.extend(left_out);
        let (dealt, stock) = tiles.split_at(rules.hand_size() * rules.players);
        let hands = dealt.chunks(rules.hand_size()).map(<[Tile]>::to_vec).collect();
        let lot = rules.seats().nth(below(rules.players, &mut rng)).unwrap_or(Seat::FIRST);
        (Self { hands, stock: stock.to_vec(), lead: None }, lot)
    }

    /// The tiles dealt to each seat.
    pub(super) fn held(&self) -> [TileSet; Seat::MAX] {
        std::array::from_fn(|seat| self.hands.get(seat).into_iter().flatten().copied().collect())
    }

    /// The tiles that are in no hand.
    pub fn undealt(&self, rules: &Rules) -> TileSet {
        rules.set().without(self.hands.iter().flatten().copied().collect())
    }

    pub(super) fn check(&self, rules: &Rules) -> Result<(), DealError> {
        let (players, size) = (rules.players, rules.hand_size());
        if self.hands.len() != players {
            return Err(DealError::Hands { found: self.hands.len(), players });
        }
        if let Some((seat, hand)) = self.hands.iter().enumerate().find(|(_, h)| h.len() != size) {
            return Err(DealError::HandSize { seat, found: hand.len(), size });
        }
        let mut seen = TileSet::EMPTY;
        if let Some(&tile) =
            self.hands.iter().flatten().chain(&self.stock).find(|&&t| !seen.insert(t))
        {
            return Err(DealError::Twice(tile));
        }
        if let Some(tile) = seen.without(rules.set()).iter().next() {
            return Err(DealError::NotInSet(tile));
        }
        if let Some(tile) = rules.left_out().filter(|&tile| !self.undealt(rules).contains(tile)) {
            return Err(DealError::LeftOut(tile));
        }
        if let Some(tile) = rules.set().without(seen).iter().next() {
            return Err(DealError::Missing(tile));
        }
        match self.lead {
            Some(seat) if seat.index() >= players => Err(DealError::Lead(seat)),
            _ => Ok(()),
        }
    }
}

/// A uniform number below `bound`. Written out, because rand's own may change between versions.
fn below(bound: usize, rng: &mut ChaCha20Rng) -> usize {
    let bound = bound as u32;
    let fair = u32::MAX - u32::MAX % bound;
    loop {
        let word = rng.next_u32();
        if word < fair {
            return (word % bound) as usize;
        }
    }
}
