//! Puts one moment of a hand on the screen.

use slint::{ComponentHandle, ModelRc, VecModel};

use super::input::places;
use super::{DominoesStage, arranged};
use crate::app::models::{self, int};
use crate::app::play::names;
use crate::app::play::scene::{Scene, Verdict, move_row, notice};
use crate::app::play::source::Snapshot;
use crate::app::ui::{
    self, AppWindow, Face, Ground, HandTile, LineTile, MoveKind, NoticeKind, Reason, ShownHand,
    Slot,
};
use crate::dominoes::layout::{Laid, Rect};
use crate::dominoes::{Ending, Hand, Move, Reckoning, Sight, Tile, Variant, View};
use crate::game::{Game, Outcome, Seat};
use crate::table::TableView;

impl DominoesStage {
    /// The result waits until the screen is `resting`, so that the last tile is seen to land.
    pub fn show(
        &self,
        view: &View,
        snapshot: &Snapshot,
        resting: bool,
        window: &AppWindow,
    ) -> Option<Scene> {
        let table = &snapshot.view;
        let sight = self.sight(view, snapshot)?;
        let board = sight.board();
        let over = view.past().hands().get(self.hand).filter(|_| self.is_caught_up(view));
        let finished = over.filter(|_| resting);
        let my_move = self.is_my_move(view, snapshot);
        let legal = if my_move { sight.legal_moves() } else { Vec::new() };

        let dominoes = window.global::<ui::Dominoes>();
        self.show_line(&sight, my_move, over.is_some(), &dominoes);
        let hand =
            arranged(&sight, snapshot).into_iter().filter(|_| finished.is_none()).map(|tile| {
                HandTile {
                    face: face(tile),
                    playable: legal.iter().any(|mv| mv.tile() == Some(tile)),
                    picked: self.picked == Some(tile),
                }
            });
        models::update(&dominoes.get_hand(), hand, |model| dominoes.set_hand(model));
        let shown = finished.into_iter().flat_map(|hand| shown_hands(hand, table));
        models::update(&dominoes.get_shown(), shown, |model| dominoes.set_shown(model));
        dominoes.set_hand_number(int(self.hand + 1));
        dominoes.set_target(board.rules().target.map_or(0, int));
        dominoes.set_draws(board.rules().variant.draws());
        dominoes.set_stock(int(board.stock()));
        dominoes.set_my_move(my_move);
        dominoes.set_can_draw(legal.contains(&Move::Draw));
        dominoes.set_can_pass(legal.contains(&Move::Pass));
        dominoes.set_covered(snapshot.covered);

        let moves = sight.turns().iter().map(|turn| {
            let kind = match turn.mv {
                Move::Draw => MoveKind::Draw,
                Move::Pass => MoveKind::Pass,
                Move::Open(_) | Move::Lay(..) => MoveKind::Lay,
            };
            move_row(table, turn.seat, kind, turn.mv, turn.points)
        });
        let last = self.hand + 1 == view.hands();
        Some(Scene {
            latest: last,
            turn: over.is_none().then(|| board.turn()),
            scores: finished.map_or_else(|| board.scores().to_vec(), Hand::scores),
            tiles: std::array::from_fn(|index| {
                Seat::try_from(index).map_or(0, |seat| board.tiles_held(seat))
            }),
            moves: moves.collect(),
            notice: match legal[..] {
                _ if self.notice.kind == NoticeKind::FitsNowhere => self.notice.clone(),
                [Move::Draw] => notice(NoticeKind::MustDraw, ""),
                [Move::Pass] => notice(NoticeKind::MustPass, ""),
                _ => self.notice.clone(),
            },
            verdict: finished.and_then(|hand| {
                let resignation = Verdict::of_resignation(table).filter(|_| last);
                let verdict = resignation.or_else(|| {
                    Some(verdict(hand.round().reckoning()?, table.outcome().filter(|_| last)))
                })?;
                Some(Verdict { deal: snapshot.deals.get(self.hand).copied(), ..verdict })
            }),
        })
    }

