//! `suggest`: a dominoes player for other programs. A line of JSON in, a move out.

pub mod lines;
mod question;

use std::io::{self, Write};

use pipseed_rules::dominoes::Move;
use pipseed_rules::encoding::{as_utf8, without_mark};
use pipseed_rules::table::Level;
use rand::rngs::ChaCha20Rng;

use self::lines::{Line, Lines, MAX_BYTES};
use crate::Failure;
use crate::effort::Effort;

pub use self::question::Question;

#[derive(clap::Args)]
pub struct Args {
    /// random, beginner, easy, medium, hard or master
    #[arg(long, default_value_t = Level::Master)]
    level: Level,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut rng = args.effort.rng();
    let mut output = io::stdout().lock();
    let (mut lines, mut bad) = (0_u64, 0_u64);
    let unreadable = |why| Failure::BadInput(format!("cannot read the input: {why}"));
    for line in Lines::new(as_utf8(io::stdin().lock()).map_err(unreadable)?) {
        let line = line.map_err(unreadable)?;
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
    let budget = args.effort.budget();
    let Line::Whole(bytes) = line else {
        return Err(format!("the line has over {MAX_BYTES} bytes"));
    };
    let sight = Question::read(without_mark(bytes))?.sight()?;
    pipseed_engine::dominoes::choose(&sight, args.level, &budget, rng)
        .ok_or_else(|| "there is no move".into())
}
