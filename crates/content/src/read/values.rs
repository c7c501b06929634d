//! Plain values: numbers, booleans, texts, names and fixed words.

use std::borrow::Cow;

use sim::Num;
use sim::ParseNumError;
use sim::game::Size;
use unicode_normalization::UnicodeNormalization;

use super::Reader;
use super::fields::{Field, Fields};
use crate::json::{JsonType, Node};
use crate::keys::art::SIZE;
use crate::keys::{ANY_NUMBER, Key, Range, Vocabulary, Words};
use crate::limits::NAME_BYTES;
use crate::suggest::quoted;

/// A value as a message speaks of it.
pub(crate) fn describe(node: Node) -> String {
    match node.kind() {
        JsonType::List => "a list".to_owned(),
        JsonType::Map => "a {…}".to_owned(),
        JsonType::Text => quoted(node.name()),
        JsonType::Null | JsonType::Bool | JsonType::Number => {
            node.source().chars().take(40).collect()
        }
    }
}

/// A name without the differences that nobody can see, and safe to print.
pub fn normalise_name(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
        return name.into();
    }
    let is_seen = |letter: &char| !matches!(letter, '\u{200B}' | '\u{FEFF}');
    let visible =
        name.nfc().filter(is_seen).map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    text::printable(&visible.collect::<String>()).into()
}

