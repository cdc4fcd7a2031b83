//! One table on a server: a task that lasts until the table expires or the server stops.

use std::io;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use pipseed_engine::Panic;
use pipseed_rules::game::Seat;
use pipseed_rules::table::Player;
use pipseed_session::message::{Denial, Notice, Opening};
use pipseed_session::{Code, Occupant, Referee, Room, TableNumber, Token};
use pipseed_store::Journal;
use tokio::sync::mpsc;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::ServerState;
use super::database::Write;
use super::expiry::Expiry;
use super::record::Record;
use super::registry::{Origin, Registry};
use crate::host::acceptor::JoinRequest;
use crate::host::computer::HostedComputer;
use crate::host::driver::{Driver, TableBackend};
use crate::rate_limiter::RateLimiter;
use crate::saver::SAVE_AGAIN_AFTER;
use crate::{Error, HostConfig};

/// What a table takes in: this many things at once, then one each interval. The rest wait.
const PACE_BURST: u32 = 200;
const PACE_INTERVAL: Duration = Duration::from_millis(20);
/// Some matches have no end, so one that has grown past this size, at some thousands of hands,
/// takes in only one thing a second.
const LARGE_BYTES: usize = 8 << 20;
const LARGE_INTERVAL: Duration = Duration::from_secs(1);

struct ServerTable {
    server: Arc<ServerState>,
    number: TableNumber,
    origin: Origin,
    expiry: Expiry,
    /// Cancelled when the server stops, or needs this table's place.
    closing: CancellationToken,
    tokens: Vec<Token>,
    journal: Journal<Record>,
}

pub fn open(
    server: &Arc<ServerState>,
    registry: &mut Registry,
    opening: &Opening,
    origin: Origin,
) -> Result<mpsc::Sender<JoinRequest>, Denial> {
    let (number, now) = (registry.new_number()?, server.uptime.now());
    let room = room_for(opening, Code::random(Some(number), &mut rand::rng()));
    // With a seed, whoever opened the table could work out every hand.
    if room.is_too_long(&room.start) || room.seed.is_some() {
        return Err(Denial::Unfit);
    }
    let mut referee = Referee::new(room, rand::random()).map_err(|_| Denial::Unfit)?;
    registry.make_room(origin, &server.limits, now)?;
    referee.changed();
    tracing::info!(table = %number, rules = %opening.start.rule_set(), seats = opening.start.players(), "a table is opened");
    Ok(spawn(server, registry, referee, number, origin, now))
}

pub fn resume(
    server: &Arc<ServerState>,
    number: TableNumber,
    record: Record,
) -> Result<(), String> {
    let referee = Referee::new(record.room, rand::random())?.with_saw_result(record.saw_result);
    spawn(server, &mut server.registry(), referee, number, record.origin, record.idle_since);
    Ok(())
}

/// The lobby that an opening describes.
pub fn room_for(opening: &Opening, code: Code) -> Room {
    let Opening { token, name, start, time, others, auto_start, hints, seed } = opening.clone();
    let seats = [None].into_iter().chain(others).map(|level| level.map(Player::computer)).collect();
    let config =
        HostConfig { seats, time, auto_start, hints, seed, ..HostConfig::new(start, name.clone()) };
    let mut room = config.room(&mut rand::rng());
    room.code = code;
    room.places[0] = Occupant::Guest { name, token, stand_in: None };
    room
}

fn spawn(
    server: &Arc<ServerState>,
    registry: &mut Registry,
    referee: Referee,
    number: TableNumber,
    origin: Origin,
    idle_since: Duration,
) -> mpsc::Sender<JoinRequest> {
    let (tokens, closing) = (tokens(referee.room()), server.closing.child_token());
    let expiry = Expiry::of(&referee, idle_since, server.limits.keep);
    let table = ServerTable {
        server: Arc::clone(server),
        number,
        origin,
        expiry,
        closing: closing.clone(),
        tokens: tokens.clone(),
        journal: Journal::default(),
    };
    let (driver, join_sender) = Driver::new(
        referee,
        table,
        HostedComputer::new(server.limits.think, Arc::clone(&server.cores)),
    );
    registry.list(number, join_sender.clone(), origin, closing);
    registry.set_spare(number, expiry.spare);
    registry.seat(number, tokens);
    server.tables.spawn(run(driver));
    join_sender
}

