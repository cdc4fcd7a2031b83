//! Feeds a referee, and carries out its effects: the disk first, and only then the wire.

use std::time::{Duration, Instant};

use quinn::Endpoint;
use tokio::sync::mpsc;

use super::Referee;
use super::computer::Computer;
use super::door::{Door, Knock};
use super::links::{Heard, Links};
use crate::game::Seat;
use crate::net::allowance::Allowance;
use crate::net::message::{Denial, Means, Notice, Request};
use crate::net::nearby::Advert;
use crate::net::session::{Owner, Saver};
use crate::net::{Address, Command, Error, Hosting, Invite, Link, Status, Update, quic, tls};
use crate::store::{Hosted, Identity, Place, Saved};

const HOST: Seat = Seat::FIRST;
/// Wrong codes that are judged: this many at once, then one each interval. A new code alone would
/// not slow a search, since every guess has the same chance.
const GUESS_BURST: u32 = 20;
const GUESS_INTERVAL: Duration = Duration::from_secs(3);

pub struct Driver {
    port: u16,
    identity: Identity,
    think_millis: u64,
    referee: Referee,
    saver: Saver,
    owner: Owner,
    door: Door,
    knocks: mpsc::Receiver<Knock>,
    links: Links,
    heard: mpsc::Receiver<Heard>,
    computer: Computer,
    guesses: Allowance,
    advert: Option<Advert>,
}

impl Driver {
    pub fn new(
        hosted: Hosted,
        referee: Referee,
        saver: Saver,
        owner: Owner,
        advertise: bool,
    ) -> Self {
        let Hosted { port, identity, think_millis, .. } = hosted;
        let ((door, knocks), (links, heard)) = (Door::new(), Links::new());
        let id = tls::fingerprint(&identity.certificate);
        Self {
            port,
            identity,
            think_millis,
            referee,
            saver,
            owner,
            door,
            knocks,
            links,
            heard,
            computer: Computer::new(Duration::from_millis(think_millis)),
            guesses: Allowance::new(GUESS_BURST, GUESS_INTERVAL, Instant::now()),
            advert: advertise.then(|| Advert::new(id, port)).flatten(),
        }
    }

    pub async fn run(mut self, endpoint: Endpoint) -> Result<(), Error> {
        let result = self.serve(&endpoint).await;
        drop((self.advert, self.computer, self.heard));
        self.links.part().await;
        quic::close(&endpoint).await;
        result
    }

    async fn serve(&mut self, endpoint: &Endpoint) -> Result<(), Error> {
        loop {
            self.flush().await?;
            tokio::select! {
                command = self.owner.commands.recv() => match command {
                    Some(command) => self.obey(command),
                    None => return Ok(()),
                },
                Some(heard) = self.heard.recv() => self.hear(heard),
                Some(knock) = self.knocks.recv() => self.open_to(knock).await?,
                Some(incoming) = endpoint.accept() => self.door.answer(incoming),
                (revision, mv) = self.computer.chosen() => self.referee.computer_plays(revision, mv),
            }
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Start => self.referee.start(),
            Command::SeatComputer(seat, level) => self.referee.seat_computer(seat, level),
            Command::RemoveGuest(seat) => self.referee.remove(seat),
            Command::Arrange(hand) => self.referee.arrange(&hand),
            Command::For(seat, command) if self.referee.is_at_host(seat) => {
                self.ask(seat, &command)
            }
            other => self.ask(HOST, &other),
        }
    }

    fn ask(&mut self, seat: Seat, command: &Command) {
        if let Some(request) = Request::of(command, self.referee.revision()) {
            self.referee.request(seat, request);
        }
    }

    fn hear(&mut self, (link, request): Heard) {
        let Some(seat) = self.links.seat_of(link) else { return };
        let stays = request
            .is_some_and(|request| self.referee.request(seat, request) || self.links.charge(seat));
        if !stays {
            self.cut(seat);
        }
    }

