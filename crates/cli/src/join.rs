use std::sync::mpsc;
use std::time::{Duration, Instant};

use pipseed_net::{Destination, JoinConfig, Nearby, NearbyTable, Relayed, Session, Target};
use pipseed_session::Code;
use pipseed_store::Saved;

use crate::seat::{self, Options, Resuming};
use crate::{Failure, tell};

const SEARCH_TIME: Duration = Duration::from_secs(4);
/// How long after one table has answered a second is still listened for.
const SECOND_TABLE_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    /// A name, an IPv4 address or an [IPv6] address, with :PORT unless it is 41111; or any text
    /// that holds an invite
    #[arg(required_unless_present_any = ["resume", "nearby"])]
    address: Option<Destination>,
    /// The digits that the host shows. An invite needs none
    #[arg(long)]
    code: Option<Code>,
    /// Join the one table that is open on this network
    #[arg(long, requires = "code", conflicts_with_all = ["address", "resume", "no_discovery", "relay_only"])]
    nearby: bool,
    /// Take up the table that was last joined from the data directory, or the invite's
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    seat: Options,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    args.seat.store().remove_leftovers();
    if args.resume {
        return resume(args);
    }
    let target = match (args.address.clone(), args.code) {
        (Some(Destination::Invite(invite)), _) => invite.into(),
        (Some(Destination::Address(address)), Some(code)) => Target::at(address, code),
        (None, Some(code)) => the_table_nearby()?.target(code),
        (_, None) => return Err(Failure::WrongCall("an address needs --code CODE".into())),
    };
    let (name, discover) = (args.seat.name("Guest"), args.seat.discovers());
    let config = JoinConfig { target, name, discover, relay_only: args.seat.relay_only };
    let store = args.seat.store();
    seat::play(&args.seat, None, None, |on_update| Session::join(config, store, on_update))
}

fn resume(args: &Args) -> Result<(), Failure> {
    let (slot, mut save) = Resuming::Joined(args.address.as_ref()).claim(&args.seat.store())?;
    // An address given here is where the host has moved to.
    let (moved_to, relayed) = match args.address.clone() {
        Some(Destination::Invite(invite)) => (invite.addresses, invite.relayed),
        Some(Destination::Address(address)) => (vec![address], None),
        None => (Vec::new(), None),
    };
    if let Saved::Joined(joined) = &mut save.game {
        joined.addresses.splice(..0, moved_to.iter().map(ToString::to_string));
        joined.relays.only |= args.seat.relay_only;
        if let Some(Relayed { relays, peer }) = relayed {
            joined.relays.urls = relays.iter().map(ToString::to_string).collect();
            joined.peer = Some(peer);
        }
    }
    let discover = args.seat.discovers();
    seat::play(&args.seat, None, None, |on_update| Session::resume(slot, save, discover, on_update))
}

fn the_table_nearby() -> Result<NearbyTable, Failure> {
    let fail = |why: &str| Err(Failure::BadInput(format!("{why}: give the host's address")));
    let (found, changes) = mpsc::channel();
    let search = Nearby::browse(move |tables| _ = found.send(tables));
    if !search.is_searching() {
        return fail("discovery is switched off, or cannot be used here");
    }
    let (mut tables, mut deadline) = (Vec::new(), Instant::now() + SEARCH_TIME);
    while let Ok(now) = changes.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        tables = now;
        deadline = deadline.min(Instant::now() + SECOND_TABLE_TIME);
    }
    for NearbyTable { host_name, rule_set, addresses, .. } in &tables {
        tell(format_args!("Found {rule_set}, hosted by {host_name} at {}", addresses[0]));
    }
    match tables.pop() {
        Some(table) if tables.is_empty() => Ok(table),
        Some(_) => fail("more than one table is open nearby"),
        None => fail("no table is open nearby"),
    }
}
