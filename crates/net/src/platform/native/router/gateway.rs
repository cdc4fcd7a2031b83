//! Finding the router.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

/// An address kept for examples. Connecting a UDP socket to it picks a route, and sends nothing.
const ELSEWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(198, 51, 100, 1), 9);

/// This device's address on the way to the internet.
pub fn own_address() -> Option<Ipv4Addr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ELSEWHERE).ok()?;
    let IpAddr::V4(own) = socket.local_addr().ok()?.ip() else { return None };
    Some(own)
}

/// The router of the network on which this device has the address `own`. Blocks.
#[cfg(not(target_os = "android"))]
pub fn router_of(own: Ipv4Addr) -> Option<Ipv4Addr> {
    let mut interfaces = netdev::get_interfaces().into_iter();
    let interface = interfaces.find(|it| it.ipv4.iter().any(|network| network.addr() == own))?;
    interface.gateway?.ipv4.first().copied()
}

/// The first address in the subnet, where nearly every home router is. `netdev` could read Android's
/// routes, but it is too large for the APK.
#[cfg(target_os = "android")]
pub fn router_of(own: Ipv4Addr) -> Option<Ipv4Addr> {
    if_addrs::get_if_addrs().ok()?.into_iter().find_map(|interface| match interface.addr {
        if_addrs::IfAddr::V4(address) if address.ip == own => {
            Some(own & address.netmask | Ipv4Addr::from_bits(1))
        }
        _ => None,
    })
}
