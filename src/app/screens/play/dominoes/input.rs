//! Turns taps and drags into moves.

use std::cmp::Reverse;

use pipseed_rules::dominoes::layout::{Layout, Point};
use pipseed_rules::dominoes::{End, Illegal, Move, Sight, Tile, View};
use pipseed_rules::games;
use pipseed_session::Command;

use super::{DominoesStage, arranged};
use crate::app::screens::play::scene::notice;
use crate::app::screens::play::state::PlayState;
use crate::app::shared::models::nth;
use crate::app::ui::{AppWindow, Notice, NoticeKind};

/// A tile let go within this many tile widths of an end was meant for that end.
const DROP_RADIUS: f32 = 1.75;

/// Tiles are counted by their index in the hand on the screen.
#[derive(Clone, Copy)]
pub enum Gesture {
    Tap(i32),
    /// Picks a tile up, or puts the picked one down if there is no such tile.
    Pick(i32),
    /// Lays the picked tile at an end, or opens with it if there is no such end.
    Place(i32),
    Drop(i32, Point),
    Reorder(i32, i32),
    Sort,
    Press(Move),
}

impl DominoesStage {
    pub fn gesture(
        &mut self,
        gesture: Gesture,
        view: &View,
        state: &PlayState,
        window: &AppWindow,
    ) -> Option<Command> {
        let sight = self.sight(view, state)?;
        let mut hand = arranged(&sight, state);
        let picked = self.picked.take();
        if picked.is_some() {
            self.notice = Notice::default();
        }
        let mv = match gesture {
            Gesture::Reorder(from, to) => {
                let (from, to) = (nth(0..hand.len(), from)?, nth(0..hand.len(), to)?);
                let tile = hand.remove(from);
                hand.insert(to, tile);
                return (from != to).then_some(Command::Arrange(hand));
            }
            Gesture::Sort => {
                hand.sort_by_key(|tile| Reverse((tile.high(), tile.low())));
                return (!hand.is_empty()).then_some(Command::Arrange(hand));
            }
            _ if !self.is_my_move(view, state) => return None,
            Gesture::Pick(index) => {
                self.picked = nth(hand, index);
                return None;
            }
            Gesture::Tap(index) => {
                self.tap(nth(hand, index).filter(|&tile| Some(tile) != picked)?, &sight, state)?
            }
            Gesture::Place(end) => picked.map(|tile| {
                nth(End::ALL, end).map_or(Move::Open(tile), |end| Move::Lay(tile, end))
            })?,
            Gesture::Drop(index, at) => {
                aimed(nth(hand, index)?, at, &sight, &self.layout(&sight, false, window))
            }
            Gesture::Press(mv) => mv,
        };
        self.notice = match sight.objection(mv) {
            None => {
                return Some(state.command_to_play(games::Move::Dominoes(mv)));
            }
            Some(Illegal::MustOpenWith(_)) => notice(NoticeKind::MustOpenWith, ""),
            Some(Illegal::FitsNowhere(_)) => notice(NoticeKind::FitsNowhere, ""),
            Some(Illegal::WrongEnd(..)) => notice(NoticeKind::WrongEnd, ""),
            Some(_) => Notice::default(),
        };
        None
    }

    /// A tile with one place to go goes there, and one with a real choice of ends is picked up.
    fn tap(&mut self, tile: Tile, sight: &Sight, state: &PlayState) -> Option<Move> {
        let places = places(tile, sight);
        match places[..] {
            [] => Some(Move::Open(tile)),
            [first, ..] if places.iter().all(|&it| sight.board().comes_to_the_same(first, it)) => {
                let offered = |&mv: &Move| state.offers(games::Move::Dominoes(mv));
                places.into_iter().rfind(offered).or(Some(first))
            }
            _ => {
                (self.picked, self.notice) = (Some(tile), notice(NoticeKind::ChooseEnd, ""));
                None
            }
        }
    }
}

/// The end that a tile was let go at or, failing that, the nearest one that it fits.
fn aimed(tile: Tile, at: Point, sight: &Sight, layout: &Layout) -> Move {
    let distance = |mv: &Move| layout.place_of(*mv).map_or(f32::MAX, |place| place.distance_to(at));
    let nearer = |a: &Move, b: &Move| distance(a).total_cmp(&distance(b));
    let any = sight.board().ends().iter().map(|(end, _)| Move::Lay(tile, end)).min_by(nearer);
    let fitting = places(tile, sight).into_iter().min_by(nearer);
    let meant = |mv: &Move| {
        distance(mv) < DROP_RADIUS
            && fitting.is_none_or(|fitting| distance(&fitting) >= DROP_RADIUS)
    };
    any.filter(meant).or(fitting).unwrap_or(Move::Open(tile))
}

/// The legal moves that lay `tile`.
fn places(tile: Tile, sight: &Sight) -> Vec<Move> {
    sight.legal_moves().into_iter().filter(|mv| mv.tile() == Some(tile)).collect()
}
