//! What each control of the game screens does.

use pipseed_rules::ayo::Pit;
use pipseed_rules::dominoes::Move;
use pipseed_rules::dominoes::layout::Point;
use pipseed_rules::game::Seat;
use pipseed_rules::games::View;

use super::dominoes::Gesture;
use super::help::Help;
use super::state::PlayerAction;
use super::{PlayScreen, Stage};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::models::nth;
use crate::app::tasks::Task;
use crate::app::ui::Screen;

impl PlayScreen {
    pub(in crate::app) fn connect(cx: &Context) {
        on!(cx, Play.on_undo, |play| play.ask_for(Help::Undo));
        on!(cx, Play.on_take_help, |play| play.give_wanted_help());
        on!(cx, Play.on_skip, |play| play.skip());
        on!(cx, Play.on_resign, |play, seat| play.resign(nth(Seat::all(Seat::MAX), seat)));
        on!(cx, Play.on_offer_end, |play| play.press(PlayerAction::OfferEnd(play.state().actor())));
        on!(cx, Play.on_go_on, |play| play.go_on());
        on!(cx, Play.on_new_game, |play| {
            let dominoes = play.cx.screen() == Screen::Dominoes;
            play.cx.ask(Action::Leave(Box::new(Action::SetUp { dominoes })))
        });
        on!(cx, Export.on_open, |play| play.export());
        on!(cx, Coach.on_next, |play| {
            if let Some(task) = play.task().cloned() {
                play.cx.ask(Action::NextTask(task));
            }
        });

        on!(cx, Ayo.on_sow, |play, pit| play.sow(nth(Pit::all(), pit)));
        on!(cx, Ayo.on_sow_by_key, |play, key| play.sow_by_key(&key).is_some());
        on!(cx, Ayo.on_preview, |play, pit, shown| play.preview(nth(Pit::all(), pit), shown));

        on!(cx, Dominoes.on_tap, |play, tile| play.gesture(Gesture::Tap(tile)));
        on!(cx, Dominoes.on_pick, |play, tile| play.gesture(Gesture::Pick(tile)));
        on!(cx, Dominoes.on_place, |play, end| play.gesture(Gesture::Place(end)));
        on!(cx, Dominoes.on_drop, |play, tile, x, y| play
            .gesture(Gesture::Drop(tile, Point { x, y })));
        on!(cx, Dominoes.on_reorder, |play, from, to| play.gesture(Gesture::Reorder(from, to)));
        on!(cx, Dominoes.on_draw, |play| play.gesture(Gesture::Press(Move::Draw)));
        on!(cx, Dominoes.on_pass, |play| play.gesture(Gesture::Press(Move::Pass)));
        on!(cx, Dominoes.on_uncover, |play| play.press(PlayerAction::Uncover));
        on!(cx, Dominoes.on_sort, |play| play.gesture(Gesture::Sort));
        on!(cx, Dominoes.on_fold, |play, folded| play.fold(folded));
        on!(cx, Dominoes.on_reshaped, |play| play.draw());
        on!(cx, Coach.on_ask, |play| play.ask_for(Help::Hint));
        on!(cx, Analysis.on_begin, |play| play.ask_for(Help::Analysis));
        Self::connect_history(cx);
        Self::connect_review(cx);
        Self::connect_analysis(cx);
    }

    /// A request from a control that may vanish with it.
    pub(super) fn press(&mut self, request: PlayerAction) {
        if matches!(request, PlayerAction::Play(..)) {
            self.cx.vibrate();
        }
        self.request(request);
        self.cx.refocus();
    }

    fn skip(&mut self) {
        if self.resting || self.past.is_some() {
            return;
        }
        if let Stage::Ayo(stage) = &mut self.stage {
            stage.skip();
        }
        self.step();
    }

    fn resign(&mut self, seat: Option<Seat>) {
        self.leave_branch();
        if let Some(seat) = seat.filter(|seat| self.state().here.contains(seat)) {
            self.press(PlayerAction::Resign(seat));
        }
    }

    fn go_on(&mut self) {
        if self.turn_to_next_hand() {
            return;
        }
        let over = self.state().view.outcome().is_some();
        self.press(if over { PlayerAction::Rematch } else { PlayerAction::NextHand });
        self.turn_to_next_hand();
    }

    pub(super) fn turn_to_next_hand(&mut self) -> bool {
        let turned = match (self.state().view.game, &mut self.stage) {
            (View::Dominoes(view), Stage::Dominoes(stage)) => stage.turn_to_next_hand(&view),
            (View::Ayo(game), Stage::Ayo(stage)) => stage.turn_to_next_round(&game),
            _ => false,
        };
        if turned {
            self.step();
            self.cx.refocus();
        }
        turned
    }

    fn sow(&mut self, pit: Option<Pit>) {
        let Some(pit) = pit else { return };
        // In a game that is still rated, a stray tap must not count as help.
        if (self.past.is_some() && self.game_state().view.is_over()) || self.kept().is_some() {
            self.analyse();
        }
        let state = self.state();
        let (Stage::Ayo(stage), View::Ayo(game)) = (&mut self.stage, &state.view.game) else {
            return;
        };
        if !stage.is_caught_up(game) {
            return self.skip();
        }
        match stage.tap(pit, &state) {
            Some(request) => self.press(request),
            None => self.draw(),
        }
    }

    fn sow_by_key(&mut self, key: &str) -> Option<()> {
        let key = key.parse::<char>().ok()?.to_ascii_lowercase();
        let column = "abcdef".find(key).or_else(|| "123456".find(key))?;
        let seat = self.state().actor();
        self.sow(Pit::row(seat).nth(column));
        Some(())
    }

    fn preview(&mut self, pit: Option<Pit>, shown: bool) {
        // In a puzzle it would give the answer away.
        let allowed = self.cx.settings().preview && self.task().and_then(Task::puzzle).is_none();
        if let (Stage::Ayo(stage), Some(pit)) = (&mut self.stage, pit) {
            stage.preview(pit, shown && allowed);
            self.draw();
        }
    }

    fn gesture(&mut self, gesture: Gesture) {
        if self.past.is_some() {
            return;
        }
        let state = self.state();
        let (Stage::Dominoes(stage), View::Dominoes(view)) = (&mut self.stage, &state.view.game)
        else {
            return;
        };
        match stage.gesture(gesture, view, &state, &self.cx.window) {
            Some(request) => {
                // The player's own move is shown at once, however the last one is lingering.
                self.resting |= matches!(request, PlayerAction::Play(..));
                self.press(request);
            }
            None => self.draw(),
        }
    }

    fn fold(&mut self, folded: bool) {
        if let Stage::Dominoes(stage) = self.stage_in_view() {
            stage.fold(folded);
            self.draw();
            self.cx.refocus();
        }
    }
}
