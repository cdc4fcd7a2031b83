use std::ops::Index;

use super::{Event, NORTH, Pit, SOUTH};
use crate::game::{Events, Seat};

/// The seeds in the pits, and those that each player has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) pits: [u8; Pit::COUNT],
    pub(super) scores: [u8; 2],
    /// How many pits South owns.
    pub(super) south_pits: u8,
}

impl Board {
    pub const SEEDS: u8 = 48;
    pub const START: Self =
        Self { pits: [4; Pit::COUNT], scores: [0; 2], south_pits: Self::EVEN_PITS };
    pub const EVEN_PITS: u8 = Pit::IN_ROW as u8;

    pub fn pits(&self) -> [u8; Pit::COUNT] {
        self.pits
    }

    pub fn score(&self, seat: Seat) -> u8 {
        self.scores[seat.index()]
    }

    /// Seeds that nobody has taken yet, in the pits or in the sower's hand.
    pub fn in_play(&self) -> u8 {
        Self::SEEDS - self.scores[0] - self.scores[1]
    }

    pub fn south_pits(&self) -> u8 {
        self.south_pits
    }

    /// In rounds, a player with more than six pits takes over the other's pits in sowing order.
    #[inline]
    pub fn owner(&self, pit: Pit) -> Seat {
        let (owned, even) = (usize::from(self.south_pits), Pit::IN_ROW);
        if (even.saturating_sub(owned)..owned.max(even)).contains(&pit.index()) {
            SOUTH
        } else {
            NORTH
        }
    }

    /// The pits that `seat` owns.
    pub fn row(&self, seat: Seat) -> impl Iterator<Item = Pit> {
        Pit::all().filter(move |&pit| self.owner(pit) == seat)
    }

    pub fn in_row(&self, seat: Seat) -> u8 {
        self.row(seat).map(|pit| self[pit]).sum()
    }

    pub(super) fn lift(&mut self, pit: Pit, events: &mut impl Events<Event>) -> u8 {
        let seeds = std::mem::take(&mut self.pits[pit.index()]);
        events.report(Event::Lifted { pit, seeds });
        seeds
    }

    pub(super) fn drop_seed(&mut self, pit: Pit, events: &mut impl Events<Event>) {
        self.pits[pit.index()] += 1;
        events.report(Event::Dropped { pit });
    }

    /// Sows one lap that skips the pit it was lifted from, and returns its last pit.
    pub(super) fn lap_skipping(&mut self, from: Pit, events: &mut impl Events<Event>) -> Pit {
        let mut pit = from;
        for _ in 0..self.lift(from, events) {
            pit = pit.next();
            if pit == from {
                pit = pit.next();
            }
            self.drop_seed(pit, events);
        }
        pit
    }

    pub(super) fn capture(&mut self, pit: Pit, by: Seat, events: &mut impl Events<Event>) {
        self.take(pit, self[pit], by, events);
    }

    pub(super) fn take_own_rows(&mut self, events: &mut impl Events<Event>) {
        for pit in Pit::all() {
            self.capture(pit, self.owner(pit), events);
        }
    }

    pub(super) fn share_equally(&mut self, events: &mut impl Events<Event>) {
        let mut owed_to_south = self.in_play() / 2;
        for pit in Pit::all() {
            let seeds = self[pit].min(owed_to_south);
            owed_to_south -= seeds;
            self.take(pit, seeds, SOUTH, events);
            self.capture(pit, NORTH, events);
        }
    }

    fn take(&mut self, pit: Pit, seeds: u8, by: Seat, events: &mut impl Events<Event>) {
        if seeds > 0 {
            self.pits[pit.index()] -= seeds;
            self.scores[by.index()] += seeds;
            events.report(Event::Captured { pit, seeds, by });
        }
    }
}

impl Index<Pit> for Board {
    type Output = u8;

    fn index(&self, pit: Pit) -> &u8 {
        &self.pits[pit.index()]
    }
}
