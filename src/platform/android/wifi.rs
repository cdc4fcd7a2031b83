//! Sends each packet by the network that its destination is on.
//!
//! Android routes an app's packets by one default network. On a Wi-Fi with no internet, such as a
//! friend's hotspot, that is mobile data, and nobody on the Wi-Fi would ever get an answer.

use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::os::fd::{AsRawFd, RawFd};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use android_activity::ndk_sys::{android_setsocknetwork, net_handle_t};
use if_addrs::IfAddr;
use jni::Env;
use jni::errors::Result;
use jni::objects::{JObject, JObjectArray};
use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Runtime, TokioRuntime, UdpPoller};

use super::java::{self, call, constant};
use super::logcat;

const CONNECTIVITY: &str =
    constant!("android/content/Context" "CONNECTIVITY_SERVICE" = "connectivity");
const WIFI: i32 = constant!("android/net/NetworkCapabilities" "TRANSPORT_WIFI" = 1);
const DEFAULT_NETWORK: net_handle_t = 0;
/// How long the list of networks is reused. This is shorter than a guest waits, so that a host who
/// has just joined a Wi-Fi is reached.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(2);

pub fn quic_socket(socket: UdpSocket) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    let routing = Routing { subnets: Vec::new(), looked_at: None, bound_to: DEFAULT_NETWORK };
    Ok(Arc::new(RoutedSocket {
        descriptor: socket.as_raw_fd(),
        socket: TokioRuntime.wrap_udp_socket(socket)?,
        routing: Mutex::new(routing),
    }))
}

#[derive(Debug)]
struct RoutedSocket {
    socket: Arc<dyn AsyncUdpSocket>,
    descriptor: RawFd,
    routing: Mutex<Routing>,
}

#[derive(Debug)]
struct Routing {
    subnets: Vec<(IfAddr, net_handle_t)>,
    looked_at: Option<Instant>,
    bound_to: net_handle_t,
}

impl Routing {
    fn network_for(&mut self, destination: IpAddr) -> net_handle_t {
        if self.looked_at.is_none_or(|time| time.elapsed() > LOOK_AGAIN_AFTER) {
            self.subnets = java::attached("list the networks", wifi_subnets).unwrap_or_default();
            self.looked_at = Some(Instant::now());
        }
        let on_wifi = self.subnets.iter().find(|(subnet, _)| contains(subnet, destination));
        on_wifi.map_or(DEFAULT_NETWORK, |&(_, network)| network)
    }
}

impl AsyncUdpSocket for RoutedSocket {
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let mut routing = self.routing.lock().unwrap_or_else(PoisonError::into_inner);
        let network = routing.network_for(transmit.destination.ip());
        // Binding only steers what is sent. The socket still hears every network.
        if std::mem::replace(&mut routing.bound_to, network) != network
            // SAFETY: `self.socket` keeps the descriptor open.
            && unsafe { android_setsocknetwork(network, self.descriptor) } != 0
        {
            // A VPN may forbid the binding, and then only the default network can be used.
            logcat::error(&format!("cannot choose a network: {}", io::Error::last_os_error()));
        }
        self.socket.try_send(transmit)
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Arc::clone(&self.socket).create_io_poller()
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        self.socket.poll_recv(context, buffers, meta)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    fn max_receive_segments(&self) -> usize {
        self.socket.max_receive_segments()
    }

    fn may_fragment(&self) -> bool {
        self.socket.may_fragment()
    }
}

fn contains(subnet: &IfAddr, address: IpAddr) -> bool {
    match (subnet, address.to_canonical()) {
        (IfAddr::V4(own), IpAddr::V4(other)) => own.ip & own.netmask == other & own.netmask,
        (IfAddr::V6(own), IpAddr::V6(other)) => own.ip & own.netmask == other & own.netmask,
        _ => false,
    }
}

/// This phone's addresses on each Wi-Fi that it has joined, with that network's handle.
fn wifi_subnets(env: &mut Env) -> Result<Vec<(IfAddr, net_handle_t)>> {
    let manager = java::service(env, CONNECTIVITY)?;
    let networks = call!(env, &manager,
        "android/net/ConnectivityManager" "getAllNetworks" "()[Landroid/net/Network;")?;
    let networks = env.cast_local::<JObjectArray>(networks.l()?)?;
    let (interfaces, mut subnets) = (if_addrs::get_if_addrs().unwrap_or_default(), Vec::new());
    for index in 0..networks.len(env)? {
        let network = networks.get_element(env, index)?;
        let Some(name) = wifi_interface(env, &manager, &network)? else { continue };
        let handle = call!(env, &network, "android/net/Network" "getNetworkHandle" "()J")?.j()?;
        let own = interfaces.iter().filter(|interface| interface.name == name);
        subnets.extend(own.map(|interface| (interface.addr.clone(), handle.cast_unsigned())));
    }
    Ok(subnets)
}

/// `None` for another kind of network, or for one that has just gone.
fn wifi_interface(env: &mut Env, manager: &JObject, network: &JObject) -> Result<Option<String>> {
    let abilities = call!(env, manager,
        "android/net/ConnectivityManager" "getNetworkCapabilities" "(Landroid/net/Network;)Landroid/net/NetworkCapabilities;",
        network)?
    .l()?;
    if abilities.is_null()
        || !call!(env, &abilities, "android/net/NetworkCapabilities" "hasTransport" "(I)Z", WIFI)?
            .z()?
    {
        return Ok(None);
    }
    let link = call!(env, manager,
        "android/net/ConnectivityManager" "getLinkProperties" "(Landroid/net/Network;)Landroid/net/LinkProperties;",
        network)?
    .l()?;
    if link.is_null() {
        return Ok(None);
    }
    let name =
        call!(env, &link, "android/net/LinkProperties" "getInterfaceName" "()Ljava/lang/String;")?;
    java::text(env, &name.l()?)
}
