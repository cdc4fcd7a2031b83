//! Feeds a follower, saves what it notes, and passes the player's commands to the host.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use pipseed_engine::Panic;
use pipseed_rules::table::TableView;
use pipseed_session::message::{Keys, Notice, Request, Snapshot};
use pipseed_session::steps::{Decoder, StepError};
use pipseed_session::{Command, Follower, RefusalReason, SeatLoss};
use pipseed_store::{Archived, Joined, ReadError, Saved, Store};
use tokio::sync::{mpsc, watch};

use super::dial::Dialer;
use super::event::Event;
use super::link::Link;
use super::plan::ConnectPlan;
use crate::channels::{FLUSH_TIMEOUT, SessionChannels};
use crate::error::printable;
use crate::saver::{EarlierGame, Saver};
use crate::wire::WireError;
use crate::{
    Address, Error, Hosting, Invite, LinkState, Pause, Reach, RelayStatus, Status, Update,
};

pub struct Driver {
    follower: Follower,
    decoder: Decoder,
    saver: Saver,
    channels: SessionChannels,
    plan: ConnectPlan,
    link: LinkState,
    quiet: bool,
    relays: watch::Receiver<Vec<RelayStatus>>,
    /// The host has said that it cannot save.
    host_paused: bool,
    outbox: Option<mpsc::Sender<Request>>,
    /// The player's last request but a move, until the host says anything. A new path repeats it.
    unanswered: Option<Request>,
    /// What is on the disk. `None` until the host has proved itself.
    saved: Option<Joined>,
    /// The game before a rematch, until it is written with the next save.
    earlier: Option<EarlierGame>,
    /// Where a server's certificate is pinned, once it has opened a table.
    pins: Option<Store>,
}

impl Driver {
    pub fn new(
        plan: ConnectPlan,
        follower: Follower,
        saver: Saver,
        channels: SessionChannels,
    ) -> Self {
        let returning = plan.newcomer.is_none();
        Self {
            saved: plan.to_save(follower.notes()).filter(|_| returning),
            link: if returning { LinkState::Reconnecting } else { LinkState::Connecting },
            follower,
            decoder: Decoder::default(),
            saver,
            channels,
            plan,
            quiet: false,
            relays: watch::channel(Vec::new()).1,
            host_paused: false,
            outbox: None,
            unanswered: None,
            earlier: None,
            pins: None,
        }
    }

    pub fn pin_in(&mut self, store: Store) {
        self.pins = Some(store);
    }

    pub async fn run(&mut self) -> Result<(), Error> {
        self.report();
        let dialer = Dialer::new(&self.plan)?;
        self.relays = dialer.relay_statuses();
        let (events, mut received) = mpsc::channel(16);
        let link = Link::new(self.plan.clone(), dialer, events.clone());
        let keeping_up = n0_future::task::spawn(async move {
            if let Err(panic) = AssertUnwindSafe(link.keep_up()).catch_unwind().await {
                _ = events.send(Event::Failed(Panic::from(panic).into())).await;
            }
        });
        let result = self.serve(&mut received).await;
        drop(received);
        if self.outbox.take().is_some() {
            _ = n0_future::time::timeout(FLUSH_TIMEOUT, keeping_up).await;
        }
        result
    }

    /// A guest who was turned away has no game to come back to.
    pub fn discard_if_never_seated(&self, store: &Store) {
        if self.link == LinkState::Connecting && self.saved.is_some() {
            _ = store.delete(self.saver.slot());
        }
    }

    async fn serve(&mut self, received: &mut mpsc::Receiver<Event>) -> Result<(), Error> {
        loop {
            tokio::select! {
                command = self.channels.commands.recv() => match command {
                    Some(command) => self.apply_command(command).await?,
                    None => return self.save().await,
                },
                Some(event) = received.recv() => self.handle(event).await?,
                Ok(()) = self.relays.changed() => self.report(),
            }
        }
    }

