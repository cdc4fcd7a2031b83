//! One table: what happens to it by chance, and the carrying out of its host's and guests' effects.

use std::time::Duration;

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, RuleSet, Start};
use pipseed_rules::table::{Level, Name, Player, TableView, TimeControl};
use pipseed_session::guest::{self, Failure};
use pipseed_session::host::{self, Arrival, ViewerId};
use pipseed_session::message::{Notice, Request, RunId};
use pipseed_session::steps::{Part, Step};
use pipseed_session::{Announcement, Command, DealCheck, Door, Occupant, Path, Room};
use pipseed_test_support::random_start;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::guest_device::GuestDevice;
use crate::host_device::{Disk, HostDevice};
use crate::link::Link;
use crate::mishaps::{Checked, Fault, Mishap, Mishaps};
use crate::secrecy;
use crate::stopwatch::{Stopwatch, Stretch};
use crate::witness::Witness;

/// With no new move in this many steps, a game is stuck.
const PATIENCE: u32 = 20_000;

pub struct World<'a> {
    rng: ChaCha8Rng,
    fault: Option<Fault>,
    mishaps: &'a mut Mishaps,
    time: Duration,
    device: HostDevice,
    /// `Some` at the tables that are to be restored from a backup, once one has been made.
    backup: Option<Disk>,
    is_backed_up: bool,
    guests: Vec<GuestDevice>,
    viewers_named: u64,
    /// The guests whose round trips this run of the host has been told.
    lags_told: Vec<usize>,
    witness: Witness,
    stopwatch: Stopwatch,
}

fn start(seed: u64, rng: &mut ChaCha8Rng) -> Start {
    let mut start =
        random_start(RuleSet::all().nth(seed as usize % RuleSet::all().count()).unwrap(), rng);
    if let Start::Dominoes(start) = &mut start {
        start.rules.target = start.rules.target.map(|target| target.min(30));
    }
    start
}

impl<'a> World<'a> {
    /// Half the tables are on a server, and half on a player's device. Many have a clock or a timer.
    pub fn new(seed: u64, fault: Option<Fault>, mishaps: &'a mut Mishaps) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let start = start(seed, &mut rng);
        let others: Vec<_> = (1..start.players())
            .map(|seat| (seat > 1 && rng.random_bool(0.3)).then(|| Player::computer(Level::Random)))
            .collect();
        let door = Door::new(1000.try_into().ok().filter(|_| rng.random()), &mut rng);
        let mut room =
            Room { auto_start: true, ..Room::new(start, Name::known("Host"), others, door) };
        let time = ["5", "1+1"].choose(&mut rng).unwrap().parse::<TimeControl>().ok();
        room.time = time.filter(|time| time.check(&room.start).is_ok() && rng.random_ratio(2, 3));
        if room.is_served() {
            room.occupants[0] = Occupant::Open;
        }
        let path = *Path::ALL.choose(&mut rng).unwrap();
        let open = room.occupants.iter().filter(|&occupant| *occupant == Occupant::Open);
        let guests = open.map(|_| GuestDevice::new(path, &mut rng)).collect();
        let is_backed_up = room.is_served() && rng.random_ratio(1, 3);
        let disk =
            Disk { truth: room.clone(), room, clock_runs_from: None, uptimes: Default::default() };
        Self {
            device: HostDevice::start(disk, rng.random(), Duration::ZERO).unwrap(),
            rng,
            fault,
            mishaps,
            time: Duration::ZERO,
            backup: None,
            is_backed_up,
            guests,
            viewers_named: 0,
            lags_told: Vec::new(),
            witness: Witness::default(),
            stopwatch: Stopwatch::default(),
        }
    }

