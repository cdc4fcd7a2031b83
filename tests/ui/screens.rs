//! Renders every screen at five sizes into `target/tmp/screens`, and checks what can be measured.

use std::path::Path;

use i_slint_backend_testing::AccessibleRole;
use pipseed::internals::app::Surroundings;
use pipseed::internals::dominoes::{Hand, Variant};
use pipseed::internals::table::Player;
use pipseed::internals::think::Level;
use slint::platform::Key;

use crate::ayo::sow;
use crate::device::Phone;
use crate::dominoes::lay;
use crate::driver::{CLIPBOARD, PHONE, Ui, centre};
use crate::support::{draw_table, people};
use crate::tables::*;

const SIZES: [(u32, u32); 5] = [(320, 568), (360, 780), (780, 360), (800, 1280), (1280, 800)];

#[derive(PartialEq)]
pub enum Fit {
    /// Everything is on the screen at once, and no two controls overlap.
    Whole,
    Scrolls,
}

pub fn shoot(ui: &Ui, name: &str, fit: Fit) {
    shoot_posed(ui, name, fit, || (0..4).for_each(|_| ui.pass(0)));
}

fn shoot_posed(ui: &Ui, name: &str, fit: Fit, pose: impl Fn()) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
    std::fs::create_dir_all(&folder).unwrap();
    for (width, height) in SIZES {
        let path = folder.join(format!("{name}-{width}x{height}.png"));
        ui.resize((width, height));
        // The first picture sets the refitting going, and the second shows it done.
        ui.photograph(&path);
        ui.pass(if name.contains("sowing") { 0 } else { 400 });
        pose();
        ui.photograph(&path);
        check(ui, &format!("{name} at {width}x{height}"), &fit);
    }
    ui.resize(PHONE);
}

fn check(ui: &Ui, place: &str, fit: &Fit) {
    let (width, height) = ui.size();
    let mut controls: Vec<(String, [f32; 4])> = vec![];
    for (label, element) in ui.elements() {
        let (at, size) = (element.absolute_position(), element.size());
        let rect = [at.x, at.y, at.x + size.width, at.y + size.height];
        assert!(
            rect[0] >= -0.5 && rect[2] <= width + 0.5,
            "{place}: {label} is off the side: {rect:?}"
        );
        assert!(
            *fit == Fit::Scrolls || (rect[1] >= -0.5 && rect[3] <= height + 0.5),
            "{place}: {label} is cut off: {rect:?}"
        );
        if element.accessible_role() != Some(AccessibleRole::Button) {
            continue;
        }
        let least = if label.starts_with("Tile ") && width == 320.0 { 40.0 } else { 48.0 };
        let inert = label.starts_with("Pit ") && ui.shows("Rematch");
        assert!(
            inert || (size.width >= least && size.height >= 48.0),
            "{place}: {label} is only {size:?}"
        );
        for (other, with) in controls.iter().filter(|_| *fit == Fit::Whole) {
            let overlap = (rect[2].min(with[2]) - rect[0].max(with[0]))
                .min(rect[3].min(with[3]) - rect[1].max(with[1]));
            assert!(overlap <= 0.5, "{place}: {label} overlaps {other}");
        }
        controls.push((label, rect));
    }
}

fn four_players() -> Vec<Player> {
    let computer =
        |name: &str| Player { name: name.parse().unwrap(), ..Player::computer(Level::Easy) };
    vec![
        people(1).remove(0),
        computer("Olúwadámilọ́lá Adébáyọ̀"),
        computer("Chidi"),
        computer("Maximiliana Wolkenstein"),
    ]
}

#[test]
fn menus() {
    let ui = Ui::new();
    shoot(&ui, "home-new", Fit::Scrolls);
    let ui = Ui::with_saved([
        no_sixes(2, ""),
        after(jerin(ALMOST_TIED, people(2)), "D"),
        after(jerin(OPENING, against_computer()), "A e"),
    ]);
    std::fs::write(ui.folder.path().join("games/5c1e.json"), "").unwrap();
    shoot(&ui, "home", Fit::Scrolls);
    ui.tap("Games");
    ui.wait_for("A damaged game");
    ui.tap("Delete Draw, with Easy");
    ui.wait_for("Game deleted");
    shoot(&ui, "games", Fit::Scrolls);
    ui.tap("Settings");
    shoot(&ui, "settings", Fit::Scrolls);
    ui.tap("About Pipseed");
    shoot(&ui, "about", Fit::Scrolls);
    for (game, name) in [("Play Ayò Ọlọ́pọ́n", "setup-ayo"), ("Play Dominoes", "setup-dominoes")]
    {
        let ui = Ui::new();
        ui.tap(game);
        shoot(&ui, name, Fit::Scrolls);
    }
}

