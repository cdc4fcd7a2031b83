//! What the people at the host's own device are shown.

use pipseed_rules::game::Seat;
use pipseed_rules::games::Variation;

use super::io::Effect;
use crate::{Pause, Referee, TableStatus};

#[derive(Default)]
pub struct Screen {
    /// The last status, which stands while the next cannot be saved.
    shown: Option<TableStatus>,
}

/// The first seat that a person plays at this device.
pub fn own_seat(referee: &Referee) -> Option<Seat> {
    referee.seats().find(|&seat| referee.is_at_host(seat))
}

impl Screen {
    pub fn show(&mut self, referee: &Referee, variations: &[Variation], effects: &mut Vec<Effect>) {
        let (room, seat) = (referee.room(), own_seat(referee));
        let mut snapshot = referee.snapshot(seat.unwrap_or(Seat::FIRST));
        if room.is_on_one_device() {
            // Here every person is `Control::Here`, and the computers' game has only an onlooker.
            snapshot.view = room.table.as_ref().map(|table| table.view(seat));
        }
        let before = self.shown.take().filter(|shown| shown.game == room.game).unwrap_or_default();
        if let Some(view) = &before.view {
            let announcements = snapshot.announcements_since(view.revision);
            effects.extend(announcements.into_iter().map(Effect::Announce));
        }
        // A hand is checked once, when it ends.
        let mut deals = before.deals;
        if let Some(view) = &snapshot.view {
            deals.extend(room.checks(&view.game, deals.len()));
        }
        let status = TableStatus {
            is_host: true,
            clock_readings: before.clock_readings.wrapping_add(room.time.is_some().into()),
            keys: referee.keys(),
            shared: referee.shared_views(),
            deals,
            variations: variations.to_vec(),
            order: room.table.iter().flat_map(|table| table.order()).copied().collect(),
            ..snapshot.into()
        };
        effects.push(Effect::Show(Box::new(self.shown.insert(status).clone())));
    }

    pub fn show_pause(&self) -> Option<Effect> {
        let paused = TableStatus { pause: Some(Pause::Here), unsaved: true, ..self.shown.clone()? };
        Some(Effect::Show(Box::new(paused)))
    }
}
