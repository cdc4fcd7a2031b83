//! What each seat is told when a turn timer moves, or when a guest cannot save.

use std::net::Ipv4Addr;
use std::sync::atomic::Ordering::Relaxed;

use pipseed_test_support::proxy::Proxy;

use crate::table::{Table, Venue, invite_at, until};

#[test]
fn every_seat_is_told_of_the_timers_move() {
    let mut table = Table::open(Venue::Device, "block --players 3 --turn-timer 1");
    (0..2).for_each(|_| _ = table.join());
    for seat in &mut table.seats {
        seat.state_after(2);
    }
    let told: Vec<_> = table.seats.iter().map(|it| it.events("timer").first().cloned()).collect();
    assert!(told.iter().all(|event| event.is_some() && *event == told[0]), "{told:?}");
}

#[test]
fn a_seat_that_was_away_is_told_of_the_timers_move_on_its_return() {
    let mut table = Table::at_guests_turn(Venue::Device, "--turn-timer 3");
    table.seats[1].quit();
    table.seats[0].state_after(2);
    table.resume(1, "").event("state");
    let told = table.seats[1].events("timer").into_iter().find(|event| event["seat"] == 1);
    assert!(told.is_some(), "{:?}", table.seats[1].printed);
    until(|| table.seats[0].catch_up().events("timer").contains(told.as_ref().unwrap()));
}

#[test]
fn a_move_that_came_too_late_is_refused() {
    loop {
        let mut table = Table::open(Venue::Device, "oware --turn-timer 4");
        let port = table.open["port"].as_u64().unwrap().try_into().unwrap();
        let proxy = Proxy::clear((Ipv4Addr::LOCALHOST, port).into());
        table.seats[0].write("A");
        table.join_by(&invite_at(&table.open, &proxy.address.to_string())).state_after(1);
        proxy.cut.store(true, Relaxed);
        table.seats[1].write("a");
        // If the timer chose the same move, there is nothing to refuse.
        if table.seats[0].state_after(2)["pits"][6] == 0 {
            continue;
        }
        table.seats[0].write("B");
        proxy.cut.store(false, Relaxed);
        table.seats[1].state_after(3);
        let refusals = table.seats[1].events("refused");
        assert!(
            refusals.len() == 1 && refusals[0].to_string().contains("too late"),
            "{refusals:?}"
        );
        return;
    }
}

#[test]
fn a_guest_who_cannot_save_still_moves_and_is_not_told_that_play_waits() {
    let mut table = Table::at_guests_turn(Venue::Device, "--clock 10+0");
    let _unblock = table.block_disk(1);
    table.seats[0].write("B");
    table.seats[1].write("a\nb");
    let warning = table.seats[1].message("warning");
    assert!(warning.contains("moves and clocks go on"), "{warning}");
    table.states_after(4);
    assert_eq!(table.seats[1].events("waiting").len(), 0);
}
