//! A host and a guest on two devices, either of which can lose its network.

use pipseed_test_support::namespace::{Namespace, or_skip};
use tempfile::TempDir;

use crate::process::{Process, StartIn};

pub struct Cabled {
    pub host: Process,
    pub guest: Process,
    /// The host's, then the guest's.
    pub devices: [Namespace; 2],
    _folder: TempDir,
}

impl Cabled {
    /// A game of Oware in which the guest has just been shown the host's `A`.
    pub fn at_guests_turn(flags: &str) -> Option<Self> {
        let devices = or_skip(|| {
            let (first, second) = (Namespace::new("host")?, Namespace::new("guest")?);
            first.wire("lan", "192.168.1.1/24", &second, "lan", "192.168.1.2/24")?;
            Ok([first, second])
        })?;
        let folder = tempfile::tempdir().unwrap();
        let start = |device: usize, args: String| {
            devices[device].start(&format!("{args} --json --no-discovery"), folder.path())
        };
        let mut host = start(0, format!("host oware {flags}"));
        let mut guest =
            start(1, format!("join {}", host.event("open")["invite"].as_str().unwrap()));
        host.write("A");
        guest.state_after(1);
        Some(Self { host, guest, devices, _folder: folder })
    }
}

pub fn plug_in(device: &Namespace, is_in: bool) {
    device.ip(if is_in { "link set lan up" } else { "link set lan down" }).unwrap();
}
