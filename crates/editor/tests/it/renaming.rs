//! Renaming changes every use of a name, and nothing else.

use broodling_editor::references::{DECLARABLE, Rename, declarations, declared, rename};
use broodling_editor::{Editor, KeyPath, Result, path};
use content::keys::names::Namespace;
use sim::Game;

use crate::support::{MAIN, bytes, editor, editor_with, game, text};
use crate::whole_games::{BUILT_IN, built_in, every_key};

/// No game has this in it, so it can be found again in the loaded one.
const FRESH: &str = "qzq";

fn renamed(editor: &mut Editor, path: KeyPath, name: &str) -> Result<KeyPath> {
    editor.edit("Rename", None, |draft| rename(draft, Rename { path, name: name.into() }))
}

/// As text in which `name` is `FRESH`, without what is made from the spelling of the files.
fn printed(game: &Game, name: &str) -> String {
    let mut game = Game { pictures: Vec::new(), sounds: Vec::new(), ..game.clone() };
    game.rules.iter_mut().for_each(|rule| (rule.label, rule.name) = Default::default());
    game.levels.iter_mut().for_each(|level| level.fingerprint = None);
    game.buttons.iter_mut().for_each(|button| button.label.clear());
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    plain(&serde_json::to_string(&game).unwrap()).replace(FRESH, &plain(name))
}

/// What each level holds. The numbers of its pictures depend on its characters.
fn cells(game: &Game) -> Vec<impl PartialEq> {
    game.levels.iter().map(|level| (&level.ground, &level.placements)).collect()
}

/// Renames up to `most` names of each set, each by itself. Returns the sets that they were from.
fn rename_some(editor: &mut Editor, most: usize, dice: &mut fastrand::Rng) -> Vec<Namespace> {
    let (before, draft) = (game(editor), editor.draft());
    let of = |set| declarations(&draft, set).unwrap().into_iter().map(move |path| (set, path));
    let mut all: Vec<_> = DECLARABLE.into_iter().flat_map(of).collect();
    all.retain(|(_, path)| declared(&draft, path.clone()).unwrap().unwrap().fixed.is_none());
    dice.shuffle(&mut all);
    let mut done = Vec::new();
    for (set, path) in all {
        if done.iter().filter(|it| **it == set).count() == most {
            continue;
        }
        let (mut draft, old) =
            (editor.draft(), declared(&draft, path.clone()).unwrap().unwrap().name);
        let name = if set == Namespace::Legend { "🦀" } else { FRESH };
        let outcome = rename(&mut draft, Rename { path: path.clone(), name: name.into() });
        match outcome {
            Ok(path) => assert_eq!(declared(&draft, path).unwrap().unwrap().name, name),
            // These stand for something that the engine knows by that word.
            Err(_) if set == Namespace::Choice => continue,
            Err(refusal) if set == Namespace::State && refusal.0.contains("an animation") => {
                continue;
            }
            Err(refusal) => panic!("{} {path:?}: {refusal}", editor.name()),
        }
        let after = draft.read().1.unwrap().game;
        if set == Namespace::Legend {
            assert!(cells(&after) == cells(&before), "{path:?}");
        } else {
            assert!(printed(&after, &old) == printed(&before, &old), "{path:?}");
            assert!((&after.pictures, &after.sounds) == (&before.pictures, &before.sounds));
        }
        done.push(set);
    }
    done
}

#[test]
fn a_name_of_each_set_in_the_game_with_every_key_leaves_it_the_same() {
    let mut dice = fastrand::Rng::with_seed(3);
    let done = rename_some(&mut every_key(&mut dice), 1, &mut dice);
    // Its only animations, sounds and choices are the engine's own.
    let left: Vec<_> = DECLARABLE.into_iter().filter(|set| !done.contains(set)).collect();
    assert_eq!(left, [Namespace::Choice, Namespace::Animation, Namespace::Sound]);
}

