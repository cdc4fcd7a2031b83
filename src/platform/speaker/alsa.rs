//! ALSA, which PulseAudio and PipeWire also serve. It is loaded at run time, so that neither
//! building nor running needs it.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender, TryRecvError};

use libloading::Library;

/// How many samples are asked for at a time: 10 ms of them.
const BLOCK: usize = 480;
const PLAYBACK: c_int = 0;
const SIGNED_16_LITTLE_ENDIAN: c_int = 2;
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 50_000;

type Pcm = *mut c_void;
type Reporter =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// Left to itself, ALSA prints a page of complaints each time that it finds no device.
extern "C" fn say_nothing(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

struct Alsa {
    report_on_this_thread: unsafe extern "C" fn(Reporter) -> Option<Reporter>,
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    _library: Library,
}

// SAFETY: loading ALSA has no preconditions, each type is that of its headers, and the library
// is never unloaded, since a static holds it.
static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| unsafe {
    let library = Library::new("libasound.so.2").ok()?;
    Some(Alsa {
        report_on_this_thread: *library.get(b"snd_lib_error_set_local").ok()?,
        open: *library.get(b"snd_pcm_open").ok()?,
        set_params: *library.get(b"snd_pcm_set_params").ok()?,
        write: *library.get(b"snd_pcm_writei").ok()?,
        recover: *library.get(b"snd_pcm_recover").ok()?,
        close: *library.get(b"snd_pcm_close").ok()?,
        _library: library,
    })
});

/// An open device, which stays on one thread.
struct Device(&'static Alsa, Pcm);

impl Device {
    fn open(alsa: &'static Alsa, rate: u32) -> Option<Self> {
        // SAFETY: the reporter reads none of its arguments.
        unsafe { (alsa.report_on_this_thread)(say_nothing) };
        let mut pcm = ptr::null_mut();
        // SAFETY: both pointers outlive the call.
        let opened = unsafe { (alsa.open)(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0) } == 0;
        let device = opened.then(|| Self(alsa, pcm))?;
        // SAFETY: the device is open.
        let set = unsafe {
            (alsa.set_params)(
                pcm,
                SIGNED_16_LITTLE_ENDIAN,
                INTERLEAVED,
                1,
                rate,
                1,
                LATENCY_MICROSECONDS,
            )
        };
        (set == 0).then_some(device)
    }

    /// Waits until the device has room. False if it has gone for good.
    fn write(&self, samples: &[f32; BLOCK]) -> bool {
        let frames = samples.map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le());
        // SAFETY: the device is open, and was told that a frame is one `i16`.
        unsafe {
            let written = (self.0.write)(self.1, frames.as_ptr().cast(), BLOCK as c_ulong);
            written >= 0 || (self.0.recover)(self.1, written as c_int, 1) == 0
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.0.close)(self.1) };
    }
}

pub struct Speaker {
    /// Dropping this sender stops the thread.
    _line: Sender<()>,
}

impl Speaker {
    /// `None` if the system has no ALSA. With ALSA but no device, the speaker is silent.
    pub fn open(rate: u32, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Self> {
        let (alsa, (_line, wanted)) = (ALSA.as_ref()?, mpsc::channel());
        std::thread::spawn(move || {
            let Some(device) = Device::open(alsa, rate) else { return };
            let mut samples = [0.0; BLOCK];
            while wanted.try_recv() == Err(TryRecvError::Empty) && device.write(&samples) {
                fill(&mut samples);
            }
        });
        Some(Self { _line })
    }
}
