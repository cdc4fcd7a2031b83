use pipseed_rules::ayo::{Ayo, Pit, Position, opponent};
use pipseed_rules::game::{Game, Seat};
use pipseed_rules::table::Character;

/// How much a character's style likes a move. Only the order of the moves' likings matters.
pub fn liking(character: Character, game: &Ayo, pit: Pit) -> Option<i32> {
    let (mover, rules) = (game.turn()?, game.start().house_rules());
    let (rival, sown) = (opponent(mover), i32::from(game.board()[pit]));
    let (_, after) = rules.successors(&game.position()).find(|it| it.0 == pit)?;
    let gain = |before: &Position, after: &Position, seat: Seat| {
        i32::from(after.board().score(seat) - before.board().score(seat))
    };
    let best_gain = |position: &Position| {
        let gains =
            rules.successors(position).map(|(_, next)| gain(position, &next, position.turn()));
        gains.max().unwrap_or(0)
    };
    let own_pits = after.board().row(mover).map(|pit| i32::from(after.board()[pit]));
    let replies = rules.successors(&after).map(|(_, next)| next);
    Some(match character {
        Character::Dog => sown,
        Character::Hyena => gain(&game.position(), &after, mover),
        Character::Elephant => own_pits.max()?,
        Character::Goat => after.board().in_row(rival).into(),
        Character::Leopard => replies.filter(|next| best_gain(next) > 0).count() as i32,
        Character::Python => -(replies.count() as i32),
        Character::Rabbit => -sown,
        Character::Tortoise => -(game.board().row(mover).position(|own| own == pit)? as i32),
        Character::Spider => own_pits.filter(|&seeds| seeds > 0).count() as i32,
    })
}
