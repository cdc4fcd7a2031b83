//! Everyone is told when the turn timer moves, and a clock stands still while its host does.

use pipseed_net::{HostConfig, Hosting, Session, Update};
use pipseed_rules::games::Start;
use pipseed_rules::table::TimeControl;
use pipseed_session::{Announcement, Command};
use pipseed_store::Store;
use pipseed_test_support::{OPENING, against_computer, jerin, people, seat};

use crate::driver::Ui;
use crate::labels::{Labelled, centre};
use crate::network::{ask_to_join, hosting, seated};
use crate::photographs::{Fit, shoot};

#[test]
fn on_one_device_the_timers_move_is_told() {
    let alone = (against_computer(), "Your time ran out, so the computer moved for you.");
    for (players, words) in [alone, (people(2), "ran out of time, so the computer made that move.")]
    {
        let ui = Ui::playing(jerin(OPENING, players).timed("30".parse().ok()).unwrap());
        ui.pass(30_000);
        ui.wait_until("the timer's move", || ui.pits() != [4; 12]);
        assert!(ui.shows(words), "{:?}", ui.labels());
        shoot(&ui, "timer-moved", Fit::Scrolls);
    }
}

#[test]
fn a_guest_is_told_of_the_timers_move_for_either_seat_and_of_its_own_that_came_too_late() {
    let (folder, (sender, updates)) = (tempfile::tempdir().unwrap(), std::sync::mpsc::channel());
    let start = Start::usual("jerin".parse().unwrap(), 2);
    let time: Option<TimeControl> = Some("2".parse().unwrap());
    let config = HostConfig { port: 0, time, ..HostConfig::new(start, "Adé".parse().unwrap()) };
    let host = Session::host(config, Store::at(folder.path()), move |it| _ = sender.send(it));
    let Ok(Update::Status(status)) = updates.recv() else { panic!("no table") };
    let Hosting { port, code, .. } = status.hosting.unwrap();
    let guest = ask_to_join(&format!("127.0.0.1:{}", port.unwrap()), &code.to_string());
    guest.wait_for("Waiting for the host to start");
    host.send(Command::Start);
    guest.wait_for("Adé ran out of time, so the computer made that move.");
    guest.wait_for("Your time ran out, so the computer moved for you.");

    // The window hears nothing more until it has been tapped, so it still offers the move.
    guest.wait_until("its turn", || guest.shows("Your move") && !guest.live("Pit ").is_empty());
    let pit = centre(&guest.topmost(&guest.live("Pit ")[0]));
    updates.try_iter().for_each(drop);
    updates.iter().find(|update| {
        matches!(update, Update::Announced(Announcement::TimerMoved(moved, _)) if *moved == seat(1))
    });
    drop(host);
    guest.take_the_hand_away();
    guest.touch(pit);
    guest.wait_for("Your move came too late. The computer had moved for you.");
}

#[test]
fn a_guests_clock_stands_still_while_the_host_is_away() {
    let host = hosting(&["30 s a turn"]);
    let guest = seated(&host);
    host.tap("Start");
    guest.wait_without_time("Menu");
    drop(host);
    guest.wait_without_time("The host has left.");
    guest.pass(1000);
    let before = guest.labels();
    guest.pass(10_000);
    assert_eq!(guest.labels(), before);
}
