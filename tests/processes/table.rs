//! A table on loopback whose seats each have a data directory, and can be stopped and started again.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use pipseed_store::{Save, Store};
use pipseed_test_support::relay::Relay;
use pipseed_test_support::{TIMEOUT, data};
use serde_json::Value;
use tempfile::TempDir;

use crate::process::Process;

#[derive(Clone, Copy, PartialEq)]
pub enum Venue {
    Device,
    Server,
}

pub struct Table {
    /// By seat.
    pub seats: Vec<Process>,
    pub server: Option<Process>,
    /// By way of loopback, unless the table has no port.
    pub invite: String,
    pub open: Value,
    folder: TempDir,
}

impl Table {
    /// `game` is what follows `host`. Guests are yet to come.
    pub fn open(venue: Venue, game: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (server, port) =
            (venue == Venue::Server).then(|| serve(0, &folder.path().join("server"))).unzip();
        let place = port.map_or("--port 0".into(), |port| format!("--via 127.0.0.1:{port}"));
        let args = format!("host {game} {place} --json --movetime 1");
        let mut host = Process::start(&args, &folder.path().join("0"));
        let open = host.event("open");
        let invite = match &open["port"] {
            Value::Null => open["invite"].as_str().unwrap().to_owned(),
            port => invite_at(&open, &format!("127.0.0.1:{port}")),
        };
        Self { seats: vec![host], server, invite, open, folder }
    }

    /// Takes up a folder of `tests/data/saves` on a new port. Guests are yet to come back.
    pub fn saved_in(name: &str) -> Self {
        let (kept, folder) = (data(&format!("saves/{name}")), tempfile::tempdir().unwrap());
        let seats = Vec::new();
        let mut table = Self { seats, server: None, invite: "".into(), open: Value::Null, folder };
        let save = |seat| fs::read_to_string(kept.join(format!("seat-{seat}.json"))).ok();
        let guests = save(1).unwrap();
        let old_port = guests.split("127.0.0.1:").nth(1).unwrap().split('"').next().unwrap();
        let put = |table: &Self, seat, port: u64| {
            let Some(save) = save(seat) else { return };
            let save = save.replace(&format!("\"port\":{old_port}"), "\"port\":0");
            let save = save.replace(&format!("1:{old_port}\""), &format!("1:{port}\""));
            fs::create_dir_all(table.folder(seat).join("games")).unwrap();
            fs::write(table.folder(seat).join("games/1.json"), save).unwrap();
        };
        let mut port = 0;
        if let Ok(database) = fs::read(kept.join("tables.redb")) {
            fs::create_dir(table.folder("server")).unwrap();
            fs::write(table.folder("server").join("tables.redb"), database).unwrap();
            let server;
            (server, port) = serve(0, &table.folder("server"));
            table.server = Some(server);
        }
        put(&table, 0, port);
        table.open = table.add_resumed().event("open");
        (1..4).for_each(|seat| put(&table, seat, table.open["port"].as_u64().unwrap()));
        table
    }

    /// A table with one guest.
    pub fn for_two(venue: Venue, game: &str) -> Self {
        let mut table = Self::open(venue, game);
        table.join();
        table
    }

    /// A game of Oware in which the guest has just been shown the host's `A`.
    pub fn at_guests_turn(venue: Venue, flags: &str) -> Self {
        let mut table = Self::open(venue, &format!("oware {flags}"));
        table.seats[0].write("A");
        table.join().state_after(1);
        table
    }

    /// Adds a guest who is not the last, and waits until it has its seat.
    pub fn join_lobby(&mut self) {
        // A lobby prints no event of its own.
        let guest = self.join();
        guest.write("rematch");
        guest.event("refused");
    }

    pub fn join(&mut self) -> &mut Process {
        self.join_by(&self.invite.clone())
    }

    pub fn join_by(&mut self, invite: &str) -> &mut Process {
        let seat = self.seats.len();
        self.seats.push(self.run(seat, &format!("join {invite}")));
        &mut self.seats[seat]
    }

    /// Runs a command with that seat's data directory.
    pub fn run(&self, seat: usize, args: &str) -> Process {
        Process::start(&format!("{args} --json --movetime 1"), &self.folder(seat))
    }

