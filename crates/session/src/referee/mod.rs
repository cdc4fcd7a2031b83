//! The rules of a table, with no socket, file or clock.

mod dealing;
mod next_game;
mod one_device;
mod proposals;
mod seating;
mod snapshot;
mod timing;

use std::collections::BTreeSet;

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, Piece, Seed, State};
use pipseed_rules::table::{Control, Level, Refusal, Revision, Table, TableView};
use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;

use self::proposals::{Proposal, Proposed};
use self::timing::Timing;
use crate::message::{Additions, Notice, Request};
use crate::{Occupant, RefusalReason, Room};

/// Holds the only full state, and checks all that is asked of it.
///
/// After each call, take its [`Effects`] and carry them out in the order of their fields.
pub struct Referee {
    room: Room,
    rng: ChaCha20Rng,
    /// See [`Self::on_one_device`].
    one_device: bool,
    online: BTreeSet<Seat>,
    proposed: Option<Proposed>,
    timing: Timing,
    rematch: BTreeSet<Seat>,
    saw_result: BTreeSet<Seat>,
    effects: Effects,
}

#[derive(Debug, Default)]
pub struct Effects {
    /// Seats whose occupants have changed places, in order.
    pub swapped: Vec<[Seat; 2]>,
    /// The room has changed, and must be on disk before anyone hears of it.
    pub save: bool,
    /// Guests whose seats are no longer theirs.
    pub removed: Vec<Seat>,
    /// Every seat is due a snapshot.
    pub publish: bool,
    pub notices: Vec<(Seat, Notice)>,
}

impl Referee {
    /// `entropy` seeds all its randomness.
    ///
    /// # Errors
    /// Says how the room contradicts itself.
    pub fn new(room: Room, entropy: Seed) -> Result<Self, String> {
        check(&room)?;
        let mut referee = Self::unsettled(room, ChaCha20Rng::from_seed(entropy));
        for (seat, place) in referee.seats().zip(&referee.room.places) {
            if matches!(place, Occupant::Guest { .. }) {
                referee.timing.await_return(seat);
            }
        }
        referee.settle();
        Ok(referee)
    }

