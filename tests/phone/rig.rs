//! Stands in for Android: an activity's thread, its event loop and the system around it.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use i_slint_backend_testing::ElementHandle;
use pipseed::app::ui::AppWindow;
use pipseed::app::{NetOptions, Pipseed};
use pipseed::platform::phone::{Event, Metrics, Offscreen, Phone, Surface, System, Touch};
use pipseed::platform::{Device, TableNotice, TextPrompt};
use pipseed_store::Store;
use slint::{ComponentHandle, PhysicalSize, RenderingState, Rgba8Pixel, SharedPixelBuffer};

use crate::labels::Labelled;

pub const UPRIGHT: PhysicalSize = PhysicalSize::new(1080, 2400);
pub const NOTCHED: Metrics = Metrics {
    density: 2.625,
    insets: [128, 0, 63, 0],
    dark: true,
    high_contrast: false,
    reduced_motion: false,
    text_scale: 1.0,
};
pub const PLAY_AYO: &str = "Play Ayò Ọlọ́pọ́n";

pub type Picture = SharedPixelBuffer<Rgba8Pixel>;

#[derive(Default)]
pub struct MockSystem {
    pub clipboard: RefCell<Option<String>>,
    pub dark_bars: Cell<Option<bool>>,
    pub left: Cell<bool>,
    pub log: RefCell<Vec<String>>,
}

impl System for MockSystem {
    fn clipboard(&self) -> Option<String> {
        self.clipboard.borrow().clone()
    }

    fn set_clipboard(&self, text: &str) {
        self.clipboard.replace(Some(text.to_owned()));
    }

    fn suit_bars(&self, dark: bool) {
        self.dark_bars.set(Some(dark));
    }

    fn leave(&self) {
        self.left.set(true);
    }

    fn log(&self, problem: &str) {
        self.log.borrow_mut().push(problem.to_owned());
    }
}

/// Marks the app as on a phone. What the app asks of a device is tested in `tests/ui`.
struct Deaf;

impl Device for Deaf {
    fn share(&self, _: &str) {}
    fn keep_awake(&self, _: bool) {}
    fn vibrate(&self) {}
    fn hear_nearby(&self, _: bool) {}
    fn pick_file(&self, _: Option<&str>) {}
    fn ask_for_text(&self, _: TextPrompt) {}
    fn keep_table_open(&self, _: Option<TableNotice>) {}
    fn ask_to_notify(&self) {}
}

pub struct Rig {
    pub phone: Phone<Pipseed>,
    pub system: Rc<MockSystem>,
    pub frames: Rc<Cell<u32>>,
    woken: Receiver<()>,
    size: PhysicalSize,
}

/// Runs one activity on a thread of its own. As on a phone, the process has one at a time.
pub fn activity_in<T: Send>(folder: &Path, test: impl FnOnce(&mut Rig) -> T + Send) -> T {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    std::thread::scope(|scope| scope.spawn(|| test(&mut Rig::start(folder))).join().unwrap())
}

pub fn activity(test: impl FnOnce(&mut Rig) + Send) {
    activity_in(tempfile::tempdir().unwrap().path(), test);
}

/// An activity with a surface, or nothing where Mesa is missing.
pub fn drawn_activity(test: impl FnOnce(&mut Rig) + Send) {
    activity(|rig| match Offscreen(UPRIGHT).connect().map(drop) {
        Ok(()) => {
            rig.give_surface(UPRIGHT);
            test(rig);
        }
        Err(error) => pipseed_test_support::skip(format_args!("Mesa's EGL: {error}")),
    });
}

