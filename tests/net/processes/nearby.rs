//! Discovery, between two network namespaces that are joined only to each other.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::process::{CLI, Process};

fn ip(args: &str) -> Result<String, String> {
    let output =
        Command::new("ip").args(args.split(' ')).output().map_err(|e| format!("ip: {e}"))?;
    let complaint = || format!("ip {args}: {}", String::from_utf8_lossy(&output.stderr).trim());
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into())
        .ok_or_else(complaint)
}

/// Deleted when dropped.
struct Namespace(String);

impl Namespace {
    fn new(role: &str) -> Result<Self, String> {
        let name = format!("pipseed-test-{}-{role}", std::process::id());
        ip(&format!("netns add {name}")).map(|_| Self(name))
    }

    fn ip(&self, args: &str) -> Result<String, String> {
        ip(&format!("-n {} {args}", self.0))
    }

    fn start(&self, args: &str, folder: &Path) -> Process {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.0, CLI]).env_remove("PIPSEED_NO_DISCOVERY");
        Process::spawn(&mut command, args, &folder.join(&self.0))
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        _ = ip(&format!("netns delete {}", self.0));
    }
}

fn two_devices() -> Result<[Namespace; 2], String> {
    let devices = [Namespace::new("host")?, Namespace::new("guest")?];
    devices[0].ip(&format!("link add lan type veth peer name lan netns {}", devices[1].0))?;
    for (number, device) in (1..).zip(&devices) {
        device.ip(&format!("address add 192.0.2.{number}/24 dev lan"))?;
        device.ip("link set lan up")?;
        device.ip("link set lo up")?;
    }
    // The kernel takes up to a second to call a new link ready, and mDNS passes over it until then.
    let ready = |device: &Namespace| device.ip("link show lan").unwrap().contains("state UP");
    let mut looks = (0..600).inspect(|_| std::thread::sleep(Duration::from_millis(50)));
    assert!(looks.any(|_| devices.iter().all(ready)));
    Ok(devices)
}

#[test]
fn a_table_is_found_nearby_and_found_again_when_either_address_changes() {
    let [at_host, at_guest] = match two_devices() {
        Ok(devices) => devices,
        Err(why) => return eprintln!("skipped: network namespaces need root and iproute2 ({why})"),
    };
    let folder = tempfile::tempdir().unwrap();
    let mut host = at_host.start("host block --target 30 --json --name Adé", folder.path());
    let code = host.event("open")["code"].as_str().unwrap().to_owned();
    let join = format!("join --nearby --code {code} --bot random --json");
    let mut guest = at_guest.start(&join, folder.path());
    guest.event("state");

    let mut changes = [(&at_guest, 2), (&at_host, 1)].into_iter();
    loop {
        let state = host.event("state");
        if state["turn"].is_null() {
            break;
        }
        let Some(mv) = state["legal"][0].as_str() else { continue };
        if let Some((device, number)) = changes.next() {
            device.ip(&format!("address delete 192.0.2.{number}/24 dev lan")).unwrap();
            device.ip(&format!("address add 192.0.2.1{number}/24 dev lan")).unwrap();
        }
        host.write(mv);
    }
    assert_eq!(changes.len(), 0);
    let (status, messages) = guest.end();
    assert_eq!(status, Some(0));
    assert!(messages.contains("Found Block, hosted by Adé at 192.0.2.1\n"), "{messages}");
    assert!(messages.contains("Reconnecting"), "{messages}");
    assert_eq!(guest.events("over"), [host.result()]);
}