    pub fn run(mut self) -> Checked {
        self.tell_host(host::Input::Time)?;
        (0..self.guests.len()).try_for_each(|index| self.tell_guest(index, guest::Input::Time))?;
        let (mut revision, mut waited) = (None, 0);
        while !self.guests.iter().all(GuestDevice::has_finished) {
            self.step()?;
            if let Some(failure) = self.guests.iter().find_map(|guest| guest.failure.as_ref()) {
                self.mishaps.note(Mishap::Refused);
                let is_right = self.witness.is_restored && *failure == Failure::Diverged;
                return is_right.then_some(()).ok_or(format!("a guest gave up: {failure:?}"));
            }
            let latest = self.device.host.referee().revision();
            waited =
                if std::mem::replace(&mut revision, latest) == latest { waited + 1 } else { 0 };
            if waited > PATIENCE {
                return Err("the game never ended".into());
            }
        }
        let result = self.device.disk.room.table.as_ref().unwrap().view(None).game;
        let agrees = |guest: &GuestDevice| {
            guest.disk.view.as_ref().unwrap().game == result
                && !guest.disk.checks.contains(&DealCheck::Failed)
        };
        // A guest that finished before a backup was restored has not heard of it yet.
        let all_agree = self.witness.is_restored || self.guests.iter().all(agrees);
        all_agree.then_some(()).ok_or("the seats disagree about the game".into())
    }

    fn step(&mut self) -> Checked {
        let index = self.rng.random_range(0..self.guests.len());
        let host_runs = self.time >= self.device.frozen_until;
        match self.rng.random_range(0..1000) {
            0..3 => self.meet_mishap(index),
            3..150 => self.pass_time(),
            150..400 if host_runs => self.work_at_host(),
            400.. if self.guests[index].is_running(self.time) => self.work_at_guest(index),
            _ => Ok(()),
        }
    }

    fn meet_mishap(&mut self, index: usize) -> Checked {
        let until = self.time + Duration::from_millis(self.rng.random_range(4000..80_000));
        let (device, guest) = (&mut self.device, &mut self.guests[index]);
        let (mishap, lasts_until) = match self.rng.random_range(0..12) {
            0 => (Mishap::HostFrozen, &mut device.frozen_until),
            1 => (Mishap::HostCutOff, &mut device.cut_off_until[guest.path as usize]),
            2 => (Mishap::DiskFull, &mut device.disk_full_until),
            3 => (Mishap::DiskFull, &mut guest.disk_full_until),
            4 | 5 => (Mishap::GuestFrozen, &mut guest.frozen_until),
            _ if self.is_backed_up => return self.back_up_or_restore(),
            _ => return Ok(()),
        };
        *lasts_until = until.max(*lasts_until);
        self.mishaps.note(mishap);
        Ok(())
    }

    /// The guests stay away for a while, so that a turn timer can play past what they saw.
    fn back_up_or_restore(&mut self) -> Checked {
        let Some(backup) = self.backup.take() else {
            self.backup = self.device.disk.room.table.is_some().then(|| self.device.disk.clone());
            return Ok(());
        };
        self.mishaps.note(Mishap::Restored);
        (self.device.disk, self.witness.is_restored, self.is_backed_up) = (backup, true, false);
        self.stopwatch.forget_turn();
        for index in 0..self.guests.len() {
            self.guests[index].frozen_until =
                self.time + Duration::from_secs(self.rng.random_range(0..200));
            if self.fault == Some(Fault::ForgetsItsGame) {
                let guest = &mut self.guests[index];
                let shown = guest.status.clone();
                guest.disk.view = None;
                guest.restart(RunId(0), self.time)?;
                (guest.status, guest.link, guest.is_dialling) = (shown, None, true);
            }
        }
        self.crash_host()
    }

    fn pass_time(&mut self) -> Checked {
        let time = Duration::from_millis(self.rng.random_range(1..500));
        self.count_time(time);
        self.time += time;
        if self.fault == Some(Fault::CountsFrozenTime) {
            self.device.now(self.time);
        }
        let is_absent = |guest: &GuestDevice| !guest.is_running(self.time);
        let waits =
            self.fault == Some(Fault::WaitsForAbsentGuests) && self.guests.iter().any(is_absent);
        if self.time >= self.device.frozen_until && !waits && self.device.beat(self.time) {
            self.tell_host(host::Input::Time)?;
        }
        for index in 0..self.guests.len() {
            let guest = &self.guests[index];
            let is_due =
                guest.guest.deadline().is_some_and(|at| at <= self.time - guest.started_at);
            if is_due && guest.is_running(self.time) {
                self.tell_guest(index, guest::Input::Time)?;
            }
        }
        self.device.room().table.iter().try_for_each(|table| self.stopwatch.check(table))
    }

