//! The thread that plays sounds.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use super::{Cue, Mixer, RATE};
use crate::platform::speaker::Speaker;

/// After this much quiet the device is let go, so that an app at rest does no work.
const LINGER: Duration = Duration::from_secs(3);

/// Returns a function that plays a cue on the system's sound device, or does nothing if there is
/// none.
pub fn player() -> impl Fn(Cue) {
    let (cues, queue) = mpsc::channel();
    std::thread::spawn(move || {
        while let Ok(first) = queue.recv() {
            let mixer = Arc::new(Mutex::new(Mixer::default()));
            lock(&mixer).add(first);
            let source = Arc::clone(&mixer);
            let _playing = Speaker::open(RATE, move |samples| lock(&source).fill(samples));
            while let Ok(cue) = queue.recv_timeout(LINGER) {
                lock(&mixer).add(cue);
            }
        }
    });
    move |cue| _ = cues.send(cue)
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}
