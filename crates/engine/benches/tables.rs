//! How strong `master` is at each regional table: `cargo bench -p pipseed-engine --bench tables`.
//!
//! Each deal, or each run of deals, is played from both sides. It takes about 15 minutes on two cores.

use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use pipseed_engine::Budget;
use pipseed_engine::dominoes::choose;
use pipseed_rules::dominoes::{Board, Match, Move, Rules, Sight, Stakes, Start, Variant};
use pipseed_rules::game::{Game, Outcome, Silent};
use pipseed_rules::options::Options;
use pipseed_rules::table::Level;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

const THINK: Duration = Duration::from_millis(20);
/// The nodes for each move of a whole match, which take about 4 ms.
const NODES_IN_A_MATCH: u64 = 15_000;
const DEALS: u64 = 150;
const RUNS_OF_DEALS: u64 = 400;

type Player = fn(&Sight, &mut ChaCha8Rng) -> Option<Move>;

/// `master`'s search, told that the table is Partnership and that only a hand's pips count.
fn for_pips_alone(sight: &Sight, rng: &mut ChaCha8Rng) -> Option<Move> {
    let (opening, target) = (sight.opening(), Some(1000));
    let options = if opening.rules().variant == Variant::PuertoRican { "count-all" } else { "" };
    let rules =
        Rules { variant: Variant::Partnership, players: 4, options: options.parse().ok()?, target };
    let opening =
        Board::new(rules, opening.turn(), opening.best_tile_leads(), &[], Stakes::default());
    let moves = sight.turns().iter().map(|turn| turn.mv);
    for_the_match(&Sight::new(opening, sight.seat(), sight.received().to_vec(), moves).ok()?, rng)
}

fn for_the_match(sight: &Sight, rng: &mut ChaCha8Rng) -> Option<Move> {
    choose(sight, Level::Master, &Budget::of_nodes(NODES_IN_A_MATCH), rng)
}

/// What `players[0]` scores from the even seats: 1 for a win, and a half for a draw.
fn play(rules: Rules, players: [Player; 2], seed: u64) -> f64 {
    let [mut deals, mut rng] = [seed, !seed].map(ChaCha8Rng::seed_from_u64);
    let mut game = Match::new(Start::new(rules)).unwrap();
    while game.outcome().is_none() {
        game.deal(game.next_deal(deals.random())).unwrap();
        while let Some(seat) = game.turn() {
            let sight = game.hands().last().unwrap().sight(Some(seat));
            game.advance(players[seat.index() % 2](&sight, &mut rng).unwrap(), &mut Silent)
                .unwrap();
        }
    }
    let outcome = match game.scores()[..] {
        [a, b, c, d] => rules.by_best_score(&[a + c, b + d]),
        _ => game.outcome().unwrap(),
    };
    if let Outcome::Won(side) = outcome { f64::from(side.index() == 0) } else { 0.5 }
}

/// The first player's score in percent, and its 95% margin.
fn contest(rules: Rules, [first, second]: [Player; 2], seeds: u64) -> (f64, f64) {
    let both_sides = |seed| {
        (play(rules, [first, second], seed) + 1.0 - play(rules, [second, first], seed)) / 2.0
    };
    let scores: Vec<f64> = thread::scope(|scope| {
        let half = |start| {
            scope.spawn(move || (start..seeds).step_by(2).map(both_sides).collect::<Vec<_>>())
        };
        [0, 1].map(half).into_iter().flat_map(|half| half.join().unwrap()).collect()
    });
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (100.0 * mean, 196.0 * (variance / count).sqrt())
}

fn main() -> ExitCode {
    let master: Player = |sight, rng| choose(sight, Level::Master, &Budget::new(THINK), rng);
    let random: Player = |sight, rng| choose(sight, Level::Random, &Budget::new(THINK), rng);
    let easy: Player = |sight, rng| choose(sight, Level::Easy, &Budget::new(THINK), rng);
    let mut missed = false;
    let mut report = |variant: Variant, against, (score, margin): (f64, f64), goal| {
        println!("{:18} {against:24} {score:5.1} ± {margin:.1}%   goal {goal}%", variant.name());
        missed |= score <= goal;
    };
    let rules = |variant: Variant, target| Rules {
        variant,
        players: *variant.players().start(),
        options: Options::NONE,
        target,
    };
    for &variant in &Variant::ALL[4..] {
        report(
            variant,
            "hands against random",
            contest(rules(variant, None), [master, random], DEALS),
            65.0,
        );
        report(
            variant,
            "hands against easy",
            contest(rules(variant, None), [master, easy], DEALS),
            50.0,
        );
    }
    for variant in [Variant::PuertoRican, Variant::Brazilian] {
        let rules = rules(variant, Some(variant.usual_target()));
        report(
            variant,
            "matches against pips",
            contest(rules, [for_the_match, for_pips_alone], RUNS_OF_DEALS),
            50.0,
        );
    }
    ExitCode::from(u8::from(missed))
}
