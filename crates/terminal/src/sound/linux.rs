//! Sound on Linux: PulseAudio (which PipeWire also speaks), else ALSA. Both libraries are loaded
//! at run time, so building needs no headers and running needs neither.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use libloading::Library;

use super::{MixerHandle, SAMPLE_RATE};

/// About 12 ms.
const BLOCK: usize = 512;
const LATENCY_MILLISECONDS: u32 = 60;
const IS_BIG_ENDIAN: c_int = cfg!(target_endian = "big") as c_int;

type Handle = *mut c_void;
type Text = *const c_char;

pub(super) fn play(feed: MixerHandle) -> Option<()> {
    pulse(&feed).or_else(|| alsa(&feed))
}

/// Writes blocks until the speaker is dropped, or gives `None` once the device fails.
fn pump(feed: &MixerHandle, mut write: impl FnMut(&[i16; BLOCK]) -> bool) -> Option<()> {
    let mut samples = [0.0; BLOCK];
    while feed.with(|mixer| mixer.fill(&mut samples)).is_some() {
        let start = Instant::now();
        write(&samples.map(|sample| (sample * 32_767.0) as i16)).then_some(())?;
        // A dummy device never blocks, and would take a whole core.
        std::thread::sleep(Duration::from_millis(4).saturating_sub(start.elapsed()));
    }
    Some(())
}

/// The library stays loaded, since it may leave threads and destructors behind.
fn load(name: &str) -> Option<&'static Library> {
    // SAFETY: these system libraries ask nothing of whoever loads them.
    let library = unsafe { Library::new(name) }.ok()?;
    Some(Box::leak(Box::new(library)))
}

#[repr(C)]
struct PulseSampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

fn pulse(feed: &MixerHandle) -> Option<()> {
    const PLAYBACK: c_int = 1;
    const S16: c_int = 3 + IS_BIG_ENDIAN;
    type New = unsafe extern "C" fn(
        Text,
        Text,
        c_int,
        Text,
        Text,
        *const PulseSampleSpec,
        *const c_void,
        *const [u32; 5],
        *mut c_int,
    ) -> Handle;
    type Write = unsafe extern "C" fn(Handle, *const c_void, usize, *mut c_int) -> c_int;
    type Free = unsafe extern "C" fn(Handle);

    let library = load("libpulse-simple.so.0")?;
    let spec = PulseSampleSpec { format: S16, rate: SAMPLE_RATE, channels: 1 };
    // `pa_buffer_attr`: the second is the length to aim for, in bytes; the rest are left to it.
    let mut buffer = [u32::MAX; 5];
    buffer[1] = SAMPLE_RATE * LATENCY_MILLISECONDS / 1000 * 2;
    let (program, role) = (c"Broodling".as_ptr(), c"game".as_ptr());
    // SAFETY: the types are those of <pulse/simple.h>, every pointer outlives its call, and the
    // stream is used only between its making and its freeing.
    unsafe {
        let new = library.get::<New>(b"pa_simple_new\0").ok()?;
        let write = library.get::<Write>(b"pa_simple_write\0").ok()?;
        let free = library.get::<Free>(b"pa_simple_free\0").ok()?;
        let stream =
            new(null(), program, PLAYBACK, null(), role, &spec, null(), &buffer, null_mut());
        if stream.is_null() {
            return None;
        }
        let end =
            pump(feed, |block| write(stream, block.as_ptr().cast(), 2 * BLOCK, null_mut()) >= 0);
        free(stream);
        end
    }
}

fn alsa(feed: &MixerHandle) -> Option<()> {
    const PLAYBACK: c_int = 0;
    const S16: c_int = 2 + IS_BIG_ENDIAN;
    const INTERLEAVED: c_int = 3;
    type OnError = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);
    type SetOnError = unsafe extern "C" fn(OnError) -> *const c_void;
    type Open = unsafe extern "C" fn(*mut Handle, Text, c_int, c_int) -> c_int;
    type Configure =
        unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
    type Write = unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long;
    type Recover = unsafe extern "C" fn(Handle, c_int, c_int) -> c_int;
    type Close = unsafe extern "C" fn(Handle) -> c_int;
    /// ALSA would print its complaints over the game.
    extern "C" fn say_nothing(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}

    let library = load("libasound.so.2")?;
    // SAFETY: the types are those of <alsa/pcm.h> and <alsa/error.h>, every pointer outlives its
    // call, and the device is used only between its opening and its closing.
    unsafe {
        library.get::<SetOnError>(b"snd_lib_error_set_local\0").ok()?(say_nothing);
        let open = library.get::<Open>(b"snd_pcm_open\0").ok()?;
        let configure = library.get::<Configure>(b"snd_pcm_set_params\0").ok()?;
        let write = library.get::<Write>(b"snd_pcm_writei\0").ok()?;
        let recover = library.get::<Recover>(b"snd_pcm_recover\0").ok()?;
        let close = library.get::<Close>(b"snd_pcm_close\0").ok()?;
        let mut device = null_mut();
        if open(&mut device, c"default".as_ptr(), PLAYBACK, 0) < 0 {
            return None;
        }
        let latency = LATENCY_MILLISECONDS * 1000;
        let is_ready = configure(device, S16, INTERLEAVED, 1, SAMPLE_RATE, 1, latency) >= 0;
        let end = pump(feed, |block| {
            is_ready && {
                let written = write(device, block.as_ptr().cast(), BLOCK as c_ulong);
                written >= 0 || recover(device, written as c_int, 1) >= 0
            }
        });
        close(device);
        end
    }
}
