//! One table: what happens to it by chance.

mod at_guest;
mod at_host;

use std::time::Duration;

use pipseed_rules::games::{Move, RuleSet, Start};
use pipseed_rules::table::{Level, Name, Player, TableView, TimeControl};
use pipseed_session::guest::{self, Failure};
use pipseed_session::message::RunId;
use pipseed_session::{DealCheck, Door, Occupant, Path, Room, host};
use pipseed_test_support::random_start;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::guest_device::GuestDevice;
use crate::host_device::{Disk, HostDevice};
use crate::mishaps::{Checked, Fault, Mishap, Mishaps};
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
}
