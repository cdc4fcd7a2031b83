//! Judges one connection to a relay by what passes over it, and says when to ping.

use std::time::Duration;

use iroh_relay::protos::relay::{RelayToClientMsg, Status};
use n0_future::time::Instant;

use super::{RelayState, RelayTrouble};

/// A relay pings a client that has sent nothing for 16 s, and may drop it if the pong takes 500 ms.
/// Pinging first means that it never asks.
const PING_AFTER_IDLE: Duration = Duration::from_secs(12);
/// A network that has gone says nothing, so the relay is pinged once datagrams go unanswered.
const PING_AFTER_SENDS: u32 = 2;
const PING_AFTER_UNANSWERED: Duration = Duration::from_secs(1);
/// The relay does not say when it has caught up, so only a ping can tell.
const PING_WHILE_HELD_BACK: Duration = Duration::from_secs(5);
/// To which twice the time that connecting took is added.
const PONG_TIMEOUT: Duration = Duration::from_secs(2);
/// While no datagram waits, a slow relay costs less than a new connection would.
const PONG_TIMEOUT_IF_IDLE: Duration = Duration::from_secs(10);
const LONGEST_PONG_TIMEOUT: Duration = Duration::from_secs(30);

pub type PingPayload = [u8; 8];

pub struct Health {
    pong_timeout: Duration,
    last_sent: Instant,
    last_ping: Option<(PingPayload, Instant)>,
    /// How many datagrams were sent since the relay was last heard.
    unanswered: u32,
    /// When to ping, because of those datagrams.
    probe_at: Option<Instant>,
    /// When the relay must have been heard, since it was pinged.
    answer_due: Option<Instant>,
    /// An answer was due, and is being waited for because the relay limits the rate.
    overdue: bool,
    /// The relay says so only the first time that it holds traffic back on a connection.
    limits_rate: bool,
    /// Set while traffic is held back: when to ping, to see if it still is.
    recheck_at: Option<Instant>,
    displaced: bool,
}

impl Health {
    pub fn new(connecting_took: Duration, now: Instant) -> Self {
        Self {
            pong_timeout: (PONG_TIMEOUT + 2 * connecting_took).min(LONGEST_PONG_TIMEOUT),
            last_sent: now,
            last_ping: None,
            unanswered: 0,
            probe_at: None,
            answer_due: None,
            overdue: false,
            limits_rate: false,
            recheck_at: None,
            displaced: false,
        }
    }

    pub fn state(&self) -> RelayState {
        if self.displaced {
            RelayState::Troubled(RelayTrouble::Displaced)
        } else if self.recheck_at.is_some() {
            RelayState::Troubled(RelayTrouble::RateLimited)
        } else {
            RelayState::Up
        }
    }

    /// How long sending one frame may take, and the trouble if it takes longer.
    pub fn send_timeout(&self) -> (Duration, RelayTrouble) {
        if self.limits_rate {
            (LONGEST_PONG_TIMEOUT, RelayTrouble::RateLimited)
        } else {
            (self.pong_timeout, RelayTrouble::Slow)
        }
    }

    pub fn on_datagram_sent(&mut self, now: Instant) {
        self.last_sent = now;
        self.unanswered = self.unanswered.saturating_add(1);
        if self.unanswered == PING_AFTER_SENDS {
            self.probe_at = Some(now + PING_AFTER_UNANSWERED);
        }
    }

    pub fn on_received(&mut self, message: &RelayToClientMsg, now: Instant) {
        (self.unanswered, self.probe_at, self.answer_due, self.overdue) = (0, None, None, false);
        match message {
            RelayToClientMsg::Status(Status::RateLimited) => {
                self.limits_rate = true;
                self.recheck_at = Some(now + PING_WHILE_HELD_BACK);
            }
            RelayToClientMsg::Status(Status::SameEndpointIdConnected) => self.displaced = true,
            RelayToClientMsg::Status(Status::Healthy) => self.displaced = false,
            // A prompt pong shows that the relay has caught up with all that was sent before the ping.
            RelayToClientMsg::Pong(payload)
                if self.last_ping.is_some_and(|(sent, at)| {
                    sent == *payload && now - at < self.pong_timeout / 2
                }) =>
            {
                self.recheck_at = None;
            }
            _ => {}
        }
    }