    async fn apply_command(&mut self, command: Command) -> Result<(), Error> {
        match (Request::of(&command, self.follower.revision()), command) {
            (_, Command::Play { .. }) if self.follower.revision().is_none() => {
                self.channels.tell(Update::Refused(RefusalReason::NotStarted));
            }
            (_, Command::Play { revision, mv }) => {
                if self.follower.intend(revision, mv) {
                    self.report();
                    // The host is about to save it, which is sooner than saving it here too.
                    match self.is_online().then(|| self.follower.due()).flatten() {
                        Some(request) => self.send(request),
                        None => self.save().await?,
                    }
                }
            }
            (_, Command::Arrange(hand)) => {
                self.follower.arrange(hand);
                self.report();
                self.save().await?;
            }
            (_, Command::KeepVariations { game, variations }) => {
                if game == self.follower.notes().game {
                    self.saver.variations = variations;
                    self.write().await?;
                    self.report();
                }
            }
            (Some(request), _) if self.is_online() && !self.follower.host_understands(&request) => {
                self.channels.tell(Update::Refused(RefusalReason::OldVersion));
            }
            (Some(request), _) if self.is_online() => {
                // Made twice, a swap would undo itself.
                self.unanswered =
                    Some(request.clone()).filter(|it| !matches!(it, Request::Swap { .. }));
                self.send(request);
            }
            (Some(_), _) => self.channels.tell(Update::Refused(RefusalReason::Offline)),
            (None, _) => self.channels.tell(Update::Refused(RefusalReason::HostOnly)),
        }
        Ok(())
    }

    fn is_online(&self) -> bool {
        self.link == LinkState::Connected && !self.quiet
    }

