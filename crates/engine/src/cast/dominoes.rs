use pipseed_rules::dominoes::{Move, Sight, Tile, TileSet};
use pipseed_rules::table::Character;

use crate::dominoes::Choice;

/// How much a character's style likes a move. Only the order of the moves' likings matters.
pub fn liking(character: Character, sight: &Sight, mv: Move) -> Option<i32> {
    let (board, tile) = (sight.board(), mv.tile()?);
    let (Choice { ends, points, .. }, hand) =
        (Choice::new(board, mv), sight.tiles().collect::<TileSet>());
    let hand_after = hand.without([tile].into_iter().collect());
    let unseen = board.rules().set().without(hand).without(board.laid());
    let suits =
        (0..=Tile::MAX_PIPS).map(|pips| hand_after.within(TileSet::suit(pips)).len() as i32);
    let fitting = |tiles: TileSet| tiles.within(ends.fitting()).len() as i32;
    let shown = (0..=Tile::MAX_PIPS).filter(|&pips| ends.iter().any(|end| end.1 == pips));
    Some(match character {
        Character::Dog => tile.pips() as i32,
        Character::Hyena => 2 * points as i32 + i32::from(tile.is_double()),
        Character::Elephant => suits.max()?,
        Character::Goat => -(shown.count() as i32),
        Character::Leopard => fitting(hand_after),
        Character::Python => -fitting(unseen),
        Character::Rabbit => -(tile.pips() as i32),
        Character::Tortoise => suits.filter(|&tiles| tiles > 0).count() as i32,
        Character::Spider => {
            let last = sight.turns().iter().rev().find(|turn| turn.mv.tile().is_some())?;
            let covered = |mv| match mv {
                Move::Lay(_, end) => board.ends().iter().find(|it| it.0 == end).map(|it| it.1),
                _ => None,
            };
            (covered(mv) == covered(last.mv)).into()
        }
    })
}
