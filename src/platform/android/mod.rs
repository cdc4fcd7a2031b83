//! The activity: passes Android's events to a [`Phone`], and the app's wishes to Android.

mod activity;
mod documents;
mod input;
mod java;
mod logcat;
mod metrics;
mod signals;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use android_activity::ndk::native_window::NativeWindow;
use android_activity::{AndroidApp, MainEvent, PollEvent};
use slint::{PhysicalSize, PlatformError};
// Nothing names this crate, but the standard library's panics need its `_Unwind_*` functions.
use unwinding as _;

use self::activity::Activity;
use super::Device;
use super::phone::{Event, Gl, GlError, Phone, PhoneApp, Surface};

/// Defines the function that Android calls, on a new thread, for each activity.
/// `$open` gets the app's private folder and the device.
macro_rules! android_main {
    ($open:expr) => {
        // SAFETY: `android-activity` declares this symbol with this signature, and nothing else defines it.
        #[unsafe(no_mangle)]
        fn android_main(android: android_activity::AndroidApp) {
            $crate::platform::android::run(&android, $open);
        }
    };
}
pub(crate) use android_main;

/// Runs the app until the activity is destroyed.
pub fn run<A: PhoneApp>(
    android: &AndroidApp,
    open: impl FnOnce(PathBuf, Box<dyn Device>) -> Result<A, PlatformError>,
) {
    logcat::report_panics();
    activity::prepare_clipboard(android);
    let waker = android.create_waker();
    let open = || {
        open(android.internal_data_path().ok_or("no storage")?, Box::new(Activity::new(android)))
    };
    match Phone::start(Rc::new(Activity::new(android)), move || waker.wake(), open) {
        Ok(phone) => serve(android, phone),
        Err(error) => logcat::error(&format!("Pipseed cannot start: {error}")),
    }
}

fn serve(android: &AndroidApp, mut phone: Phone<impl PhoneApp>) {
    let (measurer, measured) = mpsc::channel();
    phone.handle(Event::Metrics(metrics::first_guess(android)));
    metrics::request(android, measurer.clone());
    let mut sleep = Some(Duration::ZERO);
    let mut destroyed = false;
    while !destroyed {
        android.poll_events(sleep, |event| {
            let PollEvent::Main(event) = event else { return };
            match event {
                MainEvent::InputAvailable => input::drain(android, |event| phone.handle(event)),
                MainEvent::InitWindow { .. } => {
                    phone.handle(Event::Surface(
                        android.native_window().map(|window| Box::new(window) as _),
                    ));
                    fit(android, &mut phone);
                }
                // The surface must be let go before this returns.
                MainEvent::TerminateWindow { .. } => phone.handle(Event::Surface(None)),
                MainEvent::WindowResized { .. } | MainEvent::ContentRectChanged { .. } => {
                    fit(android, &mut phone)
                }
                MainEvent::RedrawNeeded { .. } => {
                    fit(android, &mut phone);
                    phone.handle(Event::Redraw);
                }
                MainEvent::ConfigChanged { .. } => metrics::request(android, measurer.clone()),
                MainEvent::GainedFocus => phone.handle(Event::Focused(true)),
                MainEvent::LostFocus => phone.handle(Event::Focused(false)),
                // Not Pause and Resume: in split screen a paused app is still in view.
                MainEvent::Start => {
                    // Not every setting is part of the configuration.
                    metrics::request(android, measurer.clone());
                    phone.handle(Event::Visible(true));
                }
                MainEvent::Stop => phone.handle(Event::Visible(false)),
                // A new intent or a picker's answer is always followed by Resume.
                MainEvent::Resume { .. } => {
                    if let Some(link) = activity::take_link(android) {
                        phone.handle(Event::Link(link));
                    }
                    if let Some((access, file)) = documents::take_picked(android) {
                        phone.handle(Event::Picked(access, file));
                    }
                }
                MainEvent::Destroy => destroyed = true,
                _ => {}
            }
        });
        if signals::take_layout() {
            metrics::request(android, measurer.clone());
        }
        (0..signals::take_backs()).for_each(|_| phone.handle(Event::Back));
        measured.try_iter().for_each(|metrics| phone.handle(Event::Metrics(metrics)));
        sleep = phone.step();
    }
}

fn fit(android: &AndroidApp, phone: &mut Phone<impl PhoneApp>) {
    // A window that is going away gives a negative error code for its size.
    if let Some(window) = android.native_window()
        && let (Ok(width), Ok(height)) = (window.width().try_into(), window.height().try_into())
    {
        phone.handle(Event::Resized(PhysicalSize::new(width, height)));
    }
}

impl Surface for NativeWindow {
    fn connect(&self) -> Result<Gl, GlError> {
        Gl::on_window(self)
    }
}
