//! The fields of a form, each with the widget that its shape asks for.

use std::cell::RefCell;

use content::keys::names::Namespace;
use content::keys::{ANY_NUMBER, Shape, Table};
use content::syntax::{JsonType, number_of, value_of};
use serde_json::Value;
use sim::Num;

use super::labels::{self, is_backstage, is_common};
use super::look::{self, Look};
use super::place::{Place, Source, key_of, parent_of};
use super::{FormField, FormFields, FormNote, FormQuestion, Widget, scenery};
use crate::{KeyPath, Step, alternatives, path};

/// A list that is no longer than this is open until the author closes it.
const SHORT_LIST: usize = 6;

pub(super) struct Builder<'q> {
    pub question: &'q FormQuestion,
    /// The problems that no field has taken yet.
    pub notes: RefCell<Vec<(KeyPath, FormNote)>>,
}

impl Builder<'_> {
    pub(super) fn field(&self, place: &Place) -> FormField {
        match place.is_form() {
            true => self.with_widget(
                place,
                place.summary(),
                Widget::Link { sprite: place.sprite() },
                None,
            ),
            false => self.in_place(place),
        }
    }

    /// With its own widget, even if it has a form to itself.
    pub(super) fn in_place(&self, place: &Place) -> FormField {
        let look = place.look();
        let inside = self.inside(place, look);
        let or_default = |text: Option<String>| text.unwrap_or_else(|| place.default_text());
        let (text, widget) = match look {
            Look::Number => (or_default(place.holding()), number(place)),
            Look::Switch => {
                let is_on = place.holding().is_some_and(|it| it.eq_ignore_ascii_case("true"));
                (or_default(place.choice_text()), Widget::Switch { is_on })
            }
            Look::Choice => (place.summary(), Widget::Choice),
            Look::Choices => {
                let items = place.items().take(self.question.limit).map(|item| FormField {
                    label: place.label(),
                    help: place.help(),
                    widget: Widget::Choice,
                    ..self.in_place(&item)
                });
                (place.summary(), Widget::Choices { items: items.collect() })
            }
            Look::Lines if place.key_name() == "rows" && place.table_name() == "level" => {
                (ground(place), Widget::Fixed)
            }
            Look::NewName if place.is_written() || place.table_name() != "object" => {
                let owner = match place.table_name() {
                    "" | "object" => place.path.clone(),
                    _ => parent_of(&place.path),
                };
                let implied = || place.parent().step_name();
                (place.word().unwrap_or_else(implied), Widget::Name { owner })
            }
            Look::Text | Look::NewName => {
                let has_values = place.is_template();
                (
                    or_default(place.holding()),
                    Widget::Text { is_lines: false, is_code: false, has_values },
                )
            }
            Look::Lines => lines(place),
            Look::Colour => (or_default(colour(place)), Widget::Colour),
            Look::Picture => picture(place),
            Look::Table(table) if look::is_behaviour(table) => {
                (place.get("name").summary(), Widget::Choice)
            }
            _ if place.key_name() == "background" => (scenery::summary(place), Widget::Choice),
            Look::Table(_) | Look::List(_) | Look::Map(_) => (place.summary(), Widget::Group),
            Look::Conditions | Look::Steps | Look::Rules => {
                (place.summary(), self.sentences(place))
            }
        };
        self.with_widget(place, text, widget, inside)
    }

    pub(super) fn with_widget(
        &self,
        place: &Place,
        text: String,
        widget: Widget,
        inside: Option<FormFields>,
    ) -> FormField {
        let is_written = place.is_written();
        let is_kept = matches!(
            widget,
            Widget::Fixed | Widget::Name { .. } | Widget::Link { .. } | Widget::Sentences { .. }
        );
        let is_entry = place.key().is_none();
        let origin = match &place.source {
            Source::Default => Some("the default".to_owned()),
            source => source.name().map(str::to_owned),
        };
        let overrides = || place.behind.iter().any(|(_, layer)| layer.given().is_some());
        let has_ways = !is_kept && !look::ways(place.shown.shape).is_empty();
        FormField {
            path: place.path.clone(),
            label: place.label(),
            help: place.help(),
            text,
            is_written,
            origin: origin.filter(|_| place.node().is_some()),
            is_common: true,
            can_reset: is_written && !is_kept && (!is_entry || overrides()),
            has_menu: has_ways || is_entry && (is_written || place.is_item()),
            leads_to: matches!(widget, Widget::Choice).then(|| form_named(place)).flatten(),
            problem: self.take_problem(&place.path),
            widget,
            inside,
        }
    }

    /// The worst of the problems at a path or inside it, which no other field will then show.
    pub(super) fn take_problem(&self, path: &[Step]) -> Option<FormNote> {
        let mut notes = self.notes.borrow_mut();
        let taken: Vec<_> = notes.extract_if(.., |(at, _)| at.starts_with(path)).collect();
        taken.into_iter().next().map(|(_, note)| note)
    }

    pub(super) fn is_asked_for(&self, path: &[Step]) -> bool {
        self.question.path.starts_with(path)
    }

    fn inside(&self, place: &Place, look: Look) -> Option<FormFields> {
        let is_art = place.is_kind(JsonType::List) || place.is_kind(JsonType::Map);
        let is_usually_open = match look {
            Look::Table(table) if look::is_behaviour(table) => {
                table.keys().nth(1).map(|_| place.is_kind(JsonType::Map))?
            }
            Look::Table(table) => place.is_item() && table.keys().count() <= 2,
            Look::List(_) | Look::Map(_) => {
                place.is_given()
                    && place.shown.children().len() <= SHORT_LIST
                    && place.key_name() != "palette"
            }
            Look::Picture if is_art => false,
            _ => return None,
        };
        let chosen = self.question.opened.iter().rfind(|(path, _)| *path == place.path);
        let is_open = is_usually_open || self.is_asked_for(&place.path);
        if !chosen.map_or(is_open, |(_, is_open)| *is_open) {
            return Some(FormFields::default());
        }
        let is_frames = matches!(place.shown.written_shape(), Shape::List(Shape::List(_)));
        let fields = match place.own_table() {
            Some(table) => self.keys(place, table),
            None if matches!(look, Look::Picture) && !is_frames => {
                let (text, widget) = lines(place);
                let rows = self.with_widget(place, text, widget, None);
                vec![FormField { label: "Rows".into(), can_reset: false, has_menu: false, ..rows }]
            }
            None => return Some(self.entries(place, "")),
        };
        let takes_names = |it: &Shape| matches!(it, Shape::Map(Shape::Name(_), _));
        let add = alternatives(place.shown.shape).iter().any(takes_names);
        Some(FormFields {
            is_open: true,
            fields,
            left_out: 0,
            add: add.then(|| "Add another".into()),
        })
    }

    /// A field for each key of a table. Its lists of rules are one field, which comes last.
    pub(super) fn keys(&self, place: &Place, table: &'static Table) -> Vec<FormField> {
        let is_named = look::is_behaviour(table);
        let keys = table.keys().skip(is_named.into()).filter(|key| !look::is_rule_list(key.shape));
        let r#type = place.get("type").word().unwrap_or_default();
        let field = |child: Place| {
            let field = self.field(&child);
            let is_common = child.is_written() && !is_backstage(table.name, child.key_name())
                || field.problem.is_some()
                || child.source.name().is_some() && child.is_given() && table.name == "object"
                || self.is_asked_for(&child.path)
                || is_common(table.name, &r#type, child.key_name());
            FormField { is_common, ..field }
        };
        let mut fields: Vec<_> = keys.map(|key| field(place.get(key.name))).collect();
        // A key that the table doesn't have can at least be seen and removed.
        let strangers = place.shown.children().into_iter().filter(|(_, it)| it.key.is_none());
        fields.extend(strangers.map(|(step, cursor)| self.field(&place.child(step, cursor))));
        // The game's lists come before its settings, and after its title.
        if place.path.is_empty() {
            fields.sort_by_key(|it| {
                (it.path != path!["title"], !matches!(it.widget, Widget::Link { .. }))
            });
        }
        if table.keys().any(|key| look::is_rule_list(key.shape)) {
            fields.push(self.rules(place, table));
        }
        fields
    }

    /// The items of a list, or the entries of a `{…}`, whose names have `search` in them.
    pub(super) fn entries(&self, place: &Place, search: &str) -> FormFields {
        let (mut entries, search) = (place.entries(), search.trim().to_lowercase());
        if !search.is_empty() {
            entries.retain(|(step, cursor)| match step {
                Step::Key(name) => name.to_lowercase().contains(&search),
                Step::Index(_) => {
                    let item = place.child(step.clone(), *cursor);
                    format!("{} {}", item.label(), item.summary()).to_lowercase().contains(&search)
                }
            });
        }
        let (shown, left_out) = self.within_limit(place, entries);
        FormFields {
            is_open: true,
            fields: shown.iter().map(|entry| self.field(entry)).collect(),
            left_out,
            add: Some(format!("Add {}", with_article(&place.item_noun()))),
        }
    }

    /// The first few entries and the one that was asked for, and how many that leaves out.
    pub(super) fn within_limit<'d>(
        &self,
        place: &Place<'d>,
        entries: Vec<(Step, crate::Cursor<'d>)>,
    ) -> (Vec<Place<'d>>, usize) {
        let asked =
            self.question.path.get(place.path.len()).filter(|_| self.is_asked_for(&place.path));
        let total = entries.len();
        let shown: Vec<_> = (entries.into_iter().enumerate())
            .filter(|(at, (step, _))| *at < self.question.limit || Some(step) == asked)
            .map(|(_, (step, cursor))| place.child(step, cursor))
            .collect();
        let left_out = total - shown.len();
        (shown, left_out)
    }
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn number(place: &Place) -> Widget {
    let range = place.shown.shape.range().unwrap_or(ANY_NUMBER);
    let unit = place.key().map_or("", |key| labels::unit(key, range));
    let is_fine = !range.is_whole && (["s", "×"].contains(&unit) || range.max <= Num::whole(16));
    let [min, max] = [range.min, range.max].map(|it| it.millionths() as f64 / 1e6);
    let has_choices =
        alternatives(place.shown.shape).iter().any(|it| matches!(it, Shape::Amount(_)));
    Widget::Number {
        unit: unit.into(),
        min,
        max,
        step: if is_fine { 0.1 } else { 1.0 },
        has_choices,
    }
}

fn lines(place: &Place) -> (String, Widget) {
    let text =
        place.node().map(|node| node.items().map(|it| it.name()).collect::<Vec<_>>().join("\n"));
    let has_values = place.is_template();
    (
        text.unwrap_or_else(|| place.default_text()),
        Widget::Text { is_lines: true, is_code: !has_values, has_values },
    )
}

/// As CSS writes it.
fn colour(place: &Place) -> Option<String> {
    let node = place.node()?;
    let channel = |it| format!("{:02x}", number_of(it).map_or(0, Num::round).clamp(0, 255));
    let channels = || format!("#{}", node.items().map(channel).collect::<String>());
    Some(node.scalar().map_or_else(channels, str::to_owned))
}

fn picture(place: &Place) -> (String, Widget) {
    let is_an_objects =
        place.key_name() == "image" && ["object", "state", "tile"].contains(&place.table_name());
    let sprite = is_an_objects.then(|| place.parent().sprite()).flatten();
    let text = match (place.node(), place.shown.written_shape()) {
        (None, _) => place.default_text(),
        (_, Shape::List(Shape::Number(_))) => colour(place).unwrap_or_default(),
        (Some(node), _) if node.scalar().is_some() => node.name().chars().take(80).collect(),
        (_, Shape::Table(_)) if let Some(file) = place.get("file").word() => {
            file.chars().take(80).collect()
        }
        _ => "pixel art".to_owned(),
    };
    (text, Widget::Picture { image: place.node().map_or(Value::Null, value_of), sprite })
}

fn ground(place: &Place) -> String {
    let size = match (&place.path[..], &place.context.edition) {
        ([_, Step::Index(level), _], Some(edition)) => edition.game.levels.get(*level),
        _ => None,
    };
    let size = size.map(|it| format!("{} × {} cells, ", it.ground.columns, it.ground.rows));
    format!("{}on the canvas", size.unwrap_or_default())
}

/// The form of the dialog, script, theme or object that a value names.
pub(super) fn form_named(place: &Place) -> Option<KeyPath> {
    let (name, root) = (place.word()?, place.context.at(&[]));
    let entry =
        |list: &str| Some(root.get(list).get(&*name)).filter(Place::is_written).map(|it| it.path);
    match place.shown.written_shape().namespaces() {
        [Namespace::Dialog] => (root.get("dialogs").items())
            .find(|it| it.get("dialogID").word().unwrap_or_else(|| it.step_name()) == name)
            .map(|it| it.path),
        [Namespace::Script] => entry("scripts"),
        [Namespace::Theme] => entry("themes"),
        [Namespace::Object] if place.path.last().map(key_of) != Some("extends") => {
            let name = place.context.definition(&name).0;
            place.context.loaded_object(&name).map(|_| path!["objects", name])
        }
        _ => None,
    }
}
