//! The first player's results, and how far they can be trusted.

use std::fmt;

use pipseed_rules::game::{Outcome, Side};
use serde::Serialize;

/// Standard errors in the half-width of a 95% interval.
const Z_95: f64 = 1.96;
/// With fewer wins or losses than this, the games' variance is too rough to give the score's
/// margin.
const ENOUGH_OF_EACH: u32 = 10;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
}

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    tally: Tally,
    score: f64,
    margin: f64,
}

impl Tally {
    pub fn add(&mut self, outcome: Outcome, first: Side) {
        self.games += 1;
        match outcome {
            Outcome::Won(side) if side == first => self.wins += 1,
            Outcome::Won(_) => self.losses += 1,
            Outcome::Drawn => self.draws += 1,
        }
    }

    pub fn summary(self) -> Summary {
        let [games, wins, draws] = [self.games.max(1), self.wins, self.draws].map(f64::from);
        let score = (wins + draws / 2.0) / games;
        let margin = if self.wins.min(self.losses) >= ENOUGH_OF_EACH {
            let variance = (wins + draws / 4.0) / games - score * score;
            Z_95 * (variance / games).sqrt()
        } else {
            wilson_margin(score, games)
        };
        let [score, margin] = [score, margin].map(|share| (share * 1e4).round() / 1e4);
        Summary { tally: self, score, margin }
    }
}

/// How far the Wilson interval reaches from the score, on its longer side.
fn wilson_margin(score: f64, games: f64) -> f64 {
    let pull = Z_95 * Z_95 / games;
    let half_width = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt();
    (half_width + pull * (score - 0.5).abs()) / (1.0 + pull)
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses, .. } = self;
        let Summary { score, margin, .. } = self.summary();
        write!(f, "{wins} won, {draws} drawn, {losses} lost, score {score:.3} ±{margin:.3}")
    }
}
