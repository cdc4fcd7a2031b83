//! A seat's legal moves, with moves that lead to the same game listed once.

use pipseed_rules::dominoes::{Board, Ends, Move, Pips, TileSet};
use pipseed_rules::game::Points;
use pipseed_rules::options::RuleOption;

/// A legal move, and what it would leave on the table.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub mv: Move,
    pub ends: Ends,
    /// The number that the tile is laid against.
    pub covered: Option<Pips>,
    /// The sum of the ends after a tile, where they are counted; otherwise 0.
    pub count: Points,
    /// The points that `count` scores.
    pub points: Points,
    /// How much the policy likes the move, once the policy has rated it.
    pub rating: f32,
    /// The move's chance of being played, once that has been set from the ratings.
    pub chance: f32,
}

impl Choice {
    #[inline(always)]
    pub fn new(board: &Board, mv: Move) -> Self {
        let (mut ends, mut covered) = (*board.ends(), None);
        match mv {
            Move::Open(tile) => ends.open_with(tile),
            Move::Lay(tile, end) => {
                covered = ends.shows(end);
                ends.lay(tile, end);
            }
            Move::Draw | Move::Pass => {}
        }
        let count = mv.tile().filter(|_| board.rules().variant.counts_ends());
        let count = count.map(|tile| board.count(tile, &ends));
        Self {
            mv,
            ends,
            covered,
            count: count.unwrap_or(0),
            points: count.map_or(0, |count| board.points_for(count)),
            rating: 0.0,
            chance: 0.0,
        }
    }

    /// Lists the mover's choices. A tile that does the same at two ends is listed once.
    pub fn list(board: &Board, hand: TileSet, choices: &mut Vec<Self>) {
        choices.clear();
        if board.ends().is_empty() {
            choices.extend(board.legal_moves(hand).into_iter().map(|mv| Self::new(board, mv)));
            return;
        }
        for (end, pips) in board.ends().iter() {
            for tile in hand.within(TileSet::suit(pips)).iter() {
                let choice = Self::new(board, Move::Lay(tile, end));
                if !choices.iter().any(|listed| listed.is_like(&choice)) {
                    choices.push(choice);
                }
            }
        }
        if choices.is_empty() {
            if board.can_draw() {
                choices.push(Self::new(board, Move::Draw));
            }
            if !board.can_draw() || board.rules().has(RuleOption::FreePass) {
                choices.push(Self::new(board, Move::Pass));
            }
        }
    }

    /// Whether the two moves lead to the same game.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        match (self.mv, other.mv) {
            (Move::Lay(one, _), Move::Lay(another, _)) => {
                (self.covered, one, self.count) == (other.covered, another, other.count)
                    && self.ends.iter().count() == other.ends.iter().count()
            }
            (one, another) => one == another,
        }
    }

    /// Whether the ends score enough to win the match at once.
    pub fn wins_match(&self, board: &Board) -> bool {
        let mut after = *board;
        after.award(board.turn(), self.points);
        self.points > 0 && after.match_winner().is_some()
    }

    pub fn best_rating(choices: &[Self]) -> f32 {
        choices.iter().map(|choice| choice.rating).fold(f32::MIN, f32::max)
    }
}
