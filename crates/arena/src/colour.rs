//! The colours that the scene shares with the text around it.

use creature::Rules;

pub type Rgb = [u8; 3];
/// The fourth part is the opacity, or for a tint its strength.
pub type Rgba = [u8; 4];

pub const WHITE: Rgb = [255, 255, 255];
pub const GREY: Rgb = [146, 142, 174];
pub const DARK: Rgb = [22, 20, 36];
pub const GOLD: Rgb = [255, 208, 84];
pub const GREEN: Rgb = [116, 224, 124];
pub const RED: Rgb = [255, 104, 104];
pub const BLUE: Rgb = [120, 196, 255];
pub const VIOLET: Rgb = [200, 128, 255];

/// The colour that is `share` of the way, from 0 to 1.
pub fn blend(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8
    })
}

/// `None` for an element that the rules lack.
pub fn of_element(element: &str, rules: &Rules) -> Option<Rgb> {
    rules.elements.get(element).map(|element| element.colour.0)
}

pub(crate) fn opaque(colour: Rgb) -> Rgba {
    translucent(colour, 1.0)
}

/// `opacity` is held to the range from 0 to 1.
pub(crate) fn translucent([red, green, blue]: Rgb, opacity: f32) -> Rgba {
    [red, green, blue, (opacity * 255.0).round() as u8]
}

/// `back` with `front` laid over it.
pub(crate) fn overlaid([red, green, blue, alpha]: Rgba, front: Rgba) -> Rgba {
    let [over @ .., strength] = front;
    let [red, green, blue] = blend([red, green, blue], over, f32::from(strength) / 255.0);
    [red, green, blue, alpha]
}
