//! Colours, and the small things that every panel draws.

use creature::{Creature, Cue, Rules};
use terminal::ratatui::style::{Color, Stylize};
use terminal::ratatui::text::{Line, Span};
use text::printable;

pub(super) type Rgb = [u8; 3];

pub(super) const PAPER: Rgb = [22, 20, 36];
pub(super) const PANEL: Rgb = [38, 35, 60];
pub(super) const INK: Rgb = [236, 234, 244];
pub(super) const FAINT: Rgb = [146, 142, 174];
pub(super) const TRACK: Rgb = [78, 74, 108];
pub(super) const WHITE: Rgb = [255, 255, 255];
pub(super) const GOLD: Rgb = [255, 208, 84];
pub(super) const GREEN: Rgb = [116, 224, 124];
pub(super) const RED: Rgb = [255, 104, 104];
pub(super) const BLUE: Rgb = [120, 196, 255];
pub(super) const VIOLET: Rgb = [200, 128, 255];

pub(super) fn colour([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

/// Anybody's text, made safe and coloured.
pub(super) fn inked(text: impl AsRef<str>, ink: Rgb) -> Span<'static> {
    printable(text.as_ref()).fg(colour(ink))
}

pub(super) fn blend(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8
    })
}

pub(super) fn rarity_ink(creature: &Creature, rules: &Rules) -> Rgb {
    rules.rarities.get(&creature.rarity).map_or(INK, |rarity| rarity.colour.0)
}

pub(super) fn element_ink(element: &str, rules: &Rules) -> Rgb {
    rules.elements.get(element).map_or(INK, |element| element.colour.0)
}

pub(super) fn story_ink(cue: &Cue) -> Rgb {
    match cue {
        Cue::Refusal | Cue::Lost | Cue::Faint => RED,
        Cue::Treasure | Cue::Badge | Cue::Champion | Cue::Evolve { .. } | Cue::Won => GOLD,
        Cue::Mend | Cue::Join | Cue::Throw { is_caught: true } => GREEN,
        Cue::Speak | Cue::Gain => BLUE,
        Cue::Special(_) => VIOLET,
        Cue::Dawn => FAINT,
        _ => INK,
    }
}

/// Its two halves differ in shape too, so it reads without colour.
pub(super) fn bar(share: f32, width: usize, ink: Rgb) -> [Span<'static>; 2] {
    let full = ((share * width as f32).ceil() as usize).min(width);
    [inked("█".repeat(full), ink), inked("░".repeat(width - full), TRACK)]
}

pub(super) fn health_ink(share: f32) -> Rgb {
    match share {
        ..0.25 => RED,
        ..0.5 => GOLD,
        _ => GREEN,
    }
}

/// Breaks text at spaces into lines of at most `width` columns.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in printable(text).split_inclusive(' ') {
        let pieces: Vec<String> = match Line::raw(word).width() > width {
            true => word.chars().map(String::from).collect(),
            false => vec![word.into()],
        };
        for piece in pieces {
            match lines.last_mut() {
                Some(line)
                    if Line::raw(&**line).width() + Line::raw(piece.trim_end()).width()
                        <= width =>
                {
                    *line += &piece;
                }
                _ => lines.push(piece),
            }
        }
    }
    lines
}
