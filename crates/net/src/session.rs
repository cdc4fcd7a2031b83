//! The handle on a network game.

use std::sync::{Arc, Mutex, PoisonError};

use pipseed_session::Command;
use pipseed_store::{Save, Saved, Slot, Store};
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::channels::{SessionChannels, UpdateCallback};
use crate::platform::Runner;
use crate::saver::Saver;
use crate::{Error, HostConfig, JoinConfig, Update, guest, host};

/// This device's place at a network table.
///
/// Dropping it carries out the commands already sent, and returns once the port and the save are
/// free. That takes one write to the disk and at most a fifth of a second more, or a second
/// if a router has to be told.
pub struct Session {
    // Dropped in this order: the first two end what the last waits for.
    commands: mpsc::UnboundedSender<Command>,
    _stop: DropGuard,
    _runner: Runner,
}

impl Session {
    pub fn host(
        config: HostConfig,
        store: Store,
        on_update: impl Fn(Update) + Send + 'static,
    ) -> Self {
        Self::spawn(on_update, async move |channels| match &config.via {
            Some(via) => guest::open(via, &config, &store, channels).await,
            None => host::open(config, &store, channels).await,
        })
    }

    pub fn join(
        config: JoinConfig,
        store: Store,
        on_update: impl Fn(Update) + Send + 'static,
    ) -> Self {
        Self::spawn(on_update, async move |channels| guest::join(config, &store, channels).await)
    }

    /// Takes up a hosted or a joined game. With `discover` a host is advertised nearby, and a
    /// guest looks for it there.
    pub fn resume(
        slot: Slot,
        save: Save,
        discover: bool,
        on_update: impl Fn(Update) + Send + 'static,
    ) -> Self {
        let saver = Saver::resuming(slot, &save);
        Self::spawn(on_update, async move |channels| match save.game {
            Saved::Hosted(hosted) => host::resume(hosted, saver, discover, channels).await,
            Saved::Joined(joined) => guest::resume(joined, saver, discover, channels).await,
            Saved::Local(_) | Saved::Archived(_) => {
                Err(Error::BadSave("it is not a network game".into()))
            }
        })
    }

    /// Does nothing once the session has failed.
    pub fn send(&self, command: Command) {
        _ = self.commands.send(command);
    }

    fn spawn(
        on_update: impl Fn(Update) + Send + 'static,
        run: impl AsyncFnOnce(SessionChannels) -> Result<(), Error> + Send + 'static,
    ) -> Self {
        // Shared, so that it can still report a thread that would not start.
        let on_update = Mutex::new(on_update);
        let tell: UpdateCallback = Arc::new(move |update| {
            on_update.lock().unwrap_or_else(PoisonError::into_inner)(update)
        });
        let (commands, inbox) = mpsc::unbounded_channel();
        let stop = CancellationToken::new();
        let channels =
            SessionChannels { commands: inbox, stopping: stop.clone(), tell: tell.clone() };
        let fail = move |error| tell(Update::Failed(error));
        let _runner = Runner::start(async move || run(channels).await, fail);
        Self { commands, _stop: stop.drop_guard(), _runner }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_the_session_with_its_cause() {
        let (sender, updates) = std::sync::mpsc::channel();
        let _session =
            Session::spawn(move |update| sender.send(update).unwrap(), async |_| panic!("planted"));
        assert_eq!(updates.recv(), Ok(Update::Failed(Error::Internal("planted".into()))));
    }
}
