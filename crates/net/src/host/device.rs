//! A table that a player's own device holds.

use std::sync::Arc;
use std::time::Duration;

use pipseed_engine::Panic;
use pipseed_rules::game::Seat;
use pipseed_session::message::{Denial, Entry, Notice, Request};
use pipseed_session::{Command, Occupant, Referee};
use pipseed_store::{Archived, Hosted, Saved};
use tokio::sync::{Semaphore, mpsc};

use super::acceptor::{Acceptor, JoinRequest, TableLookup};
use super::computer::HostedComputer;
use super::driver::{Driver, TableBackend};
use crate::address::MAX_ADDRESSES;
use crate::channels::SessionChannels;
use crate::platform::{Advertisement, Forwarding};
use crate::quic::Listener;
use crate::saver::Saver;
use crate::{
    Address, Error, Hosting, Invite, LinkState, Pause, Reach, RelayStatus, Relayed, Status, Update,
    quic, tls,
};

const HOST: Seat = Seat::FIRST;
const MAX_WAITING: usize = 32;
/// With this many waiting, a newcomer must first show that its address is its own.
const RETRY_THRESHOLD: usize = 8;

struct DeviceTable {
    hosted: Hosted,
    saver: Saver,
    channels: SessionChannels,
    advertisement: Option<Advertisement>,
    port: Option<u16>,
    reach: Reach,
    relayed: Option<Relayed>,
    relays: Vec<RelayStatus>,
    /// The last status, which stands while the next cannot be saved.
    shown: Option<Status>,
}

/// With `discover` the table is shown nearby, and the router may be spoken to.
pub async fn run(
    hosted: Hosted,
    referee: Referee,
    saver: Saver,
    channels: SessionChannels,
    mut listener: Listener,
    discover: bool,
) -> Result<(), Error> {
    let think = Duration::from_millis(hosted.think_millis);
    let computer = HostedComputer::new(think, Arc::new(Semaphore::new(1)));
    let id = tls::fingerprint(&hosted.identity.certificate);
    let port = listener.port;
    let advertisement = port.filter(|_| discover).and_then(|port| Advertisement::new(id, port));
    let (mut forwarding, reach) = match (hosted.internet, port.filter(|_| discover)) {
        (true, Some(port)) => (Forwarding::begin(port), Reach::Asking),
        (true, None) => (Forwarding::default(), Reach::NoRouter),
        (false, _) => (Forwarding::default(), Reach::Local),
    };
    let table = DeviceTable {
        hosted,
        saver,
        channels,
        advertisement,
        port,
        reach,
        relayed: listener.relayed.clone(),
        relays: listener.relays.borrow_and_update().clone(),
        shown: None,
    };
    let (mut driver, join_sender) = Driver::new(referee, table, computer);
    let result = serve(&mut driver, &mut listener, join_sender, &mut forwarding).await;
    driver.backend.advertisement = None;
    driver.disconnect_all(None).await;
    tokio::join!(quic::close(&listener.endpoint), forwarding.end());
    result
}

async fn serve(
    driver: &mut Driver<DeviceTable>,
    Listener { endpoint, relays, .. }: &mut Listener,
    join_sender: mpsc::Sender<JoinRequest>,
    forwarding: &mut Forwarding,
) -> Result<(), Error> {
    let mut acceptor = Acceptor::new(MAX_WAITING);
    loop {
        driver.flush().await?;
        tokio::select! {
            command = driver.backend.channels.commands.recv() => match command {
                Some(command) => {
                    driver.keep_time();
                    apply_command(&mut driver.referee, &mut driver.backend.saver, command);
                }
                None => return Ok(()),
            },
            input = driver.inputs.next() => driver.take(input).await?,
            Some(incoming) = endpoint.accept() => {
                if acceptor.waiting() >= RETRY_THRESHOLD && !incoming.remote_address_validated() {
                    _ = incoming.retry();
                } else {
                    acceptor.answer(incoming, join_sender.clone());
                }
            }
            Ok(()) = relays.changed() => {
                driver.backend.relays = relays.borrow_and_update().clone();
                driver.backend.published(&driver.referee);
            }
            Some(reach) = forwarding.changed() => {
                driver.backend.reach = reach;
                driver.backend.published(&driver.referee);
            }
        }
    }
}

