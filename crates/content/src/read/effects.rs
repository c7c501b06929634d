//! The actions that only change what is seen and heard.

use sim::Num;
use sim::game::{Action, Colour, Effect, EffectId, FadeWay, Particles, TextPart};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, Fields};
use crate::json::JsonType;
use crate::keys::Key;
use crate::keys::actions::EffectName;
use crate::keys::effects::{FADE, FADE_WAYS, FLASH, PARTICLES, SAY, SHAKE};
use crate::report::Span;

const WHITE: Colour = [u8::MAX; 4];
const BLACK: Colour = [0, 0, 0, u8::MAX];
/// At a tile size of 16.
const SPECK_PIXELS: Num = Num::whole(2);
const LETTERS_READ_A_SECOND: i64 = 15;

impl Reader<'_> {
    /// `whole` is the place of the rule, for when there is no payload to point at.
    pub(super) fn effect(
        &mut self,
        name: EffectName,
        key: &Key,
        payload: Option<Field>,
        whole: Span,
    ) -> Option<Action> {
        // As in a text, `random` is refused: it would change the rest of the game.
        let effect = self.in_scope(Scope::Text, |it| it.effect_of(name, key, payload, whole))?;
        self.game.effects.push(effect);
        Some(Action::Effect(EffectId::new(self.game.effects.len() - 1)))
    }

    fn effect_of(
        &mut self,
        name: EffectName,
        key: &Key,
        payload: Option<Field>,
        whole: Span,
    ) -> Option<Effect> {
        Some(match name {
            EffectName::Animate => Effect::Animate(self.animation_name(payload?)?),
            EffectName::Shake => {
                let fields = &self.inner_fields(payload, &SHAKE, whole);
                let [seconds, strength] =
                    ["seconds", "strength"].map(|name| self.amount_or_default(fields, name));
                Effect::Shake { seconds, strength }
            }
            EffectName::Flash => {
                let fields = &self.inner_fields(payload, &FLASH, whole);
                let seconds = self.amount_or_default(fields, "seconds");
                Effect::Flash { colour: self.colour_or(fields, WHITE), seconds }
            }
            EffectName::Fade => {
                let fields = &self.inner_fields(payload, &FADE, whole);
                Effect::Fade {
                    colour: self.colour_or(fields, BLACK),
                    seconds: self.amount_or_default(fields, "seconds"),
                    way: self.optional_word(fields, "way", &FADE_WAYS).unwrap_or(FadeWay::Both),
                }
            }
            EffectName::HitStop => {
                let usual = self.default_of(key);
                Effect::HitStop(payload.map_or(Some(usual.into()), |it| self.amount(it, usual))?)
            }
            EffectName::Particles => {
                let fields = &self.inner_fields(payload, &PARTICLES, whole);
                Effect::Particles(Box::new(self.particles(fields)))
            }
            EffectName::Say => {
                let fields = &self.inner_fields(payload, &SAY, whole);
                self.say(fields)?
            }
            EffectName::ShowMap => Effect::ShowMap,
            EffectName::Music => Effect::Music(self.music_choice(payload?)),
        })
    }

    fn colour_or(&mut self, fields: &Fields, usual: Colour) -> Colour {
        fields.get("color").and_then(|field| self.colour(field)).unwrap_or(usual)
    }

    fn particles(&mut self, fields: &Fields) -> Particles {
        let mut colours = match fields.get("color") {
            Some(one) if one.items().all(|it| it.node.kind() == JsonType::Number) => {
                Vec::from_iter(self.colour(one))
            }
            several => self.each(several, Self::colour),
        };
        if colours.is_empty() {
            colours.push(WHITE);
        }
        let image = fields.get("image").and_then(|field| self.sprite(field));
        let usual_size = match image.map(|id| &self.game[id]) {
            Some(sprite) if let Some(size) = sprite.size => size.width,
            Some(sprite) => {
                self.scaled(Num::whole(sprite.idle.frames[0].width.clamp(2, 16).into()))
            }
            None => self.scaled(SPECK_PIXELS),
        };
        let size = self.optional_amount(fields, "size", usual_size).unwrap_or(usual_size.into());
        let [count, speed, seconds, gravity, angle, spread, x, y] =
            ["count", "speed", "seconds", "gravity", "angle", "spread", "x", "y"]
                .map(|name| self.amount_or_default(fields, name));
        let offset = [x, y];
        Particles { colours, image, count, size, speed, seconds, gravity, angle, spread, offset }
    }

    fn say(&mut self, fields: &Fields) -> Option<Effect> {
        let colour = self.colour_or(fields, WHITE);
        let text = self.required(fields, "text").map(|text| self.template(text))?;
        let letters = |part: &TextPart| match part {
            TextPart::Plain(words) => words.chars().count(),
            _ => 2,
        };
        let letters = text.0.iter().map(letters).sum::<usize>().min(200) as i64;
        let usual = Num::ONE + Num::ratio(letters, LETTERS_READ_A_SECOND);
        let seconds = self.optional_amount(fields, "seconds", usual).unwrap_or(usual.into());
        Some(Effect::Say { text, colour, seconds })
    }
}
