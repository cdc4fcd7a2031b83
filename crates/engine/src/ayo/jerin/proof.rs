//! Proves whether the mover can reach a gain, by searching every line down to the endgame table.

use pipseed_rules::ayo::Pit;

use super::book;
use crate::ayo::counter::NodeCounter;
use crate::ayo::endgame;
use crate::ayo::packed::Packed;
use crate::ayo::sowing::{Jerin, Variant};

/// Every gain is a multiple of this.
pub const STEP: i32 = 4;
const SLOTS: usize = 1 << 15;
/// Limits the depth of the stack. No proof of a reachable board is known to come near this.
const MAX_MOVES: usize = 1000;

/// The budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unfinished;

/// The gain that the mover of `next` needs, to keep the mover of `board` from reaching `need`.
#[inline]
fn rival_need(board: Packed, next: Packed, need: i32) -> i32 {
    let captured = -next.lead() - board.lead();
    captured - need + STEP
}

#[derive(Clone, Copy, Default)]
struct Proved {
    pits: Packed,
    floor: i8,
    ceiling: i8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Question {
    board: Packed,
    need: i32,
}

impl Question {
    /// The answer if nothing more is ever captured.
    fn by_default(self) -> bool {
        self.need <= 0
    }
}

pub struct Prover<'a> {
    pub counter: NodeCounter<'a>,
    proved: Vec<Proved>,
    /// Questions taken to have their default answer: those being searched, and those whose answer
    /// came from leading back to one of them. As in Tarjan's algorithm, a circle is settled whole.
    assumed: Vec<Question>,
    /// The earliest assumption that the present search has used.
    leans_on: usize,
    moves_deep: usize,
}

impl<'a> Prover<'a> {
    pub fn new(counter: NodeCounter<'a>) -> Self {
        let proved = vec![Proved::default(); SLOTS];
        Self { counter, proved, assumed: Vec::new(), leans_on: usize::MAX, moves_deep: 0 }
    }

    pub fn gain(&mut self, board: Packed) -> Result<i32, Unfinished> {
        let mut gain = 0;
        while self.reaches(board, gain + STEP)? {
            gain += STEP;
        }
        while gain <= 0 && !self.reaches(board, gain)? {
            gain -= STEP;
        }
        Ok(gain)
    }

    /// Whether moving from `board` to `next` leaves the mover a gain of `need` or more.
    pub fn keeps(&mut self, board: Packed, next: Packed, need: i32) -> Result<bool, Unfinished> {
        Ok(!self.reaches(next, rival_need(board, next, need))?)
    }

    /// Whether the mover can gain `need` or more.
    pub fn reaches(&mut self, board: Packed, need: i32) -> Result<bool, Unfinished> {
        let question = Question { board, need };
        if let Some(answer) = self.known(question) {
            return Ok(answer);
        }
        let since_capture = |past: &&Question| past.board.in_play() == board.in_play();
        let back = self.assumed.iter().rev().take_while(since_capture).position(|&q| q == question);
        if let Some(back) = back {
            self.leans_on = self.leans_on.min(self.assumed.len() - 1 - back);
            return Ok(question.by_default());
        }
        if self.counter.is_spent() || self.moves_deep >= MAX_MOVES {
            return Err(Unfinished);
        }
        let (index, outer) =
            (self.assumed.len(), std::mem::replace(&mut self.leans_on, usize::MAX));
        self.assumed.push(question);
        self.moves_deep += 1;
        let answer = self.search(question);
        self.moves_deep -= 1;
        if answer == Ok(question.by_default()) && self.leans_on < index {
            self.leans_on = self.leans_on.min(outer);
            return answer;
        }
        self.leans_on = outer;
        if answer == Ok(question.by_default()) {
            for settled in index + 1..self.assumed.len() {
                self.keep(self.assumed[settled], self.assumed[settled].by_default());
            }
        }
        self.assumed.truncate(index);
        answer.inspect(|&answer| self.keep(question, answer))
    }

    fn search(&mut self, Question { board, need }: Question) -> Result<bool, Unfinished> {
        let (mut open, mut count) = ([(0, Question::default()); Pit::IN_ROW], 0);
        let mut can_move = false;
        for (_, next) in Jerin::successors(board) {
            self.counter.count(1);
            can_move = true;
            let rival = Question { board: next, need: rival_need(board, next, need) };
            match self.known(rival) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => {
                    open[count] = (effort(rival), rival);
                    count += 1;
                }
            }
        }
        if !can_move && board.other_row_is_empty() {
            return Ok(board.row_lead() >= need);
        }
        if !can_move {
            return Ok(!self.reaches(board.turned(), STEP - need)?);
        }
        open[..count].sort_by_key(|&(effort, _)| effort);
        for (_, rival) in &open[..count] {
            if !self.reaches(rival.board, rival.need)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn known(&self, Question { board, need }: Question) -> Option<bool> {
        let in_table = endgame::JERIN.layer(board.in_play()).map(|gain| gain(board));
        if let Some(gain) = in_table.or_else(|| book::gain(board)) {
            return Some(gain >= need);
        }
        let Proved { floor, ceiling, .. } = self.proved_of(board);
        (need <= floor.into() || need > ceiling.into()).then_some(need <= floor.into())
    }

    #[inline]
    fn proved_of(&self, board: Packed) -> Proved {
        let (pits, seeds) = (board.without_scores(), board.in_play().cast_signed());
        let proved = self.proved[slot(pits)];
        if proved.pits == pits { proved } else { Proved { pits, floor: -seeds, ceiling: seeds } }
    }

    fn keep(&mut self, Question { board, need }: Question, answer: bool) {
        let mut proved = self.proved_of(board);
        if answer {
            proved.floor = proved.floor.max(need as i8);
        } else {
            proved.ceiling = proved.ceiling.min((need - STEP) as i8);
        }
        self.proved[slot(proved.pits)] = proved;
    }
}

fn slot(pits: Packed) -> usize {
    (pits.hash_key() >> (u64::BITS - SLOTS.ilog2())) as usize
}

/// A guess at the work of showing that the rival falls short: less with few seeds and few moves.
#[inline]
fn effort(Question { board, need }: Question) -> i32 {
    let choices = |board: Packed| board.filled().count() as i32;
    i32::from(board.in_play()) + 2 * (choices(board) - need) - choices(board.turned())
}
