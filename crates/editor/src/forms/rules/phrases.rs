//! One sentence of `wording`, with the fields of a rule put into it.

use content::keys::rule::TARGETS;

use super::deeds::Cast;
use super::wording::afterword;
use crate::KeyPath;
use crate::forms::fields::Builder;
use crate::forms::labels::{self, spaced};
use crate::forms::look::Look;
use crate::forms::place::{Place, key_of};
use crate::forms::{FormField, FormMenu, RulePart, Widget};

pub(super) struct Phrase<'b> {
    builder: &'b Builder<'b>,
    cast: Cast,
    /// The label and the menu of the words in square brackets.
    verb: (&'static str, FormMenu),
    /// Whom it happens to if no `target` is written.
    pub usual_target: Option<String>,
    /// The variable of a `set` or an `add` in short, which is the name of this entry.
    pub entry: Option<(String, KeyPath)>,
    pub parts: Vec<RulePart>,
    shown: Vec<KeyPath>,
}

impl<'b> Phrase<'b> {
    pub(super) fn new(
        builder: &'b Builder<'b>,
        cast: Cast,
        label: &'static str,
        menu: FormMenu,
    ) -> Self {
        let (parts, shown) = Default::default();
        Self { builder, cast, verb: (label, menu), usual_target: None, entry: None, parts, shown }
    }

    pub(super) fn say<'d>(&mut self, sentence: &str, find: &dyn Fn(&str) -> Place<'d>) {
        let mut rest = sentence;
        while let Some(start) = rest.find(['[', '{', '<']) {
            self.words(&rest[..start]);
            let opening = rest.as_bytes()[start];
            let closing = match opening {
                b'[' => ']',
                b'{' => '}',
                _ => '>',
            };
            let (inside, after) = rest[start + 1..].split_once(closing).unwrap_or_default();
            match (opening, &self.entry) {
                (b'[', _) => {
                    self.parts.push(RulePart::menu(inside, self.verb.0, self.verb.1.clone()))
                }
                (b'{', Some((name, path))) if inside == "variable" => {
                    self.parts.push(RulePart::menu(
                        name,
                        "Variable",
                        FormMenu::EntryName(path.clone()),
                    ));
                }
                (b'{', _) => self.value(&find(inside)),
                _ if inside.split(['{', '}']).nth(1).is_some_and(|key| find(key).is_given()) => {
                    self.say(inside, find);
                }
                _ => {}
            }
            rest = after;
        }
        self.words(rest);
    }

    /// Adds the written keys of a table that it doesn't show yet, among those that it `wants`.
    pub(super) fn add_the_rest(&mut self, holder: &Place, wants: impl Fn(&str) -> bool) {
        for (step, cursor) in holder.shown.children() {
            let place = holder.child(step, cursor);
            let key = place.key_name();
            if key.is_empty()
                || !place.is_given()
                || !wants(key)
                || self.shown.contains(&place.path)
            {
                continue;
            }
            let sentence = match (afterword(key), place.look()) {
                (Some(sentence), _) => sentence.to_owned(),
                (None, Look::Switch) => format!(", {{{key}}}"),
                (None, _) if key == "payload" => format!("{{{key}}}"),
                (None, _) => format!(", {} {{{key}}}", labels::label(key).to_lowercase()),
            };
            self.say(&sentence, &|_| place.clone());
        }
    }

    pub(super) fn value(&mut self, place: &Place) {
        self.shown.push(place.path.clone());
        let mut field = self.builder.field(place);
        let key = place.key_name();
        match &mut field.widget {
            Widget::Choices { items } if !items.is_empty() => {
                let joint = if ["payload", "next", "gone"].contains(&key) { "and" } else { "or" };
                for (at, mut item) in std::mem::take(items).into_iter().enumerate() {
                    self.words(if at > 0 { joint } else { "" });
                    if item.text == labels::word("side", "any") {
                        "this".clone_into(&mut item.text);
                    }
                    item.problem = item.problem.or(field.problem.take());
                    self.push(item);
                }
                return;
            }
            Widget::Switch { is_on } => {
                field.text = match (key, *is_on) {
                    ("once", true) => "only once".into(),
                    ("once", false) => "every time".into(),
                    ("" | "value" | "is" | "atLeast" | "atMost", _) => field.text,
                    (_, true) => spaced(key),
                    (_, false) => format!("don't {}", spaced(key)),
                };
                field.widget = Widget::Choice;
            }
            Widget::Choice if key == "variable" && is_formula(&field.text) => {
                field.widget = Widget::Text { is_lines: false, is_code: true, has_values: false };
                "Expression".clone_into(&mut field.label);
            }
            Widget::Choice if ["target", "of", "toward"].contains(&key) => {
                let text = self.target_text(place).or(self.usual_target.clone());
                field.text = text.unwrap_or(field.text);
            }
            // A response with no text shows its id.
            Widget::Text { .. } if place.node().is_none() && place.table_name() == "response" => {
                key_of(&place.path[place.path.len() - 2]).clone_into(&mut field.text);
            }
            Widget::Choice if field.text.is_empty() && place.table_name() == "become" => {
                "the other".clone_into(&mut field.text);
            }
            _ => {}
        }
        self.push(field);
    }

    pub(super) fn target_text(&self, place: &Place) -> Option<String> {
        let word = place.word()?;
        Some(TARGETS.find(&word).map_or(word, |target| self.cast.name(*target).to_owned()))
    }

    fn push(&mut self, field: FormField) {
        self.parts.push(RulePart::Field { field: Box::new(field) });
    }

    fn words(&mut self, words: &str) {
        self.parts.extend(Some(words.trim()).filter(|it| !it.is_empty()).map(RulePart::words));
    }
}

/// Whether it is more than a name, and so is typed.
fn is_formula(text: &str) -> bool {
    text.contains(['<', '>', '=', '(', '+', '*', '/', '!', '&', '|'])
        || [" and ", " or ", " - "].iter().any(|it| text.contains(it))
        || text.starts_with("not ")
}
