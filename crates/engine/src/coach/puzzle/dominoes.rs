//! A solution must work in every deal that fits what the solver has seen, without knowing which it is.
//! Every other move must fail in the puzzle's own deal, so that its failure can be played out.

use pipseed_rules::dominoes::{Ending, Hand, Move, Round, Sight, Tile, TileSet};
use pipseed_rules::game::{Game, Outcome, Points, Seat, Silent};
use pipseed_rules::games;

use super::Theme;

/// A position that has more possible deals than this is not tried.
const MAX_DEALS: usize = 400;

#[derive(Clone, Copy)]
struct Goal {
    theme: Theme,
    solver: Seat,
}

impl Goal {
    fn is_reached(self, round: &Round) -> bool {
        let rules = round.board().rules();
        let side = rules.side_of(self.solver);
        round.hand_result().is_some_and(|result| match (self.theme, result.ending) {
            (Theme::GoOut, Ending::Out(seat)) => seat == self.solver,
            (Theme::Partner, Ending::Out(seat)) => {
                seat != self.solver && rules.side_of(seat) == side
            }
            (Theme::Block, Ending::Blocked) => result.outcome == Outcome::Won(side),
            _ => false,
        })
    }

    /// Whether the solver can force the goal in all of `deals`, without telling them apart. Each
    /// move of another seat rules out the deals in which that move is illegal.
    fn is_forced(self, deals: &[Round]) -> bool {
        let (live, over): (Vec<Round>, Vec<Round>) =
            deals.iter().partition(|it| it.turn().is_some());
        let Some(first) = live.first() else { return over.iter().all(|it| self.is_reached(it)) };
        let mut moves = Vec::new();
        for mv in live.iter().flat_map(Round::legal_moves) {
            moves.extend(Some(mv).filter(|mv| !moves.contains(mv)));
        }
        let works = |&mv: &Move| self.is_forced(&after(&live, mv));
        over.iter().all(|it| self.is_reached(it))
            && if first.turn() == Some(self.solver) {
                moves.iter().any(works)
            } else {
                moves.iter().all(works)
            }
    }
}

/// Proves a puzzle, and returns its prize and its solution.
pub fn prove(hand: &Hand, theme: Theme) -> Option<(Points, Vec<games::Move>)> {
    let (mut round, solver) = (*hand.round(), hand.turn()?);
    if theme == Theme::Score {
        return most_points(&round);
    }
    let (goal, mut deals, mut line) =
        (Goal { theme, solver }, deals(&hand.sight(Some(solver)))?, Vec::new());
    while let Some(seat) = round.turn() {
        let moves = round.legal_moves();
        let mv = if seat == solver {
            let fails = |&mv: &Move| !goal.is_forced(&after(&[round], mv));
            let mv = *moves.iter().find(|mv| !fails(mv))?;
            let is_only = moves.iter().all(|other| is_like(&round, mv, *other) || fails(other));
            (is_only && goal.is_forced(&after(&deals, mv))).then_some(mv)?
        } else {
            *moves.first()?
        };
        (round, deals) = (after(&[round], mv).pop()?, after(&deals, mv));
        line.push(games::Move::Dominoes(mv));
    }
    goal.is_reached(&round).then_some((0, line))
}

/// The rest of a hand in which the others keep the solver from the goal.
pub fn refute(mut round: Round, solver: Seat, theme: Theme) -> Option<Vec<games::Move>> {
    let (goal, mut line) = (Goal { theme, solver }, Vec::new());
    while round.turn().is_some() && theme != Theme::Score {
        let mv =
            round.legal_moves().into_iter().find(|&mv| !goal.is_forced(&after(&[round], mv)))?;
        round = after(&[round], mv).pop()?;
        line.push(games::Move::Dominoes(mv));
    }
    Some(line)
}

/// The most that one tile scores, and its move. Only the ends matter, and no hidden tile.
fn most_points(round: &Round) -> Option<(Points, Vec<games::Move>)> {
    let points = |mv| { *round.board() }.apply(mv, None).map_or(0, |turn| turn.points);
    let moves = round.legal_moves();
    let best = moves.iter().copied().max_by_key(|&mv| points(mv))?;
    let is_only = moves.iter().all(|&mv| is_like(round, best, mv) || points(mv) < points(best));
    (is_only && points(best) > 0).then(|| (points(best), vec![games::Move::Dominoes(best)]))
}

fn is_like(round: &Round, one: Move, other: Move) -> bool {
    one == other || round.board().comes_to_the_same(one, other)
}

fn after(deals: &[Round], mv: Move) -> Vec<Round> {
    deals
        .iter()
        .copied()
        .filter_map(|mut round| round.advance(mv, &mut Silent).ok().map(|()| round))
        .collect()
}

/// Every way for the unseen tiles to lie that no pass rules out. `None` if any can still be drawn.
fn deals(sight: &Sight) -> Option<Vec<Round>> {
    let (board, solver) = (*sight.board(), sight.seat().filter(|_| !sight.board().can_draw())?);
    let mut own = [TileSet::EMPTY; Seat::MAX];
    own[solver.index()] = sight.tiles().collect();
    let mut deals = vec![own];
    for seat in board.rules().seats().filter(|&seat| seat != solver) {
        let lacked =
            sight.passed_on(seat).into_iter().map(TileSet::suit).fold(board.laid(), TileSet::union);
        let with_seat = |hands: [TileSet; Seat::MAX]| {
            let free = board.rules().set().without(hands.into_iter().fold(lacked, TileSet::union));
            subsets(&free.iter().collect::<Vec<_>>(), board.tiles_held(seat)).map(move |tiles| {
                let mut hands = hands;
                hands[seat.index()] = tiles;
                hands
            })
        };
        deals = deals.into_iter().flat_map(with_seat).take(MAX_DEALS + 1).collect();
        if deals.len() > MAX_DEALS {
            return None;
        }
    }
    // In a deal where nothing fits, the hand would be over already.
    Some(
        deals
            .into_iter()
            .map(|hands| Round::new(board, hands, &[]))
            .filter(|it| it.turn().is_some())
            .collect(),
    )
}

fn subsets(tiles: &[Tile], size: usize) -> Box<dyn Iterator<Item = TileSet>> {
    if size == 0 {
        return Box::new([TileSet::EMPTY].into_iter());
    }
    let tiles = tiles.to_vec();
    Box::new((0..tiles.len()).flat_map(move |index| {
        let first: TileSet = [tiles[index]].into_iter().collect();
        subsets(&tiles[index + 1..], size - 1).map(move |rest| rest.union(first))
    }))
}
