//! Writes what a table has shown as records.

use std::fmt::Display;

use crate::ayo::{Ayo, NORTH, SOUTH};
use crate::dominoes::Hand;
use crate::game::Seat;
use crate::games::View;
use crate::table::TableView;

const MOVES_IN_A_LINE: usize = 12;

/// One record for a game of Ayo, and one for each hand of dominoes that is no longer secret.
pub fn write(view: &TableView) -> String {
    match &view.game {
        View::Ayo(game) => ayo(view, game),
        View::Dominoes(game) => {
            let hands = game.past().hands();
            let record = |(number, played)| {
                hand(played, number, view.resigned.filter(|_| number == hands.len()))
            };
            (1..).zip(hands).map(record).collect::<Vec<_>>().join("\n")
        }
    }
}

fn ayo(view: &TableView, game: &Ayo) -> String {
    let name = |seat| view.player(seat).map(|player| &player.name);
    let score = format!("{}-{}", game.board().score(SOUTH), game.board().score(NORTH));
    let result = game.outcome().map(|_| score);
    let tags = [
        tag("Variant", Some(game.rules().name())),
        tag("South", name(SOUTH)),
        tag("North", name(NORTH)),
        tag("FEN", Some(game.start().position)),
        tag("Result", result.as_ref()),
        tag("Resigned", view.resigned),
    ];
    record(&tags, game.moves(), result.as_deref().unwrap_or("*"))
}

fn hand(hand: &Hand, number: usize, resigned: Option<Seat>) -> String {
    let (deal, opening) = (hand.deal(), hand.opening());
    let rules = opening.rules();
    let hands: Vec<_> = deal.hands.iter().map(|tiles| spaced(tiles)).collect();
    let unless_empty = |text: String| Some(text).filter(|text| !text.is_empty());
    let tags = [
        tag("Variant", Some(rules.variant.name())),
        tag("Round", rules.target.map(|_| number)),
        tag("Options", unless_empty(rules.options.to_string())),
        tag("Target", rules.target),
        tag("Scores", rules.target.map(|_| spaced(opening.scores()))),
        tag("Hands", Some(hands.join(" / "))),
        tag("Stock", unless_empty(spaced(&deal.stock))),
        tag("Lead", deal.lead),
        tag("Resigned", resigned),
    ];
    let moves: Vec<_> = hand.turns().iter().map(|turn| turn.mv).collect();
    record(&tags, &moves, "*")
}

fn record(tags: &[String], moves: &[impl Display], result: &str) -> String {
    let lines: Vec<_> = moves.chunks(MOVES_IN_A_LINE).map(spaced).collect();
    let gap = if moves.is_empty() { "" } else { " " };
    format!("{}\n{}{gap}{result}\n", tags.concat(), lines.join("\n"))
}

/// A tag's line, or nothing if it has no value.
fn tag(name: &str, value: Option<impl Display>) -> String {
    let Some(value) = value else { return String::new() };
    let value = value.to_string().replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

fn spaced(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
