//! The app and an empty window, watched from outside as they start and rest.

use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use slint::ComponentHandle;

use crate::SAVED_GAMES;
use crate::display::{Display, Server};
use crate::figures::{REST, percentile, processor_time, report, report_rest};

const STARTS: usize = 15;
/// Near the last corner to be drawn of a window of the first size.
const CORNER: (i16, i16) = (1095, 715);

slint::slint! {
    export component Empty inherits Window {
        preferred-width: 1100px;
        preferred-height: 720px;
        background: #201810;
    }
}

pub fn empty_window() {
    Empty::new().unwrap().run().unwrap();
}

struct Shown<'a> {
    display: &'a Display,
    process: Child,
    took: Duration,
}

impl<'a> Shown<'a> {
    fn start(command: &mut Command, display: &'a Display) -> Self {
        let began = Instant::now();
        let mut process = command.spawn().unwrap();
        while display.is_black(CORNER.0, CORNER.1) {
            assert!(process.try_wait().unwrap().is_none(), "{command:?} ended");
            sleep(Duration::from_micros(500));
        }
        Self { display, process, took: began.elapsed() }
    }

    fn rest(&self, what: &str) {
        sleep(Duration::from_secs(1));
        let before = processor_time(self.process.id());
        sleep(REST);
        report_rest(what, self.process.id(), before);
    }
}

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
        while !self.display.is_black(CORNER.0, CORNER.1) {
            sleep(Duration::from_millis(5));
        }
    }
}

pub fn measure(server: &Server, data: &Path) {
    let display = Display::connect(Some(&server.name));
    let [mut app, mut empty] = ["app", "empty"].map(|role| server.on_one_core(role, data));

    let start = |command: &mut Command| Shown::start(command, &display).took;
    let (ours, floor): (Vec<_>, Vec<_>) =
        (0..STARTS).map(|_| (start(&mut app), start(&mut empty))).unzip();
    report(&format!("start with {SAVED_GAMES} saved games"), &ours);
    report("start of an empty window", &floor);
    println!(
        "the first over the second: {:.2}",
        percentile(&ours, 50).div_duration_f64(percentile(&floor, 50))
    );
    Shown::start(&mut app, &display).rest("at home");
    Shown::start(&mut empty, &display).rest("in an empty window");
}
