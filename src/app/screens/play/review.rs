//! Reviewing a game in the background.

use std::rc::Rc;
use std::time::Duration;

use pipseed_engine::coach::puzzle::Puzzle;
use pipseed_engine::coach::review::{self, Explanation, MoveReview};
use pipseed_engine::question::{PuzzlesFrom, ReviewOf};
use pipseed_engine::{Budget, CancelGuard};
use pipseed_rules::game::Seat;
use pipseed_rules::games::Moment;
use pipseed_rules::table::Revision;

use super::state::PlayState;
use super::{PlayScreen, names};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::ui;

const MAX_BARS: usize = 120;
/// The most mistakes that a review stops at.
const MAX_STOPS: usize = 12;
/// The most mistakes that are kept as the player's puzzles.
const MAX_PUZZLES: usize = 40;

pub struct Review {
    /// Of the table that is being judged.
    revision: Revision,
    pub is_open: bool,
    pub judged: Vec<(MoveReview, Option<Explanation>)>,
    pub total: usize,
    work: Option<CancelGuard>,
}

impl Review {
    pub fn stop(&mut self) {
        self.work = None;
    }

    pub fn is_running(&self) -> bool {
        self.work.is_some() && self.judged.len() < self.total
    }

    /// The mistakes to stop at, in the order of play.
    pub fn stops(&self, here: &[Seat]) -> Vec<Moment> {
        let worst = review::worst(self.judged.iter().map(|it| it.0), here);
        let mut stops: Vec<_> = worst.iter().take(MAX_STOPS).map(|it| it.moment).collect();
        stops.sort();
        stops
    }

    fn stride(&self) -> usize {
        self.total.div_ceil(MAX_BARS).max(1)
    }

    pub fn bars_in_the_end(&self) -> usize {
        self.total.div_ceil(self.stride())
    }

    /// How the near side stood, at moments spread evenly over the game.
    pub fn bars(&self, state: &PlayState) -> impl Iterator<Item = (Moment, ui::Bar)> {
        let game = &state.view.game;
        let (near, two_sides) = (game.side_of(state.near), game.scores().len() == 2);
        self.judged.chunks(self.stride()).map(move |span| {
            let (judged, _) = span.iter().find(|it| it.0.mistake.is_some()).unwrap_or(&span[0]);
            let height = match game.side_of(judged.seat) {
                side if side == near => judged.standing,
                _ if two_sides => -judged.standing,
                _ => 0.0,
            };
            (judged.moment, ui::Bar { height, slip: judged.mistake.is_some() })
        })
    }
}

impl PlayScreen {
    pub(super) fn review(&self, state: &PlayState) -> Option<&Review> {
        self.review.as_ref().filter(|review| review.revision == state.view.revision)
    }

    /// A game of Ayo that is still being played is not reviewed, since that would be a hint.
    pub(super) fn is_reviewable(&self, state: &PlayState) -> bool {
        let ended = state.view.turn().is_none() || self.kept().is_some();
        ended && self.task().is_none() && state.view.game.disclosed().is_some()
    }

    pub(super) fn start_review(&mut self) {
        let state = self.game_state();
        let Some(game) = state.view.game.disclosed().filter(|_| self.is_reviewable(&state)) else {
            return;
        };
        let here = state.here;
        let seats = if here.is_empty() { names::seats(&state.view).collect() } else { here };
        let budget = Budget::new(Duration::MAX);
        let (total, work) = (review::length(&game, &seats), Some(budget.cancel_on_drop()));
        self.review = Some(Review {
            revision: state.view.revision,
            is_open: true,
            judged: Vec::new(),
            total,
            work,
        });
        let question = ReviewOf { game: state.view.game, seats };
        self.cx.ask_engine(question, budget, |play: &mut Self, judged| match judged {
            Some(judged) => {
                play.change_review(|review| review.judged.push(judged));
                play.make_puzzles_once_judged();
            }
            None => play.change_review(Review::stop),
        });
        self.draw();
    }

    /// Unlike the review, this goes on if the player leaves the screen.
    fn make_puzzles_once_judged(&self) {
        let state = self.game_state();
        let Some(review) = self.review(&state).filter(|it| it.judged.len() == it.total) else {
            return;
        };
        let own = review.judged.iter().map(|it| it.0).filter(|it| state.here.contains(&it.seat));
        let mistakes = review::worst(own, &state.here);
        if !mistakes.is_empty() {
            let question = PuzzlesFrom { game: state.view.game, mistakes };
            self.cx.ask_engine(
                question,
                Budget::new(Duration::MAX),
                |cx: &mut Rc<Context>, found| keep_puzzles(found.unwrap_or_default(), cx),
            );
        }
    }

    pub(super) fn change_review(&mut self, change: impl FnOnce(&mut Review)) {
        if let Some(review) = &mut self.review {
            change(review);
            self.draw();
        }
    }
}

fn keep_puzzles(mut found: Vec<Puzzle>, cx: &Context) {
    found.retain(|new| cx.settings().mistakes.iter().all(|old| old.opening != new.opening));
    if !found.is_empty() {
        cx.change_settings(|settings| {
            settings.mistakes.splice(..0, found);
            settings.mistakes.truncate(MAX_PUZZLES);
        });
        cx.ask(Action::Redraw);
    }
}
