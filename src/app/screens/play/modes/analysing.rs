//! The analysis board: the player moves for every seat, and the moves are saved as variations.

use std::time::Duration;

use pipseed_engine::question::AnalysisOf;
use pipseed_engine::{Budget, CancelGuard, DEFAULT_THINK_TIME};
use pipseed_rules::ayo::Pit;
use pipseed_rules::game::Seat;
use pipseed_rules::games::{Moment, Move, Variation, View};
use pipseed_rules::table::{Control, Player};

use super::branch::{Branch, BranchMode};
use super::{Mode, Next};
use crate::app::screens::play::PlayScreen;
use crate::app::screens::play::game::OpenGame;
use crate::app::screens::play::state::PlayState;
use crate::app::shared::context::Context;

pub struct Analysing {
    branch: Branch,
    near: Seat,
    best: Option<Move>,
    /// In Ayo, the mover's lead at the end after each move.
    worths: Vec<(Pit, f32)>,
    /// Dropping it stops the engine.
    thinking: Option<CancelGuard>,
}

impl Analysing {
    /// In dominoes, `from` must be in a finished hand.
    pub fn can_begin(game: &OpenGame, state: &PlayState, from: Moment) -> bool {
        let view = &state.view.game;
        let has_a_move = from.moves < view.moves_in(from.hand) || view.turn().is_some();
        let is_open = matches!(view, View::Ayo(_)) || from.hand < view.deals().shown;
        game.source.allows_analysis(state) && is_open && has_a_move
    }

    pub fn begin(game: &mut OpenGame, state: &PlayState, from: Moment) -> Option<Self> {
        let person = |player: &Player| Player::new(player.name.clone(), Control::Here);
        let people = state.view.players.iter().map(person).collect();
        let line = game.source.lines_from(from).into_iter().next().unwrap_or_default();
        let branch = Branch::new(&state.view.game, from, people, line)?;
        // A finished hand of dominoes tells nothing of the next, so analysing it is not help.
        if matches!(state.view.game, View::Ayo(_)) {
            game.source.mark_helped();
        }
        let mut mode =
            Self { branch, near: state.near, best: None, worths: Vec::new(), thinking: None };
        game.playback.jump_to(&mode.state().view.game);
        mode.think(&game.cx);
        Some(mode)
    }

    pub fn next_variation(&mut self, game: &mut OpenGame) -> Next {
        let lines = game.source.lines_from(self.branch.from);
        let later = lines.iter().skip_while(|&line| *line != self.branch.line).nth(1);
        self.branch.line = later.or(lines.first()).cloned().unwrap_or_default();
        self.go_to(game, 0)
    }

    /// Saves the line, unless a saved variation includes it. It replaces any that it extends.
    fn save_line(&self, game: &mut OpenGame) {
        let tried = Variation { from: self.branch.from, moves: self.branch.line.clone() };
        let includes = |long: &Variation, short: &Variation| {
            long.from == short.from && long.moves.starts_with(&short.moves)
        };
        let mut saved = game.source.variations();
        if !saved.iter().any(|old| includes(old, &tried)) {
            saved.retain(|old| !includes(&tried, old));
            saved.push(tried);
            game.source.keep_variations(saved);
        }
    }

    /// Forgets the engine's opinion of the last position, and asks for its opinion of this one.
    fn think(&mut self, cx: &Context) {
        let game = self.state().view.game;
        let time = if matches!(game, View::Ayo(_)) { Duration::MAX } else { DEFAULT_THINK_TIME };
        let budget = Budget::new(time);
        (self.best, self.worths, self.thinking) = (None, Vec::new(), Some(budget.cancel_on_drop()));
        let question = AnalysisOf { game, rng: rand::random::<[u8; 32]>().into() };
        cx.ask_engine(question, budget, |play: &mut PlayScreen, found| {
            if let (Mode::Analysing(mode), Some(found)) = (&mut play.mode, found) {
                (mode.best, mode.worths) = found;
                play.draw();
            }
        });
    }
}

impl BranchMode for Analysing {
    fn own_branch(&self) -> &Branch {
        &self.branch
    }

    fn state(&self) -> PlayState {
        let table = self.branch.table();
        let turn = table.turn();
        // The board of Ayo stays still, and in dominoes the mover's tiles come to hand.
        let near = turn.filter(|_| table.has_secrets()).unwrap_or(self.near);
        PlayState {
            can_move: turn.is_some(),
            advice: self.best,
            worths: self.worths.clone(),
            ..PlayState::of(table.view(turn.or(Some(near))), table.seats().collect(), near)
        }
    }

    fn go_to(&mut self, game: &mut OpenGame, moves: usize) -> Next {
        if !self.branch.go_to(moves) {
            game.playback.jump_to(&self.state().view.game);
        }
        self.think(&game.cx);
        Next::Step
    }

    fn play(&mut self, game: &mut OpenGame, mv: Move) -> Next {
        self.branch.play(mv);
        self.save_line(game);
        self.think(&game.cx);
        Next::Step
    }
}
