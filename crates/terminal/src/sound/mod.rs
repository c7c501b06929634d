//! Sound output. A machine without any is silent, not broken.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(any(target_os = "macos", windows), path = "cpal.rs")]
#[cfg(any(target_os = "linux", target_os = "macos", windows))]
mod device;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use synth::{Mixer, Music, Sound};

const SAMPLE_RATE: u32 = 44_100;

/// Plays music and effects in the background until it is dropped.
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    music: Mutex<Option<Music>>,
    is_muted: bool,
    has_started: bool,
}

impl Speaker {
    /// Returns at once. No device is touched while it is muted, or with `BROODLING_SOUND=off`.
    pub fn open(muted: bool) -> Self {
        let mixer = Arc::new(Mutex::new(Mixer::new(SAMPLE_RATE)));
        let mut speaker =
            Self { mixer, music: Mutex::new(None), is_muted: true, has_started: false };
        speaker.set_muted(muted);
        speaker
    }

    /// `volume` is from 0 to 1.
    pub fn play(&self, effect: &Sound, volume: f32) {
        if !self.is_muted {
            locked(&self.mixer).play(effect, volume);
        }
    }

    /// Loops a sound, or stops the music. Music that is playing already carries on.
    pub fn music(&self, music: Option<&Music>) {
        *locked(&self.music) = music.cloned();
        locked(&self.mixer).music(music.filter(|_| !self.is_muted));
    }

    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    pub fn set_muted(&mut self, muted: bool) {
        self.is_muted = muted;
        locked(&self.mixer).music(locked(&self.music).as_ref().filter(|_| !muted));
        if !muted && !self.has_started && crate::variable("BROODLING_SOUND") != "off" {
            self.has_started = true;
            let feed = MixerHandle(Arc::downgrade(&self.mixer));
            // Finding a device can take a while, and not finding one is no error.
            #[cfg(any(target_os = "linux", target_os = "macos", windows))]
            let _ = std::thread::Builder::new().spawn(move || device::play(feed));
        }
    }
}

/// A device's end of the mixer.
#[derive(Clone)]
struct MixerHandle(Weak<Mutex<Mixer>>);

impl MixerHandle {
    /// Gives nothing once the speaker is dropped.
    fn with<T>(&self, action: impl FnOnce(&mut Mixer) -> T) -> Option<T> {
        self.0.upgrade().map(|mixer| action(&mut locked(&mixer)))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
