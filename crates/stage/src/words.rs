//! A game's texts, with the world's values in them.

use sim::game::{FormulaId, NumberFormat, Text, TextPart};
use sim::{Num, World};

use crate::run::PlayerQueries;
use crate::ui::{Line, Span};

/// One line for each of the text's own.
pub(crate) fn lines(text: &Text, world: &World) -> Vec<Line> {
    lines_with(text, world, &|formula| world.evaluate(formula))
}

/// For a text whose expressions have already been worked out.
pub(crate) fn lines_with(
    text: &Text,
    world: &World,
    evaluate: &dyn Fn(FormulaId) -> Num,
) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::new());
    for part in &text.0 {
        match part {
            TextPart::Plain(words) => {
                for (place, words) in words.split('\n').enumerate() {
                    if place > 0 {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(Span::Text(text::printable(words)));
                }
            }
            TextPart::Variable(id) => {
                let value = world.game()[*id].show(world.variables()[id.index()]);
                line.push(Span::Text(text::printable(&value)));
            }
            TextPart::Formula(id) => {
                // Seconds and pixels would otherwise show six places.
                let (value, hundredth) = (evaluate(*id), Num::ratio(1, 100));
                let rounded = value + Num::ratio(1, 200);
                line.push(Span::Text((rounded - rounded % hundredth).to_string()));
            }
            TextPart::Formatted(id, format) => {
                line.push(Span::Text(formatted(evaluate(*id), *format)));
            }
            TextPart::LevelName => {
                let level = &world.game()[world.level()];
                line.push(Span::Text(text::printable(level.name.as_ref().unwrap_or(&level.id))));
            }
            TextPart::Health(group) => line.push(bar(world.group_health(*group))),
            TextPart::Bar { value, most } => {
                line.push(bar((evaluate(*value), evaluate(*most))));
            }
            TextPart::PlayerHealth(player) => line.push(health(world, *player)),
            TextPart::PlayerLives(player) => line.push(lives(world, *player)),
        }
    }
    lines.push(line);
    lines
}

/// The last place is cut and not rounded, as a stopwatch's is.
fn formatted(value: Num, format: NumberFormat) -> String {
    let (NumberFormat::Time { places } | NumberFormat::Digits { places, .. }) = format;
    // A sixtieth of a second has no exact decimal, so sixty of them may fall just short of one.
    let slack = if matches!(format, NumberFormat::Time { .. }) && places < 4 { 50 } else { 0 };
    let size = value.millionths().unsigned_abs() + slack;
    let (units, fraction) =
        (size / 1_000_000, size % 1_000_000 / 10_u64.pow(6 - u32::from(places)));
    let sign = if value < Num::ZERO && (units, fraction) != (0, 0) { "-" } else { "" };
    let start = match (format, units / 3600, units / 60 % 60, units % 60) {
        (NumberFormat::Digits { whole, .. }, ..) => format!("{units:00$}", whole.into()),
        (_, 0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (_, hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    };
    match places {
        0 => format!("{sign}{start}"),
        _ => format!("{sign}{start}.{fraction:00$}", places.into()),
    }
}

pub(crate) fn one_line(text: &Text, world: &World) -> Line {
    lines(text, world).join(&Span::Text(" ".to_owned()))
}

pub(crate) fn health(world: &World, player: u8) -> Span {
    world.played(player).map_or(Span::Bar(0), |thing| bar((thing.health(), thing.max_health())))
}

pub(crate) fn lives(world: &World, player: u8) -> Span {
    Span::Lives(world.party(player.into()).count() as u32)
}

fn bar((value, most): (Num, Num)) -> Span {
    Span::Bar(percent(value.millionths(), most.millionths()))
}

/// Cuts each line in two after the text's first `letters`. `None` if it has no more than that.
pub(crate) fn typed(lines: &[Line], mut letters: usize) -> Option<Vec<[Line; 2]>> {
    let mut cut = |line: &Line| {
        let [mut shown, mut waiting] = [Line::new(), Line::new()];
        for span in line {
            match span {
                _ if letters == 0 => waiting.push(span.clone()),
                Span::Text(text) if let Some((end, _)) = text.char_indices().nth(letters) => {
                    shown.push(Span::Text(text[..end].to_owned()));
                    waiting.push(Span::Text(text[end..].to_owned()));
                    letters = 0;
                }
                _ => {
                    shown.push(span.clone());
                    letters -= if let Span::Text(text) = span { text.chars().count() } else { 1 };
                }
            }
        }
        [shown, waiting]
    };
    let halves: Vec<_> = lines.iter().map(&mut cut).collect();
    halves.iter().any(|[_, waiting]| !waiting.is_empty()).then_some(halves)
}

/// It is 0 only when nothing is left.
pub(crate) fn percent(part: i64, whole: i64) -> u8 {
    let [part, whole] = [part, whole].map(|figure| figure.max(0) as u128);
    (100 * part).div_ceil(whole.max(1)).min(100) as u8
}

/// A character that only stands in for a creature has no level to speak of.
pub(crate) fn name_and_level(creature: &creature::Creature) -> String {
    let name = text::printable(&creature.name);
    if creature.id == sim::STAND_IN { name } else { format!("{name} L{}", creature.level) }
}
