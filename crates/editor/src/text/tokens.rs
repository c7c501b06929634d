//! Splits half-typed JSON into tokens. Unlike the loader's scanner, it never gives up.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A bracket, a comma or a colon.
    Sign(u8),
    /// A number, a word, or the nothing at the cursor.
    Bare,
    Quoted {
        is_closed: bool,
    },
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    /// How far its line is indented.
    pub indent: usize,
    pub starts_line: bool,
}

impl Token {
    /// Its range without its quotes.
    pub(super) fn inside(&self) -> Range<usize> {
        match self.kind {
            Kind::Quoted { is_closed } => {
                self.range.start + 1..self.range.end - usize::from(is_closed)
            }
            Kind::Sign(_) | Kind::Bare => self.range.clone(),
        }
    }
}

/// The tokens, and the place among them of the key or value that the cursor is in, which is an empty
/// one if nothing is typed yet. `None` if the cursor is in a comment.
pub(super) fn split(text: &str, cursor: usize) -> Option<(Vec<Token>, usize)> {
    let (mut tokens, mut found) = (Vec::new(), None);
    let (mut at, mut line_start, mut indent, mut starts_line) = (0, 0, 0, true);
    loop {
        let rest = &text[at..];
        let next = rest.chars().next();
        if starts_line {
            indent = at - line_start;
        }
        let (kind, length) = match next {
            None => (None, 0),
            Some(blank) if blank.is_whitespace() => (None, blank.len_utf8()),
            Some('/') if let Some(length) = comment_length(rest) => {
                let end = at + length + usize::from(rest.starts_with("//"));
                if at < cursor && cursor < end {
                    return None;
                }
                (None, length)
            }
            Some(sign) if SIGNS.contains(sign) => (Some(Kind::Sign(sign as u8)), 1),
            Some(quote @ ('"' | '\'')) => {
                let (length, is_closed) = quoted_length(rest, quote, cursor.checked_sub(at));
                (Some(Kind::Quoted { is_closed }), length)
            }
            Some(_) => {
                let ends =
                    |it: char| it.is_whitespace() || SIGNS.contains(it) || "\"'".contains(it);
                (Some(Kind::Bare), rest.find(ends).unwrap_or(rest.len()))
            }
        };
        let token = kind.map(|kind| Token { kind, range: at..at + length, indent, starts_line });
        let holds_cursor = token.as_ref().is_some_and(|token| {
            let inside = token.inside();
            !matches!(token.kind, Kind::Sign(_)) && (inside.start..=inside.end).contains(&cursor)
        });
        if found.is_none() && (holds_cursor || at >= cursor) {
            found = Some(tokens.len());
            if !holds_cursor {
                tokens.push(Token { kind: Kind::Bare, range: cursor..cursor, indent, starts_line });
            }
        }
        starts_line &= token.is_none();
        tokens.extend(token);
        at += length;
        match next {
            None => return Some((tokens, found?)),
            Some('\n') => (line_start, starts_line) = (at, true),
            Some(_) => {}
        }
    }
}

const SIGNS: &str = "{}[],:";

fn comment_length(text: &str) -> Option<usize> {
    match text.get(..2)? {
        "//" => Some(text.find('\n').unwrap_or(text.len())),
        "/*" => Some(text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        _ => None,
    }
}

/// How long the quoted text at the start of `text` is, and whether it is closed.
fn quoted_length(text: &str, quote: char, cursor: Option<usize>) -> (usize, bool) {
    let mut is_escaped = false;
    let ends = |(_, letter): &(usize, char)| {
        let ends = *letter == '\n' || *letter == quote && !is_escaped;
        is_escaped = *letter == '\\' && !is_escaped;
        ends
    };
    let end = text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at);
    let after = text[end..].strip_prefix(quote);
    // In `"act, "next": 1` the quote that seems to close the one text opens the other.
    let is_closed = after.is_some_and(|after| {
        after.chars().next().is_none_or(|next| next.is_whitespace() || ",:}]/\"'".contains(next))
    });
    match cursor.filter(|cursor| (1..=end).contains(cursor)) {
        _ if is_closed => (end + 1, true),
        Some(cursor) => {
            let ends_word = |it: char| !it.is_alphanumeric() && it != '_';
            (text[cursor..end].find(ends_word).map_or(end, |length| cursor + length), false)
        }
        None if after.is_some() => (end + 1, true),
        None => (text[..end].trim_end_matches([',', '}', ']', ' ', '\t']).len(), false),
    }
}
