//! The Inspector's forms, used as its page uses them.

mod every_key;
mod fields;
mod hud;
mod random_use;
mod rules;
mod scenery;
mod shapes;
mod words;

use broodling_editor::forms::{
    self, Form, FormChange, FormEdit, FormField, FormFields, FormMenu, FormOffer, FormQuestion,
    OfferEffect, RuleLine, RulePart, Widget,
};
use broodling_editor::{Draft, Editor, KeyPath, Result};

use crate::support::{editor, text};

/// A game of one small level, with these keys besides.
fn game_with(keys: &str) -> Editor {
    editor(&format!("{{\n  \"levels\": [{{ \"rows\": [\"@ F\", \"###\"] }}],\n  {keys}\n}}"))
}

/// What stands in the place of the keys that [`game_with`] was given, on one line.
fn keys_of(editor: &Editor) -> String {
    let text = text(editor);
    let keys =
        text.split_once("}],\n").map_or("", |(_, rest)| rest).trim_end().strip_suffix('}').unwrap();
    let keys = keys.split_whitespace().collect::<Vec<_>>().join(" ");
    keys.replace("[ ", "[").replace(" ]", "]")
}

fn question(path: &KeyPath) -> FormQuestion {
    FormQuestion { path: path.clone(), limit: 40, ..FormQuestion::default() }
}

fn form_in(draft: &Draft, path: &KeyPath) -> Form {
    forms::form(draft, &[], &question(path)).unwrap()
}

fn form_at(editor: &mut Editor, path: &KeyPath) -> Form {
    editor.reading();
    forms::form(&editor.draft(), &editor.reading().problems, &question(path)).unwrap()
}

/// All that a form has on show, however deep.
#[derive(Default)]
struct Shown<'f> {
    fields: Vec<&'f FormField>,
    /// Each with whose it is, if it is inherited.
    lines: Vec<(&'f RuleLine, Option<&'f str>)>,
    menus: Vec<FormMenu>,
}

impl<'f> Shown<'f> {
    fn of(form: &'f Form) -> Self {
        let mut shown = Self::default();
        shown.add_all(&form.path, &form.body);
        shown
    }

    fn add_all(&mut self, path: &KeyPath, inside: &'f FormFields) {
        self.menus.extend(inside.add.as_ref().map(|_| FormMenu::Add(path.clone())));
        inside.fields.iter().for_each(|field| self.add(field));
    }

    fn add(&mut self, field: &'f FormField) {
        let path = || field.path.clone();
        self.fields.push(field);
        self.menus.extend(field.has_menu.then(|| FormMenu::Field(path())));
        field.inside.iter().for_each(|inside| self.add_all(&field.path, inside));
        match &field.widget {
            Widget::Choice => self.menus.push(FormMenu::Value(path())),
            Widget::Choices { items } => {
                self.menus.push(FormMenu::Add(path()));
                items.iter().for_each(|item| self.add(item));
            }
            Widget::Sentences { cards, buttons, .. } => {
                self.add_parts(buttons);
                for card in cards {
                    self.add_parts(&card.buttons);
                    for line in &card.lines {
                        self.lines.push((line, card.origin.as_deref()));
                        self.menus.extend(line.menu.clone());
                        self.add_parts(if card.origin.is_none() { &line.parts } else { &[] });
                    }
                }
            }
            _ => {}
        }
    }

    fn add_parts(&mut self, parts: &'f [RulePart]) {
        for part in parts {
            match part {
                RulePart::Words { .. } => {}
                RulePart::Menu { menu, .. } => self.menus.push(menu.clone()),
                RulePart::Field { field } => self.add(field),
            }
        }
    }

    fn field(&self, path: &KeyPath) -> Option<&'f FormField> {
        self.fields.iter().rfind(|field| field.path == *path).copied()
    }
}

fn words_of(line: &RuleLine) -> String {
    let parts = line.parts.iter().map(|part| match part {
        RulePart::Words { text } | RulePart::Menu { text, .. } => text.as_str(),
        RulePart::Field { field } => &field.text,
    });
    let words: Vec<_> =
        [&*line.lead].into_iter().chain(parts).filter(|it| !it.is_empty()).collect();
    ">".repeat(line.depth) + &words.join(" ").replace(" ,", ",")
}

fn offers(draft: &Draft, menu: &FormMenu) -> Vec<FormOffer> {
    forms::menu(draft, menu.clone()).unwrap()
}

/// The edit of an offer. `typed` is for one that asks.
fn edit_of(offer: FormOffer, typed: &str) -> Option<FormEdit> {
    match offer.effect {
        OfferEffect::Edit(edit) => Some(edit),
        OfferEffect::Ask { edit, .. } => Some(FormEdit { text: typed.into(), ..edit }),
        _ => None,
    }
}

fn make(editor: &mut Editor, change: FormChange, text: &str) -> Result<KeyPath> {
    let edit = FormEdit { change, text: text.into() };
    editor.edit("Test", None, |draft| forms::change(draft, edit)).map(|outcome| outcome.path)
}

/// Takes the offers with these labels, each from the menu that the one before opens. What follows
/// the last offer's label is typed.
#[track_caller]
fn take(editor: &mut Editor, mut menu: FormMenu, labels: &[&str]) {
    editor.reading();
    for (place, label) in labels.iter().enumerate() {
        let all = offers(&editor.draft(), &menu);
        let known: Vec<_> = all.iter().map(|offer| offer.label.clone()).collect();
        let offer = all.into_iter().find(|offer| offer.label == *label);
        match offer.unwrap_or_else(|| panic!("{label} is not among {known:?}")) {
            FormOffer { effect: OfferEffect::Menu(next), .. } => menu = next,
            offer => {
                let edit = edit_of(offer, labels.get(place + 1).unwrap_or(&"")).unwrap();
                make(editor, edit.change, &edit.text).unwrap();
                return assert!(editor.reading().is_good);
            }
        }
    }
    panic!("{labels:?} ends at a menu");
}