impl Rig {
    fn start(folder: &Path) -> Self {
        let (system, (wake, woken)) = (Rc::new(MockSystem::default()), mpsc::channel());
        let open = || Pipseed::open(Store::at(folder), NetOptions { port: 0, discover: false });
        let phone =
            Phone::start(system.clone(), move || _ = wake.send(()), || open().map(Box::new))
                .unwrap();
        phone.app().attach(Rc::new(Deaf));
        let frames = Rc::new(Cell::new(0));
        let counter = frames.clone();
        let counted = phone.app().window().window().set_rendering_notifier(move |state, _| {
            counter.update(|frames| {
                frames + u32::from(matches!(state, RenderingState::AfterRendering))
            });
        });
        counted.unwrap();
        let mut rig = Self { phone, system, frames, woken, size: UPRIGHT };
        for event in [
            Event::Metrics(NOTCHED),
            Event::Visible(true),
            Event::Resized(UPRIGHT),
            Event::Focused(true),
        ] {
            rig.send(event);
        }
        rig
    }

    pub fn send(&mut self, event: Event) {
        self.phone.handle(event);
        self.phone.step();
    }

    pub fn give_surface(&mut self, size: PhysicalSize) {
        self.size = size;
        self.phone.handle(Event::Surface(Some(Box::new(Offscreen(size)))));
        self.send(Event::Resized(size));
    }

    /// Runs the loop until `done` or the time is up. It sleeps as long as it is told, so a lost wake-up shows.
    fn run(&mut self, time: Duration, done: impl Fn(&Self, Option<Duration>) -> bool) -> bool {
        let deadline = Instant::now() + time;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let sleep = self.phone.step();
            if done(self, sleep) {
                return true;
            }
            _ = self.woken.recv_timeout(sleep.map_or(left, |sleep| sleep.min(left)));
        }
        false
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.run(Duration::from_millis(milliseconds), |_, _| false);
    }

    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let seen = self.run(Duration::from_secs(60), |rig, _| done(rig));
        assert!(seen, "never saw {what} among {:?}", self.labels());
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |rig| rig.shows(text));
    }

    /// Waits until the loop would sleep for good.
    pub fn settle(&mut self) {
        assert!(
            self.run(Duration::from_secs(60), |_, sleep| sleep.is_none()),
            "the loop never rests"
        );
    }

    /// The left, top, right and bottom of an element, in physical pixels.
    pub fn bounds(&self, element: &ElementHandle) -> [f32; 4] {
        let (at, size) = (element.absolute_position(), element.size());
        let density = self.phone.app().window().window().scale_factor();
        [at.x, at.y, at.x + size.width, at.y + size.height].map(|logical| logical * density)
    }

    pub fn centre(&self, label: &str) -> [f32; 2] {
        let [left, top, right, bottom] = self.bounds(&self.topmost(label));
        [left.midpoint(right), top.midpoint(bottom)]
    }

    pub fn touch(&mut self, touches: impl IntoIterator<Item = Touch>) {
        touches
            .into_iter()
            .for_each(|touch| self.phone.handle(Event::Touch(touch, Duration::ZERO)));
        self.phone.step();
    }

    /// A deliberate tap. The one beside the screen before it keeps it from being half of a double tap.
    pub fn tap(&mut self, label: &str) {
        let places = [[-2000.0; 2], self.centre(label)];
        self.touch(places.into_iter().flat_map(|at| [Touch::Down(at), Touch::Up(at)]));
    }

    /// Starts Ayò against the computer.
    pub fn start_ayo(&mut self) {
        self.tap(PLAY_AYO);
        self.tap("Start");
        self.wait_for("Your move");
    }

    /// Reads the surface once all is still, and leaves a copy in `target/tmp/phone`.
    pub fn photograph(&mut self, name: &str) -> Picture {
        self.settle();
        let picture = Offscreen(self.size).picture().unwrap();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("phone");
        std::fs::create_dir_all(&folder).unwrap();
        let file = std::fs::File::create(folder.join(name).with_extension("png")).unwrap();
        let mut encoder = png::Encoder::new(file, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header().unwrap().write_image_data(picture.as_bytes()).unwrap();
        picture
    }
}

impl Labelled for Rig {
    fn window(&self) -> &AppWindow {
        self.phone.app().window()
    }
}
