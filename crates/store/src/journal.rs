//! Decides whether a save is written whole, or as what changed in it.

use pipseed_rules::incremental::Incremental;
use serde::Serialize;

/// Up to this size, a change would save the disk nothing: it writes whole pages.
pub(crate) const SMALL: usize = 8 << 10;

/// What has been written of one value. The default is nothing, so the next write is whole.
#[derive(Debug)]
pub struct Journal<T> {
    written: Option<T>,
    whole_bytes: usize,
    change_bytes: usize,
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self { written: None, whole_bytes: 0, change_bytes: 0 }
    }
}

impl<T: Incremental<Change: Serialize>> Journal<T> {
    /// Once `value` has been written whole, in this many bytes.
    pub fn after(value: &T, bytes: usize) -> Self {
        Self {
            written: (bytes > SMALL).then(|| value.clone()),
            whole_bytes: bytes,
            change_bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.whole_bytes + self.change_bytes
    }

    /// The line to add, with its line break in front, or `None` if `value` is to be written whole.
    ///
    /// That is so once the changes outweigh the rest, which keeps both a move's average cost and
    /// the room taken within twice their least.
    pub fn change(&mut self, value: &T) -> Option<Vec<u8>> {
        let change = self.written.as_mut()?.catch_up(value)?;
        let mut line = vec![b'\n'];
        serde_json::to_writer(&mut line, &change).ok()?;
        self.change_bytes += line.len();
        (self.change_bytes <= self.whole_bytes).then_some(line)
    }
}