    fn count_time(&mut self, time: Duration) {
        let (device, path) = (&self.device, self.guests[0].path);
        let is_cut_off = !device.can_be_reached(path, self.time + time);
        let is_paused = device.host.is_saving() && self.time < device.disk_full_until;
        if is_cut_off || device.room().is_locked() {
            self.stopwatch.note_outage();
        }
        let Some(table) = &device.room().table else { return };
        let plays =
            |&&index: &&usize| device.room().seat_of(self.guests[index].token) == table.turn();
        let lag =
            self.lags_told.iter().find(plays).map_or(Duration::ZERO, |&it| self.guests[it].lag);
        let (is_saving, is_relayed) = (device.host.is_saving(), path == Path::Relayed);
        let is_outage = is_cut_off || is_paused;
        self.stopwatch.count(table, &Stretch { time, is_outage, is_saving, is_relayed, lag });
    }

    fn choose(&mut self, view: &TableView) -> Move {
        let mv = *view.game.legal_moves().choose(&mut self.rng).unwrap();
        self.witness.chooses(view, mv);
        mv
    }

    /// The disk, the computer, or the person at the host's own device.
    fn work_at_host(&mut self) -> Checked {
        if let Some(saving) = self.device.write.take() {
            return self.finish_write(saving);
        }
        if let Some(turn) = self.device.thinking.take() {
            let mv = self.choose(&turn.1);
            return self.tell_host(host::Input::ComputerChose(turn.1.revision, mv));
        }
        let (room, referee) = (self.device.room(), self.device.host.referee());
        let table = room.table.as_ref().filter(|_| !self.device.host.is_saving());
        if room.is_locked() && table.is_some() && self.rng.random_ratio(1, 20) {
            return self.tell_host(host::Input::Command(Command::Redeal));
        }
        let turn = table.and_then(|table| table.turn()).filter(|&seat| referee.is_at_host(seat));
        let Some(view) = table.zip(turn).map(|(table, seat)| table.view(Some(seat))) else {
            return Ok(());
        };
        let mv = self.choose(&view);
        self.tell_host(host::Input::Command(Command::Play { revision: view.revision, mv }))
    }

    /// The host may crash before the save is on the disk, before it knows that, or once it has told everyone.
    fn finish_write(&mut self, saving: host::Saving) -> Checked {
        if self.time < self.device.disk_full_until {
            return self.tell_host(host::Input::SaveFailed);
        }
        let crash_at = self.rng.random_range(0..150);
        if crash_at != 0 {
            self.device.store(saving);
        }
        if crash_at > 1 || (crash_at == 0 && self.fault == Some(Fault::TellsBeforeSaving)) {
            self.tell_host(host::Input::Saved)?;
        }
        if crash_at <= 2 { self.crash_host() } else { Ok(()) }
    }

    fn crash_host(&mut self) -> Checked {
        self.mishaps.note(Mishap::HostCrash);
        self.guests
            .iter_mut()
            .flat_map(|guest| &mut guest.link)
            .for_each(|link| link.is_closed = true);
        let before = self.device.host.referee().revision();
        self.device = HostDevice::start(self.device.disk.clone(), self.rng.random(), self.time)?;
        if self.device.room().is_locked() {
            self.mishaps.note(Mishap::Locked);
        }
        if self.device.host.referee().revision() != before {
            self.stopwatch.forget_turn();
        }
        self.lags_told.clear();
        self.stopwatch.host_restarted();
        self.witness.host_is_back(self.device.room())?;
        self.tell_host(host::Input::Time)
    }

    fn tell_host(&mut self, input: host::Input) -> Checked {
        for (index, guest) in self.guests.iter().enumerate() {
            let Some(link) = guest.link.as_ref().filter(|link| !link.is_closed) else { continue };
            if self.fault != Some(Fault::IgnoresLag) {
                self.device.host.set_round_trip(link.viewer, guest.lag);
            }
            if !link.down.is_empty() && !self.lags_told.contains(&index) {
                self.lags_told.push(index);
            }
        }
        let now = self.device.now(self.time);
        self.device
            .host
            .handle(input, now)
            .into_iter()
            .try_for_each(|it| self.carry_out_for_host(it))
    }

