//! A network table on a phone whose app is out of sight.

use pipseed::platform::DeviceEvent;

use crate::device::{Phone, attach};
use crate::driver::Ui;
use crate::labels::Labelled;
use crate::network::{address, hosting, label_after, playing_ayo, seated, sow};

const MINUTE: u64 = 60_000;

pub fn invite_on_loopback(host: &Ui) -> String {
    let (phone, address) = (attach(host), address(host));
    host.tap("Share the invite");
    format!("pipseed://join?at={address}&{}", phone.shared.take().split_once('&').unwrap().1)
}

/// Waits for the notification to say this, and returns whether it sounds.
/// The clock stands still meanwhile, so that the table does not go idle.
pub fn wait_for_notice(ui: &Ui, phone: &Phone, text: &str) -> bool {
    let said = || phone.notice.borrow().clone().filter(|notice| notice.text == text);
    for _ in 0..60_000 {
        ui.pass(0);
        if let Some(notice) = said() {
            return notice.urgent;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("never saw {text} in {:?}", phone.notice);
}

#[test]
fn a_shared_invite_opens_the_table_while_its_host_is_still_away_sending_it() {
    let host = hosting(&[]);
    let (invite, code) = (invite_on_loopback(&host), label_after(&host, "Code "));
    host.app.set_visible(false);
    let guest = Ui::new();
    guest.app.open_link(&invite);
    guest.tap("Join");
    guest.wait_for("Waiting for the host to start");
    host.app.set_visible(true);
    host.wait_for("Remove Guest");
    assert_eq!(label_after(&host, "Code "), code);
}

#[test]
fn an_idle_game_is_closed_and_mends_itself_when_either_phone_comes_back() {
    let (host, guest) = playing_ayo();
    guest.app.set_visible(false);
    guest.pass(10 * MINUTE);
    host.wait_for("is away");
    sow(&host, "A");
    guest.app.set_visible(true);
    guest.wait_for("Your move");
    host.app.set_visible(false);
    host.pass(30 * MINUTE);
    guest.wait_for("The host has left.");
    host.app.set_visible(true);
    sow(&guest, "e");
    host.wait_for("Move 3");
}

#[test]
fn the_notification_follows_the_table_and_sounds_only_out_of_sight_for_the_players_own_turn() {
    let host = hosting(&[]);
    let phone = attach(&host);
    let guest = seated(&host);
    assert!(!wait_for_notice(&host, &phone, "Bọ́lá has joined") && phone.asked_to_notify.get());
    assert_eq!(phone.notice.borrow().as_ref().unwrap().title, "Your table · Jerin");
    host.tap("Start");
    sow(&host, "A");
    guest.wait_for("Your move");
    host.app.set_visible(false);
    assert!(!wait_for_notice(&host, &phone, "Bọ́lá to move"));
    sow(&guest, "e");
    assert!(wait_for_notice(&host, &phone, "Your move"));

    host.app.receive(DeviceEvent::LeaveTable);
    assert!(phone.notice.borrow().is_none());
    guest.wait_for("The host has left.");
    host.app.set_visible(true);
    host.wait_for("Continue");
}

#[test]
fn a_hosts_table_stays_open_for_half_an_hour_from_the_last_move() {
    let (host, guest) = playing_ayo();
    let phone = attach(&host);
    sow(&host, "A");
    guest.wait_for("Your move");
    host.pass(60 * MINUTE);
    host.app.set_visible(false);
    host.pass(20 * MINUTE);
    sow(&guest, "e");
    wait_for_notice(&host, &phone, "Your move");
    host.pass(29 * MINUTE);
    assert!(phone.notice.borrow().is_some());
    host.pass(MINUTE);
    assert!(phone.notice.borrow().is_none());
}

#[test]
fn the_invite_to_a_table_does_not_unseat_those_already_at_it() {
    let host = hosting(&[]);
    let message = format!("Come! {}", invite_on_loopback(&host));
    let guest = Ui::new();
    guest.app.receive(DeviceEvent::Shared(message.clone()));
    guest.tap("Join");
    guest.wait_for("Waiting for the host to start");
    for ui in [&host, &guest] {
        ui.app.receive(DeviceEvent::Shared(message.clone()));
    }
    host.wait_for("Remove Guest");
    assert!(guest.shows("Waiting for the host to start"));
}

#[test]
fn a_guest_who_is_turned_away_keeps_nothing_running() {
    let (host, guest) = (hosting(&[]), Ui::new());
    let phone = attach(&guest);
    let invite = invite_on_loopback(&host);
    guest.app.open_link(&format!("{}key={}", invite.split_once("key=").unwrap().0, "0".repeat(64)));
    guest.tap("Join");
    assert!(phone.notice.borrow().is_some());
    guest.wait_for("That invite is no longer good");
    assert!(phone.notice.borrow().is_none() && !phone.asked_to_notify.get());
}
