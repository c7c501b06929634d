//! Makes sound JSON of half-typed text, so that the table of keys can be followed to the cursor.

use super::tokens::{Kind, Token};
use crate::json::quote;

pub(super) struct Mended {
    pub json: String,
    pub spot: Spot,
}

/// Where the cursor's token has come to be.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub is_key: bool,
    /// Where in the JSON it begins, or for a key, where its `{…}` does.
    pub start: usize,
    /// It begins a new entry or item, but no comma is before it.
    pub lacks_comma: bool,
}

/// The key at the cursor is written as a note, so that half a word doesn't change what its `{…}` is.
/// `None` if the cursor is nowhere that a key or a value could be.
pub(super) fn mend(text: &str, tokens: &[Token], at_cursor: usize) -> Option<Mended> {
    let count = |signs: &[u8]| {
        tokens
            .iter()
            .filter(|it| matches!(it.kind, Kind::Sign(sign) if signs.contains(&sign)))
            .count()
    };
    let is_balanced = count(b"{") == count(b"}") && count(b"[") == count(b"]");
    let (mut writer, mut spot) = (Writer::default(), None);
    for (place, token) in tokens.iter().enumerate() {
        // Where brackets are missing or too many, the indentation shows what was meant.
        if !is_balanced && !writer.follow_indentation(token, &tokens[place + 1..]) {
            continue;
        }
        match token.kind {
            Kind::Sign(b',') => writer.finish_entry(),
            Kind::Sign(b':') => {}
            Kind::Sign(opener @ (b'{' | b'[')) => writer.open(opener == b'{', token.indent),
            Kind::Sign(closer) => writer.close_up_to(closer == b'}'),
            Kind::Bare | Kind::Quoted { .. } => {
                let Some(open) = writer.open.last().copied() else { continue };
                let sign_at = |place: usize, sign| {
                    tokens.get(place).is_some_and(|it| it.kind == Kind::Sign(sign))
                };
                let is_value = open.has_key
                    && !sign_at(place + 1, b':')
                    && (sign_at(place - 1, b':') || !token.starts_line);
                let is_key = open.is_map && !is_value;
                let is_it = place == at_cursor;
                if is_key {
                    writer.key(&if is_it { "_".into() } else { plain(text, token) });
                } else {
                    writer.begin_value();
                }
                if is_it && (!is_value || sign_at(place - 1, b':')) {
                    let start = if is_key { open.start } else { writer.json.len() };
                    let lacks_comma = !b"{[,:".iter().any(|sign| sign_at(place - 1, *sign));
                    spot = Some(Spot { is_key, start, lacks_comma });
                }
                if !is_key {
                    writer.json += &plain(text, token);
                }
            }
        }
    }
    while writer.close().is_some() {}
    Some(Mended { json: writer.json, spot: spot? })
}

/// A key or a value as the loader's parser can read it.
fn plain(text: &str, token: &Token) -> String {
    let written = &text[token.range.clone()];
    let is_literal = || serde_json::from_str::<serde_json::Value>(written).is_ok();
    match token.kind {
        Kind::Quoted { is_closed: true } => written.to_owned(),
        Kind::Bare if is_literal() => written.to_owned(),
        _ => quote(&text[token.inside()], '"'),
    }
}

#[derive(Clone, Copy)]
struct Open {
    is_map: bool,
    /// In the JSON.
    start: usize,
    /// Of the line that opened it.
    indent: usize,
    /// A key is waiting for its value.
    has_key: bool,
}

#[derive(Default)]
struct Writer {
    json: String,
    /// The outermost stays open until the end.
    open: Vec<Open>,
}

impl Writer {
    /// Closes what a line's first token is outside of. False if the token is a bracket too many.
    fn follow_indentation(&mut self, token: &Token, later: &[Token]) -> bool {
        let is_closer = matches!(token.kind, Kind::Sign(b'}' | b']'));
        // A file with no indentation shows nothing.
        let is_left =
            |open: &Open| open.indent > 0 && token.indent + usize::from(is_closer) <= open.indent;
        while token.starts_line && self.open.len() > 1 && self.open.last().is_some_and(is_left) {
            self.close();
        }
        let goes_on = |open: &Open| {
            let next_line = || later.iter().find(|it| it.starts_line);
            let is_inside = |it: &Token| {
                it.indent > open.indent
                    || it.indent == open.indent && matches!(it.kind, Kind::Sign(b'}' | b']'))
            };
            token.indent > open.indent && next_line().is_some_and(is_inside)
        };
        !is_closer || !self.open.last().is_some_and(goes_on)
    }

    fn open(&mut self, is_map: bool, indent: usize) {
        self.begin_value();
        self.open.push(Open { is_map, start: self.json.len(), indent, has_key: false });
        self.json.push(if is_map { '{' } else { '[' });
    }

    fn close_up_to(&mut self, is_map: bool) {
        let Some(depth) = self.open.iter().rposition(|open| open.is_map == is_map) else { return };
        while self.open.len() > depth.max(1) {
            self.close();
        }
    }

    fn close(&mut self) -> Option<()> {
        self.finish_entry();
        self.json.push(if self.open.pop()?.is_map { '}' } else { ']' });
        Some(())
    }

    fn key(&mut self, key: &str) {
        self.finish_entry();
        self.separate();
        self.json.extend([key, ":"]);
        if let Some(open) = self.open.last_mut() {
            open.has_key = true;
        }
    }

    fn begin_value(&mut self) {
        if self.open.last().is_some_and(|open| open.is_map && !open.has_key) {
            self.key("_");
        }
        match self.open.last_mut() {
            Some(open) if open.is_map => open.has_key = false,
            Some(_) => self.separate(),
            None => {}
        }
    }

    fn finish_entry(&mut self) {
        if self.open.last_mut().is_some_and(|open| std::mem::take(&mut open.has_key)) {
            self.json += "null";
        }
    }

    fn separate(&mut self) {
        if !self.json.ends_with(['{', '[']) {
            self.json.push(',');
        }
    }
}
