use std::sync::Arc;
use std::time::Duration;

use pipseed_session::Command;
use tokio::sync::mpsc;

use crate::Update;

/// How long a session that is stopping waits for its last messages to arrive.
pub(super) const FLUSH_TIMEOUT: Duration = Duration::from_millis(150);

pub(super) type UpdateCallback = Arc<dyn Fn(Update) + Send + Sync>;

/// How a session's thread gets commands from its owner, and reports to it.
pub(super) struct SessionChannels {
    /// Closes when the session is dropped.
    pub commands: mpsc::UnboundedReceiver<Command>,
    pub tell: UpdateCallback,
}

/// Ends once `left` has passed, and never if there is no deadline.
pub(super) async fn until_deadline(left: Option<Duration>) {
    // A browser's timer overflows within a month. Waking early does no harm.
    const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
    match left {
        Some(left) => n0_future::time::sleep(left.min(LONGEST)).await,
        None => std::future::pending().await,
    }
}
