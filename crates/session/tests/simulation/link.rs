use std::collections::VecDeque;

use pipseed_session::host::ViewerId;
use pipseed_session::message::{Notice, Request};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::mishaps::{Mishap, Mishaps};

/// One way of a connection. Like a QUIC stream it keeps its order, but it is less reliable than one.
pub struct Pipe<T>(VecDeque<T>);

impl<T: Clone> Pipe<T> {
    pub fn send(&mut self, message: T) {
        self.0.push_back(message);
    }

    /// A message waits until this is called, which is its delay.
    pub fn deliver(&mut self, rng: &mut ChaCha8Rng, mishaps: &mut Mishaps) -> Option<T> {
        let message = self.0.pop_front()?;
        if rng.random_ratio(1, 25) {
            mishaps.note(Mishap::Dropped);
            return None;
        }
        if rng.random_ratio(1, 15) {
            mishaps.note(Mishap::Repeated);
            self.0.push_front(message.clone());
        }
        Some(message)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub struct Link {
    pub viewer: ViewerId,
    pub up: Pipe<Request>,
    pub down: Pipe<Notice>,
    /// The host's end has gone. What had left it still arrives.
    pub is_closed: bool,
}

impl Link {
    pub fn new(viewer: ViewerId) -> Self {
        Self { viewer, up: Pipe(VecDeque::new()), down: Pipe(VecDeque::new()), is_closed: false }
    }
}
