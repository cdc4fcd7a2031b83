//! When a hand ends, who wins it, and for how much.

use std::cmp::Reverse;

use super::{BlockWinner, Board, Bonus, Feat, LastTile, Reset, Rules, Tile, TileSet, Worth};
use crate::game::{Outcome, Points, Seat, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Out(Seat),
    Blocked,
    /// The ends brought a score to the target in mid-hand.
    Target,
}

/// The end of a hand, with the sum that led to its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandResult {
    pub ending: Ending,
    pub outcome: Outcome,
    /// The seat that went out or, after a block, the lowest hand on the winning side.
    pub winner: Option<Seat>,
    /// The pips left in each seat's hand.
    pub pips: [Points; Seat::MAX],
    /// How each seat's pips enter the sum: added (1), taken off (-1) or not at all (0).
    pub signs: [i8; Seat::MAX],
    /// What the winners score for the hand, after any rounding and before any bonus.
    pub points: Points,
    /// The bonuses for the hand's number in the match, and for the way of going out.
    pub bonuses: [Option<Bonus>; 2],
    /// Every score went back to nothing.
    pub reset: bool,
}

/// Scores the hand if it is over.
#[inline]
pub fn score_hand(board: &mut Board, hands: &[TileSet; Seat::MAX]) -> Option<HandResult> {
    let ending = ending(board, hands)?;
    let result = judge(board, ending, hands.map(TileSet::pips));
    Some(pay(board, result))
}

#[inline]
fn ending(board: &Board, hands: &[TileSet; Seat::MAX]) -> Option<Ending> {
    let rules = board.rules();
    let fitting = board.ends().fitting();
    let stuck = !board.can_draw() && hands.iter().all(|hand| hand.within(fitting).is_empty());
    if rules.variant.counts_ends() && board.match_winner().is_some() {
        Some(Ending::Target)
    } else if let Some(seat) = rules.seats().find(|seat| hands[seat.index()].is_empty()) {
        Some(Ending::Out(seat))
    } else {
        (board.all_passed() || (stuck && !board.ends().is_empty())).then_some(Ending::Blocked)
    }
}

fn judge(board: &Board, ending: Ending, pips: [Points; Seat::MAX]) -> HandResult {
    let rules = board.rules();
    let blocker = board.last_tile().map_or(Seat::FIRST, |last| last.seat);
    let outcome = match ending {
        Ending::Target => rules.by_best_score(board.scores()),
        Ending::Out(seat) => Outcome::Won(rules.side_of(seat)),
        Ending::Blocked => block_outcome(rules, blocker, &pips),
    };
    let winner = match ending {
        Ending::Target => None,
        Ending::Out(seat) => Some(seat),
        Ending::Blocked => {
            let in_order = std::iter::successors(Some(blocker), |it| Some(it.next(rules.players)));
            let wins = |&seat: &Seat| Outcome::Won(rules.side_of(seat)) == outcome;
            in_order.take(rules.players).filter(wins).min_by_key(|seat| pips[seat.index()])
        }
    };
    let (signs, bonuses) = ([0; Seat::MAX], [None; 2]);
    HandResult { ending, outcome, winner, pips, signs, points: 0, bonuses, reset: false }
}

fn block_outcome(rules: &Rules, blocker: Seat, pips: &[Points; Seat::MAX]) -> Outcome {
    let (own, next) = (|seat: Seat| pips[seat.index()], blocker.next(rules.players));
    let sides = Seat::all(rules.sides());
    let hands =
        |side| rules.seats().filter(move |&seat| rules.side_of(seat) == Side(side)).map(own);
    let lower = || Outcome::by_best(sides.clone().map(|side| Reverse(hands(side).sum::<Points>())));
    match rules.block_winner() {
        BlockWinner::LowerSide => lower(),
        BlockWinner::LowerSideOrNotBlocker => match lower() {
            Outcome::Drawn => Outcome::Won(rules.side_of(next)),
            won => won,
        },
        BlockWinner::LowestHand => Outcome::by_best(sides.map(|side| Reverse(hands(side).min()))),
        BlockWinner::BlockerOrNext => {
            Outcome::Won(rules.side_of(if own(blocker) <= own(next) { blocker } else { next }))
        }
        BlockWinner::Nobody => Outcome::Drawn,
    }
}

/// Works out the points of a hand whose winner is known, and adds them to the board's scores.
fn pay(board: &mut Board, mut result: HandResult) -> HandResult {
    let rules = *board.rules();
    if rules.worth() == Worth::Penalties {
        rules.seats().for_each(|seat| board.award(seat, result.pips[seat.index()]));
    }
    let Some(winner) = result.winner else { return result };
    let wins = |seat| rules.side_of(seat) == rules.side_of(winner);
    let (own, others) = match rules.worth() {
        Worth::OthersLessOwn => (-1, 1),
        Worth::Others | Worth::OthersToNearestFive => (0, 1),
        Worth::AllPips => (1, 1),
        Worth::OnePoint | Worth::OnePointCarried | Worth::Penalties | Worth::Nothing => (0, 0),
    };
    for seat in rules.seats() {
        result.signs[seat.index()] = if wins(seat) { own } else { others };
    }
    result.points = match rules.worth() {
        Worth::OthersToNearestFive => (result.sum() + 2) / 5 * 5,
        Worth::OnePoint => 1,
        Worth::OnePointCarried => board.stakes().worth,
        _ => result.sum(),
    };
    let last = board.last_tile().filter(|_| result.ending != Ending::Blocked);
    result.bonuses = [
        rules.bonus(Feat::WinningHand(board.stakes().hand), winner),
        last.into_iter().flat_map(feats_of_going_out).find_map(|feat| rules.bonus(feat, winner)),
    ];
    board.award(winner, result.total());

    let mut losers = Seat::all(rules.sides()).filter(|&seat| !wins(seat));
    let has_points = |side: Seat| board.scores()[side.index()] > 0;
    result.reset = match rules.variant.definition().reset {
        Some(Reset::LosersHavePoints) => losers.any(has_points),
        Some(Reset::AllHavePoints) => losers.all(has_points),
        None => false,
    };
    if result.reset {
        board.reset_scores();
    }
    result
}

/// Every feat that going out with this tile counts as, in any rule set.
fn feats_of_going_out(last: LastTile) -> impl Iterator<Item = Feat> {
    let by_kind: &[Feat] = match (last.tile.is_double(), last.closed_both_ends) {
        (true, true) => &[Feat::Cruzada],
        (true, false) => &[Feat::Carroca],
        (false, true) => &[Feat::Capicua, Feat::LaELo],
        (false, false) => &[],
    };
    by_kind.iter().copied().chain((last.tile == Tile::DOUBLE_BLANK).then_some(Feat::Chuchazo))
}

impl HandResult {
    /// The pips added up, before any rounding.
    pub fn sum(&self) -> Points {
        let with = |sign| -> Points {
            self.pips.iter().zip(self.signs).filter(|&(_, s)| s == sign).map(|(pips, _)| pips).sum()
        };
        with(1) - with(-1)
    }

    /// The winners' points with their bonuses.
    pub fn total(&self) -> Points {
        self.points + self.bonuses.iter().flatten().map(|bonus| bonus.points).sum::<Points>()
    }
}
