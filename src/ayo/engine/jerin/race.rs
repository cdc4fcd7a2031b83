//! How soon the side with a gain can force the capture that keeps it.

use std::collections::HashMap;

use super::proof::{Prover, STEP, Unfinished, rival_need};
use crate::ayo::Ayo;
use crate::ayo::engine::deepening::Candidate;
use crate::ayo::engine::packed::Packed;
use crate::ayo::engine::sowing::{Jerin, Variant};

/// A capture that is further off than this many moves counts as out of reach.
const MOST_QUIET_MOVES: u8 = 100;
/// Bounds the memory.
const MOST_REMEMBERED: usize = 200_000;

/// A board before the next capture, with the gain that its mover wants.
///
/// The **chaser** is whoever needs more than nothing, and so has to bring a capture about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stand {
    board: Packed,
    need: i32,
    /// Whether the mover is the one who is to move in the game.
    is_ours: bool,
}

impl Stand {
    fn after(self, next: Packed) -> Self {
        Self { board: next, need: rival_need(self.board, next, self.need), is_ours: !self.is_ours }
    }
}

pub struct Race<'p, 'a> {
    prover: &'p mut Prover<'a>,
    root: Packed,
    /// Boards that end the game if they stand once more, each with its [`Stand::is_ours`].
    fatal: Vec<(Packed, bool)>,
    /// The last number of moves that each stand was tried with, and whether they were enough.
    tried: HashMap<Stand, (u8, bool)>,
}

impl<'p, 'a> Race<'p, 'a> {
    pub fn new(game: &Ayo, prover: &'p mut Prover<'a>) -> Self {
        let mut times = HashMap::new();
        for past in game.stood.iter().filter(|past| past.board.scores == game.board().scores) {
            *times.entry((past.into(), past.turn == game.position.turn)).or_insert(0) += 1;
        }
        times.retain(|_, times| *times + 1 >= Jerin::REPETITIONS);
        let fatal = times.into_keys().collect();
        Self { prover, root: game.into(), fatal, tried: HashMap::new() }
    }

    pub fn has_repetitions(&self) -> bool {
        !self.fatal.is_empty()
    }

    /// The move that gains `need`, which is more than nothing, with the earliest capture.
    pub fn quickest_win(
        &mut self,
        candidates: &[Candidate],
        need: i32,
    ) -> Result<Option<Candidate>, Unfinished> {
        for moves in 0..=MOST_QUIET_MOVES {
            for &candidate in candidates {
                if self.succeeds(self.start(need), candidate.next, moves)? {
                    return Ok(Some(candidate));
                }
            }
        }
        Ok(None)
    }

    /// A move that gains `need`, which is nothing or less, however long the other side tries.
    pub fn lasting_defence(
        &mut self,
        candidates: &[Candidate],
        need: i32,
    ) -> Result<Option<Candidate>, Unfinished> {
        'candidates: for &candidate in candidates {
            for moves in 0..=MOST_QUIET_MOVES {
                if !self.succeeds(self.start(need), candidate.next, moves)? {
                    continue 'candidates;
                }
            }
            return Ok(Some(candidate));
        }
        Ok(None)
    }

    fn start(&self, need: i32) -> Stand {
        Stand { board: self.root, need, is_ours: true }
    }

    /// Whether moving to `next` meets the mover's need, if the chaser has `moves` more to do it.
    fn succeeds(&mut self, stand: Stand, next: Packed, moves: u8) -> Result<bool, Unfinished> {
        self.prover.meter.count();
        let rival = stand.after(next);
        if next.in_play() < stand.board.in_play() {
            return Ok(!self.prover.reaches(next, rival.need)?);
        }
        Ok(self.is_caught(rival, moves)? == (stand.need >= STEP))
    }

    /// Whether the chaser gets there within `moves` moves, counting both sides'.
    fn is_caught(&mut self, stand: Stand, moves: u8) -> Result<bool, Unfinished> {
        let Stand { board, need, is_ours } = stand;
        let mover_chases = need >= STEP;
        if moves == 0 || self.fatal.contains(&(board, is_ours)) {
            return Ok(false);
        }
        match self.tried.get(&stand) {
            Some(&(enough, true)) if moves >= enough => return Ok(true),
            Some(&(too_few, false)) if moves <= too_few => return Ok(false),
            _ if self.prover.meter.is_spent() => return Err(Unfinished),
            _ if self.prover.reaches(board, need)? != mover_chases => return Ok(false),
            _ => {}
        }
        let caught = self.mover_succeeds(stand, moves - 1)? == mover_chases;
        if self.tried.len() >= MOST_REMEMBERED {
            self.tried.clear();
        }
        self.tried.insert(stand, (moves, caught));
        Ok(caught)
    }

    fn mover_succeeds(&mut self, stand: Stand, moves: u8) -> Result<bool, Unfinished> {
        let board = stand.board;
        let mut can_move = false;
        for (_, next) in Jerin::successors(board) {
            can_move = true;
            if self.succeeds(stand, next, moves)? {
                return Ok(true);
            }
        }
        match (can_move, board.other_row_is_empty()) {
            (true, _) => Ok(false),
            (false, true) => Ok(board.row_lead() >= stand.need),
            (false, false) => self.succeeds(stand, board.turned(), moves),
        }
    }
}
