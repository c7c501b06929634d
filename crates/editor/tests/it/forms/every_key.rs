//! Nothing of the format needs the text view.

use std::collections::{BTreeMap, HashSet};

use broodling_editor::forms::{self, FormChange, FormEdit, FormMenu, RuleChange, Widget};
use broodling_editor::{Cursor, Draft, Editor, KeyPath, Step, path};
use content::keys::rule::SHORT_ACTIONS;
use content::keys::{Shape, actions, behaviours, tables};
use content::syntax::JsonType;

use super::{Shown, edit_of, form_in, game_with, offers};
use crate::support::MAIN;
use crate::whole_games::{BUILT_IN, built_in, every_key};

fn fixture() -> Editor {
    let mut editor = every_key(&mut fastrand::Rng::with_seed(0));
    assert!(editor.reading().is_good);
    editor
}

/// Each thing that is written, with the sort of thing that it is: its keys, and how it is written.
fn sorts(draft: &Draft) -> Vec<(String, KeyPath, JsonType, Shape)> {
    let (document, mut found) = (draft.document().unwrap(), Vec::new());
    let mut keys: Vec<&str> = Vec::new();
    Cursor::root(&document).walk(&mut path![], &mut |path, cursor| {
        keys.truncate(path.len());
        keys.push(cursor.key.map_or("*", |key| key.about));
        let Some(node) = cursor.given() else { return };
        let sort = format!(
            "{:?} {:?}",
            &keys[keys.iter().rposition(|it| *it != "*").unwrap_or(0)..],
            node.kind()
        );
        found.push((sort, path.clone(), node.kind(), cursor.written_shape()));
    });
    found
}

#[test]
fn every_sort_of_value_in_our_games_is_on_show_in_its_form() {
    let mut seen = HashSet::new();
    for editor in BUILT_IN.map(built_in).into_iter().chain([fixture()]) {
        let draft = editor.draft();
        let mut form = form_in(&draft, &path![]);
        for (sort, path, kind, shape) in sorts(&draft) {
            let is_plain = !matches!(kind, JsonType::Map | JsonType::List);
            let is_marker = matches!(shape, Shape::Word(words) if words.noun() == "rule");
            if !is_plain
                || is_marker
                || matches!(shape, Shape::Table(_) | Shape::List(_))
                || !seen.insert(sort)
            {
                continue;
            }
            // Neighbours share a form.
            if Shown::of(&form).field(&path).is_none() {
                form = form_in(&draft, &path);
            }
            let shown = Shown::of(&form);
            // These show several values as one.
            let is_whole = |widget: &Widget| {
                matches!(
                    widget,
                    Widget::Text { is_lines: true, .. } | Widget::Colour | Widget::Fixed
                ) || matches!(widget, Widget::Picture { image, .. } if image[0].is_number())
            };
            let has_it = |field: &&&forms::FormField| {
                field.path == path
                    || path.starts_with(&field.path) && is_whole(&field.widget)
                    || field.path.join("name") == path && matches!(field.widget, Widget::Choice)
            };
            let is_a_line = shown.lines.iter().any(|(line, _)| line.path == path);
            assert!(
                is_a_line || shown.fields.iter().find(has_it).is_some_and(|it| it.is_written),
                "{path:?}"
            );
        }
    }
    assert!(seen.len() > 200, "{}", seen.len());
}

