//! Feeds an [`Uptime`] the signs that this device is awake and can be reached. A server has one for all its tables.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pipseed_session::{Now, Path, Signs, Uptime};
use tokio::sync::{Notify, watch};
use web_time::{Instant, SystemTime};

use crate::platform::addresses::own_addresses;
use crate::relay::Relays;

/// If the date gains more than this on the monotonic clock, the device has been asleep.
const SLEEP: Duration = Duration::from_secs(2);

pub struct Heartbeat {
    state: Mutex<State>,
    relays: Arc<Relays>,
    /// By [`Path`]. Whoever listens for the end of an outage needs the heartbeat by that path.
    outages: [watch::Sender<u32>; 2],
    needed: Notify,
}

struct State {
    uptime: Uptime,
    elapsed: Duration,
    read_at: (Instant, SystemTime),
    /// This device's own addresses, at which guests have arrived.
    addresses_in_use: Vec<IpAddr>,
    has_network: bool,
}

impl Heartbeat {
    pub fn new(uptime: Uptime, relays: Arc<Relays>) -> Arc<Self> {
        let state = Mutex::new(State {
            uptime,
            elapsed: Duration::ZERO,
            read_at: (Instant::now(), SystemTime::now()),
            addresses_in_use: Vec::new(),
            has_network: true,
        });
        Arc::new(Self { state, relays, outages: Default::default(), needed: Notify::new() })
    }

    pub fn now(&self) -> Now {
        let mut state = self.state();
        let read_at @ (instant, date) = (Instant::now(), SystemTime::now());
        let (last_instant, last_date) = std::mem::replace(&mut state.read_at, read_at);
        let awake = instant.saturating_duration_since(last_instant);
        state.elapsed +=
            date.duration_since(last_date).ok().filter(|&all| all > awake + SLEEP).unwrap_or(awake);
        let (elapsed, has_network) = (state.elapsed, state.has_network);
        let now =
            state.uptime.now(Signs { elapsed, has_network, relay_silence: self.relays.silence() });
        for (path, outages) in Path::ALL.into_iter().zip(&self.outages) {
            outages.send_if_modified(|known| std::mem::replace(known, now.outages(path)) != *known);
        }
        now
    }

    /// Keeps the heartbeat going by `path` until the result is dropped, and tells it when an outage ends.
    pub fn listen(&self, path: Path) -> watch::Receiver<u32> {
        let outages = self.outages[path as usize].subscribe();
        self.needed.notify_one();
        outages
    }

    pub fn is_needed(&self, path: Path) -> bool {
        self.outages[path as usize].receiver_count() > 0
    }

    pub fn note_arrival_at(&self, own_address: IpAddr) {
        let (mut state, own_address) = (self.state(), own_address.to_canonical());
        if !state.addresses_in_use.contains(&own_address) {
            state.addresses_in_use.push(own_address);
        }
        state.has_network = true;
    }

    /// Never returns. Unless it is to beat `always`, no timer runs while no table needs it.
    pub async fn run(&self, always: bool) {
        loop {
            let is_needed = self.is_needed(Path::Direct);
            self.state().check_network(is_needed);
            self.now();
            if self.is_needed(Path::Relayed) {
                self.relays.ask_for_echo();
            }
            if always || is_needed {
                n0_future::time::sleep(Uptime::HEARTBEAT).await;
            } else {
                self.needed.notified().await;
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn check_network(&mut self, is_needed: bool) {
        self.has_network = !is_needed || self.addresses_in_use.is_empty() || {
            let own = own_addresses();
            self.addresses_in_use.iter().any(|used| used.is_loopback() || own.contains(used))
        };
    }
}