    fn show_line(&self, sight: &Sight, my_move: bool, over: bool, dominoes: &ui::Dominoes) {
        let (layout, board) = (self.layout(sight), sight.board());
        // In the order of play, so that each tile keeps its row of the model as the line grows.
        let played: Vec<Tile> = sight.turns().iter().filter_map(|turn| turn.mv.tile()).collect();
        let laid =
            played.iter().filter_map(|&tile| layout.laid().iter().find(|laid| laid.tile == tile));
        let line = laid.map(|laid| line_tile(laid, played.last() == Some(&laid.tile)));
        models::update(&dominoes.get_line(), line, |model| dominoes.set_line(model));

        let slots = self
            .picked
            .filter(|_| my_move)
            .into_iter()
            .flat_map(|tile| places(tile, sight))
            .filter_map(|mv| {
                let end = if let Move::Lay(_, end) = mv { end as i32 } else { -1 };
                Some(Slot { end, ground: ground(layout.place_of(mv)?.rect()) })
            });
        models::update(&dominoes.get_slots(), slots, |model| dominoes.set_slots(model));

        let ends = board.ends().iter();
        dominoes
            .set_bounds(ground(layout.bounds(ends.clone().map(|(end, _)| end).filter(|_| !over))));
        dominoes.set_ends(
            ends.map(|(_, pips)| pips.to_string()).collect::<Vec<_>>().join(" · ").into(),
        );
        dominoes.set_count(if board.rules().variant == Variant::AllFives {
            int(board.ends().count())
        } else {
            -1
        });
    }
}

fn face(tile: Tile) -> Face {
    Face { first: tile.high().into(), second: tile.low().into() }
}

fn ground(rect: Rect) -> Ground {
    Ground { x: rect.min.x, y: rect.min.y, width: rect.width(), height: rect.height() }
}

fn line_tile(laid: &Laid, last: bool) -> LineTile {
    let ([near, far], [inner, outer]) = (laid.place.0, laid.halves.map(i32::from));
    let (first, second) =
        if near.x + near.y < far.x + far.y { (inner, outer) } else { (outer, inner) };
    LineTile { face: Face { first, second }, ground: ground(laid.place.rect()), last }
}

fn shown_hands(hand: &Hand, table: &TableView) -> impl Iterator<Item = ShownHand> {
    let held = names::seats(table).map(|seat| (seat, hand.round().held_by(seat)));
    held.filter(|(_, tiles)| !tiles.is_empty()).map(|(seat, tiles)| ShownHand {
        name: names::of(table, seat).into(),
        faces: ModelRc::new(tiles.iter().map(face).collect::<VecModel<_>>()),
        pips: int(tiles.pips()),
    })
}

fn verdict(reckoning: &Reckoning, of_match: Option<Outcome>) -> Verdict {
    let (reason, who) = match reckoning.ending {
        Ending::Out(seat) => (Reason::Out, Some(seat)),
        Ending::Blocked => (Reason::Blocked, None),
        Ending::Target => (Reason::Target, None),
    };
    let outcome = of_match.unwrap_or(reckoning.outcome);
    Verdict {
        reason,
        who,
        outcome,
        last: of_match.is_some(),
        sum: arithmetic(reckoning),
        deal: None,
    }
}

/// The hand's points worked out, as in `21 + 24 − 9 = 36`. Empty if nobody scores for it.
fn arithmetic(reckoning: &Reckoning) -> String {
    let terms = |wanted| {
        let counted = reckoning
            .pips
            .iter()
            .zip(reckoning.signs)
            .filter(move |&(&pips, sign)| sign == wanted && pips > 0);
        counted.map(|(pips, _)| pips.to_string()).collect::<Vec<_>>()
    };
    let working =
        [terms(1).join(" + ")].into_iter().chain(terms(-1)).collect::<Vec<_>>().join(" − ");
    let (sum, points) = (reckoning.sum(), reckoning.points);
    let working =
        if working.contains(' ') { format!("{working} = {sum}") } else { sum.to_string() };
    match reckoning.signs {
        [0, 0, 0, 0] => String::new(),
        _ if points == sum => working,
        _ => format!("{working} → {points}"),
    }
}
