//! What the monkey does. Each returns its own description.

use i_slint_backend_testing::{AccessibleRole, ElementHandle};
use pipseed::app::ui::{Setup, Venue};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, SharedString};

use super::second_taps::double_tap;
use crate::driver::Ui;
use crate::labels::{Labelled, centre};
use crate::photographs::rect_of;

const KEYS: [Key; 14] = [
    Key::Tab,
    Key::Tab,
    Key::Backtab,
    Key::Return,
    Key::Space,
    Key::Escape,
    Key::Back,
    Key::Backspace,
    Key::LeftArrow,
    Key::RightArrow,
    Key::UpArrow,
    Key::DownArrow,
    Key::Home,
    Key::End,
];
const LETTERS: &str = "abcdefABhpsuvz0123456+-=?\"{\\é\u{323}\u{202E}🀄";
/// Ends the description of a double tap whose second half met something new.
pub const OPENED: &str = ", which opened something";
/// Back and Menu lie above this.
const TOP_BAR: f32 = 56.0;

pub fn any(ui: &Ui, rng: &mut ChaCha8Rng) -> String {
    let done = match rng.random_range(0..100) {
        0..15 => {
            let (label, at) = a_control(ui, rng);
            double(ui, &label, at, rng)
        }
        15..55 => {
            let (label, at) = a_control(ui, rng);
            tap(ui, at, rng);
            format!("tap {label}")
        }
        55..65 => {
            let at = anywhere(ui, rng);
            tap(ui, at, rng);
            format!("tap {at:?}")
        }
        65..75 => drag(ui, rng),
        75..81 => scroll(ui, rng),
        81..97 => key(ui, rng),
        _ => resize(ui, rng),
    };
    ui.pass(*[0, 16, 100, 500].choose(rng).unwrap());
    // Often enough, a whole move is let play out.
    if rng.random_ratio(1, 5) {
        (0..20).for_each(|_| ui.pass(500));
    }
    done
}

/// Mostly plays, ends games and goes back to the table, since most controls lead away from it.
pub fn at_a_table(ui: &Ui, rng: &mut ChaCha8Rng) -> String {
    const TOWARDS_PLAY: [&str; 12] = [
        "Pit ",
        "Tile ",
        "Left end",
        "Draw",
        "Pass",
        "Rematch",
        "Resign",
        "Yes, resign",
        "Allow",
        "Stay",
        "Continue",
        "Take my seat",
    ];
    let controls = in_sight_among(ui, &TOWARDS_PLAY);
    let Some((label, control)) = controls.choose(rng).filter(|_| rng.random()) else {
        return any(ui, rng);
    };
    tap(ui, centre(control), rng);
    (0..20).for_each(|_| ui.pass(500));
    format!("tap {label}")
}

/// Double taps whatever moves a game along, and gives the screen time to come to rest.
pub fn impatiently(ui: &Ui, rng: &mut ChaCha8Rng) -> String {
    const TOWARDS_PLAY: [&str; 14] = [
        "Pit ",
        "Tile ",
        "Left end",
        "Right end",
        "Draw",
        "Pass",
        "Show my tiles",
        "Next hand",
        "Rematch",
        "Continue",
        "Start",
        "Open ",
        "Delete ",
        "Close",
    ];
    let controls = in_sight_among(ui, &TOWARDS_PLAY);
    let Some((label, control)) = controls.choose(rng).filter(|_| rng.random_ratio(4, 5)) else {
        return any(ui, rng);
    };
    let ([left, top, right, bottom], [x, y]) = (rect_of(control), rng.random::<[f32; 2]>());
    let at = LogicalPosition::new(left + (right - left) * x, top + (bottom - top) * y);
    let done = double(ui, label, at, rng);
    (0..10).for_each(|_| ui.pass(500));
    done
}

fn double(ui: &Ui, label: &str, at: LogicalPosition, rng: &mut ChaCha8Rng) -> String {
    let opened = double_tap(ui, at, || stay_nearby(ui), rng);
    stay_nearby(ui);
    format!("double tap {label} at {at:?}{}", if opened { OPENED } else { "" })
}

/// Takes back a choice that would have a router asked or a server dialled.
fn stay_nearby(ui: &Ui) {
    ui.window().global::<Setup>().set_venue(Venue::Nearby);
}

