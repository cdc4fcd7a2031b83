//! Who gets a seat, and who plays it.

use pipseed_rules::game::Seat;
use pipseed_rules::table::{Control, Level, Name, Player};
use rand::RngExt;

use super::Referee;
use crate::message::{Additions, Denial, PasswordKind};
use crate::{Code, InviteKey, Occupant, Password, RefusalReason, Token};

const GUESSES_FOR_A_CODE: u8 = 5;
const HOST: Seat = Seat::FIRST;

impl Referee {
    pub fn password(&self, means: PasswordKind) -> Password {
        match means {
            PasswordKind::Code => Password::Code(self.room.code),
            PasswordKind::Invite => Password::Invite(self.room.invite_key),
        }
    }

    /// Judges an attempt to pair that began while `tried` was the password.
    pub fn guess(&mut self, tried: Password, right: bool) -> Result<(), Denial> {
        // Attempts begun side by side must not add up to more guesses than one code allows.
        let current = tried == self.password(tried.means());
        if current && !right && tried.means() == PasswordKind::Code {
            self.room.wrong_guesses = self.room.wrong_guesses.saturating_add(1);
            if self.room.wrong_guesses >= GUESSES_FOR_A_CODE {
                self.change_code();
            }
            self.effects.save = true;
        }
        if current && right { Ok(()) } else { Err(Denial::WrongCode) }
    }

    /// Finds the seat that `token` holds. A newcomer who has paired gives a name, and gets one.
    pub fn admit(&mut self, token: Token, newcomer: Option<Name>) -> Result<Seat, Denial> {
        let holds =
            |place: &Occupant| matches!(place, Occupant::Guest { token: t, .. } if *t == token);
        if let Some(seat) = self.find(holds) {
            return Ok(seat);
        }
        let name = newcomer.ok_or(Denial::Removed)?;
        let seat = self.find(|place| *place == Occupant::Open).ok_or(Denial::TableFull)?;
        self.join_deals(seat);
        self.put(seat, Occupant::Guest { name, token, stand_in: None });
        // Marked online at once, so that a server's first deal waits for this seat.
        self.online.insert(seat);
        self.settle();
        Ok(seat)
    }

    pub fn set_additions(&mut self, seat: Seat, additions: Additions) {
        let known = &mut self.room.additions[seat.index()];
        self.effects.save |= std::mem::replace(known, additions) != additions;
    }

    pub fn set_online(&mut self, seat: Seat, online: bool) {
        // A new connection needs a snapshot, even if the seat was never seen to leave.
        self.effects.publish |= online || self.online.remove(&seat);
        if online {
            self.online.insert(seat);
            self.timing.connected(seat);
        }
        // On a server this decides whom a deal waits for.
        self.advance_deal();
        self.allow_for_animation();
    }

    pub(super) fn put_computer(&mut self, seat: Seat, level: Level) -> Result<(), RefusalReason> {
        let playing = self.room.table.is_some();
        let place = match self.room.places.get(seat.index()).cloned() {
            Some(Occupant::Open) => Some(Occupant::Computer(Player::computer(level))),
            Some(Occupant::Computer(_)) if !playing => {
                Some(Occupant::Computer(Player::computer(level)))
            }
            Some(Occupant::Guest { name, token, .. }) if playing => {
                Some(Occupant::Guest { name, token, stand_in: Some(level) })
            }
            _ => None,
        };
        place
            .filter(|_| seat != HOST)
            .map(|place| self.put(seat, place))
            .ok_or(RefusalReason::SeatFixed)
    }

    pub(super) fn vacate(&mut self, seat: Seat) -> Result<(), RefusalReason> {
        let (level, playing) =
            (self.computer_at(seat).unwrap_or_default(), self.room.table.is_some());
        match self.room.places.get(seat.index()) {
            Some(Occupant::Guest { .. }) if seat != HOST => self.dismiss(seat),
            Some(Occupant::Computer(_) | Occupant::Open) if !playing => {}
            _ => return Err(RefusalReason::SeatFixed),
        }
        self.put(
            seat,
            if playing { Occupant::Computer(Player::computer(level)) } else { Occupant::Open },
        );
        Ok(())
    }

    pub(super) fn open_seat(&mut self, seat: Seat) -> Result<(), RefusalReason> {
        match self.room.places.get(seat.index()) {
            Some(Occupant::Guest { .. } | Occupant::Computer(_)) if seat != HOST => {
                self.dismiss(seat)
            }
            _ => return Err(RefusalReason::SeatFixed),
        }
        self.put(seat, Occupant::Open);
        Ok(())
    }

