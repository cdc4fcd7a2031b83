//! Where the game on the screen comes from.

use pipseed_rules::games::Variation;
use pipseed_session::Command;

use super::archived::ArchivedGame;
use super::local::LocalGame;
use super::remote::RemoteGame;
use super::state::PlayState;
use super::task::TaskGame;

pub(super) enum Source {
    Local(Box<LocalGame>),
    Remote(Box<RemoteGame>),
    Archived(Box<ArchivedGame>),
    Task(Box<TaskGame>),
}

impl Source {
    pub fn state(&self, resting: bool) -> PlayState {
        match self {
            Self::Local(game) => game.state(resting),
            Self::Remote(game) => game.state(resting),
            Self::Task(game) => game.state(),
            Self::Archived(game) => game.state(),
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

    pub fn note_help(&mut self) {
        if let Self::Local(game) = self {
            game.note_help();
        }
    }
}
