//! How a callback, a timer or another thread reaches a presenter.

use std::cell::RefCell;
use std::rc::Weak;
use std::sync::mpsc::{self, Receiver, Sender};

use pipseed_engine::Panic;
use slint::ComponentHandle;

use super::App;
use super::ui::{AppWindow, Shell};

/// A part of the app that owns some of its state.
pub(super) trait Presenter: 'static {
    /// `None` for one that is closed.
    fn of(app: &mut App) -> Option<&mut Self>;
}

/// Calls a presenter, and then carries out the actions that it asked for.
fn call<P: Presenter, R: Default>(app: &mut App, method: impl FnOnce(&mut P) -> R) -> R {
    let result = P::of(app).map(method).unwrap_or_default();
    app.run_actions();
    app.taps.note_change();
    result
}

/// Reaches a presenter from the UI thread.
#[derive(Clone)]
pub(super) struct Handle(Weak<RefCell<App>>);

impl Handle {
    pub fn new(app: Weak<RefCell<App>>) -> Self {
        Self(app)
    }

    pub fn with<P: Presenter, R: Default>(&self, method: impl FnOnce(&mut P) -> R) -> R {
        self.0.upgrade().map(|app| call(&mut app.borrow_mut(), method)).unwrap_or_default()
    }

    /// Runs what other threads have posted.
    pub fn run_events(&self) {
        let Some(app) = self.0.upgrade() else { return };
        let app = &mut *app.borrow_mut();
        // What these lead to waits for the next call, so that a frame can be drawn in between.
        for event in app.events.events.try_iter().collect::<Vec<_>>() {
            event(app);
        }
    }
}

type Event = Box<dyn FnOnce(&mut App) + Send>;

/// Reaches a presenter from another thread.
#[derive(Clone)]
pub(super) struct EventSender {
    events: Sender<Event>,
    window: slint::Weak<AppWindow>,
}

impl EventSender {
    /// Runs `method` on the UI thread, unless its presenter has closed by then.
    pub fn post<P: Presenter>(&self, method: impl FnOnce(&mut P) + Send + 'static) {
        if self.events.send(Box::new(|app| call(app, method))).is_ok() {
            let wake = |window: AppWindow| window.global::<Shell>().invoke_run_events();
            _ = self.window.upgrade_in_event_loop(wake);
        }
    }

    /// Runs `job` on this thread. If it panics, the player is told, and the result is `None`.
    pub fn report_panic<T>(&self, job: impl FnOnce() -> T) -> Option<T> {
        pipseed_engine::catch_panic(job).map_err(|panic| self.tell_of(panic)).ok()
    }

    pub fn tell_of(&self, panic: Panic) {
        self.post(move |app: &mut App| app.cx.toasts.internal(panic));
    }
}

pub(super) struct EventQueue {
    events: Receiver<Event>,
    sender: EventSender,
}

impl EventQueue {
    pub fn new(window: &AppWindow) -> Self {
        let (sender, events) = mpsc::channel();
        Self { events, sender: EventSender { events: sender, window: window.as_weak() } }
    }

    pub fn sender(&self) -> EventSender {
        self.sender.clone()
    }
}
