//! How a callback, a timer or another thread reaches a presenter.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Weak;
use std::sync::mpsc::{self, Receiver, Sender};

use pipseed_engine::Panic;
use slint::ComponentHandle;

use crate::app::ui::{AppWindow, Shell};

/// What holds the presenters. The shell implements this, so that no lower layer has to name it.
pub trait Owner: Any {
    /// Carries out the actions that a presenter asked for during the call that has just ended.
    fn after_call(&mut self);
    fn events(&self) -> &EventQueue;
    fn report_panic(&self, panic: Panic);
}

/// A part of the app that owns some of its state.
pub trait Presenter: 'static {
    /// `None` while the presenter is closed.
    fn of(owner: &mut dyn Owner) -> Option<&mut Self>;
}

/// Calls a presenter, and then carries out the actions that it asked for.
fn call<P: Presenter, R: Default>(owner: &mut dyn Owner, method: impl FnOnce(&mut P) -> R) -> R {
    let result = P::of(owner).map(method).unwrap_or_default();
    owner.after_call();
    result
}

/// Reaches a presenter from the UI thread.
#[derive(Clone)]
pub struct Handle(Weak<RefCell<dyn Owner>>);

impl Handle {
    pub fn new(owner: Weak<RefCell<dyn Owner>>) -> Self {
        Self(owner)
    }

    pub fn with<P: Presenter, R: Default>(&self, method: impl FnOnce(&mut P) -> R) -> R {
        self.0.upgrade().map(|owner| call(&mut *owner.borrow_mut(), method)).unwrap_or_default()
    }

    /// Runs what other threads have posted.
    pub fn run_events(&self) {
        let Some(owner) = self.0.upgrade() else { return };
        let owner = &mut *owner.borrow_mut();
        // Events that these post in turn wait for the next call, so that a frame can be drawn in between.
        for event in owner.events().events.try_iter().collect::<Vec<_>>() {
            event(owner);
        }
    }
}

type Event = Box<dyn FnOnce(&mut dyn Owner) + Send>;

/// Reaches a presenter from another thread.
#[derive(Clone)]
pub struct EventSender {
    events: Sender<Event>,
    window: slint::Weak<AppWindow>,
}

impl EventSender {
    /// Runs `method` on the UI thread, unless its presenter has closed by then.
    pub fn post<P: Presenter>(&self, method: impl FnOnce(&mut P) + Send + 'static) {
        self.send(Box::new(|owner| call(owner, method)));
    }

    fn send(&self, event: Event) {
        if self.events.send(event).is_ok() {
            let wake = |window: AppWindow| window.global::<Shell>().invoke_run_events();
            _ = self.window.upgrade_in_event_loop(wake);
        }
    }

    /// Runs `job` on this thread. If it panics, the player is told, and the result is `None`.
    pub fn report_panic<T>(&self, job: impl FnOnce() -> T) -> Option<T> {
        pipseed_engine::catch_panic(job).map_err(|panic| self.tell_of(panic)).ok()
    }

    pub fn tell_of(&self, panic: Panic) {
        self.send(Box::new(|owner| {
            owner.report_panic(panic);
            owner.after_call();
        }));
    }
}

pub struct EventQueue {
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
