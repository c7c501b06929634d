//! Backgrounds: a sky, and layers with parallax.

use sim::Num;
use sim::game::{Backdrop, Colour, Frame, Scenery, Size};

use super::colour;
use crate::json::{JsonType, Node};
use crate::keys::art::{BACKDROP, PARALLAX, SKY};
use crate::keys::game::GAME;
use crate::limits::BACKDROPS;
use crate::read::Reader;
use crate::read::fields::{Field, Fields, peek};

impl Reader<'_> {
    pub(crate) fn default_background(&mut self) -> Scenery {
        if self.art.default_background.is_none() {
            let field = self
                .art
                .built_in_background
                .map(|node| Field { key: GAME.key("background"), node });
            self.art.default_background = field.map(|field| self.background(field));
        }
        self.art.default_background.clone().unwrap_or_default()
    }

    pub(crate) fn background(&mut self, field: Field) -> Scenery {
        let has_keys =
            SKY.keys().flat_map(|key| key.spellings()).any(|name| peek(field.node, name).is_some());
        let (colours, layers): (Vec<Field>, Vec<Field>) = if has_keys {
            let fields = self.fields(field.node, &SKY);
            (
                fields.get("color").map(colour_items).unwrap_or_default(),
                fields.items("layers").collect(),
            )
        } else {
            colour_items(field).into_iter().partition(|item| self.is_colour(item.node))
        };
        if let Some(third) = colours.get(2) {
            self.report
                .error(third.span(), "a sky has one colour, or two for its top and its bottom");
        }
        if let Some(extra) = layers.get(BACKDROPS) {
            self.report.error(
                extra.span(),
                format!("this background has too many layers: the limit is {BACKDROPS}"),
            );
        }
        let colours: Vec<Colour> =
            colours.into_iter().filter_map(|item| self.colour(item)).collect();
        let sky = match colours[..] {
            [top, bottom, ..] => [top, bottom],
            [only] => [only; 2],
            [] if self.is_built_in(field.span()) => Default::default(),
            [] => self.default_background().sky,
        };
        let backdrops =
            layers.into_iter().take(BACKDROPS).filter_map(|layer| self.backdrop(layer)).collect();
        Scenery { sky, backdrops, layers: Vec::new() }
    }

    fn is_colour(&self, node: Node) -> bool {
        let is_named = |text: &str| self.art.named.get(text.trim()).is_some();
        is_channels(node)
            || node.text().is_some_and(|text| !is_named(text) && colour::parse(text).is_some())
    }

    fn backdrop(&mut self, field: Field) -> Option<Backdrop> {
        let has_keys = BACKDROP.keys().any(|key| peek(field.node, key.name).is_some());
        let fields = self.inner_fields(Some(field).filter(|_| has_keys), &BACKDROP, field.span());
        let parallax = self.parallax(&fields);
        let scale = self.optional_number(&fields, "scale");
        let top = self.optional_number(&fields, "y");
        let repeats = self.boolean_or_default(&fields, "repeat");
        let drift = self.number_or_default(&fields, "speed");
        let in_front = self.boolean_or_default(&fields, "front");
        let image = if has_keys { self.required(&fields, "image")? } else { field };
        let sprite = self.image(image)?;

        let Frame { width, height, .. } = self.game[sprite].idle.frames[0];
        let fitting = Num::ratio(self.game.view.height.round(), height.into()).min(Num::ONE);
        let [width, height] = [width, height]
            .map(|side| (Num::whole(side.into()) * scale.unwrap_or(fitting)).max(Num::ONE));
        let size =
            self.game[sprite].size.filter(|_| scale.is_none()).unwrap_or(Size { width, height });
        Some(Backdrop { sprite, size, parallax, top, repeats, drift, in_front })
    }

    fn parallax(&mut self, layer: &Fields) -> [Num; 2] {
        match layer.get("parallax").filter(|field| field.node.scalar().is_none()) {
            Some(field) => {
                let fields = self.fields(field.node, &PARALLAX);
                ["x", "y"].map(|axis| self.number_or_default(&fields, axis))
            }
            None => [self.number_or_default(layer, "parallax"); 2],
        }
    }
}

/// Whether it is one colour, as `[r, g, b]`, where a list of colours or of images could be.
pub fn is_channels(node: Node) -> bool {
    node.kind() == JsonType::List
        && node.items().next().is_some_and(|first| first.kind() == JsonType::Number)
}

/// The items of a list, where `[r, g, b]` is one item.
fn colour_items(field: Field) -> Vec<Field> {
    if is_channels(field.node) { vec![field] } else { field.items().collect() }
}
