//! What differs from one kind of device to another.

#[cfg(all(feature = "app", target_os = "android"))]
pub mod android;
#[cfg(all(feature = "app", not(target_os = "android")))]
pub mod desktop;
#[cfg(all(
    feature = "app",
    any(target_os = "android", all(target_os = "linux", feature = "internals"))
))]
pub mod phone;
#[cfg(feature = "app")]
pub mod speaker;

use std::path::PathBuf;

use directories::ProjectDirs;

/// The system's settings, and the edges of the window that it covers.
#[cfg(feature = "app")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surroundings {
    /// Top, right, bottom and left, in logical pixels.
    pub insets: [f32; 4],
    pub dark: bool,
    pub high_contrast: bool,
    pub reduced_motion: bool,
    pub text_scale: f32,
}

#[cfg(feature = "app")]
impl Default for Surroundings {
    fn default() -> Self {
        Self {
            insets: [0.0; 4],
            dark: true,
            high_contrast: false,
            reduced_motion: false,
            text_scale: 1.0,
        }
    }
}

/// What only a phone can do.
#[cfg(feature = "app")]
pub trait Device {
    /// Offers text to the system's share sheet.
    fn share(&self, text: &str);
    fn keep_awake(&self, on: bool);
    /// A light tick, if the system's settings allow one.
    fn vibrate(&self);
    /// A phone drops multicast, and with it the tables nearby, unless it is asked not to.
    fn hear_nearby(&self, on: bool);
    /// Opens the system's picker: for a file to read, or for where to save one under this name.
    fn pick_file(&self, new_name: Option<&str>);
}

/// What a file was picked for.
#[cfg(feature = "app")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(any(target_os = "android", feature = "internals")),
    expect(dead_code, reason = "only a phone picks files this way")
)]
pub enum Access {
    Read,
    Write,
}

/// Makes this thread give way to the window's when the two share a core.
#[cfg(feature = "app")]
pub fn give_way() {
    // Only under Linux is niceness a thread's own, and not the whole program's.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    let _ = rustix::process::nice(10);
}

#[cfg(feature = "app")]
pub fn in_background(job: impl FnOnce() + Send + 'static) {
    std::thread::spawn(|| {
        give_way();
        job();
    });
}

/// Where games and settings are kept: `PIPSEED_DATA_DIR`, or else the system's place for it.
pub fn data_dir() -> PathBuf {
    let chosen = std::env::var_os("PIPSEED_DATA_DIR").filter(|dir| !dir.is_empty());
    let usual = || ProjectDirs::from("", "", "Pipseed").map(|dirs| dirs.data_dir().to_owned());
    // With no home folder at all, the working directory is the only place left.
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| PathBuf::from("pipseed-data"))
}
