//! One tick's draw list and sound effects, in a few hundred bytes.
//!
//! A frame stands alone, so any may be skipped. It is a row of LEB128 numbers, zigzagged where
//! they can be negative.

use stage::{CreatureImage, DrawList, Paint, Shape, Style};

/// What follows a shape's place.
#[repr(u8)]
enum PaintTag {
    /// Nothing: it has the size and paint of the shape before it.
    Again,
    Fill,
    Sprite,
    Creature,
    Graphic,
}

/// Added to a style's flags when its tint follows them.
const TINTED: u32 = 8;

#[derive(Default)]
struct Writer(Vec<u8>);

pub fn encode(list: &DrawList, effects: &[String]) -> Vec<u8> {
    let mut out = Writer::default();
    out.numbers([list.level.0, list.millis, list.shade.into(), list.hides_level.into()]);
    out.signed(list.camera);
    out.signed(list.size);
    out.number(effects.len() as u32);
    effects.iter().for_each(|name| out.text(name));
    out.effects(list);
    let mut last = None;
    for shape in &list.shapes {
        out.signed([shape.x, shape.y]);
        let look = Some((shape.width, shape.height, shape.paint));
        if std::mem::replace(&mut last, look) == look {
            out.number(PaintTag::Again as u32);
        } else {
            out.look(shape);
        }
    }
    out.0
}

impl Writer {
    fn effects(&mut self, list: &DrawList) {
        self.signed(list.sway);
        self.numbers([list.fade, list.flash].map(u32::from_be_bytes));
        self.numbers([list.particle_count, list.faded_layers.len()].map(|count| count as u32));
        list.faded_layers
            .iter()
            .for_each(|layer| self.numbers([layer.place, layer.opacity.into()]));
        self.number(list.labels.len() as u32);
        for label in &list.labels {
            self.signed([label.x, label.y, label.yet_to_rise]);
            self.text(&label.text);
            self.numbers([label.colour, stage::outline_for(label.colour)].map(u32::from_be_bytes));
        }
    }

    fn look(&mut self, shape: &Shape) {
        match shape.paint {
            Paint::Fill(colour) => {
                self.numbers([PaintTag::Fill as u32, u32::from_be_bytes(colour)]);
            }
            Paint::Sprite { sprite, animation, frame, style } => {
                let tag = PaintTag::Sprite as u32;
                self.numbers([tag, sprite.0, animation.into(), frame.into()]);
                self.style(style);
            }
            Paint::Creature { image: CreatureImage { looks, growth, pose, size }, style } => {
                self.numbers([PaintTag::Creature as u32, looks]);
                self.numbers([growth, size, pose].map(u32::from));
                self.style(style);
            }
            Paint::Graphic(graphic) => {
                let (variant, figures) = graphic.code();
                self.numbers([PaintTag::Graphic as u32, variant.into(), figures]);
            }
        }
        self.signed([shape.width, shape.height]);
    }

    fn style(&mut self, Style { flags, tint }: Style) {
        match tint {
            [.., 0] => self.number(flags.into()),
            _ => self.numbers([u32::from(flags) | TINTED, u32::from_be_bytes(tint)]),
        }
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u32);
        self.0.extend_from_slice(text.as_bytes());
    }

    fn signed<const N: usize>(&mut self, numbers: [i32; N]) {
        self.numbers(numbers.map(|number| ((number << 1) ^ (number >> 31)) as u32));
    }

    fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        numbers.into_iter().for_each(|number| self.number(number));
    }

    fn number(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }
}

#[cfg(test)]
mod tests {
    use sim::game::SpriteId;
    use stage::SUBPIXELS;

    use super::*;

    #[test]
    fn a_busy_frame_fits_500_bytes() {
        let shape = |place: u16| {
            let (sprite, side) = (SpriteId(place.into()), 16 * SUBPIXELS);
            let paint = Paint::Sprite { sprite, animation: 1, frame: 3, style: Style::default() };
            let x = i32::from(place) * 10 * SUBPIXELS;
            Shape { x, y: 180 * SUBPIXELS, width: side, height: side, paint }
        };
        let list = DrawList { shapes: (0..30).map(shape).collect(), ..DrawList::default() };
        assert!(encode(&list, &["tone/jump".to_owned()]).len() < 500);
    }
}
