//! Leaving the table in good order when the program is told to stop.

/// Calls `leave` at SIGTERM or Ctrl-C, with what then ends the program as the signal would have.
#[cfg(unix)]
pub fn on_stop(
    leave: impl FnOnce(Box<dyn FnOnce() + Send>) + Send + 'static,
) -> std::io::Result<()> {
    use std::time::Duration;

    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::low_level::emulate_default_handler;

    /// The table's thread may be stuck writing to a pipe that nobody reads.
    const TIME_TO_LEAVE: Duration = Duration::from_secs(5);

    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT])?;
    let watch = move || {
        let Some(signal) = signals.forever().next() else { return };
        leave(Box::new(move || _ = emulate_default_handler(signal)));
        std::thread::sleep(TIME_TO_LEAVE);
        _ = emulate_default_handler(signal);
    };
    std::thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}

#[cfg(not(unix))]
pub fn on_stop(_: impl FnOnce(Box<dyn FnOnce() + Send>)) -> std::io::Result<()> {
    Ok(())
}