    fn unsettled(room: Room, rng: ChaCha20Rng) -> Self {
        Self {
            room,
            rng,
            one_device: false,
            online: BTreeSet::new(),
            proposed: None,
            timing: Timing::default(),
            rematch: BTreeSet::new(),
            saw_result: BTreeSet::new(),
            effects: Effects { publish: true, ..Effects::default() },
        }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn take_effects(&mut self) -> Effects {
        std::mem::take(&mut self.effects)
    }

    /// Returns whether the request moved the game on. Hosts limit the rate of those that do not.
    pub fn request(&mut self, seat: Seat, request: Request) -> bool {
        let before = self.revision();
        let mut shared = false;
        let result = match request {
            _ if request.is_for_first_seat() && seat != Seat::FIRST => Err(RefusalReason::HostOnly),
            Request::Play { revision, mv } => self.play(seat, revision, mv),
            Request::Commit { deal, commitment } => {
                shared = self.commit(seat, deal, commitment);
                Ok(())
            }
            Request::Reveal { deal, share } => {
                shared = self.reveal(seat, deal, share);
                Ok(())
            }
            Request::Reclaim => self.reclaim(seat),
            Request::Say(phrase) => {
                let notices = self.seats().map(|hearer| (hearer, Notice::Said(seat, phrase)));
                self.effects.notices.extend(notices);
                Ok(())
            }
            Request::Resign => self.resign(seat),
            Request::AskTakeBack { revision } => self.ask_take_back(seat, revision),
            Request::AnswerTakeBack { revision, accept } => {
                self.answer(Proposal::TakeBack, seat, revision, accept);
                Ok(())
            }
            Request::OfferEnd { revision } => self.offer_end(seat, revision),
            Request::AnswerEnd { revision, accept } => {
                self.answer(Proposal::End, seat, revision, accept);
                Ok(())
            }
            Request::Animate => {
                self.animate(seat);
                Ok(())
            }
            Request::OpenSeat { seat } => self.open_seat(seat),
            Request::Swap { seats } => self.swap(seats),
            Request::ChangeGame { start, time } => self.change_game(start, time),
            Request::Start => self.begin(),
            Request::SeatComputer { seat, level } => self.put_computer(seat, level),
            Request::Remove { seat } => self.vacate(seat),
            Request::Rematch => self.ask_rematch(seat),
            Request::SawResult { revision } => {
                if self.is_over() && before == Some(revision) && self.saw_result.insert(seat) {
                    self.effects.publish = true;
                    // A server keeps a table until all have seen its result, across its restarts too.
                    self.effects.save |= self.room.is_served();
                }
                Ok(())
            }
        };
        let moved_on = shared || self.revision() != before;
        self.conclude(seat, result);
        moved_on
    }

    /// The level and the view of the computer, if it is the computer's turn.
    pub fn computer_to_move(&self) -> Option<(Level, TableView)> {
        let (seat, level) = self.computers_turn()?;
        Some((level, self.room.table.as_ref()?.view(Some(seat))))
    }

    /// Dropped if the table has moved on, or if the seat's guest has come back.
    pub fn computer_plays(&mut self, revision: Revision, mv: Move) {
        if let Some((seat, _)) = self.computers_turn() {
            _ = self.make_move(seat, revision, mv);
            self.settle();
        }
    }

    fn computers_turn(&self) -> Option<(Seat, Level)> {
        let seat = self.turn()?;
        Some((seat, self.computer_at(seat).or(self.is_overdue().then_some(Level::Easy))?))
    }

    fn turn(&self) -> Option<Seat> {
        self.room.table.as_ref()?.turn()
    }

    /// Keeps the host's own tiles in this order.
    pub fn arrange(&mut self, hand: &[Piece]) {
        _ = self.change(|table| {
            table.arrange(hand);
            Ok(())
        });
    }

    /// Whether the seat is played at the host's own device.
    pub fn is_at_host(&self, seat: Seat) -> bool {
        matches!(self.room.places.get(seat.index()), Some(Occupant::Host(_)))
    }

    pub fn revision(&self) -> Option<Revision> {
        self.room.table.as_ref().map(Table::revision)
    }

    fn play(&mut self, seat: Seat, revision: Revision, mv: Move) -> Result<(), RefusalReason> {
        if self.computer_at(seat).is_some() && self.revision() == Some(revision) {
            return Err(RefusalReason::ComputerPlays);
        }
        self.make_move(seat, revision, mv)
    }

    fn make_move(&mut self, seat: Seat, revision: Revision, mv: Move) -> Result<(), RefusalReason> {
        let is_current = self.revision() == Some(revision);
        self.change(|table| table.play(seat, revision, mv))?;
        if let Some(table) = self.room.table.as_ref().filter(|_| is_current) {
            self.timing.moved(table);
        }
        Ok(())
    }

    fn resign(&mut self, seat: Seat) -> Result<(), RefusalReason> {
        if self.has_resigned(seat) {
            return Err(RefusalReason::ComputerPlays);
        }
        if self.can_end_by_last_resignation() {
            self.change(|table| table.resign(seat))
        } else {
            self.change(|table| table.withdraw(seat))
        }
    }

    /// An older guest could not be told of that, so for it the computers play to the end.
    fn can_end_by_last_resignation(&self) -> bool {
        self.room.guests_know(Additions::LAST_RESIGNATION)
    }

    /// Tells `seat` if it was refused, and does whatever has fallen due.
    fn conclude(&mut self, seat: Seat, result: Result<(), RefusalReason>) {
        if let Err(reason) = result {
            self.effects.notices.push((seat, Notice::Refused(reason)));
        }
        self.settle();
    }

    fn settle(&mut self) {
        if self.room.auto_start && self.room.table.is_none() {
            _ = self.begin();
        }
        if let Some(last) = self.room.table.as_ref().and_then(Table::deserted_by)
            && self.can_end_by_last_resignation()
        {
            _ = self.change(|table| table.concede(last));
        }
        self.settle_proposal();
        self.settle_rematch();
        if !self.one_device {
            self.advance_deal();
        }
        self.allow_for_animation();
    }

    /// Changes the table. A stale move is no error, and changes nothing.
    fn change(
        &mut self,
        action: impl FnOnce(&mut Table) -> Result<(), Refusal>,
    ) -> Result<(), RefusalReason> {
        match action(self.room.table.as_mut().ok_or(RefusalReason::NotStarted)?) {
            Ok(()) => self.changed(),
            Err(Refusal::Stale) => {}
            Err(Refusal::NotYourTurn) => return Err(RefusalReason::NotYourTurn),
            Err(Refusal::Over) => return Err(RefusalReason::Over),
            Err(other) => return Err(RefusalReason::Illegal(other.to_string())),
        }
        Ok(())
    }

    /// Has the room saved and published.
    pub fn changed(&mut self) {
        self.effects.save = true;
        self.effects.publish = true;
    }

    /// The seats whose guests have said that they know how the game ended.
    pub fn saw_result(&self) -> &BTreeSet<Seat> {
        &self.saw_result
    }

    /// Takes up what [`Self::saw_result`] gave before a restart.
    pub fn with_saw_result(self, saw_result: BTreeSet<Seat>) -> Self {
        Self { saw_result, ..self }
    }

    /// Whether the game is over, and every guest has said that it knows.
    pub fn has_everyone_seen_result(&self) -> bool {
        let knows = |seat: Seat| {
            self.saw_result.contains(&seat)
                || !matches!(self.room.places[seat.index()], Occupant::Guest { .. })
        };
        self.is_over() && self.seats().all(knows)
    }

    pub fn is_over(&self) -> bool {
        self.room.table.as_ref().is_some_and(Table::is_over)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.room.places.len())
    }
}

/// A saved room may have been damaged, and everything else here indexes by seat.
fn check(room: &Room) -> Result<(), String> {
    State::new(room.start.clone()).map_err(|why| why.to_string())?;
    room.time.map_or(Ok(()), |time| time.check(&room.start)).map_err(|why| why.to_string())?;
    let seats = room.start.players();
    if room.places.len() != seats {
        return Err(format!("there are {} places for {seats} seats", room.places.len()));
    }
    let misplaced = |place: &Occupant| match place {
        Occupant::Computer(player) => !matches!(player.control, Control::Computer(_)),
        Occupant::Open | Occupant::Host(_) | Occupant::Guest { .. } => false,
    };
    if let Some(seat) = room.places.iter().position(misplaced) {
        return Err(format!("seat {seat} has no player"));
    }
    let game = room.table.as_ref().map(|table| table.view(None).game);
    let is_timed_alike = |table: &Table| table.clock().map(|clock| clock.control) == room.time;
    if game.as_ref().is_some_and(|game| game.start() != room.start)
        || !room.table.iter().all(is_timed_alike)
    {
        return Err("the game is not the one that the table was opened for".into());
    }
    let made = game.map_or(0, |game| game.deals().made);
    let sharers = room.sharers();
    let by_seat =
        room.deals.iter().all(|d| d.commitments.len() == sharers && d.shares.len() == sharers);
    if !by_seat || !(made..=made + 1).contains(&room.deals.len()) {
        return Err("the deals do not agree with the game".into());
    }
    Ok(())
}
