//! The open ends of the line, with the All Fives spinner.

use strum::VariantArray;

use super::{Pips, Tile, TileSet};
use crate::game::Points;

/// The line's two ends, and the spinner's two arms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum End {
    Left,
    Right,
    Up,
    Down,
}

impl End {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }
}

/// What lies at an end, which decides how it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tip {
    Half,
    Double,
    SpinnerSide,
    BareArm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ends {
    open: [Option<(Pips, Tip)>; 4],
    awaits_spinner: bool,
}

impl Ends {
    pub(super) fn new(with_spinner: bool) -> Self {
        Self { open: [None; 4], awaits_spinner: with_spinner }
    }

    /// True until the opening tile is down.
    pub fn is_empty(&self) -> bool {
        self.shows(End::Left).is_none()
    }

    pub fn shows(&self, end: End) -> Option<Pips> {
        self.open[end as usize].map(|(pips, _)| pips)
    }

    pub fn iter(&self) -> impl Iterator<Item = (End, Pips)> + Clone + use<> {
        let ends = *self;
        End::ALL.into_iter().filter_map(move |end| Some((end, ends.shows(end)?)))
    }

    /// Every tile of the largest set that fits some end.
    pub fn fitting(&self) -> TileSet {
        self.iter().fold(TileSet::EMPTY, |tiles, (_, pips)| tiles.union(TileSet::suit(pips)))
    }

    /// The sum of the ends. Without a spinner, a double that lies alone counts at both.
    pub fn count(&self) -> Points {
        let mut spinner = 0;
        let mut sum = 0;
        for &(pips, tip) in self.open.iter().flatten() {
            match tip {
                Tip::Half => sum += pips,
                Tip::Double => sum += 2 * pips,
                Tip::SpinnerSide => spinner = 2 * pips,
                Tip::BareArm => {}
            }
        }
        Points::from(sum + spinner)
    }

    /// Whether `other` has the same ends in any order. With `counted`, each must also count alike.
    pub(super) fn are_like(&self, other: &Self, counted: bool) -> bool {
        let sorted = |ends: &Self| {
            let mut open =
                ends.open.map(|end| end.map(|(pips, tip)| (pips, counted.then_some(tip))));
            open.sort_unstable();
            open
        };
        sorted(self) == sorted(other)
    }

    pub fn open_with(&mut self, tile: Tile) {
        let tip = self.tip_of(tile);
        self.open = [Some((tile.high(), tip)), Some((tile.low(), tip)), None, None];
    }

    /// Lays a tile, or returns `None` and changes nothing if it does not fit there.
    pub fn lay(&mut self, tile: Tile, end: End) -> Option<()> {
        let (covered, was) = self.open[end as usize]?;
        self.open[end as usize] = Some((tile.other_half(covered)?, self.tip_of(tile)));
        if was == Tip::SpinnerSide && !self.open.contains(&Some((covered, was))) {
            self.open[End::Up as usize..].fill(Some((covered, Tip::BareArm)));
        }
        Some(())
    }

    fn tip_of(&mut self, tile: Tile) -> Tip {
        if !tile.is_double() {
            Tip::Half
        } else if std::mem::take(&mut self.awaits_spinner) {
            Tip::SpinnerSide
        } else {
            Tip::Double
        }
    }
}
