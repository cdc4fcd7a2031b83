//! The questions that the engine's workers are answering.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use pipseed_engine::Budget;
use pipseed_engine::platform::{Replies, SEND};

use super::host::host;

thread_local! {
    static LAST_ID: Cell<u32> = Cell::default();
    static ASKED: RefCell<BTreeMap<u32, (Budget, Replies)>> = RefCell::default();
}

pub(super) fn connect() {
    _ = SEND.set(|name, json, budget, replies| {
        let id = LAST_ID.get().wrapping_add(1);
        LAST_ID.set(id);
        host().ask(id, name, json, budget.time().as_secs_f64());
        ASKED.with_borrow_mut(|asked| asked.insert(id, (budget, replies)));
    });
}

pub(super) fn reply(id: u32, reply: Result<String, String>) {
    // The question is out of the map while its reply is handled, since a reply may ask another.
    if let Some((budget, mut replies)) = ASKED.with_borrow_mut(|asked| asked.remove(&id)) {
        replies(reply);
        ASKED.with_borrow_mut(|asked| asked.insert(id, (budget, replies)));
    }
}

pub(super) fn forget(id: u32) {
    ASKED.with_borrow_mut(|asked| asked.remove(&id));
}

/// Stops the workers whose questions were cancelled. A worker shares no memory with the page, so it
/// can't see that for itself.
pub(super) fn stop_the_cancelled() {
    ASKED.with_borrow_mut(|asked| {
        for (id, _) in asked.extract_if(.., |_, (budget, _)| budget.is_cancelled()) {
            host().cancel(id);
        }
    });
}
