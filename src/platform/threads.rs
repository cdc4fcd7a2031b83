//! Work that is kept off the window's thread. A page has `web::tasks` instead.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Wake;

/// Makes this thread give way to the window's when the two share a core.
fn lower_priority() {
    // Only under Linux is niceness a thread's own, and not the whole program's.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    let _ = rustix::process::nice(10);
}

pub fn in_background(job: impl FnOnce() + Send + 'static) {
    thread::spawn(|| {
        lower_priority();
        job();
    });
}

/// The disk's jobs, which are done in the order that they were sent. Dropping it waits for the last.
pub struct JobQueue<J>(Option<(Sender<J>, JoinHandle<()>)>);

impl<J: Send + 'static> JobQueue<J> {
    /// `work` returns how long to wait for another job before [`Wake::TimedOut`].
    pub fn start(mut work: impl FnMut(Wake<J>) -> Duration + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel();
        let thread = thread::Builder::new().name("disk".into()).spawn(move || {
            lower_priority();
            let mut timeout = work(Wake::Started);
            loop {
                timeout = work(match queue.recv_timeout(timeout) {
                    Ok(job) => Wake::Job(job),
                    Err(RecvTimeoutError::Timeout) => Wake::TimedOut,
                    Err(RecvTimeoutError::Disconnected) => break,
                });
            }
            work(Wake::Stopping);
        });
        Self(Some((jobs, thread.expect("the system has a thread to spare at the start"))))
    }

    pub fn send(&self, job: J) {
        if let Some((jobs, _)) = &self.0 {
            _ = jobs.send(job);
        }
    }
}

impl<J> Drop for JobQueue<J> {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}
