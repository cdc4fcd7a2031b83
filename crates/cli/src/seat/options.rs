use std::path::PathBuf;
use std::time::Duration;

use pipseed_engine::DEFAULT_THINK_TIME;
use pipseed_rules::table::{Level, Name};
use pipseed_store::Store;

/// The flags that `host` and `join` share.
#[derive(clap::Args)]
pub struct Options {
    /// The name that the others see
    #[arg(long)]
    name: Option<Name>,
    /// Where games are saved [default: the app's own folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print each event as a line of JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Let the computer play this seat: random, beginner, easy, medium, hard or master
    #[arg(long, value_name = "LEVEL")]
    pub(super) bot: Option<Level>,
    /// The longest that the computer thinks about a move [default: 600]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Neither show this table nearby nor look for one (also PIPSEED_NO_DISCOVERY=1)
    #[arg(long)]
    no_discovery: bool,
    /// Open no UDP socket, and play only through a relay
    #[arg(long)]
    pub relay_only: bool,
}

impl Options {
    pub fn name(&self, otherwise: &'static str) -> Name {
        self.name.clone().unwrap_or_else(|| Name::known(otherwise))
    }

    pub fn store(&self) -> Store {
        Store::at(self.data_dir.clone().unwrap_or_else(pipseed_store::data_dir))
    }

    pub fn think(&self) -> Duration {
        self.movetime.map_or(DEFAULT_THINK_TIME, |millis| Duration::from_millis(millis.into()))
    }

    pub fn discovers(&self) -> bool {
        !self.no_discovery && pipseed_net::discovery_allowed()
    }
}
