//! What every computer player is given: a level, and limits on its thinking.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Random,
    Beginner,
    Easy,
    #[default]
    Medium,
    Hard,
    Master,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("unknown level {0:?}: choose random, beginner, easy, medium, hard or master")]
pub struct UnknownLevel(String);

impl Level {
    pub const ALL: [Self; 6] =
        [Self::Random, Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Master];

    pub fn title(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Beginner => "Beginner",
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
            Self::Master => "Master",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title().to_ascii_lowercase())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        Self::ALL
            .into_iter()
            .find(|level| level.title().eq_ignore_ascii_case(text))
            .ok_or_else(|| UnknownLevel(text.to_owned()))
    }
}

serde_plain::derive_serialize_from_display!(Level);
serde_plain::derive_deserialize_from_fromstr!(Level, "a level");

/// How long a computer player thinks unless it is told otherwise.
pub const USUAL_TIME: Duration = Duration::from_millis(600);

/// Says when a search must stop.
#[derive(Clone, Debug)]
pub struct Budget {
    started: Instant,
    time: Duration,
    nodes: u64,
    cancelled: Arc<AtomicBool>,
}

impl Budget {
    pub fn new(time: Duration) -> Self {
        Self { started: Instant::now(), time, nodes: u64::MAX, cancelled: Arc::default() }
    }

    /// A limit on work rather than on time, so that a seeded search is repeatable.
    pub fn of_nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::new(Duration::MAX) }
    }

    /// Ends with whichever runs out first.
    pub fn of_time_and_nodes(time: Duration, nodes: u64) -> Self {
        Self { nodes, ..Self::new(time) }
    }

    /// The time allowed, which is `Duration::MAX` when there is no limit.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The nodes allowed, which is `u64::MAX` when there is no limit.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Whether a search that has visited `nodes` positions must stop.
    pub fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes || self.is_cancelled() || self.elapsed() >= self.time
    }

    pub fn cancel_on_drop(&self) -> Thinking {
        Thinking(self.cancelled.clone())
    }
}

/// A search under way. Dropping this stops it.
#[derive(Debug)]
pub struct Thinking(Arc<AtomicBool>);

impl Drop for Thinking {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
