//! Sitting at another device's table: the [`Follower`] checks, and the rest keeps the link up.

mod checks;
mod dial;
mod driver;
mod follower;
mod link;

pub use follower::Follower;

use self::driver::Driver;
use self::link::Plan;
use super::session::{Owner, Saver};
use super::{Error, Target};
use crate::store::{Joined, Slot, Store, Token};
use crate::table::Name;

#[derive(Clone, Debug)]
pub struct JoinConfig {
    pub target: Target,
    pub name: Name,
    /// Look nearby for the host if the link drops.
    pub discover: bool,
}

pub(super) async fn join(config: JoinConfig, store: &Store, owner: Owner) -> Result<(), Error> {
    let JoinConfig { target: Target { addresses, host, password }, name, discover } = config;
    let token = Token(rand::random());
    let plan = Plan { addresses, host, token, newcomer: Some((password, name)), discover };
    let mut driver = Driver::new(Follower::new(rand::random()), Saver::new(store.create()), owner);
    let result = driver.run(plan).await;
    if result.is_err() {
        driver.discard_if_never_seated(store);
    }
    result
}

pub(super) async fn resume(
    joined: Joined,
    slot: Slot,
    discover: bool,
    owner: Owner,
) -> Result<(), Error> {
    let Joined { addresses, host, token, notes } = joined;
    let addresses = addresses.iter().map(|address| address.parse()).collect::<Result<_, _>>();
    let addresses = addresses.map_err(|why| Error::BadSave(format!("{why}")))?;
    let follower = Follower::resume(notes).map_err(|why| Error::BadSave(why.into()))?;
    let plan = Plan { addresses, host: Some(host), token, newcomer: None, discover };
    Driver::new(follower, Saver::new(slot), owner).run(plan).await
}
