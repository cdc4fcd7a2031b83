//! The host's side of commit and reveal.

use pipseed_rules::game::Seat;
use pipseed_rules::games::Deals;
use pipseed_rules::table::Table;
use rand::RngExt;

use super::Referee;
use crate::message::{DealId, Dealing};
use crate::{Commitment, DealShares, Share, fair};

impl Referee {
    /// Returns whether the commitment was wanted.
    pub(super) fn commit(&mut self, seat: Seat, deal: DealId, commitment: Commitment) -> bool {
        let Some(pool) = self.awaiting(seat, deal).filter(|pool| !pool.sealed) else {
            return false;
        };
        pool.commitments[seat.index()] = Some(commitment);
        // Not saved: after a crash the guest is simply asked again.
        self.duties.publish = true;
        true
    }

    /// Returns whether the share was wanted, and is the one that was promised.
    pub(super) fn reveal(&mut self, seat: Seat, deal: DealId, share: Share) -> bool {
        let promised = |pool: &&mut DealShares| {
            pool.sealed
                && pool.commitments[seat.index()] == Some(fair::commit(seat.index(), &share))
        };
        let Some(pool) = self.awaiting(seat, deal).filter(promised) else { return false };
        pool.shares[seat.index()] = Some(share);
        self.duties.publish = true;
        true
    }

    /// Takes a deal that is due as far as it can go without another message from a guest.
    /// A round of Ayo needs none.
    pub(super) fn advance_deal(&mut self) {
        if self.room.table.as_ref().is_some_and(Table::awaits_round) {
            _ = self.change(Table::begin_round);
        }
        let Some(deal) = self.deal_due() else { return };
        if self.room.is_on_one_device() {
            let seed = self.rng.random();
            _ = self.change(|table| table.deal(seed));
            return;
        }
        if self.room.deals.len() == deal.hand {
            let pool = self.new_pool();
            self.room.deals.push(pool);
            self.changed();
        }
        // With nobody there to add to it, a server's deal could be verified by no one.
        let plays = |seat: Seat| self.online.contains(&seat) && self.computer_at(seat).is_none();
        if self.room.is_served() && !self.seats().any(plays) {
            return;
        }
        while self.awaited(&self.room.deals[deal.hand]).is_empty() {
            let Some(pool) = self.room.deals.last_mut() else { return };
            if !std::mem::replace(&mut pool.sealed, true) {
                self.changed();
                continue;
            }
            let seed = match self.room.seed {
                Some(seed) => fair::derive(&seed.to_be_bytes(), deal),
                None => fair::seed(&pool.shares),
            };
            _ = self.change(|table| table.deal(seed));
            return;
        }
    }

    pub(super) fn gather_shown_shares(&mut self) {
        let shown = self.deals().shown;
        self.shown_shares.truncate(shown);
        let first = self.shown_shares.len();
        let ended = self.room.deals.iter_from(first).take(shown - first);
        self.shown_shares.extend(ended.map(|pool| pool.shares.clone()));
    }

    pub(super) fn deals(&self) -> Deals {
        let none = Deals { made: 0, shown: 0 };
        self.room
            .table
            .as_ref()
            .filter(|it| it.has_secrets())
            .map_or(none, |table| table.view(None).game.deals())
    }

    /// Keeps a newcomer out of the deals that are settled, and lets it into one that is not.
    pub(super) fn join_deals(&mut self, seat: Seat) {
        if let Some(pool) = self.room.deals.last_mut().filter(|pool| !pool.sealed) {
            pool.commitments[seat.index()] = None;
        }
        let is_open = self.room.deals.last().is_some_and(|pool| !pool.sealed);
        self.room.missed_deals[seat.index()] = self.room.deals.len() - usize::from(is_open);
    }

    /// What every seat may know of the deal under way. It holds no share.
    pub(super) fn dealing(&self) -> Option<Dealing> {
        let pool = self.room.deals.get(self.deal_due()?.hand)?;
        let commitments = pool.sealed.then(|| pool.commitments.clone());
        Some(Dealing { awaits: self.awaited(pool), commitments })
    }

    fn deal_due(&self) -> Option<DealId> {
        self.room.table.as_ref().filter(|table| table.awaits_deal() && !self.room.is_locked())?;
        Some(DealId { game: self.room.game, hand: self.deals().made })
    }

    pub(super) fn new_pool(&mut self) -> DealShares {
        let (sharers, seeded) = (self.room.sharers(), self.room.seed.is_some());
        let mut pool = DealShares {
            commitments: vec![None; sharers],
            sealed: seeded,
            shares: vec![None; sharers],
        };
        // The dealer's share is what keeps the deal from a guest who has guessed all the others.
        if !seeded {
            let (dealer, share) =
                (if self.room.is_served() { sharers - 1 } else { 0 }, Share(self.rng.random()));
            pool.commitments[dealer] = Some(fair::commit(dealer, &share));
            pool.shares[dealer] = Some(share);
        }
        pool
    }

    /// A guest who is away is waited for, as on its turn, until the computer stands in. A server
    /// deals without it, since its players may never be there at the same time.
    fn awaited(&self, pool: &DealShares) -> Vec<Seat> {
        let owes = |&seat: &Seat| {
            let index = seat.index();
            let plays = self.room.occupants[index].guest().is_some()
                && self.computer_at(seat).is_none()
                && (self.online.contains(&seat) || !self.room.is_served());
            plays
                && pool.shares[index].is_none()
                && pool.commitments[index].is_some() == pool.sealed
        };
        self.seats().filter(owes).collect()
    }

    fn awaiting(&mut self, seat: Seat, deal: DealId) -> Option<&mut DealShares> {
        let wanted = self.deal_due() == Some(deal) && self.dealing()?.awaits.contains(&seat);
        self.room.deals.last_mut().filter(|_| wanted)
    }
}
