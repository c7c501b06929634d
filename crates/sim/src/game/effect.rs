//! What a rule can ask a screen to show or play. The world only passes it on, as an event.

use serde::{Deserialize, Serialize};

use super::{AnimationName, Colour, Expr, FormulaId, MusicChoice, SpriteId, Text, TextPart};

/// Its amounts have no `random` in them, since the world's generator must stay as it is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Plays one of the target's animations once, by its name.
    Animate(AnimationName),
    Shake {
        seconds: Expr,
        /// In pixels.
        strength: Expr,
    },
    Flash {
        colour: Colour,
        seconds: Expr,
    },
    Fade {
        colour: Colour,
        seconds: Expr,
        way: FadeWay,
    },
    /// In seconds.
    HitStop(Expr),
    Particles(Box<Particles>),
    Say {
        text: Text,
        colour: Colour,
        seconds: Expr,
    },
    ShowMap,
    Music(MusicChoice),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FadeWay {
    /// To the colour, where it stays.
    Out,
    /// From the colour.
    In,
    /// To the colour and back.
    Both,
}

/// A burst of specks. Figures are in pixels, seconds and degrees.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Particles {
    /// The specks take these in turn. Never empty.
    pub colours: Vec<Colour>,
    /// Shown in place of a colour.
    pub image: Option<SpriteId>,
    pub count: Expr,
    pub size: Expr,
    pub speed: Expr,
    pub seconds: Expr,
    pub gravity: Expr,
    pub angle: Expr,
    pub spread: Expr,
    /// From the target's centre.
    pub offset: [Expr; 2],
}

impl Effect {
    /// Whether it happens to each of a step's targets, and not to the whole screen.
    pub fn has_target(&self) -> bool {
        matches!(self, Self::Animate(_) | Self::Particles(_) | Self::Say { .. })
    }

    /// Calls `visit` with each expression that is worked out as its rule fires.
    pub fn each_formula(&self, mut visit: impl FnMut(FormulaId)) {
        let mut amounts = |amounts: &[Expr]| {
            for amount in amounts {
                if let Expr::Formula(formula) = *amount {
                    visit(formula);
                }
            }
        };
        match *self {
            Self::Animate(_) | Self::ShowMap | Self::Music(_) => {}
            Self::Shake { seconds, strength } => amounts(&[seconds, strength]),
            Self::Flash { seconds, .. } | Self::Fade { seconds, .. } | Self::HitStop(seconds) => {
                amounts(&[seconds])
            }
            Self::Particles(ref it) => {
                amounts(&[it.count, it.size, it.speed, it.seconds, it.gravity]);
                amounts(&[it.angle, it.spread, it.offset[0], it.offset[1]]);
            }
            Self::Say { ref text, seconds, .. } => {
                amounts(&[seconds]);
                for part in &text.0 {
                    match *part {
                        TextPart::Formula(it) | TextPart::Formatted(it, _) => {
                            amounts(&[Expr::Formula(it)])
                        }
                        TextPart::Bar { value, most } => amounts(&[value, most].map(Expr::Formula)),
                        TextPart::Plain(_)
                        | TextPart::Variable(_)
                        | TextPart::Health(_)
                        | TextPart::PlayerHealth(_)
                        | TextPart::PlayerLives(_)
                        | TextPart::LevelName => {}
                    }
                }
            }
        }
    }
}
