//! What a guest makes of its host's snapshots, with no socket, file or clock.

mod checks;

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, Piece};
use pipseed_rules::table::{Control, Revision, TableView};

use crate::message::{DealId, Keys, Request, Snapshot};
use crate::{DealCheck, GuestState, Presence, SeatLoss, SeatStatus, Share, TableNumber, fair};

/// Checks all that a guest can, and plays the guest's part in each deal.
pub struct Follower {
    notes: GuestState,
    latest: Option<Snapshot>,
    /// What [`Follower::due`] last gave on this connection.
    answered: Option<Request>,
}

impl Follower {
    pub fn new(entropy: [u8; 32]) -> Self {
        Self { notes: blank_notes(Share(entropy), 0), latest: None, answered: None }
    }

    /// Notes which of a server's tables this guest is asking for.
    pub fn at_table(mut self, table: Option<TableNumber>) -> Self {
        self.notes.table = table;
        self
    }

    /// # Errors
    /// Says how the notes contradict themselves.
    pub fn resume(mut notes: GuestState) -> Result<Self, &'static str> {
        let latest = notes.view.clone().map(|view| remembered(view, &notes)).transpose()?;
        let shown = notes.view.as_ref().map_or(0, |view| view.game.deals().shown);
        notes.checks.resize(shown, DealCheck::Unverified);
        Ok(Self { notes, latest, answered: None })
    }

    pub fn notes(&self) -> &GuestState {
        &self.notes
    }

    pub fn revision(&self) -> Option<Revision> {
        self.notes.view.as_ref().map(|view| view.revision)
    }

    pub fn keys(&self) -> Option<Keys> {
        self.latest.as_ref()?.keys
    }

    pub fn host_understands(&self, request: &Request) -> bool {
        self.latest.as_ref().is_none_or(|latest| latest.additions >= request.needs())
    }

    pub fn is_at_table(&self, seat: Seat) -> bool {
        self.latest.as_ref().is_some_and(|latest| seat.index() < latest.seats.len())
    }

    /// Takes in a snapshot.
    ///
    /// # Errors
    /// Says why no honest host could have sent it. Nothing has then changed.
    pub fn accept(&mut self, snapshot: Snapshot) -> Result<(), &'static str> {
        checks::alone(&snapshot)?;
        if let Some(latest) = &self.latest {
            checks::sequel(latest, &snapshot)?;
        }
        if snapshot.game != self.notes.game {
            let blank = blank_notes(self.notes.entropy, snapshot.game);
            self.notes = GuestState { table: self.notes.table, ..blank };
        }
        self.notes.table = snapshot.keys.and_then(|keys| keys.code.table).or(self.notes.table);
        self.notes.lost = None;
        (self.notes.served, self.notes.opened) = (snapshot.served, snapshot.keys.is_some());
        if let Some(view) = &snapshot.view {
            self.follow(view, &snapshot.shares);
        }
        self.latest = Some(snapshot);
        Ok(())
    }

    /// The message that the host is waiting for, once for each connection. Save the notes before sending it.
    pub fn due(&mut self) -> Option<Request> {
        let owed = self.owed();
        let answered = std::mem::replace(&mut self.answered, owed.clone());
        owed.filter(|owed| answered.as_ref() != Some(owed))
    }

    /// What was said on the last connection may not have arrived.
    pub fn reconnected(&mut self) {
        self.answered = None;
    }

    /// The seat counts as lost until the next snapshot. A move that was waiting is dropped.
    pub fn lose_seat(&mut self, loss: SeatLoss) {
        (self.notes.lost, self.notes.pending) = (Some(loss), None);
    }

    /// Keeps a move until the host answers it. Returns false for a stale one or a second one.
    pub fn intend(&mut self, revision: Revision, mv: Move) -> bool {
        let fresh = self.revision() == Some(revision) && self.notes.pending.is_none();
        if fresh {
            self.notes.pending = Some((revision, mv));
        }
        fresh
    }

    /// Forgets the pending move. Returns whether there was one.
    pub fn refused(&mut self) -> bool {
        // The same move may be tried again.
        self.answered.take_if(|request| matches!(request, Request::Play { .. }));
        self.notes.pending.take().is_some()
    }

    pub fn arrange(&mut self, hand: Vec<Piece>) {
        self.notes.order = hand;
    }

    /// The newest snapshot, or as much of one as the saved notes tell.
    pub fn latest(&self) -> Option<&Snapshot> {
        self.latest.as_ref()
    }

    fn follow(&mut self, view: &TableView, shares: &[Vec<Option<Share>>]) {
        let notes = &mut self.notes;
        if let Some(before) = notes.view.replace(view.clone()) {
            notes.altered.extend(view.game.altered_since(&before.game, view.seat));
            notes.altered.sort_unstable();
            notes.altered.dedup();
            if before.game.deals().made != view.game.deals().made {
                notes.order.clear();
            }
        }
        notes.pending.take_if(|(revision, _)| *revision != view.revision);
        for (hand, shares) in shares.iter().enumerate().skip(notes.checks.len()) {
            let promised = notes.promises.remove(&hand);
            let check = promised.map(|promised| fair::check(&view.game, hand, &promised, shares));
            notes.checks.push(check.unwrap_or(DealCheck::Unverified));
        }
        for &hand in &notes.altered {
            if let Some(check) = notes.checks.get_mut(hand) {
                *check = DealCheck::Failed;
            }
        }
    }

    fn owed(&mut self) -> Option<Request> {
        let Snapshot { seat, seats, game, view, dealing, .. } = self.latest.as_ref()?;
        let view = view.as_ref()?;
        if let Some((revision, mv)) = self.notes.pending {
            return Some(Request::Play { revision, mv });
        }
        if seats[seat.index()].owed_result {
            return Some(Request::SawResult { revision: view.revision });
        }
        let dealing = dealing.as_ref().filter(|dealing| dealing.awaits.contains(seat))?;
        let deal = DealId { game: *game, hand: view.game.deals().made };
        let share = Share(fair::derive(&self.notes.entropy.0, deal));
        let commitment = fair::commit(seat.index(), &share);
        let Some(commitments) = &dealing.commitments else {
            return Some(Request::Commit { deal, commitment });
        };
        if commitments[seat.index()] != Some(commitment) {
            return None;
        }
        // Only the first list of commitments counts. A host that has seen this share gains nothing by sending another.
        self.notes.promises.entry(deal.hand).or_insert_with(|| commitments.clone());
        Some(Request::Reveal { deal, share })
    }
}

