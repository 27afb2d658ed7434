//! ALSA's default device. The library is loaded when it is wanted, so building needs no part of it.

#![expect(unsafe_code, reason = "this is the door to a C library")]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use kim1_workbench::Speaker;
use libloading::Library;

const PLAYBACK: c_int = 0;
const S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const READ_WRITE_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

/// The library's functions, with the types that alsa/pcm.h and alsa/error.h give them.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    writei: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    delay: unsafe extern "C" fn(Pcm, *mut c_long) -> c_int,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    drain: unsafe extern "C" fn(Pcm) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    strerror: unsafe extern "C" fn(c_int) -> *const c_char,
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| Alsa::load().ok());

/// Takes the place of the handler that prints a screenful when there is no sound card.
extern "C" fn say_nothing(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
) {
}

impl Alsa {
    fn load() -> Result<Alsa, libloading::Error> {
        // SAFETY: the types are those of the headers, and the library is never unloaded. The
        // handler is called with further arguments, which C's conventions let it ignore.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            let set_handler: unsafe extern "C" fn(ErrorHandler) -> c_int =
                *library.get("snd_lib_error_set_handler")?;
            set_handler(say_nothing);
            Ok(Alsa {
                open: *library.get("snd_pcm_open")?,
                set_params: *library.get("snd_pcm_set_params")?,
                writei: *library.get("snd_pcm_writei")?,
                delay: *library.get("snd_pcm_delay")?,
                recover: *library.get("snd_pcm_recover")?,
                drain: *library.get("snd_pcm_drain")?,
                close: *library.get("snd_pcm_close")?,
                strerror: *library.get("snd_strerror")?,
                _library: library,
            })
        }
    }

    fn check(&self, code: c_int, complaint: &str) -> Result<()> {
        if code < 0 {
            // SAFETY: it gives a C string for any code.
            let why = unsafe { CStr::from_ptr((self.strerror)(code)) };
            bail!("{complaint} ({})", why.to_string_lossy());
        }
        Ok(())
    }
}

/// An open device that takes one channel of 16 bits.
pub(super) struct Device {
    /// Samples in a second.
    pub rate: u32,
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Device {
    pub(super) fn open(latency: Duration) -> Result<Device> {
        let alsa = ALSA
            .as_ref()
            .context("ALSA's libasound.so.2 is not installed")?;
        let mut pcm = ptr::null_mut();
        // SAFETY: both pointers are good for the call.
        let code = unsafe { (alsa.open)(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0) };
        alsa.check(code, "ALSA can't open a device")?;
        let rate = Speaker::RATE;
        let device = Device { rate, alsa, pcm };
        let (channels, resample, latency) = (1, 1, latency.as_micros() as c_uint);
        // SAFETY: the device is open.
        let code = unsafe {
            (alsa.set_params)(
                pcm,
                S16,
                READ_WRITE_INTERLEAVED,
                channels,
                rate,
                resample,
                latency,
            )
        };
        alsa.check(code, "the device can't be set up")?;
        Ok(device)
    }

    /// How many samples have yet to be heard, if it is playing.
    pub(super) fn queued(&mut self) -> Option<usize> {
        let mut samples = 0;
        // SAFETY: the device is open, and the pointer is good for the call.
        let code = unsafe { (self.alsa.delay)(self.pcm, &raw mut samples) };
        usize::try_from(samples)
            .ok()
            .filter(|&samples| code == 0 && samples > 0)
    }

    /// Waits until there is room.
    pub(super) fn write(&mut self, mut samples: &[i16]) -> Result<()> {
        let Device { alsa, pcm, .. } = *self;
        while !samples.is_empty() {
            // SAFETY: the device is open, and reads one sample for each of its frames.
            let written =
                unsafe { (alsa.writei)(pcm, samples.as_ptr().cast(), samples.len() as _) };
            if let Ok(written) = usize::try_from(written) {
                samples = &samples[written..];
            } else {
                // SAFETY: the device is open.
                let code = unsafe { (alsa.recover)(pcm, written as c_int, 1) };
                alsa.check(code, "the device has stopped")?;
            }
        }
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe {
            (self.alsa.drain)(self.pcm);
            (self.alsa.close)(self.pcm);
        }
    }
}