    pub(super) fn swap(&mut self, seats: [Seat; 2]) -> Result<(), RefusalReason> {
        let can_move = |seat: &Seat| *seat != HOST && seat.index() < self.room.places.len();
        let knows = |seat: &Seat| {
            !matches!(self.room.places[seat.index()], Occupant::Guest { .. })
                || self.room.additions[seat.index()] >= Additions::RESEATING
        };
        if self.room.table.is_some() || !seats.iter().all(can_move) {
            return Err(RefusalReason::SeatFixed);
        }
        if !seats.iter().all(knows) {
            return Err(RefusalReason::OldVersion);
        }
        self.exchange(seats);
        Ok(())
    }

    /// Moves two occupants, and all that is theirs, to each other's seats.
    pub(super) fn exchange(&mut self, seats @ [one, other]: [Seat; 2]) {
        self.room.places.swap(one.index(), other.index());
        self.room.additions.swap(one.index(), other.index());
        self.room.earlier_games.series.wins.swap(one.index(), other.index());
        let were_online = seats.map(|seat| self.online.remove(&seat));
        self.online.extend(
            [other, one].into_iter().zip(were_online).filter_map(|(to, was)| was.then_some(to)),
        );
        seats.into_iter().for_each(|seat| self.timing.connected(seat));
        self.effects.swapped.push(seats);
        self.changed();
    }

    /// Sends a seat's guest away, if it has one, and lets nobody in by the old code or invite.
    fn dismiss(&mut self, seat: Seat) {
        self.change_code();
        self.room.invite_key = InviteKey(self.rng.random());
        self.online.remove(&seat);
        self.rematch.remove(&seat);
        self.saw_result.remove(&seat);
        self.proposed = None;
        self.effects.removed.push(seat);
    }

    pub(super) fn reclaim(&mut self, seat: Seat) -> Result<(), RefusalReason> {
        if self.has_resigned(seat) {
            return Err(RefusalReason::SeatFixed);
        }
        if let Some(Occupant::Guest { stand_in, .. }) = self.room.places.get_mut(seat.index())
            && stand_in.take().is_some()
        {
            self.changed();
        }
        Ok(())
    }

    /// The level of the computer, if it makes this seat's moves.
    pub(super) fn computer_at(&self, seat: Seat) -> Option<Level> {
        let place = self.room.places.get(seat.index())?;
        let in_play = self.room.table.as_ref().and_then(|table| table.control(seat));
        match (in_play.or_else(|| Some(player(place)?.control)), place) {
            (Some(Control::Computer(level)), _) => Some(level),
            (_, Occupant::Guest { stand_in, .. }) => {
                stand_in.or(self.room.is_late(seat).then(Level::default))
            }
            // Others are waiting on a hand of dominoes. A game of Ayo waits for its player.
            (_, Occupant::Open) if self.room.table.as_ref()?.has_secrets() => {
                Some(Level::default())
            }
            _ => None,
        }
    }

    /// Whether the seat is the computer's until the game ends.
    pub(super) fn has_resigned(&self, seat: Seat) -> bool {
        let control = self.room.table.as_ref().and_then(|table| table.control(seat));
        matches!(control, Some(Control::Computer(_)))
    }

    fn change_code(&mut self) {
        let old = self.room.code;
        while self.room.code == old {
            self.room.code = Code::random(old.table, &mut self.rng);
        }
        self.room.wrong_guesses = 0;
        self.changed();
    }

    fn find(&self, wanted: impl Fn(&Occupant) -> bool) -> Option<Seat> {
        self.seats().find(|seat| wanted(&self.room.places[seat.index()]))
    }

    fn put(&mut self, seat: Seat, place: Occupant) {
        let is_same_guest = place.is_person() && self.room.places[seat.index()].is_person();
        match (&mut self.room.table, player(&place)) {
            (Some(table), Some(player)) if !is_same_guest && !table.is_over() => {
                _ = table.seat(seat, player)
            }
            (None, None) => self.room.earlier_games.series.wins[seat.index()] = 0,
            _ => {}
        }
        self.room.places[seat.index()] = place;
        self.changed();
    }
}

pub(super) fn player(place: &Occupant) -> Option<Player> {
    match place {
        Occupant::Open => None,
        Occupant::Host(name) => Some(Player::new(name.clone(), Control::Here)),
        Occupant::Computer(player) => Some(player.clone()),
        Occupant::Guest { name, .. } => Some(Player::new(name.clone(), Control::Guest)),
    }
}
