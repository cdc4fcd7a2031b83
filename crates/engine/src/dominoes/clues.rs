//! What the whole table has seen each seat do with each number.

use pipseed_rules::dominoes::{Ends, Move, Pips, Sight, Tile, TileSet};
use pipseed_rules::game::Seat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clue {
    #[default]
    Nothing,
    /// The seat left this number showing.
    Showed,
    /// The seat played on this number.
    Covered,
    ShowedAndCovered,
    /// The seat drew or passed while this number showed.
    Lacks,
    /// Like `Lacks`, but the seat has since drawn a tile that it did not play.
    Lacked,
}

impl Clue {
    pub const COUNT: usize = 6;

    fn and(self, newer: Self) -> Self {
        match self {
            Self::Nothing => newer,
            Self::Showed | Self::Covered if self != newer => Self::ShowedAndCovered,
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clues {
    by_seat: [[Clue; Tile::MAX_PIPS as usize + 1]; Seat::MAX],
    lacking: [TileSet; Seat::MAX],
    just_drew: bool,
}

impl Clues {
    pub fn of(sight: &Sight) -> Self {
        let mut clues = Self::default();
        for (before, turn) in sight.history() {
            clues.note(turn.seat, turn.mv, before.ends());
        }
        clues
    }

    pub fn about(&self, seat: Seat, pips: Pips) -> Clue {
        self.by_seat[seat.index()][usize::from(pips)]
    }

    /// Tiles that the seat can't hold.
    pub fn lacking(&self, seat: Seat) -> TileSet {
        self.lacking[seat.index()]
    }

    /// Updates the clues with a move that was made on these `ends`.
    pub fn note(&mut self, seat: Seat, mv: Move, ends: &Ends) {
        let (clues, lacking) = (&mut self.by_seat[seat.index()], &mut self.lacking[seat.index()]);
        let mut add =
            |pips: Pips, clue| clues[usize::from(pips)] = clues[usize::from(pips)].and(clue);
        match mv {
            Move::Open(tile) => {
                [tile.high(), tile.low()].into_iter().for_each(|pips| add(pips, Clue::Showed))
            }
            Move::Lay(tile, end) => {
                let covered = ends.shows(end);
                for pips in [tile.high(), tile.low()] {
                    add(pips, if covered == Some(pips) { Clue::Covered } else { Clue::Showed });
                }
            }
            Move::Draw | Move::Pass => {
                if self.just_drew {
                    // The tile just drawn was kept, and may be anything that doesn't fit now.
                    *lacking = TileSet::EMPTY;
                    clues
                        .iter_mut()
                        .filter(|clue| **clue == Clue::Lacks)
                        .for_each(|clue| *clue = Clue::Lacked);
                }
                *lacking = lacking.union(ends.fitting());
                ends.iter().for_each(|(_, pips)| clues[usize::from(pips)] = Clue::Lacks);
            }
        }
        self.just_drew = mv == Move::Draw;
    }
}
