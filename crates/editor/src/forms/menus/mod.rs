//! What each menu of a form offers. A menu is made only when it opens.

mod rules;
mod values;

use content::keys::behaviours::BEHAVIOURS;
use content::keys::names::Namespace;
use content::keys::{Shape, Vocabulary};

use self::values::choices;
pub(super) use self::values::{MOST_NAMES, names_for};
use super::labels::{capital, spaced};
use super::look::{self, Look};
use super::place::{Context, Place};
use super::{FormChange, FormMenu, FormOffer, OfferEffect, hud, scenery};
use crate::{Draft, Result, alternatives};

pub fn menu(draft: &Draft, menu: FormMenu) -> Result<Vec<FormOffer>> {
    let document = draft.document()?;
    let context = Context::new(draft, &document);
    Ok(match menu {
        FormMenu::Value(path) => value(&context.at(&path)),
        FormMenu::Insert(path) => hud::values(&context.at(&path)),
        FormMenu::EntryName(path) => {
            let entry = context.at(&path);
            let Look::Map(names) = entry.parent().look() else { return Ok(Vec::new()) };
            choices(&entry, *names, &FormChange::NameEntry(path), Some(&entry.step_name()))
        }
        FormMenu::Add(path) => add(&context.at(&path)),
        FormMenu::Field(path) => field(&context.at(&path)),
        FormMenu::AddRule(path) => rules::add_rule(&context.at(&path)),
        FormMenu::Occasion(path) => rules::occasions(&context.at(&path)),
        FormMenu::Rule(path) => rules::rule(&context.at(&path)),
        FormMenu::Inherited(path) => rules::inherited(&context.at(&path)),
        FormMenu::Step(at) => rules::step(&context.at(&at.holder), &at),
        FormMenu::Test(at) => rules::test(&context.at(&at.condition), &at),
        FormMenu::Comparison(at) => rules::comparisons(&context.at(&at.condition), &at),
        FormMenu::Actions(change) => rules::actions(&context, &change),
        FormMenu::Conditions(change) => rules::conditions(&change),
    })
}

fn value(place: &Place) -> Vec<FormOffer> {
    let (path, holder) = (&place.path, place.parent());
    if is_behaviour(place.shown.shape) {
        return behaviours(&FormChange::Choose(path.clone()), place.get("name").word());
    }
    if place.key_name() == "background" {
        return scenery::background_offers(place);
    }
    let mut offers = Vec::new();
    if place.is_item() && matches!(holder.look(), Look::Choices) {
        offers.push(FormOffer::menu("Add another…", FormMenu::Add(holder.path.clone())));
        if matches!(place.shown.shape, Shape::NewName(_)) && place.is_written() {
            offers.push(FormOffer::new("Rename everywhere…", OfferEffect::Rename(path.clone())));
        }
        if place.is_given() || holder.entries().len() > 1 {
            offers.push(FormOffer::edit("Take this one out", FormChange::Remove(path.clone()), ""));
        }
    } else if place.is_written() && place.key().is_some_and(|key| is_optional(place, key)) {
        offers.push(FormOffer::edit("Back to the default", FormChange::Remove(path.clone()), ""));
    }
    if place.key_name() == "variable"
        && let Some(name) = place.word()
        && names_for(place, Namespace::Variable, false).contains(&name)
    {
        let label = format!("Show {name} on the screen");
        offers.extend(hud::offer_to_show(place.context, &name, &label));
    }
    let change = FormChange::Choose(path.clone());
    let mut all = choices(place, place.shown.shape, &change, place.holding().as_deref());
    // They would be lost at the end of a long menu.
    if all.len() > 9 {
        offers.append(&mut all);
        return offers;
    }
    all.extend(offers);
    all
}

/// Whether the game would still load without it.
fn is_optional(place: &Place, key: &content::keys::Key) -> bool {
    let is_needed = match (place.table_name(), key.name) {
        (_, "payload") => (place.parent().deeds().first().and_then(|deed| deed.keys()))
            .is_some_and(|keys| keys.name.needs_payload()),
        ("condition", name) => name != "of",
        ("buttonRule", "button") | ("spawn", "object") | ("set", "variable") => true,
        ("goto" | "exit", "level") | (_, "stat" | "ability" | "call") => true,
        (table, "state") => !["object", "location"].contains(&table),
        _ => false,
    };
    !is_needed
}

fn is_behaviour(shape: Shape) -> bool {
    matches!(alternatives(shape).first(), Some(Shape::Table(it)) if look::is_behaviour(it))
}

fn behaviours(change: &FormChange, current: Option<String>) -> Vec<FormOffer> {
    let offer = |(name, (_, _, about)): &(&str, (_, _, &str))| {
        let offer = FormOffer::edit(capital(&spaced(name)), change.clone(), name).about(about);
        offer.under(&capital(BEHAVIOURS.noun())).current(current.as_deref() == Some(name))
    };
    BEHAVIOURS.list.iter().map(offer).collect()
}

