//! What a device makes of its connection to a relay, when that is slow, broken or taken over.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use pipseed_net::{HostConfig, RelayState, RelayTrouble, Relayed, SavedSeat, Session, Target, tls};
use pipseed_session::LinkState;
use pipseed_test_support::TIMEOUT;
use pipseed_test_support::relay::Relay;
use rustls::pki_types::PrivatePkcs8KeyDer;

use crate::peer::{Peer, config, loopback, start};
use crate::tap::listen;

/// Stands before a relay, and can hold back what its clients send.
struct Gate {
    url: String,
    closed: Arc<AtomicBool>,
    connections: Arc<Mutex<usize>>,
    /// Each piece that a client has sent.
    sent: mpsc::Receiver<Vec<u8>>,
}

impl Gate {
    fn before(relay: &Relay) -> Self {
        let (relay, closed) = (relay.address, Arc::new(AtomicBool::new(false)));
        let (is_closed, (copy, sent)) = (closed.clone(), mpsc::channel());
        let (address, connections) = listen(move |client| {
            let (relay, mut buffer) = (TcpStream::connect(relay).unwrap(), [0; 1 << 16]);
            thread::scope(|scope| {
                scope.spawn(|| std::io::copy(&mut &relay, &mut &client));
                while let Ok(length @ 1..) = (&client).read(&mut buffer) {
                    while is_closed.load(Relaxed) {
                        thread::sleep(Duration::from_millis(10));
                    }
                    _ = copy.send(buffer[..length].to_vec());
                    _ = (&relay).write_all(&buffer[..length]);
                }
                _ = relay.shutdown(Shutdown::Both);
            });
        });
        Self { url: format!("http://{address}"), closed, connections, sent }
    }

    fn set_closed(&self, closed: bool) {
        self.closed.store(closed, Relaxed);
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.set_closed(false);
    }
}

fn host_at(url: &str) -> Peer {
    let relays = vec![url.parse().unwrap()];
    Peer::host(HostConfig { relays, relay_only: true, ..config(start("oware", 2, None)) })
}

/// Waits until the state of the one relay is no longer `old`.
#[track_caller]
fn state_after(old: RelayState, peer: &mut Peer) -> RelayState {
    peer.until(|status| status.relays.first().is_some_and(|it| it.state != old)).relays[0].state
}

#[track_caller]
fn first_state(peer: &mut Peer) -> RelayState {
    state_after(RelayState::Connecting, peer)
}

#[track_caller]
fn assert_trouble(scheme: &str, address: SocketAddr, trouble: RelayTrouble) {
    let mut host = host_at(&format!("{scheme}://{address}"));
    assert_eq!(first_state(&mut host), RelayState::Troubled(trouble));
}

fn answering(status: &'static str) -> SocketAddr {
    let serve = move |mut stream: TcpStream| {
        _ = stream.read(&mut [0; 4096]);
        _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\n\r\n");
    };
    listen(serve).0
}

#[test]
fn a_connection_that_breaks_during_any_handshake_is_no_refusal() {
    // Closing a socket with bytes unread resets the connection.
    let (resetting, _) = listen(|mut stream| _ = stream.read(&mut [0]));
    let (hanging_up, _) = listen(|mut stream| _ = stream.read(&mut [0; 4096]));
    for address in [resetting, hanging_up] {
        assert_trouble("http", address, RelayTrouble::Down);
        assert_trouble("https", address, RelayTrouble::Down);
    }

    let relay = Relay::on_loopback();
    let (cut_after_upgrade, _) = listen(move |mut client| {
        let (mut relay, mut buffer) = (TcpStream::connect(relay.address).unwrap(), [0; 4096]);
        let length = client.read(&mut buffer).unwrap();
        relay.write_all(&buffer[..length]).unwrap();
        let length = relay.read(&mut buffer).unwrap();
        _ = client.write_all(&buffer[..length]);
    });
    assert_trouble("http", cut_after_upgrade, RelayTrouble::Down);
}

#[test]
fn a_web_server_whose_relay_has_stopped_is_no_refusal_but_one_with_no_relay_is() {
    assert_trouble("http", answering("502 Bad Gateway"), RelayTrouble::Down);
    assert_trouble("http", answering("404 Not Found"), RelayTrouble::Refused);
    assert_trouble("https", answering("400 Bad Request"), RelayTrouble::Refused);
}

#[test]
fn a_relay_that_refuses_our_versions_means_that_pipseed_needs_an_update() {
    assert_trouble("http", answering("426 Upgrade Required"), RelayTrouble::NeedsUpdate);
    assert!(RelayTrouble::NeedsUpdate.to_string().contains("Update Pipseed"));
}

