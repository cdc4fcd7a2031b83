//! Searches the moves of the present board ever more deeply, on one thread or several.

use std::thread;

use pipseed_rules::ayo::{Ayo, Pit};

use super::counter::{NodeCounter, SharedCount};
use super::evaluator::Evaluator;
use super::packed::{Column, Packed};
use super::search::{MAX_DEPTH, Search, UNBOUNDED};
use super::sowing::Variant;
use super::transpositions::TranspositionTable;
use super::value::{DECIDED, Value, WIN};
use crate::Budget;

/// From a board in the endgame table, a search only has to find its way round repetitions.
const TABLE_DEPTH: u8 = 32;

/// What a search has found so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub depth: u8,
    pub nodes: u64,
    pub value: Value,
    pub best: Pit,
}

/// A legal move of the present board.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub column: Column,
    pub next: Packed,
    /// Added to the move's value, to vary the choice between moves that are nearly equal.
    pub bonus: Value,
}

impl Candidate {
    pub fn all<V: Variant>(board: Packed) -> Vec<Self> {
        V::successors(board).map(|(column, next)| Self { column, next, bonus: 0 }).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub game: &'a Ayo,
    /// The moves to search. Of equal moves, the first is chosen.
    pub candidates: &'a [Candidate],
    pub depth: u8,
    pub budget: &'a Budget,
    pub transpositions: &'a TranspositionTable,
    pub threads: usize,
}

impl Task<'_> {
    /// Reports after each depth and at the end. `None` when there is no move.
    pub fn run<V: Variant>(
        self,
        evaluator: impl Evaluator,
        report: &mut dyn FnMut(Report),
    ) -> Option<Report> {
        let shared = &SharedCount::new(self.budget, 0);
        thread::scope(|scope| {
            // Helpers only fill the transposition table. Starting at different depths keeps them out of step.
            for helper in 1..self.threads {
                let first_depth = 1 + (helper % 4) as u8;
                let help = move || self.deepen::<V>(evaluator, shared, first_depth, &mut |_| {});
                // If a thread can't be started, the search is only slower.
                _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            let found = self.deepen::<V>(evaluator, shared, 1, report);
            shared.close();
            found
        })
    }

    fn deepen<V: Variant>(
        self,
        evaluator: impl Evaluator,
        shared: &SharedCount,
        first_depth: u8,
        report: &mut dyn FnMut(Report),
    ) -> Option<Report> {
        let mut search = Search::<V, _>::new(
            self.game,
            evaluator,
            self.transpositions,
            NodeCounter::new(shared),
        );
        let mut candidates = self.candidates.to_vec();
        let mut found = None;
        let max_depth =
            if evaluator.table(self.game.into()).is_some() { TABLE_DEPTH } else { MAX_DEPTH };
        for depth in first_depth..=self.depth.clamp(1, max_depth) {
            let finished = bring_best_first(&mut search, &mut candidates, depth);
            let best = *candidates.first()?;
            let unfinished = || found.map(|found: Report| (found.depth, found.value));
            let (depth, value) = finished.map(|value| (depth, value)).or_else(unfinished)?;
            let report_now = Report {
                depth,
                nodes: search.counter.nodes(),
                value: value - best.bonus,
                best: best.column.pit(self.game.position().turn()),
            };
            report(report_now);
            found = Some(report_now);
            let is_played_out = value.abs() > DECIDED && WIN - value.abs() <= depth.into();
            if is_played_out || search.counter.is_spent() {
                break;
            }
        }
        found
    }
}

/// Returns the best move's value, unless the budget ran out before the first move had one.
fn bring_best_first<V: Variant, J: Evaluator>(
    search: &mut Search<V, J>,
    candidates: &mut [Candidate],
    depth: u8,
) -> Option<Value> {
    let mut best = None;
    for index in 0..candidates.len() {
        let Candidate { next, bonus, .. } = candidates[index];
        search.counter.count(1);
        let mut value_within = |alpha: Value, beta: Value| {
            bonus - search.value(next, depth - 1, bonus - beta, bonus - alpha)
        };
        let value = match best {
            None => value_within(-UNBOUNDED, UNBOUNDED),
            Some(best) if value_within(best, best + 1) > best => value_within(best, UNBOUNDED),
            Some(best) => best,
        };
        // The first depth is always finished, so that there is a move to give.
        if depth > 1 && search.counter.is_spent() {
            break;
        }
        if Some(value) > best {
            best = Some(value);
            candidates[..=index].rotate_right(1);
        }
    }
    best
}
