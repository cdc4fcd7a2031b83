//! An X server of our own, its pointer and its pixels.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ConnectionExt as _, ImageFormat, MOTION_NOTIFY_EVENT,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

/// With no window manager, every window opens at the top left corner.
pub struct Server {
    process: Child,
    pub name: String,
}

impl Server {
    pub fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 2200x1600x24 -noreset -nolisten tcp".split(' '));
        let mut process =
            xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed");
        let number = BufReader::new(process.stdout.take().unwrap()).lines().next();
        Self { name: format!(":{}", number.unwrap().unwrap()), process }
    }

    /// This program again, in another role.
    pub fn on_one_core(&self, role: &str, data: &Path) -> Command {
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", "0"]).arg(env::current_exe().unwrap());
        command.env(crate::ROLE, role).env_remove("WAYLAND_DISPLAY");
        command.env("DISPLAY", &self.name).env("SLINT_BACKEND", "winit-software");
        command.env("PIPSEED_DATA_DIR", data).env("PIPSEED_NO_DISCOVERY", "1");
        command
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub struct Display(RustConnection);

impl Display {
    /// `None` names the display of this process.
    pub fn connect(name: Option<&str>) -> Self {
        Self(x11rb::connect(name).unwrap().0)
    }

    pub fn is_black(&self, x: i16, y: i16) -> bool {
        let image = self.0.get_image(ImageFormat::Z_PIXMAP, self.root(), x, y, 1, 1, !0);
        image.unwrap().reply().unwrap().data[..3] == [0; 3]
    }

    pub fn point_at(&self, x: i16, y: i16) {
        self.fake(MOTION_NOTIFY_EVENT, 0, x, y);
    }

    pub fn press(&self) {
        self.fake(BUTTON_PRESS_EVENT, 1, 0, 0);
    }

    pub fn release(&self) {
        self.fake(BUTTON_RELEASE_EVENT, 1, 0, 0);
    }

    fn fake(&self, event: u8, button: u8, x: i16, y: i16) {
        self.0.xtest_fake_input(event, button, 0, self.root(), x, y, 0).unwrap();
        self.0.flush().unwrap();
    }

    fn root(&self) -> u32 {
        self.0.setup().roots[0].root
    }
}