fn add(place: &Place) -> Vec<FormOffer> {
    let path = &place.path;
    let names = alternatives(place.shown.shape).into_iter().find_map(|it| match it {
        Shape::Map(names, _) => Some(*names),
        _ => None,
    });
    let taken: Vec<String> = match place.shown.written_shape() {
        Shape::List(_) => place.items().take(1000).filter_map(|it| it.word()).collect(),
        _ => place
            .shown
            .children()
            .iter()
            .map(|(step, _)| super::place::key_of(step).into())
            .collect(),
    };
    let mut offers = match (place.look(), place.shown.written_shape(), names) {
        (Look::Rules, ..) => {
            return vec![FormOffer::edit("Add", FormChange::AddItem(path.clone(), Some(0)), "")];
        }
        _ if look::holds(place.shown.shape, "level") => {
            return vec![FormOffer::new("Add", OfferEffect::AddLevel)];
        }
        (_, Shape::List(item), _) => return add_item(place, *item, &taken),
        (Look::List(item), ..) => return add_item(place, *item, &taken),
        _ if place.key_name() == "words" => {
            let offer = |(heading, text): (&str, &str)| {
                FormOffer::edit(text, FormChange::AddEntry(path.clone()), text).under(heading)
            };
            content::engine_texts().map(offer).collect()
        }
        (_, _, Some(names @ Shape::Name(_))) => {
            choices(&place.get(""), names, &FormChange::AddEntry(path.clone()), None)
        }
        _ => {
            let is_symbol =
                matches!(names, Some(Shape::NewName(Namespace::Legend | Namespace::Palette)));
            let (label, asked) = (
                format!("New {}…", place.item_noun()),
                if is_symbol { "Character" } else { "Name" },
            );
            return vec![FormOffer::ask(label, asked, FormChange::AddEntry(path.clone()), "")];
        }
    };
    offers.retain(|offer| !is_among(offer, &taken));
    offers
}

fn is_among(offer: &FormOffer, taken: &[String]) -> bool {
    matches!(&offer.effect, OfferEffect::Edit(edit) if taken.contains(&edit.text))
}

fn add_item(list: &Place, item: Shape, taken: &[String]) -> Vec<FormOffer> {
    let named = FormChange::AddItem(list.path.clone(), None);
    if is_behaviour(item) {
        return behaviours(&named, None);
    }
    if matches!(list.look(), Look::Choices) {
        let mut offers = choices(&list.get(taken.len()), item, &named, None);
        // A party can have several of one character.
        offers.retain(|offer| list.key_name() == "party" || !is_among(offer, taken));
        return offers;
    }
    let ways =
        Some(look::ways(item)).filter(|it| !it.is_empty()).unwrap_or(vec![(0, "Add".into())]);
    let offer =
        |(way, name)| FormOffer::edit(name, FormChange::AddItem(list.path.clone(), Some(way)), "");
    if look::is_layer(item) {
        let own = ways.into_iter().map(|way| offer(way).under("Your own"));
        return scenery::layer_offers(&list.path).into_iter().chain(own).collect();
    }
    let ready_made = if list.key_name() == "hud" { hud::new_lines(list) } else { Vec::new() };
    ways.into_iter().map(offer).chain(ready_made).collect()
}

fn field(place: &Place) -> Vec<FormOffer> {
    let mut offers = if place.key().is_none() { arranging(place) } else { Vec::new() };
    if place.path.len() == 2 && place.parent().key_name() == "variables" {
        let show = hud::offer_to_show(place.context, &place.step_name(), "Show it on the screen");
        offers.splice(0..0, show);
    }
    let all = alternatives(place.shown.shape);
    for (way, name) in look::ways(place.shown.shape).into_iter().filter(|_| !place.is_form()) {
        let is_current =
            place.node().is_some() && is_same_way(all[way], place.shown.written_shape());
        let offer = FormOffer::edit(name, FormChange::Way(place.path.clone(), way), "");
        offers
            .push(offer.under("Make it").current(is_current && !look::is_image(place.shown.shape)));
    }
    offers
}

pub(super) fn is_same_way(one: Shape, other: Shape) -> bool {
    match (one, other) {
        (Shape::Table(one), Shape::Table(other)) => one.name == other.name,
        (Shape::List(one), Shape::List(other)) => is_same_way(*one, *other),
        _ => std::mem::discriminant(&one) == std::mem::discriminant(&other),
    }
}

/// What can be done with an item or an entry as a whole.
fn arranging(place: &Place) -> Vec<FormOffer> {
    let (path, holder) = (&place.path, place.parent());
    let declared = place.declares(&holder).filter(|it| *it != Namespace::Palette);
    let mut offers = Vec::new();
    // Levels and dialogs can be known by their place, and the World view reorders levels.
    if declared.is_none() && place.is_item() || declared == Some(Namespace::Response) {
        let entries = holder.entries();
        let at = entries.iter().position(|(step, _)| Some(step) == path.last()).unwrap_or(0);
        offers
            .extend(moves(at > 0, at + 1 < entries.len(), |by| FormChange::Move(path.clone(), by)));
    }
    if declared.is_none() && place.is_item() {
        offers.push(FormOffer::edit("Duplicate", FormChange::Copy(path.clone()), ""));
    }
    if declared.is_some() && place.is_written() {
        offers.push(FormOffer::new("Rename…", OfferEffect::Rename(path.clone())));
        offers.push(FormOffer::new("Delete…", OfferEffect::Delete(path.clone())).key(REMOVE_KEY));
    } else if place.is_written() || place.is_item() {
        offers
            .push(FormOffer::edit("Remove", FormChange::Remove(path.clone()), "").key(REMOVE_KEY));
    }
    offers
}

const REMOVE_KEY: &str = "Alt+Delete";

fn moves(can_rise: bool, can_sink: bool, change: impl Fn(i32) -> FormChange) -> Vec<FormOffer> {
    let up = can_rise.then(|| FormOffer::edit("Move up", change(-1), "").key("Alt+ArrowUp"));
    let down = can_sink.then(|| FormOffer::edit("Move down", change(1), "").key("Alt+ArrowDown"));
    up.into_iter().chain(down).collect()
}
