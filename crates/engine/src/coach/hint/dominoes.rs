use pipseed_rules::dominoes::{Move, Sight, TileSet};

use super::{HintReason, first_true};
use crate::dominoes::Choice;

pub fn reason(sight: &Sight, mv: Move) -> HintReason {
    let (board, only) =
        (sight.board(), (sight.legal_moves().len() == 1).then_some(HintReason::OnlyMove));
    let Some(tile) = mv.tile() else { return first_true([only]) };
    let (rules, choice) = (board.rules(), Choice::new(board, mv));
    let hand_after: TileSet = sight.tiles().filter(|&other| other != tile).collect();
    let shown = choice.ends.iter().map(|(_, pips)| pips);

    let next = board.turn().next(rules.players);
    let lacked =
        sight.passed_on(next).into_iter().find(|&pips| shown.clone().any(|end| end == pips));
    let suits = shown.map(|pips| (pips, hand_after.within(TileSet::suit(pips)).len()));
    let longest = suits.max_by_key(|&(_, tiles)| tiles).filter(|&(_, tiles)| tiles > 1);
    first_true([
        hand_after.is_empty().then_some(HintReason::GoesOut),
        (choice.points > 0).then_some(HintReason::Scores(choice.points)),
        only,
        lacked.map(|pips| HintReason::Lacks(next, pips)),
        longest.map(|(pips, tiles)| HintReason::Keeps(pips, tiles)),
        tile.is_double().then_some(HintReason::Double),
        hand_after.iter().all(|other| other.pips() <= tile.pips()).then_some(HintReason::Heaviest),
    ])
}
