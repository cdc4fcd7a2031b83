//! A guest takes only a game that continues the one that it has.

use std::fs;
use std::path::Path;

use crate::table::{Table, Venue, side_by_side};

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

/// The opener's own files go back with the server's, so that it can watch the other game being played.
fn refuses_a_restored_server(game: &str) {
    let mut table = Table::for_two(Venue::Server, &format!("{game} --turn-timer 6"));
    let mut states = table.states_after(0);
    while states[0]["legal"].as_array().unwrap().len() < 2 {
        states = table.step(&states);
    }
    let kept = [table.folder("server"), table.folder(0).join("games")];
    let backups = ["server-backup", "opener-backup"].map(|name| table.folder(name));
    table.holder().terminate();
    table.seats[0].quit();
    kept.iter().zip(&backups).for_each(|(kept, backup)| copy_files(kept, backup));
    table.resume_holder();
    table.resume(0, "");
    let moves = table.step(&states)[1]["moves"].as_u64().unwrap();

    table.holder().terminate();
    table.seats.iter_mut().for_each(|seat| seat.quit());
    let own_copy = table.saved(1).summary();
    kept.iter().zip(&backups).for_each(|(kept, backup)| copy_files(backup, kept));
    table.resume_holder();
    table.resume(0, "").write(states[0]["legal"][1].as_str().unwrap());
    table.seats[0].state_after(moves + 1);

    let guest = table.resume(1, "");
    assert_eq!(guest.line(), None, "it took the other game");
    let (status, messages) = guest.end();
    assert!(status == Some(1) && messages.contains("does not continue"), "{messages}");
    assert_eq!(table.saved(1).summary(), own_copy);
}

#[test]
fn a_guest_refuses_a_server_that_was_restored_and_has_played_on_otherwise() {
    side_by_side([
        ("ayo", || refuses_a_restored_server("oware")),
        ("dominoes", || refuses_a_restored_server("draw --target 1000")),
    ]);
}

#[test]
fn a_take_back_that_a_guest_missed_continues_its_game() {
    let mut table = Table::at_guests_turn(Venue::Device, "");
    table.seats[1].write("a\nundo");
    table.seats[0].message("yes or no");
    table.seats[0].state_after(2);
    table.seats[1].quit();
    assert_eq!(table.saved(1).summary().unwrap().game.move_count(), 2);
    table.seats[0].write("yes");
    assert_eq!(table.seats[0].event("state")["moves"], 1);
    assert_eq!(table.resume(1, "").event("state")["moves"], 1);
    table.seats[1].write("b");
    table.states_after(2);
}
