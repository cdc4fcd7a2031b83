//! The real window, on an X server of the test's own.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use pipseed_test_support::{TIMEOUT, skip};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, MapState};

use crate::process::Process;

const APP: &str = env!("CARGO_BIN_EXE_pipseed");

/// The server, and the name of its display.
fn x_server(flags: &[&str]) -> Option<(Process, String)> {
    if Command::new("Xvfb").arg("-help").output().is_err() {
        skip("Xvfb");
        return None;
    }
    let mut command = Command::new("Xvfb");
    let mut server =
        Process::run(command.args(["-displayfd", "1", "-nolisten", "tcp"]).args(flags));
    let display = format!(":{}", server.line().unwrap());
    Some((server, display))
}

fn open(command: &mut Command, display: &str, folder: &Path) -> Process {
    Process::run(
        command
            .env_remove("WAYLAND_DISPLAY")
            .env("DISPLAY", display)
            .env("PIPSEED_NO_DISCOVERY", "1")
            .env("PIPSEED_DATA_DIR", folder),
    )
}

fn comes_true(condition: impl Fn() -> bool) -> bool {
    let deadline = Instant::now() + TIMEOUT;
    while !condition() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(10));
    }
    condition()
}

#[test]
fn sigterm_closes_the_window_in_good_order_so_that_the_last_save_is_tried() {
    let Some((mut server, display)) = x_server(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("game.ogn");
    fs::write(&record, "A b").unwrap();
    let mut app = open(Command::new(APP).arg(record), &display, folder.path());
    // The import is saved from inside the event loop.
    comes_true(|| folder.path().join("games").exists());
    let (status, messages) = app.terminate();
    server.terminate();
    assert_eq!(status, Some(0), "{messages}");
}

#[test]
fn with_a_gpu_but_no_working_opengl_the_window_opens_and_sigterm_closes_it() {
    let with_a_gpu = |program| {
        let script = "mount -t tmpfs none /dev && touch /dev/dxg && exec \"$0\"";
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", script, program]);
        command
    };
    if !with_a_gpu("true").status().is_ok_and(|status| status.success()) {
        return skip("mount namespaces");
    }
    let Some((mut server, display)) = x_server(&["-extension", "GLX"]) else { return };
    let (x, screen) = x11rb::connect(Some(&display)).unwrap();
    let is_shown = |&window: &u32| {
        let attributes = x.get_window_attributes(window).unwrap().reply();
        attributes.is_ok_and(|it| it.map_state == MapState::VIEWABLE)
    };
    let (root, folder) = (x.setup().roots[screen].root, tempfile::tempdir().unwrap());
    let mut command = with_a_gpu(APP);
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path().join("no-driver.json"));
    let mut app = open(&mut command, &display, folder.path());
    let opened =
        comes_true(|| x.query_tree(root).unwrap().reply().unwrap().children.iter().any(is_shown));
    let (status, messages) = app.terminate();
    server.terminate();
    assert!(opened && status == Some(0), "{status:?}: {messages}");
}
