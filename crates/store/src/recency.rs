//! When a save was last played, read from its two ends so that a thousand are sorted in a moment.

use std::path::Path;
use std::time::Duration;

use web_time::{SystemTime, UNIX_EPOCH};

use crate::platform;

/// A save begins with its format and this key, and each line of changes begins with this key.
const KEY: &str = "\"played_at\":";
const HEAD_BYTES: u64 = 128;
/// More than a line of changes has, and less than a save that is followed by any.
const TAIL_BYTES: u64 = crate::journal::SMALL as u64;

/// `None` for a file that does not begin as a save does.
pub(crate) fn played_at(path: &Path) -> Option<SystemTime> {
    let length = platform::length(path).ok()??;
    let latest_in = |start, bytes| {
        let bytes = platform::read_part(path, start, bytes).ok()?;
        String::from_utf8_lossy(&bytes).split(KEY).skip(1).filter_map(leading_number).max()
    };
    let in_changes = length.checked_sub(TAIL_BYTES).and_then(|start| latest_in(start, TAIL_BYTES));
    let millis = latest_in(0, HEAD_BYTES)?.max(in_changes.unwrap_or_default());
    UNIX_EPOCH.checked_add(Duration::from_millis(millis))
}

fn leading_number(text: &str) -> Option<u64> {
    text.trim_start().split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
