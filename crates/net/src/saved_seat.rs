//! A seat that this device already has, and finding it from an invite.

use pipseed_session::SeatLoss;
use pipseed_store::{Save, Saved, Slot, Store};

use crate::address::MAX_ADDRESSES;
use crate::{Address, Invite, Relayed, tls};

/// A hosted or a joined game, and the sole right to write it.
pub struct SavedSeat {
    pub slot: Slot,
    pub save: Save,
}

impl SavedSeat {
    /// This device's seat at the invite's table, unless another window or program has it open. Reads
    /// every save.
    pub fn find(store: &Store, invite: &Invite) -> Option<Self> {
        let games = store.games();
        let mut seats: Vec<_> = games
            .filter_map(|(id, save)| Some((preference(&save.ok()?.game, invite)?, id)))
            .collect();
        seats.sort_by_key(|&(preference, _)| preference);
        seats.into_iter().find_map(|(_, id)| {
            let slot = store.claim(&id).ok()?;
            // Whoever had it until now may have written since it was listed.
            slot.read().ok().map(|save| Self { slot, save })
        })
    }

    /// Tells a guest where its host is now. The addresses that it knew are still tried.
    pub fn note_ways(&mut self, addresses: &[Address], relayed: Option<&Relayed>) {
        let Saved::Joined(joined) = &mut self.save.game else { return };
        let new: Vec<_> = addresses.iter().map(Address::to_string).collect();
        joined.addresses.retain(|known| !new.contains(known));
        joined.addresses.splice(..0, new);
        joined.addresses.truncate(MAX_ADDRESSES);
        if let Some(Relayed { relays, peer }) = relayed {
            joined.relays.urls = relays.iter().map(ToString::to_string).collect();
            joined.peer = Some(*peer);
        }
    }
}

/// The least is taken first, since a host and its guests may share a data directory. `None` for a save
/// that has no seat at the invite's table.
fn preference(game: &Saved, invite: &Invite) -> Option<u8> {
    match game {
        Saved::Joined(joined)
            if (joined.host, joined.state.table) == (invite.host, invite.table) =>
        {
            match joined.state.lost {
                None => Some(0),
                Some(SeatLoss::Replaced) => Some(1),
                Some(SeatLoss::Removed | SeatLoss::Gone) => None,
            }
        }
        Saved::Hosted(hosted) if tls::fingerprint(&hosted.identity.certificate) == invite.host => {
            Some(2)
        }
        _ => None,
    }
}