/// The edits that a form offers which may write a key.
fn ways_to_set(draft: &Draft, form: &forms::Form, holder: &KeyPath, key: &str) -> Vec<FormEdit> {
    let path = holder.join(key);
    let mut shown = Shown::of(form);
    let edit = |change, text: &str| FormEdit { change, text: text.into() };
    let typed =
        |texts: &[&str]| texts.iter().map(|it| edit(FormChange::Type(path.clone()), it)).collect();
    match shown.field(&path).map(|field| &field.widget) {
        Some(Widget::Number { .. }) => return typed(&["2", "0.25", "1", "950", "77"]),
        Some(Widget::Switch { is_on }) => return typed(&[&(!is_on).to_string()]),
        Some(Widget::Text { .. }) => return typed(&["r", "x", "fr"]),
        Some(Widget::Colour) => return typed(&["teal"]),
        Some(Widget::Picture { .. }) => {
            return ["builtin:goal", "builtin:stone"]
                .map(|it| edit(FormChange::Choose(path.clone()), it))
                .into();
        }
        Some(Widget::Group | Widget::Link { .. }) => shown.menus.push(FormMenu::Add(path.clone())),
        _ => {}
    }
    // The menus of the key's own field, or else those of the sentence that it belongs to.
    let is_near = |menu: &&FormMenu| match menu {
        FormMenu::Value(at) => at.starts_with(&path) || key == "name" && at == holder,
        FormMenu::Add(at) | FormMenu::Field(at) => *at == path,
        FormMenu::Actions(RuleChange::AddStep(at))
        | FormMenu::Conditions(RuleChange::AddTest(at)) => *at == path,
        FormMenu::AddRule(at) | FormMenu::Rule(at) => at == holder,
        FormMenu::Step(at) => at.holder == *holder || at.holder.join("payload") == *holder,
        FormMenu::Actions(RuleChange::Action(at)) => at.holder == *holder,
        FormMenu::Test(at) | FormMenu::Comparison(at) => at.condition == *holder,
        _ => false,
    };
    let is_about = |edit: &FormEdit| match &edit.change {
        FormChange::Choose(at)
        | FormChange::Start(at)
        | FormChange::AddItem(at, _)
        | FormChange::AddEntry(at) => at.starts_with(&path) || key == "name" && at == holder,
        FormChange::Type(at) | FormChange::Way(at, _) => *at == path,
        FormChange::Rule(RuleChange::AddStep(at) | RuleChange::AddTest(at)) => *at == path,
        FormChange::Rule(RuleChange::AddRule(at)) => at == holder && edit.text == key,
        FormChange::Rule(RuleChange::Test(at) | RuleChange::Compare(at)) => {
            at.condition == *holder && edit.text == key
        }
        FormChange::Rule(RuleChange::Action(at)) => {
            at.holder == *holder && ["action", "payload"].contains(&key)
        }
        FormChange::Rule(RuleChange::GuardStep(at)) => at.holder == *holder && key == "if",
        _ => false,
    };
    let all = shown.menus.iter().filter(is_near).flat_map(|menu| offers(draft, menu));
    let opened = all.flat_map(|offer| match &offer.effect {
        forms::OfferEffect::Menu(menu @ (FormMenu::Conditions(_) | FormMenu::Actions(_))) => {
            offers(draft, menu)
        }
        _ => vec![offer],
    });
    opened
        .filter(|offer| !offer.is_current)
        .filter_map(|offer| edit_of(offer, if key == "choices" { "scroll" } else { "z" }))
        .filter(is_about)
        .take(4)
        .collect()
}

/// Why a key has no field of its own, if it needs none.
fn is_set_elsewhere(table: &str, key: &content::keys::Key) -> bool {
    let is_in_rule = table.ends_with("Rule") || ["step", "trigger", "response"].contains(&table);
    match key.shape {
        // The dialog for renaming, the canvas, and its keys' own fields.
        Shape::NewName(_) => table != "object",
        _ if (table, key.name) == ("level", "rows") => true,
        Shape::Table(_) => true,
        // They are other spellings of actions, and the fixture has no map and no font.
        _ => {
            is_in_rule && (SHORT_ACTIONS.contains(&key.name) || key.name == "wait")
                || ["map", "mapLevel", "layers"].contains(&key.name)
                    && ["game", "level"].contains(&table)
                || key.name == "font"
                || table == "game" && ["levels", "format"].contains(&key.name)
        }
    }
}

