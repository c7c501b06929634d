//! The keys of music and sound effects.

use super::Shape::{self, Boolean, Either, List, Map, Name, NewName, Number, Text};
use super::names::Namespace;
use super::{PERCENT, SECONDS, Table, key};

const TUNE_NAME: Shape = Name(&[Namespace::Tune, Namespace::Sound, Namespace::File]);

pub const MUSIC: Shape = Either(&[TUNE_NAME, List(&Text), Boolean, Shape::Table(&LOOP)]);
pub const SOUNDS: Shape = Map(
    &NewName(Namespace::Sound),
    &Either(&[Name(&[Namespace::Sound, Namespace::File]), List(&Text), Boolean]),
);

pub static LOOP: Table = Table::new(
    "music",
    "music",
    &[&[
        key(
            "file",
            Either(&[TUNE_NAME, List(&Text)]),
            "A file, a built-in tune, a name from `sounds`, or the lines of a tune.",
        )
        .also(&["tune", "sound", "name", "src"]),
        key(
            "loopFrom",
            Number(SECONDS),
            "The second that it goes back to when it ends. What comes before plays only once.",
        )
        .or("0"),
        key(
            "volume",
            Number(PERCENT),
            "In percent. A figure up to 1 is a fraction, so 0.5 is the same as 50.",
        )
        .or("100"),
    ]],
);
