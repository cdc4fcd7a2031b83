//! Setting up a position of Ayo by hand.

use std::rc::Rc;

use pipseed_rules::ayo::{self, Board, Pit};
use pipseed_rules::games::Start;
use pipseed_rules::table::{Control, Player, Table};
use slint::ModelRc;

use crate::app::shared::action::Route;
use crate::app::shared::choices::unnamed;
use crate::app::shared::context::Context;
use crate::app::shared::models::{self, nth};
use crate::app::ui::{self, Editor, Motion, PitState};

pub struct PositionEditor {
    cx: Rc<Context>,
    pits: [u8; Pit::COUNT],
    /// North's score is the seeds that are neither in South's score nor in a pit.
    south_score: u8,
    picked: usize,
}

impl PositionEditor {
    pub fn new(cx: Rc<Context>) -> Self {
        on!(cx, Editor.on_pick, |editor, pit| {
            editor.picked = nth(0..Pit::COUNT, pit).unwrap_or_default();
            editor.show()
        });
        on!(cx, Editor.on_add_to_pit, |editor, more| editor.add_to_pit(more));
        on!(cx, Editor.on_add_to_south, |editor, more| editor.add_to_south(more));
        on!(cx, Editor.on_fill, |editor, seeds| {
            (editor.pits, editor.south_score) = ([if seeds { 4 } else { 0 }; _], 0);
            editor.show()
        });
        on!(cx, Editor.on_changed, |editor| editor.show());
        on!(cx, Editor.on_analyse, |editor| {
            editor.table().into_iter().for_each(|it| editor.cx.go(Route::Analyse(Box::new(it))))
        });
        Self { cx, pits: Board::START.pits(), south_score: 0, picked: 0 }
    }

    fn in_pits(&self) -> u8 {
        self.pits.iter().sum()
    }

    fn north_score(&self) -> u8 {
        Board::SEEDS - self.in_pits() - self.south_score
    }

    fn add_to_pit(&mut self, more: bool) {
        if !more {
            self.pits[self.picked] = self.pits[self.picked].saturating_sub(1);
        } else if self.in_pits() < Board::SEEDS {
            self.south_score -= u8::from(self.north_score() == 0);
            self.pits[self.picked] += 1;
        }
        self.show();
    }

    fn add_to_south(&mut self, more: bool) {
        self.south_score = if more {
            self.south_score + self.north_score().min(1)
        } else {
            self.south_score.saturating_sub(1)
        };
        self.show();
    }

    /// `None` for a position that the rules do not allow, or in which play is over.
    fn table(&self) -> Option<Table> {
        let editor = self.cx.ui::<Editor>();
        let seeds = self.pits.into_iter().chain([self.south_score, self.north_score()]);
        let turn = if editor.get_north_to_move() { "N" } else { "S" };
        let position =
            (seeds.map(|seeds| format!("{seeds}-")).collect::<String>() + turn).parse().ok()?;
        let start = ayo::Start::new(nth(ayo::Rules::ALL, editor.get_rules())?, position);
        let player = |index| Player::new(unnamed(index, &self.cx.ui()), Control::Here);
        Table::new(Start::Ayo(start), vec![player(0), player(1)]).ok().filter(|it| !it.is_over())
    }

    pub fn show(&self) {
        let (editor, board) = (self.cx.ui::<Editor>(), self.cx.ui::<ui::Ayo>());
        let pits = Pit::all().map(|pit| PitState {
            letter: pit.to_string().into(),
            seeds: self.pits[pit.index()].into(),
            owner: -1,
            playable: true,
            ends_here: pit.index() == self.picked,
            ..PitState::default()
        });
        models::update(&board.get_pits(), pits, |model| board.set_pits(model));
        board.set_stores(ModelRc::from([self.south_score, self.north_score()].map(i32::from)));
        board.set_north_near(false);
        board.set_flipped(false);
        board.set_hand(0);
        board.set_motion(Motion::default());
        editor.set_seeds(self.pits[self.picked].into());
        editor.set_in_pits(self.in_pits().into());
        editor.set_playable(self.table().is_some());
    }
}