#[test]
#[ignore = "takes minutes"]
fn every_name_of_the_built_in_games_leaves_them_the_same() {
    let mut dice = fastrand::Rng::with_seed(1);
    for mut editor in [every_key(&mut dice)].into_iter().chain(BUILT_IN.map(built_in)) {
        let done = rename_some(&mut editor, usize::MAX, &mut dice);
        println!("{}: {} names", editor.name(), done.len());
        assert_ne!(done, []);
    }
}

/// Each `§` of `main` is the name, and all of them must change. Each `¤` spells it and must stay.
#[track_caller]
fn assert_renames(main: &str, path: KeyPath, old: &str) {
    let main = format!("{{ {main}, levels: {{ rows: ['@F', '##'] }} }}");
    let spelt = |name| main.replace('§', name).replace('¤', old);
    let mut editor = editor(&spelt(old));
    renamed(&mut editor, path, "fresh").unwrap();
    assert_eq!(text(&editor), spelt("fresh"));
    editor.undo();
    assert_eq!(text(&editor), spelt(old));
}

#[test]
fn names_change_inside_expressions_and_templates() {
    assert_renames(
        "variables: { §: 0, my¤: 1 }, /* ¤ */ hud: ['¤ { § } {§:03} {bar(§, my¤+§)} {{¤}} {¤ +}'],
         objects: { a: { variables: { ¤: 1 }, speed: '§', onStart: { if: 'self.¤>§-1', add: { §: '§*2' } } } }",
        path!["variables", "n"],
        "n",
    );
    assert_renames(
        "hud: '{§.health} {count(§)} {§.x} ¤', objects: { '§': { onStart: { if: 'distance(self, §) > count(\"§\")', action: 'kill', target: '§' } } }",
        path!["objects", "big-bat"],
        "big-bat",
    );
    assert_renames(
        "buttons: ['§'], controls: { §: 'q' }, objects: { hero: { onButton: { button: '§', if: 'held.§', action: 'jump' } } }",
        path!["buttons", 0],
        "spin",
    );
    assert_renames(
        "runtimeConfiguration: { m: { choices: ['easy', '§'], default: '§' }, other: { choices: ['¤'] } },
         triggers: { when: ['runtime.m == \"§\"', { variable: 'runtime.other', is: '¤' }], set: { 'runtime.m': '§' } }",
        path!["runtimeConfiguration", "m", "choices", 1],
        "hard",
    );
    assert_renames(
        "sounds: { §: 'coin' }, music: { file: '§' }, objects: { ¤: { onStart: { action: 'sound', payload: '§' } } }",
        path!["sounds", "ding"],
        "ding",
    );
}

#[test]
fn names_that_go_together_change_together() {
    assert_renames(
        "objects: { §: {}, b: { tags: '§', onCollide: { with: '§', action: 'spawn', payload: '§' } } }",
        path!["objects", "bat"],
        "bat",
    );
    assert_renames(
        "runtimeConfiguration: { who: { choices: ['hero', '§'] } },
         objects: { §: { onStart: { action: 'become', payload: 'runtime.who' } } }",
        path!["objects", "mage"],
        "mage",
    );
    assert_renames(
        "objects: { a: { image: { rows: '.', animations: { §: { rows: '.' } } }, states: { calm: {}, §: {} },
         onStart: [{ if: 'self.state != \"§\"', state: '§' }, { action: 'animate', payload: '§' }] } }",
        path!["objects", "a", "states", "angry"],
        "angry",
    );
}

#[test]
fn a_name_that_is_only_a_place_is_written_out() {
    let mut editor = editor(
        "{ levels: { rows: '@F' }, dialogs: [{ text: 'a', responses: ['x', 'y'] }, { text: 'b', responses: ['x', 'y'] }],
           triggers: { when: [{ dialogID: 1, dialogResponse: 2 }, { dialogID: 2, dialogResponse: 2 }], action: 'win' } }",
    );
    renamed(&mut editor, path!["dialogs", 1, "responses", 1], "no").unwrap();
    renamed(&mut editor, path!["dialogs", 1], "ask").unwrap();
    let text = text(&editor);
    assert!(text.contains("dialogID: 'ask', text: 'b'") && text.contains("id: 'no'"), "{text}");
    assert!(
        text.contains("dialogResponse: 2 }, { dialogID: 'ask', dialogResponse: 'no' }"),
        "{text}"
    );
}

