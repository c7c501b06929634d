//! Eyes and mouths. A face is only a few pixels, so it is stamped and not scaled.

use super::Pose;
use super::body::Head;
use super::canvas::{Canvas, Ink, Point};
use super::genes::{Build, Eyes, Genes, Mouth};

/// Rows of `#` (dark), `o` (white), `p` (pink), `g` (gold) and `.` (untouched).
type Stamp = &'static [&'static str];

/// Draws the face and returns the pixel between the eyes.
pub(super) fn draw(canvas: &mut Canvas, genes: &Genes, head: Head, pose: Pose) -> Point {
    let room = canvas.pixels_in(head.radii.0 * 2);
    let is_small = canvas.pixels_in(100) < 16;
    let zoom = (canvas.pixels_in(100) / 17).max(1);
    let (x, y) = canvas.pixel((head.centre.0 + 4, head.centre.1));
    let eye = eye(genes.eyes, is_small);
    let (wide, tall) = (eye[0].len() as i32 * zoom, eye.len() as i32 * zoom);
    let gap = (room / 9).max(zoom - 1) + zoom / 2;
    let gap = if is_small { i32::from(wide == 1) } else { gap };
    let chin = y + zoom;
    let lefts = match genes.eyes {
        Eyes::Single => vec![x - wide / 2],
        _ => vec![x - gap - wide, x + gap + 1],
    };
    for (index, &left) in lefts.iter().enumerate() {
        if pose == Pose::Asleep {
            let lid = (0..wide.max(2)).map(|step| left + step - i32::from(wide == 1 && index == 0));
            lid.for_each(|column| canvas.dot((column, y), Ink::Dark));
        } else {
            let is_mirrored = genes.eyes == Eyes::Fierce && index == 1;
            stamp(canvas, eye, (left, chin - tall), zoom, is_mirrored);
        }
    }
    if genes.blushes && !is_small {
        let reach = gap + wide;
        stamp(canvas, &["p"], (x - reach - zoom, chin), zoom, false);
        stamp(canvas, &["p"], (x + reach + 1, chin), zoom, false);
    }
    let mouth = mouth(genes, is_small);
    let drop = if is_small || genes.build == Build::Bird { 0 } else { zoom };
    let drop = if genes.eyes == Eyes::Single { zoom } else { drop };
    stamp(canvas, mouth, (x - mouth[0].len() as i32 * zoom / 2, chin + drop), zoom, false);
    (x, y)
}

fn eye(eyes: Eyes, is_small: bool) -> Stamp {
    match (eyes, is_small) {
        (Eyes::Beady | Eyes::Shiny, true) => &["#", "#"],
        (Eyes::Wide, true) => &["o#", "o#"],
        (Eyes::Fierce, true) => &["#.", "o#"],
        (Eyes::Single, true) => &["o#o", "o#o"],
        (Eyes::Beady, false) => &["o#", "##"],
        (Eyes::Shiny, false) => &["o#", "##", "##"],
        (Eyes::Wide, false) => &["oo", "o#", "o#"],
        (Eyes::Fierce, false) => &["#.", "o#", "o#"],
        (Eyes::Single, false) => &[".ooo.", "oo##o", "oo##o", ".ooo."],
    }
}

fn mouth(genes: &Genes, is_small: bool) -> Stamp {
    match (genes.mouth, is_small) {
        (_, true) if genes.build == Build::Bird => &[".gg"],
        (_, false) if genes.build == Build::Bird => &[".ggg.", "..#.."],
        (Mouth::Open, true) => &["p"],
        (_, true) => &["."],
        (Mouth::Small, false) => &["#"],
        (Mouth::Smile, false) => &["#.#", ".#."],
        (Mouth::Open, false) => &["###", ".p."],
        (Mouth::Fangs, false) => &["###", "o.o"],
    }
}

fn stamp(canvas: &mut Canvas, rows: Stamp, (left, top): Point, zoom: i32, is_mirrored: bool) {
    let wide = rows[0].len() as i32 * zoom;
    for y in 0..rows.len() as i32 * zoom {
        for x in 0..wide {
            let column = if is_mirrored { wide - 1 - x } else { x };
            let ink = match rows[(y / zoom) as usize].as_bytes()[(column / zoom) as usize] {
                b'#' => Ink::Dark,
                b'o' => Ink::White,
                b'p' => Ink::Pink,
                b'g' => Ink::Gold,
                _ => continue,
            };
            canvas.dot((left + x, top + y), ink);
        }
    }
}
