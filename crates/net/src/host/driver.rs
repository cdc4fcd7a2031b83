//! Moves bytes for a [`Host`]: between it and its connections, its disk and its computer player.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::Arc;

use pipseed_engine::Panic;
use pipseed_session::host::{Effect, Host, Input, Saving, ViewerId};
use pipseed_session::message::Denial;
use pipseed_session::{Announcement, Path, TableStatus};
use tokio::sync::{mpsc, oneshot, watch};

use super::acceptor::JoinRequest;
use super::computer::HostedComputer;
use super::connections::GuestConnections;
use crate::channels::until_deadline;
use crate::heartbeat::Heartbeat;
use crate::wire::Wire;

const MAX_JOIN_REQUESTS: usize = 32;

/// Where a table is kept: on a player's device, or on a server, which has nobody to show it to.
pub trait Venue {
    /// Tries once. Returns whether it is on the disk.
    async fn save(&mut self, saving: Saving, host: &Host) -> bool;
    fn computer_failed(&mut self, panic: &Panic);
    fn show(&mut self, _: TableStatus) {}
    fn announce(&mut self, _: Announcement) {}
}

/// A connection that waits for the host's answer.
enum Asker {
    Guessing(oneshot::Sender<Result<(), Denial>>),
    Arriving(Box<Wire>, oneshot::Sender<(Box<Wire>, Denial)>),
}

pub struct Driver<V> {
    pub venue: V,
    host: Host,
    connections: GuestConnections,
    received: mpsc::Receiver<Input>,
    join_requests: mpsc::Receiver<JoinRequest>,
    askers: BTreeMap<ViewerId, Asker>,
    viewers_named: u64,
    computer: HostedComputer,
    heartbeat: Arc<Heartbeat>,
    /// By [`Path`], while the game's time counts on it.
    outages: [Option<watch::Receiver<u32>>; 2],
}

impl<V: Venue> Driver<V> {
    /// Also returns the channel that takes newcomers' requests to join.
    pub fn new(
        host: Host,
        venue: V,
        computer: HostedComputer,
        heartbeat: Arc<Heartbeat>,
    ) -> (Self, mpsc::Sender<JoinRequest>) {
        let (join_sender, join_requests) = mpsc::channel(MAX_JOIN_REQUESTS);
        let (connections, received) = GuestConnections::new();
        let driver = Self {
            venue,
            host,
            connections,
            received,
            join_requests,
            askers: BTreeMap::new(),
            viewers_named: 0,
            computer,
            heartbeat,
            outages: [None, None],
        };
        (driver, join_sender)
    }

    /// Waits for something to tell the host. Cancel-safe.
    pub async fn next_input(&mut self) -> Input {
        loop {
            let left =
                self.host.deadline().map(|at| at.saturating_sub(self.heartbeat.now().elapsed));
            // What is left unread cannot pile up while the disk is full.
            let (reads, [direct, relayed]) = (!self.host.is_saving(), &mut self.outages);
            let join_request = tokio::select! {
                () = until_deadline(left) => return Input::Time,
                Some(()) = outage_ended(direct) => return Input::Time,
                Some(()) = outage_ended(relayed) => return Input::Time,
                Some(input) = self.received.recv(), if reads => return input,
                Some(choice) = self.computer.chosen() => {
                    choice.failure.iter().for_each(|panic| self.venue.computer_failed(panic));
                    return Input::ComputerChose(choice.revision, choice.mv);
                }
                Some(join_request) = self.join_requests.recv(), if reads => join_request,
            };
            if let Some(input) = self.input_for(join_request) {
                return input;
            }
        }
    }

    /// Breaks once the host has stopped, with whether all was saved.
    pub async fn handle(&mut self, input: Input) -> ControlFlow<bool> {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for (viewer, round_trip) in self.connections.round_trips() {
                self.host.set_round_trip(viewer, round_trip);
            }
            for effect in self.host.handle(input, self.heartbeat.now()) {
                inputs.extend(self.carry_out(effect).await?);
            }
        }
        for (path, outages) in Path::ALL.into_iter().zip(&mut self.outages) {
            if self.host.needs_heartbeat(path) != outages.is_some() {
                *outages = outages.is_none().then(|| self.heartbeat.listen(path));
            }
        }
        ControlFlow::Continue(())
    }

    /// Drops all but the connections at once.
    pub fn disconnect_all(self, reason: Denial) -> impl Future<Output = ()> + use<V> {
        self.connections.disconnect_all(reason)
    }

    /// Gives what the host must be told of how that went.
    async fn carry_out(&mut self, effect: Effect) -> ControlFlow<bool, Option<Input>> {
        let mut outcome = None;
        match effect {
            Effect::Save(saving) => {
                let is_saved = self.venue.save(*saving, &self.host).await;
                outcome = Some(if is_saved { Input::Saved } else { Input::SaveFailed });
            }
            Effect::Answer(viewer, answer) => match (self.askers.remove(&viewer), answer) {
                (Some(Asker::Guessing(verdict)), _) => _ = verdict.send(answer),
                (Some(Asker::Arriving(wire, _)), Ok(())) => self.connections.attach(viewer, *wire),
                (Some(Asker::Arriving(wire, refused)), Err(why)) => _ = refused.send((wire, why)),
                (None, _) => {}
            },
            Effect::Send(viewer, notice) => {
                if !self.connections.send(viewer, notice) {
                    self.connections.disconnect(viewer, None);
                    outcome = Some(Input::Lost(viewer));
                }
            }
            Effect::Disconnect(viewer, reason) => self.connections.disconnect(viewer, reason),
            Effect::Show(status) => self.venue.show(*status),
            Effect::Announce(announcement) => self.venue.announce(announcement),
            Effect::Think(turn) => self.computer.follow(turn.map(|turn| *turn)),
            Effect::Stop { saved } => return ControlFlow::Break(saved),
        }
        ControlFlow::Continue(outcome)
    }

    fn input_for(&mut self, join_request: JoinRequest) -> Option<Input> {
        self.viewers_named += 1;
        let viewer = ViewerId(self.viewers_named);
        match join_request {
            JoinRequest::Password(kind, reply) => {
                _ = reply.send(self.host.password(kind)?);
                None
            }
            JoinRequest::Guess { tried, right, verdict } => {
                self.askers.insert(viewer, Asker::Guessing(verdict));
                Some(Input::Guess { viewer, tried, right })
            }
            JoinRequest::Arrived { wire, arrival, refused } => {
                if let Some(own_address) = wire.connection().local_ip() {
                    self.heartbeat.note_arrival_at(own_address);
                }
                self.askers.insert(viewer, Asker::Arriving(wire, refused));
                Some(Input::Arrived(viewer, arrival))
            }
        }
    }
}

async fn outage_ended(outages: &mut Option<watch::Receiver<u32>>) -> Option<()> {
    outages.as_mut()?.changed().await.ok()
}
