//! A table on this device: its people, its computer players and its save.

use std::sync::Arc;
use std::thread;

use super::source::{Request, Snapshot};
use crate::app::disk::Disk;
use crate::app::mail::Mailbox;
use crate::game::Seat;
use crate::store::{Save, Saved, Slot};
use crate::table::{Control, Refusal, Table};
use crate::think::{Budget, Thinking, USUAL_TIME};

pub struct LocalGame {
    table: Table,
    slot: Arc<Slot>,
    mailbox: Mailbox,
    /// The last person to uncover their tiles, when several share the device.
    holder: Option<Seat>,
    thinking: Option<Thinking>,
}

impl LocalGame {
    pub fn begin(mut table: Table, disk: &Disk, mailbox: Mailbox) -> Self {
        // Refused, and rightly, in a game that has no deal.
        _ = table.deal(rand::random());
        let game = Self::resume(table, Arc::new(disk.store().create()), mailbox);
        game.save(disk);
        game
    }

    pub fn resume(table: Table, slot: Arc<Slot>, mailbox: Mailbox) -> Self {
        let mut game = Self { table, slot, mailbox, holder: None, thinking: None };
        game.think();
        game
    }

    /// A hand is covered only once the screen is `resting`, so that its owner sees their tile land.
    pub fn snapshot(&self, resting: bool) -> Snapshot {
        let here = self.people();
        let to_move = self.table.turn().filter(|seat| here.contains(seat));
        let first = here.first().copied();
        let covered = resting && self.passes_round() && to_move.is_some() && to_move != self.holder;
        let (seat, near) = match (self.passes_round(), covered) {
            (false, _) => (to_move.or(first), first),
            (true, true) => (None, to_move),
            (true, false) => (self.holder, self.holder.or(to_move).or(first)),
        };
        Snapshot {
            view: self.table.view(seat),
            here,
            near: near.unwrap_or(Seat::FIRST),
            covered,
            can_move: seat.is_some() && seat == to_move,
            waiting: false,
            presence: Vec::new(),
            deals: Vec::new(),
            can_undo: self.undoer().is_some_and(|seat| self.table.can_undo(seat)),
            order: self.table.order().to_vec(),
        }
    }

    /// # Errors
    /// The screen offers only what is legal, so a refusal means a stale or doubled request.
    pub fn request(&mut self, request: Request, disk: &Disk) -> Result<(), Refusal> {
        match request {
            Request::Play(revision, mv) => {
                self.table.play(self.table.turn().ok_or(Refusal::Over)?, revision, mv)?
            }
            Request::Resign(seat) => self.table.resign(seat)?,
            Request::Arrange(hand) => self.table.arrange(&hand),
            // Anyone might have pressed these two, so the cover goes back on.
            Request::Undo => {
                self.table.undo(self.undoer().ok_or(Refusal::CannotUndo)?)?;
                self.holder = None;
            }
            Request::NextHand => {
                self.table.deal(rand::random())?;
                self.holder = None;
            }
            Request::Uncover => {
                self.holder = self.table.turn().filter(|seat| self.people().contains(seat));
                return Ok(());
            }
            Request::Rematch => {
                *self = Self::begin(self.table.rematch(), disk, self.mailbox.clone());
                return Ok(());
            }
        }
        self.save(disk);
        self.think();
        Ok(())
    }

    fn people(&self) -> Vec<Seat> {
        self.table.seats().filter(|&seat| self.table.control(seat) == Some(Control::Here)).collect()
    }

    /// Whether the device goes from hand to hand, with something to hide.
    fn passes_round(&self) -> bool {
        self.table.has_secrets() && self.people().len() > 1
    }

    fn undoer(&self) -> Option<Seat> {
        if self.passes_round() { self.holder } else { self.table.last_person_to_move() }
    }

    fn save(&self, disk: &Disk) {
        disk.save(self.slot.clone(), Save::now(Saved::Local(self.table.clone())));
    }

    pub fn stop_thinking(&mut self) {
        self.thinking = None;
    }

    /// Stops any search, and starts one if it is the computer's move.
    pub fn think(&mut self) {
        self.stop_thinking();
        let seat = self.table.turn();
        let Some(Control::Computer(level)) = seat.and_then(|seat| self.table.control(seat)) else {
            return;
        };
        let (view, budget, mailbox) =
            (self.table.view(seat), Budget::new(USUAL_TIME), self.mailbox.clone());
        self.thinking = Some(budget.cancel_on_drop());
        thread::spawn(move || {
            let Some(mv) = view.game.choose(level, &budget, &mut rand::rng()) else { return };
            mailbox.post(move |app| {
                // Leaving a game cancels its search, and another game may be at the same revision.
                if !budget.is_cancelled() {
                    app.request(Request::Play(view.revision, mv));
                }
            });
        });
    }
}
