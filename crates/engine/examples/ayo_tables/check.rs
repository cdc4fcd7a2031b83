//! Checks Jerin's `master` against the full solution, on reachable positions of every size.

use std::time::{Duration, Instant};

use pipseed_engine::ayo::Engine;
use pipseed_engine::ayo::packed::Packed;
use pipseed_engine::ayo::search::MAX_DEPTH;
use pipseed_engine::ayo::value::SEED;
use pipseed_engine::{Budget, DEFAULT_THINK_TIME};
use pipseed_rules::ayo::{Ayo, Pit, Rules, SOUTH, Start};
use pipseed_rules::game::{Game, Silent};
use pipseed_rules::table::Level;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::solution::Solution;

const POSITIONS_A_SIZE: usize = 13_000;
/// One position in this many is also played out by `master` on both sides.
const PLAYED_OUT: usize = 20;

pub fn run(solution: &Solution) -> Result<(), String> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let engine = Engine::new(1 << 16, 1);
    let (mut all_checked, mut all_played) = (0, 0);
    println!("seeds  reachable  checked  mean nodes  most nodes  slowest  longest game");
    for (fours, layer) in solution.layers.iter().enumerate().skip(2) {
        let games = layer.pits.sample(rng, layer.pits.len().min(2 * POSITIONS_A_SIZE));
        let games: Vec<_> = games.filter_map(game_at).take(POSITIONS_A_SIZE).collect();
        let (mut nodes, mut max_nodes, mut slowest) = (0, 0, Duration::ZERO);
        for game in &games {
            let started = Instant::now();
            let used = check_move(solution, &engine, game)?;
            slowest = slowest.max(started.elapsed());
            (nodes, max_nodes) = (nodes + used, max_nodes.max(used));
        }
        let mut longest = 0;
        for game in games.iter().step_by(PLAYED_OUT) {
            longest = longest.max(play_out(solution, game, rng)?);
            all_played += 1;
        }
        let (seeds, reachable, checked) = (4 * fours, layer.pits.len(), games.len());
        let mean = nodes / checked.max(1) as u64;
        println!(
            "{seeds:5} {reachable:10} {checked:8} {mean:11} {max_nodes:11} {slowest:8.1?} {longest:13}"
        );
        all_checked += checked;
    }
    let reachable: usize = solution.layers.iter().map(|layer| layer.pits.len()).sum();
    println!("{reachable} positions solved, {all_checked} checked, {all_played} played out");
    Ok(())
}

/// A game with South to move at these pits, unless South has no move there.
fn game_at(pits: &[u8; Pit::COUNT]) -> Option<Ayo> {
    let taken = 48 - pits.iter().sum::<u8>();
    let text = format!("{}-0-{taken}-S", pits.map(|seeds| seeds.to_string()).join("-"));
    let game = Ayo::new(Start::new(Rules::Jerin, text.parse().ok()?)).ok()?;
    (game.turn() == Some(SOUTH)).then_some(game)
}

/// South's final lead with perfect play.
fn margin(solution: &Solution, game: &Ayo) -> i32 {
    let board = Packed::from(game);
    match game.turn() {
        Some(SOUTH) => board.lead() + i32::from(solution.gain(board)),
        Some(_) => -board.lead() - i32::from(solution.gain(board)),
        None => game.scores()[0].cast_signed() - game.scores()[1].cast_signed(),
    }
}

/// Returns the nodes that the move took.
fn check_move(solution: &Solution, engine: &Engine, game: &Ayo) -> Result<u64, String> {
    let position = game.start().position;
    let found = engine.think(game, MAX_DEPTH, &Budget::new(DEFAULT_THINK_TIME), &mut |_| {});
    let found = found.ok_or_else(|| format!("{position}: no move"))?;
    let mut after = game.clone();
    after.advance(found.best, &mut Silent).map_err(|why| format!("{position}: {why}"))?;
    let best = margin(solution, game);
    if found.value != best * SEED || margin(solution, &after) != best {
        return Err(format!("{position}: the margin is {best}, but the player found {found:?}"));
    }
    Ok(found.nodes)
}

/// Returns the length of the game.
fn play_out(solution: &Solution, start: &Ayo, rng: &mut impl Rng) -> Result<usize, String> {
    let (mut game, position) = (start.clone(), start.start().position);
    while let Some(pit) =
        pipseed_engine::ayo::choose(&game, Level::Master, &Budget::new(DEFAULT_THINK_TIME), rng)
    {
        game.advance(pit, &mut Silent).map_err(|why| format!("{position}: {why}"))?;
    }
    let (expected, got) = (margin(solution, start), margin(solution, &game));
    if got == expected {
        Ok(game.moves().len())
    } else {
        Err(format!("{position}: played out to {got}, not {expected}"))
    }
}
