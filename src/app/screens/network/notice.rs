//! What a phone's notification says of a table.

use pipseed_net::Status;
use pipseed_rules::table::Name;
use pipseed_session::{LinkState, Presence};

use super::show;
use crate::app::shared::convert::Convert;
use crate::app::shared::models::int;
use crate::app::shared::names;
use crate::app::ui::{News, NoticeWords, TableState};
use crate::platform::TableNotice;

/// `status` is `None` until the table has first reported.
pub fn of(status: Option<&Status>, visible: bool, words: &NoticeWords) -> TableNotice {
    let (state, names) = status.map_or((TableState::Connecting, Vec::new()), describe);
    let title = match status.and_then(|status| status.table.start.as_ref().zip(Some(status))) {
        Some((start, status)) => {
            words.invoke_title(status.hosting.is_some(), start.rule_set().convert())
        }
        None => "Pipseed".into(),
    };
    let needs_player = matches!(
        state,
        TableState::GuestsJoined
            | TableState::YourMove
            | TableState::MoveHere
            | TableState::TakeBackAsked
            | TableState::RematchOffered
    );
    TableNotice {
        title: title.into(),
        text: words.invoke_text(state, names.join(", ").into(), int(names.len())).into(),
        urgent: needs_player && !visible,
        leave: words.get_leave().into(),
        quiet_channel: words.get_quiet_channel().into(),
        urgent_channel: words.get_urgent_channel().into(),
    }
}

/// What the table waits for, and the people whom that is about.
fn describe(status: &Status) -> (TableState, Vec<&str>) {
    let Some(view) = &status.table.view else { return describe_lobby(status) };
    let (news, about) = show::news(status);
    let about = about.map(|seat| names::of(view, seat)).into_iter().collect();
    match (news, view.turn()) {
        (News::Removed | News::Replaced | News::Gone, _) => (TableState::Over, about),
        _ if status.table.resigning => (TableState::Resigning, about),
        _ if !view.is_over() && !status.table.is_linked() => (cut_off(status), about),
        _ if status.table.locked => (TableState::Locked, about),
        (News::TakeBackAsked, _) => (TableState::TakeBackAsked, about),
        (News::RematchOffered, _) => (TableState::RematchOffered, about),
        _ if view.is_over() => (TableState::Over, about),
        _ if status.table.wait().is_some() => (TableState::Held, about),
        _ if status.table.is_my_move() && status.table.shared.is_empty() => {
            (TableState::YourMove, about)
        }
        (_, None) => (TableState::Dealing, about),
        (_, Some(seat)) => {
            let state = match status.table.seats.get(seat.index()).map(|seat| seat.presence) {
                Some(Presence::Here) if !status.table.shared.is_empty() => TableState::MoveHere,
                Some(Presence::Away) => TableState::Away,
                _ => TableState::TheirMove,
            };
            (state, vec![names::of(view, seat)])
        }
    }
}

fn describe_lobby(status: &Status) -> (TableState, Vec<&str>) {
    let guests = status
        .table
        .seats
        .iter()
        .filter(|seat| matches!(seat.presence, Presence::Connected | Presence::Away));
    let guests: Vec<_> = guests.filter_map(|seat| seat.name.as_ref().map(Name::as_str)).collect();
    let state = match status.hosting {
        _ if !status.table.is_linked() => cut_off(status),
        None => TableState::AwaitingStart,
        Some(_) if guests.is_empty() => TableState::NoGuests,
        Some(_) => TableState::GuestsJoined,
    };
    (state, guests)
}

fn cut_off(status: &Status) -> TableState {
    match (status.table.obstacle, status.table.link) {
        (Some(_), _) => TableState::Obstructed,
        (None, LinkState::Connecting) => TableState::Connecting,
        (None, _) => TableState::Reconnecting,
    }
}