/// The parts of the fixture that nothing else in it names, but for the one that `path` is in. Each
/// change loads the game, which takes half the time without them.
fn spare_parts(path: &KeyPath) -> Vec<KeyPath> {
    let top = [
        "creatureRules",
        "ui",
        "hud",
        "controls",
        "titleImage",
        "endingImage",
        "icon",
        "titleMusic",
        "endingMusic",
        "sounds",
        "triggers",
    ];
    let imp = ["action", "onTime", "onCollide", "onHurt", "onDeath", "onKill"];
    let others = [path!["objects", "elf"], path!["legend", "?"], path!["legend", "u"]];
    let all =
        top.map(|key| path![key]).into_iter().chain(imp.map(|key| path!["objects", "imp", key]));
    all.chain(others).filter(|part| !path.starts_with(part)).collect()
}

/// In UTF-8, without those parts, and with no built-in art to draw for the built-in objects.
fn lightened(draft: &Draft, spare: &[KeyPath]) -> Draft {
    let mut draft = without(draft, spare);
    let text = draft.text(MAIN).unwrap();
    draft.write(MAIN, text.text().as_bytes()).unwrap();
    for id in ["hero", "walker", "coin", "spikes", "goal", "shot"] {
        draft.set(&path!["objects", id, "image"], serde_json::json!("dot")).unwrap();
    }
    draft
}

fn without(draft: &Draft, parts: &[KeyPath]) -> Draft {
    let mut draft = draft.scratch();
    draft.remove_all(parts).unwrap();
    draft
}

#[test]
fn every_key_of_every_table_can_be_set() {
    let mut editor = fixture();
    let block = serde_json::json!({ "if": "open", "do": ["win"], "else": ["lose"] });
    editor.edit("Test", None, |draft| draft.set(&path!["scripts", "block"], block)).unwrap();
    let draft = editor.draft();
    let mut holders: BTreeMap<&str, Vec<KeyPath>> = BTreeMap::new();
    for (_, path, _, shape) in sorts(&draft) {
        if let Shape::Table(table) = shape {
            holders.entry(table.name).or_default().push(path);
        }
    }
    let (mut games, mut forms) = (BTreeMap::new(), BTreeMap::new());
    let (mut done, mut unset) = (HashSet::new(), Vec::new());
    for table in tables() {
        for key in table.keys().filter(|key| !is_set_elsewhere(table.name, key)) {
            let mut holders = holders.get(table.name).cloned().unwrap_or_default();
            let value =
                |draft: &Draft, holder: &KeyPath| draft.value(&holder.join(key.name)).unwrap();
            if done.contains(&(key.name, key.about)) {
                continue;
            }
            holders.sort_by_cached_key(|holder| value(&draft, holder).is_none());
            // One that can have no other value here is reset first.
            let mut sets_it = |holder: &KeyPath, is_reset: bool| {
                let spare = spare_parts(&holder.join(key.name));
                let game = games.entry(spare.clone()).or_insert_with(|| lightened(&draft, &spare));
                let reset = is_reset.then(|| without(game, &[holder.join(key.name)]));
                let reset = reset.map(|it| (form_in(&it, holder), it));
                let (form, from) = match &reset {
                    Some((form, reset)) => (form, reset),
                    None => (
                        &*forms
                            .entry((holder.clone(), spare))
                            .or_insert_with(|| form_in(game, holder)),
                        &*game,
                    ),
                };
                ways_to_set(from, form, holder, key.name).into_iter().any(|edit| {
                    let mut changed = from.scratch();
                    forms::change(&mut changed, edit).is_ok()
                        && value(&changed, holder)
                            .is_some_and(|new| Some(new) != value(from, holder))
                })
            };
            if holders.iter().take(3).any(|it| sets_it(it, false) || sets_it(it, true)) {
                done.insert((key.name, key.about));
            } else {
                unset.push((table.name, key));
            }
        }
    }
    unset.retain(|(_, key)| !done.contains(&(key.name, key.about)));
    assert_eq!(unset.iter().map(|(table, key)| (*table, key.name)).collect::<Vec<_>>(), []);
}

