//! A pet's picture: its creature's own sprite, with its stage, form and mood drawn on top.

use super::{Form, LifeStage, Mood};
use crate::looks::blend;
use crate::{Chance, Dice, Growth, Looks, Pose, Sprite};

type Rgb = [u8; 3];
type Point = (i32, i32);
/// Rows of letters from [`ink`]. Any other character leaves the pixel alone.
type Stamp = &'static [&'static str];

const SIZE: i32 = Portrait::SIZE as i32;
const DARK: Rgb = [43, 29, 58];
const WHITE: Rgb = [255, 250, 236];

const HEART: Stamp = &[".r.r.", "rwrrr", "rrrrr", ".rrr.", "..r.."];
const TEAR: Stamp = &[".b", "bw", "bb"];
const CLOUD: Stamp = &["..sss...", ".sssss s", "ssssssss", "", ".b..b..b"];
const APPLE: Stamp = &["...#e.", ".rr#r.", "rwrrrr", "rrrrrr", "rrrrrr", ".rrrr."];
const ALARM: Stamp = &["rr", "rr", "rr", "rr", "", "rr"];
const SKULL: Stamp = &[".vvvvv.", "vvvvvvv", "vwwvwwv", "vwwvwwv", "vvvvvvv", ".v.v.v."];
const SNORE: Stamp = &["####", "..#.", ".#..", "####"];
const HALO: Stamp = &[".gggggg.", "g......g", ".gggggg."];
const CROWN: Stamp = &["g..g..g", "gg.g.gg", "gggrggg", "ggggggg"];
const SPARKLE: Stamp = &[".g.", "gwg", ".g."];
const SCARF: Stamp = &["rrrrrrrrr", ".rrwrrwr.", ".rr......"];
const PLASTER: Stamp = &["t.t", ".w.", "t.t"];
const CANE: Stamp = &[".nn.", "n..n", "...n", "...n", "...n", "...n", "...n", "...n", "...n"];

fn ink(letter: char) -> Option<Rgb> {
    Some(match letter {
        '#' => DARK,
        'w' => WHITE,
        'r' => [226, 58, 84],
        'b' => [58, 150, 240],
        'e' => [60, 160, 80],
        'g' => [244, 178, 26],
        'n' => [124, 76, 44],
        's' => [110, 116, 140],
        't' => [240, 200, 150],
        'v' => [112, 60, 160],
        _ => return None,
    })
}

/// Everything that a pet's picture depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Portrait {
    pub looks: Looks,
    pub stage: LifeStage,
    pub form: Option<Form>,
    pub mood: Mood,
}

impl Portrait {
    /// A frame has room around the creature for what its mood adds.
    pub const SIZE: usize = Looks::SIZE + 8;

    /// The frames of its animation, to be shown in a loop.
    pub fn frames(&self) -> [Sprite; 4] {
        [0, 1, 2, 3].map(|phase| {
            let mut frame = PortraitFrame::blank();
            match growth(self.stage) {
                None => frame.egg(self.looks),
                Some(growth) => {
                    frame.creature(&self.looks.sprite(growth, self.pose(phase), Looks::SIZE));
                }
            }
            self.colour(&mut frame);
            self.dress(&mut frame, phase);
            self.emote(&mut frame, phase);
            frame.0
        })
    }

    fn pose(&self, phase: i32) -> Pose {
        match (self.mood, phase) {
            (Mood::Asleep | Mood::Dead, _) | (Mood::Sick | Mood::Sad, 2 | 3) => Pose::Asleep,
            (Mood::Happy | Mood::Starving, 1 | 3) | (Mood::Hungry, 3) => Pose::Step,
            _ => Pose::Stand,
        }
    }

    fn colour(&self, frame: &mut PortraitFrame) {
        if self.stage == LifeStage::Elder {
            frame.tint([214, 214, 222], 28);
        }
        if self.form == Some(Form::Scruffy) {
            frame.tint([112, 88, 64], 22);
        }
        match self.mood {
            Mood::Sick => frame.tint([132, 170, 70], 42),
            Mood::Starving => frame.tint([176, 170, 176], 35),
            Mood::Dead => frame.tint([222, 232, 255], 58),
            _ => {}
        }
    }

