//! The score of a match of Ayo that is played in rounds.

use pipseed_rules::ayo::Pit;
use pipseed_rules::game::Points;
use pipseed_rules::games::View;

/// The pits that each seat holds, which decide such a match. `None` in any other game.
pub fn pits(game: &View) -> Option<Vec<Points>> {
    let View::Ayo(round) = game else { return None };
    round.start().round_limit()?;
    let south = round.board().south_pits();
    Some(round.pits_won().unwrap_or([south, Pit::COUNT as u8 - south]).map(Points::from).into())
}
