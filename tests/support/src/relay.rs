//! A stock `iroh-relay`, started by the test that uses it.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;

use iroh_relay::http::ProtocolVersion;
use iroh_relay::server::{ClientRateLimit, RelayConfig, RelayUrls, Server, ServerConfig};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

/// Runs until it is dropped.
pub struct Relay {
    pub address: SocketAddr,
    limit: Option<NonZeroU32>,
    version: ProtocolVersion,
    running: Option<(Runtime, Server)>,
}

impl Relay {
    pub fn on_loopback() -> Self {
        Self::for_a_proxy(None)
    }

    /// Speaks version 2 of the relay's protocol. In version 3 a client signs the URL that it called,
    /// so one that came through a proxy would be turned away.
    pub fn for_a_proxy(limit: Option<NonZeroU32>) -> Self {
        Self::start((Ipv4Addr::LOCALHOST, 0).into(), limit, ProtocolVersion::V2)
    }

    /// Speaks only version 3. `limit` is in bytes a second from each client.
    pub fn at(address: SocketAddr, limit: Option<NonZeroU32>) -> Self {
        Self::start(address, limit, ProtocolVersion::V3)
    }

    fn start(address: SocketAddr, limit: Option<NonZeroU32>, version: ProtocolVersion) -> Self {
        let mut relay = Self { address, limit, version, running: None };
        relay.restart();
        relay
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// With no goodbye to its clients.
    pub fn kill(&mut self) {
        self.running = None;
    }

    pub fn restart(&mut self) {
        self.kill();
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind(self.address)).unwrap();
        self.address = listener.local_addr().unwrap();
        let mut relay = RelayConfig::from_http_listener(listener.into_std().unwrap()).unwrap();
        relay.limits.client_rx = self.limit.map(ClientRateLimit::new);
        relay.min_protocol_version = self.version;
        if self.version == ProtocolVersion::V3 {
            relay.relay_urls = Some(RelayUrls::new([self.url().parse().unwrap()]).unwrap());
        }
        let mut config = ServerConfig::default();
        config.relay = Some(relay);
        let server = runtime.block_on(Server::spawn(config)).unwrap();
        self.running = Some((runtime, server));
    }
}
