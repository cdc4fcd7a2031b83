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

use super::PlayScreen;
use super::source::Source;
use super::state::PlayState;
use crate::app::shared::action::Action;
use crate::app::shared::context::Context;
use crate::app::shared::names;
use crate::app::ui;

const MAX_BARS: usize = 120;
/// The most mistakes that a review stops at.
const MAX_STOPS: usize = 12;
/// The most mistakes that are saved as the player's puzzles.
const MAX_PUZZLES: usize = 40;

pub struct Review {
    /// The revision of the table that is being judged.
    revision: Revision,
    is_open: bool,
    pub judged: Vec<(MoveReview, Option<Explanation>)>,
    pub total: usize,
    work: Option<CancelGuard>,
}

impl Review {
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

    /// The first stop after `now`, wrapping round.
    pub fn next_stop(&self, here: &[Seat], now: Moment) -> Option<Moment> {
        let stops = self.stops(here);
        stops.iter().find(|&&stop| stop > now).or(stops.first()).copied()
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

/// Holds the latest review. It stays, and goes on judging, while its panel is closed.
#[derive(Default)]
pub struct Reviewer {
    latest: Option<Review>,
}

impl Reviewer {
    /// `None` if the table has changed since the latest review began.
    pub fn review(&self, state: &PlayState) -> Option<&Review> {
        self.latest.as_ref().filter(|review| review.revision == state.view.revision)
    }

    pub fn is_open(&self, state: &PlayState) -> bool {
        self.review(state).is_some_and(|review| review.is_open)
    }

    /// The mistake that was made from `moment`, if the review is open and has explained one.
    pub fn mistake_at(
        &self,
        moment: Moment,
        state: &PlayState,
    ) -> Option<(&MoveReview, &Explanation)> {
        let review = self.review(state).filter(|review| review.is_open)?;
        let (judged, explanation) = review.judged.iter().find(|it| it.0.moment == moment)?;
        Some((judged, explanation.as_ref()?))
    }

    pub fn open(&mut self, state: PlayState, source: &Source, cx: &Context) {
        if self.review(&state).is_none() {
            self.start(state, source, cx);
        }
        self.latest.iter_mut().for_each(|review| review.is_open = true);
    }

    pub fn close(&mut self) {
        self.latest.iter_mut().for_each(|review| review.is_open = false);
    }

    /// Stops the engine. The moves that it has judged stay.
    pub fn stop(&mut self) {
        self.latest.iter_mut().for_each(|review| review.work = None);
    }

    pub fn start(&mut self, state: PlayState, source: &Source, cx: &Context) {
        let Some(game) = state.view.game.disclosed().filter(|_| is_reviewable(&state, source))
        else {
            return;
        };
        let here = state.here;
        let seats = if here.is_empty() { names::seats(&state.view).collect() } else { here };
        let budget = Budget::new(Duration::MAX);
        let (total, work) = (review::length(&game, &seats), Some(budget.cancel_on_drop()));
        self.latest = Some(Review {
            revision: state.view.revision,
            is_open: true,
            judged: Vec::new(),
            total,
            work,
        });
        let question = ReviewOf { game: state.view.game, seats };
        cx.ask_engine(question, budget, |play: &mut PlayScreen, judged| {
            let (state, game) = (play.game_state(), &mut play.game);
            match judged {
                Some(judged) => {
                    if let Some(review) = &mut game.reviewer.latest {
                        review.judged.push(judged);
                    }
                    game.reviewer.make_puzzles_once_judged(state, &game.cx);
                }
                None => game.reviewer.stop(),
            }
            play.draw();
        });
    }

    /// Unlike the review, this search goes on if the player leaves the screen.
    fn make_puzzles_once_judged(&self, state: PlayState, cx: &Context) {
        let Some(review) = self.review(&state).filter(|it| it.judged.len() == it.total) else {
            return;
        };
        let own = review.judged.iter().map(|it| it.0).filter(|it| state.here.contains(&it.seat));
        let mistakes = review::worst(own, &state.here);
        if !mistakes.is_empty() {
            let question = PuzzlesFrom { game: state.view.game, mistakes };
            cx.ask_engine(question, Budget::new(Duration::MAX), |cx: &mut Rc<Context>, found| {
                save_puzzles(found.unwrap_or_default(), cx)
            });
        }
    }
}

/// A game that is still being played is not reviewed, since that would be a hint.
pub fn is_reviewable(state: &PlayState, source: &Source) -> bool {
    let ended = state.view.turn().is_none() || source.archived().is_some();
    ended && source.task().is_none() && state.view.game.disclosed().is_some()
}

fn save_puzzles(mut found: Vec<Puzzle>, cx: &Context) {
    found.retain(|new| cx.settings().mistakes.iter().all(|old| old.opening != new.opening));
    if !found.is_empty() {
        cx.change_settings(|settings| {
            settings.mistakes.splice(..0, found);
            settings.mistakes.truncate(MAX_PUZZLES);
        });
        cx.ask(Action::Redraw);
    }
}
