//! One port mapping, by PCP, NAT-PMP or UPnP.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU16;
use std::time::Duration;

use crab_nat::{
    InternetProtocol, MappingFailure, PortMapping, PortMappingOptions, PortMappingType,
    TimeoutConfig, natpmp, pcp,
};
use igd_next::{AddAnyPortError, AddPortError, Gateway, PortMappingProtocol, SearchOptions};
use tokio::task::spawn_blocking;

use super::{Reach, gateway};

/// Short, so that a mapping does not long outlive a program that is killed.
const LEASE_SECONDS: u32 = 1200;
/// For a router that takes nothing else (UPnP's error 725). The mapping stays until it is removed.
const NO_LEASE: u32 = 0;
/// A router's own choice of lease is not renewed more often than this allows.
const SHORTEST_LEASE: Duration = Duration::from_secs(2);
const REQUEST_TIMEOUTS: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};
const SEARCH_TIME: Duration = Duration::from_secs(2);
const DESCRIPTION: &str = "Pipseed";

pub struct Mapping {
    pub outside: SocketAddr,
    pub lease: Duration,
    protocol: Protocol,
}

enum Protocol {
    /// Or NAT-PMP, which PCP grew from.
    Pcp(PortMapping),
    Upnp {
        router: Box<Gateway>,
        inside: SocketAddr,
    },
}

impl Mapping {
    /// Asks for the same port outside as inside, so that an invite outlasts a restart.
    pub async fn ask(port: u16) -> Result<Self, Reach> {
        let (own, port) =
            gateway::own_address().zip(NonZeroU16::new(port)).ok_or(Reach::NoRouter)?;
        let options = PortMappingOptions {
            external_port: Some(port),
            lifetime_seconds: Some(LEASE_SECONDS),
            timeout_config: Some(REQUEST_TIMEOUTS),
        };
        let by_pcp = |router: Ipv4Addr| {
            PortMapping::new(router.into(), own.into(), InternetProtocol::Udp, port, options)
        };
        let refusal = match spawn_blocking(move || gateway::router_of(own)).await {
            Ok(Some(router)) => match by_pcp(router).await {
                Ok(mapping) => return Self::of_pcp(mapping).await,
                Err(MappingFailure::Pcp(pcp::Failure::Socket(_) | pcp::Failure::Timeout)) => {
                    Reach::NoRouter
                }
                Err(_) => Reach::Refused,
            },
            // UPnP searches for the router, so it works where the system will not name one.
            _ => Reach::NoRouter,
        };
        let by_upnp = spawn_blocking(move || {
            Self::by_upnp(search(own).ok_or(refusal)?, (own, port.get()).into(), port.get())
        });
        by_upnp.await.unwrap_or(Err(refusal))
    }

    pub async fn renew(self) -> Result<Self, Reach> {
        match self.protocol {
            Protocol::Pcp(mut mapping) => {
                mapping.renew().await.map_err(|_| Reach::Refused)?;
                Self::of_pcp(mapping).await
            }
            Protocol::Upnp { router, inside } => {
                let renewed =
                    spawn_blocking(move || Self::by_upnp(*router, inside, self.outside.port()));
                renewed.await.unwrap_or(Err(Reach::Refused))
            }
        }
    }

    /// If the router will not, the lease ends it.
    pub async fn remove(self) {
        match self.protocol {
            Protocol::Pcp(mapping) => _ = mapping.try_drop().await,
            Protocol::Upnp { router, .. } => {
                _ = spawn_blocking(move || {
                    router.remove_port(PortMappingProtocol::UDP, self.outside.port()).is_ok()
                })
                .await;
            }
        }
    }

    async fn of_pcp(mapping: PortMapping) -> Result<Self, Reach> {
        let ip = match mapping.mapping_type() {
            PortMappingType::Pcp { external_ip, .. } => external_ip.to_canonical(),
            PortMappingType::NatPmp => {
                natpmp::external_address(mapping.gateway(), Some(REQUEST_TIMEOUTS))
                    .await
                    .map_err(|_| Reach::Refused)?
                    .into()
            }
        };
        let lease = Duration::from_secs(mapping.lifetime().into()).max(SHORTEST_LEASE);
        Ok(Self {
            outside: SocketAddr::new(ip, mapping.external_port().get()),
            lease,
            protocol: Protocol::Pcp(mapping),
        })
    }

    /// Blocks.
    fn by_upnp(router: Gateway, inside: SocketAddr, wanted: u16) -> Result<Self, Reach> {
        const UDP: PortMappingProtocol = PortMappingProtocol::UDP;
        let ip: IpAddr = router.get_external_ip().map_err(|_| Reach::Refused)?;
        let add = |lease| match router.add_port(UDP, wanted, inside, lease, DESCRIPTION) {
            Ok(()) => Ok(wanted),
            Err(AddPortError::OnlyPermanentLeasesSupported) => {
                Err(AddAnyPortError::OnlyPermanentLeasesSupported)
            }
            Err(_) => router.add_any_port(UDP, inside, lease, DESCRIPTION),
        };
        let port = match add(LEASE_SECONDS) {
            Err(AddAnyPortError::OnlyPermanentLeasesSupported) => add(NO_LEASE),
            added => added,
        };
        let port = port.map_err(|_| Reach::Refused)?;
        let (lease, router) = (Duration::from_secs(LEASE_SECONDS.into()), Box::new(router));
        Ok(Self {
            outside: SocketAddr::new(ip, port),
            lease,
            protocol: Protocol::Upnp { router, inside },
        })
    }
}

/// Blocks.
fn search(own: Ipv4Addr) -> Option<Gateway> {
    let mut options = SearchOptions::default();
    options.bind_addr = (own, 0).into();
    (options.timeout, options.single_search_timeout) = (Some(SEARCH_TIME), Some(SEARCH_TIME));
    igd_next::search_gateway(options).ok()
}
