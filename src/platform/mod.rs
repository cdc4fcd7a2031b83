//! What differs from one kind of device to another.

#[cfg(all(feature = "app", target_os = "android"))]
pub mod android;
#[cfg(all(
    feature = "app",
    any(target_os = "android", all(target_os = "linux", feature = "internals"))
))]
pub mod phone;

use std::path::PathBuf;

use directories::ProjectDirs;

/// What only a phone can do.
#[cfg(feature = "app")]
pub trait Device {
    /// Offers text to the system's share sheet.
    fn share(&self, text: &str);
    fn keep_awake(&self, on: bool);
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

/// Where games and settings are kept: `PIPSEED_DATA_DIR`, or else the system's place for it.
pub fn data_dir() -> PathBuf {
    let chosen = std::env::var_os("PIPSEED_DATA_DIR").filter(|dir| !dir.is_empty());
    let usual = || ProjectDirs::from("", "", "Pipseed").map(|dirs| dirs.data_dir().to_owned());
    // With no home folder at all, the working directory is the only place left.
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| PathBuf::from("pipseed-data"))
}

/// Only Linux can tell: by the devices of an open driver, of NVIDIA's, and of WSL.
#[cfg(feature = "app")]
pub fn has_gpu() -> bool {
    let devices = ["/dev/dri/renderD128", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux")
        || devices.into_iter().any(|device| std::path::Path::new(device).exists())
}
