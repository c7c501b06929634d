//! A run as an animated GIF.

use anyhow::{Result, ensure};
use bitmap::GifWriter;
use crc32fast::hash;
use sim::World;
use sim::physics::TICKS_PER_SECOND;
use stage::Scene;

use crate::screenshot::Photographer;

/// Thirty frames a second. Browsers slow down a GIF that has many more.
const TICKS_A_FRAME: u64 = 2;
const LONGEST_MINUTES: u64 = 10;
const MOST_BYTES: usize = 256 << 20;
/// How long a dialog shows before it is answered.
const READING_TICKS: u64 = 90;
const TRAILER: u8 = b';';

/// Shows the run as a player sees it, with its sparks, effects and hit stops.
pub struct GifRecorder {
    scene: Scene,
    photographer: Photographer,
    has_ui: bool,
    writer: GifWriter,
    /// The ticks that have been shown, which include those for which the world was held.
    ticks: u64,
    /// The hundredths of a second that the frames so far take.
    hundredths: u64,
}

impl GifRecorder {
    /// The most ticks that a GIF may show.
    pub const MOST_TICKS: u64 = LONGEST_MINUTES * 60 * TICKS_PER_SECOND as u64;

    /// `has_ui` adds the HUD and any dialog.
    pub fn new(world: &World, has_ui: bool) -> Result<Self> {
        let photographer = Photographer::new(world.game(), has_ui);
        let writer = GifWriter::new(photographer.size().map(|side| side as u16))?;
        let scene = Scene::new(world);
        let mut recorder = Self { scene, photographer, has_ui, writer, ticks: 0, hundredths: 0 };
        recorder.show_dialog(world)?;
        Ok(recorder)
    }

    pub fn check_length(ticks: u64) -> Result<()> {
        ensure!(
            ticks <= Self::MOST_TICKS,
            "a GIF can show at most {LONGEST_MINUTES} minutes; stop sooner, with --ticks {} or fewer",
            Self::MOST_TICKS
        );
        Ok(())
    }

    /// Call this after each of the world's steps.
    pub fn follow(&mut self, world: &World, was_tick: bool) -> Result<()> {
        if was_tick {
            self.scene.tick();
        }
        self.scene.follow(world);
        if was_tick {
            self.show_a_tick(world)?;
        }
        while self.scene.holds_the_world() {
            self.scene.tick();
            self.show_a_tick(world)?;
        }
        self.show_dialog(world)?;
        Self::check_length(world.tick())
    }

    fn show_dialog(&mut self, world: &World) -> Result<()> {
        let is_shown = self.has_ui && world.prompt().is_some();
        for _ in 0..if is_shown { READING_TICKS } else { 0 } {
            self.scene.tick();
            self.show_a_tick(world)?;
        }
        Ok(())
    }

    fn show_a_tick(&mut self, world: &World) -> Result<()> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_A_FRAME) { self.add_frame(world) } else { Ok(()) }
    }

    /// It lasts as long as the ticks since the last one did.
    fn add_frame(&mut self, world: &World) -> Result<()> {
        let end = (100 * self.ticks).div_ceil(TICKS_PER_SECOND.into()).max(self.hundredths + 2);
        let picture = self.photographer.picture(&self.scene, world);
        self.writer.add(picture, (end - self.hundredths) as u16)?;
        self.hundredths = end;
        ensure!(
            self.writer.bytes_written() <= MOST_BYTES,
            "the GIF has passed the limit of {} MB at tick {}; stop sooner, with --ticks",
            MOST_BYTES >> 20,
            world.tick()
        );
        Ok(())
    }

    /// Its last frame is the world as it ends.
    pub fn finish(mut self, world: &World) -> Result<Vec<u8>> {
        if self.ticks == 0 || !self.ticks.is_multiple_of(TICKS_A_FRAME) {
            self.add_frame(world)?;
        }
        let gif = self.writer.finish()?;
        let frames = gif.strip_suffix(&[TRAILER]).unwrap_or(&gif);
        Ok([frames, &ending(frames)].concat())
    }
}

/// Whether this is what a [`GifRecorder`] made, and no editor has saved it since.
pub fn is_gif_of_a_run(bytes: &[u8]) -> bool {
    let Some(length) = bytes.len().checked_sub(ending(&[]).len()) else { return false };
    bytes[length..] == ending(&bytes[..length])
}

/// A comment with a checksum of all that comes before it, and then the end.
fn ending(frames: &[u8]) -> Vec<u8> {
    let text = format!("Broodling run {:08x}", hash(frames));
    [&[b'!', 0xFE, text.len() as u8], text.as_bytes(), &[0, TRAILER]].concat()
}
