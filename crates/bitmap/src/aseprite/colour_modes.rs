//! The blend modes soft light, hue, saturation, colour and luminosity, which `aseprite_loader`
//! gets wrong. Their colours are those of the W3C's "Compositing and Blending".

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::Pixel;
use crate::blend::{over, times};

/// Red, green and blue, from 0 to 1.
type Rgb = [f64; 3];

/// What the mode makes of a colour behind and one in front, if it is one of these.
pub(super) fn colour_mode(mode: BlendMode) -> Option<fn(Rgb, Rgb) -> Rgb> {
    Some(match mode {
        BlendMode::SoftLight => |back, front| [0, 1, 2].map(|at| soft_light(back[at], front[at])),
        BlendMode::Hue => |back, front| as_bright_as(as_vivid_as(front, back), back),
        BlendMode::Saturation => |back, front| as_bright_as(as_vivid_as(back, front), back),
        BlendMode::Color => |back, front| as_bright_as(front, back),
        BlendMode::Luminosity => as_bright_as,
        _ => return None,
    })
}

/// As in Aseprite, the mode counts for less where either pixel is partly clear.
pub(super) fn blended(mode: fn(Rgb, Rgb) -> Rgb, back: Pixel, front: Pixel, opacity: u8) -> Pixel {
    let rgb = |[red, green, blue, _]: Pixel| [red, green, blue].map(|it| f64::from(it) / 255.0);
    let [red, green, blue] = mode(rgb(back), rgb(front)).map(|it| (it * 255.0) as u8);
    let full = over(back, [red, green, blue, front[3]], opacity);
    let weights = [back[3], times(back[3], times(front[3], opacity))];
    weights.into_iter().fold(over(back, front, opacity), |pixel, weight| {
        [0, 1, 2, 3].map(|at| {
            let step = (i32::from(full[at]) - i32::from(pixel[at])) * i32::from(weight) + 128;
            (i32::from(pixel[at]) + ((step + (step >> 8)) >> 8)) as u8
        })
    })
}

/// It has half a step added, since Aseprite rounds this one to the nearest.
fn soft_light(back: f64, front: f64) -> f64 {
    let lightest =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let room = if front <= 0.5 { back * (1.0 - back) } else { lightest - back };
    back + (2.0 * front - 1.0) * room + 0.5 / 255.0
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn as_vivid_as(colour: Rgb, model: Rgb) -> Rgb {
    let ((least, most), (low, high)) = (extremes(colour), extremes(model));
    colour.map(|it| if most > least { (it - least) * (high - low) / (most - least) } else { 0.0 })
}

fn as_bright_as(colour: Rgb, model: Rgb) -> Rgb {
    let change = luminosity(model) - luminosity(colour);
    let mut colour = colour.map(|it| it + change);
    let (grey, (least, most)) = (luminosity(colour), extremes(colour));
    if least < 0.0 {
        colour = colour.map(|it| grey + (it - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        colour = colour.map(|it| grey + (it - grey) * (1.0 - grey) / (most - grey));
    }
    colour
}
