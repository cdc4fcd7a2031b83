//! The host's driver: its inputs, and the carrying out of its effects.

use pipseed_rules::game::Seat;
use pipseed_session::host::{self, ViewerId};
use pipseed_session::message::Notice;
use pipseed_session::{Announcement, Command, Room};
use rand::RngExt;

use super::World;
use crate::host_device::HostDevice;
use crate::mishaps::{Checked, Fault, Mishap};
use crate::secrecy;

impl World<'_> {
    /// The disk, the computer, or the person at the host's own device.
    pub(super) fn work_at_host(&mut self) -> Checked {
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

    pub(super) fn crash_host(&mut self) -> Checked {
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

    pub(super) fn tell_host(&mut self, input: host::Input) -> Checked {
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
}
