//! The transposition table: what earlier searches found, shared by threads without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::packed::{Column, Packed};
use super::value::Value;

#[derive(Clone, Copy)]
pub struct TableEntry {
    pub value: Value,
    /// The true value is at least this entry's.
    pub is_lower_bound: bool,
    /// The true value is at most this entry's.
    pub is_upper_bound: bool,
    pub depth: u8,
    pub best: Column,
}

/// Shallow entries are many and cheap. A region of their own keeps them in the processor's cache,
/// and keeps them from pushing out the deep ones.
const SHALLOW_SLOTS: usize = 1 << 14;
const DEEP: u8 = 10;

/// Each entry is one word, so that no thread can read half of one.
pub struct TranspositionTable(Box<[AtomicU64]>);

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        let slots = (bytes / size_of::<AtomicU64>()).max(2);
        Self((0..slots).map(|_| AtomicU64::new(0)).collect())
    }

    /// What is known of a board that is to be searched to `depth`.
    #[inline(always)]
    pub fn probe(&self, board: Packed, depth: u8) -> Option<TableEntry> {
        let (slot, check) = self.slot_of(board, depth > DEEP);
        let word = slot.load(Relaxed);
        if (word >> 32) as u32 != check {
            return None;
        }
        Some(TableEntry {
            value: (word as i16).into(),
            depth: (word >> 16) as u8,
            is_lower_bound: word >> 24 & 1 == 1,
            is_upper_bound: word >> 25 & 1 == 1,
            best: Column::new((word >> 26 & 7) as usize)?,
        })
    }

    #[inline(always)]
    pub fn keep(&self, board: Packed, entry: TableEntry) {
        let (slot, check) = self.slot_of(board, false);
        let word = u64::from(entry.value as u16)
            | u64::from(entry.depth) << 16
            | u64::from(entry.is_lower_bound) << 24
            | u64::from(entry.is_upper_bound) << 25
            | (entry.best.index() as u64) << 26
            | u64::from(check) << 32;
        slot.store(word, Relaxed);
        if entry.depth >= DEEP {
            self.slot_of(board, true).0.store(word, Relaxed);
        }
    }

    /// The top half of the hash picks the slot, and the bottom half tells boards apart in it.
    #[inline(always)]
    fn slot_of(&self, board: Packed, is_deep: bool) -> (&AtomicU64, u32) {
        let (shallow, deep) = self.0.split_at(SHALLOW_SLOTS.min(self.0.len() / 2));
        let (slots, hash) = (if is_deep { deep } else { shallow }, board.hash_key());
        (&slots[(((hash >> 32) * slots.len() as u64) >> 32) as usize], hash as u32)
    }
}