    fn carry_out_for_host(&mut self, effect: host::Effect) -> Checked {
        match effect {
            host::Effect::Save(saving) => self.begin_write(*saving)?,
            host::Effect::Answer(_, answer) => {
                answer.map_err(|why| format!("a seat was lost: {why:?}"))?
            }
            host::Effect::Send(viewer, notice) => self.send(viewer, notice)?,
            host::Effect::Disconnect(viewer, reason) => {
                if let Some(link) =
                    self.holder_of(viewer).and_then(|it| self.guests[it].link.as_mut())
                {
                    reason.into_iter().for_each(|reason| link.down.send(Notice::Denied(reason)));
                    link.is_closed = true;
                }
            }
            host::Effect::Show(status) => {
                status.view.iter().try_for_each(|it| self.witness.is_shown(it))?
            }
            host::Effect::Announce(Announcement::Redealt(_)) => self.mishaps.note(Mishap::Redealt),
            host::Effect::Announce(_) | host::Effect::Stop { .. } => {}
            host::Effect::Think(turn) => self.device.thinking = turn,
        }
        Ok(())
    }

    fn begin_write(&mut self, mut saving: host::Saving) -> Checked {
        let room = self.device.room().clone();
        if let Some((rewind, table)) =
            room.rewinds.get(self.device.truth.rewinds.len()).zip(room.table.as_ref())
        {
            self.witness.redealt(rewind.at, &table.view(None));
        }
        let has_timed_out = |room: &Room| {
            (room.timer_moves.clone(), room.table.iter().any(|it| it.view(None).flagged))
        };
        if has_timed_out(&room) != has_timed_out(&self.device.truth) {
            self.mishaps.note(Mishap::Timeout);
        }
        if self.fault == Some(Fault::SavesEveryTile) {
            saving.room = room.clone();
        }
        if !room.is_locked() {
            self.device.truth = room;
        }
        if !saving.room.is_served() {
            secrecy::check(&saving.room, Seat::FIRST, &self.device.truth, "the host's disk")?;
        }
        self.device.write = Some(saving);
        Ok(())
    }

    fn holder_of(&self, viewer: ViewerId) -> Option<usize> {
        self.guests
            .iter()
            .position(|guest| guest.link.as_ref().is_some_and(|it| it.viewer == viewer))
    }

    fn send(&mut self, viewer: ViewerId, notice: Notice) -> Checked {
        let Some(mut index) = self.holder_of(viewer) else { return Ok(()) };
        if self.fault == Some(Fault::MixesUpSeats) && !self.device.truth.deals.is_empty() {
            index = 0;
        }
        let (guest, truth) = (&mut self.guests[index], &self.device.truth);
        if let Some((link, seat)) = guest.link.as_mut().zip(truth.seat_of(guest.token)) {
            secrecy::check(&notice, seat, truth, &format!("seat {seat}"))?;
            link.down.send(notice);
        }
        Ok(())
    }

    fn work_at_guest(&mut self, index: usize) -> Checked {
        let guest = &mut self.guests[index];
        if let Some(state) = guest.write.take() {
            return self.finish_guests_write(index, state);
        }
        let is_reachable = self.device.can_be_reached(guest.path, self.time);
        let Some(link) = &mut guest.link else {
            return if guest.is_dialling && is_reachable {
                self.connect(index)
            } else {
                self.choose_move(index)
            };
        };
        let is_idle = link.up.is_empty() && link.down.is_empty();
        match self.rng.random_range(0..100) {
            _ if link.is_closed && link.down.is_empty() => self.cut(index),
            // A quiet link is the likelier to be cut, as one that has lost a message times out.
            roll if roll == 0 || (is_idle && roll < 3) => {
                self.mishaps.note(Mishap::Cut);
                self.cut(index)
            }
            // A new connection takes over, and the seat is never seen to leave.
            3 if is_reachable => {
                self.mishaps.note(Mishap::ChangedPath);
                self.connect(index)
            }
            ..40 if is_reachable && !link.is_closed && !self.device.host.is_saving() => {
                let (viewer, request) = (link.viewer, link.up.deliver(&mut self.rng, self.mishaps));
                request.map_or(Ok(()), |request| self.pass_to_host(viewer, request))
            }
            40..80 => {
                let Some(notice) = link.down.deliver(&mut self.rng, self.mishaps) else {
                    return Ok(());
                };
                if matches!(notice, Notice::Step(Step { part: Part::Resume(_), .. })) {
                    self.mishaps.note(Mishap::Resumed);
                }
                self.tell_guest(index, guest::Input::Notice(notice))
            }
            _ => self.choose_move(index),
        }
    }