fn apply_command(referee: &mut Referee, saver: &mut Saver, command: Command) {
    let (seat, command) = match command {
        Command::Arrange(hand) => return referee.arrange(&hand),
        Command::KeepVariations { game, variations } if game == referee.room().game => {
            saver.variations = variations;
            return referee.changed();
        }
        Command::For(seat, command) if referee.is_at_host(seat) => (seat, *command),
        other => (HOST, other),
    };
    if let Some(request) = Request::of(&command, referee.revision()) {
        referee.request(seat, request);
    }
}

/// A device has only the one table.
impl TableLookup for mpsc::Sender<JoinRequest> {
    fn table_for(&self, entry: &Entry) -> Result<Self, Denial> {
        if matches!(entry, Entry::Open(_)) { Err(Denial::NotAServer) } else { Ok(self.clone()) }
    }
}

impl TableBackend for DeviceTable {
    async fn save(&mut self, referee: &Referee, on_pause: impl FnOnce()) -> Result<(), Error> {
        let room = referee.room();
        let before = std::mem::replace(&mut self.hosted.room, room.clone());
        if before != *room {
            self.saver.note_play();
        }
        let leave_game = || self.saver.leave_game(before.game, Archived::of_host(&before));
        let earlier = (before.game != room.game).then(leave_game).flatten();
        let save = self.saver.save_of(Saved::Hosted(self.hosted.clone()));
        let on_pause = || {
            on_pause();
            if let Some(status) = self.shown.clone() {
                let paused = Status { pause: Some(Pause::Here), ..status };
                self.channels.tell(Update::Status(Box::new(paused)));
            }
        };
        self.saver.write_with_retry(earlier, save, &self.channels, on_pause).await
    }

    fn published(&mut self, referee: &Referee) {
        let status = self.shown.insert(self.status(referee)).clone();
        self.channels.tell(Update::Status(Box::new(status)));
        let room = referee.room();
        if let (Some(advertisement), Some(Occupant::Host(name))) =
            (&mut self.advertisement, room.places.first())
        {
            let free = room.places.iter().filter(|&place| *place == Occupant::Open).count();
            advertisement.show(name, room.start.rule_set(), free);
        }
    }

    fn computer_failed(&mut self, panic: &Panic) {
        self.channels.tell(Update::ComputerFailed(panic.to_string()));
    }

    fn tell(&mut self, seat: Seat, notice: Notice) {
        match notice {
            Notice::Refused(reason) => self.channels.tell(Update::Refused(reason)),
            // Those who share the device hear it once.
            Notice::Said(..) if seat != HOST => {}
            Notice::Said(speaker, phrase) => self.channels.tell(Update::Said(speaker, phrase)),
            Notice::TakeBackDeclined => self.channels.tell(Update::TakeBackDeclined),
            Notice::EndDeclined => self.channels.tell(Update::EndDeclined),
            Notice::Challenge(_)
            | Notice::Proof(_)
            | Notice::Denied(_)
            | Notice::Table(_)
            | Notice::Step(_)
            | Notice::Paused => {}
        }
    }
}

impl DeviceTable {
    fn status(&self, referee: &Referee) -> Status {
        let (room, snapshot, port) = (referee.room(), referee.snapshot(HOST), self.port);
        let outside =
            if let Reach::Forwarded(outside) = self.reach { Some(outside.into()) } else { None };
        let is_nearby = !self.hosted.internet && self.relayed.is_none();
        let own = if is_nearby { Address::of_this_device_nearby } else { Address::of_this_device };
        let own = port.into_iter().flat_map(own);
        let addresses: Vec<_> = outside.into_iter().chain(own).take(MAX_ADDRESSES).collect();
        let invite = Invite {
            addresses: addresses.clone(),
            relayed: self.relayed.clone(),
            host: tls::fingerprint(&self.hosted.identity.certificate),
            table: None,
            key: room.invite_key,
        };
        // A hand is checked once, when it ends.
        let this_game = self.shown.as_ref().filter(|shown| shown.game == room.game);
        let mut deals = this_game.map(|shown| shown.deals.clone()).unwrap_or_default();
        deals.truncate(snapshot.shares.len());
        if let Some(view) = &snapshot.view {
            deals.extend(room.checks(&view.game, deals.len()));
        }
        Status {
            hosting: Some(Hosting { port, code: room.code, addresses, invite, reach: self.reach }),
            relays: self.relays.clone(),
            shared: referee.shared_views(),
            deals,
            variations: self.saver.variations.clone(),
            order: room.table.iter().flat_map(|table| table.order()).copied().collect(),
            ..Status::of(self.saver.id(), LinkState::Connected, snapshot)
        }
    }
}
