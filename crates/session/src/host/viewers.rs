//! The connections that are shown a table.

use std::collections::BTreeMap;
use std::time::Duration;

use pipseed_rules::game::Seat;

use super::io::{Arrival, Effect, ViewerId};
use crate::message::{Denial, Notice, RunId};
use crate::steps::Encoder;
use crate::{Announcement, RateLimiter, Referee, Room, Token};

/// For messages that don't move the game on: 40 at once, then four a second.
const IDLE_MESSAGES: RateLimiter = RateLimiter::new(40, Duration::from_millis(250));

struct Viewer {
    /// Its seat is whichever has this token, so it follows a swap and ends with a removal.
    token: Token,
    run: Option<RunId>,
    /// Boxed, since the map takes room for eleven viewers at each of a server's tables.
    encoder: Box<Encoder>,
    idle_messages: RateLimiter,
}

#[derive(Default)]
pub struct Viewers(BTreeMap<ViewerId, Viewer>);

impl Viewers {
    pub fn add(&mut self, id: ViewerId, &Arrival { token, run, resume, .. }: &Arrival) {
        let encoder = Box::new(Encoder::new(resume));
        self.0.insert(id, Viewer { token, run, encoder, idle_messages: IDLE_MESSAGES });
    }

    /// Gives the seat that it had.
    pub fn remove(&mut self, id: ViewerId, room: &Room) -> Option<Seat> {
        room.seat_of(self.0.remove(&id)?.token)
    }

    pub fn seat_of(&self, id: ViewerId, room: &Room) -> Option<Seat> {
        room.seat_of(self.0.get(&id)?.token)
    }

    pub fn holder_of(&self, token: Token) -> Option<(ViewerId, Option<RunId>)> {
        self.0
            .iter()
            .find(|(_, viewer)| viewer.token == token)
            .map(|(&id, viewer)| (id, viewer.run))
    }

    /// Counts a message that did not move the game on. Returns false if it was one too many.
    pub fn count_idle_message(&mut self, id: ViewerId, now: Duration) -> bool {
        self.0.get_mut(&id).is_none_or(|viewer| viewer.idle_messages.try_spend(now))
    }

    pub fn dismiss_unseated(&mut self, room: &Room) -> impl Iterator<Item = Effect> {
        let unseated = self.0.extract_if(.., |_, viewer| room.seat_of(viewer.token).is_none());
        unseated.map(|(id, _)| Effect::Disconnect(id, Some(Denial::Removed)))
    }

    /// Brings each viewer up to its own snapshot.
    pub fn publish(&mut self, referee: &Referee, effects: &mut Vec<Effect>) {
        for (&id, viewer) in &mut self.0 {
            let Some(seat) = referee.room().seat_of(viewer.token) else { continue };
            let steps = viewer.encoder.encode(referee.snapshot(seat));
            effects.extend(steps.into_iter().map(|step| Effect::Send(id, Notice::Step(step))));
        }
    }

    pub fn announce(
        &self,
        hearer: Option<Seat>,
        announcement: &Announcement,
        room: &Room,
    ) -> impl Iterator<Item = Effect> {
        let hears = move |viewer: &Viewer| hearer.is_none() || hearer == room.seat_of(viewer.token);
        let hearers = self.0.iter().filter(move |(_, viewer)| hears(viewer));
        hearers.map(|(&id, _)| Effect::Send(id, Notice::Announce(announcement.clone())))
    }

    pub fn send_all(&self, notice: Notice) -> impl Iterator<Item = Effect> {
        self.0.keys().map(move |&id| Effect::Send(id, notice.clone()))
    }
}
