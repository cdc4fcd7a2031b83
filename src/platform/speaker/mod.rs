//! The sound device. It asks for one channel of samples until it is dropped.

#[cfg(target_os = "linux")]
mod alsa;

#[cfg(target_os = "linux")]
pub use alsa::Speaker;

/// How many samples are asked for at a time: 10 ms of them.
const BLOCK: usize = 480;

#[cfg(not(target_os = "linux"))]
pub struct Speaker {
    _device: tinyaudio::OutputDevice,
}

#[cfg(not(target_os = "linux"))]
impl Speaker {
    /// `None` if there is no device.
    pub fn open(rate: u32, fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Self> {
        let format = tinyaudio::OutputDeviceParameters {
            sample_rate: rate as usize,
            channels_count: 1,
            // DirectSound has no path for low latency, so it gets longer blocks.
            channel_sample_count: if cfg!(windows) { 4 * BLOCK } else { BLOCK },
        };
        tinyaudio::run_output_device(format, fill).ok().map(|_device| Self { _device })
    }
}
