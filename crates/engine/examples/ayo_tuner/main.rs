//! Fits a rule set's evaluation to games of self-play, and writes it to `assets/ayo`.
//!
//! Every run starts from nothing and gives the same file.

mod games;
mod model;

use std::process::ExitCode;
use std::{env, fs};

use pipseed_engine::ayo::endgame::{self, Endgames};
use pipseed_engine::ayo::evaluator::Tuned;
use pipseed_engine::ayo::network::Network;
use pipseed_engine::ayo::sowing::{Abapa, Ayoayo, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use games::Sample;
use model::Model;

/// Rounds of playing with the network and then fitting it to those games.
struct Course {
    rounds: usize,
    depth: u8,
    rate: f32,
}

const ABAPA: &[Course] = &[
    Course { rounds: 8, depth: 2, rate: 0.03 },
    Course { rounds: 12, depth: 5, rate: 0.015 },
    Course { rounds: 10, depth: 8, rate: 0.005 },
    Course { rounds: 6, depth: 10, rate: 0.001 },
];
const AYOAYO: &[Course] = &[
    Course { rounds: 6, depth: 2, rate: 0.02 },
    Course { rounds: 4, depth: 4, rate: 0.006 },
    Course { rounds: 3, depth: 5, rate: 0.001 },
];
const BOARDS_A_ROUND: usize = 250_000;
/// The boards of this many rounds are learnt from together.
const RECENT_ROUNDS: usize = 8;

fn main() -> ExitCode {
    let rules = env::args().nth(1).unwrap_or_default();
    let bytes = match rules.as_str() {
        "abapa" => tune::<Abapa>(ABAPA, &endgame::ABAPA),
        "ayoayo" => tune::<Ayoayo>(AYOAYO, &endgame::AYOAYO),
        _ => {
            eprintln!("usage: ayo_tuner abapa|ayoayo");
            return ExitCode::from(2);
        }
    };
    let path = format!("{}/assets/ayo/{rules}-network.bin", env!("CARGO_MANIFEST_DIR"));
    if let Err(why) = fs::write(&path, bytes) {
        eprintln!("cannot write {path}: {why}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn tune<V: Variant>(courses: &[Course], endgames: &Endgames) -> Vec<u8> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut model = Model::new(rng);
    // With no weights the network just counts the seeds taken.
    let mut network = Network::from_bytes(&[]);
    let mut recent: Vec<Sample> = Vec::new();
    for &Course { rounds, depth, rate } in courses {
        for _ in 0..rounds {
            let judge = Tuned { network: &network, endgames };
            recent.extend(games::play::<V>(judge, depth, BOARDS_A_ROUND, rng));
            recent.drain(..recent.len().saturating_sub(RECENT_ROUNDS * BOARDS_A_ROUND));
            let mut lesson = recent.clone();
            lesson.shuffle(rng);
            let error: f64 = lesson.iter().map(|&one| f64::from(model.learn(one, rate))).sum();
            println!("depth {depth}: error {:.4}", (error / lesson.len() as f64).sqrt());
            network = Network::from_bytes(&model.to_bytes());
        }
    }
    model.to_bytes()
}