    fn pass_to_host(&mut self, viewer: ViewerId, mut request: Request) -> Checked {
        if let (Request::Ask(Command::Play { revision, .. }), Some(Fault::IgnoresRevisions)) =
            (&mut request, self.fault)
        {
            *revision = self.device.host.referee().revision().unwrap();
        }
        self.device.relay_heard_at = self.time;
        self.tell_host(host::Input::Request(viewer, request))
    }

    fn choose_move(&mut self, index: usize) -> Checked {
        let status = &self.guests[index].status;
        let Some(view) = status.view.clone().filter(|_| status.is_my_move()) else { return Ok(()) };
        let mv = self.choose(&view);
        self.tell_guest(index, guest::Input::Command(Command::Play { revision: view.revision, mv }))
    }

    /// The guest may crash before the save is on the disk, before it knows that, or once it has answered.
    fn finish_guests_write(&mut self, index: usize, state: pipseed_session::GuestState) -> Checked {
        if self.time < self.guests[index].disk_full_until {
            return self.tell_guest(index, guest::Input::SaveFailed);
        }
        let crash_at = self.rng.random_range(0..200);
        if crash_at != 0 {
            self.guests[index].disk = state;
        }
        if crash_at > 1 {
            self.tell_guest(index, guest::Input::Saved)?;
        }
        if crash_at > 2 || self.fault == Some(Fault::ForgetsItsGame) {
            return Ok(());
        }
        self.mishaps.note(Mishap::GuestCrash);
        // Its last request may still arrive, and the host may not notice that it has gone.
        if let Some(mut link) = self.guests[index].link.take().filter(|link| !link.is_closed)
            && self.device.can_be_reached(self.guests[index].path, self.time)
            && let Some(request) = link.up.deliver(&mut self.rng, self.mishaps)
        {
            self.pass_to_host(link.viewer, request)?;
        }
        self.guests[index].restart(RunId(self.rng.random()), self.time)?;
        self.tell_guest(index, guest::Input::Time)
    }

    fn connect(&mut self, index: usize) -> Checked {
        if self.device.host.is_saving() {
            return Ok(());
        }
        self.viewers_named += 1;
        let (guest, viewer) = (&mut self.guests[index], ViewerId(self.viewers_named));
        (guest.link, guest.is_dialling) = (Some(Link::new(viewer)), false);
        let arrival = Arrival {
            token: guest.token,
            key: Some(guest.disk.hand_key()),
            name: Some(Name::known("Guest")),
            resume: guest.guest.greet(),
            run: Some(guest.run),
            path: guest.path,
        };
        self.device.relay_heard_at = self.time;
        self.tell_host(host::Input::Arrived(viewer, Box::new(arrival)))
    }

    fn cut(&mut self, index: usize) -> Checked {
        let link = self.guests[index].link.take().filter(|link| !link.is_closed);
        if let Some(link) = link.filter(|_| self.time >= self.device.frozen_until) {
            self.tell_host(host::Input::Lost(link.viewer))?;
        }
        self.tell_guest(index, guest::Input::Lost)
    }

    fn tell_guest(&mut self, index: usize, input: guest::Input) -> Checked {
        let guest = &mut self.guests[index];
        let effects = guest.guest.handle(input, self.time - guest.started_at);
        effects.into_iter().try_for_each(|effect| self.carry_out_for_guest(index, effect))
    }

    fn carry_out_for_guest(&mut self, index: usize, effect: guest::Effect) -> Checked {
        let guest = &mut self.guests[index];
        match effect {
            guest::Effect::Connect => guest.is_dialling = true,
            guest::Effect::Disconnect => {
                self.mishaps.note(Mishap::MissedStep);
                self.cut(index)?;
            }
            guest::Effect::Send(request) => {
                let is_repeat = guest.last_sent.replace(request.clone()).as_ref() == Some(&request);
                if !(is_repeat && self.fault == Some(Fault::NeverSendsAgain)) {
                    guest.link.iter_mut().for_each(|link| link.up.send(request.clone()));
                }
            }
            guest::Effect::Save(saving) => guest.write = Some(saving.state),
            guest::Effect::Show(status) => {
                if let Some(view) = &status.view {
                    self.witness.guest_is_shown(guest.status.view.as_ref(), view)?;
                    guest.status = *status;
                }
            }
            guest::Effect::Announce(_) => {}
            guest::Effect::Stop(ending) => guest.failure = ending.err(),
        }
        Ok(())
    }
}
