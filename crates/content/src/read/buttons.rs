//! A game's own buttons, and the names of all buttons.

use sim::Button;
use sim::game::OwnButton;

use super::Reader;
use super::fields::Field;
use crate::json::JsonType;
use crate::keys::controls::OWN_BUTTON;
use crate::keys::names::Namespace;
use crate::report::Span;
use crate::suggest::{quoted, same_word};

/// With sticky keys these are in the Keys menu, and are stored by name as buttons are.
const STICKY_CONTROLS: [&str; 2] = ["hop", "stop"];

impl Reader<'_> {
    pub(crate) fn declare_buttons(&mut self, field: Option<Field>) {
        let Some(field) = field else { return };
        if field.node.kind() != JsonType::Map {
            for item in field.items() {
                if let Some(name) = self.name(item) {
                    self.declare_button(name.into_owned(), item.span(), None, Vec::new());
                }
            }
            return;
        }
        for member in self.entries(Some(field)) {
            let (keys, label) = if member.value.kind() == JsonType::List {
                (Some(Field { key: OWN_BUTTON.key("keys"), node: member.value }), None)
            } else {
                let fields = self.fields(member.value, &OWN_BUTTON);
                (fields.get("keys"), fields.get("label"))
            };
            let keys = self.each(keys, Self::key_name);
            let label = label.and_then(|label| self.label(label));
            self.declare_button(member.name, member.key.span(), label, keys);
        }
    }

    fn declare_button(&mut self, name: String, at: Span, label: Option<String>, keys: Vec<String>) {
        if let Some(objection) = self.objection_to(&name) {
            self.report.error(at, objection);
        }
        // Even under a bad name it is kept, so that its uses aren't reported too.
        if self.game.buttons.len() < Button::OWN.len() {
            let label = label.filter(|it| !it.is_empty()).unwrap_or_else(|| label_of(&name));
            self.game.buttons.push(OwnButton { name, label, keys });
        }
    }

    fn objection_to(&self, name: &str) -> Option<String> {
        let is_among = |words: &[&str]| words.iter().any(|word| same_word(word, name));
        let is_plain = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let shown = quoted(name);
        Some(match self.button_spelt(name) {
            Some(button) if button.built_in_name().is_some() => format!(
                "{shown} is a built-in button; choose another name, or give it keys in \"controls\""
            ),
            Some(_) => format!("there is already a button called {shown}"),
            None if !is_plain => format!(
                "a button's name is a letter and then letters, digits or \"_\", so it can't be {shown}; its \"label\" can be any text"
            ),
            None if is_among(&sim::Inputs::KEYWORDS) => {
                format!("{shown} means something else in an inputs file; choose another name")
            }
            None if is_among(&STICKY_CONTROLS) => {
                format!("{shown} is already a control of sticky keys; choose another name")
            }
            None if self.game.buttons.len() == Button::OWN.len() => format!(
                "a game has at most {} buttons of its own, so {shown} is one too many",
                Button::OWN.len()
            ),
            None => return None,
        })
    }

    /// A built-in button, or one of the game's own.
    pub(crate) fn button(&mut self, field: Field) -> Option<Button> {
        field.check_refers_to(Namespace::Button);
        let name = self.name(field)?;
        self.find_button(&name, field.span())
    }

    /// As [`Self::button`], for a name that is a key.
    pub(crate) fn find_button(&mut self, name: &str, span: Span) -> Option<Button> {
        let button = self.button_spelt(name);
        if let Some(button) = button {
            let proper = self.game.button_name(button).to_owned();
            self.mention(Namespace::Button, &proper, span);
        } else {
            let known = self.game.all_buttons().map(|button| self.game.button_name(button));
            self.report.unknown(span, format!("no button is called {}", quoted(name)), name, known);
        }
        button
    }

    pub(crate) fn button_spelt(&self, name: &str) -> Option<Button> {
        self.game.all_buttons().find(|button| same_word(self.game.button_name(*button), name))
    }
}

/// `spin_attack` is shown as "Spin attack".
fn label_of(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
