//! Saving a change before anyone hears of it, and standing still while that fails.

use std::time::Duration;

use super::{Effect, Host, Saving};
use crate::message::Notice;
use crate::{Now, SAVE_AGAIN_AFTER, variations};

/// A save that has not succeeded yet. The times are [`Now::elapsed`].
pub(super) struct Write {
    saving: Box<Saving>,
    tried_at: Duration,
    has_failed: bool,
    /// `None` while a try is under way.
    pub try_again_at: Option<Duration>,
}

impl Host {
    pub(super) fn is_write_due(&mut self) -> bool {
        self.must_record || self.referee.duties().save
    }

    pub(super) fn begin_write(&mut self, now: Now, effects: &mut Vec<Effect>) {
        let is_play = std::mem::take(&mut self.referee.duties().save);
        self.must_record = false;
        let room = self.referee.room();
        let before = std::mem::replace(&mut self.saved_room, room.clone());
        let finished =
            (before.game != room.game).then(|| (before, std::mem::take(&mut self.variations)));
        variations::drop_undone(&mut self.variations, || Some(room.table.as_ref()?.view(None)));
        let saving = Box::new(Saving {
            room: self.referee.room_to_save(),
            is_play,
            variations: self.variations.clone(),
            finished,
            saw_result: self.referee.saw_result().clone(),
            clock_runs_from: self.time.record(&self.referee),
        });
        effects.push(Effect::Save(saving.clone()));
        self.write =
            Some(Write { saving, tried_at: now.elapsed, has_failed: false, try_again_at: None });
    }

    pub(super) fn finish_write(&mut self, now: Now) {
        if let Some(write) = self.write.take() {
            self.time.forgive(now.elapsed.saturating_sub(write.tried_at), now);
            // The next snapshot is what ends a pause.
            self.referee.duties().publish |= write.has_failed;
        }
    }

    pub(super) fn note_failed_write(&mut self, now: Now, effects: &mut Vec<Effect>) {
        let Some(write) = &mut self.write else { return };
        let has_failed_before = std::mem::replace(&mut write.has_failed, true);
        if !has_failed_before {
            effects.extend(self.viewers.send_all(Notice::Paused).chain(self.screen.show_pause()));
        }
        if self.is_closing && has_failed_before {
            effects.push(Effect::Stop { saved: false });
        } else {
            write.try_again_at = Some(now.elapsed + SAVE_AGAIN_AFTER);
        }
    }

    /// The disk may have relented since the last try, so closing brings the next one forward.
    pub(super) fn try_write_again(&mut self, now: Now, effects: &mut Vec<Effect>) {
        let Some(write) = &mut self.write else { return };
        if write.try_again_at.take_if(|at| *at <= now.elapsed || self.is_closing).is_some() {
            let tried_at = std::mem::replace(&mut write.tried_at, now.elapsed);
            self.time.forgive(now.elapsed.saturating_sub(tried_at), now);
            write.saving.clock_runs_from = self.time.record(&self.referee);
            effects.push(Effect::Save(write.saving.clone()));
        }
    }
}
