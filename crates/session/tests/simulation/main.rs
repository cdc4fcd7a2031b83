//! Seeded tables over links that drop, repeat, delay and cut. Hosts and guests crash and freeze, disks
//! fill up, relays stall, and old backups are restored.
//!
//! The host, the guests and the uptime are the ones that ship. The disks, the links and the time are made up.
//! `PIPSEED_SIMULATED_GAMES=100000 cargo test --release -p pipseed-session --test simulation` is the long run.

mod guest_device;
mod host_device;
mod link;
mod mishaps;
mod secrecy;
mod stopwatch;
mod witness;
mod world;

use mishaps::{Fault, Mishap, Mishaps};
use world::World;

#[test]
fn no_move_is_lost_or_doubled_no_tile_leaks_no_time_is_taken_and_every_game_ends() {
    let games =
        std::env::var("PIPSEED_SIMULATED_GAMES").map_or(210, |games| games.parse().unwrap());
    let mut mishaps = Mishaps::default();
    for seed in 0..games {
        World::new(seed, None, &mut mishaps)
            .run()
            .unwrap_or_else(|breach| panic!("seed {seed}: {breach}"));
    }
    println!("{games} games: {mishaps:?}");
    use Mishap::*;
    let common = [Dropped, Repeated, Cut, HostCrash, GuestCrash, MissedStep, Resumed, ChangedPath];
    assert!(common.iter().all(|mishap| mishaps.count(*mishap) >= games));
    let rare = [HostFrozen, GuestFrozen, HostCutOff, DiskFull, Timeout, Locked];
    assert!(rare.iter().all(|mishap| mishaps.count(*mishap) >= games / 10));
    assert!([Redealt, Restored, Refused].iter().all(|mishap| mishaps.count(*mishap) >= games / 30));
}

#[test]
fn each_fault_that_is_put_in_on_purpose_is_caught() {
    for (fault, sign) in [
        (Fault::TellsBeforeSaving, "lost"),
        (Fault::IgnoresRevisions, "doubled"),
        (Fault::MixesUpSeats, "leaked to seat"),
        (Fault::SavesEveryTile, "leaked to the host's disk"),
        (Fault::NeverSendsAgain, "never ended"),
        (Fault::IgnoresLag, "cost time"),
        (Fault::CountsFrozenTime, "cost time"),
        (Fault::WaitsForAbsentGuests, "stood still"),
        (Fault::ForgetsItsGame, "does not continue"),
    ] {
        let mut breaches = (0..300)
            .filter_map(|seed| World::new(seed, Some(fault), &mut Default::default()).run().err());
        assert!(breaches.any(|breach| breach.contains(sign)), "{fault:?}");
    }
}
