//! The colours of one creature.

use super::genes::one_of;
use crate::Chance;

pub(super) type Rgb = [u8; 3];

/// Coats, then the trims that suit them, for each family in the order of the elements.
const FAMILIES: [([u32; 5], [u32; 4]); 8] = [
    ([0xF0603C, 0xFF8C3A, 0xD94452, 0xFF9E78, 0xC8553D], [0xFFD84A, 0x6B3A4A, 0xFFF0C8, 0x48C0B0]),
    ([0x4A90F0, 0x3AB4E0, 0x6878E8, 0x30B8B0, 0x78B4FF], [0xFF8C70, 0xFFE070, 0xC8F8FF, 0x30489C]),
    ([0x68C848, 0x9CD850, 0x3CAA68, 0x78DCA0, 0x90B048], [0xFF80A8, 0xFFDC50, 0x2C7848, 0xE85C48]),
    ([0xFFD438, 0xFFE878, 0xF8B830, 0xE0E050, 0xFFC868], [0x585078, 0xF06838, 0x48A8F8, 0x9C6038]),
    ([0xB88454, 0x9C98A0, 0xD8B078, 0x98705C, 0x8894A8], [0x78C868, 0xF0E0C0, 0xF09040, 0x68D8E0]),
    ([0xA8E8F8, 0xE4F0FC, 0x88D8E0, 0xB8C8FC, 0xB8F4E0], [0x5080E8, 0x9C78E8, 0x38A8C0, 0xFF90A8]),
    ([0x9060D0, 0x7468B0, 0xB058B8, 0x70789C, 0xA888E8], [0xA8F060, 0xFF6890, 0xFFC848, 0x68E8E0]),
    ([0xFF9CC4, 0xF070A8, 0xFFC4CC, 0xE0A0F0, 0xFF8C98], [0xFFF0A0, 0x78D8E8, 0x9060D0, 0x88E0A0]),
];

pub(super) struct Palette {
    pub(super) coat: Rgb,
    pub(super) trim: Rgb,
}

impl Palette {
    pub(super) fn roll(family: usize, dice: &mut Chance) -> Self {
        let (coats, trims) = &FAMILIES[family];
        Self { coat: rgb(one_of(dice, coats)), trim: rgb(one_of(dice, trims)) }
    }

    pub(super) fn pale(&self) -> Rgb {
        blend(self.coat, rgb(0xFFF8E4), 72)
    }

    pub(super) fn outline(&self) -> Rgb {
        blend(self.coat, rgb(0x140C24), 82)
    }
}

/// Shadows lean to violet and highlights to cream, which looks livelier than grey.
pub(super) fn shaded(colour: Rgb) -> Rgb {
    blend(colour, rgb(0x402868), 28)
}

pub(super) fn lit(colour: Rgb) -> Rgb {
    blend(colour, rgb(0xFFFCE8), 35)
}

pub(super) fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

pub(crate) fn blend(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    std::array::from_fn(|channel| {
        ((u32::from(from[channel]) * (100 - percent) + u32::from(to[channel]) * percent) / 100)
            as u8
    })
}
