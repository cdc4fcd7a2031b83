//! What only a page can do, beyond what a phone can.

use pipseed_net::{RelayUrl, Site};

/// A page reads a file on the thread that draws, so it takes only what is quick to read.
pub const PAGE_MAX_FILE_BYTES: usize = 10_000_000;

pub trait Browser {
    /// The page's own address, if it is fit for an invite.
    fn site(&self) -> Option<Site>;
    /// The relays that the site names instead of the usual ones.
    fn relays(&self) -> Vec<RelayUrl>;
    fn can_share(&self) -> bool;
    fn download(&self, name: &str, text: &str);
    /// A browser may ask the player first. [`super::DeviceEvent::Pasted`] follows.
    fn ask_to_paste(&self);
    /// Hands a `pipseed://` link to the installed app.
    fn open_in_app(&self, link: &str);
    fn show_location(&self, location: Location);
    /// Takes a code such as `yo`. A screen reader picks its voice by it.
    fn set_language(&self, code: &str);
}

/// Where the player is, as far as Back and the address bar care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Home,
    /// An invite stays in the address, so that a reload finds it.
    Join,
    Elsewhere,
}

/// How the browser's database is taking a page's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Working,
    Full,
    /// A write failed for another reason.
    Failing,
    /// It could not be opened, so nothing is kept.
    Refused,
}
