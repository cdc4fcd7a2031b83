//! The computer player: iterative-deepening alpha-beta over the rules' own sowing.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Ayo, Pit, Position, Rules, opponent};
use crate::game::{Seat, Silent};
use crate::think::{Budget, Level};

/// A lead in seeds, plus [`WIN`] once the game is won.
type Value = i32;
const WIN: Value = 100;
const UNBOUNDED: Value = 1000;
/// The clock is read once in this many positions.
const CLOCK_INTERVAL: u32 = 256;

/// A weaker level sees less far, as a learner does.
fn horizon(level: Level) -> u8 {
    match level {
        Level::Random => 0,
        Level::Beginner => 1,
        Level::Easy => 2,
        Level::Medium => 4,
        Level::Hard => 8,
        Level::Master => 40,
    }
}

/// Picks a move, or `None` when the game is over.
pub fn choose(game: &Ayo, level: Level, budget: &Budget, rng: &mut impl Rng) -> Option<Pit> {
    let rules = game.rules();
    let mut moves: Vec<_> = rules.successors(&game.position).collect();
    // The first of equal moves is kept, so this varies the play.
    moves.shuffle(rng);
    let mut search = Search { rules, stood: game.stood.clone(), budget, nodes: 0 };
    for depth in 0..horizon(level) {
        if moves.len() < 2 {
            break;
        }
        let Some(best) = search.best_of(&moves, depth) else { break };
        moves[..=best].rotate_right(1);
    }
    moves.first().map(|&(pit, _)| pit)
}

struct Search<'a> {
    rules: Rules,
    stood: Vec<Position>,
    budget: &'a Budget,
    nodes: u32,
}

// Each of these returns `None` once the budget is spent.
impl Search<'_> {
    fn best_of(&mut self, moves: &[(Pit, Position)], depth: u8) -> Option<usize> {
        let (mut best, mut alpha) = (0, -UNBOUNDED);
        for (index, &(pit, next)) in moves.iter().enumerate() {
            let value = self.after_move(pit.owner(), next, depth, alpha, UNBOUNDED)?;
            if value > alpha {
                (best, alpha) = (index, value);
            }
        }
        Some(best)
    }

    /// The value to `mover` of the position that their move has just made.
    fn after_move(
        &mut self,
        mover: Seat,
        mut position: Position,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(CLOCK_INTERVAL) && self.budget.is_spent(0) {
            return None;
        }
        let known = self.stood.len();
        let over = self.rules.settle(&mut position, &mut self.stood, &mut Silent).is_some();
        let lead = lead(&position, mover);
        let value = if over {
            Some(lead + WIN * lead.signum())
        } else if depth == 0 {
            Some(lead)
        } else if position.turn == mover {
            self.best_value(&position, depth - 1, alpha, beta)
        } else {
            self.best_value(&position, depth - 1, -beta, -alpha).map(|value| -value)
        };
        self.stood.truncate(known);
        value
    }

    fn best_value(
        &mut self,
        position: &Position,
        depth: u8,
        mut alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        let mut children = [*position; Pit::IN_ROW];
        let mut count = 0;
        for (_, next) in self.rules.successors(position) {
            children[count] = next;
            count += 1;
        }
        // Captures first: they cut the search off soonest.
        children[..count].sort_by_key(|next| -lead(next, position.turn));
        for &next in &children[..count] {
            alpha = alpha.max(self.after_move(position.turn, next, depth, alpha, beta)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}

fn lead(position: &Position, seat: Seat) -> Value {
    Value::from(position.board.score(seat)) - Value::from(position.board.score(opponent(seat)))
}
