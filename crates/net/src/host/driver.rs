//! Feeds a referee, and carries out its effects: the disk first, and only then the wire.

use std::time::Duration;

use futures_util::future::OptionFuture;
use n0_future::time::sleep;
use pipseed_engine::{Choice, Panic};
use pipseed_rules::game::Seat;
use pipseed_session::Referee;
use pipseed_session::message::{Additions, Denial, Notice, PasswordKind};
use tokio::sync::mpsc;
use web_time::Instant;

use super::acceptor::{Greeting, JoinRequest};
use super::computer::HostedComputer;
use super::connections::{GuestConnections, GuestMessage};
use crate::Error;
use crate::rate_limiter::RateLimiter;
use crate::wire::Wire;

/// Wrong codes that are judged: this many at once, then one each interval. A new code alone would
/// not slow a search, since every guess has the same chance.
const GUESS_BURST: u32 = 20;
const GUESS_INTERVAL: Duration = Duration::from_secs(3);
const MAX_JOIN_REQUESTS: usize = 32;

/// Where a table is kept: on a player's device, or on a server.
pub trait TableBackend {
    /// Returns once the referee's room is on disk. Calls `on_pause` if it has to wait for that.
    async fn save(&mut self, referee: &Referee, on_pause: impl FnOnce()) -> Result<(), Error>;
    /// The guests have been sent their snapshots.
    fn published(&mut self, referee: &Referee);
    /// Passes a notice to a seat that is played on the host's own device.
    fn tell(&mut self, seat: Seat, notice: Notice);
    fn computer_failed(&mut self, panic: &Panic);
}

pub enum Input {
    GuestMessage(GuestMessage),
    JoinRequest(JoinRequest),
    Chosen(Box<Choice>),
    TimeIsUp,
}

pub struct Inputs {
    join_requests: mpsc::Receiver<JoinRequest>,
    received: mpsc::Receiver<GuestMessage>,
    computer: HostedComputer,
    /// When the seat to play runs out of time.
    deadline: Option<Instant>,
}

impl Inputs {
    /// Cancel-safe.
    pub async fn next(&mut self) -> Input {
        let left = self.deadline.map(|at| at.saturating_duration_since(Instant::now()));
        let time_is_up = OptionFuture::from(left.map(sleep));
        tokio::select! {
            Some(()) = time_is_up => Input::TimeIsUp,
            Some(received) = self.received.recv() => Input::GuestMessage(received),
            Some(join_request) = self.join_requests.recv() => Input::JoinRequest(join_request),
            Some(choice) = self.computer.chosen() => Input::Chosen(Box::new(choice)),
        }
    }
}

/// Flush it before waiting for each of its inputs.
pub struct Driver<H> {
    pub referee: Referee,
    pub backend: H,
    pub inputs: Inputs,
    connections: GuestConnections,
    guesses: RateLimiter,
    /// The referee has been told of all the time before this.
    timed_to: Instant,
}

impl<H: TableBackend> Driver<H> {
    /// Also returns the channel that takes newcomers' requests to join.
    pub fn new(
        referee: Referee,
        backend: H,
        computer: HostedComputer,
    ) -> (Self, mpsc::Sender<JoinRequest>) {
        let ((join_sender, join_requests), (connections, received)) =
            (mpsc::channel(MAX_JOIN_REQUESTS), GuestConnections::new());
        let guesses = RateLimiter::new(GUESS_BURST, GUESS_INTERVAL, Instant::now());
        (
            Self {
                referee,
                backend,
                inputs: Inputs { join_requests, received, computer, deadline: None },
                connections,
                guesses,
                timed_to: Instant::now(),
            },
            join_sender,
        )
    }

    /// Call this before telling the referee anything.
    pub fn keep_time(&mut self) {
        for (seat, round_trip) in self.connections.round_trips() {
            self.referee.set_lag(seat, round_trip);
        }
        // A clock counts whole milliseconds, so the rest waits for next time.
        let passed = Duration::from_millis(self.timed_to.elapsed().as_millis() as u64);
        self.timed_to += passed;
        self.referee.pass_time(passed);
    }

    pub async fn take(&mut self, input: Input) -> Result<(), Error> {
        self.keep_time();
        match input {
            Input::TimeIsUp => {}
            Input::GuestMessage(received) => self.receive(received),
            Input::JoinRequest(join_request) => self.handle_join_request(join_request).await?,
            Input::Chosen(choice) => {
                if let Some(panic) = &choice.failure {
                    self.backend.computer_failed(panic);
                }
                self.referee.computer_plays(choice.revision, choice.mv);
            }
        }
        Ok(())
    }

