//! The effects and tunes that every game can name.

/// The names of the built-in effects.
pub const EFFECTS: &[&str] = &names(EFFECT_NOTATIONS);
/// The names of the built-in tunes.
pub const TUNES: &[&str] = &names(TUNE_NOTATIONS);

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../tunes/", $name, ".tune")))),*] };
}

/// An effect of one voice: its tempo, its wave and options, and its notes.
macro_rules! effect {
    ($tempo:literal, $voice:literal, $notes:literal) => {
        concat!("steps 4\ntempo ", $tempo, "\nvoice a ", $voice, "\na: ", $notes)
    };
}

const TUNE_NOTATIONS: [(&str, &str); 8] =
    files!["title", "meadow", "cave", "sky", "castle", "boss", "town", "battle"];

#[rustfmt::skip]
const EFFECT_NOTATIONS: [(&str, &str); 32] = [
    ("jump", effect!(900, "square volume 40 fade 0.3", "g3>g5 - - - - - - -")),
    ("land", effect!(900, "noise volume 25 fade 0.08", "c4>c3 - - -")),
    ("dash", effect!(900, "noise volume 45 fade 0.25", "c7>c5 - - - - - - - - -")),
    ("spring", effect!(600, "triangle volume 80 vibrato 2 fade 0.5",
        "c3>c6 - - - - - - - - - - -")),
    ("shoot", effect!(900, "pulse volume 40 fade 0.18", "a6>a4 - - - - - -")),
    ("coin", effect!(300, "square volume 38 fade 0.35", "a5 d6 a6 - - - -")),
    ("hit", effect!(600, "noise volume 70 fade 0.16", "a5>a3 - - - - -")),
    ("stomp", effect!(600, "square volume 50 fade 0.12", "e4>e3 - - a3>a4 - - -")),
    ("hurt", effect!(400, "saw volume 65 fade 0.3", "a4>d4 - f4>f2 - - - -")),
    ("defeat", effect!(400, "pulse volume 50 fade 0.15", "d5 a4 f4 d4>d3 - - -")),
    ("die", effect!(170, "square volume 50 fade 0.5", "a4 g#4 f4 d4 c#4>c#3 - - - -")),
    ("explosion", effect!(200, "noise volume 95 fade 0.75", "c5>c1 - - - - - - - - -")),
    ("powerup", effect!(330, "square volume 42 fade 0.3",
        "d4 a4 d5 f#4 d5 f#5 a4 f#5 a5 d6 - - -")),
    ("powerdown", effect!(280, "square volume 42 fade 0.3", "d6 a5 f5 g#5 d5 b4 d5 g#4 f4 d4 - -")),
    ("heal", effect!(220, "sine volume 75 fade 0.45", "f5 a5 c6 e6 g6 - - -")),
    ("checkpoint", effect!(200, "pulse volume 45 fade 0.45", "g5 d6 b5 g6 - - -")),
    ("switch", effect!(500, "triangle volume 80", "a5>a4 - - d5>d6 - - -")),
    ("teleport", effect!(450, "sine volume 65", "c4>c6 - - e4>e6 - - g4>g6 - - c5>c7 - - -")),
    ("door", effect!(250, "saw volume 55 fade 0.2", "e2>a2 - . c3 c2 - -")),
    ("blip", effect!(600, "square volume 28 fade 0.08", "a5 -")),
    ("select", effect!(350, "square volume 35 fade 0.16", "e5 b5 - -")),
    ("error", effect!(250, "saw volume 50", "c#3 - . a2 - -")),
    ("buy", effect!(300, "pulse volume 42 fade 0.3", "g6 e6 g6 c7 - - - -")),
    ("throw", effect!(400, "sine volume 65", "c5>c6 - - - c6>e5 - - - -")),
    ("catch", effect!(170, "pulse volume 50 fade 0.6", "d5 . d5 g5 b5 a5 d6 - - -")),
    ("hatch", effect!(190, "triangle volume 85 fade 0.4", "c4 . e4 . . g5 c6 e6 d6 g6 - - -")),
    ("evolve", effect!(220, "pulse volume 48 fade 0.9 vibrato 0.2",
        "c4 g4 c5 d4 a4 d5 e4 b4 e5 f#4 c#5 f#5 g#4 d#5 g#5 c#6 - - - - - - -")),
    ("poison", effect!(280, "sine volume 75 fade 0.14", "d4>g4 - c4>f4 - a3>d4 - f3>b3 -")),
    ("shield", effect!(250, "triangle volume 80 vibrato 0.5 fade 0.6", "e5>b5 b5 - - - - - -")),
    ("level", include_str!("../tunes/level.tune")),
    ("win", include_str!("../tunes/win.tune")),
    ("lose", include_str!("../tunes/lose.tune")),
];

const fn names<const N: usize>(table: [(&'static str, &str); N]) -> [&'static str; N] {
    let mut names = [""; N];
    let mut index = 0;
    while index < N {
        names[index] = table[index].0;
        index += 1;
    }
    names
}

pub(crate) fn notation(name: &str) -> Option<&'static str> {
    let mut all = EFFECT_NOTATIONS.into_iter().chain(TUNE_NOTATIONS);
    let wanted = name.replace(['_', '-', ' '], "");
    all.find(|(known, _)| known.eq_ignore_ascii_case(&wanted)).map(|(_, notation)| notation)
}
