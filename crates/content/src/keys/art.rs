//! The keys of images and backgrounds.

use super::Shape::{self, Boolean, Either, List, Map, NewName, Number, Text, Word};
use super::names::{FILE, IMAGE_NAME, Namespace};
use super::object::FACINGS;
use super::{Key, LENGTH, OFFSET, Range, Shorthand, Table, VELOCITY, key};
use crate::limits::IMAGE_SIDE;

pub const CHANNEL: Range = Range::whole(0, 255);
pub const COLOUR: Shape = Either(&[Text, List(&Number(CHANNEL))]);
pub const PALETTE: Shape = Map(&NewName(Namespace::Palette), &COLOUR);
pub const IMAGE: Shape = Either(&[IMAGE_NAME, COLOUR, List(&Text), Shape::Table(&PICTURE)]);
const LAYERS: Shape = List(&Either(&[IMAGE, Shape::Table(&BACKDROP)]));
pub const BACKGROUND: Shape = Either(&[LAYERS, Shape::Table(&SKY)]);

const FRAME_NUMBER: Shape = Number(Range::whole(0, (IMAGE_SIDE * IMAGE_SIDE) as i64));
const FRAMES: Shape = List(&Either(&[FRAME_NUMBER, IMAGE_NAME, List(&Text)]));
const FRAME_SIDE: Shape = Number(Range::whole(1, IMAGE_SIDE as i64));
const GAP: Shape = Number(Range::whole(0, IMAGE_SIDE as i64));

static ANIMATION_KEYS: [Key; 5] = [
    key("rows", List(&Text), "Pixel art as text, a character for each pixel. Short rows are filled with clear pixels."),
    key("palette", PALETTE, "The colour of each character, added to the palettes around it. Space and `.` are clear."),
    key("frames", FRAMES, "The frames: each its rows, or its number in the sheet (from 0, across and then down), or a run such as `\"2-5\"`, or a tag, or a file.").also(&["frame"]),
    key("fps", Number(Range::positive(1000)), "Frames a second. An animated file keeps its own timing unless this is given.").or("8"),
    key("loop", Boolean, "Whether it starts again, or holds its last frame.").or_else("as its file says, or else `true`"),
];

pub static ANIMATION: Table = Table::new("animation", "an animation", &[&ANIMATION_KEYS]);

pub static PICTURE: Table = Table::new(
    "image",
    "an image",
    &[
        &ANIMATION_KEYS,
        &[
            key(
                "animations",
                Map(&NewName(Namespace::Animation), &Either(&[FRAMES, Shape::Table(&ANIMATION)])),
                "From any name to its frames: as in `frames`, or with the keys above.",
            ),
            key("file", FILE, "A sheet to take frames from: a file or a `data:` URL.")
                .also(&["sheet", "src"]),
            key("frameWidth", FRAME_SIDE, "Of one frame of the sheet.").or_else("`frameHeight`"),
            key("frameHeight", FRAME_SIDE, "Of one frame of the sheet.")
                .or_else("the sheet's height"),
            key("margin", GAP, "Pixels around the sheet's edge.").or("0"),
            key("spacing", GAP, "Pixels between its frames.").or("0"),
            key(
                "from",
                IMAGE_NAME,
                "Other pixel art, by name, to copy in the colours of `palette`.",
            ),
            key("facing", Word(&FACINGS), "The way that it is drawn facing.").or(r#""right""#),
            key(
                "size",
                Either(&[Number(LENGTH), Shape::Table(&SIZE)]),
                "The size to show it at on an object with no `imageSize`.",
            )
            .or_else("the box"),
        ],
    ],
);

pub static SIZE: Table = Table::new(
    "size",
    "a size",
    &[&[key("width", Number(LENGTH), "In pixels."), key("height", Number(LENGTH), "In pixels.")]],
)
.short(Shorthand::Pair);

pub static SKY: Table = Table::new(
    "background",
    "a background",
    &[&[
        key("color", List(&COLOUR), "The sky: one colour, or two for its top and its bottom.")
            .also(&["colour"]),
        key("layers", LAYERS, "Images, from back to front.").also(&["images"]),
    ]],
);

const FACTOR: Shape = Number(Range::new(-16, 16));

pub static BACKDROP: Table = Table::new(
    "layer",
    "a background's layer",
    &[&[
        key("image", IMAGE, "What it shows."),
        key(
            "parallax",
            Either(&[FACTOR, Shape::Table(&PARALLAX)]),
            "0 stays with the view, and 1 moves with the level. `{x, y}` gives each way its own.",
        )
        .or("0.5"),
        key(
            "scale",
            Number(Range::positive(1024).scaling()),
            "Pixels of the level for each pixel of the image.",
        )
        .or_else("1, or less to fit the view's height"),
        key("y", Number(OFFSET), "Its top, from the top of the view.")
            .or_else("it stands on the bottom"),
        key("repeat", Boolean, "Whether it repeats sideways.").or("true"),
        key("speed", Number(VELOCITY), "Its own drift to the right, as of clouds.").or("0"),
        key("front", Boolean, "It is drawn over the level and its objects, as mist is.")
            .or("false"),
    ]],
);

pub static PARALLAX: Table = Table::new(
    "parallax",
    "a parallax",
    &[&[key("x", FACTOR, "Sideways.").or("0.5"), key("y", FACTOR, "Up and down.").or("0.5")]],
)
.short(Shorthand::Pair);
