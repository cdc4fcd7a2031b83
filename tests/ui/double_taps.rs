//! A second tap does not act on whatever the first has put under the finger.

use std::rc::Rc;

use pipseed_rules::dominoes::Variant;
use pipseed_rules::table::Table;
use pipseed_store::Store;
use pipseed_test_support::{OPENING, against_computer, draw_table, jerin, people};
use serde_json::{Value, json};
use slint::LogicalPosition;
use tempfile::TempDir;

use crate::dominoes::{hand, lay};
use crate::driver::Ui;
use crate::labels::{Labelled, centre};
use crate::photographs::{intersection, rect_of};
use crate::tables::{HANDS, about_to_end, after, is_out, no_sixes};

pub const SPEEDS: [&str; 4] = ["off", "fast", "normal", "slow"];
const GAPS: [u64; 2] = [150, 250];

/// Changes it in the settings' file, for the next start.
pub fn set_speed(folder: &TempDir, speed: &str) {
    let fresh = json!({ "speed": speed });
    let change = |mut saved: Value| {
        saved.as_object_mut().unwrap().remove("format");
        saved["speed"] = speed.into();
        saved
    };
    Store::at(folder.path()).update_settings(&fresh, change).unwrap();
}

fn at_speed(speed: &str, tables: impl IntoIterator<Item = Table>) -> Ui {
    let folder = Rc::clone(&Ui::with_saved(tables).folder);
    set_speed(&folder, speed);
    Ui::at(folder)
}

fn continued(speed: &str, table: Table) -> Ui {
    let ui = at_speed(speed, [table]);
    ui.tap("Continue");
    ui.wait_for("Menu");
    ui
}

/// Lets `milliseconds` go by in frames.
fn frames(ui: &Ui, milliseconds: u64) {
    (0..milliseconds / 25).for_each(|_| ui.pass(25));
}

