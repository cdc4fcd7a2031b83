//! What goes wrong by chance, and what is got wrong on purpose to show that the checks can fail.

use std::collections::BTreeMap;

pub type Checked = Result<(), String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    TellsBeforeSaving,
    IgnoresRevisions,
    MixesUpSeats,
    SavesEveryTile,
    NeverSendsAgain,
    IgnoresLag,
    CountsFrozenTime,
    WaitsForAbsentGuests,
    /// A guest that has nothing to hold a restored host to.
    ForgetsItsGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mishap {
    Dropped,
    Repeated,
    Cut,
    HostCrash,
    GuestCrash,
    MissedStep,
    /// A guest was sent only the hands that it lacked.
    Resumed,
    ChangedPath,
    HostFrozen,
    GuestFrozen,
    HostCutOff,
    DiskFull,
    Timeout,
    Locked,
    Redealt,
    Restored,
    /// A guest would not go on with a restored game.
    Refused,
}

#[derive(Debug, Default)]
pub struct Mishaps(BTreeMap<Mishap, u64>);

impl Mishaps {
    pub fn note(&mut self, mishap: Mishap) {
        *self.0.entry(mishap).or_default() += 1;
    }

    pub fn count(&self, mishap: Mishap) -> u64 {
        self.0.get(&mishap).copied().unwrap_or_default()
    }
}