    fn dress(&self, frame: &mut PortraitFrame, phase: i32) {
        let (x, y) = frame.face();
        match self.form {
            Some(Form::Radiant) => {
                frame.stamp(CROWN, (x - 3, frame.crest() - 3));
                frame.stamp(SPARKLE, [(1, 12), (28, 20), (2, 23), (27, 13)][phase as usize]);
            }
            Some(Form::Sturdy) => frame.stamp(SCARF, (x - 4, y + 5)),
            Some(Form::Scruffy) => frame.stamp(PLASTER, (x - 7, y - 3)),
            None => {}
        }
        if self.stage == LifeStage::Elder {
            frame.stamp(CANE, (SIZE - 6, SIZE - CANE.len() as i32));
        }
    }

    fn emote(&self, frame: &mut PortraitFrame, phase: i32) {
        let (x, y) = frame.face();
        let (top, bob) = (frame.crest(), phase % 2);
        let beside = (23, (top - 6).max(1) - bob);
        match self.mood {
            Mood::Happy if self.stage != LifeStage::Egg && phase >= 2 => frame.stamp(HEART, beside),
            Mood::Happy => {}
            Mood::Sad => {
                frame.stamp(CLOUD, (2 + bob, beside.1 + bob));
                frame.stamp(TEAR, (x + 3, y + 1 + phase));
            }
            Mood::Hungry => frame.stamp(APPLE, beside),
            Mood::Starving => {
                frame.stamp(APPLE, beside);
                frame.stamp(ALARM, (beside.0 + 7, beside.1));
                frame.stamp(TEAR, (x - 7, y - 4 + phase));
            }
            Mood::Sick => frame.stamp(SKULL, beside),
            Mood::Asleep => frame.stamp(SNORE, (24 + phase, (top - 2).max(6) - phase * 2)),
            Mood::Dead => frame.stamp(HALO, (x - 4, (top - 4).max(1) - bob)),
        }
    }
}

fn growth(stage: LifeStage) -> Option<Growth> {
    match stage {
        LifeStage::Egg => None,
        LifeStage::Baby => Some(Growth::Baby),
        LifeStage::Child => Some(Growth::Young),
        LifeStage::Teen => Some(Growth::Grown),
        LifeStage::Adult | LifeStage::Elder => Some(Growth::Mighty),
    }
}

struct PortraitFrame(Sprite);

impl PortraitFrame {
    fn blank() -> Self {
        let size = Portrait::SIZE;
        Self(Sprite { size, pixels: vec![[0; 4]; size * size], face: (size / 2, size * 2 / 3) })
    }

    fn face(&self) -> Point {
        (self.0.face.0 as i32, self.0.face.1 as i32)
    }

    /// The highest row that is drawn above the face.
    fn crest(&self) -> i32 {
        let is_drawn = |row: &[[u8; 4]]| row[self.0.face.0][3] > 0;
        self.0.pixels.chunks(self.0.size).position(is_drawn).unwrap_or(0) as i32
    }

    fn dot(&mut self, (x, y): Point, [red, green, blue]: Rgb) {
        if (0..SIZE).contains(&x) && (0..SIZE).contains(&y) {
            self.0.pixels[(y * SIZE + x) as usize] = [red, green, blue, 255];
        }
    }

    fn stamp(&mut self, stamp: Stamp, (left, top): Point) {
        for (y, row) in (top..).zip(stamp) {
            for (x, letter) in (left..).zip(row.chars()) {
                if let Some(colour) = ink(letter) {
                    self.dot((x, y), colour);
                }
            }
        }
    }

    /// Leaves outlines and eyes dark, so that the shape still reads.
    fn tint(&mut self, towards: Rgb, percent: u32) {
        for [colour @ .., _] in &mut self.0.pixels {
            if colour.iter().any(|channel| *channel > 90) {
                *colour = blend(*colour, towards, percent);
            }
        }
    }