#[test]
fn ayo() {
    let ui = Ui::playing(after(jerin(OPENING, against_computer()), "A e C a"));
    shoot_posed(&ui, "ayo-preview", Fit::Whole, || {
        let at = centre(&ui.control("Pit D"));
        ui.release(at);
        ui.press(at);
        (0..3).for_each(|_| ui.pass(200));
    });
    let ui = Ui::playing(jerin(BIG_PIT, people(2)));
    shoot(&ui, "ayo-38-seeds", Fit::Whole);
    ui.tap("Menu");
    shoot(&ui, "menu", Fit::Scrolls);
    ui.tap("How to play");
    shoot(&ui, "rules", Fit::Scrolls);
    let ui = Ui::playing(jerin(OPENING, people(2)));
    ui.tap("Pit A");
    for _ in 0..44 {
        ui.pass(40);
        ui.labels();
    }
    shoot(&ui, "ayo-sowing", Fit::Whole);
    let ui = Ui::playing(jerin(ALMOST_TIED, people(2)));
    sow(&ui, "D");
    shoot(&ui, "ayo-end", Fit::Whole);
}

#[test]
fn light_with_the_largest_text() {
    let on_phone = |ui: Ui| {
        ui.app.attach(Box::new(Phone::default()));
        ui.app.set_surroundings(Surroundings { insets: [0.0; 4], dark: false, text_scale: 2.0 });
        ui
    };
    let ui = on_phone(Ui::with_saved([no_sixes(2, "")]));
    shoot(&ui, "light-home", Fit::Scrolls);
    ui.tap_all(&["Join a table", "Keys"]);
    shoot(&ui, "light-keys", Fit::Scrolls);
    let ui = on_phone(Ui::playing(jerin(MUST_FEED, against_computer())));
    ui.tap("Pit A");
    shoot(&ui, "light-ayo", Fit::Whole);
    let (table, mv) = about_to_end(Variant::Draw, against_computer(), is_tied_block);
    let ui = on_phone(Ui::playing(table));
    shoot(&ui, "light-dominoes", Fit::Whole);
    lay(&ui, mv);
    ui.wait_for("Next hand");
    shoot(&ui, "light-dominoes-end", Fit::Whole);
}

#[test]
fn dominoes() {
    let ui = Ui::playing(after(
        draw_table(HANDS, "", "", against_computer()),
        "6-6 6-5L 5-5L 6-4R 4-4R",
    ));
    ui.tap("Tile 5-4");
    shoot(&ui, "dominoes-picked", Fit::Whole);
    ui.tap("Moves");
    shoot(&ui, "moves", Fit::Scrolls);
    shoot(
        &Ui::playing(after(draw_table(HANDS, "", "", people(2)), "6-6 6-5L")),
        "dominoes-cover",
        Fit::Whole,
    );
    shoot(&Ui::playing(no_sixes(14, "")), "dominoes-21-tiles", Fit::Whole);
    let blocked = |hand: &Hand| is_long(hand) && !is_out(hand) && !is_tied_block(hand);
    for (name, (table, mv)) in [
        ("dominoes-long", about_to_end(Variant::Draw, against_computer(), blocked)),
        ("dominoes-four", about_to_end(Variant::AllFives, four_players(), is_long)),
        ("dominoes-arms", about_to_end(Variant::AllFives, against_computer(), has_four_arms)),
    ] {
        let ui = Ui::playing(table);
        shoot(&ui, name, Fit::Whole);
        lay(&ui, mv);
        ui.wait_for("Next hand");
        shoot(&ui, &format!("{name}-end"), Fit::Whole);
    }
}

#[test]
fn history_and_records() {
    let (table, mv) = about_to_end(Variant::AllFives, four_players(), is_out);
    let ui = Ui::playing(table);
    lay(&ui, mv);
    ui.wait_for("Next hand");
    ui.tap("Menu");
    shoot(&ui, "dominoes-menu", Fit::Scrolls);
    ui.tap("Score sheet");
    shoot(&ui, "score-sheet", Fit::Scrolls);
    ui.tap_all(&["Close", "Menu", "Export"]);
    shoot(&ui, "export", Fit::Scrolls);
    ui.tap("Copy to the clipboard");
    ui.key(Key::LeftArrow);
    ui.pass(10_000);
    shoot(&ui, "dominoes-looking-back", Fit::Whole);

    CLIPBOARD.set(
        CLIPBOARD.take() + "[Event \"Club night\"] [South \"Adé\"] [North \"Bọ́lá\"] F f E *\nA A",
    );
    ui.tap_all(&["Now", "Back", "Games", "Import"]);
    shoot(&ui, "import-empty", Fit::Scrolls);
    ui.tap("Paste a record");
    ui.wait_for("Open game 2");
    shoot(&ui, "import", Fit::Scrolls);
    ui.tap("Open game 2");
    ui.wait_for("Play on");
    shoot(&ui, "ayo-record", Fit::Whole);
}
