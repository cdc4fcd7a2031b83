//! The sound for the screen coming to rest: your turn, a win or a loss.

use pipseed_rules::game::Outcome;
use pipseed_rules::games::Moment;

use super::state::PlayState;
use crate::sound::Sound;

/// How the table stood at the last rest, so that nothing is announced twice.
pub struct SoundCues {
    moment: Moment,
    over: bool,
}

impl SoundCues {
    pub fn new(state: &PlayState) -> Self {
        Self { moment: state.view.game.present(), over: state.view.is_over() }
    }

    pub fn next_sound(&mut self, state: &PlayState) -> Option<Sound> {
        let (before, view) = (std::mem::replace(self, Self::new(state)), &state.view);
        let is_ours = |side| state.here.iter().any(|&seat| view.game.side_of(seat) == side);
        let another_moved = view.game.last_mover().is_some_and(|seat| !state.here.contains(&seat));
        match view.outcome().filter(|_| !before.over) {
            Some(Outcome::Won(side)) if !is_ours(side) => Some(Sound::Loss),
            Some(_) => Some(Sound::Win),
            None => {
                let wanted = state.can_move || state.covered;
                (wanted && another_moved && self.moment > before.moment).then_some(Sound::YourTurn)
            }
        }
    }
}
