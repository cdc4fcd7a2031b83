//! When a guest looks for its host, what it says meanwhile, and when a newcomer gives up.

use std::time::Duration;

use crate::{LinkState, Obstacle};

const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// For a newcomer who is not to wait: with no sign of the host, and with one.
const GIVE_UP_AFTER: Duration = Duration::from_secs(5);
const GIVE_UP_IF_HEARD_AFTER: Duration = Duration::from_secs(30);
/// Waiting for the host would not get past these, so no newcomer does for longer than this.
const GIVE_UP_ON_RELAYS_AFTER: Duration = Duration::from_secs(8);
const GIVE_UP_ON_OTHER_TABLE_AFTER: Duration = Duration::from_secs(2);

/// Every time here is since the guest began.
pub struct Link {
    pub state: LinkState,
    pub quiet: bool,
    /// How long a newcomer waits for a host that does not answer, if it does wait.
    wait: Option<Duration>,
    host_heard: bool,
    /// A connection is open, and has not yet brought the table.
    is_greeting: bool,
    host_left: bool,
    is_turned_away: bool,
    /// With when it was first met.
    obstacle: Option<(Obstacle, Duration)>,
    connect_at: Option<Duration>,
    pause: Duration,
}

impl Link {
    pub fn new(state: LinkState, wait: Option<Duration>) -> Self {
        Self {
            state,
            quiet: false,
            wait,
            host_heard: false,
            is_greeting: false,
            host_left: false,
            is_turned_away: false,
            obstacle: None,
            connect_at: Some(Duration::ZERO),
            pause: SHORTEST_PAUSE,
        }
    }

    pub fn is_up(&self) -> bool {
        self.state == LinkState::Connected && !self.quiet
    }

    /// Whether a request would go to a host that has shown its table on this connection.
    pub fn can_send(&self) -> bool {
        self.is_up() && !self.is_greeting
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        match self.obstacle.map(|(obstacle, _)| obstacle) {
            None | Some(Obstacle::NoAnswer) if self.host_left => Some(Obstacle::HostLeft),
            obstacle => obstacle,
        }
    }

    pub fn note_obstacle(&mut self, obstacle: Obstacle, now: Duration) {
        let is_same = |&(known, _): &(Obstacle, _)| known == obstacle;
        self.obstacle = self.obstacle.filter(is_same).or(Some((obstacle, now)));
    }

    pub fn note_host_heard(&mut self) {
        self.host_heard = true;
    }

    pub fn note_host_left(&mut self) {
        self.host_left = true;
    }

    pub fn set_quiet(&mut self, quiet: bool) {
        (self.quiet, self.obstacle) = (quiet, None);
    }

    pub fn reached(&mut self) {
        self.is_greeting = true;
    }

    /// The host has shown its table. Returns whether that was the first time on this connection.
    pub fn seated(&mut self) -> bool {
        let is_new = self.is_greeting;
        if is_new {
            *self = Self { connect_at: None, ..Self::new(LinkState::Connected, None) };
        }
        is_new
    }

    pub fn lost(&mut self, now: Duration) {
        if self.state == LinkState::Connected {
            self.state = LinkState::Reconnecting;
        }
        (self.quiet, self.is_greeting) = (false, false);
        self.connect_at = (!self.is_turned_away).then_some(now + self.pause);
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
    }

    /// No other connection is to be made.
    pub fn turn_away(&mut self) {
        (self.is_turned_away, self.obstacle, self.host_left) = (true, None, false);
        self.lost(Duration::ZERO);
    }

    pub fn take_connect(&mut self, now: Duration) -> bool {
        self.connect_at.take_if(|at| *at <= now).is_some()
    }

    /// A guest who has a seat never gives up, and nor does one who is being let in.
    pub fn give_up_at(&self) -> Option<Duration> {
        let by_obstacle = match self.obstacle {
            Some((Obstacle::Relay, since)) => since + GIVE_UP_ON_RELAYS_AFTER,
            Some((Obstacle::OtherTable, since)) => since + GIVE_UP_ON_OTHER_TABLE_AFTER,
            _ => Duration::MAX,
        };
        let least = if self.host_heard { GIVE_UP_IF_HEARD_AFTER } else { Duration::ZERO };
        let limit = self.wait.unwrap_or(GIVE_UP_AFTER).max(least).min(by_obstacle);
        (self.state == LinkState::Connecting && !self.is_greeting).then_some(limit)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.connect_at.into_iter().chain(self.give_up_at()).min()
    }
}