/// The id that a value spells, if it spells one: `5`, `5.0` and `"5"` are the same.
pub fn id_of(node: Node<'_>) -> Option<Cow<'_, str>> {
    let spelling = node.scalar()?;
    match spelling.trim_end_matches('0').strip_suffix('.') {
        Some(whole) if node.kind() == JsonType::Number => Some(whole.into()),
        _ => Some(normalise_name(spelling)),
    }
}

pub fn number_of(node: Node) -> Result<Num, ParseNumError> {
    let spelling = node.scalar().ok_or(ParseNumError::NotANumber)?;
    if spelling.is_ascii() {
        return spelling.parse();
    }
    spelling.nfkc().collect::<String>().replace('\u{2212}', "-").parse()
}

impl Reader<'_> {
    /// A length or a speed that is given for a tile size of 16.
    pub(crate) fn scaled(&self, figure: Num) -> Num {
        figure * Num::ratio(self.game.tile_size.into(), 16)
    }

    pub(crate) fn default_of(&self, key: &Key) -> Num {
        let scales = key.shape.range().is_some_and(|range| range.scales);
        if scales { self.scaled(key.default_number()) } else { key.default_number() }
    }

    pub(crate) fn wrong<T>(&mut self, field: Field, wanted: &str) -> Option<T> {
        let message =
            format!("\"{}\" must be {wanted}, not {}", field.key.name, describe(field.node));
        self.report.error(field.span(), message);
        None
    }

    pub(crate) fn number(&mut self, field: Field) -> Option<Num> {
        self.number_within(field, field.key.shape.range().unwrap_or(ANY_NUMBER))
    }

    pub(crate) fn number_within(&mut self, field: Field, range: Range) -> Option<Num> {
        match number_of(field.node) {
            Err(ParseNumError::NotANumber) => self.wrong(field, "a number"),
            number => self.check_range(field, number.ok(), range),
        }
    }

    /// `None` stands for a number that is too large to be held.
    pub(crate) fn check_range(
        &mut self,
        field: Field,
        number: Option<Num>,
        range: Range,
    ) -> Option<Num> {
        let Range { min, max, is_whole, scales } = range;
        match number.filter(|number| (min..=max).contains(number)) {
            None if min == Range::ABOVE_ZERO => {
                self.wrong(field, &format!("more than 0 and at most {max}"))
            }
            None => self.wrong(field, &format!("from {min} to {max}")),
            Some(number) if is_whole && number != Num::whole(number.round()) => {
                self.wrong(field, "a whole number")
            }
            Some(number) if scales && self.is_built_in(field.span()) => Some(self.scaled(number)),
            Some(number) => Some(number),
        }
    }

    pub(crate) fn optional_number(&mut self, fields: &Fields, name: &str) -> Option<Num> {
        self.number(fields.get(name)?)
    }

    pub(crate) fn number_or_default(&mut self, fields: &Fields, name: &str) -> Num {
        self.optional_number(fields, name).unwrap_or_else(|| self.default_of(fields.key(name)))
    }

    /// A width and a height, either of which may be left out. One number is both.
    pub(crate) fn sides(&mut self, field: Field) -> [Option<Num>; 2] {
        if field.node.scalar().is_some() {
            return [self.number(field); 2];
        }
        let fields = self.fields(field.node, &SIZE);
        ["width", "height"].map(|name| self.optional_number(&fields, name))
    }

    pub(crate) fn boolean(&mut self, field: Field) -> Option<bool> {
        let errors = self.report.error_count();
        let spelling = self.chosen(field.node).or(field.node.scalar().map(Cow::from));
        match spelling.unwrap_or_default().trim().to_lowercase().as_str() {
            "true" => Some(true),
            "false" => Some(false),
            _ if self.report.error_count() > errors => None,
            _ => self.wrong(field, "true or false"),
        }
    }

    pub(crate) fn boolean_or_default(&mut self, fields: &Fields, name: &str) -> bool {
        let given = fields.get(name).and_then(|field| self.boolean(field));
        given.unwrap_or_else(|| fields.key(name).default_number() == Num::ONE)
    }

    /// Text just as it is written.
    pub(crate) fn raw_text<'n>(&mut self, field: Field<'n>) -> Option<&'n str> {
        field.node.scalar().or_else(|| self.wrong(field, "text"))
    }

    pub(super) fn allow_name(&mut self, node: Node) -> Option<()> {
        if node.name().len() > NAME_BYTES {
            self.report.error(
                node.span(),
                format!("this name is too long: the limit is {NAME_BYTES} bytes"),
            );
            return None;
        }
        Some(())
    }

    /// One line to show.
    pub(crate) fn label(&mut self, field: Field) -> Option<String> {
        self.allow_name(field.node)?;
        self.raw_text(field).map(|text| text::printable(text.trim()))
    }

    /// An id or a word. Within [`Self::pick`], a setting may stand for it.
    pub(crate) fn name<'n>(&mut self, field: Field<'n>) -> Option<Cow<'n, str>> {
        self.allow_name(field.node)?;
        let errors = self.report.error_count();
        match self.chosen(field.node).or_else(|| id_of(field.node)) {
            _ if self.report.error_count() > errors => None,
            Some(name) if !name.is_empty() => Some(name),
            _ => self.wrong(field, "a name"),
        }
    }

    pub(crate) fn word<T: Sync>(&mut self, field: Field, words: &Words<T>) -> Option<&'static T> {
        let word = self.name(field)?;
        let meaning = words.find(&word);
        if meaning.is_none() {
            let message = format!("no {} is called {}", words.noun, quoted(&word));
            self.report.unknown(field.span(), message, &word, words.words());
        }
        meaning
    }

    pub(crate) fn optional_word<T: Sync + Copy>(
        &mut self,
        fields: &Fields,
        name: &str,
        words: &Words<T>,
    ) -> Option<T> {
        self.word(fields.get(name)?, words).copied()
    }

    /// Reads every item of a list, so that each bad one is reported, and keeps the good ones.
    pub(crate) fn each<'n, T>(
        &mut self,
        list: Option<Field<'n>>,
        mut read: impl FnMut(&mut Self, Field<'n>) -> Option<T>,
    ) -> Vec<T> {
        list.into_iter().flat_map(Field::items).filter_map(|item| read(self, item)).collect()
    }
}

/// `sides`, with those that were left out taken from `default`.
pub(crate) fn size_or([width, height]: [Option<Num>; 2], default: Size) -> Size {
    Size { width: width.unwrap_or(default.width), height: height.unwrap_or(default.height) }
}
