//! The machine under a host: its disk, its uptime, and whether it is awake and connected.

use std::time::Duration;

use pipseed_rules::table::{Level, TableView};
use pipseed_session::host::{Host, Saving};
use pipseed_session::{Now, Path, Referee, Room, Signs, Uptime};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn read_back<T: Serialize + DeserializeOwned>(saved: &T) -> T {
    serde_json::from_slice(&serde_json::to_vec(saved).unwrap()).unwrap()
}

#[derive(Clone)]
pub struct Disk {
    pub room: Room,
    pub clock_runs_from: Option<Duration>,
    pub uptimes: [Duration; 2],
    /// The same room with nothing locked. Only the checks read it.
    pub truth: Room,
}

/// Every time here is the world's.
pub struct HostDevice {
    pub host: Host,
    pub disk: Disk,
    pub write: Option<Saving>,
    /// The room as of the last save that was begun, with nothing locked.
    pub truth: Room,
    pub thinking: Option<Box<(Level, TableView)>>,
    pub frozen_until: Duration,
    pub disk_full_until: Duration,
    /// By [`Path`].
    pub cut_off_until: [Duration; 2],
    pub started_at: Duration,
    pub relay_heard_at: Duration,
    uptimes_saved_at: Duration,
    uptime: Uptime,
    known_outages: [u32; 2],
}

impl HostDevice {
    pub fn start(disk: Disk, entropy: [u8; 32], time: Duration) -> Result<Self, String> {
        let mut uptime = Uptime::starting_at(disk.uptimes);
        let now =
            uptime.now(Signs { elapsed: Duration::ZERO, has_network: true, relay_silence: None });
        let mut host = Host::new(Referee::new(read_back(&disk.room), entropy)?, Vec::new(), now);
        if let Some(from) = disk.clock_runs_from.filter(|_| disk.room.is_served()) {
            host.charge_since(from, now);
        }
        Ok(Self {
            host,
            truth: disk.truth.clone(),
            disk,
            write: None,
            thinking: None,
            frozen_until: time,
            disk_full_until: time,
            cut_off_until: [time; 2],
            started_at: time,
            relay_heard_at: time,
            uptimes_saved_at: time,
            uptime,
            known_outages: [0; 2],
        })
    }

    pub fn room(&self) -> &Room {
        self.host.referee().room()
    }

    pub fn can_be_reached(&self, path: Path, time: Duration) -> bool {
        time >= self.frozen_until.max(self.cut_off_until[path as usize])
    }

    pub fn now(&mut self, time: Duration) -> Now {
        self.uptime.now(Signs {
            elapsed: time - self.started_at,
            has_network: time >= self.cut_off_until[Path::Direct as usize],
            relay_silence: Some(time - self.relay_heard_at),
        })
    }

    /// What the heartbeat does. Returns whether the host is due to be told the time.
    pub fn beat(&mut self, time: Duration) -> bool {
        if self.can_be_reached(Path::Relayed, time)
            && time >= self.relay_heard_at + Uptime::HEARTBEAT
        {
            self.relay_heard_at = time;
        }
        let now = self.now(time);
        if time >= self.uptimes_saved_at + Uptime::RECORD_EVERY && !self.host.is_saving() {
            self.save_uptimes(time);
        }
        let outages = Path::ALL.map(|path| now.outages(path));
        std::mem::replace(&mut self.known_outages, outages) != outages
            || self.host.deadline().is_some_and(|at| at <= now.elapsed)
    }

    fn save_uptimes(&mut self, time: Duration) {
        let now = self.now(time);
        (self.disk.uptimes, self.uptimes_saved_at) = (Path::ALL.map(|path| now.uptime(path)), time);
    }

    pub fn store(&mut self, Saving { room, clock_runs_from, .. }: Saving) {
        self.disk =
            Disk { room, clock_runs_from, truth: self.truth.clone(), uptimes: self.disk.uptimes };
    }
}
