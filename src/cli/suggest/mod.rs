//! `suggest`: a dominoes player for other programs. A line of JSON in, a move out.

pub mod lines;
mod question;

use std::io::{self, Write};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;

use self::lines::{Line, Lines, MOST_BYTES};
pub use self::question::Question;
use super::Failure;
use crate::dominoes::{self, Move};
use crate::think::{Budget, Level, USUAL_TIME};

#[derive(clap::Args)]
pub struct Args {
    /// random, beginner, easy, medium, hard or master
    #[arg(long, default_value_t = Level::Master)]
    level: Level,
    /// The longest that it thinks about a move [default: 600]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Limit each move by positions in place of time, so that a seed repeats the answers
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// Fixes the player's chance
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    fn budget(&self) -> Budget {
        let time = self.movetime.map_or(USUAL_TIME, |millis| Duration::from_millis(millis.into()));
        self.nodes.map_or_else(|| Budget::new(time), Budget::of_nodes)
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut rng = ChaCha20Rng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    let mut output = io::stdout().lock();
    let (mut lines, mut bad) = (0_u64, 0_u64);
    for line in Lines::new(io::stdin().lock()) {
        let line =
            line.map_err(|why| Failure::BadInput(format!("cannot read the input: {why}")))?;
        lines += 1;
        match answer(&line, args, &mut rng) {
            Ok(mv) => writeln!(output, "{mv}")?,
            Err(why) => {
                bad += 1;
                writeln!(output, "{}", serde_json::json!({ "error": why }))?;
            }
        }
        output.flush()?;
    }
    if bad > 0 {
        return Err(Failure::BadInput(format!("bad lines: {bad} of {lines}")));
    }
    Ok(())
}

fn answer(line: &Line, args: &Args, rng: &mut ChaCha20Rng) -> Result<Move, String> {
    let budget = args.budget();
    let Line::Whole(bytes) = line else {
        return Err(format!("the line has over {MOST_BYTES} bytes"));
    };
    let sight = Question::read(bytes)?.sight()?;
    dominoes::choose(&sight, args.level, &budget, rng).ok_or_else(|| "there is no move".into())
}
