//! The names that can be typed inside an expression, or between a text's braces.

use content::keys::Shape;
use content::keys::expression::{AXES, FUNCTIONS, Function, PROPERTIES, VALUES};
use content::keys::movement::ABILITIES;
use content::keys::names::{Namespace, SETTING_PREFIX};
use content::keys::object::TYPES;
use content::keys::rule::{BUTTONS, TARGETS};
use content::syntax::same_word;

use super::offers::{Form, Offer, words_of};
use crate::Step;
use crate::names::Names;

const WORD: Form = Form::Plain("");

pub(super) fn can_be(shape: &Shape) -> bool {
    [Namespace::Variable, Namespace::OwnVariable].iter().all(|it| shape.namespaces().contains(it))
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// How many bytes at the start of a text are one word.
pub(super) fn word_length(text: &str) -> usize {
    text.len() - text.trim_start_matches(is_in_word).len()
}

/// A text without the word at its end, and that word.
fn last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_in_word).len())
}

/// The byte of `typed` at which its last word begins, and all that could stand there.
pub(super) fn offers(
    names: &Names,
    shape: &Shape,
    path: &[Step],
    typed: &str,
    is_key: bool,
) -> Option<(usize, Vec<Offer>)> {
    let is_text = matches!(shape, Shape::Template);
    let formula = if is_text { inside_braces(typed)? } else { typed };
    let (before, word) = last_word(formula);
    let is_changed = is_key
        || matches!(shape, Shape::Name(_)) && path.iter().rev().nth(1) == Some(&"payload".into());
    let place = Place { names, path, is_text };
    let offers = if let Some(owner) = before.strip_suffix('.') {
        place.parts_of(last_word(owner).1)
    } else if let Some(who) = whose_state(before) {
        let states = names.of_whom(Namespace::State, who, path);
        states.into_iter().map(|it| Offer::of_name(it, WORD)).collect()
    } else if word.starts_with(|first: char| first.is_ascii_digit())
        || is_text && before.ends_with(':')
    {
        Vec::new()
    } else {
        match open_function(before) {
            Some(Function::Can) => words_of(&ABILITIES, WORD),
            Some(Function::Count) => place.groups(),
            Some(Function::Distance | Function::Angle) => place.targets(),
            _ if before.trim_end().ends_with(|last| is_in_word(last) || last == ')')
                && !OPERATORS
                    .iter()
                    .any(|(it, _)| same_word(it, last_word(before.trim_end()).1)) =>
            {
                OPERATORS[..2]
                    .iter()
                    .map(|(it, about)| Offer::new(*it, "operator", about, WORD))
                    .collect()
            }
            _ => place.values(is_changed),
        }
    };
    Some((typed.len() - word.len(), offers))
}

const OPERATORS: [(&str, &str); 3] = [
    ("and", "True if both sides are."),
    ("or", "True if either side is."),
    ("not", "True if what follows is false."),
];

/// What has been typed since a brace that is still open. Two in a row are only a brace.
fn inside_braces(typed: &str) -> Option<&str> {
    let (before, inside) = typed.rsplit_once('{')?;
    let earlier = before.len() - before.trim_end_matches('{').len();
    (earlier.is_multiple_of(2) && !inside.contains('}')).then_some(inside)
}

/// The `WHO` of a text that ends in `WHO.state == '`.
fn whose_state(text: &str) -> Option<&str> {
    let compared = text.strip_suffix(['\'', '"'])?.trim_end_matches(['\\', ' ', '=', '!']);
    Some(last_word(compared.strip_suffix(".state")?).1)
}

/// The function whose bracket is the innermost that is still open.
fn open_function(text: &str) -> Option<Function> {
    let mut depth = 0;
    let (bracket, _) = text.char_indices().rfind(|(_, letter)| {
        depth += i32::from(*letter == ')') - i32::from(*letter == '(');
        depth < 0
    })?;
    FUNCTIONS.find(last_word(text[..bracket].trim_end()).1).map(|(function, ..)| *function)
}

