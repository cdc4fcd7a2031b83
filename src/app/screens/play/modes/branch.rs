//! A table that leaves a game at one moment, for moves that were not played there.

use pipseed_engine::CancelGuard;
use pipseed_rules::ayo::Pit;
use pipseed_rules::game::Seat;
use pipseed_rules::games::{Moment, Move, View};
use pipseed_rules::table::{Control, Player, Table};

use super::state::PlayState;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The player moves for every seat.
    Analysis,
    /// A review plays a line out.
    Showing,
}

pub struct Branch {
    pub purpose: Purpose,
    pub from: Moment,
    root: Table,
    near: Seat,
    pub line: Vec<Move>,
    /// How many moves of the line are on the table.
    made: usize,
    table: Table,
    pub best: Option<Move>,
    pub worths: Vec<(Pit, f32)>,
    pub thinking: Option<CancelGuard>,
}

impl Branch {
    /// `None` in a hand of dominoes that is still secret.
    pub fn new(purpose: Purpose, state: &PlayState, from: Moment, near: Seat) -> Option<Self> {
        let view = &state.view;
        if matches!(view.game, View::Dominoes(_)) && from.hand >= view.game.deals().shown {
            return None;
        }
        let player = |it: &Player| match purpose {
            Purpose::Analysis => Player::new(it.name.clone(), Control::Here),
            Purpose::Showing => it.clone(),
        };
        let game = view.game.first_hands(from.hand + 1).disclosed()?;
        let root =
            Table::replayed_to(&game, from, view.players.iter().map(player).collect()).ok()?;
        let (line, worths, table) = (Vec::new(), Vec::new(), root.clone());
        Some(Self {
            purpose,
            from,
            root,
            near,
            line,
            made: 0,
            table,
            best: None,
            worths,
            thinking: None,
        })
    }

    pub fn state(&self) -> PlayState {
        let (table, turn) = (&self.table, self.table.turn());
        if self.purpose == Purpose::Showing {
            return PlayState::of(table.view(Some(self.near)), Vec::new(), self.near);
        }
        // The board of Ayo stays still, and in dominoes the mover's tiles come to hand.
        let near = turn.filter(|_| table.has_secrets()).unwrap_or(self.near);
        PlayState {
            can_move: turn.is_some(),
            advice: self.best,
            worths: self.worths.clone(),
            ..PlayState::of(table.view(turn.or(Some(near))), table.seats().collect(), near)
        }
    }

    pub fn made(&self) -> usize {
        self.made
    }

    /// Puts the first `moves` of the line on the table, and cuts the line where it is not legal.
    pub fn go_to(&mut self, moves: usize) {
        (self.table, self.made) = (self.root.clone(), 0);
        (self.best, self.worths, self.thinking) = (None, Vec::new(), None);
        while let Some(&mv) = self.line.get(self.made).filter(|_| self.made < moves) {
            let table = &mut self.table;
            if table.turn().is_some_and(|seat| table.play(seat, table.revision(), mv).is_ok()) {
                self.made += 1;
            } else {
                self.line.truncate(self.made);
            }
        }
    }

    /// A move that leaves the line takes the place of the rest of it.
    pub fn play(&mut self, mv: Move) {
        if self.line.get(self.made) != Some(&mv) {
            self.line.truncate(self.made);
            self.line.push(mv);
        }
        self.go_to(self.made + 1);
    }
}
