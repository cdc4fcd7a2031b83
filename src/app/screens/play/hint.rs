//! Asking the computer for a hint, and showing it.

use pipseed_engine::coach::hint::{Hint, HintReason};
use pipseed_engine::question::HintFor;
use pipseed_engine::{Budget, CancelGuard, DEFAULT_THINK_TIME};
use pipseed_rules::games::Move;
use pipseed_rules::table::{Revision, TableView};

use super::PlayScreen;
use super::scene::picture;
use super::source::Source;
use super::state::PlayState;
use crate::app::shared::context::Context;
use crate::app::shared::models::int;
use crate::app::shared::names;
use crate::app::ui::{self, Coach, HintKind};

#[derive(Default)]
pub struct Hints {
    latest: Option<Asked>,
}

/// A hint that was asked for at one revision of the table.
struct Asked {
    revision: Revision,
    answer: Option<Hint>,
    _thinking: CancelGuard,
}

impl Hints {
    fn asked(&self, state: &PlayState) -> Option<&Asked> {
        self.latest.as_ref().filter(|it| state.can_move && it.revision == state.view.revision)
    }

    pub fn advice(&self, state: &PlayState) -> Option<Move> {
        Some(self.asked(state)?.answer?.mv)
    }

    /// Also stops the engine, if it is still thinking.
    pub fn forget(&mut self) {
        self.latest = None;
    }

    /// In a puzzle, the first request for a move gets only a nudge.
    pub fn ask(&mut self, state: PlayState, source: &mut Source, cx: &Context) {
        if self.asked(&state).is_some() || source.task_mut().is_some_and(|task| task.nudge()) {
            return;
        }
        source.mark_helped();
        let (budget, view) = (Budget::new(DEFAULT_THINK_TIME), state.view);
        let solution = source.task().and_then(|task| task.solution());
        self.latest = Some(Asked {
            revision: view.revision,
            answer: None,
            _thinking: budget.cancel_on_drop(),
        });
        let question =
            HintFor { game: view.game, solution, rng: rand::random::<[u8; 32]>().into() };
        cx.ask_engine(question, budget, |play: &mut PlayScreen, answer| {
            play.game.hints.take_answer(answer.flatten());
            play.draw();
        });
    }

    /// With no answer the request is forgotten, so that the player may ask again.
    fn take_answer(&mut self, answer: Option<Hint>) {
        let answered = self.latest.take().zip(answer);
        self.latest = answered.map(|(asked, hint)| Asked { answer: Some(hint), ..asked });
    }

    pub fn show(&self, state: &PlayState, can_ask: bool, cx: &Context) {
        let coach = cx.ui::<Coach>();
        coach.set_hints(state.hints);
        coach.set_can_hint(can_ask);
        coach.set_advised(state.advice.is_some());
        coach.set_advice(state.advice.map(picture).unwrap_or_default());
        coach.set_hint(match self.asked(state).map(|asked| asked.answer) {
            None => ui::Hint::default(),
            Some(None) => ui::Hint { kind: HintKind::Thinking, ..ui::Hint::default() },
            Some(Some(hint)) => worded(hint.reason, &state.view),
        });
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
