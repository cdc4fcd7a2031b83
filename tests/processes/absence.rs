//! What a guest is told while its host is away, and what a host can do about absent guests.

use pipseed_test_support::relay::Relay;

use crate::process::Process;
use crate::table::{Table, Venue, only_by, side_by_side};

#[track_caller]
fn is_told(guest: &mut Process, words: &str) {
    assert!(guest.message(words).ends_with("You can wait, resign or quit."));
}

fn holder_leaves(venue: Venue, words: &str) {
    let mut table = Table::at_guests_turn(venue, "");
    table.holder().terminate();
    is_told(&mut table.seats[1], words);
}

fn holder_is_stopped(venue: Venue, words: &str) {
    let mut table = Table::at_guests_turn(venue, "");
    table.holder().signal("STOP");
    table.seats[1].write("a");
    is_told(&mut table.seats[1], words);
}

fn relay_is_down() {
    let mut relay = Relay::on_loopback();
    let mut table = Table::at_guests_turn(Venue::Device, &only_by(&relay));
    relay.kill();
    table.seats[1].write("a");
    is_told(&mut table.seats[1], "No relay can be reached");
}

fn another_table_has_the_port() {
    let mut table = Table::at_guests_turn(Venue::Device, "");
    table.seats[0].kill();
    let mut other = table.run(2, &format!("host jerin --port {}", table.open["port"]));
    other.event("open");
    is_told(&mut table.seats[1], "Another table is at that address");
    other.quit();
    table.resume(0, "");
    table.seats[1].write("a");
    table.states_after(2);
}

#[test]
fn each_reason_why_the_host_is_not_heard_has_its_own_message() {
    side_by_side([
        ("host left", || holder_leaves(Venue::Device, "The host has left")),
        ("server stopped", || holder_leaves(Venue::Server, "The server has stopped")),
        ("silent host", || holder_is_stopped(Venue::Device, "The host is not answering")),
        ("silent server", || holder_is_stopped(Venue::Server, "The server is not answering")),
        ("relay down", relay_is_down),
        ("another table", another_table_has_the_port),
    ]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_guest_with_no_network_is_told_that_it_is_offline() {
    use crate::cabled::{Cabled, plug_in};

    let Some(mut table) = Cabled::at_guests_turn("") else { return };
    plug_in(&table.devices[1], false);
    table.guest.write("a");
    is_told(&mut table.guest, "This device is offline");
    plug_in(&table.devices[1], true);
    table.host.state_after(2);
}

#[test]
fn a_guest_resigns_and_leaves_while_the_host_is_away() {
    let mut table = Table::at_guests_turn(Venue::Device, "");
    table.seats[0].quit();
    table.seats[1].event("away");
    table.seats[1].write("resign");
    assert_eq!(table.seats[1].event("waiting")["reason"], "no-link");
    table.seats[1].quit();
    (0..2).for_each(|seat| _ = table.resume(seat, ""));
    let result = table.seats[0].result();
    assert!(result["record"].as_str().unwrap().contains("[Resigned \"1\"]"), "{result}");
    assert_eq!(table.seats[1].result(), result);
}

/// A lobby for four, whose first guest has left and whose second is there.
fn lobby_with_an_absent_guest(venue: Venue) -> Table {
    let mut table = Table::open(venue, "draw --players 4");
    (0..2).for_each(|_| table.join_lobby());
    table.seats[1].quit();
    assert_eq!(table.seats[0].event("away")["seat"], 1);
    table
}

/// Gives the kind of the host's next event.
fn answer_to(table: &mut Table, line: &str) -> String {
    table.seats[0].write(line);
    let event: serde_json::Value = serde_json::from_str(table.seats[0].line().unwrap()).unwrap();
    event["event"].as_str().unwrap().to_owned()
}

fn has_lost_its_seat(guest: &mut Process) {
    let (status, messages) = guest.end();
    assert!(status == Some(1) && messages.contains("given"), "{messages}");
}

#[test]
fn absent_guests_are_removed_in_one_step_and_the_others_stay() {
    for venue in [Venue::Device, Venue::Server] {
        let mut table = lobby_with_an_absent_guest(venue);
        assert_eq!(answer_to(&mut table, "remove away"), "code");
        has_lost_its_seat(table.resume(1, ""));
        table.seats[0].write("computer 1\ncomputer 3");
        assert_eq!(table.seats[2].event("state")["seat"], 2);
    }
}

#[test]
fn absent_guests_do_not_block_a_change_to_a_smaller_game() {
    for venue in [Venue::Device, Venue::Server] {
        let mut table = lobby_with_an_absent_guest(venue);
        assert_ne!(answer_to(&mut table, "game oware"), "refused");
        let state = table.seats[2].event("state");
        assert!(state["seat"] == 1 && state["pits"].is_array(), "{state}");
        has_lost_its_seat(table.resume(1, ""));
    }
}
