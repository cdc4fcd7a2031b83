//! Alpha-beta to a given depth.

use std::marker::PhantomData;

use super::children::Children;
use super::judge::{DECIDED, Judge, SEED, Value, WIN};
use super::memory::{Finding, Memory};
use super::meter::Meter;
use super::packed::{Column, Packed};
use super::path::Path;
use super::sowing::Variant;
use crate::ayo::{Ayo, Board, Rules};

pub const MOST_DEPTH: u8 = 100;
pub const UNBOUNDED: Value = 2 * WIN;

pub struct Search<'a, V, J> {
    judge: J,
    memory: &'a Memory,
    pub meter: Meter<'a>,
    path: Path,
    root_seeds: u8,
    /// Moves made since the root.
    ply: u8,
    variant: PhantomData<V>,
}

impl<'a, V: Variant, J: Judge> Search<'a, V, J> {
    pub fn new(game: &Ayo, judge: J, memory: &'a Memory, meter: Meter<'a>) -> Self {
        Self {
            judge,
            memory,
            meter,
            path: Path::of(game, MOST_DEPTH.into()),
            root_seeds: game.board().in_play(),
            ply: 1,
            variant: PhantomData,
        }
    }

    /// The value of a board to its mover, or a bound if that lies outside `alpha..beta`.
    /// It means nothing once the meter is spent.
    #[inline(always)]
    pub fn value(&mut self, board: Packed, depth: u8, alpha: Value, beta: Value) -> Value {
        if let Some(value) = self.ended(board) {
            return value;
        }
        if self.path.times_stood(board, self.ply) + 1 >= V::REPETITIONS {
            let gain = if V::RULES == Rules::Jerin { 0 } else { board.row_lead() };
            return self.result(board.lead() + gain);
        }
        // The table knows nothing of the boards that have stood, so it is final only after a capture.
        if (depth == 0 || board.in_play() < self.root_seeds)
            && let Some(value) = self.judge.look_up(board)
        {
            return value;
        }
        match depth {
            0 => self.judge.estimate(board),
            1 => self.last_move(board, beta),
            _ => self.deep_value(board, depth, alpha, beta),
        }
    }

    #[inline(always)]
    fn ended(&self, board: Packed) -> Option<Value> {
        let [own, other] = board.scores();
        let is_won = V::RULES != Rules::Jerin && own.max(other) > Board::SEEDS / 2;
        (is_won || board.in_play() == 0).then(|| self.result(board.lead()))
    }

    /// The value of a game that ends here. Jerin is played for its margin.
    #[inline(always)]
    fn result(&self, margin: i32) -> Value {
        match V::RULES {
            Rules::Jerin => margin * SEED,
            _ => margin.signum() * (WIN - Value::from(self.ply)),
        }
    }

    /// The value of a move to the player who made it, with no search.
    #[inline(always)]
    fn guess(&self, next: Packed) -> Value {
        if let Some(value) = self.ended(next) {
            return -further(value, 1);
        }
        -self.judge.look_up(next).unwrap_or_else(|| self.judge.estimate(next))
    }

    /// One move from the horizon, it costs less to try every move than to test for a cut-off.
    #[inline(always)]
    fn last_move(&mut self, board: Packed, beta: Value) -> Value {
        let (mut best, mut count) = (-UNBOUNDED, 0);
        for (_, next) in V::successors(board) {
            best = best.max(self.guess(next));
            count += 1;
        }
        self.meter.count(count);
        if count == 0 { self.without_a_move(board, 1, -UNBOUNDED, beta) } else { best }
    }

    #[inline(never)]
    fn deep_value(&mut self, board: Packed, depth: u8, alpha: Value, beta: Value) -> Value {
        if i32::from(depth) < p(6) {
            return self.best_move(board, None, depth, alpha, beta).1;
        }
        self.remembered_value(board, depth, alpha, beta)
    }

