//! What a desktop can say about itself.

use std::path::Path;

use mundy::{ColorScheme, Interest, Preferences, Subscription};

use super::Surroundings;

/// Only Linux can tell: by the devices of an open driver, of NVIDIA's, and of WSL.
pub fn has_gpu() -> bool {
    let devices = ["/dev/dri/renderD128", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || devices.into_iter().any(|device| Path::new(device).exists())
}

/// Reports the system's settings, and each change to them, until the result is dropped.
pub fn watch(report: impl Fn(Surroundings) + Send + Sync + 'static) -> Subscription {
    // GNOME calls its light style the lack of a preference.
    let gnome = std::env::var("XDG_CURRENT_DESKTOP").is_ok_and(|desktop| desktop.contains("GNOME"));
    Preferences::subscribe(Interest::All, move |wishes| {
        report(Surroundings {
            dark: match wishes.color_scheme {
                ColorScheme::NoPreference => !gnome,
                scheme => scheme.is_dark(),
            },
            high_contrast: wishes.contrast.is_more() || wishes.contrast.is_custom(),
            reduced_motion: wishes.reduced_motion.is_reduce(),
            ..Surroundings::default()
        });
    })
}
