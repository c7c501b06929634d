//! A title in big letters.

use stage::{Palette, blend};
use terminal::Picture;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::widgets::Widget;

use super::theme::Theme;

const HEIGHT: usize = 5;
/// From the top of a letter to its foot.
const SHADES: [[u8; 4]; HEIGHT] = [
    [255, 250, 214, 255],
    [255, 236, 150, 255],
    [255, 214, 96, 255],
    [255, 184, 72, 255],
    [250, 150, 62, 255],
];
const OUTLINE: [u8; 4] = [34, 24, 44, 255];

/// Each letter's five rows.
#[rustfmt::skip]
const LETTERS: [(char, &str); 43] = [
    ('A', ".#. #.# ### #.# #.#"), ('B', "##. #.# ##. #.# ##."), ('C', ".## #.. #.. #.. .##"),
    ('D', "##. #.# #.# #.# ##."), ('E', "### #.. ##. #.. ###"), ('F', "### #.. ##. #.. #.."),
    ('G', ".### #... #.## #..# .##."), ('H', "#.# #.# ### #.# #.#"), ('I', "# # # # #"),
    ('J', "..# ..# ..# #.# .#."), ('K', "#.# #.# ##. #.# #.#"), ('L', "#.. #.. #.. #.. ###"),
    ('M', "#...# ##.## #.#.# #...# #...#"), ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."), ('P', "##. #.# ##. #.. #.."),
    ('Q', ".##. #..# #..# #.#. .#.#"), ('R', "##. #.# ##. #.# #.#"), ('S', ".## #.. .#. ..# ##."),
    ('T', "### .#. .#. .#. .#."), ('U', "#..# #..# #..# #..# .##."), ('V', "#.# #.# #.# #.# .#."),
    ('W', "#...# #...# #.#.# ##.## #...#"), ('X', "#.# #.# .#. #.# #.#"),
    ('Y', "#.# #.# .#. .#. .#."), ('Z', "### ..# .#. #.. ###"), ('0', "### #.# #.# #.# ###"),
    ('1', ".#. ##. .#. .#. ###"), ('2', "##. ..# .#. #.. ###"), ('3', "##. ..# .#. ..# ##."),
    ('4', "#.# #.# ### ..# ..#"), ('5', "### #.. ##. ..# ##."), ('6', ".## #.. ### #.# ###"),
    ('7', "### ..# .#. .#. .#."), ('8', "### #.# ### #.# ###"), ('9', "### #.# ### ..# ##."),
    (' ', ". . . . ."), ('!', "# # # . #"), ('\'', "# # . . ."), ('-', ".. .. ## .. .."),
    ('.', ". . . . #"), (':', ". # . # ."), ('?', "##. ..# .#. ... .#."),
];

/// Draws `title` as large as fits, in the middle of `area`. A title with other letters, or one
/// that is too long, is left out, so show it as text too.
pub(super) fn draw(theme: &Theme, title: &str, area: Rect, buffer: &mut Buffer) {
    let Some(rows) = rows(title) else { return };
    let Palette { accent, outline, .. } = theme.palette;
    let own_shades = [60, 30, 0, 0, 0].map(|percent| blend(accent, [255; 4], percent));
    let (shades, around) =
        if theme.palette.is_own() { (own_shades, outline) } else { (SHADES, OUTLINE) };
    // A pixel on every side is for the outline, which keeps it readable on any sky.
    let across = usize::from(area.width).saturating_sub(2) / rows[0].len().max(1);
    let scale = across.min((2 * usize::from(area.height)).saturating_sub(2) / HEIGHT).min(3);
    if scale == 0 {
        return;
    }
    let (width, height) = (rows[0].len() * scale + 2, HEIGHT * scale + 2);
    let ink = |x: usize, y: usize| {
        let (x, y) = (x.checked_sub(1)?, y.checked_sub(1)?);
        let is_inked = *rows.get(y / scale)?.get(x / scale)?;
        is_inked.then(|| shades[y / scale])
    };
    let outline = |x: usize, y: usize| {
        let near = |at: usize| at.saturating_sub(1)..=at + 1;
        near(y).any(|y| near(x).any(|x| ink(x, y).is_some())).then_some(around)
    };
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let rgba: Vec<u8> =
        pixels.flat_map(|(x, y)| ink(x, y).or_else(|| outline(x, y)).unwrap_or([0; 4])).collect();
    let picture = Picture::new(width, height, &rgba);
    let (columns, lines) = picture.cells();
    let (x, y) = (area.x + (area.width - columns) / 2, area.y + (area.height - lines) / 2);
    picture.render(Rect::new(x, y, columns, lines), buffer);
}

fn rows(title: &str) -> Option<[Vec<bool>; HEIGHT]> {
    let mut rows: [Vec<bool>; HEIGHT] = Default::default();
    for letter in title.trim().chars() {
        let (_, shape) = LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter))?;
        for (row, part) in rows.iter_mut().zip(shape.split(' ')) {
            if !row.is_empty() {
                row.push(false);
            }
            row.extend(part.chars().map(|pixel| pixel == '#'));
        }
    }
    Some(rows)
}
