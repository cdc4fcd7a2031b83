//! How the line that was played ends worse than the better one.

use std::cmp::Ordering;

use pipseed_rules::dominoes::Variant;
use pipseed_rules::game::{Outcome, Points, Seat, Side};
use pipseed_rules::games::State;
use serde::{Deserialize, Serialize};

/// What a mistake led to. Amounts are seeds or points, and `given` ones go to the other sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    GivesInsteadOfWinning {
        given: Points,
        won: Points,
    },
    GivesMore {
        given: Points,
        instead: Points,
    },
    WinsLess {
        won: Points,
        instead: Points,
    },
    /// For rule sets where the pips that are left count against their holder.
    CostsMorePips {
        pips: Points,
        instead: Points,
    },
    /// The better line wins the hand, and the one played does not.
    MissesTheHand,
    /// The line played loses the hand, and the better one ties it.
    LosesTheHand,
    /// The better line wins the match, and the one played does not.
    MissesTheMatch,
    /// The line played loses the match, and the better one ties it or plays on.
    LosesTheMatch,
    /// The mover gains no more, and ends worse off against the best of the other sides.
    LeavesAWorseScore,
    /// Neither line shows the loss: it comes later, or the tiles happened to lie well.
    Unseen,
}

/// How the mover's side stands at the end of a line of play.
pub struct LineEnd {
    /// What the line adds to that side's score, and to all the others'.
    own: Points,
    others: Points,
    /// The first seat of each other side that scores in the line.
    pub scorers: Vec<Seat>,
    /// The side's lead over the best of the other sides.
    lead: i64,
    /// The side's result in the hand: `Greater` is a win and `Less` a loss.
    hand: Ordering,
    whole_match: Ordering,
}

impl LineEnd {
    pub fn of(before: &State, after: &State, seat: Seat) -> Self {
        let view = after.view(None, true);
        let (side, earlier, scores) =
            (view.side_of(seat), before.view(None, true).scores(), view.scores());
        let gain = |side: Side| scores[side.index()].saturating_sub(earlier[side.index()]);
        let sign = if view.lowest_wins() { -1 } else { 1 };
        let merit = |side: Side| sign * i64::from(scores[side.index()]);
        let rivals = Seat::all(scores.len()).map(Side).filter(|&rival| rival != side);
        let rank = |outcome| match outcome {
            Some(Outcome::Won(winner)) if winner == side => Ordering::Greater,
            Some(Outcome::Won(_)) => Ordering::Less,
            Some(Outcome::Drawn) | None => Ordering::Equal,
        };
        let hand = match after {
            State::Dominoes(game) => game.hands().last().and_then(|it| it.round().hand_result()),
            State::Ayo(_) => None,
        };
        Self {
            own: gain(side),
            others: rivals.clone().map(gain).sum(),
            scorers: rivals.clone().filter(|&rival| gain(rival) > 0).map(|it| it.0).collect(),
            lead: merit(side) - rivals.map(merit).max().unwrap_or_default(),
            hand: rank(hand.map(|it| it.outcome)),
            whole_match: rank(view.outcome()),
        }
    }

    pub fn net(&self) -> i64 {
        i64::from(self.own) - i64::from(self.others)
    }
}

impl Effect {
    /// The effect in a game where seeds or points simply add up. `None` if the better line nets no
    /// more.
    pub(super) fn on_points(played: &LineEnd, better: &LineEnd) -> Option<Self> {
        Some(match (played.others > better.others, better.own > played.own) {
            _ if better.net() <= played.net() => return None,
            (true, true) => Self::GivesInsteadOfWinning { given: played.others, won: better.own },
            (true, false) => Self::GivesMore { given: played.others, instead: better.others },
            (false, _) => Self::WinsLess { won: played.own, instead: better.own },
        })
    }

    pub(super) fn in_dominoes(variant: Variant, played: &LineEnd, better: &LineEnd) -> Self {
        let (on_points, does_better) = if variant.lowest_wins() {
            let costs = Self::CostsMorePips { pips: played.own, instead: better.own };
            ((played.own > better.own).then_some(costs), played.own < better.own)
        } else {
            // Points that can be wiped out say nothing by themselves.
            let adds_up = variant.definition().reset.is_none();
            (Self::on_points(played, better).filter(|_| adds_up), played.own > better.own)
        };
        // Where the ends score, winning a hand is worth only its points.
        let on_hand = played.hand < better.hand && !variant.counts_ends();
        let on_match = played.whole_match < better.whole_match;
        on_points.unwrap_or(match (better.hand, better.whole_match) {
            (Ordering::Greater, _) if on_hand => Self::MissesTheHand,
            _ if on_hand => Self::LosesTheHand,
            (_, Ordering::Greater) if on_match => Self::MissesTheMatch,
            _ if on_match => Self::LosesTheMatch,
            _ if played.lead < better.lead && !does_better => Self::LeavesAWorseScore,
            _ => Self::Unseen,
        })
    }
}
