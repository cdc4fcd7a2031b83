//! Asking the computer for a hint, and showing it.

use pipseed_engine::coach::hint::{Hint, HintReason};
use pipseed_engine::question::HintFor;
use pipseed_engine::{Budget, CancelGuard, DEFAULT_THINK_TIME};
use pipseed_rules::table::{Revision, TableView};
use slint::ComponentHandle;

use super::scene::picture;
use super::state::PlayState;
use super::{PlayScreen, Source, names};
use crate::app::models::int;
use crate::app::ui::{self, AppWindow, Coach, HintKind};

/// A hint that was asked for at one revision of the table.
pub struct Asked {
    revision: Revision,
    answer: Option<Hint>,
    _thinking: CancelGuard,
}

impl PlayScreen {
    fn asked(&self, state: &PlayState) -> Option<&Asked> {
        self.hint.as_ref().filter(|asked| state.can_move && asked.revision == state.view.revision)
    }

    pub(super) fn hint(&self, state: &PlayState) -> Option<Hint> {
        self.asked(state)?.answer
    }

    pub(super) fn can_ask(&self, state: &PlayState) -> bool {
        let caught_up = self.stage.moment() >= state.view.game.present();
        state.hints && state.can_move && self.resting && caught_up
    }

    pub(super) fn show_hint(&self, state: &PlayState, window: &AppWindow) {
        let coach = window.global::<Coach>();
        coach.set_hints(state.hints);
        coach.set_can_hint(self.can_ask(state));
        coach.set_advised(state.advice.is_some());
        coach.set_advice(state.advice.map(picture).unwrap_or_default());
        coach.set_hint(match self.asked(state).map(|asked| asked.answer) {
            None => ui::Hint::default(),
            Some(None) => ui::Hint { kind: HintKind::Thinking, ..ui::Hint::default() },
            Some(Some(hint)) => worded(hint.reason, &state.view),
        });
    }

    pub(super) fn ask_for_hint(&mut self) {
        let state = self.state();
        if !self.can_ask(&state) || self.asked(&state).is_some() {
            return;
        }
        if let Source::Task(game) = &mut self.source
            && game.nudge()
        {
            return self.draw();
        }
        self.source.note_help();
        let (budget, view) = (Budget::new(DEFAULT_THINK_TIME), state.view);
        let solution = if let Source::Task(game) = &self.source { game.solution() } else { None };
        self.hint = Some(Asked {
            revision: view.revision,
            answer: None,
            _thinking: budget.cancel_on_drop(),
        });
        let question =
            HintFor { game: view.game, solution, rng: rand::random::<[u8; 32]>().into() };
        self.cx.ask_engine(question, budget, |play: &mut Self, answer| {
            // With no answer, the player may ask again.
            let answered = play.hint.take().zip(answer.flatten());
            play.hint = answered.map(|(asked, hint)| Asked { answer: Some(hint), ..asked });
            play.draw();
        });
        self.draw();
    }
}

fn worded(reason: HintReason, view: &TableView) -> ui::Hint {
    let (kind, seat, number, pips) = match reason {
        HintReason::OnlyMove => (HintKind::OnlyMove, None, 0, 0),
        HintReason::Wins => (HintKind::Wins, None, 0, 0),
        HintReason::Captures(seeds) => (HintKind::Captures, None, seeds.into(), 0),
        HintReason::Feeds(seat) => (HintKind::Feeds, Some(seat), 0, 0),
        HintReason::Stops(seat, seeds) => (HintKind::Stops, Some(seat), seeds.into(), 0),
        HintReason::Prepares(seeds) => (HintKind::Prepares, None, seeds.into(), 0),
        HintReason::GoesOut => (HintKind::GoesOut, None, 0, 0),
        HintReason::Scores(points) => (HintKind::Scores, None, int(points), 0),
        HintReason::Lacks(seat, pips) => (HintKind::Lacks, Some(seat), 0, pips),
        HintReason::Keeps(pips, tiles) => (HintKind::Keeps, None, int(tiles), pips),
        HintReason::Double => (HintKind::Double, None, 0, 0),
        HintReason::Heaviest => (HintKind::Heaviest, None, 0, 0),
        HintReason::LooksBest => (HintKind::LooksBest, None, 0, 0),
    };
    ui::Hint {
        kind,
        name: seat.map_or("", |seat| names::of(view, seat)).into(),
        number,
        pips: pips.into(),
    }
}