    async fn open_to(&mut self, knock: Knock) -> Result<(), Error> {
        match knock {
            Knock::Password(means, reply) => _ = reply.send(self.referee.password(means)),
            Knock::Guess { tried, right, verdict } => {
                let (now, by_code) = (Instant::now(), tried.means() == Means::Code);
                if by_code && self.guesses.is_spent(now) {
                    _ = verdict.send(Err(Denial::TooManyGuesses));
                    return Ok(());
                }
                let judged = self.referee.guess(tried, right);
                if by_code && judged.is_err() {
                    self.guesses.spend(now);
                }
                self.flush().await?;
                _ = verdict.send(judged);
            }
            Knock::Arrived { wire, token, newcomer } => match self.referee.admit(token, newcomer) {
                Ok(seat) => {
                    // A guest can be back before its old connection has timed out.
                    if self.links.dismiss(seat, Denial::Replaced) {
                        self.referee.set_online(seat, false);
                        self.flush().await?;
                    }
                    self.links.attach(seat, *wire);
                    self.referee.set_online(seat, true);
                }
                Err(denial) => self.door.turn_away(*wire, denial),
            },
        }
        Ok(())
    }

    async fn flush(&mut self) -> Result<(), Error> {
        loop {
            let mut effects = self.referee.take_effects();
            if effects.save {
                effects.publish |= self.saver.insist(|| self.saved(), &self.owner).await?;
            }
            for seat in effects.removed {
                self.links.dismiss(seat, Denial::Removed);
            }
            if !effects.publish && effects.notices.is_empty() {
                return Ok(());
            }
            // A guest who can't be sent to is cut off, which is more news: hence the loop.
            if effects.publish {
                self.publish();
            }
            for (seat, notice) in effects.notices {
                self.send(seat, notice);
            }
        }
    }

    fn publish(&mut self) {
        for seat in self.links.seats() {
            self.send(seat, Notice::Table(Box::new(self.referee.snapshot(seat))));
        }
        self.owner.tell(Update::Status(Box::new(self.status())));
        self.computer.follow(&self.referee);
        let room = self.referee.room();
        if let (Some(advert), Some(Place::Host(name))) = (&mut self.advert, room.places.first()) {
            let free = room.places.iter().filter(|&place| *place == Place::Open).count();
            advert.show(name, room.start.rule_set(), free);
        }
    }

    fn send(&mut self, seat: Seat, notice: Notice) {
        match notice {
            _ if !self.referee.is_at_host(seat) => {
                if !self.links.send(seat, notice) {
                    self.cut(seat);
                }
            }
            Notice::Refused(reason) => self.owner.tell(Update::Refused(reason)),
            // Those who share the device hear it once.
            Notice::Said(..) if seat != HOST => {}
            Notice::Said(seat, phrase) => self.owner.tell(Update::Said(seat, phrase)),
            Notice::TakeBackDeclined => self.owner.tell(Update::TakeBackDeclined),
            Notice::Challenge(_) | Notice::Proof(_) | Notice::Denied(_) | Notice::Table(_) => {}
        }
    }

    fn cut(&mut self, seat: Seat) {
        self.links.cut(seat);
        self.referee.set_online(seat, false);
    }

    fn status(&self) -> Status {
        let (room, snapshot) = (self.referee.room(), self.referee.snapshot(HOST));
        let addresses = Address::of_this_device(self.port);
        let invite = Invite {
            addresses: addresses.clone(),
            host: tls::fingerprint(&self.identity.certificate),
            key: room.invite_key,
        };
        Status {
            hosting: Some(Hosting { port: self.port, code: room.code, addresses, invite }),
            shared: self.referee.shared_views(),
            deals: snapshot.view.iter().flat_map(|view| self.referee.checks(&view.game)).collect(),
            order: room.table.iter().flat_map(|table| table.order()).copied().collect(),
            ..Status::of(self.saver.id(), Link::Connected, snapshot)
        }
    }

    fn saved(&self) -> Saved {
        Saved::Hosted(Hosted {
            port: self.port,
            identity: self.identity.clone(),
            think_millis: self.think_millis,
            room: self.referee.room().clone(),
        })
    }
}
