//! What a guest is told, and can do, while the host is away.

use std::net::UdpSocket;
use std::rc::Rc;

use crate::background::{invite_on_loopback, wait_for_notice};
use crate::device::attach;
use crate::driver::Ui;
use crate::labels::Labelled;
use crate::network::{address, hosting, seated};
use crate::photographs::{Fit, SIZES, intersection, rect_of, shoot};
use crate::waiting::{asks_for_a_move, at_the_guests_turn};

const LEFT: &str = "The host has left. Ask them to open the table again.";
const RESIGNING: &str = "Your resignation is waiting to be sent";

fn port_of(host: &Ui) -> u16 {
    address(host).rsplit(':').next().unwrap().parse().unwrap()
}

#[test]
fn a_newcomer_waits_for_a_sleeping_host_and_can_cancel() {
    let host = hosting(&[]);
    let (invite, port) = (invite_on_loopback(&host), port_of(&host));
    let host = host.restart();
    let silence = UdpSocket::bind(("127.0.0.1", port)).unwrap();
    let guest = Ui::new();
    guest.app.open_link(&invite);
    guest.tap("Join");
    assert_eq!(guest.live("Cancel"), ["Cancel"], "{:?}", guest.labels());
    guest.tap_all(&["Cancel", "Join"]);
    guest.wait_for("Waiting for the table…");
    assert!(guest.shows("The host isn’t answering. Ask them to go back to Pipseed."));
    shoot(&guest, "net-join-waiting", Fit::Scrolls);
    assert_eq!(guest.store().games().count(), 0);

    drop(silence);
    host.tap("Continue");
    host.wait_for("Your table");
    guest.wait_for("Waiting for the host to start");
}

#[test]
fn the_host_has_left_covers_no_card_and_stands_beside_no_bare_your_move() {
    let (host, guest) = at_the_guests_turn();
    let phone = attach(&guest);
    drop(host);
    guest.wait_for(LEFT);
    assert!(!asks_for_a_move(&guest) && guest.shows("You can move"), "{:?}", guest.labels());
    assert!(!wait_for_notice(&guest, &phone, "The host has left."));
    shoot(&guest, "net-host-left", Fit::Whole);
    for size in SIZES {
        guest.resize(size);
        guest.settle();
        let rect = |text: &str| {
            let found = guest.elements().into_iter().find(|(label, _)| label.starts_with(text));
            rect_of(&found.unwrap_or_else(|| panic!("no {text} at {size:?}")).1)
        };
        let [left, top, right, bottom] = intersection(rect(LEFT), rect("Adé, "));
        assert!(right <= left || bottom <= top, "{size:?}");
    }
}

#[test]
fn a_guest_resigns_while_the_host_is_away_and_it_is_delivered_when_the_game_is_opened() {
    let (host, guest) = at_the_guests_turn();
    let host = host.restart();
    guest.wait_for(LEFT);
    guest.tap_all(&["Menu", "Resign", "Yes, resign"]);
    guest.wait_for(RESIGNING);
    shoot(&guest, "net-resigning", Fit::Whole);
    let guest = guest.restart();
    assert!(!guest.shows("Continue"));
    guest.tap("Games");
    guest.wait_for(RESIGNING);

    host.tap("Continue");
    host.wait_for("Menu");
    guest.tap(&guest.listed(1)[0]);
    guest.wait_for("Adé wins");
    host.wait_for("You win");
}

#[test]
fn a_guest_in_a_lobby_is_told_of_another_table_at_the_address_and_can_leave() {
    let host = hosting(&[]);
    let (guest, port) = (seated(&host), port_of(&host));
    drop(host);
    guest.wait_for(LEFT);
    shoot(&guest, "lobby-host-left", Fit::Scrolls);
    let other = Ui::on_port(Rc::new(tempfile::tempdir().unwrap()), port);
    other.tap_all(&["Host a table", "Open the table"]);
    guest.wait_for("Another table is at that address now. Ask the host for a new invite.");
    guest.tap("Leave the table");
    assert!(guest.shows("Host a table"));
}