    pub fn deadline(&self) -> Instant {
        let others = [self.probe_at, self.answer_due, self.recheck_at].into_iter().flatten();
        others.fold(self.last_sent + PING_AFTER_IDLE, Instant::min)
    }

    /// Returns the ping to send now, or the reason to give the connection up.
    pub fn on_deadline(&mut self, now: Instant) -> Result<PingPayload, RelayTrouble> {
        let probing = self.probe_at.take().is_some();
        if self.answer_due.is_some_and(|due| due <= now) {
            if !self.limits_rate || self.overdue {
                return Err(self.send_timeout().1);
            }
            (self.overdue, self.answer_due) = (true, Some(now + LONGEST_PONG_TIMEOUT));
        } else if !self.overdue {
            let least = if probing { Duration::ZERO } else { PONG_TIMEOUT_IF_IDLE };
            let due = now + self.pong_timeout.max(least);
            self.answer_due = Some(self.answer_due.map_or(due, |earlier| earlier.min(due)));
        }
        if self.overdue || self.recheck_at.is_some() {
            self.recheck_at = Some(now + PING_WHILE_HELD_BACK);
        }
        let payload = rand::random();
        (self.last_sent, self.last_ping) = (now, Some((payload, now)));
        Ok(payload)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn told(status: Status) -> (Health, Instant) {
        let now = Instant::now();
        let mut health = Health::new(Duration::ZERO, now);
        health.on_received(&RelayToClientMsg::Status(status), now);
        (health, now)
    }

    fn answer_next_ping(health: &mut Health, delay: Duration) {
        let now = health.deadline();
        let pong = RelayToClientMsg::Pong(health.on_deadline(now).unwrap());
        health.on_received(&pong, now + delay);
    }

    /// After how many seconds a relay that says no more is given up, and why.
    fn end_of(mut health: Health, start: Instant) -> (u64, RelayTrouble) {
        loop {
            let now = health.deadline();
            if let Err(trouble) = health.on_deadline(now) {
                return ((now - start).as_secs(), trouble);
            }
        }
    }

    #[test]
    fn a_silent_relay_is_given_up_soonest_when_datagrams_wait_and_latest_when_it_limits_the_rate() {
        for (status, datagrams, end) in [
            (Status::Healthy, 0, (22, RelayTrouble::Slow)),
            (Status::Healthy, 2, (3, RelayTrouble::Slow)),
            (Status::RateLimited, 2, (33, RelayTrouble::RateLimited)),
        ] {
            let (mut health, start) = told(status);
            (0..datagrams).for_each(|_| health.on_datagram_sent(start));
            assert_eq!(end_of(health, start), end);
        }
    }

    #[test]
    fn hearing_from_the_relay_does_not_put_off_the_next_ping() {
        let (mut health, start) = told(Status::Healthy);
        health.on_received(&RelayToClientMsg::Status(Status::Healthy), start + 11 * SECOND);
        assert_eq!(health.deadline(), start + PING_AFTER_IDLE);
    }

    #[test]
    fn only_a_prompt_pong_ends_the_holding_back_and_none_ends_a_displacement() {
        let (mut health, _) = told(Status::RateLimited);
        answer_next_ping(&mut health, 3 * SECOND);
        assert_eq!(health.state(), RelayState::Troubled(RelayTrouble::RateLimited));
        answer_next_ping(&mut health, Duration::ZERO);
        assert_eq!(health.state(), RelayState::Up);

        let (mut health, _) = told(Status::SameEndpointIdConnected);
        answer_next_ping(&mut health, Duration::ZERO);
        assert_eq!(health.state(), RelayState::Troubled(RelayTrouble::Displaced));
    }
}
