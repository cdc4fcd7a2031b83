//! What the app does for a phone, against a stand-in that notes what it is asked.

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::rc::Rc;

use pipseed::internals::platform::{Access, Device, Surroundings};

use crate::ayo::wait_for_turn;
use crate::driver::Ui;
use crate::labels::Labelled;
use crate::network::{address, hosting, label_after, playing_ayo, sow};
use crate::support::people;
use crate::tables::{OPENING, after, against_computer, jerin};

#[derive(Clone, Default)]
pub struct Phone {
    shared: Rc<RefCell<String>>,
    awake: Rc<Cell<bool>>,
    hearing: Rc<Cell<bool>>,
    ticks: Rc<Cell<u32>>,
    /// The name offered in each picker that was opened.
    pickers: Rc<RefCell<Vec<Option<String>>>>,
}

impl Device for Phone {
    fn share(&self, text: &str) {
        self.shared.replace(text.to_owned());
    }

    fn vibrate(&self) {
        self.ticks.update(|ticks| ticks + 1);
    }

    fn keep_awake(&self, on: bool) {
        self.awake.set(on);
    }

    fn hear_nearby(&self, on: bool) {
        self.hearing.set(on);
    }

    fn pick_file(&self, new_name: Option<&str>) {
        self.pickers.borrow_mut().push(new_name.map(str::to_owned));
    }
}

fn attach(ui: &Ui) -> Phone {
    let phone = Phone::default();
    ui.app.attach(Box::new(phone.clone()));
    phone
}

#[test]
fn the_screen_stays_on_only_in_a_game_and_back_leaves_only_from_home() {
    let ui = Ui::new();
    let phone = attach(&ui);
    ui.tap_all(&["Play Ayò Ọlọ́pọ́n", "Start", "Menu"]);
    assert!(
        ui.app.back() && phone.awake.get() && ui.app.back() && !phone.awake.get() && !ui.app.back()
    );
    ui.wait_for("Continue");
    ui.tap("Join a table");
    assert!(phone.hearing.get() && ui.app.back() && !phone.hearing.get());
}

#[test]
fn a_name_can_be_tapped_in_with_its_tone_marks() {
    let ui = Ui::new();
    attach(&ui);
    for label in [
        "Play Ayò Ọlọ́pọ́n",
        "Keys",
        "Key B",
        "Key ọ",
        "High tone",
        "Key l",
        "Key x",
        "Erase",
        "Key a",
        "Start",
    ] {
        ui.tap(label);
    }
    assert!(ui.shows("Bọ́la, North"));
}

#[test]
fn nothing_lies_under_a_notch_or_a_gesture_bar() {
    let ui = Ui::playing(jerin(OPENING, against_computer()));
    ui.app.set_surroundings(Surroundings {
        insets: [40.0, 6.0, 24.0, 10.0],
        ..Surroundings::default()
    });
    for (label, element) in ui.elements() {
        let (at, size) = (element.absolute_position(), element.size());
        assert!(
            at.y >= 40.0
                && at.x >= 10.0
                && at.x + size.width <= 354.0
                && at.y + size.height <= 756.0,
            "{label}"
        );
    }
}

#[test]
fn out_of_sight_nothing_moves_and_play_goes_on_after() {
    let ui = Ui::playing(jerin(OPENING, against_computer()));
    ui.tap("Pit A");
    ui.app.set_visible(false);
    let left = ui.pits();
    (0..50).for_each(|_| ui.pass(500));
    assert!(ui.pits() == left && slint::platform::duration_until_next_timer_update().is_none());
    ui.app.set_visible(true);
    wait_for_turn(&ui);
    assert!(ui.shows("Move 3"));
}

#[test]
fn a_shared_invite_opens_the_table_while_its_host_is_still_away_sending_it() {
    let host = hosting(&[]);
    let (phone, address, code) = (attach(&host), address(&host), label_after(&host, "Code "));
    host.tap("Share the invite");
    host.app.set_visible(false);
    let guest = Ui::new();
    guest.app.open_link(&format!(
        "pipseed://join?at={address}&{}",
        phone.shared.borrow().split_once('&').unwrap().1
    ));
    guest.tap("Join");
    guest.wait_for("Waiting for the host to start");
    host.app.set_visible(true);
    host.wait_for("Remove Guest");
    assert_eq!(label_after(&host, "Code "), code);
}

#[test]
fn a_network_game_mends_itself_when_either_phone_comes_back() {
    let (host, guest) = playing_ayo();
    guest.app.set_visible(false);
    host.wait_for("is away");
    sow(&host, "A");
    guest.app.set_visible(true);
    guest.wait_for("Your move");
    host.app.set_visible(false);
    guest.wait_for("Reconnecting");
    host.app.set_visible(true);
    sow(&guest, "e");
    host.wait_for("Move 3");
}

#[test]
fn a_record_goes_out_by_the_share_sheet_and_the_picker_and_comes_back_in() {
    let ui = Ui::playing(after(jerin(OPENING, against_computer()), "A e"));
    let (phone, played, path) = (attach(&ui), ui.pits(), ui.folder.path().join("picked"));
    ui.tap_all(&["Menu", "Export", "Share…", "Menu", "Export", "Save as…"]);
    assert!(phone.pickers.borrow()[0].as_ref().unwrap().ends_with(".ogn"));
    ui.app.file_picked(Access::Write, File::create(&path));
    ui.wait_for("The record is saved.");
    assert_eq!(fs::read_to_string(&path).unwrap(), *phone.shared.borrow());

    ui.tap_all(&["Back", "Games", "Import", "Choose a file…"]);
    assert_eq!(phone.pickers.borrow()[1], None);
    ui.app.file_picked(Access::Read, File::open(&path));
    ui.wait_for("Play on");
    assert_eq!(ui.pits(), played);
}

#[test]
fn a_move_ticks_unless_vibration_is_off() {
    let ui = Ui::playing(jerin(OPENING, people(2)));
    let phone = attach(&ui);
    ui.tap("Pit A");
    assert_eq!(phone.ticks.take(), 1);
    ui.tap_all(&["Back", "Settings", "Vibration", "Play", "Continue"]);
    ui.wait_for("Move 2");
    ui.tap("Pit a");
    wait_for_turn(&ui);
    assert!(ui.shows("Move 3") && phone.ticks.get() == 0);
}