#[test]
fn a_character_changes_in_the_levels_that_it_holds_in() {
    let main = "{ legend: { b: 'coin' }, levels: [{ rows: '@bB' }, { file: 'a.txt' }, { legend: { b: 'goal' }, rows: '@b' }] }";
    let mut editor = editor_with(&[(MAIN, main), ("a.txt", "@ b\r\n###\r\n")]);
    assert!(
        renamed(&mut editor, path!["legend", "b"], "#").unwrap_err().0.contains("already stands")
    );
    renamed(&mut editor, path!["legend", "b"], "$").unwrap();
    assert_eq!(text(&editor), main.replacen("b:", "\"$\":", 1).replace("@bB", "@$$"));
    assert_eq!(bytes(&editor, "a.txt"), b"@ $\r\n###\r\n");
}

#[test]
fn an_image_in_a_file_of_its_own_follows() {
    let main = "{ images: { a: { rows: '.' } }, objects: { b: { image: 'b.json' } }, levels: { rows: '@F' } }";
    let mut editor = editor_with(&[(MAIN, main), ("b.json", "{ from: 'a' }")]);
    renamed(&mut editor, path!["images", "a"], "c").unwrap();
    assert_eq!(bytes(&editor, "b.json"), b"{ from: 'c' }");
}

#[test]
fn a_map_keeps_working_through_the_legend_or_says_why_it_cannot() {
    let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
        <objectgroup name="things"><object id="1" type="bat" x="0" y="0" width="16" height="16">
        <properties><property name="speed" value="pace"/></properties></object></objectgroup></map>"#;
    let main = "{ variables: { pace: 9 }, objects: { bat: {} }, levels: { map: 'a.tmx' } }";
    let mut editor = editor_with(&[(MAIN, main), ("a.tmx", map)]);
    renamed(&mut editor, path!["objects", "bat"], "moth").unwrap();
    let game = game(&mut editor);
    assert_eq!(game[game.levels[0].placements[0].object].id, "moth");
    let refusal = renamed(&mut editor, path!["variables", "pace"], "rate").unwrap_err();
    assert!(refusal.0.contains("Tiled or LDtk"), "{refusal}");
}

#[test]
fn a_name_that_would_change_the_game_is_refused() {
    let main = "{ variables: { n: 0 }, images: { dot: { rows: '.' } }, background: 'red', hud: '{n + time}',
        objects: { hero: {}, bat: { tags: 'foe', onCollide: { with: ['bat', 'enemy'], action: 'kill' } } }, levels: { rows: '@F' } }";
    for (path, name, reason) in [
        (path!["variables", "n"], "my n", "couldn't spell"),
        (path!["variables", "n"], "7", "couldn't spell"),
        (path!["variables", "n"], "time", "already means"),
        (path!["variables", "n"], "coins", "built-in variable"),
        (path!["variables", "n"], "_n", "note"),
        (path!["variables", "n"], " ", "empty"),
        (path!["images", "dot"], "red", "already means"),
        (path!["objects", "bat"], "foe", "Another tag"),
        (path!["objects", "bat"], "player", "already means"),
        (path!["objects", "bat"], "enemy", "already means"),
        (path!["objects", "hero"], "me", "built-in object"),
        (path!["legend", "#"], "X", "built in"),
        (path!["hud"], "a", "no name"),
    ] {
        let mut editor = editor(main);
        let refusal = renamed(&mut editor, path, name).unwrap_err();
        assert!(refusal.0.contains(reason), "{name}: {refusal}");
        assert_eq!(text(&editor), main);
    }
}
