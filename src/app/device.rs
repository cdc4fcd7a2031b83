//! What a phone tells the app, and what the app asks of a phone.

use std::fs::File;
use std::io;

use slint::ComponentHandle;

use super::ui::{Net, Screen, Shell};
use super::{App, Pipseed};
use crate::platform::{Access, Device, Surroundings};

#[cfg_attr(
    not(any(target_os = "android", feature = "internals")),
    expect(dead_code, reason = "only a phone calls these")
)]
impl Pipseed {
    pub fn attach(&self, device: Box<dyn Device>) {
        self.window.global::<Shell>().set_phone(true);
        let app = &mut *self.app.borrow_mut();
        app.device = Some(device);
        on!(app, Net.on_share, |app| app.share_invite());
    }

    pub fn set_surroundings(&self, surroundings: Surroundings) {
        self.app.borrow_mut().set_surroundings(surroundings);
    }

    /// Out of sight, nothing moves and nobody thinks. Back in sight, all goes on as it was.
    pub fn set_visible(&self, visible: bool) {
        let app = &mut *self.app.borrow_mut();
        if std::mem::replace(&mut app.visible, visible) != visible {
            app.pause_or_resume_play();
            app.pause_or_resume_table();
            app.pause_or_resume_search();
            if visible {
                app.begin_rounds()
            } else {
                app.end_rounds()
            }
            app.tell_device();
        }
    }

    /// Takes the file that [`Device::pick_file`] asked for.
    pub fn file_picked(&self, access: Access, file: io::Result<File>) {
        self.app.borrow_mut().file_picked(access, file);
    }

    /// Goes one step back. False at the home screen.
    pub fn back(&self) -> bool {
        self.window.global::<Shell>().invoke_back()
    }
}

impl App {
    pub(super) fn tell_device(&self) {
        let Some(device) = &self.device else { return };
        device.keep_awake(matches!(self.screen(), Screen::Ayo | Screen::Dominoes | Screen::Lobby));
        device.hear_nearby(self.remote.is_some() || (self.visible && self.joining.is_some()));
    }

    fn share_invite(&self) {
        if let Some(device) = &self.device {
            device.share(&self.window.global::<Net>().get_invite());
        }
    }
}
