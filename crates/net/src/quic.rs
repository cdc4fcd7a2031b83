//! QUIC endpoints, sized for a game.

use std::sync::Arc;
use std::time::Duration;

use pipseed_session::{Fingerprint, fair};
use pipseed_store::Identity;
use quinn::{
    AsyncUdpSocket, ClientConfig, Endpoint, EndpointConfig, ServerConfig, TransportConfig, VarInt,
};
use quinn_proto::RandomConnectionIdGenerator;
use ring::hmac;
use tokio::sync::watch;

use crate::paths::Paths;
#[cfg(not(target_family = "wasm"))]
pub use crate::platform::wrap_sockets_with;
use crate::platform::{QuicRuntime, guest_socket, listening_socket};
use crate::relay::Relays;
use crate::{Error, RelayStatus, RelayUrl, Relayed, tls};

/// Often enough to notice a silent host within seconds, and to keep a NAT's mapping.
const GUEST_KEEP_ALIVE: Duration = Duration::from_millis(4500);
/// Longer, so that only one side pings while the link is well.
const HOST_KEEP_ALIVE: Duration = Duration::from_secs(6);
/// Long enough for a tunnel.
const IDLE_MILLIS: u32 = 45_000;
/// How long closing waits for the last packets to leave.
const LAST_PACKETS: Duration = Duration::from_millis(10);

/// A host's endpoint, and the ways to it.
pub struct Listener {
    pub endpoint: Endpoint,
    pub port: Option<u16>,
    pub relayed: Option<Relayed>,
    pub relays: watch::Receiver<Vec<RelayStatus>>,
    pub(crate) relay_links: Arc<Relays>,
}

/// With no `port`, no UDP socket is opened.
pub fn listen(
    port: Option<u16>,
    relays: &[RelayUrl],
    identity: &Identity,
) -> Result<Listener, Error> {
    if port.is_none() && relays.is_empty() {
        return Err(Error::NoRelay);
    }
    let mut server = ServerConfig::with_crypto(Arc::new(tls::server(identity)?));
    server
        .transport_config(transport(1, 16 << 10, HOST_KEEP_ALIVE))
        .max_incoming(1024)
        .incoming_buffer_size(16 << 10)
        .incoming_buffer_size_total(1 << 20);
    // With the key that it had before, a restarted host can tell its guests at once that their
    // connections are gone, where they would otherwise wait to time out.
    let reset = fair::hash("pipseed reset", [&identity.key[..]]);
    let mut config = EndpointConfig::new(Arc::new(hmac::Key::new(hmac::HMAC_SHA256, &reset)));
    // The default ids would not be known after a restart. They also have only 24 random bits, so on
    // a busy server a retry's id can be another connection's, and the newcomer is never answered.
    config.cid_generator(|| Box::new(RandomConnectionIdGenerator::default()));
    // A reset is also the answer to a guest's probe, and a server has many guests.
    config.min_reset_interval(Duration::from_millis(1));
    let udp = port.map(listening_socket).transpose()?;
    let relays = Arc::new(Relays::new(relays, fair::hash("pipseed relay", [&identity.key[..]])));
    let paths = Paths::new(udp, Arc::clone(&relays)).map_err(Error::network)?;
    let port = paths.port();
    let endpoint = endpoint(config, Some(server), paths)?;
    relays.open_all();
    Ok(Listener {
        endpoint,
        port,
        relayed: relays.own_address(),
        relays: relays.statuses(),
        relay_links: relays,
    })
}

/// An endpoint for a guest with no relay, which connects only to `pin` if there is one.
pub fn client(pin: Option<Fingerprint>) -> Result<Endpoint, Error> {
    let mut endpoint = guest(guest_socket().map_err(Error::network)?)?;
    endpoint.set_default_client_config(guest_config(pin)?);
    Ok(endpoint)
}

pub(crate) fn guest(socket: Arc<dyn AsyncUdpSocket>) -> Result<Endpoint, Error> {
    let mut config = EndpointConfig::default();
    // The answer to a probe needs no answer itself.
    config.min_reset_interval(Duration::from_secs(24 * 60 * 60));
    endpoint(config, None, socket)
}

pub(crate) fn guest_config(pin: Option<Fingerprint>) -> Result<ClientConfig, Error> {
    let mut client = ClientConfig::new(Arc::new(tls::client(pin)?));
    client.transport_config(transport(0, 512 << 10, GUEST_KEEP_ALIVE));
    Ok(client)
}

pub async fn close(endpoint: &Endpoint) {
    endpoint.close(VarInt::default(), b"");
    _ = n0_future::time::timeout(LAST_PACKETS, endpoint.wait_idle()).await;
}

fn endpoint(
    config: EndpointConfig,
    server: Option<ServerConfig>,
    socket: Arc<dyn AsyncUdpSocket>,
) -> Result<Endpoint, Error> {
    Endpoint::new_with_abstract_socket(config, server, socket, Arc::new(QuicRuntime))
        .map_err(Error::network)
}

/// `streams` and `window` are what the peer may open, and may send ahead of our reading.
fn transport(streams: u8, window: u32, keep_alive: Duration) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0_u8.into())
        .datagram_receive_buffer_size(None)
        .stream_receive_window(window.into())
        .receive_window(window.into())
        .send_window(512 << 10)
        .keep_alive_interval(Some(keep_alive))
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_MILLIS).into()))
        // The default would wait a whole second before repeating a lost first packet.
        .initial_rtt(Duration::from_millis(50))
        .mtu_discovery_config(None)
        // It fails on some Android kernels, and a game has nothing to gain from it.
        .enable_segmentation_offload(false);
    Arc::new(config)
}
