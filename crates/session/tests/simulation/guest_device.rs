//! The machine under a guest: its disk, its connection, and whether it is awake.

use std::time::Duration;

use pipseed_session::guest::{Failure, Guest};
use pipseed_session::message::{Request, RunId};
use pipseed_session::{GuestState, Path, Share, TableStatus, Token};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::host_device::read_back;
use crate::link::Link;

/// Every time here is the world's.
pub struct GuestDevice {
    pub guest: Guest,
    pub token: Token,
    pub run: RunId,
    pub path: Path,
    pub lag: Duration,
    pub disk: GuestState,
    pub write: Option<GuestState>,
    pub link: Option<Link>,
    pub is_dialling: bool,
    pub status: TableStatus,
    pub failure: Option<Failure>,
    pub last_sent: Option<Request>,
    pub frozen_until: Duration,
    pub disk_full_until: Duration,
    pub started_at: Duration,
}

impl GuestDevice {
    pub fn new(path: Path, rng: &mut ChaCha8Rng) -> Self {
        let disk = GuestState::new(Share(rng.random()), None);
        Self {
            guest: Guest::join(disk.clone(), Some(Duration::MAX)),
            token: Token(rng.random()),
            run: RunId(rng.random()),
            path,
            lag: Duration::from_millis(rng.random_range(0..=1000)),
            disk,
            write: None,
            link: None,
            is_dialling: false,
            status: TableStatus::default(),
            failure: None,
            last_sent: None,
            frozen_until: Duration::ZERO,
            disk_full_until: Duration::ZERO,
            started_at: Duration::ZERO,
        }
    }

    /// Loses all that is not on the disk.
    pub fn restart(&mut self, run: RunId, time: Duration) -> Result<(), &'static str> {
        self.guest = Guest::resume(read_back(&self.disk), Vec::new())?;
        (self.run, self.started_at, self.write, self.is_dialling) = (run, time, None, false);
        self.status = TableStatus { view: self.disk.view.clone(), ..TableStatus::default() };
        Ok(())
    }

    pub fn is_running(&self, time: Duration) -> bool {
        self.failure.is_none() && time >= self.frozen_until
    }

    pub fn has_finished(&self) -> bool {
        self.disk.view.as_ref().is_some_and(|view| view.is_over())
    }
}
