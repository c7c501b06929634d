//! The keys, words and names that can stand at a place in the main file.

use content::keys::actions::ACTIONS;
use content::keys::behaviours::BEHAVIOURS;
use content::keys::names::{Namespace, SETTING_PREFIX};
use content::keys::{DefaultValue, Key, Shape, Vocabulary};

use super::expression;
use super::help::{about_key, about_name};
use super::site::Site;
use super::tokens::Kind;
use crate::names::{KnownName, Names};
use crate::{Draft, Step};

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
