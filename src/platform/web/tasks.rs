//! Work that a page puts off, since it has no other thread to give it to.

use std::time::Duration;

use tokio::sync::mpsc::{self, UnboundedSender};
use wasm_bindgen_futures::spawn_local;

use crate::platform::Wake;

pub fn in_background(job: impl FnOnce() + 'static) {
    spawn_local(async {
        // Lets the browser show the frame that has just been drawn.
        n0_future::time::sleep(Duration::ZERO).await;
        job();
    });
}

/// The disk's jobs, which are done in the order that they were sent.
pub struct JobQueue<J>(UnboundedSender<J>);

impl<J: 'static> JobQueue<J> {
    /// A page's files are written to memory, which can't fail, so nothing is ever retried.
    pub fn start(mut work: impl FnMut(Wake<J>) -> Duration + 'static) -> Self {
        let (jobs, mut queue) = mpsc::unbounded_channel();
        spawn_local(async move {
            work(Wake::Started);
            while let Some(job) = queue.recv().await {
                pipseed_net::sessions_stopped().await;
                work(Wake::Job(job));
            }
            work(Wake::Stopping);
        });
        Self(jobs)
    }

    pub fn send(&self, job: J) {
        _ = self.0.send(job);
    }
}
