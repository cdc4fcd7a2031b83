//! The time for which a host could have heard its guests, which is all that a clock may count.
//!
//! A frozen process sees its clock jump, and a link that stalls says nothing. So time counts only
//! between two signs of life that are close together. A whole server shares one [`Uptime`].

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// A longer gap between two signs of life is an outage, and none of it counts.
const MAX_GAP: Duration = Duration::from_millis(2500);

/// How a guest reaches its host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Path {
    #[default]
    Direct,
    Relayed,
}

impl Path {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();
}

/// What a device can tell of itself at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Signs {
    /// Since the [`Uptime`] was made, with any time for which the device slept.
    pub elapsed: Duration,
    /// The device is still on a network by which guests have come.
    pub has_network: bool,
    /// How long ago anything last came through a relay.
    pub relay_silence: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Uptime([Count; 2]);

/// The time as a host is told it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// Deadlines are on this scale, which runs through outages too.
    pub elapsed: Duration,
    counts: [Count; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    counted: Duration,
    last_sign: Duration,
    outages: u32,
}

impl Count {
    fn note_sign(&mut self, at: Duration) {
        match at.checked_sub(self.last_sign) {
            None => return,
            Some(gap) if gap <= MAX_GAP => self.counted = self.counted.saturating_add(gap),
            Some(_) => self.outages = self.outages.wrapping_add(1),
        }
        self.last_sign = at;
    }
}

impl Uptime {
    /// While a clock runs, [`Self::now`] must be called this often, and a relay must be heard as often.
    pub const HEARTBEAT: Duration = Duration::from_secs(1);
    /// How often the time is recorded while a clock runs. A kill gives back what was not.
    pub const RECORD_EVERY: Duration = Duration::from_secs(5);

    /// Goes on from what [`Now::uptime`] gave for each path in an earlier run.
    pub fn starting_at(uptimes: [Duration; 2]) -> Self {
        Self(uptimes.map(|counted| Count { counted, ..Count::default() }))
    }

    pub fn now(&mut self, Signs { elapsed, has_network, relay_silence }: Signs) -> Now {
        let [direct, relayed] = &mut self.0;
        if has_network {
            direct.note_sign(elapsed);
        }
        if let Some(silence) = relay_silence {
            relayed.note_sign(elapsed.saturating_sub(silence));
        }
        Now { elapsed, counts: self.0 }
    }
}

impl Now {
    /// For a table that has no outages, because nobody reaches it over a network.
    pub fn steady(elapsed: Duration) -> Self {
        Self { elapsed, counts: [Count { counted: elapsed, last_sign: elapsed, outages: 0 }; 2] }
    }

    /// How long guests are known to have had this path to the host.
    pub fn uptime(&self, path: Path) -> Duration {
        self.counts[path as usize].counted
    }

    /// The same with the time since the last sign of life, unless that is already an outage.
    pub(crate) fn likely_uptime(&self, path: Path) -> Duration {
        let silence = self.elapsed.saturating_sub(self.counts[path as usize].last_sign);
        self.uptime(path).saturating_add(if silence <= MAX_GAP { silence } else { Duration::ZERO })
    }

    /// Changes whenever an outage of this path ends.
    pub fn outages(&self, path: Path) -> u32 {
        self.counts[path as usize].outages
    }
}
