//! Two people on one device: who resigns, who agrees, and whose tiles show.

use pipseed_rules::dominoes::{self, Variant};
use pipseed_rules::games::Start;
use pipseed_rules::table::Table;
use pipseed_test_support::{OPENING, against_computer, jerin, people, rng, seat, step};

use crate::dominoes::hand;
use crate::driver::Ui;
use crate::labels::Labelled;
use crate::network::seated;
use crate::photographs::{Fit, shoot};
use crate::setup::fill_seat;
use crate::tables::after;

/// Draw for Adé, Bọ́lá and the computer, with Adé to lead.
fn draw_for_three() -> Table {
    let rules = dominoes::Rules {
        variant: Variant::Draw,
        players: 3,
        options: Default::default(),
        target: Some(100),
    };
    let start = dominoes::Start { lead: Some(seat(0)), ..dominoes::Start::new(rules) };
    let players = [people(2), vec![against_computer().remove(1)]].concat();
    let mut table = Table::new(Start::Dominoes(start), players).unwrap();
    step(&mut table, &mut rng(1));
    table
}

fn stays_covered_until_asked(ui: &Ui, name: &str) {
    ui.wait_until("the cover", || {
        assert_eq!(hand(ui), [""; 0]);
        ui.shows(&format!("Pass the device to {name}"))
    });
    ui.tap("Show my tiles");
    assert!(hand(ui).len() >= 7);
}

#[test]
fn when_one_of_two_people_resigns_the_others_hand_stays_covered() {
    let ui = Ui::playing(draw_for_three());
    ui.tap("Show my tiles");
    ui.tap_all(&["Menu", "Resign", "Adé resigns"]);
    stays_covered_until_asked(&ui, "Bọ́lá");

    let ui = ui.restart();
    ui.tap("Continue");
    stays_covered_until_asked(&ui, "Bọ́lá");
}

#[test]
fn that_holds_on_a_device_that_hosts_a_guest_too() {
    let host = Ui::new();
    host.tap("Host a table");
    host.type_into("Name of player 1", "Adé");
    host.tap_all(&["More", "Dominoes", "3 players"]);
    fill_seat(&host, 2, "Person");
    host.tap_all(&["Adé", "Open the table"]);
    let _guest = seated(&host);
    host.wait_until("a full table", || host.live("Start").len() == 1);
    host.tap("Start");
    host.wait_for("Pass the device to Adé");
    host.tap_all(&["Menu", "Resign", "Adé resigns"]);
    stays_covered_until_asked(&host, "Player 2");
}

#[test]
fn either_person_can_resign_whoever_is_to_move() {
    for (name, winner) in [("Adé", "Bọ́lá wins"), ("Bọ́lá", "Adé wins")] {
        let ui = Ui::playing(after(jerin(OPENING, people(2)), "A"));
        ui.tap_all(&["Menu", "Resign"]);
        assert_eq!(ui.live(name), [format!("{name} resigns")]);
        ui.tap(&format!("{name} resigns"));
        ui.wait_for(winner);
    }
}

#[test]
fn the_sheet_for_resigning_does_not_change_while_a_move_is_shown() {
    let ui = Ui::playing(draw_for_three().timed(Some("15".parse().unwrap())).unwrap());
    ui.tap_all(&["Show my tiles", "Menu", "Resign"]);
    let sheet = || ui.labels().into_iter().skip_while(|it| it != "Resign?").collect::<Vec<_>>();
    let opened = sheet();
    ui.wait_for("Pass the device to Bọ́lá");
    assert_eq!(sheet(), opened);
    shoot(&ui, "resign-shared", Fit::Scrolls);
}

#[test]
fn a_game_is_ended_by_agreement_only_once_both_have_agreed() {
    let ui = Ui::playing(after(jerin(OPENING, people(2)), "A"));
    ui.tap_all(&["Menu", "Offer to end"]);
    assert!(!ui.shows("If the other player agrees") && ui.live("End the game").is_empty());
    ui.tap("Bọ́lá agrees");
    assert!(ui.live("End the game").is_empty());
    ui.tap_all(&["Close", "Menu", "Offer to end", "Adé agrees"]);
    assert!(ui.live("End the game").is_empty(), "an agreement does not outlast its sheet");
    ui.tap_all(&["Bọ́lá agrees", "End the game"]);
    ui.wait_for("The players agreed to end.");
}