struct Place<'p> {
    names: &'p Names<'p>,
    path: &'p [Step],
    /// It is in a text, which can show a few things more.
    is_text: bool,
}

impl Place<'_> {
    fn named(&self, namespace: Namespace) -> Vec<Offer> {
        self.names.at(namespace, self.path).into_iter().map(|it| Offer::of_name(it, WORD)).collect()
    }

    fn groups(&self) -> Vec<Offer> {
        let groups =
            [self.named(Namespace::Object), self.named(Namespace::Tag), words_of(&TYPES, WORD)];
        groups.into_iter().flatten().collect()
    }

    fn targets(&self) -> Vec<Offer> {
        words_of(&TARGETS, WORD).into_iter().chain(self.groups()).collect()
    }

    /// With `is_changed`, only what `set` and `add` can name.
    fn values(&self, is_changed: bool) -> Vec<Offer> {
        let mut offers = self.named(Namespace::Variable);
        offers.extend(self.named(Namespace::Setting));
        offers.extend(self.targets().into_iter().map(|it| Offer { label: it.label + ".", ..it }));
        if is_changed {
            return offers;
        }
        let word = |(word, noun, about)| Offer::new(word, noun, about, WORD);
        offers.extend(VALUES.list.iter().map(|(it, (_, about))| word((*it, VALUES.noun, *about))));
        offers.extend(
            [
                ("held.", "button", "Whether the rule's player holds a button."),
                ("input.", AXES.noun, "Which way the rule's player is steering."),
                (OPERATORS[2].0, "operator", OPERATORS[2].1),
            ]
            .map(word),
        );
        let function = |name, example, about| {
            let about = format!("`{example}`\n{about}");
            Offer::new(format!("{name}("), FUNCTIONS.noun, &about, Form::Plain(")"))
        };
        let is_allowed = |it: &Function| !self.is_text || !matches!(it, Function::Random);
        let functions = FUNCTIONS.list.iter().filter(|(_, (it, ..))| is_allowed(it));
        offers
            .extend(functions.map(|(name, (_, example, about))| function(*name, *example, *about)));
        if self.is_text {
            offers.push(function("bar", "bar(value, most)", "A bar that is full at `most`."));
            offers.push(word(("level.name", "text", "The name of the level.")));
            offers.push(word((
                "clock:time",
                "text",
                "How long the game has run, in minutes and seconds.",
            )));
        }
        offers
    }

    /// What can follow `owner` and a dot.
    fn parts_of(&self, owner: &str) -> Vec<Offer> {
        if SETTING_PREFIX.strip_suffix('.') == Some(owner) {
            let part = |it: Offer| Offer { label: it.label[SETTING_PREFIX.len()..].into(), ..it };
            return self.named(Namespace::Setting).into_iter().map(part).collect();
        } else if same_word(owner, "held") {
            return words_of(&BUTTONS, WORD)
                .into_iter()
                .chain(self.named(Namespace::Button))
                .collect();
        } else if same_word(owner, "input") {
            return AXES
                .list
                .iter()
                .map(|(it, (_, about))| Offer::new(*it, AXES.noun, about, WORD))
                .collect();
        } else if self.is_text && owner == "level" {
            return vec![Offer::new("name", "text", "The name of the level.", WORD)];
        } else if !owner.contains(char::is_alphabetic) {
            return Vec::new();
        }
        let own = self.names.of_whom(Namespace::OwnVariable, owner, self.path);
        let mut offers: Vec<_> = own.into_iter().map(|it| Offer::of_name(it, WORD)).collect();
        let properties = PROPERTIES.list.iter();
        offers.extend(
            properties.map(|(it, (_, about))| Offer::new(*it, PROPERTIES.noun, about, WORD)),
        );
        if self.is_text && owner == "player" {
            offers.push(Offer::new("lives", "text", "How many lives the player has left.", WORD));
        }
        offers
    }
}
