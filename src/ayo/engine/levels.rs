//! The six levels.

use std::thread;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::judge::{SEED, Value};
use super::search::MOST_DEPTH;
use super::{Engine, beginner, candidates, learner, master};
use crate::ayo::{Ayo, Pit, Rules};
use crate::game::Game;
use crate::think::{Budget, Level};

/// For this many moves of a game, `master` may give up [`WHIM`] to play something different.
const OPENING_MOVES: usize = 8;
const WHIM: Value = SEED / 3;

/// The memory is cleared for each move, which a short search has little time for.
const LEAST_MEMORY: usize = 64 << 10;
const MOST_MEMORY: usize = 8 << 20;
const NODES_PER_BYTE: u64 = 2;
const NODES_PER_MILLISECOND: u64 = 20_000;

const MOST_THREADS: usize = 4;
const WORTH_THREADS: Duration = Duration::from_millis(200);

/// Picks a move, or `None` when the game is over.
pub fn choose(game: &Ayo, level: Level, budget: &Budget, rng: &mut impl Rng) -> Option<Pit> {
    let mover = game.turn()?;
    let mut candidates = candidates(game);
    // The first of equal moves is kept, so this varies the play.
    candidates.shuffle(rng);
    // A weaker level sees less far, as a learner does.
    let horizon = match level {
        _ if candidates.len() == 1 => None,
        Level::Random => None,
        Level::Beginner => {
            let pits = candidates.iter().map(|candidate| candidate.column.pit(mover));
            return beginner::choose(game, pits);
        }
        Level::Easy => Some(2),
        Level::Medium => Some(4),
        Level::Hard => Some(8),
        Level::Master => Some(MOST_DEPTH),
    };
    let Some(depth) = horizon else {
        return candidates.first().map(|candidate| candidate.column.pit(mover));
    };
    let found = if level == Level::Master {
        if game.moves().len() < OPENING_MOVES {
            candidates.iter_mut().for_each(|each| each.liking = rng.random_range(0..=WHIM));
        }
        let engine = engine_for(game.rules(), budget);
        master(engine.task(game, &candidates, depth, budget), &mut |_| {})
    } else {
        let engine = Engine::new(LEAST_MEMORY, 1);
        learner(engine.task(game, &candidates, depth, budget))
    };
    found.map(|report| report.best)
}

fn engine_for(rules: Rules, budget: &Budget) -> Engine {
    if rules == Rules::Jerin {
        return Engine::new(LEAST_MEMORY, 1);
    }
    let milliseconds = u64::try_from(budget.time().as_millis()).unwrap_or(u64::MAX);
    let nodes = budget.nodes().min(milliseconds.saturating_mul(NODES_PER_MILLISECOND));
    let bytes = (nodes / NODES_PER_BYTE).clamp(LEAST_MEMORY as u64, MOST_MEMORY as u64);
    // Threads race each other, so a search that has to be repeatable gets one.
    let threads = if budget.nodes() == u64::MAX && budget.time() >= WORTH_THREADS {
        // One core is left to draw the screen.
        thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, MOST_THREADS)
    } else {
        1
    };
    Engine::new(bytes as usize, threads)
}
