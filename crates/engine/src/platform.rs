//! Where a question is answered: on the thread that asks or, in a page, by a worker.

use crate::question::Question;
use crate::{Budget, Panic};

/// Blocks until the last reply. A panic is one more reply.
#[cfg(not(target_family = "wasm"))]
pub fn ask<Q: Question>(
    question: Q,
    budget: &Budget,
    mut reply: impl FnMut(Result<Q::Reply, Panic>) + 'static,
) {
    let answered = crate::catch_panic(|| question.answer(budget, &mut |answer| reply(Ok(answer))));
    answered.unwrap_or_else(|panic| reply(Err(panic)));
}

/// Takes each reply's JSON, or why the worker failed.
#[cfg(target_family = "wasm")]
pub type Replies = Box<dyn FnMut(Result<String, String>)>;

/// Sends a question's name and JSON to a worker. A page must set this before it asks anything.
#[cfg(target_family = "wasm")]
pub static SEND: std::sync::OnceLock<fn(&str, &str, Budget, Replies)> = std::sync::OnceLock::new();

/// Returns at once. Only workers answer, so the page's own program has none of the engine's tables.
#[cfg(target_family = "wasm")]
pub fn ask<Q: Question>(
    question: Q,
    budget: &Budget,
    mut reply: impl FnMut(Result<Q::Reply, Panic>) + 'static,
) {
    let read = |json: String| serde_json::from_str(&json).map_err(|why| why.to_string());
    let mut replies: Replies = Box::new(move |json| reply(json.and_then(read).map_err(Panic)));
    match (SEND.get(), serde_json::to_string(&question)) {
        (Some(send), Ok(json)) => send(Q::NAME, &json, budget.clone(), replies),
        (_, Err(why)) => replies(Err(why.to_string())),
        (None, _) => replies(Err("there is no worker".into())),
    }
}
