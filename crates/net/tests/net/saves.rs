//! Network games that an earlier release saved.

use std::fs;

use pipseed_net::{Error, SavedSeat, Session};
use pipseed_session::{DealCheck, LinkState};
use pipseed_store::{Save, Saved};
use pipseed_test_support::{rng, seat};

use crate::peer::{Peer, finish};

/// Resumes a save from `tests/data`, after `adjust` has had it.
fn resumed(name: &str, adjust: impl FnOnce(&mut Save)) -> Peer {
    Peer::new(|store, on_update| {
        let slot = store.create();
        let kept = pipseed_test_support::data(&format!("saves/format-1/{name}.json"));
        fs::copy(kept, store.root().join("games").join(slot.id().file_name())).unwrap();
        let mut save = slot.read().unwrap();
        adjust(&mut save);
        Session::resume(SavedSeat { slot, save }, false, on_update)
    })
}

#[test]
fn a_match_saved_in_format_1_is_played_to_its_end_with_every_deal_verified() {
    let mut host = resumed("hosted", |save| {
        assert_eq!(save.summary().unwrap().seat, Some(seat(0)));
        let Saved::Hosted(hosted) = &mut save.game else { panic!("not hosted") };
        hosted.port = 0;
    });
    host.until(|_| true);
    let mut guest = resumed("joined", |save| {
        assert_eq!(save.summary().unwrap().seat, Some(seat(1)));
        let Saved::Joined(joined) = &mut save.game else { panic!("not joined") };
        joined.addresses = vec![host.address().to_string()];
    });
    let remembered = guest.until(|_| true);
    assert_eq!((remembered.table.link, remembered.table.deals.len()), (LinkState::Reconnecting, 1));
    let mut peers = [host, guest];
    finish(&mut peers, &mut rng(1));
    let hands = peers[1].view().game.deals().made;
    assert!(hands >= 2);
    assert_eq!(peers[1].status().table.deals, vec![DealCheck::Verified; hands]);
}

#[test]
fn a_save_that_contradicts_itself_is_refused() {
    let mut host = resumed("hosted", |save| {
        let Saved::Hosted(hosted) = &mut save.game else { panic!("not hosted") };
        hosted.port = 0;
        hosted.identity.key.truncate(9);
    });
    assert!(matches!(host.failure(), Error::BadSave(_)));
    let mut guest = resumed("joined", |save| {
        let Saved::Joined(joined) = &mut save.game else { panic!("not joined") };
        joined.addresses.clear();
        joined.state.view.as_mut().unwrap().players.pop();
        assert_eq!(save.summary(), None);
    });
    assert!(matches!(guest.failure(), Error::BadSave(_)));
}
