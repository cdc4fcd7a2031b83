//! Valuing each move over many guesses at the hidden tiles.

use pipseed_rules::dominoes::Sight;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Choice, Payoff, Playouts, Sampler, Solver, WORTH_OF_RATING};
use crate::Budget;

/// The policy's opinion of a move counts for as much as this many playouts.
const WEIGHT_OF_POLICY: f64 = 100.0;
/// Moves are compared once in this many deals, and the clearly worse ones dropped.
const DEALS_BETWEEN_CUTS: u32 = 250;
/// A move is clearly worse when it is this many standard errors behind.
const CLEAR_GAP: f64 = 4.0;
const MAX_SOLVER_NODES: u64 = 100_000;

/// How a move has done so far.
#[derive(Clone, Copy, Default)]
struct Results {
    /// What the policy thinks the move gives up against its favourite.
    regret: f64,
    playouts: f64,
    sum: f64,
    sum_of_squares: f64,
    dropped: bool,
}

impl Results {
    fn add(&mut self, worth: f32) {
        self.playouts += 1.0;
        self.sum += f64::from(worth);
        self.sum_of_squares += f64::from(worth * worth);
    }

    fn worth(&self) -> f64 {
        let playouts = self.playouts.max(1.0);
        (self.sum - WEIGHT_OF_POLICY * self.regret) / playouts
    }

    fn squared_error(&self) -> f64 {
        let mean = self.sum / self.playouts;
        (self.sum_of_squares / self.playouts - mean * mean).max(0.0) / self.playouts
    }
}

/// Replaces the policy's rating of each choice with its [worth](Payoff), from up to `deals` guesses.
/// With no time for any, the policy's ratings stand.
pub fn appraise(
    sight: &Sight,
    choices: &mut [Choice],
    deals: u32,
    budget: &Budget,
    rng: &mut impl Rng,
) {
    let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
    let board = sight.board();
    let side = board.rules().side_of(board.turn());
    let payoff = Payoff::new(board, side);
    if budget.is_spent(0) {
        return;
    }
    // Only a lying host shows moves that no deal explains.
    let Some(mut sampler) = Sampler::new(sight, rng) else { return };

    let mut playouts = Playouts::new(sight, payoff);
    if sampler.is_certain() && board.rules().sides() == 2 {
        let round = sampler.sample(rng);
        let mut solver = Solver {
            side,
            payoff,
            budget,
            nodes: 0,
            max_nodes: MAX_SOLVER_NODES.min(20 * u64::from(deals)),
        };
        let exact: Option<Vec<_>> =
            choices.iter().map(|choice| solver.worth(&round, choice.mv)).collect();
        if let Some(exact) = exact {
            choices.iter_mut().zip(exact).for_each(|(choice, worth)| choice.rating = worth);
            return;
        }
        playouts.nodes = solver.nodes;
    }

    let favourite = Choice::best_rating(choices);
    let untried = |choice: &Choice| Results {
        regret: ((favourite - choice.rating) * WORTH_OF_RATING).into(),
        ..Results::default()
    };
    let mut results: Vec<_> = choices.iter().map(untried).collect();
    for deal in 1..=deals {
        if budget.is_spent(playouts.nodes) {
            break;
        }
        let round = sampler.sample(rng);
        let luck = Xoshiro256PlusPlus::from_rng(rng);
        for (choice, results) in
            choices.iter().zip(&mut results).filter(|(_, results)| !results.dropped)
        {
            // The same luck for every move leaves less noise in their difference.
            results.add(playouts.play(round, choice.mv, &mut luck.clone()));
        }
        if deal.is_multiple_of(DEALS_BETWEEN_CUTS) && drop_the_beaten(&mut results) < 2 {
            break;
        }
    }
    choices
        .iter_mut()
        .zip(results)
        .for_each(|(choice, results)| choice.rating = results.worth() as f32);
}

/// Drops the moves that are clearly worse than the best, and returns how many are left.
fn drop_the_beaten(results: &mut [Results]) -> usize {
    let left = results.iter().filter(|results| !results.dropped);
    let Some(&best) = left.max_by(|one, other| one.worth().total_cmp(&other.worth())) else {
        return 0;
    };
    for other in results.iter_mut() {
        let error = (best.squared_error() + other.squared_error()).sqrt();
        // The extra playouts stand for results so rare that none has come up yet.
        other.dropped |= best.worth() - other.worth() > CLEAR_GAP * (error + 1.0 / other.playouts);
    }
    results.iter().filter(|results| !results.dropped).count()
}
