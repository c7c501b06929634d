//! Colours, and the small things that every panel draws.

pub(super) use arena::colour::{BLUE, GOLD, GREEN, RED, Rgb, VIOLET, blend};
use creature::{Creature, Rules, StoryEvent};
use terminal::ratatui::style::{Color, Stylize};
use terminal::ratatui::text::Span;
use text::printable;

pub(super) const PAPER: Rgb = arena::colour::DARK;
pub(super) const PANEL: Rgb = [38, 35, 60];
pub(super) const INK: Rgb = [236, 234, 244];
pub(super) const FAINT: Rgb = arena::colour::GREY;
pub(super) const TRACK: Rgb = [78, 74, 108];

pub(super) fn colour([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

/// Anybody's text, made safe and coloured.
pub(super) fn coloured(text: impl AsRef<str>, ink: Rgb) -> Span<'static> {
    printable(text.as_ref()).fg(colour(ink))
}

pub(super) fn rarity_ink(creature: &Creature, rules: &Rules) -> Rgb {
    rules.rarities.get(&creature.rarity).map_or(INK, |rarity| rarity.colour.0)
}

pub(super) fn element_ink(element: &str, rules: &Rules) -> Rgb {
    arena::colour::of_element(element, rules).unwrap_or(INK)
}

pub(super) fn story_ink(event: &StoryEvent) -> Rgb {
    match event {
        StoryEvent::Refusal | StoryEvent::Lost | StoryEvent::Faint => RED,
        StoryEvent::Treasure
        | StoryEvent::Badge
        | StoryEvent::Champion
        | StoryEvent::Evolve { .. }
        | StoryEvent::Won => GOLD,
        StoryEvent::Mend | StoryEvent::Join | StoryEvent::Throw { is_caught: true } => GREEN,
        StoryEvent::Speak | StoryEvent::Gain => BLUE,
        StoryEvent::Special(_) => VIOLET,
        StoryEvent::Dawn => FAINT,
        _ => INK,
    }
}

/// Its two halves differ in shape too, so it reads without colour.
pub(super) fn bar(share: f32, width: usize, ink: Rgb) -> [Span<'static>; 2] {
    let full = ((share * width as f32).ceil() as usize).min(width);
    [coloured("█".repeat(full), ink), coloured("░".repeat(width - full), TRACK)]
}

pub(super) fn health_ink(share: f32) -> Rgb {
    match share {
        ..0.25 => RED,
        ..0.5 => GOLD,
        _ => GREEN,
    }
}
