//! Slint drops a key, even Escape, if the focused control has gone or has scrolled out of sight.

use std::cell::Cell;

use slint::platform::WindowEvent;
use slint::{ComponentHandle, PlatformError};

use crate::app::ui::AppWindow;
use crate::platform::slint_private::{after_each_event, has_focus};

/// Gives each such key, and the focus, to the window itself.
pub fn redirect_unfocused_keys(window: &AppWindow) -> Result<(), PlatformError> {
    let (weak, resending) = (window.as_weak(), Cell::new(false));
    let after_event = move |event: &WindowEvent| {
        let (WindowEvent::KeyPressed { .. } | WindowEvent::KeyPressRepeated { .. }) = event else {
            return;
        };
        let Some(window) = weak.upgrade() else { return };
        let handled = window.get_key_handled();
        window.set_key_handled(false);
        // Tab finds a focus by itself.
        if !handled && !has_focus(&window) && !resending.replace(true) {
            window.invoke_focus_window();
            window.window().dispatch_event(event.clone());
            resending.set(false);
        }
    };
    after_each_event(window.window(), after_event)
}
