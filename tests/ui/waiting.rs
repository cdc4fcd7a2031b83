//! A network table says what it is waiting for.

use crate::driver::Ui;
use crate::labels::Labelled;
use crate::network::{hosting, playing_ayo, seated, sow};
use crate::photographs::{Fit, shoot};

pub fn at_the_guests_turn() -> (Ui, Ui) {
    let (host, guest) = playing_ayo();
    sow(&host, "A");
    guest.wait_for("Your move");
    (host, guest)
}

fn after_a_game() -> (Ui, Ui) {
    let (host, guest) = playing_ayo();
    guest.tap_all(&["Menu", "Resign", "Yes, resign"]);
    [&host, &guest].iter().for_each(|ui| ui.wait_for("Rematch"));
    (host, guest)
}

pub fn asks_for_a_move(ui: &Ui) -> bool {
    ui.labels().iter().any(|label| label.ends_with("Your move"))
}

#[test]
fn a_move_made_while_the_link_is_down_waits_and_says_why_in_games_too() {
    let (host, guest) = at_the_guests_turn();
    let host = host.restart();
    guest.wait_for("The host has left.");
    sow(&guest, "e");
    guest.wait_for("Your move is waiting for the connection");
    assert!(!asks_for_a_move(&guest));
    shoot(&guest, "net-waiting", Fit::Whole);
    guest.tap("Back");
    guest.wait_for("Your move is waiting to be sent");
    guest.tap("Continue");
    guest.wait_for("Menu");
    host.tap("Continue");
    host.wait_for("Move 3");
}

#[test]
fn both_sides_are_told_that_a_move_waits_for_the_hosts_disk() {
    let (host, guest) = at_the_guests_turn();
    host.wait_for("Bọ́lá to move");
    let broken = host.break_disk();
    sow(&guest, "e");
    guest.wait_for("Waiting: the host can’t save the game");
    assert!(!asks_for_a_move(&guest));
    drop(broken);
    guest.wait_for("Adé to move");

    host.wait_for("Your move");
    let broken = host.break_disk();
    sow(&host, "C");
    host.wait_for("Waiting: this device can’t save the game");
    assert!(!asks_for_a_move(&host) && host.live("Pit ").is_empty());
    drop(broken);
    guest.wait_for("Your move");
    host.wait_until("the message go", || !host.shows("save"));
}

#[test]
fn a_rematch_says_whom_it_waits_for_and_the_computer_can_play_for_one_who_has_left() {
    let (host, guest) = after_a_game();
    host.tap("Rematch");
    host.wait_for("Waiting for Bọ́lá to agree to a rematch.");
    drop(guest);
    host.wait_for("Bọ́lá has left. Wait, or:");
    shoot(&host, "net-rematch", Fit::Whole);
    host.tap("Computer plays");
    host.wait_for("Your move");
}

#[test]
fn a_guest_is_told_that_the_host_has_left_after_the_game() {
    let (host, guest) = after_a_game();
    drop(host);
    guest.wait_for("The host has left.");
}

#[test]
fn a_host_is_asked_before_stopping_everyones_game() {
    const WARNING: &str = "This stops the game for everyone";
    let host = hosting(&[]);
    let guest = seated(&host);
    host.tap("Back");
    assert!(host.shows(WARNING), "{:?}", host.labels());
    host.tap_all(&["Stay", "Start"]);
    host.wait_for("Your move");
    host.tap_all(&["Menu", "New game"]);
    assert!(host.shows(WARNING));
    shoot(&host, "net-leave", Fit::Scrolls);
    host.tap("Stay");
    sow(&host, "A");
    guest.wait_for("Your move");
    host.tap_all(&["Back", "Leave the table"]);
    guest.wait_for("The host has left.");
    assert!(host.shows("Host a table"));
}

#[test]
fn a_refusal_and_the_cause_of_a_pause_are_told_in_the_markups_own_words() {
    let (host, guest) = playing_ayo();
    let broken = host.break_disk();
    sow(&host, "A");
    host.wait_for("Can’t save: ");
    assert!(host.shows("a file is in the folder’s place"), "{:?}", host.labels());
    drop((broken, host));
    guest.wait_for("The host has left.");
    guest.tap_all(&["Say", "Well played"]);
    guest.wait_for("That wasn’t allowed");
    assert!(guest.shows("the host can’t be reached just now"), "{:?}", guest.labels());
}

#[test]
fn a_guest_whose_disk_is_full_plays_on_and_is_not_told_that_the_game_waits() {
    let (host, guest) = at_the_guests_turn();
    let (host, _broken) = (host.restart(), guest.break_disk());
    // With no host to keep it, this move has to be saved here.
    guest.wait_for("The host has left.");
    sow(&guest, "e");
    guest.wait_for("Can’t save: ");
    assert!(guest.shows("You can play on") && !guest.shows("waits"), "{:?}", guest.labels());
    host.tap("Continue");
    sow(&host, "C");
    sow(&guest, "a");
    host.wait_for("Move 5");
}
