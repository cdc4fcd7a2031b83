//! A review on the screen: beside the board, on which it steps through the game and plays its lines.

use pipseed_engine::coach::review::{Effect, Explanation, MoveReview};
use pipseed_rules::game::Side;
use pipseed_rules::games::{Moment, Move};
use pipseed_rules::table::TableView;
use slint::ComponentHandle;

use super::branch::{Branch, Purpose};
use super::review::Review;
use super::scene::picture;
use super::state::PlayState;
use super::{PlayScreen, names};
use crate::app::context::Context;
use crate::app::models::{self, int, nth};
use crate::app::ui::{self, AppWindow, EffectKind, Overlay, Slip};

impl PlayScreen {
    pub(super) fn connect_review(cx: &Context) {
        on!(cx, Review.on_open, |play| play.open_review());
        on!(cx, Review.on_close, |play| play.close_review());
        on!(cx, Review.on_stop, |play| play.change_review(Review::stop));
        on!(cx, Review.on_restart, |play| play.start_review());
        on!(cx, Review.on_play_line, |play, better| _ = play.play_line(better));
        on!(cx, Review.on_next_slip, |play| {
            play.look_at_judged(|review, state, now| {
                let stops = review.stops(&state.here);
                stops.iter().find(|&&stop| stop > now).or(stops.first()).copied()
            })
        });
        on!(cx, Review.on_look_at_bar, |play, index| {
            play.look_at_judged(|review, state, _| Some(nth(review.bars(state), index)?.0))
        });
    }

    pub(super) fn is_reviewing(&self) -> bool {
        self.review(&self.game_state()).is_some_and(|review| review.is_open)
    }

    fn open_review(&mut self) {
        self.leave_branch();
        self.cx.ui::<ui::Play>().set_overlay(Overlay::None);
        if self.review(&self.game_state()).is_none() {
            self.start_review();
        }
        self.change_review(|review| review.is_open = true);
        self.cx.refocus();
    }

    pub(super) fn close_review(&mut self) {
        self.leave_branch();
        self.change_review(|review| review.is_open = false);
        self.cx.refocus();
    }

    /// The mistake that was made from the moment being looked at.
    fn slip_in_view(&self, state: &PlayState) -> Option<(&MoveReview, &Explanation)> {
        let shown = self.branch.as_ref().filter(|branch| branch.purpose == Purpose::Showing);
        let moment = shown.map(|branch| branch.from).or(self.past.as_ref().map(|past| past.0))?;
        let review = self.review(state).filter(|review| review.is_open)?;
        let (judged, explanation) = review.judged.iter().find(|it| it.0.moment == moment)?;
        Some((judged, explanation.as_ref()?))
    }

    pub(super) fn better_and_played(&self, state: &PlayState) -> Option<(Move, Move)> {
        let (judged, _) = self.slip_in_view(state)?;
        Some((judged.mistake?.better, judged.played))
    }

    fn play_line(&mut self, better: bool) -> Option<()> {
        let state = self.game_state();
        let (judged, explanation) = self.slip_in_view(&state)?;
        let line = if better { &explanation.better } else { &explanation.played }.clone();
        let near = if state.view.game.deals().made > 0 { judged.seat } else { state.near };
        self.enter_branch(Branch::new(Purpose::Showing, &state, judged.moment, near)?);
        let branch = self.branch.as_mut()?;
        branch.line = line;
        branch.go_to(usize::MAX);
        self.step();
        Some(())
    }

    fn look_at_judged(&mut self, pick: impl FnOnce(&Review, &PlayState, Moment) -> Option<Moment>) {
        self.leave_branch();
        let state = self.game_state();
        let moment = self.review(&state).and_then(|review| pick(review, &state, self.moment()));
        self.look_at(|_, _| moment);
    }

    pub(super) fn show_review(&self, state: &PlayState, window: &AppWindow) {
        let (screen, review) = (window.global::<ui::Review>(), self.review(state));
        screen.set_offered(self.is_reviewable(state));
        screen.set_shown(review.is_some_and(|review| review.is_open));
        let slip =
            self.slip_in_view(state).and_then(|(judged, why)| slip(judged, why, &state.view));
        screen.set_slip(slip.unwrap_or_default());
        let Some(review) = review else { return };
        screen.set_running(review.is_running());
        screen.set_judged(int(review.judged.len()));
        screen.set_total(int(review.total));
        screen.set_room(int(review.bars_in_the_end()));
        screen.set_slips(int(review.stops(&state.here).len()));
        let now = self.branch.as_ref().map_or(self.moment(), |branch| branch.from);
        screen.set_place(int(review.bars(state).take_while(|bar| bar.0 < now).count()));
        let bars = review.bars(state).map(|(_, bar)| bar);
        models::update(&screen.get_bars(), bars, |model| screen.set_bars(model));
    }
}

fn slip(judged: &MoveReview, explanation: &Explanation, view: &TableView) -> Option<Slip> {
    let (effect, figure, instead) = match explanation.effect {
        Effect::GivesInsteadOfWinning { given, won } => {
            (EffectKind::GivesInsteadOfWinning, given, won)
        }
        Effect::GivesMore { given, instead } => (EffectKind::GivesMore, given, instead),
        Effect::WinsLess { won, instead } => (EffectKind::WinsLess, won, instead),
        Effect::CostsMorePips { pips, instead } => (EffectKind::CostsMorePips, pips, instead),
        Effect::MissesTheHand => (EffectKind::MissesTheHand, 0, 0),
        Effect::LosesTheHand => (EffectKind::LosesTheHand, 0, 0),
        Effect::MissesTheMatch => (EffectKind::MissesTheMatch, 0, 0),
        Effect::LosesTheMatch => (EffectKind::LosesTheMatch, 0, 0),
        Effect::LeavesAWorseScore => (EffectKind::LeavesAWorseScore, 0, 0),
        Effect::Unseen => (EffectKind::Unseen, 0, 0),
    };
    let rivals: Vec<_> =
        explanation.scorers.iter().map(|&seat| names::of_side(view, Side(seat))).collect();
    Some(Slip {
        effect,
        name: names::of(view, judged.seat).into(),
        rivals: rivals.join(" & ").into(),
        figure: int(figure),
        instead: int(instead),
        played: picture(judged.played),
        better: picture(judged.mistake?.better),
    })
}
