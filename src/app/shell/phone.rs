//! The app as a phone or a page runs it.

use slint::ComponentHandle;

use super::Pipseed;
use crate::app::ui::Theme;
use crate::platform::phone::PhoneApp;
use crate::platform::{DeviceEvent, SystemSettings};

#[cfg(target_os = "android")]
crate::platform::android::android_main!(|folder, device| {
    let app = Pipseed::open(pipseed_store::Store::at(folder), crate::app::NetOptions::default())?;
    app.attach(device);
    app.set_locales(sys_locale::get_locales());
    app.set_speaker(crate::sound::player());
    Ok(app)
});

#[cfg(target_family = "wasm")]
crate::platform::web::page_main!(|store, tab| {
    let app = Pipseed::open(store, crate::app::NetOptions::default())?;
    app.attach(tab.clone());
    app.attach_browser(tab.clone());
    app.set_locales(tab.locales());
    app.set_speaker(move |cue| tab.play(cue));
    Ok(app)
});

impl PhoneApp for Pipseed {
    fn set_system_settings(&self, system_settings: SystemSettings) {
        Self::set_system_settings(self, system_settings);
    }

    fn set_visible(&self, visible: bool) {
        Self::set_visible(self, visible);
    }

    fn receive(&self, event: DeviceEvent) {
        Self::receive(self, event);
    }

    fn back(&self) -> bool {
        Self::back(self)
    }

    fn is_dark(&self) -> bool {
        self.window().global::<Theme>().get_dark()
    }
}
