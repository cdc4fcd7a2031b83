//! Games that have been deleted, and can still be put back.

use std::io;
use std::time::Duration;

use crate::{GameId, ReadError, Save, Slot, Store, age, file, platform};

pub(crate) const EXTENSION: &str = "deleted";
pub(crate) const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Deleted {
    pub id: GameId,
    pub save: Result<Save, ReadError>,
    /// Until it is removed for good.
    pub time_left: Duration,
}

impl Store {
    /// Takes a game off the list. Returns the name by which [`Store::restore`] brings it back.
    pub fn delete(&self, slot: &Slot) -> io::Result<GameId> {
        let id = self.unused_id(slot.id(), EXTENSION);
        let deleted = self.path(&id).with_extension(EXTENSION);
        platform::rename(&self.path(slot.id()), &deleted)?;
        // The time until it is removed for good counts from now.
        _ = platform::touch(&deleted);
        Ok(id)
    }

    pub fn restore(&self, id: &GameId) -> io::Result<()> {
        let restored = self.path(&self.unused_id(id, crate::SAVE));
        platform::rename(&self.path(id).with_extension(EXTENSION), &restored)
    }

    /// The last deleted first. Each is read only when its turn comes.
    pub fn deleted(&self) -> impl Iterator<Item = Deleted> + use<> {
        let mut files = self.files(&[EXTENSION]);
        files.sort_by_key(|&(_, deleted_at)| std::cmp::Reverse(deleted_at));
        files.into_iter().filter_map(|(path, deleted_at)| {
            Some(Deleted {
                id: GameId::of(&path)?,
                time_left: KEPT_FOR.checked_sub(age(deleted_at))?,
                save: file::read_with_changes(&path, file::SAVES),
            })
        })
    }

    pub fn remove_for_good(&self, id: &GameId) -> io::Result<()> {
        platform::remove(&self.path(id).with_extension(EXTENSION))
    }

    /// A record that is imported again gets the name that it had, so two games can want one name.
    fn unused_id(&self, wanted: &GameId, extension: &str) -> GameId {
        let is_taken = platform::is_listed(&self.path(wanted).with_extension(extension));
        if is_taken { GameId::random() } else { wanted.clone() }
    }
}
