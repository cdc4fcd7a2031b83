//! Where the game on the screen comes from. The modes reach a table only through [`Source`].

mod archived;
mod local;
mod remote;
mod revealed;
mod task;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use pipseed_rules::games::{Moment, Move, State, Variation, View};
use pipseed_rules::record::{Imported, Notes};
use pipseed_rules::table::{Clock, Table};
use pipseed_session::Command;
use pipseed_store::{Save, Saved, Slot};

use self::archived::ArchivedGame;
use self::local::LocalGame;
use self::task::TaskGame;
use super::state::{PlayState, PlayerAction};
use crate::app::shared::action::Action;
use crate::app::shared::context::Context;
use crate::app::shared::tasks::Task;

pub use self::remote::RemoteGame;

pub enum Source {
    Local(Box<LocalGame>),
    Remote(Box<RemoteGame>),
    Archived(Box<ArchivedGame>),
    Task(Box<TaskGame>),
}

impl Source {
    /// `copied_moves` is set for a copy of another game.
    pub fn begin_local(cx: Rc<Context>, table: Table, copied_moves: Option<usize>) -> Self {
        Self::Local(Box::new(LocalGame::begin(cx, table, copied_moves)))
    }

    /// `None` for the save of a network table.
    pub fn resume(cx: Rc<Context>, slot: Arc<Slot>, save: Save) -> Option<Self> {
        match save.game.clone() {
            Saved::Local(table) => {
                Some(Self::Local(Box::new(LocalGame::resume(cx, table, slot, save))))
            }
            Saved::Archived(archived) => Some(Self::Archived(Box::new(ArchivedGame {
                archived,
                cx,
                slot: Some(slot),
                save,
            }))),
            Saved::Hosted(_) | Saved::Joined(_) => None,
        }
    }

    pub fn of_position(cx: Rc<Context>, table: Table) -> Self {
        Self::Archived(Box::new(ArchivedGame::of_position(cx, table)))
    }

    pub fn of_import(cx: Rc<Context>, imported: &Imported) -> Self {
        Self::Archived(Box::new(ArchivedGame::of_import(cx, imported)))
    }

    pub fn of_task(cx: &Context, task: Task) -> Option<Self> {
        Some(Self::Task(Box::new(TaskGame::new(task, &cx.ui())?)))
    }

    pub fn archived(&self) -> Option<&ArchivedGame> {
        if let Self::Archived(game) = self { Some(game) } else { None }
    }

    pub fn task(&self) -> Option<&TaskGame> {
        if let Self::Task(game) = self { Some(game) } else { None }
    }

    pub fn task_mut(&mut self) -> Option<&mut TaskGame> {
        if let Self::Task(game) = self { Some(game) } else { None }
    }

    pub fn state(&self, resting: bool) -> PlayState {
        match self {
            Self::Local(game) => game.state(resting),
            Self::Remote(game) => game.state(resting),
            Self::Task(game) => game.state(),
            Self::Archived(game) => game.state(),
        }
    }

    /// Returns true if there is something new to show already. A network table answers later.
    pub fn request(&mut self, request: PlayerAction, cx: &Context) -> bool {
        match self {
            Self::Local(game) => game.request(request),
            Self::Remote(game) => {
                if let Some(command) = game.request(request) {
                    cx.ask(Action::Send(command));
                }
                false
            }
            Self::Task(game) => game.request(request),
            Self::Archived(_) => false,
        }
    }

    /// Returns true if the time has ended the game.
    pub fn pass_time(&mut self, time: Duration, is_animating: bool) -> bool {
        match self {
            // On one device, nobody is charged for an animation or for handing the device over.
            Self::Local(game) => !is_animating && !game.state(true).covered && game.pass_time(time),
            Self::Remote(game) => {
                game.pass_time(time);
                false
            }
            Self::Archived(_) | Self::Task(_) => false,
        }
    }

    pub fn clock(&self) -> Option<Clock> {
        match self {
            Self::Local(game) => game.clock(),
            Self::Remote(game) => game.clock(),
            Self::Archived(_) | Self::Task(_) => None,
        }
    }

    /// Call this when the app comes into sight or leaves it.
    pub fn pause_or_resume(&mut self) {
        if let Self::Local(game) = self {
            game.follow_turn();
            game.save_clock();
        }
    }

    pub fn variations(&self) -> Vec<Variation> {
        match self {
            Self::Local(game) => game.variations().to_vec(),
            Self::Remote(game) => game.variations.clone(),
            Self::Archived(game) => game.variations(),
            Self::Task(_) => Vec::new(),
        }
    }

    /// A network table's save belongs to its session, so there this gives the command to send it.
    #[must_use]
    pub fn keep_variations(&mut self, variations: Vec<Variation>) -> Option<Command> {
        match self {
            Self::Local(game) => game.keep_variations(variations),
            Self::Remote(game) => return Some(game.keep_variations(variations)),
            Self::Archived(game) => game.keep_variations(variations),
            Self::Task(_) => {}
        }
        None
    }

    /// The moves of each variation that starts at `from`.
    pub fn lines_from(&self, from: Moment) -> Vec<Vec<Move>> {
        self.variations().into_iter().filter(|it| it.from == from).map(|it| it.moves).collect()
    }

    /// By hand, the notes of the record that `game` came from, with the variations tried since.
    pub fn notes_for_record(&self, game: &View) -> Vec<Notes> {
        let (mut notes, tried) = match self {
            Self::Archived(it) => (it.archived.notes.clone(), it.save.variations.clone()),
            _ => (Vec::new(), self.variations()),
        };
        // A record can't hold a variation that starts after its last move.
        for variation in tried.iter().filter(|it| it.from.moves < game.moves_in(it.from.hand)) {
            notes.resize(notes.len().max(variation.from.hand + 1), Default::default());
            notes[variation.from.hand].add_variation(variation);
        }
        notes
    }

    pub fn allows_analysis(&self, state: &PlayState) -> bool {
        match self {
            Self::Task(_) => false,
            Self::Remote(_) => state.hints || state.view.is_over(),
            Self::Local(_) | Self::Archived(_) => true,
        }
    }

    /// The whole game, if a copy may be played on from an earlier move. While a match is under way,
    /// a copy would give its tiles away, and at a network table it would be a way to cheat.
    pub fn forkable(&self, state: &PlayState) -> Option<State> {
        match self {
            Self::Archived(game) => Some(game.archived.table.game().clone()),
            Self::Task(_) => None,
            _ if state.view.is_over() => state.view.game.disclosed(),
            Self::Local(_) => state.view.game.disclosed().filter(|game| !game.has_secrets()),
            Self::Remote(_) => None,
        }
    }

    pub fn is_rated(&self) -> bool {
        matches!(self, Self::Local(game) if game.is_rated())
    }

    /// Records that the player has had help, which makes the game unrated.
    pub fn mark_helped(&mut self) {
        if let Self::Local(game) = self {
            game.mark_helped();
        }
    }
}