/// Makes each edit that a menu offers, each on the game as it is. Returns how many there were.
fn take_each(draft: &Draft, menu: &FormMenu, most: usize, refusals: &mut Vec<String>) -> usize {
    let edits = offers(draft, menu).into_iter().filter_map(|offer| edit_of(offer, "z"));
    let is_add =
        |edit: &FormEdit| !matches!(edit.change, FormChange::Remove(_) | FormChange::Move(..));
    let edits: Vec<_> = edits.filter(is_add).take(most).collect();
    let refusal = |edit: &FormEdit| {
        forms::change(&mut draft.scratch(), edit.clone()).err().map(|it| format!("{edit:?}: {it}"))
    };
    refusals.extend(edits.iter().filter_map(refusal));
    edits.len()
}

#[test]
fn each_action_condition_behaviour_and_occasion_loads_when_it_is_added_to_a_bare_game() {
    let mut editor = game_with(
        r#""objects": { "box": { "onTime": { "every": 1, "do": [] } } }, "triggers": { "when": [], "do": [] }"#,
    );
    assert!(editor.reading().is_good);
    let [rule, trigger] = [path!["objects", "box", "onTime", 0], path!["triggers", 0]];
    let mut refusals = Vec::new();
    let mut each = |menu| take_each(&editor.draft(), &menu, usize::MAX, &mut refusals);
    assert_eq!(
        each(FormMenu::Actions(RuleChange::AddStep(rule.join("do")))),
        actions::ACTIONS.list.len()
    );
    assert_eq!(each(FormMenu::Conditions(RuleChange::AddTest(trigger.join("when")))), 12);
    assert_eq!(
        each(FormMenu::Add(path!["objects", "box", "action"])),
        behaviours::BEHAVIOURS.list.len()
    );
    assert_eq!(each(FormMenu::AddRule(path!["objects", "box"])), 8);
    let state =
        FormEdit { change: RuleChange::AddStep(trigger.join("do")).into(), text: "state".into() };
    forms::change(&mut editor.draft(), state).unwrap();
    assert!(refusals.is_empty(), "{refusals:#?}");
}

#[test]
fn each_sort_of_item_entry_and_alternative_loads_when_it_is_added() {
    let editor = fixture();
    let (draft, mut seen, mut made) = (editor.draft(), HashSet::new(), 0);
    let (document, mut refusals) = (draft.document().unwrap(), Vec::new());
    let mut games = BTreeMap::new();
    for (_, path, kind, _) in sorts(&draft) {
        let about = Cursor::root(&document).at(&path).key.map(|key| key.about);
        if !matches!(kind, JsonType::Map | JsonType::List)
            || matches!(path.last(), Some(Step::Index(_)))
            || !seen.insert(about)
        {
            continue;
        }
        // The first two take only names that the loader knows, and this sky has both its colours.
        let full = [
            path!["creatureRules"],
            path!["runtimeConfiguration", "lens"],
            path!["background", "color"],
        ];
        if full.iter().any(|it| path.starts_with(it)) {
            continue;
        }
        let draft =
            &*games.entry(spare_parts(&path)).or_insert_with_key(|it| lightened(&draft, it));
        let form = form_in(draft, &path);
        for menu in Shown::of(&form).menus {
            made += match &menu {
                FormMenu::Add(at) if *at == path => {
                    let is_names = offers(draft, &menu).len() > 6;
                    take_each(draft, &menu, if is_names { 1 } else { 6 }, &mut refusals)
                }
                FormMenu::Field(at) if *at == path => take_each(draft, &menu, 6, &mut refusals),
                _ => 0,
            };
        }
    }
    assert!(refusals.is_empty(), "{refusals:#?}");
    assert!(made > 40, "{made}");
}
