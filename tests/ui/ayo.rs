use pipseed_test_support::{OPENING, against_computer, jerin, people, vectors};
use slint::platform::Key;

use crate::driver::Ui;
use crate::labels::{Labelled, centre};
use crate::tables::{ALMOST_TIED, BIG_PIT, MUST_FEED};

pub fn wait_for_turn(ui: &Ui) {
    ui.wait_until("a turn", || !ui.live("Pit ").is_empty() || ui.shows("Rematch"));
}

pub fn sow(ui: &Ui, letter: &str) {
    ui.tap(&format!("Pit {letter}"));
    wait_for_turn(ui);
}

#[test]
fn two_people_set_up_and_play_a_recorded_game_with_north_first() {
    let ui = Ui::new();
    ui.tap_all(&["Play Ayò Ọlọ́pọ́n", "Person"]);
    ui.type_into("Name of player 1", "Adé");
    ui.type_into("Name of player 2", "Bọ́lá");
    ui.tap("Start");
    assert!(ui.shows("Adé, North, score 0") && ui.shows("Adé to move"));
    let vector = &vectors("ayo")[2];
    for letter in vector["record"].as_str().unwrap().lines().last().unwrap().split(' ') {
        sow(&ui, letter);
    }
    assert!(ui.shows("Bọ́lá wins") && ui.shows("Bọ́lá 28 · Adé 20"), "{:?}", ui.labels());
    ui.tap("Rematch");
    assert!(ui.pits() == [4; 12] && ui.shows("Bọ́lá to move"));
}

#[test]
fn seeds_arrive_one_at_a_time_and_a_resize_in_mid_move_changes_nothing() {
    let ui = Ui::playing(jerin(OPENING, people(2)));
    ui.tap("Pit A");
    let (mut last, mut drops) = (ui.pits(), 0);
    for frame in 0..400 {
        if frame % 7 == 0 {
            ui.resize([(780, 360), (320, 568)][frame % 2]);
        }
        ui.pass(30);
        let now = ui.pits();
        let arrived: u8 = now.iter().zip(&last).map(|(now, last)| now.saturating_sub(*last)).sum();
        assert!(arrived <= 1);
        (last, drops) = (now, drops + arrived);
    }
    assert_eq!((last, drops), (vec![2, 7, 1, 6, 1, 6, 6, 6, 0, 1, 6, 6], 26));
}

#[test]
fn a_tap_skips_to_the_end_of_the_turn_and_makes_no_move() {
    let ui = Ui::playing(jerin(OPENING, people(2)));
    ui.tap("Pit A");
    ui.tap("Pit a");
    assert!(ui.pits() == [2, 7, 1, 6, 1, 6, 6, 6, 0, 1, 6, 6] && ui.shows("Move 2"));
}

#[test]
fn holding_a_pit_previews_its_turn_and_letting_go_makes_no_move() {
    let ui = Ui::playing(jerin(OPENING, people(2)));
    let at = centre(&ui.control("Pit A"));
    ui.press(at);
    (0..3).for_each(|_| ui.pass(200));
    assert!(ui.shows("Ends at the ring, capturing nothing"), "{:?}", ui.labels());
    ui.release(at);
    assert!(ui.pits() == [4; 12] && ui.shows("Adé to move"));
}

#[test]
fn a_player_who_must_feed_is_told_so() {
    let ui = Ui::playing(jerin(MUST_FEED, people(2)));
    assert_eq!(ui.live("Pit "), ["Pit E", "Pit F"]);
    ui.tap("Pit A");
    assert!(ui.shows("You must give Bọ́lá seeds") && ui.shows("Move 1"));
}

#[test]
fn a_player_with_no_move_passes_by_themselves() {
    let ui = Ui::playing(jerin("8-0-0-0-0-1-3-0-0-0-0-0-20-16-S", people(2)));
    sow(&ui, "F");
    assert!(ui.shows("Bọ́lá has no move, and passes") && ui.shows("Adé, South, score 24"));
    assert_eq!(ui.live("Pit "), ["Pit A"]);
}

#[test]
fn a_pit_of_38_seeds_is_shown_and_sown() {
    let ui = Ui::playing(jerin(BIG_PIT, people(2)));
    assert_eq!(ui.pits()[0], 38);
    ui.tap("Pit A");
    assert!(ui.shows("38 seeds in hand"));
    wait_for_turn(&ui);
    assert!(ui.pits()[0] < 38 && !ui.shows("in hand"));
}

#[test]
fn a_tie_is_called_a_tie() {
    let ui = Ui::playing(jerin(ALMOST_TIED, people(2)));
    sow(&ui, "D");
    assert!(ui.shows("It’s a tie") && ui.shows("Adé 24 · Bọ́lá 24"));
}

#[test]
fn undo_takes_back_the_reply_too_and_is_safe_at_any_moment() {
    let ui = Ui::playing(jerin(OPENING, against_computer()));
    for frames in [0, 1, 5, 40, 200] {
        ui.tap("Pit A");
        (0..frames).for_each(|_| ui.pass(100));
        ui.tap("Undo");
        if frames == 0 {
            ui.tap("Go on unrated");
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
        (0..20).for_each(|_| ui.pass(300));
        assert!(ui.pits() == [4; 12] && ui.shows("Your move") && ui.live("Undo").is_empty());
    }
}

#[test]
fn back_or_a_new_game_in_mid_move_loses_nothing_and_disturbs_nothing() {
    let ui = Ui::playing(jerin(OPENING, against_computer()));
    ui.tap("Pit A");
    ui.key(Key::Escape);
    ui.tap("Continue");
    ui.wait_for("Menu");
    wait_for_turn(&ui);
    assert!(ui.shows("Move 3"));
    ui.tap(&ui.live("Pit ")[0]);
    for label in ["Menu", "New game", "Start"] {
        ui.tap(label);
    }
    (0..20).for_each(|_| ui.pass(300));
    assert!(ui.pits() == [4; 12] && ui.shows("Move 1"));
}

#[test]
fn the_keyboard_alone_starts_a_game_and_sows() {
    let ui = Ui::with_saved([jerin(OPENING, people(2))]);
    ui.key(Key::Tab);
    ui.key(Key::Return);
    ui.wait_for("Menu");
    ui.key('1');
    ui.key(Key::Space);
    assert_eq!(ui.pits(), [2, 7, 1, 6, 1, 6, 6, 6, 0, 1, 6, 6]);
}

#[test]
fn resigning_asks_first_and_then_ends_the_game() {
    let ui = Ui::playing(jerin(OPENING, against_computer()));
    for label in ["Menu", "Resign", "Yes, resign"] {
        ui.tap(label);
    }
    assert!(ui.shows("Erin wins") && ui.shows("Adé resigned.") && ui.live("Pit ").is_empty());
}
