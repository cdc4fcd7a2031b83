//! The gentlest level. Like a child, it loses count of a long sowing and never thinks of the reply.

use std::cmp::Reverse;

use pipseed_rules::ayo::{Ayo, Event, Pit};
use pipseed_rules::game::Game;

/// How many seeds of a sowing a beginner can follow.
const SEEDS_FOLLOWED: usize = 8;

/// The first of the moves that seem to take the most.
pub fn choose(game: &Ayo, pits: impl Iterator<Item = Pit>) -> Option<Pit> {
    pits.min_by_key(|&pit| Reverse(foreseen_gain(game, pit)))
}

fn foreseen_gain(game: &Ayo, pit: Pit) -> i32 {
    let (mut dropped, mut gain) = (0, 0);
    for event in game.clone().play(pit).unwrap_or_default() {
        match event {
            Event::Dropped { .. } if dropped == SEEDS_FOLLOWED => break,
            Event::Dropped { .. } => dropped += 1,
            Event::Captured { seeds, by, .. } if Some(by) == game.turn() => {
                gain += i32::from(seeds)
            }
            Event::Captured { seeds, .. } => gain -= i32::from(seeds),
            _ => {}
        }
    }
    gain
}
