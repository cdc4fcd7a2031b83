//! Sitting at another device's table: the [`Follower`] checks, and the rest keeps the link up.

mod candidates;
mod dial;
mod driver;
mod event;
mod greeting;
mod link;
mod plan;
mod silence;

use pipseed_rules::table::Name;
use pipseed_session::{Follower, Token};
use pipseed_store::{Joined, Store};

use self::driver::Driver;
use self::plan::{ConnectPlan, Newcomer};
use crate::channels::SessionChannels;
use crate::saver::Saver;
use crate::{Error, HAS_UDP, HostConfig, ServerAddress, Target, Via};

#[derive(Clone, Debug)]
pub struct JoinConfig {
    pub target: Target,
    pub name: Name,
    /// Look nearby for the host if the link drops.
    pub discover: bool,
    /// Open no UDP socket.
    pub relay_only: bool,
}

impl JoinConfig {
    /// By any path, and with no looking nearby.
    pub fn new(target: Target, name: Name) -> Self {
        Self { target, name, discover: false, relay_only: !HAS_UDP }
    }
}

pub(super) async fn join(
    config: JoinConfig,
    store: &Store,
    channels: SessionChannels,
) -> Result<(), Error> {
    let JoinConfig { target, name, discover, relay_only } = config;
    let Target { addresses, relayed, host, table, password } = target;
    let newcomer = Some(Newcomer::Guest { table, password, name });
    let plan = ConnectPlan {
        addresses,
        relayed,
        relay_only,
        host,
        token: Token(rand::random()),
        newcomer,
        discover: discover && table.is_none(),
    };
    arrive(plan, store, channels).await
}

/// Opens a table on a server, which makes this device a guest in its first seat.
pub(super) async fn open(
    via: &Via,
    config: &HostConfig,
    store: &Store,
    channels: SessionChannels,
) -> Result<(), Error> {
    let token = Token(rand::random());
    let opening = config.opening(token).ok_or(Error::SharedDevice)?;
    let newcomer = Some(Newcomer::Opener(Box::new(opening)));
    let (addresses, relayed, host) = match via.server.clone() {
        ServerAddress::Relayed { addresses, relayed, host } => {
            (addresses, Some(relayed), Some(host))
        }
        ServerAddress::Direct(address) => {
            let pinned = store.pin_of(&address.to_string());
            let pinned = pinned.map_err(|why| Error::BadPins(why.to_string()))?;
            (vec![address], None, pinned.filter(|_| !via.trust_new))
        }
    };
    let relay_only = config.relay_only;
    let plan =
        ConnectPlan { addresses, relayed, relay_only, host, token, newcomer, discover: false };
    arrive(plan, store, channels)
        .await
        .map_err(|error| if error == Error::OtherTable { Error::ServerChanged } else { error })
}

async fn arrive(plan: ConnectPlan, store: &Store, channels: SessionChannels) -> Result<(), Error> {
    // A relayed server's address names its certificate, so that needs no pin.
    let pins = matches!(plan.newcomer, Some(Newcomer::Opener(_))) && plan.relayed.is_none();
    let table = if let Some(Newcomer::Guest { table, .. }) = plan.newcomer { table } else { None };
    let follower = Follower::new(rand::random()).at_table(table);
    let mut driver = Driver::new(plan, follower, Saver::new(store.create()), channels);
    if pins {
        driver.pin_in(store.clone());
    }
    let result = driver.run().await;
    if result.is_err() {
        driver.discard_if_never_seated(store);
    }
    result
}

pub(super) async fn resume(
    joined: Joined,
    saver: Saver,
    discover: bool,
    channels: SessionChannels,
) -> Result<(), Error> {
    let plan = ConnectPlan::of_save(&joined, discover)?;
    let follower = Follower::resume(joined.notes).map_err(Error::bad_save)?;
    Driver::new(plan, follower, saver, channels).run().await
}
