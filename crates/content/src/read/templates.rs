//! Texts with live values in them, such as `{score}`.

use std::ops::Range;

use sim::game::{MAX_PLAYERS, NumberFormat, Term, Text, TextPart};

use super::Reader;
use super::expressions::Scope;
use super::fields::Field;
use super::values::normalise_name;
use crate::json::Node;
use crate::keys::names::Namespace;
use crate::mentions::trimmed;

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
            let mentions = self.source_map.outline.mentions.len();
            rest = match name
                .and_then(|name| Some((name, self.in_braces(line, from..from + name.len())?)))
            {
                Some((written, part)) => {
                    parts.push(part);
                    &after[written.len() + 1..]
                }
                None => {
                    self.source_map.outline.mentions.truncate(mentions);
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
        if let Some(part) = self.placeholder(&name, line, bytes.clone()) {
            return Some(part);
        }
        if let Some(inside) = inside_bar(written) {
            return Some(self.bar(line, bytes.start + inside.start..bytes.start + inside.end));
        }
        if let Some(colon) = written.rfind(':') {
            return self.formatted(line, bytes.start..bytes.start + colon, &written[colon + 1..]);
        }
        let is_a_word = is_a_word(&name);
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
                    self.warn_of_plain_braces(line, bytes.start, &mistake.message);
                }
                None
            }
        }
    }

    /// `bytes` are those of the value, before the colon.
    fn formatted(&mut self, line: Node, bytes: Range<usize>, format: &str) -> Option<TextPart> {
        let written = &line.name()[bytes.clone()];
        let name = normalise_name(written);
        let term = match self.variables.names.get(&name) {
            Some(variable) => {
                self.mention_in(Namespace::Variable, &name, line, bytes.clone());
                Ok(Term::Variable(variable))
            }
            None if name == "clock" => Ok(Term::TotalTime),
            None => self.in_scope(Scope::Text, |it| it.parse(line, bytes.clone())),
        };
        match (term, number_format(format.trim())) {
            (Ok(Term::Number(_)), _) if !is_a_word(&name) => None,
            (Ok(term), Some(format)) => {
                Some(TextPart::Formatted(self.add_formula(written, term), format))
            }
            (Ok(_), None) => {
                let cause = "what follows the colon is not a format such as time, 06 or .2";
                self.warn_of_plain_braces(line, bytes.end + 1, cause);
                None
            }
            (Err(mistake), Some(_)) if is_a_word(&name) || self.names_a_value(&name) => {
                self.warn_of_plain_braces(line, bytes.start, &mistake.message);
                None
            }
            (Err(_), _) => None,
        }
    }

    fn warn_of_plain_braces(&mut self, line: Node, at: usize, cause: &str) {
        let message = format!("this is shown just as it is written, since {cause}");
        self.report.warn(line.span_at(at), message);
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
    fn placeholder(&mut self, name: &str, line: Node, bytes: Range<usize>) -> Option<TextPart> {
        if let Some(variable) = self.variables.names.get(name) {
            self.mention_in(Namespace::Variable, name, line, bytes);
            return Some(TextPart::Variable(variable));
        }
        let (owner, figure) = name.rsplit_once('.')?;
        match (player_place(owner), figure) {
            (Some(player), "health") => Some(TextPart::PlayerHealth(player)),
            (Some(player), "lives") => Some(TextPart::PlayerLives(player)),
            (None, "name") if owner == "level" => Some(TextPart::LevelName),
            (None, "health") => {
                let dot = bytes.start + line.name()[bytes.clone()].rfind('.')?;
                self.mention_group(owner, line.span(), Some(trimmed(line, bytes.start..dot)));
                self.group_named(owner).map(TextPart::Health)
            }
            _ => None,
        }
    }
}

fn is_a_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.'))
}

/// `time` or a zero and a count of digits, and after either or alone, a point and a count of places.
fn number_format(written: &str) -> Option<NumberFormat> {
    const MOST_DIGITS: u8 = 20;
    const MOST_PLACES: u8 = 6;
    let count = |digits: &str, most| digits.parse().ok().filter(|count| *count <= most);
    let (start, places) = match written.split_once('.') {
        Some((start, places)) => (start, Some(count(places, MOST_PLACES)?)),
        None => (written, None),
    };
    if start.eq_ignore_ascii_case("time") {
        return Some(NumberFormat::Time { places: places.unwrap_or(1) });
    }
    let whole = match start {
        "" => places.map(|_| 0)?,
        _ if start.starts_with('0') => count(start, MOST_DIGITS)?,
        _ => return None,
    };
    Some(NumberFormat::Digits { whole, places: places.unwrap_or(0) })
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
