//! Builds a document from tokens. It reads on past the typos whose meaning is plain, such as a
//! missing comma, so that one pass reports them along with everything else.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Document, Entry, EntryType};
use crate::limits::NESTING;
use crate::report::{FileId, Report, Span};
use crate::suggest::quoted;

/// `None` when the text is too broken to read on. Either way, its faults are in `report`.
pub(crate) fn parse(file: FileId, report: &mut Report) -> Option<Document> {
    let text = report.text(file);
    let mut parser = Parser {
        text: &text,
        scanner: scanner(&text),
        base: 0,
        token: None,
        place: 0..0,
        previous_end: 0,
        entries: Vec::new(),
        unescaped: Vec::new(),
        file,
        report,
    };
    parser.document()?;
    let Parser { entries, unescaped, .. } = parser;
    Some(Document { file, text, entries, unescaped })
}

fn scanner(text: &str) -> Scanner<'_> {
    // JSON5 would silently drop the backslash of a slope in "/##\ ".
    Scanner::new(
        text,
        &ScannerOptions { allow_extended_string_escapes: false, ..Default::default() },
    )
}

struct Parser<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    /// Where in `text` the scanner began.
    base: usize,
    token: Option<Token<'a>>,
    place: Range<usize>,
    previous_end: usize,
    entries: Vec<Entry>,
    unescaped: Vec<Box<str>>,
    file: FileId,
    report: &'a mut Report,
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Option<()> {
        self.advance()?;
        if self.token.is_none() {
            return self.fail(0..0, "this file is empty");
        }
        self.value(0)?;
        if matches!(self.token, Some(Token::Comma)) {
            self.advance()?;
        }
        if self.token.is_some() {
            let message =
                "the file goes on after its last bracket has closed; is there one too many above?";
            return self.fail(self.place.clone(), message);
        }
        Some(())
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        let content = match &self.token {
            Some(Token::OpenBrace) => return self.container(EntryType::Map, depth + 1),
            Some(Token::OpenBracket) => return self.container(EntryType::List, depth + 1),
            Some(Token::String(_)) => return self.string(),
            Some(Token::Number(_)) => EntryType::Number,
            Some(Token::Boolean(_)) => EntryType::Bool,
            Some(Token::Null) => EntryType::Null,
            Some(Token::Word(word)) => {
                let message = match word.to_lowercase().as_str() {
                    lower @ ("true" | "false" | "null") => format!("write {lower} in lower case"),
                    _ => format!("text needs quotes around it: {}", quoted(word)),
                };
                self.error(self.place.clone(), message);
                EntryType::Bare
            }
            Some(_) => return self.fail(self.place.clone(), "a value is missing here"),
            None => return self.fail(self.gap(), "the file ends where a value belongs"),
        };
        self.push(content, 0);
        self.advance()
    }

    fn string(&mut self) -> Option<()> {
        match self.token.take() {
            Some(Token::String(Cow::Owned(text))) => {
                self.push(EntryType::Escaped, self.unescaped.len());
                self.unescaped.push(text.into());
            }
            _ => self.push(EntryType::Quoted, 0),
        }
        self.advance()
    }

    fn container(&mut self, content: EntryType, depth: usize) -> Option<()> {
        let opening = self.place.clone();
        if depth > NESTING {
            return self.fail(opening, format!("the nesting is too deep: the limit is {NESTING}"));
        }
        let is_map = matches!(content, EntryType::Map);
        let (open, close) = if is_map { ('{', '}') } else { ('[', ']') };
        let index = self.entries.len();
        self.push(content, 0);
        self.advance()?;
        let mut needs_comma = false;
        loop {
            match &self.token {
                None => {
                    return self
                        .fail(opening, format!("this {open} is never closed with a {close}"));
                }
                Some(Token::CloseBrace) if is_map => break,
                Some(Token::CloseBracket) if !is_map => break,
                Some(Token::CloseBrace | Token::CloseBracket | Token::Colon) => {
                    let line = self.text[..opening.start].matches('\n').count() + 1;
                    let message = format!(
                        "the {open} on line {line} is still open; it needs a {close} before this"
                    );
                    return self.fail(self.place.clone(), message);
                }
                Some(Token::Comma) => {
                    if !std::mem::take(&mut needs_comma) {
                        self.error(self.place.clone(), "this comma has no value before it");
                    }
                    self.advance()?;
                }
                Some(_) => {
                    if std::mem::replace(&mut needs_comma, true) {
                        self.error(self.gap(), "a comma is missing here");
                    }
                    if is_map {
                        self.key()?;
                    }
                    self.value(depth)?;
                }
            }
        }
        self.entries[index].end = self.place.end as u32;
        self.entries[index].link = self.entries.len() as u32;
        self.advance()
    }

    fn key(&mut self) -> Option<()> {
        match &self.token {
            Some(Token::String(_)) => self.string()?,
            Some(Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null) => {
                self.push(EntryType::Bare, 0);
                self.advance()?;
            }
            _ => return self.fail(self.place.clone(), "a key belongs here; is a } missing above?"),
        }
        if !matches!(self.token, Some(Token::Colon)) {
            return self.fail(self.gap(), "a colon belongs here, between the key and its value");
        }
        self.advance()
    }

    fn push(&mut self, content: EntryType, link: usize) {
        let (start, end) = (self.place.start as u32, self.place.end as u32);
        self.entries.push(Entry { content, start, end, link: link as u32 });
    }

    /// Moves to the next token that is not a comment.
    fn advance(&mut self) -> Option<()> {
        self.previous_end = self.place.end;
        loop {
            let scanned = self.scanner.scan();
            self.place =
                self.base + self.scanner.token_start()..self.base + self.scanner.token_end();
            match scanned {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(Some(Token::String(_))) if self.text[self.place.clone()].contains('\n') => {
                    return self.unclosed_string();
                }
                Ok(token) => {
                    self.token = token;
                    return Some(());
                }
                Err(error) => return self.recover(&error),
            }
        }
    }

    fn recover(&mut self, error: &ParseError) -> Option<()> {
        let start = self.place.start;
        let rest = &self.text[start..];
        let first = rest.chars().next().unwrap_or_default();
        let message = match first {
            '"' | '\'' => return self.string_with_lone_backslashes(first),
            '“' | '”' | '‘' | '’' | '„' => {
                "this is a curly quote; use a straight one, \"".to_owned()
            }
            '#' => "text needs quotes around it, and a comment starts with //".to_owned(),
            '`' => "this backtick is not JSON; remove any fence that was pasted around the game"
                .to_owned(),
            '=' => "a colon, not =, goes between a key and its value".to_owned(),
            _ if matches!(error.kind(), ParseErrorKind::UnterminatedCommentBlock) => {
                "this comment is never closed with */".to_owned()
            }
            _ => return self.stray_word(),
        };
        self.fail(start..start + first.len_utf8(), message)
    }

    /// Reads what the scanner refused as text with no quotes, as far as the next separator.
    fn stray_word(&mut self) -> Option<()> {
        let start = self.place.start;
        let rest = &self.text[start..];
        let length = rest.find([',', ':', '}', ']', '\n']).unwrap_or(rest.len());
        let word = rest[..length].trim_end();
        if word.is_empty() || word.contains(['"', '\'', '{', '[']) {
            let first = rest.chars().next().unwrap_or_default();
            let message = format!("{} can't be read here", quoted(&first.to_string()));
            return self.fail(start..start + first.len_utf8(), message);
        }
        self.resume(Token::Word(word), start + word.len());
        Some(())
    }

    /// Takes each backslash that starts no escape as itself, as a slope or a Windows path means it.
    fn string_with_lone_backslashes(&mut self, quote: char) -> Option<()> {
        let start = self.place.start;
        let mut text = String::new();
        let mut lone = None;
        let mut characters = self.text[start..].char_indices().skip(1).peekable();
        while let Some((offset, character)) = characters.next().filter(|(_, next)| *next != '\n') {
            if character == quote {
                let end = start + offset + 1;
                let place = lone.map_or(start..end, |at| at..at + 1);
                self.error(place, r"a backslash is written twice in JSON: \\");
                self.resume(Token::String(Cow::Owned(text)), end);
                return Some(());
            }
            let escaped = (character == '\\')
                .then(|| characters.next_if(|(_, next)| *next == '\\' || *next == quote))
                .flatten();
            if character == '\\' && escaped.is_none() {
                lone.get_or_insert(start + offset);
            }
            text.push(escaped.map_or(character, |(_, escaped)| escaped));
        }
        self.unclosed_string()
    }

    fn unclosed_string(&mut self) -> Option<()> {
        let start = self.place.start;
        let line = self.text[start..].lines().next().unwrap_or_default();
        let message = if line.contains("\\\"") {
            r#"this text has no closing quote, since \" doesn't end it; write a backslash as \\"#
        } else {
            "this text has no closing quote on its line"
        };
        self.fail(start..start + line.len(), message)
    }

    fn resume(&mut self, token: Token<'a>, end: usize) {
        self.token = Some(token);
        self.place.end = end;
        self.base = end;
        self.scanner = scanner(&self.text[end..]);
    }

    /// The spot just after the last token.
    fn gap(&self) -> Range<usize> {
        self.previous_end..self.previous_end
    }

    fn error(&mut self, place: Range<usize>, message: impl Into<String>) {
        self.report.error(Span::new(self.file, place), message);
    }

    fn fail(&mut self, place: Range<usize>, message: impl Into<String>) -> Option<()> {
        self.error(place, message);
        None
    }
}