async fn run(mut driver: Driver<ServerTable>) {
    let (server, number) = (Arc::clone(&driver.backend.server), driver.backend.number);
    let outcome = AssertUnwindSafe(serve(&mut driver)).catch_unwind().await;
    if server.closing.is_cancelled() {
        driver.disconnect_all(None).await;
        return;
    }
    let outcome = outcome.map_err(|panic| Panic::from(panic).to_string());
    if let Err(cause) = outcome.and_then(|served| served.map_err(|error| error.to_string())) {
        tracing::error!(table = %number, cause, "a table has failed");
        // Its last save stays in the database, so it comes back at the next start.
        server.registry().reserve(number);
        driver.disconnect_all(Some(Denial::Gone)).await;
        return;
    }
    let cause =
        if driver.backend.closing.is_cancelled() { "its place is needed" } else { "expired" };
    tracing::info!(table = %number, cause, "a table is closed");
    // If this fails, the table comes back at the next start, and is closed then.
    _ = server.writer.write(number, Write::Delete).await;
    server.registry().unlist(number);
    driver.disconnect_all(Some(Denial::Gone)).await;
}

async fn serve(driver: &mut Driver<ServerTable>) -> Result<(), Error> {
    let closing = driver.backend.closing.clone();
    let mut pace = RateLimiter::new(PACE_BURST, PACE_INTERVAL, Instant::now());
    loop {
        driver.flush().await?;
        if driver.backend.journal.bytes() > LARGE_BYTES {
            sleep(LARGE_INTERVAL).await;
        } else if pace.is_spent(Instant::now()) {
            sleep(pace.wait(Instant::now())).await;
        }
        tokio::select! {
            biased;
            () = closing.cancelled() => return Ok(()),
            input = driver.inputs.next() => driver.take(input).await?,
            () = sleep(driver.backend.time_left()) => return Ok(()),
        }
        pace.spend(Instant::now());
    }
}

impl ServerTable {
    fn next_write(&mut self, record: &Record) -> io::Result<Write> {
        let position = self.journal.bytes() as u64;
        if let Some(json) = self.journal.change(record) {
            return Ok(Write::Change { position, json: json.into() });
        }
        let json = serde_json::to_vec(record)?;
        self.journal = Journal::after(record, json.len());
        Ok(Write::Whole(json.into()))
    }

    fn time_left(&self) -> Duration {
        self.expiry.at.saturating_sub(self.server.uptime.now())
    }

    /// Tells the registry what a change means for it. Most mean nothing, and take no lock.
    fn update_listing(&mut self, referee: &Referee, idle_since: Duration) {
        let expiry = Expiry::of(referee, idle_since, self.server.limits.keep);
        if std::mem::replace(&mut self.expiry, expiry).spare != expiry.spare {
            self.server.registry().set_spare(self.number, expiry.spare);
        }
        let tokens = tokens(referee.room());
        if tokens != self.tokens {
            self.tokens.clone_from(&tokens);
            self.server.registry().seat(self.number, tokens);
        }
    }
}

impl TableBackend for ServerTable {
    async fn save(&mut self, referee: &Referee, on_pause: impl FnOnce()) -> Result<(), Error> {
        let record = Record {
            origin: self.origin,
            idle_since: self.server.uptime.now(),
            saw_result: referee.saw_result().clone(),
            room: referee.room().clone(),
        };
        let write = self.next_write(&record).map_err(|why| Error::Internal(why.to_string()))?;
        let mut on_pause = Some(on_pause);
        // A full disk pauses the game, and does not end it.
        while !self.server.writer.write(self.number, write.clone()).await {
            on_pause.take().into_iter().for_each(|on_pause| on_pause());
            let waited = self.server.closing.run_until_cancelled(sleep(SAVE_AGAIN_AFTER)).await;
            waited.ok_or_else(|| Error::Database("its file, and is stopping".into()))?;
        }
        self.update_listing(referee, record.idle_since);
        Ok(())
    }

    fn computer_failed(&mut self, panic: &Panic) {
        tracing::error!(table = %self.number, cause = %panic, "a search has failed");
    }

    // A server has no screen and no seat.
    fn published(&mut self, _: &Referee) {}

    fn tell(&mut self, _: Seat, _: Notice) {}
}

fn tokens(room: &Room) -> Vec<Token> {
    let token = |place: &Occupant| {
        if let Occupant::Guest { token, .. } = place { Some(*token) } else { None }
    };
    room.places.iter().filter_map(token).collect()
}
