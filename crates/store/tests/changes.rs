//! A long game's file, which grows by a line for each save.

use std::fs;
use std::path::PathBuf;

use pipseed_session::{Fingerprint, Room};
use pipseed_store::{Hosted, Identity, Joined, ReadError, Save, Saved, Slot, Store};
use pipseed_test_support::long_match::{GUEST_TOKEN, LongMatch};
use pipseed_test_support::{data, seat};
use tempfile::TempDir;

fn hosted(room: Room) -> Saved {
    let identity = Identity { certificate: vec![1], key: vec![2] };
    let relays = Default::default();
    Saved::Hosted(Hosted { port: 1, identity, think_millis: 0, internet: false, relays, room })
}

fn local(long: &mut LongMatch) -> Saved {
    Saved::Local(long.referee.room().table.clone().unwrap())
}

fn locked(long: &mut LongMatch) -> Saved {
    hosted(long.referee.room_to_save())
}

fn joined(long: &mut LongMatch) -> Saved {
    long.guest.accept(long.referee.snapshot(seat(1))).unwrap();
    let (host, state) = (Fingerprint([1; 16]), long.guest.state().clone());
    let (addresses, relays) = (vec!["127.0.0.1".into()], Default::default());
    Saved::Joined(Joined { addresses, relays, peer: None, host, token: GUEST_TOKEN, state })
}

fn new_slot() -> (TempDir, Slot, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let slot = Store::at(folder.path()).create();
    let path = folder.path().join("games").join(slot.id().file_name());
    (folder, slot, path)
}

#[test]
fn each_save_of_a_long_match_adds_a_short_line_and_reads_back_whole() {
    let unlocked = |long: &mut LongMatch| hosted(long.referee.room().clone());
    // A locked hand is no part of the table's log, so each line has all that was seen of it.
    let kinds = [(local as fn(&mut _) -> _, 300), (joined, 300), (unlocked, 300), (locked, 800)];
    for (saved, line_bytes) in kinds {
        let ((_folder, slot, path), mut long) = (new_slot(), LongMatch::after(300, 1));
        slot.write(&Save::now(saved(&mut long))).unwrap();
        let before = fs::read(&path).unwrap();
        for step in 1..=100 {
            long.step();
            let save = Save::now(saved(&mut long));
            slot.write(&save).unwrap();
            assert!(step % 25 != 0 || slot.read().unwrap() == save);
        }
        let added = fs::read(&path).unwrap().strip_prefix(&before[..]).unwrap().len();
        assert!(added < 100 * line_bytes, "{added}");
    }
}

#[test]
fn the_lines_never_outweigh_the_rest() {
    let ((_folder, slot, path), mut long) = (new_slot(), LongMatch::after(30, 1));
    for _ in 0..400 {
        long.step();
        slot.write(&Save::now(local(&mut long))).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.len() <= 2 * text.lines().next().unwrap().len());
    }
}

#[test]
fn a_line_that_a_crash_cut_short_is_left_out_and_a_damaged_one_is_reported() {
    let ((_folder, slot, path), mut long) = (new_slot(), LongMatch::after(40, 1));
    let saves = [(); 3].map(|()| {
        long.step();
        let save = Save::now(hosted(long.referee.room().clone()));
        slot.write(&save).unwrap();
        save
    });
    let whole = fs::read_to_string(&path).unwrap();
    assert_eq!(whole.lines().count(), 3);
    for length in (whole.rfind('\n').unwrap()..whole.len()).step_by(5) {
        for zeros in [0, whole.len() - length] {
            fs::write(&path, whole[..length].to_owned() + &"\0".repeat(zeros)).unwrap();
            assert_eq!(slot.read().unwrap(), saves[1], "{length}");
        }
    }
    fs::write(&path, whole.replacen("\n{", "\n[", 1)).unwrap();
    assert!(matches!(slot.read(), Err(ReadError::Damaged(_))));

    // A file that is not as it was left is written afresh.
    fs::write(&path, &whole[..whole.len() - 9]).unwrap();
    slot.write(&saves[2]).unwrap();
    assert_eq!(slot.read().unwrap(), saves[2]);
}

#[test]
fn files_of_format_2_with_changes_open_whole() {
    for name in ["long-hosted", "long-joined"] {
        let (_folder, slot, path) = new_slot();
        fs::copy(data(&format!("saves/format-2/{name}.json")), &path).unwrap();
        assert!(fs::read_to_string(&path).unwrap().lines().count() > 5);
        assert_eq!(slot.read().unwrap().summary().unwrap().game.moves().len(), 620);
    }
}

#[test]
fn games_are_listed_by_their_last_move_whatever_their_files_times() {
    let ((folder, long_slot, path), mut long) = (new_slot(), LongMatch::after(300, 1));
    let store = Store::at(folder.path());
    let mut played = |slot: &Slot, played_at| {
        long.step();
        slot.write(&Save { played_at, ..Save::now(local(&mut long)) }).unwrap();
    };
    // The long game's last move is only in a line at its end.
    let (middle, first) = (store.create(), store.create());
    for (slot, played_at) in [(&long_slot, 10), (&long_slot, 40), (&middle, 30), (&first, 20)] {
        played(slot, played_at);
    }
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    let times: Vec<_> = store.games().map(|(_, save)| save.unwrap().played_at).collect();
    assert_eq!(times, [40, 30, 20]);
}
