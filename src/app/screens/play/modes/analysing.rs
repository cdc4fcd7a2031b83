//! The analysis board: trying other moves in a game, and keeping them as its variations.

use std::time::Duration;

use pipseed_engine::question::AnalysisOf;
use pipseed_engine::{Budget, DEFAULT_THINK_TIME};
use pipseed_rules::games::{Moment, Move, Variation, View};
use slint::ComponentHandle;

use super::branch::{Branch, Purpose};
use super::state::{PlayState, PlayerAction};
use super::{PlayScreen, Source, Stage};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::models::int;
use crate::app::ui::{self, AppWindow, BranchKind};

impl PlayScreen {
    pub(super) fn connect_analysis(cx: &Context) {
        on!(cx, Analysis.on_next_variation, |play| play.next_variation());
        on!(cx, Analysis.on_end, |play| play.leave_branch());
    }

    /// Of the moment on the screen. In dominoes that must be in a finished hand.
    pub(super) fn can_analyse(&self, state: &PlayState) -> bool {
        let (view, moment) = (&state.view, self.moment());
        let is_allowed = match self.source {
            Source::Task(_) => false,
            Source::Remote(_) => state.hints || view.is_over(),
            Source::Local(_) | Source::Archived(_) => true,
        };
        let has_a_move =
            moment.moves < view.game.moves_in(moment.hand) || view.game.turn().is_some();
        let is_open = matches!(view.game, View::Ayo(_)) || moment.hand < view.game.deals().shown;
        is_allowed && is_open && has_a_move && self.branch.is_none()
    }

    pub(super) fn analyse(&mut self) {
        let (state, from) = (self.game_state(), self.moment());
        let branch = self
            .can_analyse(&state)
            .then(|| Branch::new(Purpose::Analysis, &state, from, state.near));
        let Some(mut branch) = branch.flatten() else { return };
        // A finished hand of dominoes tells nothing of the next.
        if matches!(state.view.game, View::Ayo(_)) {
            self.source.note_help();
        }
        branch.line = self.lines_from(from).into_iter().next().unwrap_or_default();
        self.enter_branch(branch);
        self.think();
    }

    pub(super) fn enter_branch(&mut self, branch: Branch) {
        (self.past, self.stage) = (None, Stage::new(&branch.state().view.game));
        self.branch = Some(branch);
        self.step();
        self.cx.refocus();
    }

    pub(super) fn leave_branch(&mut self) {
        let Some(Branch { from, .. }) = self.branch.take() else { return };
        self.stage = Stage::new(&self.game_state().view.game);
        self.step();
        self.look_at(|_, _| Some(from));
        self.cx.refocus();
    }

    pub(super) fn request_in_branch(&mut self, request: PlayerAction) {
        let (Some(branch), PlayerAction::Play(_, mv)) = (&mut self.branch, request) else { return };
        branch.play(mv);
        let (tried, mut kept) =
            (Variation { from: branch.from, moves: branch.line.clone() }, self.source.variations());
        let covers = |long: &Variation, short: &Variation| {
            long.from == short.from && long.moves.starts_with(&short.moves)
        };
        if !kept.iter().any(|old| covers(old, &tried)) {
            kept.retain(|old| !covers(&tried, old));
            kept.push(tried);
            if let Some(command) = self.source.keep_variations(kept) {
                self.cx.ask(Action::Send(command));
            }
        }
        self.step();
        self.think();
    }

    /// One move on is played out, and any other change is shown at once.
    pub(super) fn go_in_branch(&mut self, wanted: impl FnOnce(&Branch) -> usize) {
        let Some(branch) = &mut self.branch else { return };
        let (before, moves) = (branch.made(), wanted(branch));
        branch.go_to(moves);
        if branch.made() != before + 1 {
            self.stage = Stage::new(&branch.state().view.game);
        }
        self.step();
        self.think();
    }

    fn lines_from(&self, from: Moment) -> Vec<Vec<Move>> {
        self.source
            .variations()
            .into_iter()
            .filter(|it| it.from == from)
            .map(|it| it.moves)
            .collect()
    }

    fn next_variation(&mut self) {
        let Some(from) = self.branch.as_ref().map(|branch| branch.from) else { return };
        let lines = self.lines_from(from);
        if let Some(branch) = &mut self.branch {
            let later = lines.iter().skip_while(|&line| *line != branch.line).nth(1);
            branch.line = later.or(lines.first()).cloned().unwrap_or_default();
        }
        self.go_in_branch(|_| 0);
    }

    fn think(&mut self) {
        let Some(branch) = self.branch.as_mut().filter(|it| it.purpose == Purpose::Analysis) else {
            return;
        };
        let game = branch.state().view.game;
        let budget = Budget::new(if matches!(game, View::Ayo(_)) {
            Duration::MAX
        } else {
            DEFAULT_THINK_TIME
        });
        branch.thinking = Some(budget.cancel_on_drop());
        let question = AnalysisOf { game, rng: rand::random::<[u8; 32]>().into() };
        self.cx.ask_engine(question, budget, |play: &mut Self, found| {
            if let Some((branch, found)) = play.branch.as_mut().zip(found) {
                (branch.best, branch.worths) = found;
                play.draw();
            }
        });
    }

    pub(super) fn show_analysis(&self, game: &PlayState, window: &AppWindow) {
        let (screen, branch) = (window.global::<ui::Analysis>(), self.branch.as_ref());
        let lines = self.lines_from(branch.map_or(self.moment(), |branch| branch.from));
        screen.set_offered(self.can_analyse(game));
        screen.set_variations(int(lines.len()));
        screen.set_variation(
            branch
                .and_then(|it| lines.iter().position(|line| *line == it.line))
                .map_or(0, |it| int(it + 1)),
        );
        screen.set_can_go_back(branch.is_some_and(|it| it.made() > 0));
        screen.set_can_go_on(branch.is_some_and(|it| it.made() < it.line.len()));
        screen.set_kind(match branch.map(|it| it.purpose) {
            None => BranchKind::None,
            Some(Purpose::Analysis) => BranchKind::Analysis,
            Some(Purpose::Showing) => BranchKind::Showing,
        });
    }
}
