//! The names of animations: those that images have, and those that rules and states play.

use std::collections::BTreeSet;

use sim::game::AnimationName;

use crate::keys::names::Namespace;
use crate::read::Reader;
use crate::read::fields::Field;
use crate::report::Span;
use crate::suggest::quoted;

/// Names as they were written, to check once every image has been read.
#[derive(Default)]
pub(super) struct AnimationNames {
    pub drawn: Vec<(String, Span)>,
    played: Vec<(String, Span)>,
}

impl Reader<'_> {
    /// The payload of `animate`.
    pub(crate) fn animation_name(&mut self, field: Field) -> Option<AnimationName> {
        field.check_refers_to(Namespace::Animation);
        let written = self.name(field)?.into_owned();
        let name = AnimationName::new(&written);
        self.mention(Namespace::Animation, name.as_str(), field.span());
        self.art.animation_names.played.push((written, field.span()));
        Some(name)
    }

    pub(crate) fn check_animation_names(&mut self) {
        let AnimationNames { drawn, played } = std::mem::take(&mut self.art.animation_names);
        // An image that was refused may be the one that has the name.
        if self.report.error_count() > 0 {
            return;
        }
        let animations = self.game.sprites.iter().flat_map(|sprite| &sprite.animations);
        let known: BTreeSet<&str> =
            animations.map(|(name, _)| name.as_str()).chain([AnimationName::IDLE]).collect();
        for (written, span) in &played {
            let name = AnimationName::new(written);
            if known.contains(name.as_str()) {
                continue;
            }
            let message = format!("no image has an animation called {}", quoted(written));
            // One of the usual names is no slip of the pen: it may only not be drawn yet.
            if AnimationName::AUTOMATIC.contains(&name.as_str()) {
                self.report.warn(*span, message);
            } else {
                self.report.unknown(*span, message, written, known.iter().copied());
            }
        }
        let wanted = played.iter().map(|(name, _)| name).chain(&self.game.states);
        let wanted: BTreeSet<&str> =
            wanted.map(String::as_str).chain(AnimationName::AUTOMATIC).collect();
        let used: BTreeSet<_> = wanted.iter().copied().map(AnimationName::new).collect();
        for (written, span) in drawn {
            if used.contains(&AnimationName::new(&written)) {
                continue;
            }
            let hint = self.report.nearest(&written, wanted.iter().copied());
            if !hint.is_empty() {
                let name = quoted(&written);
                self.report.warn(span, format!("nothing plays the animation {name}{hint}"));
            }
        }
    }
}
