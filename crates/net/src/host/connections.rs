//! The connection of each viewer.

use std::collections::BTreeMap;
use std::time::Duration;

use n0_future::task::JoinHandle;
use pipseed_session::host::{Input, ViewerId};
use pipseed_session::message::{Denial, Notice, Request};
use quinn::Connection;
use tokio::sync::mpsc;

use crate::channels::FLUSH_TIMEOUT;
use crate::wire::{HANDSHAKE_TIMEOUT, MAX_QUEUED, Wire};

struct GuestConnection {
    connection: Connection,
    outbox: mpsc::Sender<Notice>,
    pump: JoinHandle<()>,
}

pub struct GuestConnections {
    connections: BTreeMap<ViewerId, GuestConnection>,
    inbox: mpsc::Sender<Input>,
}

impl GuestConnections {
    /// Also gives what the guests send, and word of each connection that ends.
    pub fn new() -> (Self, mpsc::Receiver<Input>) {
        let (inbox, received) = mpsc::channel(16);
        (Self { connections: BTreeMap::new(), inbox }, received)
    }

    pub fn attach(&mut self, id: ViewerId, wire: Wire) {
        let ((outbox, queued), inbox) = (mpsc::channel(MAX_QUEUED), self.inbox.clone());
        let connection = wire.connection().clone();
        let pump = n0_future::task::spawn(async move {
            let read = |json: &[u8]| Request::read(json).map(|request| Input::Request(id, request));
            _ = wire.pump(queued, &inbox, read).await;
            _ = inbox.send(Input::Lost(id)).await;
        });
        self.connections.insert(id, GuestConnection { connection, outbox, pump });
    }

    pub fn round_trips(&self) -> impl Iterator<Item = (ViewerId, Duration)> {
        self.connections.iter().map(|(&id, link)| (id, link.connection.rtt()))
    }

    /// Returns false if the guest has stopped reading.
    pub fn send(&self, id: ViewerId, notice: Notice) -> bool {
        self.connections.get(&id).is_none_or(|link| link.outbox.try_send(notice).is_ok())
    }

    /// Ends a connection: at once or, with a reason, once that has had time to arrive.
    pub fn disconnect(&mut self, id: ViewerId, reason: Option<Denial>) {
        let Some(GuestConnection { outbox, mut pump, .. }) = self.connections.remove(&id) else {
            return;
        };
        let Some(reason) = reason else { return pump.abort() };
        _ = outbox.try_send(Notice::Denied(reason));
        n0_future::task::spawn(async move {
            _ = n0_future::time::timeout(HANDSHAKE_TIMEOUT, &mut pump).await;
            pump.abort();
        });
    }

    /// Gives the reason, and what is still queued, a moment to arrive.
    pub async fn disconnect_all(self, reason: Denial) {
        let last_word = |GuestConnection { outbox, pump, .. }| {
            _ = outbox.try_send(Notice::Denied(reason));
            pump
        };
        let pumps: Vec<_> = self.connections.into_values().map(last_word).collect();
        _ = n0_future::time::timeout(FLUSH_TIMEOUT, futures_util::future::join_all(pumps)).await;
    }
}