/// Waits, a frame at a time, for a control whose label is `wanted` to overlap `rect`.
fn overlap(ui: &Ui, rect: [f32; 4], wanted: impl Fn(&str) -> bool) -> LogicalPosition {
    for _ in 0..6000 {
        let controls = ui.elements().into_iter().filter(|(label, _)| wanted(label));
        let mut shared = controls.map(|(_, control)| intersection(rect, rect_of(&control)));
        if let Some([left, top, right, bottom]) =
            shared.find(|[left, top, right, bottom]| right - left > 4.0 && bottom - top > 4.0)
        {
            return LogicalPosition::new(left.midpoint(right), top.midpoint(bottom));
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
        ui.pass(25);
    }
    panic!("nothing wanted came to {rect:?} among {:?}", ui.labels());
}

/// Taps `first` at a spot where a rehearsal saw a `second` control come, and again `gap` after it has.
fn double_tapped(
    scene: impl Fn() -> Ui,
    first: &str,
    second: impl Fn(&str) -> bool,
    gap: u64,
) -> (Ui, LogicalPosition) {
    let rehearsal = scene();
    let rect = rect_of(&rehearsal.control(first));
    rehearsal.tap(first);
    let spot = overlap(&rehearsal, rect, &second);

    let ui = scene();
    ui.settle();
    ui.touch(spot);
    overlap(&ui, [spot.x - 3.0, spot.y - 3.0, spot.x + 3.0, spot.y + 3.0], second);
    frames(&ui, gap);
    ui.touch(spot);
    (ui, spot)
}

fn every_timing() -> impl Iterator<Item = (&'static str, u64)> {
    SPEEDS.into_iter().zip(GAPS.into_iter().cycle()).chain([("off", GAPS[1])])
}

fn was_helped(ui: Ui) -> bool {
    assert!(!ui.shows("be rated"), "{:?}", ui.labels());
    ui.restart().store().games().any(|(_, save)| save.unwrap().helped)
}

/// Adé is to move, and the 6-5 in the middle of her hand has one place to go.
fn passed_around() -> Table {
    let hands = ["2-1 1-0 3-3 6-5 4-3 5-4 4-1", HANDS[1]];
    after(draw_table(hands, "", "", people(2)), "6-6")
}

#[test]
fn a_double_tap_on_a_tile_does_not_show_the_next_hand() {
    for (speed, gap) in every_timing() {
        let uncovered = || {
            let ui = continued(speed, passed_around());
            ui.tap("Show my tiles");
            ui
        };
        let (ui, spot) = double_tapped(uncovered, "Tile 6-5", |it| it == "Show my tiles", gap);
        assert!(hand(&ui).is_empty(), "{speed}, {gap} ms");
        frames(&ui, 400);
        ui.touch(spot);
        assert_eq!(hand(&ui).join(" "), "5-5 4-4 5-2 2-0 3-0 1-1", "a moment later it counts");
    }
}

#[test]
fn a_double_tap_on_show_my_tiles_lays_no_tile() {
    for (speed, gap) in every_timing() {
        let covered = || continued(speed, passed_around());
        let (ui, _) = double_tapped(covered, "Show my tiles", |it| it == "Tile 6-5", gap);
        ui.settle();
        assert_eq!(hand(&ui).len(), 7, "{speed}, {gap} ms");
    }
}

#[test]
fn a_double_tap_on_a_bin_deletes_one_game_though_the_next_is_listed_alike() {
    let ui = Ui::with_saved(["A", "B", "C"].map(|pit| after(jerin(OPENING, people(2)), pit)));
    ui.tap("Games");
    ui.listed(3);
    let bins = ui.elements().into_iter().filter(|(label, _)| label.starts_with("Delete Jerin"));
    let spot = bins.map(|(_, bin)| centre(&bin)).next().unwrap();
    ui.touch(spot);
    ui.wait_without_time("Game deleted");
    while ui.live("Open ").len() != 2 {
        ui.pass(0);
    }
    frames(&ui, 200);
    ui.touch(spot);
    assert_eq!(ui.restart().store().games().count(), 2);
}

#[test]
fn a_double_tap_on_continue_sows_no_pit() {
    for (speed, gap) in every_timing() {
        let home = || at_speed(speed, [jerin(OPENING, against_computer())]);
        let own_pit = |label: &str| ('A'..='F').any(|pit| label == format!("Pit {pit}"));
        let (ui, _) = double_tapped(home, "Continue", own_pit, gap);
        ui.settle();
        assert_eq!(ui.pits(), [4; 12], "{speed}, {gap} ms");
    }
}

#[test]
fn a_double_tap_on_start_or_next_hand_takes_no_hint() {
    let setting_up = || {
        let ui = Ui::new();
        ui.tap("Play Ayò Ọlọ́pọ́n");
        ui
    };
    assert!(!was_helped(double_tapped(setting_up, "Start", |it| it == "Hint", 150).0));

    let (table, last) = about_to_end(Variant::Draw, against_computer(), is_out);
    let between_hands = || {
        let ui = continued("off", table.clone());
        lay(&ui, last);
        ui.wait_for("Next hand");
        ui
    };
    // A hint can be had only after a deal that gives the player the lead.
    for gap in GAPS.repeat(3) {
        assert!(!was_helped(double_tapped(between_hands, "Next hand", |it| it == "Hint", gap).0));
    }
}

#[test]
fn a_double_tap_on_a_home_card_keeps_the_rule_set() {
    let (ui, _) = double_tapped(Ui::new, "Play Ayò Ọlọ́pọ́n", |it| it == "Oware Abapa", 200);
    ui.tap("Start");
    ui.wait_for("Menu");
    assert!(ui.shows("Jerin"), "{:?}", ui.labels());
}

#[test]
fn a_double_tap_that_closes_a_sheet_does_not_reach_the_board_behind_it() {
    let ui = Ui::playing(jerin(OPENING, against_computer()));
    let spot = centre(&ui.control("Pit F"));
    ui.tap_all(&["Menu", "Resign"]);
    ui.settle();
    ui.touch(spot);
    assert!(!ui.shows("Resign?"));
    frames(&ui, 200);
    ui.touch(spot);
    ui.settle();
    assert_eq!(ui.pits(), [4; 12]);
}

#[test]
fn quick_taps_on_controls_that_were_there_all_count() {
    let quickly = |ui: &Ui, labels: &[&str]| {
        ui.settle();
        for spot in labels.iter().map(|label| centre(&ui.control(label))).collect::<Vec<_>>() {
            ui.touch(spot);
            frames(ui, 100);
        }
    };
    for speed in SPEEDS {
        let ui = continued(speed, no_sixes(0, ""));
        quickly(&ui, &["Draw"; 3]);
        assert_eq!(hand(&ui).len(), 10, "{speed}");
    }

    let ui = Ui::new();
    ui.tap_all(&["Join a table", "Code"]);
    quickly(&ui, &["Key 1", "Key 1", "Key 4", "Key 7", "Key 4"]);
    assert_eq!(ui.topmost("Code").accessible_value().unwrap(), "11474");

    let ui = Ui::playing(after(jerin(OPENING, people(2)), "A e C a"));
    ui.key(slint::platform::Key::LeftArrow);
    quickly(&ui, &["Previous move"; 3]);
    assert_eq!(ui.pits(), [4; 12]);
}