fn blank_notes(entropy: Share, game: u32) -> GuestState {
    GuestState {
        entropy,
        game,
        served: false,
        opened: false,
        table: None,
        lost: None,
        view: None,
        promises: Default::default(),
        checks: Vec::new(),
        altered: Vec::new(),
        order: Vec::new(),
        pending: None,
    }
}

/// The table as far as a saved view tells it.
fn remembered(view: TableView, notes: &GuestState) -> Result<Snapshot, &'static str> {
    let seat = view.seat.filter(|_| view.is_sound()).ok_or("its seats do not fit its game")?;
    let seats = Seat::all(Seat::MAX).zip(&view.players).map(|(other, player)| SeatStatus {
        name: Some(player.name.clone()),
        presence: match view.control(other) {
            Some(Control::Computer(level)) => Presence::Computer(level),
            _ if other == seat => Presence::Here,
            _ => Presence::Away,
        },
        owed_result: other == seat && view.is_over(),
    });
    Ok(Snapshot {
        seat,
        start: view.game.start(),
        time: view.clock.map(|clock| clock.control),
        seats: seats.collect(),
        game: notes.game,
        served: notes.served,
        keys: None,
        view: Some(view),
        hints: false,
        seeded: false,
        dealing: None,
        shares: Vec::new(),
        take_back: None,
        end_offer: None,
        rematch: Vec::new(),
        animates: false,
        additions: Default::default(),
    })
}
