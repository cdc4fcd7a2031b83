//! Puts the line on the felt.

use pipseed_rules::dominoes::layout::{Laid, Layout, Point, Rect, Shape};
use pipseed_rules::dominoes::{Board, End, Move, Pips, Sight, Tile};
use slint::ComponentHandle;

use super::DominoesStage;
use crate::app::shared::models::{self, int};
use crate::app::ui::{self, AppWindow, Face, Ground, LineDirection, LineTile, Prefs, Slot, Stack};

impl DominoesStage {
    /// Once the hand is `over`, no room is left at the ends.
    pub(super) fn layout(&self, sight: &Sight, over: bool, window: &AppWindow) -> Layout {
        let room = window.global::<ui::Dominoes>().get_room();
        let aspect = if room.aspect.is_normal() { room.aspect } else { 1.0 };
        let vertical = match window.global::<Prefs>().get_direction() {
            LineDirection::Automatic => aspect < 0.7,
            direction => direction == LineDirection::Vertical,
        };
        let (moves, shape) = (sight.turns().iter().map(|turn| turn.mv), Shape { aspect, vertical });
        let spinner = sight.board().rules().variant.has_spinner();
        if self.unfolded {
            return Layout::new(moves, spinner, shape);
        }
        let room = Point { x: room.width.max(1.0), y: room.height.max(1.0) };
        Layout::within(room, moves, open_ends(sight, over), spinner, shape)
    }

    pub(super) fn show_line(
        &self,
        sight: &Sight,
        offered: &[Move],
        over: bool,
        advice: Option<Move>,
        window: &AppWindow,
    ) {
        let (layout, board) = (self.layout(sight, over, window), sight.board());
        let dominoes = window.global::<ui::Dominoes>();
        let stack = layout.stack().map_or_else(Stack::default, |stack| Stack {
            ground: ground(stack.place.rect()),
            tiles: int(stack.tiles),
            spinner: stack.spinner.map_or(-1, |tile| tile.high().into()),
        });
        // In the order of play, so that each tile keeps its row of the model as the line grows.
        let played: Vec<Tile> = sight.turns().iter().filter_map(|turn| turn.mv.tile()).collect();
        let line =
            played.iter().map(|tile| match layout.laid().iter().find(|laid| laid.tile == *tile) {
                Some(laid) => line_tile(laid, played.last() == Some(tile)),
                None => LineTile {
                    face: face(*tile),
                    ground: stack.ground.clone(),
                    last: false,
                    stacked: true,
                },
            });
        models::update(&dominoes.get_line(), line, |model| dominoes.set_line(model));
        dominoes.set_stack(stack);
        let ghost = advice.and_then(|mv| ghost(mv, sight, &layout));
        models::update(&dominoes.get_ghost(), ghost, |model| dominoes.set_ghost(model));
        dominoes.set_unfolded(self.unfolded);

        let moves =
            offered.iter().copied().filter(|mv| self.picked.is_some() && mv.tile() == self.picked);
        let slots = moves.filter_map(|mv| {
            let end = if let Move::Lay(_, end) = mv { Some(end) } else { None };
            let pips = end.and_then(|end| board.ends().shows(end)).map_or(-1, i32::from);
            Some(Slot {
                end: end.map_or(-1, |end| end as i32),
                pips,
                advised: advice == Some(mv),
                ground: ground(layout.place_of(mv)?.rect()),
            })
        });
        models::update(&dominoes.get_slots(), slots, |model| dominoes.set_slots(model));

        dominoes.set_bounds(ground(layout.bounds(open_ends(sight, over))));
        let ends = board.ends().iter().map(|(_, pips)| pips.to_string());
        dominoes.set_ends(ends.collect::<Vec<_>>().join(" · ").into());
        let counts = board.rules().variant.counts_ends();
        dominoes.set_count(if counts { written_count(board) } else { String::new() }.into());
    }
}

/// As in `6 + 2 + 2 = 10`.
fn written_count(board: &Board) -> String {
    let halves: Vec<_> = counted_halves(board).iter().map(Pips::to_string).collect();
    match halves.len() {
        0 | 1 => board.sum_of_ends().to_string(),
        _ => format!("{} = {}", halves.join(" + "), board.sum_of_ends()),
    }
}

/// The halves of tiles that are in the sum of the ends: both of a double's, and none at a bare arm.
fn counted_halves(board: &Board) -> Vec<Pips> {
    let (mut ends, mut halves) = (*board.ends(), Vec::new());
    if board.laid().len() == 1 {
        return ends.iter().map(|(_, pips)| pips).collect();
    }
    // The rules say what an end counts: it is what the sum loses when a blank covers that end.
    for (end, pips) in board.ends().iter().filter(|&(_, pips)| pips > 0) {
        let before = ends.count();
        _ = Tile::new(pips, 0).and_then(|tile| ends.lay(tile, end));
        let times = before.saturating_sub(ends.count()) / u32::from(pips);
        halves.extend((0..times).map(|_| pips));
    }
    halves
}

/// A move's tile as it would lie.
fn ghost(mv: Move, sight: &Sight, layout: &Layout) -> Option<LineTile> {
    let tile = mv.tile()?;
    let inner =
        if let Move::Lay(_, end) = mv { sight.board().ends().shows(end)? } else { tile.high() };
    let laid = Laid { tile, place: layout.place_of(mv)?, halves: [inner, tile.other_half(inner)?] };
    Some(line_tile(&laid, false))
}

fn open_ends(sight: &Sight, over: bool) -> impl Iterator<Item = End> + Clone {
    sight.board().ends().iter().map(|(end, _)| end).filter(move |_| !over)
}

pub(super) fn face(tile: Tile) -> Face {
    Face { first: tile.high().into(), second: tile.low().into() }
}

fn ground(rect: Rect) -> Ground {
    Ground { x: rect.min.x, y: rect.min.y, width: rect.width(), height: rect.height() }
}

fn line_tile(laid: &Laid, last: bool) -> LineTile {
    let ([near, far], [inner, outer]) = (laid.place.0, laid.halves.map(i32::from));
    let (first, second) =
        if near.x + near.y < far.x + far.y { (inner, outer) } else { (outer, inner) };
    LineTile {
        face: Face { first, second },
        ground: ground(laid.place.rect()),
        last,
        stacked: false,
    }
}
