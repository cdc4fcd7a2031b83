//! Guesses at the hidden tiles that agree with everything one seat has seen.

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::{Board, Move, Round, Sight, Tile, TileSet};
use crate::game::Seat;

/// Tries at a guess that honours every inference, before one that ignores them.
const TRIES: usize = 50;

pub struct Sampler {
    board: Board,
    seat: Seat,
    own: TileSet,
    unseen: TileSet,
    /// One entry for each tile in another hand: its holder, and the tiles that it may be.
    hidden: Vec<(Seat, TileSet)>,
}

impl Sampler {
    pub fn new(sight: &Sight, seat: Seat) -> Self {
        let board = *sight.board();
        let own: TileSet = sight.tiles().collect();
        let unseen = TileSet::FULL.without(own).without(board.laid());
        let mut hidden: Vec<_> = (board.rules().seats().filter(|&other| other != seat))
            .flat_map(|other| {
                candidates(sight, other).into_iter().map(move |may| (other, may.within(unseen)))
            })
            .collect();
        // The tightest first, so that a guess seldom runs into a dead end.
        hidden.sort_by_key(|(_, may)| may.len());
        Self { board, seat, own, unseen, hidden }
    }

    pub fn sample(&self, rng: &mut impl Rng) -> Option<Round> {
        (0..=TRIES).find_map(|attempt| {
            let mut hands = [TileSet::EMPTY; Seat::MAX];
            hands[self.seat.index()] = self.own;
            let mut left = self.unseen;
            for &(holder, may) in &self.hidden {
                let tile =
                    if attempt < TRIES { left.within(may) } else { left }.iter().choose(rng)?;
                left.remove(tile);
                hands[holder.index()].insert(tile);
            }
            let mut stock: Vec<Tile> = left.iter().collect();
            stock.shuffle(rng);
            Some(Round::new(self.board, hands, &stock))
        })
    }
}

/// For each tile that `holder` has now, the tiles that it may be.
fn candidates(sight: &Sight, holder: Seat) -> Vec<TileSet> {
    let opening = sight.opening();
    // Where the best tile led, nobody was dealt a better one.
    let led =
        sight.turns().first().and_then(|turn| turn.mv.tile()).filter(|_| opening.best_tile_leads());
    let dealt =
        Tile::ALL.into_iter().filter(|tile| led.is_none_or(|led| tile.rank() <= led.rank()));
    let mut slots = vec![dealt.collect::<TileSet>(); opening.tiles_held(holder)];
    for (before, turn) in sight.history().filter(|(_, turn)| turn.seat == holder) {
        if let Some(tile) = turn.mv.tile() {
            // Older slots are narrower, so giving up the oldest that fits rules nothing out wrongly.
            let slot = slots.iter().position(|may| may.contains(tile));
            slots.remove(slot.unwrap_or(0));
        } else {
            let fitting = before.ends().fitting();
            slots.iter_mut().for_each(|may| *may = may.without(fitting));
            if turn.mv == Move::Draw {
                slots.push(TileSet::FULL);
            }
        }
    }
    slots
}
