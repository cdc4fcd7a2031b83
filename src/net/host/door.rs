//! Connections that have no seat yet. They are few, short-lived and told nothing of the table.

use std::collections::VecDeque;

use quinn::Incoming;
use tokio::sync::{mpsc, oneshot};
use tokio::task::AbortHandle;

use crate::net::message::{Denial, Entry, Hello, Joining, Means, Notice, VERSION};
use crate::net::pairing::{Pairing, Password, Role};
use crate::net::wire::{Broken, GREETING_TIME, Wire};
use crate::store::Token;
use crate::table::Name;

const MOST_WAITING: usize = 32;
/// With this many waiting, a newcomer must first show that its address is its own.
const CROWDED: usize = 8;

/// What a newcomer needs of the table.
pub enum Knock {
    Password(Means, oneshot::Sender<Password>),
    Guess { tried: Password, right: bool, verdict: oneshot::Sender<Result<(), Denial>> },
    Arrived { wire: Box<Wire>, token: Token, newcomer: Option<Name> },
}

pub struct Door {
    knocks: mpsc::Sender<Knock>,
    waiting: VecDeque<AbortHandle>,
}

impl Door {
    pub fn new() -> (Self, mpsc::Receiver<Knock>) {
        let (knocks, heard) = mpsc::channel(MOST_WAITING);
        (Self { knocks, waiting: VecDeque::new() }, heard)
    }

    pub fn answer(&mut self, incoming: Incoming) {
        self.waiting.retain(|task| !task.is_finished());
        if self.waiting.len() >= CROWDED && !incoming.remote_address_validated() {
            _ = incoming.retry();
            return;
        }
        let knocks = self.knocks.clone();
        self.hold(async move { _ = greet(incoming, &knocks).await });
    }

    pub fn turn_away(&mut self, wire: Wire, denial: Denial) {
        self.hold(deny(wire, denial));
    }

    /// The oldest makes way, so that silent connections cannot keep a real guest out.
    fn hold(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        if self.waiting.len() >= MOST_WAITING
            && let Some(oldest) = self.waiting.pop_front()
        {
            oldest.abort();
        }
        let task = tokio::spawn(tokio::time::timeout(GREETING_TIME, task));
        self.waiting.push_back(task.abort_handle());
    }
}

async fn greet(incoming: Incoming, knocks: &mpsc::Sender<Knock>) -> Result<(), Broken> {
    let mut wire = Wire::accept(incoming.await.map_err(|_| Broken::Lost)?).await?;
    match identify(&mut wire, knocks).await? {
        Ok((token, newcomer)) => {
            _ = knocks.send(Knock::Arrived { wire: Box::new(wire), token, newcomer }).await;
        }
        Err(denial) => deny(wire, denial).await,
    }
    Ok(())
}

async fn identify(
    wire: &mut Wire,
    knocks: &mpsc::Sender<Knock>,
) -> Result<Result<(Token, Option<Name>), Denial>, Broken> {
    let hello: Hello = wire.receive().await?;
    if hello.version != VERSION {
        return Ok(Err(Denial::Version(VERSION)));
    }
    let (by, theirs) = match hello.entry.ok_or_else(Broken::out_of_turn)? {
        Entry::Return(token) => return Ok(Ok((token, None))),
        Entry::Pair { by, spake } => (by, spake),
    };
    let tried = ask(knocks, |reply| Knock::Password(by, reply)).await?;
    let (pairing, ours) = Pairing::begin(Role::Host, tried);
    let proofs = pairing.finish(&theirs, wire.connection()).ok_or_else(Broken::out_of_turn)?;
    wire.send(&Notice::Challenge(ours)).await?;
    // The guest proves first, so that it cannot test a guess without the guess being counted.
    let Joining::Proof(proof) = wire.receive().await? else { return Err(Broken::out_of_turn()) };
    let right = proofs.accepts(Role::Guest, &proof);
    if let Err(denial) = ask(knocks, |verdict| Knock::Guess { tried, right, verdict }).await? {
        return Ok(Err(denial));
    }
    wire.send(&Notice::Proof(proofs.by(Role::Host))).await?;
    match wire.receive().await? {
        Joining::Sit { name, token } => Ok(Ok((token, Some(name)))),
        Joining::Proof(_) => Err(Broken::out_of_turn()),
    }
}

async fn ask<T>(
    knocks: &mpsc::Sender<Knock>,
    knock: impl FnOnce(oneshot::Sender<T>) -> Knock,
) -> Result<T, Broken> {
    let (reply, answer) = oneshot::channel();
    knocks.send(knock(reply)).await.map_err(|_| Broken::Lost)?;
    answer.await.map_err(|_| Broken::Lost)
}

async fn deny(mut wire: Wire, denial: Denial) {
    if wire.send(&Notice::Denied(denial)).await.is_ok() {
        wire.finish().await;
    }
}
