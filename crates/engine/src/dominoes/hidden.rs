//! Where the tiles that one seat did not receive can have been.
//!
//! Each such tile has a slot: it was dealt to another seat, or drawn by one, or is in the stock.

use std::ops::Range;

use pipseed_rules::dominoes::{Move, Pips, Sight, Tile, TileSet};
use pipseed_rules::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HiddenSlot {
    /// `None` for the stock.
    pub holder: Option<Seat>,
    pub drawn: bool,
    /// The tiles that no draw, pass or lead rules out, played since or not.
    pub may_be: TileSet,
}

#[derive(Clone, Debug)]
pub struct Hidden {
    /// Each other seat's slots, in the order that its tiles came, and then the stock's.
    pub slots: Vec<HiddenSlot>,
}

impl Hidden {
    pub fn new(sight: &Sight) -> Self {
        let own: TileSet = sight.received().iter().copied().collect();
        let left_out: TileSet = sight.board().rules().left_out().into_iter().collect();
        let unseen = sight.board().rules().set().without(own).without(sight.board().laid());
        let dealable = unseen.without(left_out);
        // Before the opening, the only legal move of a seat that must lead shows its best tile.
        let first = sight.turns().first().map(|turn| turn.mv).or_else(|| sight.legal_moves().pop());
        let others = sight.board().rules().seats().filter(|&seat| Some(seat) != sight.seat());
        let mut slots: Vec<_> =
            others.flat_map(|seat| Self::of_seat(sight, seat, dealable, first).slots).collect();
        let in_stock = HiddenSlot { holder: None, drawn: false, may_be: unseen };
        slots.extend(std::iter::repeat_n(in_stock, sight.board().stock()));
        Self { slots }
    }

    /// The slots of one seat, whose hand now is among `unplayed`, in a hand that opens with `first`.
    pub fn of_seat(sight: &Sight, seat: Seat, unplayed: TileSet, first: Option<Move>) -> Self {
        let turns: Vec<_> = sight.history().filter(|(_, turn)| turn.seat == seat).collect();
        let slot = |drawn, may_be| HiddenSlot { holder: Some(seat), drawn, may_be };
        let mut slots = Vec::new();
        // Going back in time: a tile was held from when it came until it was played.
        let mut may_be = unplayed;
        for (before, turn) in turns.into_iter().rev() {
            if turn.mv == Move::Draw {
                slots.push(slot(true, may_be));
            }
            match turn.mv.tile() {
                Some(tile) => _ = may_be.insert(tile),
                None => may_be = may_be.without(before.ends().fitting()),
            }
        }
        if let Some(best) = first.and_then(Move::tile).filter(|_| sight.opening().best_tile_leads())
        {
            let rank = |tile| sight.board().rules().lead_rank(tile);
            may_be = may_be.iter().filter(|&tile| rank(tile) <= rank(best)).collect();
        }
        slots.extend(std::iter::repeat_n(slot(false, may_be), sight.board().rules().hand_size()));
        slots.reverse();
        Self { slots }
    }

    pub fn held_by(&self, holder: Option<Seat>) -> Range<usize> {
        let start = self.slots.iter().take_while(|slot| slot.holder != holder).count();
        start..start + self.slots.iter().filter(|slot| slot.holder == holder).count()
    }

    /// A tile for each slot, if the moves can have been made at all. Tiles that are earlier in
    /// `order` are tried first.
    pub fn fill(&self, order: &[Tile]) -> Option<Vec<Tile>> {
        let mut slot_of = [None; Tile::MAX_COUNT];
        for slot in 0..self.slots.len() {
            let mut tried = TileSet::EMPTY;
            self.find_tile(slot, order, &mut slot_of, &mut tried).then_some(())?;
        }
        let tile_at = |slot| order.iter().copied().find(|tile| slot_of[tile.index()] == Some(slot));
        (0..self.slots.len()).map(tile_at).collect()
    }

    pub fn fill_somehow(&self) -> Option<Vec<Tile>> {
        self.fill(&TileSet::up_to(Tile::MAX_PIPS).iter().collect::<Vec<_>>())
    }

    /// One step of a bipartite matching: a slot takes a tile whose owner can move on to another.
    fn find_tile(
        &self,
        slot: usize,
        order: &[Tile],
        slot_of: &mut [Option<usize>; Tile::MAX_COUNT],
        tried: &mut TileSet,
    ) -> bool {
        for &tile in order.iter().filter(|&&tile| self.slots[slot].may_be.contains(tile)) {
            if tried.insert(tile)
                && slot_of[tile.index()]
                    .is_none_or(|owner| self.find_tile(owner, order, slot_of, tried))
            {
                slot_of[tile.index()] = Some(slot);
                return true;
            }
        }
        false
    }

    /// Whether some other seat can be holding one of these unplayed tiles.
    pub fn may_hold_any(&self, tiles: TileSet) -> bool {
        self.may_be_at(
            (0..self.slots.len()).filter(|&slot| self.slots[slot].holder.is_some()),
            tiles,
        )
    }

    fn may_be_at(&self, mut slots: impl Iterator<Item = usize>, tiles: TileSet) -> bool {
        slots.any(|slot| {
            let mut narrowed = self.clone();
            narrowed.slots[slot].may_be = self.slots[slot].may_be.within(tiles);
            narrowed.fill_somehow().is_some()
        })
    }
}

/// The numbers that are on some unseen tile, and that no deal which fits the moves gives another `seat`.
pub fn cannot_hold(sight: &Sight, seat: Seat) -> Vec<Pips> {
    let (hidden, board) = (Hidden::new(sight), sight.board());
    let unseen = board.rules().set().without(sight.tiles().collect()).without(board.laid());
    let is_ruled_out = |&pips: &Pips| {
        let suit = unseen.within(TileSet::suit(pips));
        !suit.is_empty() && !hidden.may_be_at(hidden.held_by(Some(seat)), suit)
    };
    (0..=Tile::MAX_PIPS).filter(is_ruled_out).collect()
}