    #[inline(never)]
    fn remembered_value(&mut self, board: Packed, depth: u8, alpha: Value, beta: Value) -> Value {
        if self.meter.is_spent() {
            return 0;
        }
        let known = self.memory.recall(board, depth);
        if let Some(known) = known.filter(|known| known.depth >= depth && beta - alpha == 1) {
            let value = further(known.value, self.ply.into());
            if (known.is_floor && value >= beta) || (known.is_ceiling && value <= alpha) {
                return value;
            }
        }
        self.path.push(board);
        let (best, value) = self.best_move(board, known.map(|known| known.best), depth, alpha, beta);
        self.path.pop();
        if !self.meter.is_spent() {
            let (is_floor, is_ceiling) = (value > alpha, value < beta);
            let best = known.filter(|_| !is_floor).map_or(best, |known| known.best);
            let value = further(value, -Value::from(self.ply));
            self.memory.keep(board, Finding { value, is_floor, is_ceiling, depth, best });
        }
        value
    }

    #[inline(always)]
    fn best_move(
        &mut self,
        board: Packed,
        favourite: Option<Column>,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> (Column, Value) {
        let (mut children, mut count) = (Children::new(), 0);
        for (column, next) in V::successors(board) {
            children.add(column, next, self.guess(next));
            count += 1;
        }
        self.meter.count(count);
        let Some(first) = favourite.and_then(|column| children.take(column)).or_else(|| children.take_likeliest()) else {
            return (Column::default(), self.without_a_move(board, depth, alpha, beta));
        };
        self.ply += 1;
        let cut = if J::IS_TRUSTED && beta.abs() < DECIDED && beta - alpha == 1 {((first.guess - beta).clamp(0, 600) * p(5) / 1024) as u8} else {0};
        let mut best = (first.column, if cut >= depth - 1 && cut > 0 { first.guess } else {-self.value(first.board, depth - 1, -beta, -alpha)});
        while best.1 < beta
            && let Some(child) = children.take_likeliest()
        {
            let alpha = alpha.max(best.1);
            let cut = if J::IS_TRUSTED && alpha.abs() < DECIDED { reduction(depth - 1, alpha - child.guess) } else { 0 };
            if cut >= depth - 1 && child.guess <= alpha {
                best.1 = best.1.max(child.guess);
                break;
            }
            let value = self.later_move(child.board, depth - 1, cut, alpha, beta);
            if value > best.1 {
                best = (child.column, value);
            }
        }
        self.ply -= 1;
        best
    }

    /// A move after the first is expected to fail, and has to show otherwise in a cheaper search.
    #[inline(always)]
    fn later_move(&mut self, next: Packed, depth: u8, cut: u8, alpha: Value, beta: Value) -> Value {
        let (mut trial_depth, mut trial_beta) = (depth.saturating_sub(cut).max(1), alpha + 1);
        loop {
            let value = -self.value(next, trial_depth, -trial_beta, -alpha);
            if value > alpha && trial_depth < depth {
                trial_depth = depth;
            } else if value > alpha && value < beta && trial_beta < beta {
                trial_beta = beta;
            } else {
                return value;
            }
        }
    }

    #[cold]
    fn without_a_move(&mut self, board: Packed, depth: u8, alpha: Value, beta: Value) -> Value {
        if board.other_row_is_empty() {
            return self.result(board.lead() + board.row_lead());
        }
        self.ply += 1;
        let value = -self.value(board.turned(), depth - 1, -beta, -alpha);
        self.ply -= 1;
        value
    }
}

pub static P: [std::sync::atomic::AtomicI32; 8] = [const { std::sync::atomic::AtomicI32::new(0) }; 8];
fn p(i: usize) -> i32 { P[i].load(std::sync::atomic::Ordering::Relaxed) }

/// How many moves less deeply to search a move whose guess falls `shortfall` below the best.
#[inline(always)]
fn reduction(depth: u8, shortfall: Value) -> u8 {
    let by_depth = i32::from(depth) * p(0) + p(1);
    let by_shortfall = shortfall.clamp(p(3), p(4)) * p(2);
    ((by_depth + by_shortfall) / 1024).clamp(0, 100) as u8
}

/// A value as seen from `plies` moves earlier, when a win or a loss is that much further off.
#[inline(always)]
fn further(value: Value, plies: Value) -> Value {
    if value.abs() > DECIDED { value - value.signum() * plies } else { value }
}
