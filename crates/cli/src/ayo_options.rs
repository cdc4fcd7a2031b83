//! The `--options` flag of the commands that play Ayo alone.

use pipseed_rules::ayo::{Position, Rules, SOUTH, Start};
use pipseed_rules::options::Options;

#[derive(clap::Args)]
pub struct AyoOptions {
    /// House rules: any of take-last, no-slam, slam-takes and rounds, with commas between
    #[arg(long, value_name = "LIST")]
    options: Option<Options>,
}

impl AyoOptions {
    pub fn start(&self, rules: Rules) -> Start {
        usual_start(rules, self.options)
    }
}

/// The start of a game from the opening position, with South to move.
pub fn usual_start(rules: Rules, options: Option<Options>) -> Start {
    Start { options: options.unwrap_or_default(), ..Start::new(rules, Position::start(SOUTH)) }
}
