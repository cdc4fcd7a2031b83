//! A rule set with its options applied.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{BlockWinner, Bonus, Feat, FirstLead, LaterLead, Tile, TileSet, Variant, Worth};
use crate::game::{Outcome, Points, Seat, Side};
use crate::options::{Options, RuleOption};

/// Everything that the players agree on before the first deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub variant: Variant,
    pub players: usize,
    pub options: Options,
    /// The score that ends the match; `None` plays one hand.
    pub target: Option<Points>,
}

impl Rules {
    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players)
    }

    /// Whether an option would change anything at this table.
    #[inline]
    pub fn allows(&self, option: RuleOption) -> bool {
        self.variant.definition().options.has(option)
            && (option != RuleOption::Teams || self.players == Seat::MAX)
    }

    /// Whether an option is chosen, and applies.
    #[inline]
    pub fn has(&self, option: RuleOption) -> bool {
        self.options.has(option) && self.allows(option)
    }

    /// How many tiles each player is dealt; 0 if the rule set is not for this number of players.
    pub fn hand_size(&self) -> usize {
        let sizes = &self.variant.definition().hand_sizes;
        sizes.get(self.players.wrapping_sub(2)).copied().flatten().unwrap_or(0)
    }

    #[inline]
    pub fn set(&self) -> TileSet {
        TileSet::up_to(self.variant.definition().highest_number)
    }

    /// The tile left out of the deal: 0-0, where the hands would take all of the set but one tile.
    pub fn left_out(&self) -> Option<Tile> {
        (self.hand_size() * self.players + 1 == self.set().len()).then_some(Tile::DOUBLE_BLANK)
    }

    /// Orders tiles for the lead: 0-0 where it opens, then doubles, then pips, then the higher half.
    pub fn lead_rank(&self, tile: Tile) -> impl Ord + Copy + use<> {
        let blank_opens = self.variant.definition().first_lead == FirstLead::DoubleBlank;
        (blank_opens && tile == Tile::DOUBLE_BLANK, tile.is_double(), tile.pips(), tile.high())
    }

    /// The tile of `hand` that would lead.
    pub fn best_tile(&self, hand: TileSet) -> Option<Tile> {
        hand.iter().max_by_key(|&tile| self.lead_rank(tile))
    }

    #[inline]
    pub fn has_teams(&self) -> bool {
        self.variant.definition().teams || self.has(RuleOption::Teams)
    }

    #[inline]
    pub fn sides(&self) -> usize {
        if self.has_teams() { 2 } else { self.players }
    }

    #[inline]
    pub fn side_of(&self, seat: Seat) -> Side {
        match seat.index() {
            2 if self.has_teams() => Side(Seat::FIRST),
            3 if self.has_teams() => Side(Seat::SECOND),
            _ => Side(seat),
        }
    }

    pub fn later_lead(&self) -> LaterLead {
        let own = self.variant.definition().later_lead;
        if self.has(RuleOption::WinnerLeads) { LaterLead::Winner } else { own }
    }

    pub fn block_winner(&self) -> BlockWinner {
        let own = self.variant.definition().block;
        if self.has(RuleOption::LowestHand) { BlockWinner::LowestHand } else { own }
    }

    pub fn worth(&self) -> Worth {
        if self.has(RuleOption::CountAll) {
            Worth::AllPips
        } else {
            self.variant.definition().worth
        }
    }

    #[inline]
    pub fn feats(&self) -> &'static [(Feat, Points)] {
        if self.has(RuleOption::NoBonuses) { &[] } else { self.variant.definition().feats }
    }

    /// What `seat` earns for a feat, if this table pays for it.
    pub fn bonus(&self, feat: Feat, seat: Seat) -> Option<Bonus> {
        let &(_, points) = self.feats().iter().find(|&&(paid, _)| paid == feat)?;
        Some(Bonus { feat, seat, points })
    }

    /// Whether winning a hand is worth more early in the match.
    pub fn numbers_hands(&self) -> bool {
        self.bonus(Feat::WinningHand(1), Seat::FIRST).is_some()
    }

    /// Whether a side can score in a hand that it does not win.
    pub fn losers_score(&self) -> bool {
        self.variant.counts_ends()
            || self.variant.lowest_wins()
            || self.bonus(Feat::PaseCorrido, Seat::FIRST).is_some()
    }

    /// The side whose score is better than every other's.
    pub fn by_best_score(&self, scores: &[Points]) -> Outcome {
        if self.variant.lowest_wins() {
            Outcome::by_best(scores.iter().map(Reverse))
        } else {
            Outcome::by_highest(scores)
        }
    }
}
