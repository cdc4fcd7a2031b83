//! Settings that can't be read, for a while or for good.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::driver::Ui;
use crate::labels::Labelled;

fn file(ui: &Ui) -> PathBuf {
    ui.folder.path().join("settings.json")
}

fn saved(ui: &Ui) -> Value {
    serde_json::from_slice(&fs::read(file(ui)).unwrap()).unwrap()
}

fn opened_with(text: &str) -> Ui {
    let ui = Ui::new();
    fs::write(file(&ui), text).unwrap();
    ui.restart()
}

fn is_on(ui: &Ui, switch: &str) -> bool {
    ui.control(switch).accessible_checked().unwrap()
}

#[test]
fn one_setting_that_cannot_be_read_costs_no_other() {
    let text = json!({
        "format": 1, "speed": "warp", "sound": false, "usual_relays": false,
        "progress": ["Jerin step 1", 7, "Jerin step 2"],
    });
    let ui = opened_with(&text.to_string());
    ui.tap_all(&["Settings", "Coloured pips"]);
    let ui = ui.restart();
    let saved = saved(&ui);
    assert_eq!([&saved["sound"], &saved["usual_relays"]], [false, false]);
    assert_eq!(saved["progress"], json!(["Jerin step 1", "Jerin step 2"]));
    assert_eq!((&saved["speed"], &saved["coloured_pips"]), (&json!("normal"), &json!(true)));
}

#[test]
fn a_file_that_is_cut_short_keeps_what_it_has_and_turns_no_relay_on() {
    let text = r#"{"format":1,"sound":false,"usual_rel"#;
    let ui = opened_with(text);
    assert!(!ui.shows("EOF"), "{:?}", ui.labels());
    assert!(ui.shows("Some of your settings couldn’t be read"), "{:?}", ui.labels());
    let saved = saved(&ui);
    assert_eq!([&saved["sound"], &saved["usual_relays"]], [false, false]);
    let files = fs::read_dir(ui.folder.path()).unwrap().map(|it| fs::read(it.unwrap().path()));
    assert!(files.flatten().any(|bytes| bytes == text.as_bytes()), "the old file is kept");
}

#[cfg(unix)]
#[test]
fn a_passing_error_resets_nothing_and_what_was_changed_meanwhile_is_kept_too() {
    let ui = Ui::new();
    let drive = ui.folder.path().join("drive");
    // A link to a drive that is not there yet stops root too, which permissions would not.
    std::os::unix::fs::symlink(drive.join("settings.json"), file(&ui)).unwrap();
    let ui = ui.restart();
    ui.tap_all(&["Settings", "Coloured pips"]);
    assert!(!is_on(&ui, "Use the usual relays") && ui.shows("Can’t read your settings"));

    fs::create_dir(&drive).unwrap();
    let text = json!({"format": 1, "sound": false, "progress": ["Jerin step 1"]});
    fs::write(drive.join("draft"), text.to_string()).unwrap();
    fs::rename(drive.join("draft"), drive.join("settings.json")).unwrap();
    ui.wait_until("the settings", || !ui.shows("Can’t read your settings"));
    assert!(is_on(&ui, "Use the usual relays"));
    ui.tap_all(&["Play", "Settings"]);
    assert!(!is_on(&ui, "Sounds") && is_on(&ui, "Coloured pips"));
    let saved = saved(&ui.restart());
    assert_eq!([&saved["sound"], &saved["coloured_pips"]], [false, true]);
    assert_eq!(saved["progress"], json!(["Jerin step 1"]));
}
