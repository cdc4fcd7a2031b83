use pipseed_rules::dominoes::{Move, Variant};
use pipseed_test_support::{against_computer, draw_table, people};
use slint::LogicalPosition;

use crate::driver::Ui;
use crate::labels::{Labelled, centre};
use crate::tables::{HANDS, about_to_end, after, is_out, is_tied_block, no_sixes};

const ENDS: [&str; 4] = ["Left end", "Right end", "Upper arm", "Lower arm"];
const CHOICES: [&str; 6] = ["Tile ", "Draw", "Pass", "Show my tiles", "Next hand", "Rematch"];

pub fn hand(ui: &Ui) -> Vec<String> {
    ui.after("Tile ")
}

pub fn lay(ui: &Ui, mv: Move) {
    ui.tap(&format!("Tile {}", mv.tile().unwrap()));
    ui.settle();
    if let Move::Lay(_, end) = mv
        && !ui.live(ENDS[end as usize]).is_empty()
    {
        ui.tap(ENDS[end as usize]);
    }
}

pub fn first_choice(ui: &Ui) -> Option<String> {
    ui.live("").into_iter().find(|label| CHOICES.iter().any(|start| label.starts_with(start)))
}

/// Does the first thing that the screen allows, dragging tiles or tapping them. False at the end.
pub fn take_a_turn(ui: &Ui, drag: bool) -> bool {
    ui.wait_until("something to do", || first_choice(ui).is_some());
    let choice = first_choice(ui).unwrap();
    let place = || {
        ui.live("")
            .into_iter()
            .find(|label| ENDS.contains(&label.as_str()) || label.contains("middle"))
    };
    let progress = || {
        let counts = ui
            .labels()
            .into_iter()
            .filter(|label| label.contains(", score ") || label.starts_with("Stock "));
        (counts.collect::<Vec<_>>(), hand(ui), first_choice(ui))
    };
    let before = progress();
    match choice.as_str() {
        "Rematch" => return false,
        tile if drag && tile.starts_with("Tile ") => ui.drag(tile, || {
            ui.wait_until("a place for it", || place().is_some());
            centre(&ui.control(&place().unwrap()))
        }),
        other => {
            ui.tap(other);
            if ui.shows("Choose an end") {
                ui.settle();
                ui.tap(&place().unwrap());
            }
        }
    }
    // A network table answers a moment later.
    ui.wait_until("the move's effect", || progress() != before);
    true
}

pub fn play_to_the_end(ui: &Ui) {
    let turns = (0..2000).take_while(|turn| take_a_turn(ui, turn % 2 == 0)).count();
    assert!(turns > 1 && ui.shows("Final score"), "{turns} turns, then {:?}", ui.labels());
}

#[test]
fn a_whole_match_of_draw_against_the_computer_by_tapping_and_dragging() {
    let ui = Ui::new();
    ui.tap("Play Dominoes");
    ui.tap("Start");
    assert!(ui.shows("Hand 1 · to 100") && ui.shows("Stock 14"));
    play_to_the_end(&ui);
    let result = ui.labels().into_iter().find(|label| label.starts_with("Final score")).unwrap();
    assert!(
        result
            .split(['(', ')'])
            .filter_map(|word| word.parse::<u32>().ok())
            .any(|score| score >= 100),
        "{result}"
    );
    ui.tap("Rematch");
    assert!(ui.shows("Hand 1 · to 100") && ui.shows("score 0") && hand(&ui).len() == 7);
}

#[test]
fn on_one_device_a_hand_is_covered_between_turns() {
    let ui = Ui::playing(draw_table(HANDS, "", "", people(2)));
    assert!(ui.shows("Pass the device to Bọ́lá") && hand(&ui).is_empty());
    ui.tap("Show my tiles");
    assert_eq!(hand(&ui).join(" "), HANDS[1]);
    ui.tap("Tile 5-5");
    assert!(ui.shows("Open with the lit tile"));
    ui.tap("Tile 6-6");
    ui.wait_for("Pass the device to Adé");
    assert!(hand(&ui).is_empty());
    ui.tap("Show my tiles");
    assert_eq!(hand(&ui).join(" "), HANDS[0]);
    assert!(ui.live("Undo").is_empty(), "that would go back into another person's turn");
    while !ui.shows("Next hand") {
        take_a_turn(&ui, false);
        ui.wait_until("something to do", || first_choice(&ui).is_some());
    }
    ui.tap("Next hand");
    assert!(ui.shows("Pass the device to") && hand(&ui).is_empty());
}