    pub async fn flush(&mut self) -> Result<(), Error> {
        loop {
            let mut effects = self.referee.take_effects();
            effects.swapped.iter().for_each(|&seats| self.connections.swap(seats));
            if effects.save {
                let (room, connections) = (self.referee.room(), &self.connections);
                let on_pause = || {
                    // The next snapshot is what ends a pause.
                    effects.publish = true;
                    let knows = |seat: &Seat| room.additions[seat.index()] >= Additions::PAUSES;
                    for seat in connections.seats().into_iter().filter(knows) {
                        connections.send(seat, Notice::Paused);
                    }
                };
                self.backend.save(&self.referee, on_pause).await?;
                // Waiting for the disk costs nobody time.
                self.timed_to = Instant::now();
            }
            for seat in effects.removed {
                self.connections.dismiss(seat, Denial::Removed);
            }
            if !effects.publish && effects.notices.is_empty() {
                let left = self.referee.time_to_deadline();
                self.inputs.deadline = left.and_then(|left| self.timed_to.checked_add(left));
                return Ok(());
            }
            // A guest who can't be sent to is cut off, which is a further change: hence the loop.
            if effects.publish {
                self.publish();
            }
            for (seat, notice) in effects.notices {
                self.send(seat, notice);
            }
        }
    }

    /// Ends every connection. With no `reason`, the guests will keep trying to come back.
    pub async fn disconnect_all(mut self, reason: Option<Denial>) -> H {
        drop(self.inputs);
        for (seat, reason) in self.connections.seats().into_iter().zip(reason.into_iter().cycle()) {
            self.connections.dismiss(seat, reason);
        }
        self.connections.disconnect_all().await;
        self.backend
    }

    fn receive(&mut self, (link, request): GuestMessage) {
        let Some(seat) = self.connections.seat_of(link) else { return };
        let stays = request.is_some_and(|request| {
            self.referee.request(seat, request) || self.connections.count_idle_message(seat)
        });
        if !stays {
            self.cut(seat);
        }
    }

    async fn handle_join_request(&mut self, join_request: JoinRequest) -> Result<(), Error> {
        match join_request {
            JoinRequest::Password(means, reply) => _ = reply.send(self.referee.password(means)),
            JoinRequest::Guess { tried, right, verdict } => {
                let (now, by_code) = (Instant::now(), tried.means() == PasswordKind::Code);
                if by_code && self.guesses.is_spent(now) {
                    _ = verdict.send(Err(Denial::TooManyGuesses));
                    return Ok(());
                }
                let judged = self.referee.guess(tried, right);
                if by_code && judged.is_err() {
                    self.guesses.spend(now);
                }
                self.flush().await?;
                _ = verdict.send(judged);
            }
            JoinRequest::Arrived { wire, credentials: (token, newcomer), greeting, refused } => {
                let admitted = if greeting.additions < self.referee.room().needs(newcomer.is_some())
                {
                    Err(Denial::TOO_OLD)
                } else {
                    self.referee.admit(token, newcomer)
                };
                match admitted {
                    Ok(seat) => self.seat(seat, *wire, greeting).await?,
                    Err(denial) => _ = refused.send((wire, denial)),
                }
            }
        }
        Ok(())
    }

    /// A guest can be back before its old connection has timed out.
    async fn seat(&mut self, seat: Seat, wire: Wire, greeting: Greeting) -> Result<(), Error> {
        if greeting.run.is_some() && greeting.run == self.connections.run_at(seat) {
            self.connections.cut(seat);
        } else if self.connections.dismiss(seat, Denial::Replaced)
            // On a server, calling it away for a moment could leave it out of a deal.
            && !self.referee.room().is_served()
        {
            self.referee.set_online(seat, false);
            self.flush().await?;
        }
        self.connections.attach(seat, wire, greeting);
        self.referee.set_additions(seat, greeting.additions);
        self.referee.set_online(seat, true);
        Ok(())
    }

    fn publish(&mut self) {
        for seat in self.connections.seats() {
            match self.connections.encode(seat, self.referee.snapshot(seat)) {
                Some(notices) => notices.into_iter().for_each(|notice| self.send(seat, notice)),
                None => {
                    self.connections.dismiss(seat, Denial::TOO_OLD);
                    self.referee.set_online(seat, false);
                }
            }
        }
        self.backend.published(&self.referee);
        self.inputs.computer.follow(&self.referee);
    }

    fn send(&mut self, seat: Seat, notice: Notice) {
        if self.referee.is_at_host(seat) {
            self.backend.tell(seat, notice);
        } else if !self.connections.send(seat, notice) {
            self.cut(seat);
        }
    }

    fn cut(&mut self, seat: Seat) {
        self.connections.cut(seat);
        self.referee.set_online(seat, false);
    }
}