    fn creature(&mut self, sprite: &Sprite) {
        let (left, top) = ((self.0.size - sprite.size) / 2, self.0.size - sprite.size);
        let rows = self.0.pixels.chunks_mut(self.0.size).skip(top);
        for (row, pixels) in rows.zip(sprite.pixels.chunks(sprite.size)) {
            row[left..left + sprite.size].copy_from_slice(pixels);
        }
        self.0.face = (left + sprite.face.0, top + sprite.face.1);
    }

    /// The shell hints at the creature inside by wearing its two colours.
    fn egg(&mut self, looks: Looks) {
        let [coat, trim] = looks.colours();
        let mut dice = Chance::new(looks.0.into());
        let pattern = dice.roll(0, 4);
        let (shift, rise) = (dice.roll(0, 5) as i32, dice.roll(0, 4) as i32);
        for (x, y) in (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| (x, y))) {
            let covers = |dx, dy| is_in_shell((x + dx, y + dy));
            if !covers(0, 0) {
                continue;
            }
            let paint = match shell_mark(pattern, (x + shift, y + rise)) {
                0 => blend(coat, WHITE, 70),
                1 => coat,
                _ => trim,
            };
            let colour = if !(covers(1, 0) && covers(-1, 0) && covers(0, 1) && covers(0, -1)) {
                blend(coat, DARK, 80)
            } else if !(covers(3, 1) && covers(1, 3)) {
                blend(paint, DARK, 24)
            } else {
                paint
            };
            self.dot((x, y), colour);
        }
        self.stamp(&[".ww", "ww.", "w.."], (12, 14));
    }
}

/// An oval whose upper half is the longer, measured in half pixels.
fn is_in_shell((x, y): Point) -> bool {
    let (across, down) = (2 * x + 1 - SIZE, 2 * y + 1 - 2 * (SIZE - 8));
    let (width, height) = (17, if down < 0 { 26 } else { 16 });
    (across * height).pow(2) + (down * width).pow(2) <= (width * height) * (width * height)
}

/// Which of the shell's three paints lies here.
fn shell_mark(pattern: i64, (x, y): Point) -> i32 {
    let zigzag = y + (x % 4 - 2).abs();
    match pattern {
        0 if (x + y / 5 * 3) % 6 < 3 && y % 5 < 3 => 1 + y / 5 % 2,
        1 if zigzag % 7 < 3 => 1 + zigzag / 7 % 2,
        2 => (x + y) / 3 % 3,
        3 if (21..24).contains(&zigzag) => 2,
        3 if zigzag >= 24 => 1,
        4 if (x % 6 - 3).abs() + (y % 6 - 3).abs() < 2 => 2,
        4 => 1,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn portrait(stage: LifeStage) -> Portrait {
        Portrait { looks: Looks(7), stage, form: None, mood: Mood::Happy }
    }

    fn distinct(portraits: impl IntoIterator<Item = Portrait>) -> usize {
        let pixels = |portrait: Portrait| portrait.frames().map(|frame| frame.pixels);
        portraits.into_iter().map(pixels).collect::<BTreeSet<_>>().len()
    }

    #[test]
    fn a_pet_wears_the_sprite_that_it_has_everywhere_else() {
        let [frame, ..] = portrait(LifeStage::Child).frames();
        let inner = frame.pixels.chunks(frame.size).skip(8).flat_map(|row| &row[4..28]);
        assert!(inner.eq(&Looks(7).sprite(Growth::Young, Pose::Stand, Looks::SIZE).pixels));
    }

    #[test]
    fn every_stage_form_and_mood_can_be_told_from_the_others() {
        assert_eq!(distinct(LifeStage::ALL.map(portrait)), LifeStage::ALL.len());
        let adult = portrait(LifeStage::Adult);
        assert_eq!(distinct(Form::ALL.map(|form| Portrait { form: Some(form), ..adult })), 3);
        for stage in LifeStage::ALL {
            let moods = Mood::ALL.map(|mood| Portrait { mood, ..portrait(stage) });
            assert_eq!(distinct(moods), Mood::ALL.len());
        }
    }

    #[test]
    fn eggs_have_their_own_looks() {
        let eggs = (0..100).map(|seed| Portrait { looks: Looks(seed), ..portrait(LifeStage::Egg) });
        assert!(distinct(eggs) >= 95);
    }
}
