//! Keeping the hand in play out of a hosting device's files, and taking it up again after a restart.

use pipseed_rules::game::Seat;
use pipseed_rules::games::Moment;

use super::Referee;
use crate::message::Rewind;
use crate::{DealShares, HandKey, HandLock, LockedShares, RefusalReason, Room, Share, fair};

/// The last shares that were locked, so that they are encrypted once a deal and not once a move.
#[derive(Default)]
pub(super) struct Locks {
    made_from: (Vec<Option<Share>>, Vec<HandLock>),
    locked: Vec<LockedShares>,
}

impl Referee {
    /// The room with nothing in it from which the host alone could work out a guest's tiles or the stock.
    pub fn room_to_save(&mut self) -> Room {
        let (mut room, locks) = (self.room.clone(), self.locks_to_use());
        let Some(pool) = room.deals.last_mut().filter(|_| !locks.is_empty()) else { return room };
        let blank = vec![None; pool.shares.len()];
        let wanted = (std::mem::replace(&mut pool.shares, blank), locks);
        if self.locks.made_from != wanted {
            let lock = |&lock| LockedShares::new(&wanted.0, lock, &mut self.rng);
            self.locks = Locks { locked: wanted.1.iter().map(lock).collect(), made_from: wanted };
        }
        room.locked.clone_from(&self.locks.locked);
        let own_seats = self.seats().filter(|&seat| self.is_at_host(seat));
        room.table = room.table.map(|table| table.with_hand_hidden(own_seats));
        room
    }

    /// Empty if there is nothing to hide, or nobody from whom it would be fair to.
    fn locks_to_use(&self) -> Vec<HandLock> {
        let has_tiles = |(seat, _): (Seat, _)| !self.room.is_late(seat) && !self.has_resigned(seat);
        // Whoever chose a seed can work out every hand from it.
        let has_secret = self.room.seed.is_none()
            && !self.room.is_locked()
            && !self.is_over()
            && self.room.deals.len() > self.deals().shown
            && self.room.guests().any(has_tiles);
        self.room.guests().filter(|_| has_secret).filter_map(|(_, guest)| guest.lock).collect()
    }

    /// Does nothing unless the room is locked and `key` opens it.
    pub(super) fn unlock(&mut self, key: HandKey) {
        let Some(shares) = self.room.locked.iter().find_map(|locked| locked.open(key)) else {
            return;
        };
        let (Some(table), Some(pool)) = (&mut self.room.table, self.room.deals.last_mut()) else {
            return;
        };
        // A damaged save stays locked, and its hand can still be dealt again.
        if shares.len() == pool.shares.len()
            && (!table.is_hand_hidden() || table.restore_hand(fair::seed(&shares)).is_ok())
        {
            pool.shares = shares;
            self.room.locked.clear();
            self.duties.publish = true;
        }
    }

    pub(super) fn redeal(&mut self) -> Result<(), RefusalReason> {
        let at =
            self.revision().filter(|_| self.room.is_locked()).ok_or(RefusalReason::NotLocked)?;
        let hand = self.deals().shown;
        // It is sealed from the start, so it waits for no guest's share.
        let pool = DealShares { sealed: true, ..self.new_pool() };
        self.room.deals.truncate(hand);
        self.room.deals.push(pool);
        self.room.locked.clear();
        self.room.rewinds.push(Rewind { at, to: Moment { hand, moves: 0 } });
        self.change(|table| {
            table.abandon_hand();
            Ok(())
        })
    }
}
