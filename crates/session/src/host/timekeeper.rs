//! Turns a host's uptime into time on a table's clock.

use std::time::Duration;

use crate::{Now, Path, Referee, Uptime};

/// How soon a host looks again at a clock that an outage is holding just short of its end.
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(100);

/// The arrays are by [`Path`].
pub struct Timekeeper {
    /// The uptime of which the referee has been told, or that is to cost nobody anything.
    charged_to: [Duration; 2],
    /// The outages after which guests have had time to return. A start counts as one.
    known_outages: [Option<u32>; 2],
    /// What a running clock has counted since the last save.
    unrecorded: Duration,
    stood_still: bool,
}

impl Timekeeper {
    pub fn new(now: Now) -> Self {
        Self {
            charged_to: Path::ALL.map(|path| now.likely_uptime(path)),
            known_outages: [None; 2],
            unrecorded: Duration::ZERO,
            stood_still: false,
        }
    }

    pub fn charge(&mut self, referee: &mut Referee, now: Now) {
        let (path, running) = (referee.path_in_use(), referee.running_clock());
        // A guest pays only for time in which its move is known to have had a way to the host.
        let is_guests = running.is_some_and(|(seat, _)| referee.is_played_by_guest(seat));
        let uptime = if is_guests { now.uptime(path) } else { now.likely_uptime(path) };
        // A clock counts whole milliseconds, so the rest waits for next time.
        let passed = uptime.saturating_sub(self.charged_to[path as usize]).as_millis();
        let passed = Duration::from_millis(passed.try_into().unwrap_or(u64::MAX));
        for (each, charged_to) in Path::ALL.into_iter().zip(&mut self.charged_to) {
            *charged_to = if each == path {
                *charged_to + passed
            } else {
                now.likely_uptime(each).max(*charged_to)
            };
        }
        self.unrecorded += running.map_or(Duration::ZERO, |_| passed);
        self.stood_still = passed.is_zero();
        referee.pass_time(passed);
    }

    /// Lets `time`, which has just passed, cost nobody anything.
    pub fn forgive(&mut self, time: Duration, now: Now) {
        for (path, charged_to) in Path::ALL.into_iter().zip(&mut self.charged_to) {
            *charged_to = (*charged_to + time).min(now.likely_uptime(path)).max(*charged_to);
        }
    }

    /// True once after each outage, as soon as a clock runs that it bears on.
    pub fn take_outage(&mut self, referee: &Referee, now: Now) -> bool {
        let path = referee.path_in_use();
        referee.running_clock().is_some()
            && self.known_outages[path as usize].replace(now.outages(path))
                != Some(now.outages(path))
    }

    pub fn unrecorded(&self) -> Duration {
        self.unrecorded
    }

    /// Call this with each save. Gives the uptime from which the clock, as it is saved, runs.
    pub fn record(&mut self, referee: &Referee) -> Option<Duration> {
        self.unrecorded = Duration::ZERO;
        let charged_to = self.charged_to[referee.path_in_use() as usize];
        referee.running_clock().map(|_| charged_to + referee.excused())
    }

    /// How long until the seat to play runs out of time or, on a device, the time is due to be recorded.
    pub fn time_to_deadline(&self, referee: &Referee) -> Option<Duration> {
        let mut left = referee.time_to_deadline()?;
        if !referee.room().is_served() {
            left = left.min(Uptime::RECORD_EVERY.saturating_sub(self.unrecorded));
        }
        Some(if self.stood_still { left.max(LOOK_AGAIN_AFTER) } else { left })
    }
}
