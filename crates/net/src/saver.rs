//! Writes one network game's file, off the network thread.

use std::sync::Arc;

use pipseed_rules::games::Variation;
use pipseed_store::{Archived, GameId, Save, Saved, Slot};

use crate::channels::UpdateCallback;
use crate::{Error, SaveError, Update, platform};

pub(super) struct Saver {
    slot: Arc<Slot>,
    /// Only play changes it, since it orders the list of games.
    played_at: Option<u64>,
    /// Why the last write failed, if it did.
    failure: Option<SaveError>,
}

pub(super) struct Contents {
    pub game: Saved,
    pub is_play: bool,
    pub variations: Vec<Variation>,
    /// Each finished game gets a file of its own, named by how many games came before it at its table.
    pub finished: Vec<(u32, Archived, Vec<Variation>)>,
}

impl Saver {
    /// `played_at` is that of the save which the slot holds, if it holds one.
    pub fn new(slot: Slot, played_at: Option<u64>) -> Self {
        Self { slot: Arc::new(slot), played_at, failure: None }
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    pub fn id(&self) -> GameId {
        self.slot.id().clone()
    }

    /// Why the last write failed.
    pub fn error(&self) -> Error {
        Error::CannotSave(self.failure.clone().unwrap_or(std::io::Error::other("unknown").into()))
    }

    /// The first save of a table, without which it is not opened or joined.
    pub async fn write_first(&mut self, game: Saved) -> Result<(), Error> {
        let contents =
            Contents { game, is_play: true, variations: Vec::new(), finished: Vec::new() };
        self.try_write(contents).await.map_err(Error::CannotSave)
    }

    /// Returns whether it worked. The first failure of a run is reported.
    pub async fn write(&mut self, contents: Contents, tell: &UpdateCallback) -> bool {
        let failure = self.try_write(contents).await.err();
        if let (Some(cause), None) = (&failure, &self.failure) {
            tell(Update::SaveFailed(cause.clone()));
        }
        self.failure = failure;
        self.failure.is_none()
    }

    async fn try_write(&mut self, contents: Contents) -> Result<(), SaveError> {
        let Contents { game, is_play, variations, finished } = contents;
        let mut save = Save { variations, ..Save::now(game) };
        save.played_at = self.played_at.filter(|_| !is_play).unwrap_or(save.played_at);
        self.played_at = Some(save.played_at);
        let slot = Arc::clone(&self.slot);
        let write = move || {
            for (number, game, variations) in finished {
                // So that it is listed below the game that followed it.
                let played_at = save.played_at.saturating_sub(1);
                let earlier = Save { played_at, variations, ..Save::now(Saved::Archived(game)) };
                slot.write_earlier(number, &earlier)?;
            }
            slot.write(&save)
        };
        Ok(platform::blocking(write).await.flatten()?)
    }
}
