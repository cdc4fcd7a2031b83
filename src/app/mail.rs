//! How other threads hand their results to the UI thread.

use std::sync::mpsc::{self, Receiver, Sender};

use slint::ComponentHandle;

use super::App;
use super::ui::{AppWindow, Shell};

type Letter = Box<dyn FnOnce(&mut App) + Send>;

#[derive(Clone)]
pub struct Mailbox {
    letters: Sender<Letter>,
    window: slint::Weak<AppWindow>,
}

impl Mailbox {
    /// Runs `letter` on the UI thread, unless the window has closed by then.
    pub(super) fn post(&self, letter: impl FnOnce(&mut App) + Send + 'static) {
        if self.letters.send(Box::new(letter)).is_ok() {
            _ = self.window.upgrade_in_event_loop(|window| window.global::<Shell>().invoke_mail());
        }
    }
}

pub struct Inbox {
    letters: Receiver<Letter>,
    mailbox: Mailbox,
}

impl Inbox {
    pub fn new(window: &AppWindow) -> Self {
        let (sender, letters) = mpsc::channel();
        Self { letters, mailbox: Mailbox { letters: sender, window: window.as_weak() } }
    }

    pub fn mailbox(&self) -> Mailbox {
        self.mailbox.clone()
    }
}

impl App {
    pub(super) fn read_mail(&mut self) {
        while let Ok(letter) = self.inbox.letters.try_recv() {
            letter(self);
        }
    }
}
