//! The words and names that a value can be, and the new names that can be made for it in place.

use content::keys::Shape;
use content::keys::expression::PROPERTIES;
use content::keys::names::Namespace;
use content::keys::rule::TARGETS;
use content::syntax::same_word;
use sim::game::{Assignable, Property, Target};

use crate::alternatives;
use crate::forms::help;
use crate::forms::labels::{self, capital};
use crate::forms::look::{self, is_number};
use crate::forms::place::{Place, key_of, object_of};
use crate::forms::{FormChange, FormOffer, NewKind, OfferEffect};
use crate::names::Names;

/// Other spellings of words that a menu has already.
const SYNONYMS: [&str; 5] = ["north", "south", "west", "east", "centre"];
/// The most names of one sort that a menu lists. Any other can be typed.
pub(in crate::forms) const MOST_NAMES: usize = 300;

/// Each is `change`, with the word or the name as its text. `place` is where it would be written.
pub(super) fn choices(
    place: &Place,
    shape: Shape,
    change: &FormChange,
    current: Option<&str>,
) -> Vec<FormOffer> {
    let ways = alternatives(shape);
    let (mut new, mut offers, mut is_cut_short) = (Vec::new(), Vec::new(), false);
    for way in &ways {
        match way {
            Shape::Word(words) => {
                offers.extend(word_offers(place, words.noun(), words.words(), change))
            }
            Shape::NewName(names) => {
                new.push(FormOffer::ask(
                    format!("New {}…", names.noun()),
                    "Name",
                    change.clone(),
                    "",
                ));
            }
            _ => {}
        }
        if matches!(way, Shape::Boolean | Shape::Truth) {
            let truths = [true, false]
                .into_iter()
                .filter(|it| !*it || !look::is_sound(shape) || place.key_name() == "payload");
            let typed = FormChange::Type(place.path.clone());
            let offer =
                |it| FormOffer::edit(labels::truth(shape, it), typed.clone(), &it.to_string());
            offers.splice(0..0, truths.map(offer));
        }
        for namespace in namespaces(way) {
            let names = names_for(place, namespace, is_expression(way));
            is_cut_short |= names.len() > MOST_NAMES;
            offers.extend(names.iter().take(MOST_NAMES).map(|name| {
                let level =
                    place.context.level_name(name).filter(|_| namespace == Namespace::Level);
                let offer = match level {
                    Some(label) => {
                        FormOffer::edit(label, change.clone(), name).about(&format!("Level {name}"))
                    }
                    None => FormOffer::edit(name, change.clone(), name),
                };
                let sprite =
                    (namespace == Namespace::Object).then(|| place.context.sprite_of(name));
                FormOffer { sprite: sprite.flatten(), ..offer.under(&group(namespace)) }
            }));
            new.extend(new_names(place, namespace, way, change));
        }
        if is_expression(way) {
            offers.extend(properties(place, change));
        }
    }
    let is_typed = ways.iter().any(|it| is_number(it) || is_expression(it) && !is_assigned(place));
    if is_typed {
        let (typed, text) = (FormChange::Type(place.path.clone()), current.unwrap_or(""));
        let offer = FormOffer::ask("Type an expression…", "Number or expression", typed, text);
        new.push(offer.about("Such as coins * 2, or distance(self, player) < 40."));
    } else if is_cut_short || offers.is_empty() && new.is_empty() || is_assigned(place) {
        new.push(FormOffer::ask("Type a name…", "Name", change.clone(), current.unwrap_or("")));
    }
    for offer in &mut offers {
        let is_it = |text: &str| {
            current.is_some_and(|it| it == text || same_word(it, text) && it.is_ascii())
        };
        offer.is_current = matches!(&offer.effect, OfferEffect::Edit(edit) if is_it(&edit.text));
    }
    // The game's own variables are what an author most often wants, and a new one next.
    let first_group = offers.first().and_then(|it| it.group.clone());
    let after_first = offers.iter().take_while(|it| it.group == first_group).count();
    let at = if after_first > 12 {
        0
    } else if ways.iter().any(is_expression) {
        after_first
    } else {
        offers.len()
    };
    offers.splice(at..at, new.into_iter().map(|it| it.under("Something new")));
    offers
}

fn word_offers(place: &Place, noun: &str, words: Vec<&str>, change: &FormChange) -> Vec<FormOffer> {
    let is_offered =
        |word: &&str| !SYNONYMS.contains(word) && (noun, *word) != ("way to collide", "one_way");
    let offer = |word: &str| {
        let offer = FormOffer::edit(labels::word(noun, word), change.clone(), word);
        match (noun, TARGETS.find(word)) {
            ("target", Some(Target::Own)) => offer.about("The object that has this rule."),
            ("target", Some(Target::Other)) => {
                offer.about("What it touched, what hurt it, or what it killed.")
            }
            ("type", _) if place.key_name() == "type" => offer.about(help::of_type(word)),
            ("type", _) => offer.under("Any of a type"),
            ("tile kind", _) if place.key().is_none() => offer.under("Tiles"),
            _ => offer,
        }
    };
    words.into_iter().filter(is_offered).map(offer).collect()
}