    async fn handle(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Greeting(reply) => {
                self.decoder = Decoder::new(self.follower.notes());
                _ = reply.send(self.decoder.place());
            }
            Event::Paired(plan, done) => {
                self.saved = plan.to_save(self.follower.notes());
                if let Some(joined) = self.saved.clone() {
                    self.saver.write(Saved::Joined(joined)).await?;
                    _ = done.send(());
                }
            }
            Event::Up(plan, outbox) => {
                if let Some(((store, host), address)) =
                    self.pins.take().zip(plan.host).zip(plan.addresses.first())
                {
                    store.pin(&address.to_string(), host).map_err(|why| match why {
                        ReadError::Io(why) => Error::CannotSave(why.into()),
                        unreadable => Error::BadPins(unreadable.to_string()),
                    })?;
                }
                (self.plan, self.outbox, self.quiet) = (plan, Some(outbox), false);
                self.follower.reconnected();
                self.unanswered.take().into_iter().for_each(|request| self.send(request));
            }
            Event::Received(notice) => {
                self.unanswered = None;
                self.receive(notice).await?;
            }
            Event::Quiet(quiet) => {
                self.quiet = quiet;
                self.report();
                // A move that the host may not have is safe only here, and one kept back is now due.
                if quiet { self.save().await? } else { self.answer().await? }
            }
            Event::Down => {
                (self.host_paused, self.quiet, self.unanswered) = (false, false, None);
                (self.link, self.outbox) = (LinkState::Reconnecting, None);
                self.report();
                self.save().await?;
            }
            Event::Failed(error) => match error.seat_loss() {
                Some(loss) if self.link != LinkState::Connecting => self.lose_seat(loss).await?,
                _ => return Err(error),
            },
        }
        Ok(())
    }

    /// Ends the session, unless the game is over: that stays open to be looked at and analysed.
    async fn lose_seat(&mut self, loss: SeatLoss) -> Result<(), Error> {
        (self.link, self.outbox, self.host_paused) = (LinkState::Reconnecting, None, false);
        self.follower.lose_seat(loss);
        self.write().await?;
        self.report();
        let is_over = self.follower.notes().view.as_ref().is_some_and(TableView::is_over);
        if is_over { Ok(()) } else { Err(loss.into()) }
    }

    async fn receive(&mut self, notice: Notice) -> Result<(), Error> {
        match notice {
            Notice::Table(snapshot) => self.accept(*snapshot).await?,
            Notice::Step(step) => match self.decoder.decode(step) {
                Ok(Some(snapshot)) => self.accept(snapshot).await?,
                Ok(None) => {}
                // This ends the connection, and the next begins with the whole table.
                Err(StepError::Missing) => self.outbox = None,
                Err(misfit) => return Err(Error::bad_host(misfit)),
            },
            Notice::Refused(reason) => {
                if reason.is_about_a_move() && self.follower.refused() {
                    self.report();
                }
                self.channels.tell(Update::Refused(match reason {
                    RefusalReason::Illegal(words) => RefusalReason::Illegal(printable(&words)),
                    other => other,
                }));
                self.answer().await?;
            }
            Notice::Said(seat, phrase) if self.follower.is_at_table(seat) => {
                self.channels.tell(Update::Said(seat, phrase));
            }
            Notice::Paused => {
                self.host_paused = true;
                self.report();
                // The host has not saved this seat's move, so it is safe only here.
                self.save().await?;
            }
            Notice::TakeBackDeclined => self.channels.tell(Update::TakeBackDeclined),
            Notice::EndDeclined => self.channels.tell(Update::EndDeclined),
            Notice::Said(..) | Notice::Challenge(_) | Notice::Proof(_) | Notice::Denied(_) => {
                return Err(Error::bad_host(WireError::out_of_turn()));
            }
        }
        Ok(())
    }

    async fn accept(&mut self, snapshot: Snapshot) -> Result<(), Error> {
        let before = self.follower.notes();
        let next_game =
            (before.game != snapshot.game).then(|| (before.game, Archived::of_guest(before)));
        self.follower.accept(snapshot).map_err(Error::bad_host)?;
        if let Some((number, finished)) = next_game {
            self.earlier = self.saver.leave_game(number, finished);
        }
        self.host_paused = false;
        // Only the first snapshot says what kind of table this is, which resuming must know.
        if std::mem::replace(&mut self.link, LinkState::Connected) == LinkState::Connecting {
            self.save().await?;
        }
        // The host has saved this already, so it can be shown before it is saved here.
        self.report();
        self.answer().await
    }

    async fn answer(&mut self) -> Result<(), Error> {
        let due = self.follower.due();
        self.save().await?;
        if let Some(request) = due {
            self.send(request);
        }
        Ok(())
    }

    fn send(&self, request: Request) {
        // A host that lets this fill up has stopped reading, and no retry would reach it.
        if let Some(outbox) = &self.outbox {
            _ = outbox.try_send(request);
        }
    }

    fn report(&self) {
        self.report_with(self.host_paused.then_some(Pause::AtHost));
    }

    fn report_with(&self, pause: Option<Pause>) {
        let status = Status {
            hosting: self.hosting(),
            quiet: self.quiet,
            relays: self.relays.borrow().clone(),
            pause,
            variations: self.saver.variations.clone(),
            ..Status::of_guest(self.saver.id(), self.link, &self.follower)
        };
        self.channels.tell(Update::Status(Box::new(status)));
    }

    /// How guests reach a table that this seat opened on a server.
    fn hosting(&self) -> Option<Hosting> {
        let keys = self.follower.keys().filter(|_| self.follower.notes().lost.is_none());
        let Keys { code, invite: key } = keys?;
        let (addresses, relayed) = (self.plan.addresses.clone(), self.plan.relayed.clone());
        let (port, host) = (addresses.first().map(Address::port), self.plan.host?);
        let invite = Invite { addresses: addresses.clone(), relayed, host, table: code.table, key };
        Some(Hosting { port, code, addresses, invite, reach: Reach::Server })
    }

    /// Writes the notes if they have changed.
    async fn save(&mut self) -> Result<(), Error> {
        if self.saved == self.plan.to_save(self.follower.notes()) {
            return Ok(());
        }
        self.saver.note_play();
        self.write().await
    }

    /// Does nothing until the host has proved itself.
    async fn write(&mut self) -> Result<(), Error> {
        let joined = self.saved.as_ref().and_then(|_| self.plan.to_save(self.follower.notes()));
        let Some(joined) = joined else { return Ok(()) };
        let (earlier, save) =
            (self.earlier.take(), self.saver.save_of(Saved::Joined(joined.clone())));
        let mut paused = false;
        let on_pause = || {
            paused = true;
            self.report_with(Some(Pause::Here));
        };
        self.saver.write_with_retry(earlier, save, &self.channels, on_pause).await?;
        self.saved = Some(joined);
        if paused {
            self.report();
        }
        Ok(())
    }
}
