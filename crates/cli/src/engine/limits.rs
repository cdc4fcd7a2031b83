//! The limits that a `go` gives, and the search that they allow.

use std::time::Duration;

use pipseed_engine::ayo::search::MAX_DEPTH;
use pipseed_engine::{Budget, share_of_clock};
use pipseed_rules::game::Seat;

const DEFAULT_THINK_TIME: Duration = Duration::from_secs(1);

/// One side's clock, in milliseconds.
#[derive(Clone, Copy)]
pub struct Clock {
    pub left: Option<u64>,
    pub increment: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// The time for this move, in milliseconds.
    pub movetime: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    /// South's clock, which UCI calls White's, and then North's.
    pub clocks: [Clock; 2],
    pub moves_to_go: Option<u64>,
    /// The answer is held back until `stop`.
    pub is_endless: bool,
}

impl Limits {
    pub fn depth(&self) -> u8 {
        self.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH.into()) as u8)
    }

    pub fn budget(&self, mover: Seat) -> Budget {
        let times = self.movetime.map(Duration::from_millis).into_iter().chain(self.share(mover));
        let is_bare = !self.is_endless && self.nodes.is_none() && self.depth.is_none();
        let time = times.min().unwrap_or(if is_bare { DEFAULT_THINK_TIME } else { Duration::MAX });
        Budget::of_time_and_nodes(time, self.nodes.unwrap_or(u64::MAX))
    }

    /// The time that the mover's clock can spare. The clock does not run during an endless search.
    fn share(&self, mover: Seat) -> Option<Duration> {
        let clock = self.clocks.get(mover.index()).filter(|_| !self.is_endless)?;
        let [left, increment] =
            [clock.left?, clock.increment.unwrap_or(0)].map(Duration::from_millis);
        let moves_to_go = self.moves_to_go.map(|moves| moves.try_into().unwrap_or(u32::MAX));
        Some(share_of_clock(left, increment, moves_to_go))
    }
}
