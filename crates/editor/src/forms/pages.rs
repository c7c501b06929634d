//! Which form shows a path, and what stands at its head.

use std::cell::RefCell;

use content::keys::Shape;
use content::keys::game::GAME;
use content::keys::tiles::{TILE, TILES};
use content::{Meaning, Problem};

use super::fields::Builder;
use super::labels::capital;
use super::look::Look;
use super::place::{Context, Place, key_of, object_of};
use super::{Form, FormField, FormFields, FormLink, FormNote, FormQuestion, Widget};
use crate::places::paths_at;
use crate::{Cursor, Draft, Result, Step};

/// The Problems list has them all.
const MOST_PROBLEMS: usize = 50;
const MAIN_LISTS: [&str; 4] = ["objects", "dialogs", "triggers", "variables"];

/// `problems` are those that the loader found in the files as they stand.
pub fn form(draft: &Draft, problems: &[Problem], question: &FormQuestion) -> Result<Form> {
    let (document, main_file) = (draft.document()?, draft.main_file()?);
    let context = Context::new(draft, &document);
    let mut forms = forms_on_the_way(&context, &question.path);
    let place = forms.pop().unwrap_or_else(|| context.at(&[]));
    let range = place.node().filter(|_| place.is_written()).map_or(0..0, |node| node.range());
    let is_inside = |it: &&Problem| it.file == main_file && range.contains(&it.range.start);
    let inside: Vec<_> = problems.iter().filter(is_inside).take(MOST_PROBLEMS).collect();
    let offsets: Vec<_> = inside.iter().map(|problem| problem.range.start).collect();
    let note = |it: &Problem| FormNote { message: it.message.clone(), is_error: it.is_error() };
    let notes = paths_at(&document, &offsets).into_iter().zip(inside.into_iter().map(note));
    let builder = Builder { question, notes: RefCell::new(notes.collect()) };
    let body = builder.body(&place);
    let link = |place: &Place| FormLink { label: place.crumb(), path: place.path.clone() };
    let game = context.at(&[]);
    let lists = GAME.keys().map(|key| game.get(key.name)).filter(Place::is_form);
    let (lists, other_lists): (Vec<_>, Vec<_>) =
        lists.partition(|it| MAIN_LISTS.contains(&it.key_name()));
    let is_list = place.key().is_some();
    let has_name = |holder: Place| place.declares(&holder).is_some();
    Ok(Form {
        title: title(&place),
        noun: noun(&place),
        sprite: place.sprite(),
        crumbs: forms.iter().map(link).collect(),
        lists: lists.iter().map(link).collect(),
        other_lists: other_lists.iter().map(link).collect(),
        has_name: !place.path.is_empty() && has_name(place.parent()),
        is_list: is_list && !matches!(place.look(), Look::Rules),
        about: place.help(),
        notes: builder.notes.into_inner().into_iter().map(|(_, note)| note).collect(),
        body,
        path: place.path,
    })
}

/// From the game's. They end where the path names something that is not there.
pub(super) fn forms_on_the_way<'d>(context: &'d Context<'d>, path: &[Step]) -> Vec<Place<'d>> {
    let mut place = context.at(&[]);
    let mut forms = vec![place.clone()];
    for step in path {
        let is_inherited = |(_, layer): &(_, Cursor)| layer.get(step.clone()).given().is_some();
        let next = place.get(step.clone());
        if next.key().is_none()
            && next.shown.node.is_none()
            && !place.behind.iter().any(is_inherited)
        {
            break;
        }
        place = next;
        if place.is_form() {
            forms.push(place.clone());
        }
    }
    forms
}

fn title(place: &Place) -> String {
    match place.own_table().map(|table| table.name) {
        Some("game") => {
            let loaded = place.context.edition.as_ref().map(|it| it.game.title.clone());
            loaded.unwrap_or_else(|| place.crumb())
        }
        Some("location") => {
            format!("{} {}", object_of(&place.path).unwrap_or_default(), place.step_name())
        }
        _ => place.label(),
    }
}

fn noun(place: &Place) -> String {
    match place.own_table().map(|table| table.name) {
        _ if place.key().is_some() => place.summary(),
        Some("location") => "Placed one".into(),
        Some(name) => capital(name),
        None if place.path.is_empty() => place.crumb(),
        None => capital(&place.parent().item_noun()),
    }
}

impl Place<'_> {
    fn crumb(&self) -> String {
        if self.path.is_empty() { "Game".into() } else { self.label() }
    }

    /// The picture of an object, or of what a character of a legend stands for.
    pub(super) fn sprite(&self) -> Option<usize> {
        if let Some(id) = object_of(&self.path).filter(|_| self.key().is_none()) {
            let game = &self.context.edition.as_ref()?.game;
            let states = &self.context.loaded_object(id)?.states;
            let state = self.path.get(3).map(key_of);
            let form = states.iter().find(|(name, _)| state == Some(&game.states[name.index()]));
            let sprite = form.and_then(|(_, form)| game[*form].sprite);
            return sprite.map(|it| it.index()).or_else(|| self.context.sprite_of(id));
        }
        let level = match &self.path[..] {
            [legend, _] if key_of(legend) == "legend" => 0,
            [_, Step::Index(level), legend, _] if key_of(legend) == "legend" => *level,
            _ => return None,
        };
        let (edition, name) = (self.context.edition.as_ref()?, self.step_name());
        match edition.outline.legends.get(level)?.iter().find(|it| it.text == name)?.meaning {
            Meaning::Tile { image, top, .. } => top.or(image).map(|it| it.index()),
            Meaning::Object(object) => edition.game[object].sprite.map(|it| it.index()),
        }
    }
}

impl Builder<'_> {
    fn body(&self, place: &Place) -> FormFields {
        let only = |fields| FormFields { is_open: true, fields, ..FormFields::default() };
        match place.look() {
            Look::Table(table) => only(self.keys(place, table)),
            Look::List(_) | Look::Map(_) => self.entries(place, &self.question.search),
            Look::Rules | Look::Steps => {
                let field = self.in_place(place);
                only(vec![FormField {
                    label: String::new(),
                    can_reset: false,
                    has_menu: false,
                    ..field
                }])
            }
            _ => only(self.legend_word(place)),
        }
    }

    /// An entry of a legend that is only a word. A kind of tile can be given the keys of one.
    fn legend_word(&self, place: &Place) -> Vec<FormField> {
        let is_tile = matches!(place.shown.written_shape(), Shape::Word(_))
            && place.word().is_some_and(|word| TILES.find(&word).is_some());
        let mut fields = if is_tile { self.keys(place, &TILE) } else { Vec::new() };
        fields.retain(|field| field.path != place.path.join("tile"));
        let meaning = FormField {
            label: "Stands for".into(),
            help: "The kind of tile, or the object, that is put wherever this is.".into(),
            widget: Widget::Choice,
            has_menu: false,
            ..self.in_place(place)
        };
        fields.insert(0, meaning);
        fields
    }
}