#[test]
fn a_tile_with_two_places_asks_and_a_drop_on_the_wrong_end_is_refused() {
    let ui = Ui::playing(after(draw_table(HANDS, "", "", against_computer()), "6-6"));
    assert_eq!(ui.live("Tile "), ["Tile 6-5", "Tile 6-4"]);
    assert!(ui.live("Draw").is_empty() && ui.live("Pass").is_empty());
    ui.tap("Tile 2-1");
    assert!(ui.shows("That tile fits no end"));

    let table = draw_table(HANDS, "", "", against_computer());
    let ui = Ui::playing(after(table, "6-6 6-5L 5-5L 6-4R 4-4R"));
    ui.tap("Tile 5-4");
    assert_eq!(
        (ui.live("Left"), ui.live("Right"), hand(&ui).len()),
        (vec![ENDS[0].into()], vec![ENDS[1].into()], 5)
    );

    let ui = Ui::playing(after(draw_table(HANDS, "", "", against_computer()), "6-6 6-5L 5-2L"));
    ui.tap("Tile 4-3");
    let (left, right) =
        (centre(&ui.control("5-2 on the table")), centre(&ui.control("6-6 on the table")));
    ui.drag("Tile 6-4", || LogicalPosition::new(left.x - 30.0, left.y));
    assert!(ui.shows("That tile doesn’t fit there"), "{:?}", ui.labels());
    ui.drag("Tile 6-4", || right);
    assert!(ui.shows("6-4 on the table"));
}

#[test]
fn the_winning_tile_lands_and_the_hand_is_scored() {
    let (table, mv) = about_to_end(Variant::Draw, against_computer(), is_out);
    let ui = Ui::playing(table);
    assert_eq!(hand(&ui).len(), 1);
    lay(&ui, mv);
    ui.wait_for("You take the hand");
    let pips = ui
        .labels()
        .iter()
        .find_map(|label| {
            let (pips, unit) = label.strip_prefix("Erin holds ")?.split_once(' ')?;
            (unit == if pips == "1" { "pip" } else { "pips" }).then(|| pips.to_owned())
        })
        .unwrap();
    assert!(ui.shows(&format!("{} on the table", mv.tile().unwrap())) && ui.shows("Adé went out."));
    assert!(ui.shows(&format!("Match: Adé {pips} · Erin 0")) && ui.live("Undo").is_empty());

    let ui = ui.restart();
    ui.tap("Continue");
    ui.wait_for("You take the hand");
    ui.tap("Next hand");
    assert!(ui.shows("Hand 2 · to 250"));
}

#[test]
fn a_tied_block_shows_both_hands_and_scores_nothing() {
    let (table, mv) = about_to_end(Variant::Draw, against_computer(), is_tied_block);
    let ui = Ui::playing(table);
    lay(&ui, mv);
    ui.wait_for("The hand is tied");
    let counts: Vec<_> = ui
        .labels()
        .iter()
        .filter_map(|label| Some(label.split_once(" holds ")?.1.to_owned()))
        .collect();
    assert!(counts.len() == 2 && counts[0] == counts[1] && ui.shows("Match: Adé 0 · Erin 0"));
}

#[test]
fn a_hand_of_21_tiles_is_drawn_and_stays_in_reach_on_the_smallest_phone() {
    let ui = Ui::playing(no_sixes(0, ""));
    ui.resize((320, 568));
    for _ in 0..14 {
        assert!(ui.live("Pass").is_empty() && ui.live("Undo").is_empty());
        ui.tap("Draw");
    }
    assert!(ui.live("Draw").is_empty() && ui.live("Pass").len() == 1 && ui.shows("Stock 0"));
    assert_eq!(hand(&ui).len(), 21);
    for tile in hand(&ui) {
        ui.tap(&format!("Tile {tile}"));
        assert!(ui.shows("That tile fits no end"));
    }
}

#[test]
fn with_free_pass_both_buttons_are_live() {
    let ui = Ui::playing(no_sixes(1, "free-pass"));
    assert!(ui.live("Draw").len() == 1 && ui.live("Pass").len() == 1);
    ui.tap("Pass");
    ui.wait_for("Erin, 5 tiles");
    assert!(ui.shows("Stock 13"));
}

#[test]
fn undo_takes_back_a_tile_and_the_reply() {
    let ui = Ui::playing(after(draw_table(HANDS, "", "", against_computer()), "6-6"));
    lay(&ui, "6-5L".parse().unwrap());
    ui.wait_for("Erin, 5 tiles");
    ui.tap_all(&["Undo", "Go on unrated"]);
    assert!(hand(&ui).join(" ") == HANDS[0] && ui.shows("Erin, 6 tiles") && ui.shows("Ends 6 · 6"));
}

#[test]
fn a_hand_keeps_the_order_that_its_owner_gave_it() {
    let ui = Ui::playing(after(draw_table(HANDS, "", "", against_computer()), "6-6"));
    ui.drag("Tile 6-5", || centre(&ui.control("Tile 4-3")));
    let ui = ui.restart();
    ui.tap("Continue");
    ui.wait_for("Menu");
    assert_eq!(hand(&ui).join(" "), "6-4 5-4 4-3 6-5 2-1 1-0 3-3");
}
