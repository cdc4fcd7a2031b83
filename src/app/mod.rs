//! The window, in three layers. Each imports only from those below it.
//!
//! - `shell` owns the presenters, moves between screens and talks to the device.
//! - `screens` has a presenter for each screen, which owns that screen's state, hands the markup
//!   numbers and enums, and leaves the words to it. One screen never imports another.
//! - `shared` has what presenters have in common, and the actions by which they reach one another.

/// Connects a Slint callback to a closure that gets the presenter first. The presenter is `Self`,
/// unless its type is given.
macro_rules! on {
    ($cx:expr, $global:ident.$callback:ident, |$this:ident: $ty:ident $(, $arg:ident)*| $body:expr) => {{
        let handle = $cx.handle.clone();
        slint::ComponentHandle::global::<$crate::app::ui::$global>(&$cx.window)
            .$callback(move |$($arg),*| handle.with(|$this: &mut $ty| $body));
    }};
    ($cx:expr, $global:ident.$callback:ident, |$this:ident $(, $arg:ident)*| $body:expr) => {
        on!($cx, $global.$callback, |$this: Self $(, $arg)*| $body)
    };
}

#[macro_use]
mod shared;
mod screens;
mod shell;

pub use pipseed_ui as ui;

pub use self::shared::context::NetOptions;
pub use self::shell::Pipseed;
#[cfg(not(any(target_os = "android", target_family = "wasm")))]
pub use self::shell::desktop::run;
