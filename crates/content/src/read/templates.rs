//! Texts with live values in them, such as `{score}`.

use sim::game::{MAX_PLAYERS, Text, TextPart};

use super::Reader;
use super::fields::Field;
use super::values::normalise_name;
use crate::json::Node;
use crate::keys::names::Namespace;
use crate::report::Span;

impl Reader<'_> {
    /// A text, or a list of its lines.
    pub(crate) fn template(&mut self, lines: Field) -> Text {
        lines.check_refers_to(Namespace::Variable);
        let mut parts = Vec::new();
        for (place, line) in lines.items().enumerate() {
            if place > 0 {
                push_plain(&mut parts, "\n");
            }
            if self.raw_text(line).is_some() {
                self.add_line(&mut parts, line.node);
            }
        }
        Text(parts)
    }

    fn add_line(&mut self, parts: &mut Vec<TextPart>, line: Node) {
        const BRACES: [char; 2] = ['{', '}'];
        let mut rest = line.name();
        while let Some(start) = rest.find(BRACES) {
            push_plain(parts, &rest[..start]);
            let (brace, after) = rest[start..].split_at(1);
            let name = after
                .find(BRACES)
                .filter(|end| brace == "{" && after[*end..].starts_with('}'))
                .map(|end| &after[..end]);
            rest = match name.map(|name| (name, normalise_name(name))) {
                Some((written, name)) if self.is_placeholder(&name) => {
                    let start = line.span_at(line.name().len() - after.len());
                    parts.extend(self.placeholder(
                        &name,
                        Span { end: start.start + written.len() as u32, ..start },
                    ));
                    &after[written.len() + 1..]
                }
                _ => {
                    push_plain(parts, brace);
                    after.strip_prefix(brace).unwrap_or(after)
                }
            };
        }
        push_plain(parts, rest);
    }

    /// Braces around anything but a name are only braces.
    fn is_placeholder(&self, name: &str) -> bool {
        let is_word = name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.'));
        is_word || name.ends_with(".health") || self.variables.names.get(name).is_some()
    }

    fn placeholder(&mut self, name: &str, span: Span) -> Option<TextPart> {
        let is_variable = self.variables.names.get(name).is_some() || name.starts_with("runtime.");
        let Some((owner, figure)) = name.rsplit_once('.').filter(|_| !is_variable) else {
            return self.find_variable(name, span).map(TextPart::Variable);
        };
        match (player_place(owner), figure) {
            (Some(player), "health") => Some(TextPart::PlayerHealth(player)),
            (Some(player), "lives") => Some(TextPart::PlayerLives(player)),
            (None, "health") => self.find_group(owner, span, &["player"]).map(TextPart::Health),
            (player, _) => {
                let known = ["health"].into_iter().chain(player.map(|_| "lives"));
                self.report.unknown(
                    span,
                    format!("a text can't show {}", crate::suggest::quoted(name)),
                    figure,
                    known,
                );
                None
            }
        }
    }
}

/// `player` is 0, and so is `player1`.
fn player_place(name: &str) -> Option<u8> {
    match name.strip_prefix("player")? {
        "" => Some(0),
        number => number
            .parse::<u8>()
            .ok()?
            .checked_sub(1)
            .filter(|place| usize::from(*place) < MAX_PLAYERS),
    }
}

fn push_plain(parts: &mut Vec<TextPart>, text: &str) {
    let text = text::printable_lines(text);
    match parts.last_mut() {
        Some(TextPart::Plain(last)) => *last += &text,
        _ if text.is_empty() => {}
        _ => parts.push(TextPart::Plain(text)),
    }
}
