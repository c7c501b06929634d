//! Effects on the whole view: shakes, flashes and fades.

use sim::Num;
use sim::game::{Colour, FadeWay};

use super::fainter;
use crate::draw::{SUBPIXELS, subpixels};

/// More than three flashes a second can bring on a seizure.
const TICKS_BETWEEN_FLASHES: u32 = 20;
/// How long a fade that was left out takes to clear in a new place.
const ARRIVAL_TICKS: u32 = 14;
const STRONGEST_SHAKE: Num = Num::whole(1024);
/// The view is thrown these ways in turn, in hundredths, each nearly opposite the last.
const JOLTS: [[i32; 2]; 7] =
    [[100, -60], [-100, 80], [70, 100], [-80, -100], [100, 40], [-60, -100], [-100, 60]];
const TICKS_A_JOLT: u32 = 2;

/// How far something has got, in ticks.
#[derive(Debug, Clone, Copy, Default)]
struct Timer {
    age: u32,
    length: u32,
}

impl Timer {
    fn new(length: u32) -> Self {
        Self { age: 0, length }
    }

    fn left(self) -> u32 {
        self.length.saturating_sub(self.age)
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Screen {
    /// Jolts go by this, or a shake that began on every tick would stand still.
    clock: u32,
    /// With its first strength.
    shake: (Timer, i32),
    flash: Option<(Timer, Colour)>,
    fade: Option<(Timer, Colour, FadeWay)>,
}

impl Screen {
    pub(super) fn tick(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        let timers =
            [self.flash.as_mut().map(|it| &mut it.0), self.fade.as_mut().map(|it| &mut it.0)];
        for timer in timers.into_iter().flatten().chain([&mut self.shake.0]) {
            timer.age = timer.age.saturating_add(1);
        }
    }

    /// A weak one doesn't cut a strong one short.
    pub(super) fn start_shake(&mut self, ticks: u32, strength: Num) {
        let strength = subpixels(strength.max(-strength).min(STRONGEST_SHAKE));
        if strength >= self.shake_strength() {
            self.shake = (Timer::new(ticks), strength);
        }
    }

    fn shake_strength(&self) -> i32 {
        let (timer, strength) = self.shake;
        strength * timer.left() as i32 / timer.length.max(1) as i32
    }

    /// In whole pixels, so that pixel art stays crisp.
    pub(super) fn shake(&self) -> [i32; 2] {
        let (jolt, strength) = (self.clock / TICKS_A_JOLT, self.shake_strength());
        JOLTS[jolt as usize % JOLTS.len()].map(|part| {
            let length = strength * part.abs() / 100;
            (length + SUBPIXELS - 1) / SUBPIXELS * SUBPIXELS * part.signum()
        })
    }

    pub(super) fn start_flash(&mut self, colour: Colour, ticks: u32) {
        if self.flash.is_none_or(|(last, _)| last.age >= TICKS_BETWEEN_FLASHES) {
            self.flash = Some((Timer::new(ticks), colour));
        }
    }

    pub(super) fn flash(&self) -> Colour {
        self.flash.map_or([0; 4], |(timer, colour)| fainter(colour, timer.left(), timer.length))
    }

    pub(super) fn start_fade(&mut self, colour: Colour, ticks: u32, way: FadeWay) {
        let colour = match (self.fade, way) {
            // It goes on, and doesn't jump back to clear.
            (Some((_, old, FadeWay::Out)), FadeWay::Out) if old == colour => return,
            (Some((timer, _, FadeWay::Both)), FadeWay::Both) if timer.left() > 0 => return,
            (Some((_, _, FadeWay::Out)), FadeWay::In) => self.fade(),
            _ => colour,
        };
        self.fade = Some((Timer::new(ticks), colour, way));
    }

    /// One that has only just begun, with the step that left the last place, is seen in this one.
    pub(super) fn end_fade(&mut self) {
        match self.fade {
            Some((timer @ Timer { age: 0, .. }, colour, FadeWay::Out)) => {
                self.fade = Some((timer, colour, FadeWay::In));
            }
            Some((_, colour, FadeWay::Out)) => self.start_fade(colour, ARRIVAL_TICKS, FadeWay::In),
            _ => {}
        }
    }

    pub(super) fn fade(&self) -> Colour {
        let Some((timer, colour, way)) = self.fade else { return [0; 4] };
        let Timer { age, length } = timer;
        match way {
            FadeWay::Out if timer.left() == 0 => colour,
            FadeWay::Out => fainter(colour, age, length),
            FadeWay::In => fainter(colour, timer.left(), length),
            FadeWay::Both => fainter(colour, 2 * age.min(timer.left()), length),
        }
    }
}
