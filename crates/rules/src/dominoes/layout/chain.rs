//! The order of the tiles in the line, before any is given a position.

use crate::dominoes::{Move, Pips, Tile};

/// A tile, with its halves from the middle of the line outwards.
#[derive(Clone, Copy)]
pub struct ChainTile {
    pub tile: Tile,
    pub halves: [Pips; 2],
}

impl ChainTile {
    fn reversed(self) -> Self {
        Self { halves: [self.halves[1], self.halves[0]], ..self }
    }
}

/// The line as a middle tile, and the tiles of each arm from there outwards.
#[derive(Clone)]
pub struct Chain {
    /// The middle tile, with its left half first and then its right.
    pub middle: ChainTile,
    pub arms: [Vec<ChainTile>; 4],
    /// The middle tile is a spinner.
    pub spins: bool,
    /// How many tiles of each arm lie in a stack with the middle one.
    pub stacked: [usize; 4],
}

impl Chain {
    pub fn of(moves: impl IntoIterator<Item = Move>, spinner: bool) -> Option<Self> {
        let mut moves = moves.into_iter();
        let tile = moves.next()?.tile()?;
        let mut chain = Self {
            middle: ChainTile { tile, halves: [tile.high(), tile.low()] },
            arms: Default::default(),
            spins: spinner && tile.is_double(),
            stacked: [0; 4],
        };
        for mv in moves {
            let Move::Lay(tile, end) = mv else { continue };
            let end = end as usize;
            let shows =
                chain.arms[end].last().map_or(chain.middle.halves[end % 2], |tip| tip.halves[1]);
            chain.arms[end].push(ChainTile { tile, halves: [shows, tile.other_half(shows)?] });
            if spinner && tile.is_double() && !chain.spins {
                let behind = if end == 0 { 0 } else { chain.arms[0].len() + chain.arms[1].len() };
                chain = Self { spins: true, ..chain.centred_on(behind) };
            }
        }
        Some(chain)
    }

    /// Leaves the last `shown` tiles at each end, and stacks the rest. `None` if too few are
    /// stacked.
    pub fn folded(&self, shown: usize) -> Option<Self> {
        let [left, right, ..] = self.arms.each_ref().map(Vec::len);
        // Until a spinner has arms, it may be an end itself, and an end is never stacked.
        let mut chain = if self.spins && left > 0 && right > 0 {
            self.clone()
        } else {
            self.centred_on((left + right) / 2)
        };
        let stack = |arm: &mut Vec<ChainTile>| arm.drain(..arm.len().saturating_sub(shown)).len();
        chain.stacked = chain.arms.each_mut().map(stack);
        (chain.stacked.iter().sum::<usize>() > 1).then_some(chain)
    }

    /// The same two arms about another middle: the tile that has `behind` tiles to its left.
    fn centred_on(&self, behind: usize) -> Self {
        let left = self.arms[0].iter().rev().map(|link| link.reversed());
        let line: Vec<ChainTile> =
            left.chain([self.middle]).chain(self.arms[1].iter().copied()).collect();
        let left = line[..behind].iter().rev().map(|link| link.reversed()).collect();
        let arms = [left, line[behind + 1..].to_vec(), Vec::new(), Vec::new()];
        Self { middle: line[behind], arms, spins: false, stacked: [0; 4] }
    }
}
