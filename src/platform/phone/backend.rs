//! Slint's view of the phone.

use std::rc::{Rc, Weak};

use slint::PlatformError;
use slint::platform::{Clipboard, EventLoopProxy, Platform, SetPlatformError, WindowAdapter};

use super::screen::Screen;
use super::{System, jobs};

/// Slint holds the back end until the thread ends, after the activity has gone, so it must own
/// nothing.
struct Backend {
    screen: Weak<Screen>,
    system: Weak<dyn System>,
}

pub fn install(screen: &Rc<Screen>, system: &Rc<dyn System>) -> Result<(), SetPlatformError> {
    slint::platform::set_platform(Box::new(Backend {
        screen: Rc::downgrade(screen),
        system: Rc::downgrade(system),
    }))
}

impl Backend {
    fn keeper_of(&self, clipboard: Clipboard) -> Option<Rc<dyn System>> {
        self.system.upgrade().filter(|_| clipboard == Clipboard::DefaultClipboard)
    }
}

impl Platform for Backend {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.screen.upgrade().ok_or("the activity has ended")?)
    }

    fn new_event_loop_proxy(&self) -> Option<Box<dyn EventLoopProxy>> {
        jobs::first_proxy()
    }

    fn set_clipboard_text(&self, text: &str, clipboard: Clipboard) {
        if let Some(system) = self.keeper_of(clipboard) {
            system.set_clipboard(text);
        }
    }

    fn clipboard_text(&self, clipboard: Clipboard) -> Option<String> {
        self.keeper_of(clipboard)?.clipboard()
    }
}
