//! The Ayo players, and `pipseed-cli engine` run as a program.

mod jerin;
mod levels;
mod program;
mod search;
mod sowing;
#[path = "../support/mod.rs"]
mod support;
mod uci;

use pipseed::internals::ayo::{self, Ayo, Pit, Position, Rules, SOUTH, Start};
use pipseed::internals::game::{Game, Silent};
use pipseed::internals::think::{Budget, Level};
use rand::Rng;
use rand::seq::IndexedRandom;

fn game_at(rules: Rules, position: &str) -> Ayo {
    Ayo::new(Start { rules, position: position.parse().unwrap() }).unwrap()
}

fn new_game(rules: Rules) -> Ayo {
    Ayo::new(Start { rules, position: Position::start(SOUTH) }).unwrap()
}

fn after(game: &Ayo, pit: Pit) -> Ayo {
    let mut game = game.clone();
    game.advance(pit, &mut Silent).unwrap();
    game
}

/// The game before each move of a random one.
fn random_game(rules: Rules, rng: &mut impl Rng) -> Vec<Ayo> {
    let (mut game, mut stages) = (new_game(rules), Vec::new());
    while let Some(&pit) = game.legal_moves().choose(rng) {
        stages.push(game.clone());
        game = after(&game, pit);
    }
    stages
}

/// `levels` is by seat.
fn play_out(mut game: Ayo, levels: [Level; 2], nodes: u64, rng: &mut impl Rng) -> Ayo {
    while let Some(seat) = game.turn() {
        let pit = ayo::choose(&game, levels[seat.index()], &Budget::of_nodes(nodes), rng);
        game.advance(pit.unwrap(), &mut Silent).unwrap();
    }
    game
}

fn lead(game: &Ayo, seat: usize) -> i32 {
    game.scores()[seat].cast_signed() - game.scores()[1 - seat].cast_signed()
}
