//! The system's clipboard, which `slint` itself reaches only through a text field.

use i_slint_core::window::WindowInner;
use slint::ComponentHandle;
use slint::platform::{Clipboard, Platform};

use super::App;

impl App {
    pub(super) fn copy(&self, text: &str) {
        self.platform().set_clipboard_text(text, Clipboard::DefaultClipboard);
    }

    pub(super) fn paste(&self) -> String {
        self.platform().clipboard_text(Clipboard::DefaultClipboard).unwrap_or_default()
    }

    fn platform(&self) -> &dyn Platform {
        WindowInner::from_pub(self.window.window()).context().platform()
    }
}
