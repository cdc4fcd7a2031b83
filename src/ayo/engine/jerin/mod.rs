//! Perfect Jerin.
//!
//! A **gain** is the lead that the mover makes from the seeds still in play, when both sides play
//! perfectly. Play that goes round in circles shares those seeds, and so gains nothing.

pub mod book;
mod proof;
mod race;

use proof::{Prover, STEP, Unfinished, rival_need};
use race::Race;

use super::deepening::Candidate;
use super::meter::Meter;
use super::packed::Packed;
use crate::ayo::Ayo;

pub struct Solution {
    pub best: Candidate,
    /// The mover's final lead in seeds.
    pub margin: i32,
    pub nodes: u64,
}

/// The first of the best `candidates`, unless the budget runs out before one is proved.
pub fn solve(game: &Ayo, candidates: &[Candidate], meter: Meter) -> Option<Solution> {
    let board = Packed::from(game);
    let mut prover = Prover::new(meter);
    let gain = prover.gain(board).ok()?;
    let keeps_gain = |&&Candidate { next, .. }: &&Candidate| {
        prover.reaches(next, rival_need(board, next, gain)) == Ok(false)
    };
    let sound = *candidates.iter().find(keeps_gain)?;
    let (best, gain) =
        in_this_game(game, candidates, gain, &mut prover).ok().flatten().unwrap_or((sound, gain));
    Some(Solution { best, margin: board.lead() + gain, nodes: prover.meter.nodes() })
}

/// Keeping a gain is not yet collecting it: the winner must also get nearer to the next capture.
/// And a board that has stood twice ends the game, which can take from either side's gain.
fn in_this_game(
    game: &Ayo,
    candidates: &[Candidate],
    gain: i32,
    prover: &mut Prover,
) -> Result<Option<(Candidate, i32)>, Unfinished> {
    let mut race = Race::new(game, prover);
    let needs = match (race.has_repetitions(), gain > 0) {
        (true, _) => gain.min(0)..=gain.max(0),
        (false, true) => gain..=gain,
        (false, false) => return Ok(None),
    };
    for need in needs.rev().step_by(STEP as usize) {
        let found = if need > 0 {
            race.quickest_win(candidates, need)?
        } else {
            race.lasting_defence(candidates, need)?
        };
        if let Some(best) = found {
            return Ok(Some((best, need)));
        }
    }
    Ok(None)
}
