//! The keys, words and names that can be typed at a place in the main file.

use std::collections::HashSet;

use content::keys::actions::ACTIONS;
use content::keys::behaviours::BEHAVIOURS;
use content::keys::names::{Namespace, SETTING_PREFIX};
use content::keys::{DefaultValue, Key, Shape, Vocabulary};
use serde::Serialize;

use super::expression;
use super::help::{about_key, about_name};
use super::site::Site;
use super::tokens::Kind;
use super::units::{Units, length};
use crate::json::{needs_no_quotes, quote};
use crate::names::{KnownName, Names};
use crate::{Draft, Result, Step};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Completions {
    /// Where the word that is being typed begins.
    pub from: usize,
    /// How much after the cursor a completion replaces too.
    pub tail: usize,
    /// Where a completion also puts the comma that the entry before it lacks.
    pub comma_at: Option<usize>,
    /// Nothing has been typed here yet, not even a quote.
    pub is_untyped: bool,
    pub options: Vec<Completion>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Completion {
    pub label: String,
    /// What sort of thing it is, such as "action".
    pub noun: &'static str,
    pub about: String,
    /// What it puts before the cursor, and after it.
    pub text: [String; 2],
    /// There is more to choose straight after it.
    pub leads_on: bool,
}

/// Something that can stand at the cursor.
pub(super) struct Offer {
    pub label: String,
    pub noun: &'static str,
    pub about: String,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    Key(&'static Key),
    /// It goes in quotes of its own.
    Text,
    /// It goes in as it is, with this after the cursor.
    Plain(&'static str),
}

impl Offer {
    pub(super) fn new(
        label: impl Into<String>,
        noun: &'static str,
        about: &str,
        form: Form,
    ) -> Self {
        Self { label: label.into(), noun, about: about.to_owned(), form }
    }

    pub(super) fn of_name(name: KnownName, form: Form) -> Self {
        Self { about: about_name(&name), label: name.name, noun: name.noun, form }
    }
}

/// `at` is a place in the main file.
pub fn complete(draft: &Draft, at: usize) -> Result<Option<Completions>> {
    let Some(site) = Site::at(draft, at)? else { return Ok(None) };
    let (token, next) = (site.token(), site.tokens.get(site.place + 1).map(|it| it.kind));
    let (start, mut offers) = offers(draft, &site);
    let (has_key, mut seen) = (site.has_key(), HashSet::new());
    offers.retain(|offer| match offer.form {
        Form::Key(key) if key.spellings().any(&has_key) => false,
        _ => !has_key(&offer.label) && seen.insert(offer.label.clone()),
    });
    let after = &site.text[site.cursor..token.inside().end];
    let is_inner =
        offers.iter().any(|it| matches!(it.form, Form::Plain(_))) && token.kind != Kind::Bare;
    let is_part = is_inner && !site.spot.is_key;
    let end = if is_part { site.cursor + expression::word_length(after) } else { token.range.end };

    let quotes = site.tokens.iter().filter(|it| matches!(it.kind, Kind::Quoted { .. }));
    let model = if token.kind == Kind::Bare { quotes.into_iter().next() } else { Some(token) };
    let mark = model.and_then(|it| site.text[it.range.start..].chars().next()).unwrap_or('"');
    let has_bare_keys =
        site.tokens.get(1).is_some_and(|it| it.kind == Kind::Bare && site.place != 1);
    let needs_comma = next.is_some_and(|it| !matches!(it, Kind::Sign(b',' | b':' | b'}' | b']')));
    let comma = if needs_comma { "," } else { "" };
    let needs_colon = site.spot.is_key && next != Some(Kind::Sign(b':'));
    let completion = |Offer { label, noun, about, form }| {
        let label: String = label;
        let is_opening = label.ends_with(['.', '(', '{', '[']);
        let escaped = quote(&label, mark);
        let [before, after] = match form {
            _ if is_part => {
                let closing = if let Form::Plain(closing) = form { closing } else { "" };
                [escaped[1..escaped.len() - 1].to_owned(), closing.to_owned()]
            }
            Form::Plain(closing) if token.kind == Kind::Bare => {
                [label.clone(), [closing, comma].concat()]
            }
            // The rest of the key is still to be typed.
            Form::Plain(_) if is_opening => {
                [format!("{}{label}", &site.text[token.inside().start..start]), mark.into()]
            }
            _ => {
                let whole = match token.kind {
                    Kind::Bare if site.spot.is_key && has_bare_keys && needs_no_quotes(&label) => {
                        &label
                    }
                    Kind::Bare => &escaped,
                    _ => &escaped[1..],
                };
                [[whole, if needs_colon { ": " } else { "" }].concat(), comma.to_owned()]
            }
        };
        Completion {
            label,
            noun,
            about,
            text: [before, after],
            leads_on: is_opening || needs_colon,
        }
    };
    let options: Vec<_> = offers.into_iter().map(completion).collect();
    let mut units = Units::of(&site.text);
    let earlier = &site.tokens[site.place - 1];
    Ok((!options.is_empty()).then(|| Completions {
        comma_at: site.spot.lacks_comma.then(|| units.to_units(earlier.range.end)),
        from: units.to_units(start),
        tail: length(&site.text[site.cursor..end]),
        is_untyped: token.range.is_empty(),
        options,
    }))
}

/// The byte at which the word at the cursor begins, and all that it could be.
pub(super) fn offers(draft: &Draft, site: &Site) -> (usize, Vec<Offer>) {
    let names = Names::new(draft, &site.document);
    let start = site.token().inside().start;
    let (typed, is_quoted) = (&site.text[start..site.cursor], site.token().kind != Kind::Bare);
    let (mut offers, mut brackets) = (Vec::new(), Vec::new());
    let readings = site.readings();
    let named = |namespaces: &[Namespace], path: &[Step]| -> Vec<_> {
        let known = namespaces.iter().flat_map(|namespace| names.at(*namespace, path));
        known.map(|name| Offer::of_name(name, Form::Text)).collect()
    };
    for (shape, path) in &readings {
        match *shape {
            Shape::Table(table) if site.spot.is_key => {
                let holder = site.value().map(|(cursor, outer, _)| cursor.at(&path[outer.len()..]));
                // A payload is explained by its action.
                let own = |key: &'static Key| {
                    holder
                        .filter(|_| key.name == "payload")
                        .and_then(|it| it.get(key.name).key)
                        .unwrap_or(key)
                };
                let offer = |key: &'static Key| {
                    Offer::new(key.name, "key", &about_key(key), Form::Key(key))
                };
                offers.extend(table.keys().map(own).map(offer));
            }
            // A new name is the author's to choose, but it may be that of something built in.
            Shape::NewName(namespace) => {
                let is_shared = |it: &KnownName| {
                    it.is_built_in
                        || namespace == Namespace::Tag
                            && it.name != site.text[site.token().inside()]
                };
                let shared = names.at(namespace, path).into_iter().filter(is_shared);
                let is_offered = !matches!(namespace, Namespace::Legend | Namespace::Image);
                offers
                    .extend(shared.filter(|_| is_offered).map(|it| Offer::of_name(it, Form::Text)));
            }
            Shape::Word(words) => offers.extend(words_of(words, Form::Text)),
            Shape::Name(_) | Shape::Amount(_) | Shape::Template
                if is_quoted && expression::can_be(shape) =>
            {
                let Some((from, inner)) =
                    expression::offers(&names, shape, path, typed, site.spot.is_key)
                else {
                    continue;
                };
                if from > 0 {
                    return (start + from, inner);
                }
                offers.extend(inner);
            }
            Shape::Name(_) if expression::can_be(shape) => {
                offers.extend(named(&[Namespace::Variable, Namespace::Setting], path));
            }
            Shape::Truth if is_quoted => offers.extend(named(shape.namespaces(), path)),
            Shape::Name(namespaces) => offers.extend(named(namespaces, path)),
            _ if is_quoted || site.spot.is_key => {}
            Shape::Boolean | Shape::Truth => {
                offers.extend(
                    ["true", "false"].map(|it| Offer::new(it, "yes or no", "", Form::Plain(""))),
                );
            }
            Shape::List(_) => brackets.push(Offer::new("[", "list", "", Form::Plain("]"))),
            Shape::Table(_) | Shape::Map(..) => {
                brackets.push(Offer::new("{", "keys", "", Form::Plain("}")))
            }
            Shape::Number(_) | Shape::Amount(_) if site.token().range.is_empty() => {
                let key = site.value().and_then(|(cursor, ..)| cursor.key);
                if let Some(DefaultValue::Json(default)) = key.map(|key| key.default) {
                    offers.push(Offer::new(default, "default", "", Form::Plain("")));
                }
            }
            Shape::Number(_)
            | Shape::Amount(_)
            | Shape::Nothing
            | Shape::Text
            | Shape::Template
            | Shape::Either(_) => {}
        }
    }
    // A setting with choices can stand for a word or an id.
    if typed.starts_with(SETTING_PREFIX) && !site.spot.is_key && !offers.is_empty() {
        offers.extend(named(&[Namespace::Setting], &[]));
    }
    offers.extend(brackets);
    (start, offers)
}

pub(super) fn words_of(words: &dyn Vocabulary, form: Form) -> Vec<Offer> {
    let about = |word| match words.noun() {
        noun if noun == ACTIONS.noun => ACTIONS.find(word).map(|action| action.payload.about),
        noun if noun == BEHAVIOURS.noun => BEHAVIOURS.find(word).map(|(.., about)| *about),
        _ => None,
    };
    let offer = |word| Offer::new(word, words.noun(), about(word).unwrap_or_default(), form);
    words.words().into_iter().map(offer).collect()
}
