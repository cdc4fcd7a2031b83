//! The app as a phone runs it.

use std::fs::File;
use std::io;

use slint::ComponentHandle;

use super::ui::Theme;
use super::{Pipseed, Surroundings};
use crate::platform::Access;
use crate::platform::phone::PhoneApp;

#[cfg(target_os = "android")]
crate::platform::android::android_main!(|folder, device| {
    let app = Pipseed::open(crate::store::Store::at(folder), super::NetOptions::default())?;
    app.attach(device);
    Ok(app)
});

impl PhoneApp for Pipseed {
    fn set_surroundings(&self, insets: [f32; 4], dark: bool, text_scale: f32) {
        Self::set_surroundings(self, Surroundings { insets, dark, text_scale });
    }

    fn set_visible(&self, visible: bool) {
        Self::set_visible(self, visible);
    }

    fn open_link(&self, link: &str) {
        Self::open_link(self, link);
    }

    fn file_picked(&self, access: Access, file: io::Result<File>) {
        Self::file_picked(self, access, file);
    }

    fn back(&self) -> bool {
        Self::back(self)
    }

    fn is_dark(&self) -> bool {
        self.window().global::<Theme>().get_dark()
    }
}