    /// Starts a seat again, after it has ended.
    pub fn resume(&mut self, seat: usize, flags: &str) -> &mut Process {
        self.seats[seat] = self.resumed(seat, flags);
        &mut self.seats[seat]
    }

    /// Starts the next seat from its save.
    pub fn add_resumed(&mut self) -> &mut Process {
        self.seats.push(self.resumed(self.seats.len(), ""));
        self.seats.last_mut().unwrap()
    }

    fn resumed(&self, seat: usize, flags: &str) -> Process {
        let command = match (seat, self.open["port"].as_u64()) {
            (0, port) => format!("host --port {}", port.unwrap_or(0)),
            _ => "join".into(),
        };
        self.run(seat, &format!("{command} --resume {flags}"))
    }

    /// Whichever process holds the table.
    pub fn holder(&mut self) -> &mut Process {
        self.server.as_mut().unwrap_or(&mut self.seats[0])
    }

    pub fn resume_holder(&mut self) {
        match self.server {
            Some(_) => {
                let port = self.open["port"].as_u64().unwrap();
                self.server = Some(serve(port, &self.folder("server")).0);
            }
            None => _ = self.resume(0, ""),
        }
    }

    pub fn folder(&self, name: impl ToString) -> PathBuf {
        self.folder.path().join(name.to_string())
    }

    pub fn saved(&self, seat: usize) -> Save {
        Store::at(self.folder(seat)).games().next().unwrap().1.unwrap()
    }

    /// Makes every save of that seat fail, until the result is called.
    pub fn block_disk(&self, seat: usize) -> impl FnOnce() + use<> {
        let games = self.folder(seat).join("games");
        let aside = games.with_extension("aside");
        // A file where the folder should be stops even root. A save under way may make the folder again.
        fs::rename(&games, &aside).unwrap();
        until(|| fs::write(&games, "").inspect_err(|_| _ = fs::remove_dir_all(&games)).is_ok());
        move || {
            fs::remove_file(&games).unwrap();
            _ = fs::rename(&aside, &games);
        }
    }

    /// The state of each seat, once so many moves have been made.
    pub fn states_after(&mut self, moves: u64) -> Vec<Value> {
        self.seats.iter_mut().map(|seat| seat.state_after(moves)).collect()
    }

    /// Makes the first legal move, and gives the states that follow it.
    pub fn step(&mut self, states: &[Value]) -> Vec<Value> {
        let turn = states[0]["turn"].as_u64().unwrap();
        let mover = states.iter().position(|state| state["seat"] == turn).unwrap();
        self.seats[mover].write(states[mover]["legal"][0].as_str().unwrap());
        self.states_after(states[0]["moves"].as_u64().unwrap() + 1)
    }

    /// Starts every seat again with the computer at it. Gives the result, which is the same for all.
    pub fn finish(&mut self) -> Value {
        (0..self.seats.len()).for_each(|seat| _ = self.resume(seat, "--bot random"));
        let results: Vec<_> = self.seats.iter_mut().map(Process::result).collect();
        assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
        results[0].clone()
    }
}

pub fn serve(port: u64, folder: &Path) -> (Process, u64) {
    let mut server = Process::start(&format!("serve --port {port} --json --movetime 1"), folder);
    let port = server.event("listening")["port"].as_u64().unwrap();
    (server, port)
}

/// The invite in an `open` or a `code` event, with `address` in place of the machine's own.
pub fn invite_at(event: &Value, address: &str) -> String {
    let keys = event["invite"].as_str().unwrap().split_once('&').unwrap().1;
    format!("pipseed://join?at={address}&{keys}")
}

/// The flags of a host that can be reached through this relay alone, as a page is.
pub fn only_by(relay: &Relay) -> String {
    format!("--relay {} --relay-only", relay.url())
}

pub fn sleep(seconds: u64) {
    thread::sleep(Duration::from_secs(seconds));
}

#[track_caller]
pub fn until(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < TIMEOUT, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Runs cases that mostly wait, each on a thread that has its name.
pub fn side_by_side<const N: usize>(cases: [(&str, fn()); N]) {
    thread::scope(|scope| {
        for (name, case) in cases {
            thread::Builder::new().name(name.into()).spawn_scoped(scope, case).unwrap();
        }
    });
}
