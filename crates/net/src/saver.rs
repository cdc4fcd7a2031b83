use std::sync::Arc;
use std::time::Duration;

use pipseed_rules::games::Variation;
use pipseed_store::{Archived, GameId, Save, Saved, Slot};

use crate::channels::SessionChannels;
use crate::{Error, SaveError, Update, platform};

pub(crate) const SAVE_AGAIN_AFTER: Duration = Duration::from_secs(1);

/// Writes one game's file, off the network thread.
pub(super) struct Saver {
    slot: Arc<Slot>,
    /// `None` once there has been play since the last save.
    played_at: Option<u64>,
    /// The lines that were analysed on this device, in the table's present game.
    pub variations: Vec<Variation>,
}

/// A finished game that gets a file of its own, and how many games came before it at its table.
pub(super) type EarlierGame = (u32, Save);

impl Saver {
    pub fn new(slot: Slot) -> Self {
        Self { slot: Arc::new(slot), played_at: None, variations: Vec::new() }
    }

    /// Goes on from `save`, which is what the slot holds.
    pub fn resuming(slot: Slot, save: &Save) -> Self {
        let (played_at, variations) = (Some(save.played_at), save.variations.clone());
        Self { played_at, variations, ..Self::new(slot) }
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    pub fn id(&self) -> GameId {
        self.slot.id().clone()
    }

    /// Dates the next save afresh. Other saves keep their place in the list of games.
    pub fn note_play(&mut self) {
        self.played_at = None;
    }

    /// The table has gone on from game `number`. Its lines go with it, if it was `finished`.
    pub fn leave_game(&mut self, number: u32, finished: Option<Archived>) -> Option<EarlierGame> {
        let variations = std::mem::take(&mut self.variations);
        finished.map(|kept| (number, Save { variations, ..Save::now(Saved::Archived(kept)) }))
    }

    pub fn save_of(&mut self, game: Saved) -> Save {
        let save = Save::now(game);
        if !self.variations.is_empty() {
            // A take-back undoes the moves that a later line began from.
            let present = save.summary().map(|view| view.game.present());
            self.variations.retain(|variation| Some(variation.from) <= present);
        }
        let played_at = *self.played_at.get_or_insert(save.played_at);
        Save { played_at, variations: self.variations.clone(), ..save }
    }

    /// Tries once.
    pub async fn write(&mut self, game: Saved) -> Result<(), Error> {
        let save = self.save_of(game);
        self.write_both(None, save).await.map_err(Error::CannotSave)
    }

    /// Keeps trying, so that a full disk pauses the game and does not end it. An `earlier` game is
    /// written first. `on_pause` is called at the first failure.
    ///
    /// # Errors
    /// Fails only if the session is dropped first.
    pub async fn write_with_retry(
        &self,
        earlier: Option<EarlierGame>,
        save: Save,
        channels: &SessionChannels,
        on_pause: impl FnOnce(),
    ) -> Result<(), Error> {
        let write = || self.write_both(earlier.clone(), save.clone());
        let Err(cause) = write().await else { return Ok(()) };
        on_pause();
        channels.tell(Update::SaveFailed(cause.clone()));
        let pause = || n0_future::time::sleep(SAVE_AGAIN_AFTER);
        let mut stopping = false;
        // The disk may have relented since the last try, so there is one more on stopping.
        while !stopping {
            stopping = channels.stopping.run_until_cancelled(pause()).await.is_none();
            if write().await.is_ok() {
                return Ok(());
            }
        }
        Err(Error::CannotSave(cause))
    }

    async fn write_both(&self, earlier: Option<EarlierGame>, save: Save) -> Result<(), SaveError> {
        let slot = self.slot.clone();
        let write = move || {
            if let Some((number, earlier)) = earlier {
                slot.write_earlier(number, &earlier)?;
            }
            slot.write(&save)
        };
        Ok(platform::blocking(write).await.flatten()?)
    }
}
