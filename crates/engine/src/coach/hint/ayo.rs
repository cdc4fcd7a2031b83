use pipseed_rules::ayo::{Ayo, Board, Pit, captures, opponent};
use pipseed_rules::game::{Game, Seat};

use super::{HintReason, first_true};

/// The game after a move, and what the move captured for its maker.
fn sown(game: &Ayo, pit: Pit) -> Option<(Ayo, u8)> {
    let mut next = game.clone();
    let events = next.play(pit).ok()?;
    Some((next, captures(&events, game.board().owner(pit)).map(|(_, seeds)| seeds).sum()))
}

/// [`sown`] for each legal move of `seat`, which has no moves when it is not to play.
fn choices(game: &Ayo, seat: Seat) -> impl Iterator<Item = (Ayo, u8)> {
    game.board().row(seat).filter_map(|pit| sown(game, pit))
}

fn best_capture(game: &Ayo, seat: Seat) -> u8 {
    choices(game, seat).map(|(_, seeds)| seeds).max().unwrap_or(0)
}

pub fn reason(game: &Ayo, pit: Pit) -> Option<HintReason> {
    let (mover, rival) = (game.turn()?, opponent(game.turn()?));
    let (next, captured) = sown(game, pit)?;
    let has_won = |game: &Ayo| game.board().score(mover) > Board::SEEDS / 2;
    let threat = choices(game, mover).map(|(other, _)| best_capture(&other, rival)).max()?;
    let promise =
        choices(&next, rival).map(|(later, _)| best_capture(&later, mover)).min().unwrap_or(0);
    first_true([
        (has_won(&next) && !has_won(game) && game.start().round_limit().is_none())
            .then_some(HintReason::Wins),
        (captured > 0).then_some(HintReason::Captures(captured)),
        (game.board().in_row(rival) == 0).then_some(HintReason::Feeds(rival)),
        (game.legal_moves().len() == 1).then_some(HintReason::OnlyMove),
        (threat > 0 && best_capture(&next, rival) == 0).then_some(HintReason::Stops(rival, threat)),
        (promise > 0).then_some(HintReason::Prepares(promise)),
    ])
    .into()
}
