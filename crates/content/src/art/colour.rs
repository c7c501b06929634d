//! Colours, as CSS writes them or as a list of channels.

use sim::game::Colour;

use crate::json::JsonType;
use crate::keys::art::CHANNEL;
use crate::read::Reader;
use crate::read::fields::Field;
use crate::read::values::describe;
use crate::suggest::fold;

/// The names to suggest. All of CSS's are understood.
pub(super) const COMMON: [&str; 20] = [
    "black",
    "white",
    "gray",
    "silver",
    "red",
    "orange",
    "yellow",
    "gold",
    "green",
    "lime",
    "teal",
    "cyan",
    "blue",
    "skyblue",
    "navy",
    "purple",
    "magenta",
    "pink",
    "brown",
    "transparent",
];

pub(super) fn parse(text: &str) -> Option<Colour> {
    /// No colour is written at greater length, and a `data:` URL can be very long.
    const LONGEST: usize = 64;
    if text.len() > LONGEST {
        return None;
    }
    let name = fold(text);
    if name == "none" || name == "clear" {
        return Some([0; 4]);
    }
    let colour = color::parse_color(text).or_else(|_| color::parse_color(&name)).ok()?;
    Some(colour.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array())
}

impl Reader<'_> {
    pub(crate) fn colour(&mut self, field: Field) -> Option<Colour> {
        if field.node.kind() == JsonType::List && matches!(field.items().count(), 3 | 4) {
            let mut colour = [u8::MAX; 4];
            for (channel, item) in colour.iter_mut().zip(field.items()) {
                *channel = self.number_within(item, CHANNEL)?.round() as u8;
            }
            return Some(colour);
        }
        let text = field.node.name();
        let colour = parse(text)
            .or_else(|| parse(&format!("#{}", text.trim())).filter(|_| text.trim().len() >= 6));
        if colour.is_none() {
            let mut hint = self.report.nearest(text, COMMON);
            if hint.is_empty() {
                hint = "; write one like \"#ff8800\" or \"orange\"".to_owned();
            }
            self.report
                .error(field.span(), format!("{} is not a colour{hint}", describe(field.node)));
        }
        colour
    }
}
