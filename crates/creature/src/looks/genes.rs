//! What a seed decides about a picture. The order of the rolls is frozen.

use super::Looks;
use super::palette::Palette;
use crate::{Chance, Dice};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Build {
    Blob,
    Biped,
    Beast,
    Bird,
    Fish,
    Serpent,
    Ghost,
    Crab,
    Toadstool,
    Turtle,
    Golem,
    Jelly,
    Strider,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ears {
    Pointed,
    Long,
    Round,
    Horns,
    Feelers,
    Sprout,
    Floppy,
    Crest,
    Spike,
    Frills,
}

#[derive(Clone, Copy)]
pub(super) enum Tail {
    Puff,
    Whip,
    Brush,
    Fork,
}

#[derive(Clone, Copy)]
pub(super) enum Back {
    Wings,
    Spines,
    Mane,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    Plain,
    Muzzle,
    Cap,
    Blaze,
    Stripes,
    PaleFace,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Eyes {
    Beady,
    Shiny,
    Wide,
    Fierce,
    Single,
}

#[derive(Clone, Copy)]
pub(super) enum Mouth {
    Small,
    Smile,
    Open,
    Fangs,
}

pub(super) struct Genes {
    pub(super) palette: Palette,
    pub(super) build: Build,
    pub(super) ears: Ears,
    pub(super) tail: Tail,
    pub(super) back: Back,
    pub(super) marks: Marks,
    pub(super) eyes: Eyes,
    pub(super) mouth: Mouth,
    /// Added to the body's half width.
    pub(super) girth: i32,
    pub(super) blushes: bool,
}

impl Genes {
    pub(super) fn of(looks: Looks) -> Self {
        use {Build::*, Ears::*, Eyes::*, Marks::*};
        let dice = &mut Chance::new(looks.0.into());
        Self {
            palette: Palette::roll(looks.family(), dice),
            build: one_of(
                dice,
                &[
                    Blob, Biped, Biped, Beast, Beast, Bird, Fish, Serpent, Ghost, Crab, Toadstool,
                    Turtle, Golem, Jelly, Strider,
                ],
            ),
            ears: one_of(
                dice,
                &[Pointed, Long, Round, Horns, Feelers, Sprout, Floppy, Crest, Spike, Frills],
            ),
            tail: one_of(dice, &[Tail::Puff, Tail::Whip, Tail::Brush, Tail::Fork]),
            back: one_of(dice, &[Back::Wings, Back::Spines, Back::Mane]),
            marks: one_of(dice, &[Plain, Muzzle, Cap, Blaze, Stripes, PaleFace]),
            eyes: one_of(dice, &[Beady, Beady, Shiny, Shiny, Shiny, Wide, Wide, Fierce, Single]),
            mouth: one_of(dice, &[Mouth::Small, Mouth::Smile, Mouth::Open, Mouth::Fangs]),
            girth: dice.roll(-3, 3) as i32,
            blushes: dice.percent(45),
        }
    }
}

pub(super) fn one_of<T: Copy>(dice: &mut Chance, options: &[T]) -> T {
    options[dice.roll(0, options.len() as i64 - 1) as usize]
}
