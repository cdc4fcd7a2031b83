//! Jerin played for pits, one round after another. Any other game is a match of one round.

use std::iter::successors;
use std::sync::Arc;

use super::{Ayo, Board, Illegal, Pit, Position, SOUTH, Start, opponent};
use crate::game::Outcome;

const SEEDS_IN_A_PIT: u8 = 4;

impl Ayo {
    /// Every round so far, this one last.
    pub fn rounds(&self) -> Vec<&Self> {
        let mut rounds: Vec<_> = successors(Some(self), |it| it.previous.as_deref()).collect();
        rounds.reverse();
        rounds
    }

    /// Where the first round began.
    pub fn match_start(&self) -> Start {
        self.previous.as_deref().map_or(self.start(), Self::match_start)
    }

    /// How many pits each seat's seeds buy after a finished round. `None` unless the game is played
    /// in rounds.
    pub fn pits_won(&self) -> Option<[u8; 2]> {
        self.start().round_limit().and(self.ending())?;
        let seeds = self.board().score(SOUTH);
        let (fewer, more) = (seeds / SEEDS_IN_A_PIT, seeds.div_ceil(SEEDS_IN_A_PIT));
        let south = self.board().south_pits().clamp(fewer, more);
        Some([south, Pit::COUNT as u8 - south])
    }

    /// `None` while the match goes on.
    pub fn match_outcome(&self) -> Option<Outcome> {
        match self.pits_won() {
            Some(_) if self.next_round().is_some() => None,
            Some(pits) => Some(Outcome::by_highest(&pits)),
            None => self.outcome(),
        }
    }

    /// The start of the next round, if this round is over and the match is not.
    pub fn next_round(&self) -> Option<Start> {
        let (pits, start) = (self.pits_won()?, self.start());
        let is_due = !pits.contains(&0) && self.rounds().len() < start.round_limit()?.into();
        is_due.then(|| Start {
            position: Position::start(opponent(start.position.turn())),
            south_pits: Some(pits[0]).filter(|&south| south != Board::EVEN_PITS),
            ..start
        })
    }

    /// # Errors
    /// Fails unless this round is over and the match goes on.
    pub fn begin_round(&mut self) -> Result<(), Illegal> {
        let next = Self::at(self.next_round().ok_or(Illegal::NoRoundDue)?, None);
        let finished = std::mem::replace(self, next);
        self.previous = Some(Arc::new(finished));
        Ok(())
    }
}
