//! The payloads of the actions that only change what is seen.

use sim::game::FadeWay;

use super::Shape::{self, Amount, List, Template, Word};
use super::art::{COLOUR, IMAGE};
use super::{DEGREES, Key, OFFSET, Range, SPEED, Shorthand, Table, VELOCITY, Words, key};

const DURATION: Shape = Amount(Range::new(0, 60));
pub const HIT_STOP: Shape = Amount(Range::new(0, 2));

const fn colour(about: &'static str) -> Key {
    key("color", COLOUR, about).also(&["colour"])
}

pub static SHAKE: Table = Table::new(
    "shake",
    "a shake",
    &[&[
        key("seconds", DURATION, "How long it takes to die down.").or("0.3"),
        key(
            "strength",
            Amount(Range::new(0, 1024).scaling()),
            "How many pixels the view moves at first.",
        )
        .or("3"),
    ]],
)
.short(Shorthand::FirstKey);

pub static FLASH: Table = Table::new(
    "flash",
    "a flash",
    &[&[
        colour("What covers the view.").or(r#""white""#),
        key("seconds", DURATION, "How long it takes to clear.").or("0.2"),
    ]],
)
.short(Shorthand::FirstKey);

pub static FADE_WAYS: Words<FadeWay> = Words {
    noun: "way to fade",
    list: &[("out", FadeWay::Out), ("in", FadeWay::In), ("both", FadeWay::Both)],
};

pub static FADE: Table = Table::new(
    "fade",
    "a fade",
    &[&[
        key("seconds", DURATION, "How long the whole of it takes.").or("1"),
        colour("What the view fades to.").or(r#""black""#),
        key("way", Word(&FADE_WAYS), "`out` goes to the colour and stays, `in` comes back from it, and `both` does one and then the other.").or(r#""both""#),
    ]],
)
.short(Shorthand::FirstKey);

pub static PARTICLES: Table = Table::new(
    "particles",
    "a burst of particles",
    &[&[
        key("color", List(&COLOUR), "Their colour, or a list of colours to mix.")
            .also(&["colour"])
            .or(r#""white""#),
        key("image", IMAGE, "Shown in place of a colour."),
        key("count", Amount(Range::new(0, 200)), "How many there are.").or("12"),
        key("size", Amount(Range::positive(1024).scaling()), "The width of each, in pixels.")
            .or_else("2, or the image's own"),
        key("speed", Amount(SPEED), "The speed of the fastest, in pixels a second.").or("80"),
        key("seconds", DURATION, "How long they last.").or("0.5"),
        key(
            "gravity",
            Amount(VELOCITY),
            "How much faster they fall with each second. Less than 0 makes them rise.",
        )
        .or("0"),
        key("angle", Amount(DEGREES), "The way that they fly: 0 is right and 90 is down.")
            .or("-90"),
        key("spread", Amount(Range::new(0, 360)), "How many degrees wide they fan out.").or("360"),
        key("x", Amount(OFFSET), "Pixels to the right of the target's centre.").or("0"),
        key("y", Amount(OFFSET), "Pixels below the target's centre.").or("0"),
    ]],
)
.short(Shorthand::FirstKey);

pub static SAY: Table = Table::new(
    "say",
    "a say",
    &[&[
        key(
            "text",
            List(&Template),
            "What it shows, or a list of its lines. It can hold values, as in `{coins}`.",
        ),
        colour("The colour of the letters.").or(r#""white""#),
        key("seconds", DURATION, "How long it shows.").or_else("long enough to read"),
    ]],
)
.short(Shorthand::FirstKey);
