//! Deleting says what uses a thing, and leaves a game that loads.

use broodling_editor::references::{DECLARABLE, declarations, delete, uses};
use broodling_editor::{Editor, KeyPath, path};

use crate::support::{MAIN, edited, editor, editor_with, game, text};
use crate::whole_games::{BUILT_IN, built_in, every_key};

fn words(editor: &mut Editor, path: KeyPath) -> [Vec<String>; 2] {
    editor.reading();
    let found = uses(&editor.draft(), path).unwrap();
    [found.uses, found.blockers].map(|all| all.into_iter().map(|it| it.words).collect())
}

/// Deletes every `nth` thing that has a name, each by itself. Returns why those that had to stay did.
fn delete_each(editor: &mut Editor, nth: usize) -> Vec<String> {
    editor.reading();
    let draft = editor.draft();
    let mut refusals = Vec::new();
    let all = DECLARABLE.into_iter().flat_map(|set| declarations(&draft, set).unwrap());
    for path in all.step_by(nth) {
        let mut draft = editor.draft();
        match delete(&mut draft, path.clone()) {
            Ok(()) => {
                assert!(draft.read().0.is_good && draft.files() != editor.files(), "{path:?}")
            }
            Err(refusal) => refusals.push(refusal.0),
        }
    }
    refusals
}

#[test]
fn things_in_the_game_with_every_key_can_go() {
    let refusals = delete_each(&mut every_key(&mut fastrand::Rng::with_seed(5)), 9);
    assert_eq!(refusals, [""; 0]);
}

#[test]
#[ignore = "takes minutes"]
fn anything_in_the_built_in_games_goes_or_says_what_needs_it() {
    let mut refusals = BUILT_IN.map(|name| delete_each(&mut built_in(name), 1)).concat();
    refusals.extend(delete_each(&mut every_key(&mut fastrand::Rng::with_seed(5)), 1));
    refusals.retain(|it| !it.ends_with("needs it."));
    assert_eq!(refusals, [""; 0]);
}

#[test]
fn an_object_goes_with_its_cells_its_characters_and_the_steps_that_need_it() {
    let main = "{
  party: ['hero', 'bat', 'bat'], // spare
  legend: { b: 'bat', c: 'coin' },
  levels: [{ name: 'Cave', rows: ['@b c b'] }],
  objects: {
    bat: { tags: ['flier'] },
    net: {
      onCollide: [
        { with: 'flier', action: 'remove' },
        { with: ['bat', 'hero'], do: ['turn', { action: 'spawn', payload: 'bat' }] },
        { do: [{ action: 'kill', target: 'bat' }] },
        { if: { any: [{ gone: 'bat' }, { time: 1 }] }, action: 'win' }
      ]
    }
  },
  triggers: [{ when: [{ time: 1 }, 'count(bat) > 1'], action: 'lose' }]
}";
    let [uses, _] = words(&mut editor(main), path!["objects", "bat"]);
    assert_eq!(
        uses,
        [
            r#"2 placed in the level "Cave""#,
            r#"The legend's entry "b""#,
            r#"A rule of the object "net", under "It is touched""#,
            r#"A step of the object "net", under "It is touched""#,
            r#"An entry of the object "net", under "It is touched""#,
            r#"A condition of the object "net", under "It is touched""#,
            r#"An entry of the game, under "Party""#,
            "Trigger 1"
        ]
    );
    assert_eq!(
        edited(main, |draft| delete(draft, path!["objects", "bat"])),
        "{
  party: ['hero'], // spare
  legend: { c: 'coin' },
  levels: [{ name: 'Cave', rows: ['@  c  '] }],
  objects: {
    net: {
      onCollide: [
        { with: ['hero'], do: ['turn'] },
        { if: { any: [{ time: 1 }] }, action: 'win' }
      ]
    }
  },
  triggers: []
}"
    );
}

#[test]
fn what_only_its_author_can_mend_comes_first() {
    let main = "{ variables: { n: 0 }, ending: '{n}', objects: { a: {}, b: { extends: 'a' } }, levels: { rows: '@F' } }";
    let mut editor = editor(main);
    assert_eq!(
        words(&mut editor, path!["variables", "n"])[1],
        [r#"The "Ending" of the game needs it."#]
    );
    for (path, reason) in [
        (path!["objects", "a"], r#"The "Based on" of the object "b" needs it."#),
        (path!["objects", "coin"], "built in"),
        (path!["levels", 0], "at least one level"),
    ] {
        let refusal = editor.edit("", None, |draft| delete(draft, path)).unwrap_err();
        assert!(refusal.0.contains(reason), "{refusal}");
    }
    assert_eq!(text(&editor), main);
}

#[test]
fn the_history_says_what_was_deleted() {
    let mut editor = editor("{ objects: { bat: {} }, levels: { rows: '@F' } }");
    editor.edit("Delete", None, |draft| delete(draft, path!["objects", "bat"])).unwrap();
    assert_eq!(editor.step_labels()[0], Some(r#"Delete the object "bat""#));
}

#[test]
fn a_name_that_lives_on_keeps_its_other_uses() {
    let door = "{ states: { shut: {}, open: {} }, onStart: [{ state: 'open' }] }";
    let main = format!(
        "{{ legend: {{ '#': {{ image: 'red' }} }}, objects: {{ a: {door}, b: {door}, coin: {{ width: 4 }} }}, levels: {{ rows: '@o#' }} }}"
    );
    let after = edited(&main, |draft| {
        [path!["objects", "a", "states", "open"], path!["objects", "coin"], path!["legend", "#"]]
            .into_iter()
            .try_for_each(|path| delete(draft, path))
    });
    let objects = format!("{{ a: {{ states: {{ shut: {{}} }}, onStart: [] }}, b: {door} }}");
    assert_eq!(after, format!("{{ legend: {{}}, objects: {objects}, levels: {{ rows: '@o#' }} }}"));
}

#[test]
fn later_dialogs_and_responses_keep_their_numbers() {
    let mut editor = editor(
        "{ levels: { rows: '@F' }, dialogs: [{ text: 'a' }, { text: 'b', responses: ['x', { text: 'y', next: 1 }] }],
           triggers: { when: { dialogID: 2, dialogResponse: 2 }, action: 'win' } }",
    );
    for path in [path!["dialogs", 1, "responses", 0], path!["dialogs", 0]] {
        editor.edit("", None, |draft| delete(draft, path)).unwrap();
    }
    let game = game(&mut editor);
    assert_eq!([&game.dialogs[0].id, &game.dialogs[0].responses[0].id], ["2", "2"]);
    assert_eq!((game.dialogs.len(), game.triggers.len()), (1, 1));
}

#[test]
fn what_is_broken_can_be_deleted() {
    let mut editor = editor_with(&[(
        MAIN,
        "{ objects: { a: { sped: 1 } }, party: 'a', levels: { rows: '@F' } }",
    )]);
    editor.edit("", None, |draft| delete(draft, path!["objects", "a"])).unwrap();
    assert_eq!(game(&mut editor).party, []);
}
