//! An invite to a table at which this device has a seat leads to that seat.

use std::net::UdpSocket;

use crate::background::invite_on_loopback;
use crate::driver::{CLIPBOARD, Ui};
use crate::labels::Labelled;
use crate::network::{hosting, seated, sow};
use crate::photographs::{Fit, shoot};

fn at_move_two() -> (Ui, Ui, String) {
    let host = hosting(&[]);
    let (invite, guest) = (invite_on_loopback(&host), seated(&host));
    host.tap("Start");
    sow(&host, "A");
    guest.wait_for("Your move");
    (host, guest, invite)
}

#[test]
fn a_link_a_paste_and_the_hosts_own_invite_each_lead_back_to_the_seat() {
    let (host, guest, invite) = at_move_two();
    let guest = guest.restart();
    guest.app.open_link(&invite);
    sow(&guest, "e");
    host.wait_for("Move 3");

    CLIPBOARD.set(invite.clone());
    let guest = guest.restart();
    guest.tap_all(&["Join a table", "Paste"]);
    guest.wait_for("Adé to move");

    let host = host.restart();
    host.app.open_link(&invite);
    sow(&host, "C");
    guest.wait_for("Move 4");
    assert_eq!([&host, &guest].map(|ui| ui.store().games().count()), [1, 1]);
}

#[test]
fn an_address_that_is_new_in_the_invite_is_tried_only_once_the_player_has_agreed() {
    let (host, guest, invite) = at_move_two();
    drop(host);
    let elsewhere = UdpSocket::bind("127.0.0.1:0").unwrap();
    elsewhere.set_nonblocking(true).unwrap();
    let is_called = || elsewhere.recv(&mut [0; 2048]).is_ok();
    let (at, rest) = (elsewhere.local_addr().unwrap(), invite.split_once('&').unwrap().1);
    let guest = guest.restart();
    guest.app.open_link(&format!("pipseed://join?at={at}&{rest}"));
    guest.wait_for("Use the new invite");
    assert!(guest.shows("Move 2") && !is_called());
    shoot(&guest, "net-new-invite", Fit::Scrolls);

    guest.tap("Use the new invite");
    guest.wait_for("may see your network address");
    guest.tap("Join");
    guest.wait_until("a call", is_called);
    guest.wait_for("Move 2");
    assert_eq!(guest.store().games().count(), 1);
}
