//! An earlier moment is on the screen. The playback waits meanwhile, but the table plays on.

use pipseed_rules::games::{Moment, View};

use super::{Behaviour, Mode, Next};
use crate::app::screens::play::game::OpenGame;
use crate::app::screens::play::scene::Scene;
use crate::app::screens::play::stage::Stage;
use crate::app::screens::play::state::PlayState;

pub struct LookingBack {
    moment: Moment,
    stage: Stage,
}

impl LookingBack {
    /// Returns `None` unless `moment` is earlier than the one at which the playback stands. Any
    /// moves after that one have still to be animated, so they are not yet in the past.
    pub fn begin(game: &OpenGame, view: &View, moment: Moment) -> Option<Self> {
        if moment >= game.playback.stage.moment().min(view.present()) {
            return None;
        }
        game.playback.stop();
        Some(Self { moment, stage: Stage::looking_back(view, moment) })
    }
}

impl Behaviour for LookingBack {
    fn seek(&mut self, game: &mut OpenGame, moment: Moment) -> Next {
        let earlier = Self::begin(game, &game.table(true).view.game, moment);
        Next::Enter(earlier.map_or_else(Mode::default, Mode::LookingBack))
    }

    fn game_state(&self, game: &OpenGame) -> PlayState {
        let state = game.table(true);
        let mistake = game.reviewer.mistake_at(self.moment, &state);
        let (advice, blamed) =
            mistake.and_then(|(judged, _)| Some((judged.mistake?.better, judged.played))).unzip();
        PlayState { can_move: false, advice, blamed, ..state }
    }

    fn moment(&self, _: &OpenGame) -> Moment {
        self.moment
    }

    fn reviewed_moment(&self) -> Option<Moment> {
        Some(self.moment)
    }

    fn show_stage(&self, game: &OpenGame, state: &PlayState) -> Option<Scene> {
        self.stage.show(state, true, &game.cx)
    }

    fn stage_in_view<'a>(&'a mut self, _: &'a mut OpenGame) -> &'a mut Stage {
        &mut self.stage
    }
}
