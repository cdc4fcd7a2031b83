//! Whose time an outage or a restart costs.

use std::sync::atomic::Ordering::Relaxed;

use pipseed_test_support::proxy::TcpProxy;
use pipseed_test_support::relay::Relay;

use crate::process::Process;
use crate::table::{Table, Venue, only_by, side_by_side, sleep};

/// Nine seconds for each player, and an outage that is longer.
const CLOCK: &str = "--clock 0.15+0";
const OUTAGE_SECONDS: u64 = 11;

/// The guest moves during an outage that has begun, and that `end` ends. Its move must count.
fn moves_in_outage(guest: &mut Process, end: impl FnOnce()) {
    guest.write("a");
    sleep(OUTAGE_SECONDS);
    end();
    let state = guest.event("state");
    assert!(state["moves"] == 2 && state["turn"] == 0, "it lost on time: {state}");
}

fn holder_is_stopped(venue: Venue, flags: &str) {
    let mut table = Table::at_guests_turn(venue, &format!("{CLOCK} {flags}"));
    let mut guest = table.seats.pop().unwrap();
    table.holder().signal("STOP");
    moves_in_outage(&mut guest, || table.holder().signal("CONT"));
}

fn hosts_relay_link_stalls() {
    let relay = Relay::on_loopback();
    let proxy = TcpProxy::to(relay.address);
    let game = format!("oware {CLOCK} --relay http://{} --relay-only", proxy.address);
    let mut table = Table::open(Venue::Device, &game);
    table.seats[0].write("A");
    let invite = table.invite.replace(&proxy.address.to_string(), &relay.address.to_string());
    assert_ne!(invite, table.invite);
    table.join_by(&invite).state_after(1);
    proxy.stalled.store(true, Relaxed);
    moves_in_outage(&mut table.seats[1], || proxy.stalled.store(false, Relaxed));
}

#[test]
fn a_host_that_is_stopped_or_has_lost_its_relay_costs_a_guest_nothing() {
    side_by_side([
        ("stopped device", || holder_is_stopped(Venue::Device, "")),
        ("stopped behind a relay", || {
            holder_is_stopped(Venue::Device, &only_by(&Relay::on_loopback()))
        }),
        ("stopped server", || holder_is_stopped(Venue::Server, "")),
        ("stalled relay link", hosts_relay_link_stalls),
    ]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_host_that_has_lost_its_network_costs_a_guest_nothing() {
    use crate::cabled::{Cabled, plug_in};

    let Some(mut table) = Cabled::at_guests_turn(CLOCK) else { return };
    plug_in(&table.devices[0], false);
    moves_in_outage(&mut table.guest, || plug_in(&table.devices[0], true));
}

fn runs_out(venue: Venue, flags: &str, leave: fn(&mut Process)) {
    let mut table = Table::at_guests_turn(venue, &format!("--clock 0.1+0 {flags}"));
    leave(&mut table.seats[1]);
    let result = table.seats[0].result();
    assert!(result["record"].as_str().unwrap().contains("[Flagged \"1\"]"), "{result}");
}

#[test]
fn a_guest_cannot_stop_its_clock_by_leaving_or_by_being_stopped() {
    side_by_side([
        ("quits", || runs_out(Venue::Server, "", Process::quit)),
        ("stopped", || runs_out(Venue::Server, "", |guest| guest.signal("STOP"))),
        ("killed at a device", || runs_out(Venue::Device, "", Process::kill)),
        ("stopped behind a relay", || {
            runs_out(Venue::Device, &only_by(&Relay::on_loopback()), |guest| guest.signal("STOP"));
        }),
    ]);
}

/// Lets the guest's clock run, stops the holder by `signal`, and checks that `charged` seconds stay so.
fn restarts_after(seconds: u64, venue: Venue, signal: &str, charged: u64) {
    let mut table = Table::at_guests_turn(venue, "--clock 10+0");
    sleep(seconds);
    table.holder().signal(signal);
    table.holder().end();
    table.seats[1].quit();
    table.resume_holder();
    let left = table.resume(1, "").event("state")["time"][1].as_u64().unwrap();
    assert!(left <= (600 - charged) * 1000, "{left} ms are left");
}

#[test]
fn a_restart_gives_back_ten_seconds_at_most() {
    side_by_side([
        // Sooner than the time is recorded unasked.
        ("terminated device", || restarts_after(4, Venue::Device, "TERM", 1)),
        ("terminated server", || restarts_after(4, Venue::Server, "TERM", 1)),
        ("killed device", || restarts_after(13, Venue::Device, "KILL", 3)),
        ("killed server", || restarts_after(13, Venue::Server, "KILL", 3)),
    ]);
}

#[test]
fn a_server_that_is_restarted_again_and_again_still_ends_a_turn_timer() {
    let mut table = Table::at_guests_turn(Venue::Server, "--turn-timer 5");
    let has_moved = (0..12).any(|_| {
        sleep(3);
        table.holder().terminate();
        table.resume_holder();
        table.seats[1].catch_up().events("state").last().unwrap()["moves"] != 1
    });
    assert!(has_moved, "each restart gave the whole turn back");
}
