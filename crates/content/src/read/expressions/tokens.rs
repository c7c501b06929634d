//! Splitting an expression into numbers, names and signs.

use std::ops::Range;

use super::Mistake;
use crate::suggest::quoted;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum TokenKind {
    Number,
    /// With any dots in it, as in `self.vx`.
    Name,
    Quoted,
    /// In its plain spelling, however it was typed.
    Sign(&'static str),
    End,
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub kind: TokenKind,
    /// In bytes.
    pub at: Range<usize>,
}

/// Longer spellings come first. Word processors and phones type the ones that aren't ASCII.
const SIGNS: [(&str, &str); 21] = [
    ("==", "=="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("(", "("),
    (")", ")"),
    (",", ","),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("÷", "/"),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
];

/// What other languages write, and what to write here.
const FOREIGN: [(&str, &str); 13] = [
    ("===", "=="),
    ("!==", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("<>", "!="),
    ("~=", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("**", "x * x"),
    ("^", "x * x"),
    ("&", "and"),
    ("|", "or"),
    ("//", "floor(a / b)"),
];

pub(super) const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

fn is_in_a_name(letter: char) -> bool {
    // Accents may have been typed apart from their letters.
    letter.is_alphanumeric() || matches!(letter, '_' | '.' | '\u{300}'..='\u{36F}')
}

fn length_while(text: &str, goes_on: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !goes_on(letter)).unwrap_or(text.len())
}

/// `joins` says whether some words with hyphens between them are one name, and no subtraction.
pub(super) fn split(text: &str, joins: impl Fn(&str) -> bool) -> Result<Vec<Token>, Mistake> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    loop {
        let is_blank = |it: char| it.is_whitespace() || matches!(it, '\u{200B}' | '\u{FEFF}');
        start += length_while(&text[start..], is_blank);
        let (kind, length) = next(&text[start..], &joins)
            .map_err(|(length, message)| Mistake { at: start..start + length, message })?;
        tokens.push(Token { kind, at: start..start + length });
        start += length;
        if kind == TokenKind::End {
            return Ok(tokens);
        }
    }
}

fn next(rest: &str, joins: &impl Fn(&str) -> bool) -> Result<(TokenKind, usize), (usize, String)> {
    let Some(first) = rest.chars().next() else { return Ok((TokenKind::End, 0)) };
    let instead = |foreign: &str, ours: &str| {
        Err((
            foreign.len(),
            format!("an expression has no {}; write {}", quoted(foreign), quoted(ours)),
        ))
    };
    if let Some((foreign, ours)) = FOREIGN.iter().find(|(foreign, _)| rest.starts_with(foreign)) {
        return instead(foreign, ours);
    }
    if let Some((typed, sign)) = SIGNS.iter().find(|(typed, _)| rest.starts_with(typed)) {
        return Ok((TokenKind::Sign(sign), typed.len()));
    }
    if QUOTES.contains(&first) {
        let closing = rest.char_indices().skip(1).find(|(_, letter)| QUOTES.contains(letter));
        let end = closing.map(|(at, quote)| at + quote.len_utf8());
        return end
            .map(|end| (TokenKind::Quoted, end))
            .ok_or((rest.len(), "this quote is never closed".into()));
    }
    if !is_in_a_name(first) {
        return match first {
            '=' => instead("=", "=="),
            '!' => instead("!", "not"),
            _ => Err((
                first.len_utf8(),
                format!("an expression has no {}", quoted(&first.to_string())),
            )),
        };
    }
    let length = length_while(rest, is_in_a_name);
    let with_hyphens = length_while(rest, |it| is_in_a_name(it) || it == '-');
    let ends = rest[..with_hyphens].match_indices('-').map(|(at, _)| at).chain([with_hyphens]);
    let joined = ends.filter(|end| *end > length && joins(&rest[..*end])).max();
    let is_a_number =
        |end: usize| rest[..end].parse::<sim::Num>() != Err(sim::ParseNumError::NotANumber);
    // As in 1e-3.
    let exponent = rest[length..].starts_with(['-', '+']).then(|| length + 1);
    let exponent =
        exponent.map(|from| from + length_while(&rest[from..], |it| it.is_ascii_digit()));
    Ok(match [Some(length), exponent].into_iter().flatten().find(|end| is_a_number(*end)) {
        Some(end) => (TokenKind::Number, end),
        None => (TokenKind::Name, joined.unwrap_or(length)),
    })
}
