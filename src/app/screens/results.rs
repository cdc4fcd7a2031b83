//! The screens of results and of fairness. Both are counted afresh from the saved games.

use std::rc::Rc;

use pipseed_engine::coach::fairness::{self, DoublesCount};
use pipseed_engine::coach::results::{self, Tally};
use pipseed_store::counted;
use slint::{ModelRc, VecModel};

use crate::app::shared::context::Context;
use crate::app::shared::convert::Convert;
use crate::app::shared::models::int;
use crate::app::ui::{LuckRow, ResultRow, Results};

pub struct ResultsScreen {
    cx: Rc<Context>,
}

impl ResultsScreen {
    pub fn new(cx: Rc<Context>) -> Self {
        Self { cx }
    }

    pub fn count(&self) {
        self.cx.disk.run(
            |saves| {
                let games: Vec<_> =
                    counted(saves.games()).filter_map(|save| save.summary()).collect();
                (results::tally(&games), fairness::luck(&games))
            },
            |results: &mut Self, (tallies, luck)| {
                let screen = results.cx.ui::<Results>();
                screen.set_rows(ModelRc::new(
                    tallies.iter().map(result_row).collect::<VecModel<_>>(),
                ));
                screen.set_luck(ModelRc::from(luck.map(luck_row)));
            },
        );
    }
}

fn result_row(tally: &Tally) -> ResultRow {
    ResultRow {
        rules: tally.rules.convert(),
        opponent: tally.opponent as i32,
        wins: int(tally.wins),
        ties: int(tally.ties),
        losses: int(tally.losses),
    }
}

fn luck_row(luck: DoublesCount) -> LuckRow {
    LuckRow {
        hands: int(luck.hands),
        tiles: int(luck.tiles),
        doubles: int(luck.doubles),
        expected: luck.expected() as f32,
        least: int(*luck.usual().start()),
        most: int(*luck.usual().end()),
    }
}
