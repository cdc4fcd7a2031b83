//! The `native` methods of `MainActivity.smali`. Java's main thread calls them, so they only leave word.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

static BACKS: AtomicU32 = AtomicU32::new(0);
static LAID_OUT: AtomicBool = AtomicBool::new(false);

/// How often Back was used since the last call.
pub fn take_backs() -> u32 {
    BACKS.swap(0, Ordering::AcqRel)
}

/// Whether the window was laid out since the last call, which is the only sign that the insets have moved.
pub fn take_layout() -> bool {
    LAID_OUT.swap(false, Ordering::AcqRel)
}

fn wake() {
    // If the loop has not started yet, it finds the word when it does.
    _ = slint::invoke_from_event_loop(|| ());
}

// SAFETY: JNI gives this name to a method of our own class, so nothing else defines it.
#[unsafe(no_mangle)]
extern "system" fn Java_app_pipseed_MainActivity_wentBack(_env: *mut c_void, _class: *mut c_void) {
    BACKS.fetch_add(1, Ordering::AcqRel);
    wake();
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "system" fn Java_app_pipseed_MainActivity_laidOut(_env: *mut c_void, _class: *mut c_void) {
    LAID_OUT.store(true, Ordering::Release);
    wake();
}