fn is_expression(shape: &Shape) -> bool {
    shape.namespaces().len() > 1 && shape.namespaces().contains(&Namespace::OwnVariable)
}

/// Whether it names what a `set` or an `add` changes.
fn is_assigned(place: &Place) -> bool {
    let holder = place.path.len().checked_sub(2).map(|at| key_of(&place.path[at]));
    place.key_name() == "variable" && place.table_name() != "condition"
        || place.key().is_none() && matches!(holder, Some("set" | "add"))
}

/// Of an expression's, only those whose names are values by themselves.
fn namespaces(shape: &Shape) -> Vec<Namespace> {
    match shape {
        Shape::Template => Vec::new(),
        Shape::NewName(Namespace::Tag) => vec![Namespace::Tag],
        _ if is_expression(shape) => {
            vec![Namespace::Variable, Namespace::OwnVariable, Namespace::Setting]
        }
        _ => shape.namespaces().to_vec(),
    }
}

/// As a value at `place` would write them.
pub(in crate::forms) fn names_for(
    place: &Place,
    namespace: Namespace,
    is_in_expression: bool,
) -> Vec<String> {
    let names = Names::new(place.context.draft, place.context.document);
    if namespace == Namespace::OwnVariable && is_in_expression {
        let whose = if object_of(&place.path).is_some() { "self" } else { "player" };
        let own = names.of_whom(namespace, whose, &place.path);
        return own.into_iter().map(|it| format!("{whose}.{}", it.name)).collect();
    }
    let is_itself =
        |name: &String| place.key_name() == "extends" && object_of(&place.path) == Some(name);
    names
        .at(namespace, &place.path)
        .into_iter()
        .map(|it| it.name)
        .filter(|it| !is_itself(it))
        .collect()
}

fn group(namespace: Namespace) -> String {
    match namespace.noun().split_once(" of ") {
        Some((noun, owner)) => capital(&format!("{noun}s of {owner}")),
        None => capital(&format!("{}s", namespace.noun())),
    }
}

fn properties(place: &Place, change: &FormChange) -> Vec<FormOffer> {
    let settable = [Assignable::Vx, Assignable::Vy, Assignable::Facing].map(Property::from);
    let is_offered = |it: Property| {
        if is_assigned(place) { settable.contains(&it) } else { it != Property::State }
    };
    let whose = [("self", "Of this"), ("player", "Of the player")];
    let mut offers = Vec::new();
    for (who, group) in whose.into_iter().skip(object_of(&place.path).is_none().into()) {
        for (name, (_, about)) in PROPERTIES.list.iter().filter(|(_, (it, _))| is_offered(*it)) {
            let name = format!("{who}.{name}");
            offers.push(FormOffer::edit(&name, change.clone(), &name).about(about).under(group));
        }
    }
    offers
}

fn new_names(
    place: &Place,
    namespace: Namespace,
    shape: &Shape,
    change: &FormChange,
) -> Vec<FormOffer> {
    let is_in_object = object_of(&place.path).is_some();
    let kinds: &[(NewKind, &str, &str)] = match namespace {
        Namespace::Variable => &[
            (
                NewKind::Variable,
                "New variable…",
                "A number that the whole game shares, such as a score.",
            ),
            (NewKind::Flag, "New switch…", "A variable that is true or false, such as hasKey."),
        ],
        Namespace::OwnVariable if is_in_object && is_expression(shape) => &[(
            NewKind::OwnVariable,
            "New variable of its own…",
            "Each one that is placed has its own.",
        )],
        Namespace::Setting if !is_assigned(place) => {
            &[(NewKind::Setting, "New setting…", "Players can change it in the pause menu.")]
        }
        Namespace::Object if shape.namespaces().len() == 1 && place.key_name() != "extends" => {
            &[(NewKind::Object, "New object…", "")]
        }
        Namespace::State => &[(NewKind::State, "New state…", "")],
        Namespace::Dialog => &[(NewKind::Dialog, "New dialog…", "")],
        Namespace::Script => &[(NewKind::Script, "New script…", "")],
        Namespace::Theme => &[(NewKind::Theme, "New theme…", "")],
        Namespace::Button => &[(NewKind::Button, "New button…", "")],
        _ => &[],
    };
    let offer = |(kind, label, about): &(NewKind, &str, &str)| {
        let change = FormChange::Declare(*kind, place.path.clone(), Box::new(change.clone()));
        FormOffer::ask(*label, "Name", change, "").about(about)
    };
    kinds.iter().map(offer).collect()
}