#[test]
fn a_relay_that_speaks_only_version_3_lets_us_in() {
    let relay = Relay::at(loopback(0), None);
    assert_eq!(first_state(&mut host_at(&relay.url())), RelayState::Up);
}

#[test]
fn a_relay_is_found_by_its_name() {
    let relay = Relay::on_loopback();
    let url = format!("http://localhost:{}", relay.address.port());
    assert_eq!(first_state(&mut host_at(&url)), RelayState::Up);
}

#[test]
fn a_certificate_from_the_past_or_the_future_points_to_the_date() {
    for year in [2001, 3001] {
        let (address, _) = listen(move |mut stream| {
            let (key, mut form) =
                (rcgen::KeyPair::generate().unwrap(), rcgen::CertificateParams::default());
            form.not_before = rcgen::date_time_ymd(year, 1, 1);
            form.not_after = rcgen::date_time_ymd(year, 4, 1);
            let chain = vec![form.self_signed(&key).unwrap().into()];
            let config = rustls::ServerConfig::builder_with_provider(tls::provider())
                .with_safe_default_protocol_versions()
                .unwrap()
                .with_no_client_auth()
                .with_single_cert(chain, PrivatePkcs8KeyDer::from(key.serialize_der()).into());
            let mut server = rustls::ServerConnection::new(Arc::new(config.unwrap())).unwrap();
            _ = server.complete_io(&mut stream);
        });
        assert_trouble("https", address, RelayTrouble::WrongDate);
    }
}

#[test]
fn an_idle_host_pings_before_the_relay_does() {
    const PING: u8 = 9;
    let relay = Relay::on_loopback();
    let gate = Gate::before(&relay);
    let mut host = host_at(&gate.url);
    assert_eq!(first_state(&mut host), RelayState::Up);
    gate.sent.try_iter().for_each(drop);
    // A short WebSocket frame has two bytes of header, and then four that mask the rest.
    let frame = gate.sent.recv_timeout(TIMEOUT).unwrap();
    assert_eq!(frame[6] ^ frame[2], PING);
}

#[test]
fn a_relay_that_is_slow_to_let_us_in_is_called_slow_and_still_waited_for() {
    let (relay, slow) = (Relay::on_loopback(), RelayState::Troubled(RelayTrouble::Slow));
    let gate = Gate::before(&relay);
    gate.set_closed(true);
    let mut host = host_at(&gate.url);
    assert_eq!(first_state(&mut host), slow);
    gate.set_closed(false);
    assert_eq!(state_after(slow, &mut host), RelayState::Up);
    assert_eq!(*gate.connections.lock().unwrap(), 1);
}

#[test]
fn a_host_is_told_for_as_long_as_a_copy_of_it_has_its_place_at_the_relay() {
    let (relay, displaced) = (Relay::on_loopback(), RelayState::Troubled(RelayTrouble::Displaced));
    let mut host = host_at(&relay.url());
    assert_eq!(first_state(&mut host), RelayState::Up);
    let save = host.saved();
    let mut copy = Peer::new(|store, tell| {
        Session::resume(SavedSeat { slot: store.create(), save }, false, tell)
    });
    assert_eq!(first_state(&mut copy), RelayState::Up);
    assert_eq!(state_after(RelayState::Up, &mut host), displaced);
    copy.stop();
    assert_eq!(state_after(displaced, &mut host), RelayState::Up);
}

#[test]
fn a_relay_that_has_once_limited_the_rate_is_not_called_slow_when_it_does_so_again() {
    let relay = Relay::for_a_proxy(2000.try_into().ok());
    let limited = RelayState::Troubled(RelayTrouble::RateLimited);
    let (hosts_gate, guests_gate) = (Gate::before(&relay), Gate::before(&relay));
    let mut host = host_at(&hosts_gate.url);
    assert_eq!(first_state(&mut host), RelayState::Up);
    let target = Target::from(host.hosting().invite.clone());
    let peer = target.relayed.as_ref().unwrap().peer;
    let relayed = Relayed::new(vec![guests_gate.url.parse().unwrap()], peer);
    let mut guest = Peer::join(Target { relayed, ..target });
    assert_eq!(state_after(RelayState::Up, &mut host), limited);
    guest.until(|status| status.table.link == LinkState::Connected);

    // With its guest silent, the host pings the relay, and finds that it has caught up.
    guests_gate.set_closed(true);
    host.until_moves(0);
    host.play("A");
    assert_eq!(state_after(limited, &mut host), RelayState::Up);
    hosts_gate.set_closed(true);
    assert_eq!(state_after(RelayState::Up, &mut host), limited);
}
