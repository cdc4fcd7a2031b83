//! Reads what is sent and saved as JSON, and sets it beside the real deal.

use pipseed_rules::dominoes::Tile;
use pipseed_rules::game::Seat;
use pipseed_rules::games::View;
use pipseed_session::Room;
use serde::Serialize;

use crate::mishaps::Checked;

/// These hold hands that are over, and a timer's move that every seat has seen.
const PUBLIC_KEYS: [&str; 4] = ["past", "actions", "hands", "timer_moves"];

/// `seat` may know its own tiles, and `reader` says who would have learnt more.
pub fn check(message: &impl Serialize, seat: Seat, truth: &Room, reader: &str) -> Checked {
    let Some(table) = truth.table.as_ref().filter(|table| table.has_secrets() && !table.is_over())
    else {
        return Ok(());
    };
    let (text, View::Dominoes(view)) = (json(message), table.view(Some(seat)).game) else {
        unreachable!()
    };
    let pool = truth.deals.get(view.past().hands().len());
    if pool
        .iter()
        .flat_map(|it| it.shares.iter().flatten())
        .any(|it| text.contains(&it.to_string()))
    {
        return Err(format!("a share leaked to {reader}"));
    }
    let (Some(live), pipseed_rules::games::State::Dominoes(game)) = (view.live(), table.game())
    else {
        return Ok(());
    };
    if text.contains(&json(game.hands().last().unwrap().deal())) {
        return Err(format!("the deal leaked to {reader}"));
    }
    let is_known =
        |tile: &Tile| live.received().contains(tile) || live.board().laid().contains(*tile);
    let rest = PUBLIC_KEYS.into_iter().fold(text, without_list);
    let mut tiles = rest.split('"').filter_map(|word| word.get(..3)?.parse().ok());
    tiles
        .find(|tile| !is_known(tile))
        .map_or(Ok(()), |tile| Err(format!("{tile} leaked to {reader}")))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn without_list(mut text: String, key: &str) -> String {
    if let Some(start) = text.find(&format!("\"{key}\":[")) {
        let mut depth = 0;
        let length = text[start..].bytes().position(|byte| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            byte == b']' && depth == 0
        });
        text.replace_range(start..start + length.unwrap(), "");
    }
    text
}
