//! Getting a deleted game back.

use std::fs::File;
use std::time::{Duration, SystemTime};

use pipseed_test_support::{OPENING, jerin, people};

use crate::driver::Ui;
use crate::labels::Labelled;
use crate::photographs::{Fit, shoot};
use crate::tables::{after, no_sixes};

const JERIN: &str = "Jerin, Adé, Bọ́lá";
const DRAW: &str = "Draw, with Erin";

/// Both of two games have been deleted, and the app started again.
fn after_deleting() -> Ui {
    let ui = Ui::with_saved([after(jerin(OPENING, people(2)), "A"), no_sixes(0, "")]);
    ui.tap("Games");
    for (left, game) in [(2, JERIN), (1, DRAW)] {
        ui.listed(left);
        ui.tap(&format!("Delete {game}"));
    }
    ui.restart()
}

fn open_the_list(ui: &Ui, count: usize) {
    ui.tap("Games");
    ui.wait_for("No games yet");
    assert_eq!(ui.live("Deleted games"), ["Deleted games"]);
    ui.tap("Deleted games");
    ui.wait_until("the deleted games", || ui.live("Put back ").len() == count);
}

#[test]
fn a_deleted_game_is_listed_after_a_restart_and_can_be_put_back() {
    let ui = after_deleting();
    open_the_list(&ui, 2);
    assert!(ui.shows("Kept for 30 more days"));
    shoot(&ui, "deleted-games", Fit::Scrolls);
    ui.tap(&format!("Put back {JERIN}"));
    ui.wait_until("one left", || ui.live("Put back ") == [format!("Put back {DRAW}")]);
    ui.tap("Back");
    ui.tap(&ui.listed(1)[0]);
    ui.wait_for("Move 2");
}

#[test]
fn a_deleted_game_goes_after_30_days_or_when_the_player_confirms_it() {
    let ui = after_deleting();
    let files = ui.folder.path().join("games").read_dir().unwrap().map(|it| it.unwrap().path());
    let deleted = files.filter(|path| path.extension().unwrap() == "deleted");
    for (path, hours) in deleted.zip([30 * 24 - 1, 30 * 24 + 1]) {
        let then = SystemTime::now() - Duration::from_secs(hours * 3600);
        File::options().write(true).open(path).unwrap().set_modified(then).unwrap();
    }
    let ui = ui.restart();
    open_the_list(&ui, 1);
    assert!(ui.shows("Kept for 1 more day"));
    ui.tap_all(&["Remove all for good", "Close"]);
    assert_eq!(ui.live("Put back ").len(), 1);
    ui.tap_all(&["Remove all for good", "Yes, remove them"]);
    ui.wait_for("No deleted games");
    let ui = ui.restart();
    let files = ui.folder.path().join("games").read_dir().unwrap().map(|it| it.unwrap().path());
    assert_eq!(files.filter(|path| path.extension().unwrap() == "deleted").count(), 0);
}