fn anywhere(ui: &Ui, rng: &mut ChaCha8Rng) -> LogicalPosition {
    let (width, height) = ui.size();
    LogicalPosition::new(rng.random_range(0.0..width), rng.random_range(0.0..height))
}

fn in_sight(ui: &Ui) -> Vec<(String, ElementHandle)> {
    let mut controls = ui.elements();
    controls.retain(|(_, element)| {
        element.accessible_enabled() == Some(true)
            || element.accessible_role() == Some(AccessibleRole::TextInput)
    });
    controls
}

/// At the foot of a page of prose there may be none in sight, but scrolling must bring one back.
fn a_control(ui: &Ui, rng: &mut ChaCha8Rng) -> (String, LogicalPosition) {
    let mut controls = in_sight(ui);
    if controls.is_empty() {
        let position = anywhere(ui, rng);
        ui.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: 1e5 });
        (0..10).for_each(|_| ui.pass(100));
        controls = in_sight(ui);
    }
    let weight = |(_, element): &(_, _)| if centre(element).y < TOP_BAR { 1 } else { 3 };
    let (label, element) = controls.choose_weighted(rng, weight).expect("a control to use");
    (label.clone(), centre(element))
}

/// Some taps are held.
fn tap(ui: &Ui, at: LogicalPosition, rng: &mut ChaCha8Rng) {
    ui.press(at);
    ui.pass(*[0, 0, 0, 50, 50, 120, 120, 600].choose(rng).unwrap());
    ui.release(at);
    stay_nearby(ui);
}

/// The window may change, or a key be pressed, under the finger.
fn drag(ui: &Ui, rng: &mut ChaCha8Rng) -> String {
    let ((label, from), to) = (a_control(ui, rng), anywhere(ui, rng));
    let mut meanwhile = vec![];
    ui.press(from);
    for part in [0.1, 0.4, 0.7, 1.0] {
        let (x, y) = (from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
        ui.send(WindowEvent::PointerMoved { position: LogicalPosition::new(x, y) });
        ui.pass(30);
        match rng.random_range(0..40) {
            0 => meanwhile.push(resize(ui, rng)),
            1 => meanwhile.push(key(ui, rng)),
            _ => {}
        }
    }
    ui.release(to);
    stay_nearby(ui);
    format!("drag {label} to {to:?} {meanwhile:?}")
}

fn scroll(ui: &Ui, rng: &mut ChaCha8Rng) -> String {
    let (position, delta_y) = (anywhere(ui, rng), rng.random_range(-900.0..600.0));
    ui.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y });
    format!("scroll {delta_y} at {position:?}")
}

fn key(ui: &Ui, rng: &mut ChaCha8Rng) -> String {
    let letters: Vec<char> = LETTERS.chars().collect();
    let key = if rng.random() {
        (*KEYS.choose(rng).unwrap()).into()
    } else {
        *letters.choose(rng).unwrap()
    };
    let held =
        [Key::Control, Key::Shift].get(rng.random_range(0..12)).map(|&key| SharedString::from(key));
    held.iter().cloned().for_each(|text| ui.send(WindowEvent::KeyPressed { text }));
    ui.key(key);
    stay_nearby(ui);
    held.iter().cloned().for_each(|text| ui.send(WindowEvent::KeyReleased { text }));
    format!("key {key:?} with {held:?}")
}

fn resize(ui: &Ui, rng: &mut ChaCha8Rng) -> String {
    // A tiling window manager takes no notice of a window's least size.
    let squeezed =
        rng.random_ratio(1, 8).then(|| (rng.random_range(1..400), rng.random_range(1..400)));
    if let Some(size) = squeezed {
        ui.resize(size);
        ui.draw();
    }
    let size = (rng.random_range(320..1400), rng.random_range(320..1000));
    ui.resize(size);
    format!("resize to {size:?} by way of {squeezed:?}")
}

/// The controls in sight whose labels begin with one of `wanted`.
fn in_sight_among(ui: &Ui, wanted: &[&str]) -> Vec<(String, ElementHandle)> {
    let mut controls = in_sight(ui);
    controls.retain(|(label, _)| wanted.iter().any(|start| label.starts_with(start)));
    controls
}
