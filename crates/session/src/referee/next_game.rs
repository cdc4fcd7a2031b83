//! Beginning play, a rematch, and a change of game.

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Start, State};
use pipseed_rules::table::{Table, TableError, TimeControl};

use super::Referee;
use super::seating::player;
use crate::message::Additions;
use crate::{Occupant, Presence, RefusalReason};

fn illegal(why: impl Into<TableError>) -> RefusalReason {
    RefusalReason::Illegal(why.into().to_string())
}

impl Referee {
    pub(super) fn begin(&mut self) -> Result<(), RefusalReason> {
        if self.room.table.is_none() {
            let players = self.room.places.iter().map(player).collect::<Option<_>>();
            let table =
                Table::new(self.room.start.clone(), players.ok_or(RefusalReason::SeatOpen)?);
            let table = table.and_then(|table| table.timed(self.room.time)).map_err(illegal)?;
            self.room.table = Some(table.following(std::mem::take(&mut self.room.earlier_games)));
            self.changed();
        }
        Ok(())
    }

    pub(super) fn ask_rematch(&mut self, seat: Seat) -> Result<(), RefusalReason> {
        if !self.is_over() {
            return Err(RefusalReason::NotOver);
        }
        self.effects.publish |= self.rematch.insert(seat);
        Ok(())
    }

    pub(super) fn settle_rematch(&mut self) {
        let asked = |seat| self.rematch.contains(&seat) || !self.must_agree_to_rematch(seat);
        let agreed = !self.rematch.is_empty() && self.seats().all(asked);
        let Some(finished) = self.room.table.as_ref().filter(|_| agreed) else { return };
        let mut start = self.room.start.again();
        // An older guest would take any other lead for a change of the rules.
        if self.room.guests_know(Additions::RESEATING) {
            start = start.with_next_lead();
        }
        let mut table = finished.rematch_from(start.clone());
        // A seat may have changed hands after the end. In a save of format 1, whoever resigned was
        // replaced by the computer.
        for (seat, place) in self.seats().zip(&self.room.places) {
            if let Some(player) = player(place).filter(|it| *it != table.players()[seat.index()]) {
                _ = table.seat(seat, player);
            }
        }
        self.leave_finished_game();
        (self.room.start, self.room.table) = (start, Some(table));
    }

    pub(super) fn change_game(
        &mut self,
        start: Start,
        time: Option<TimeControl>,
    ) -> Result<(), RefusalReason> {
        self.check_change(&start, time)?;
        if let Some(table) = self.room.table.take() {
            self.room.earlier_games = table.games_so_far();
            self.leave_finished_game();
        }
        while self.room.places.len() > start.players() {
            self.drop_spare_seat();
        }
        self.room.places.resize(start.players(), Occupant::Open);
        (self.room.start, self.room.time) = (start, time);
        self.changed();
        Ok(())
    }

    fn check_change(&self, start: &Start, time: Option<TimeControl>) -> Result<(), RefusalReason> {
        if self.room.table.is_some() && !self.is_over() {
            return Err(RefusalReason::NotOver);
        }
        State::new(start.clone()).map_err(illegal)?;
        time.map_or(Ok(()), |time| time.check(start)).map_err(illegal)?;
        let people = self.room.places.iter().filter(|place| place.is_person());
        // On a server, being away is usual, and the next game would take the result's place.
        let awaits_result = |seat| {
            let status = self.seat_status(seat, Seat::FIRST);
            status.presence == Presence::Away && status.owed_result
        };
        if self.room.is_too_long(start) {
            Err(RefusalReason::TargetTooHigh)
        } else if self.room.is_served() && self.seats().any(awaits_result) {
            Err(RefusalReason::ResultUnseen)
        } else if people.count() > start.players() {
            Err(RefusalReason::TooFewSeats)
        } else if !self.room.guests_know(Additions::RESEATING) {
            Err(RefusalReason::OldVersion)
        } else {
            Ok(())
        }
    }

    /// Takes away the last open seat or, with none, the last computer's.
    fn drop_spare_seat(&mut self) {
        let place = |seat: &Seat| &self.room.places[seat.index()];
        let spare = self.seats().filter(|seat| !place(seat).is_person());
        let spare = spare.max_by_key(|seat| *place(seat) == Occupant::Open);
        if let Some((spare, last)) = spare.zip(self.seats().last()) {
            self.exchange([spare, last]);
            self.room.earlier_games.series.wins[last.index()] = 0;
        }
        self.room.places.pop();
    }

    fn leave_finished_game(&mut self) {
        self.room.game = self.room.game.saturating_add(1);
        self.room.deals.clear();
        self.room.missed_deals = Default::default();
        self.rematch.clear();
        self.saw_result.clear();
        self.changed();
    }

    /// Whether a rematch waits for this seat. One who resigned and left is not waited for.
    fn must_agree_to_rematch(&self, seat: Seat) -> bool {
        match self.room.places.get(seat.index()) {
            Some(Occupant::Host(_)) => seat == Seat::FIRST,
            Some(Occupant::Guest { stand_in: None, .. }) => {
                !self.has_resigned(seat) || self.online.contains(&seat)
            }
            _ => false,
        }
    }
}
