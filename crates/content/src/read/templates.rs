//! Texts with live values in them, such as `{score}`.

use std::ops::Range;

use sim::game::{MAX_PLAYERS, Term, Text, TextPart};

use super::Reader;
use super::expressions::Scope;
use super::fields::Field;
use super::values::normalise_name;
use crate::json::Node;
use crate::keys::names::Namespace;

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
            let from = line.name().len() - after.len();
            rest = match name
                .and_then(|name| Some((name, self.in_braces(line, from..from + name.len())?)))
            {
                Some((written, part)) => {
                    parts.push(part);
                    &after[written.len() + 1..]
                }
                None => {
                    push_plain(parts, brace);
                    after.strip_prefix(brace).unwrap_or(after)
                }
            };
        }
        push_plain(parts, rest);
    }

    /// What some bytes between braces stand for, or `None` if the braces are only braces.
    fn in_braces(&mut self, line: Node, bytes: Range<usize>) -> Option<TextPart> {
        let written = &line.name()[bytes.clone()];
        let name = normalise_name(written);
        if let Some(part) = self.placeholder(&name) {
            return Some(part);
        }
        if let Some(inside) = inside_bar(written) {
            return Some(self.bar(line, bytes.start + inside.start..bytes.start + inside.end));
        }
        let is_a_word = name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.'));
        let parse =
            |reader: &mut Self, scope| reader.in_scope(scope, |it| it.parse(line, bytes.clone()));
        match parse(self, Scope::Text) {
            Ok(Term::Number(_)) if !is_a_word => None,
            Ok(term) => Some(TextPart::Formula(self.add_formula(written, term))),
            // What would do in a rule has `random` in it.
            Err(mistake)
                if is_a_word || name.ends_with(".health") || parse(self, Scope::Rule).is_ok() =>
            {
                self.report_mistake(line, bytes.start, mistake);
                Some(TextPart::Plain(String::new()))
            }
            Err(mistake) => {
                if self.names_a_value(&name) {
                    let message =
                        format!("this is shown just as it is written, since {}", mistake.message);
                    self.report.warn(line.span_at(bytes.start), message);
                }
                None
            }
        }
    }

    /// `bytes` are those between the brackets of `bar(…)`.
    fn bar(&mut self, line: Node, bytes: Range<usize>) -> TextPart {
        let [comma] = outer_commas(&line.name()[bytes.clone()])[..] else {
            let message = "a bar needs a value and the most that it can be, as in {bar(coins, 10)}";
            self.report.error(line.span_at(bytes.start), message);
            return TextPart::Plain(String::new());
        };
        let comma = bytes.start + comma;
        let formulas = [bytes.start..comma, comma + 1..bytes.end].map(|bytes| {
            match self.in_scope(Scope::Text, |it| it.parse(line, bytes.clone())) {
                Ok(term) => Some(self.add_formula(&line.name()[bytes], term)),
                Err(mistake) => {
                    self.report_mistake(line, bytes.start, mistake);
                    None
                }
            }
        });
        match formulas {
            [Some(value), Some(most)] => TextPart::Bar { value, most },
            _ => TextPart::Plain(String::new()),
        }
    }

    /// Whether any word of a text shows that it was meant as an expression.
    fn names_a_value(&self, text: &str) -> bool {
        let has_a_sign = text.contains(['+', '-', '*', '/', '%', '(', '<', '>']);
        let mut words =
            text.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '.'));
        let is_a_value =
            |word: &str| self.variables.names.get(word).is_some() || word.starts_with("player.");
        has_a_sign && words.any(is_a_value)
    }

    /// A variable, a bar of health, or a player's lives.
    fn placeholder(&mut self, name: &str) -> Option<TextPart> {
        if let Some(variable) = self.variables.names.get(name) {
            return Some(TextPart::Variable(variable));
        }
        let (owner, figure) = name.rsplit_once('.')?;
        match (player_place(owner), figure) {
            (Some(player), "health") => Some(TextPart::PlayerHealth(player)),
            (Some(player), "lives") => Some(TextPart::PlayerLives(player)),
            (None, "health") => self.group_named(owner).map(TextPart::Health),
            _ => None,
        }
    }
}

/// The bytes between the brackets, if the text is `bar(…)`.
fn inside_bar(text: &str) -> Option<Range<usize>> {
    let (name, rest) = text.split_once('(')?;
    let inside = rest.trim_end().strip_suffix(')')?;
    let start = name.len() + 1;
    name.trim().eq_ignore_ascii_case("bar").then_some(start..start + inside.len())
}

/// Where the commas are that no brackets enclose.
fn outer_commas(text: &str) -> Vec<usize> {
    let mut depth = 0;
    let is_outer_comma = |(_, letter): &(usize, char)| {
        depth += isize::from(*letter == '(') - isize::from(*letter == ')');
        *letter == ',' && depth == 0
    };
    text.char_indices().filter(is_outer_comma).map(|(at, _)| at).collect()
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
