//! Any run of offers, on a file as any program may have saved it.

use broodling_editor::path;

use super::{Shown, edit_of, form_at, make, offers};
use crate::support::{MAIN, as_saved, bytes, editor_with, text};

const GAME: &str = r#"// Head 🐉
{
  "levels": [{ "rows": ["@ F", "xxx"], "legend": { "x": "solid" } }], // Levels
  "variables": { "score": 0, "open": false },
  "objects": {
    // Box
    "box": {
      "extends": "coin",
      "action": "chase",
      "onCollide": ["inherited", "turn", { "add": { "score": 1, "coins": 2 }, "set": { "open": true } }],
      "onTime": { "every": 1, "if": { "time": 1, "chance": 5 }, "action": "push", "payload": [1, 2], "else": "stop" },
      "onDeath": { "do": [{ "wait": 1 }, { "if": ["open", { "any": "score > 1" }], "action": "say", "payload": "Ow" }] }
    },
    /* Other */ "other": { "speed":   7.50 }
  }
}
"#;

#[test]
fn offers_keep_the_game_loading_and_the_rest_as_it_was_and_undo_to_the_same_bytes() {
    let mut made = 0;
    for seed in 0..3 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let saved = as_saved(GAME, &mut dice);
        let mut editor = editor_with(&[(MAIN, &saved)]);
        let before = text(&editor);
        let kept = ["// Head", "// Levels", "// Box", "/* Other */"].map(|mark| {
            let line = before.split(['\n', '\r']).find(|line| line.contains(mark)).unwrap();
            line.trim_end_matches(',').to_owned()
        });
        for _ in 0..15 {
            let form = form_at(&mut editor, &path!["objects", "box"]);
            let menus = Shown::of(&form).menus;
            // Those of the rules come last.
            let menu = &menus[dice.usize(menus.len().min(30) - 1..menus.len())];
            let offer = dice.choice(offers(&editor.draft(), menu));
            let Some(edit) = offer.and_then(|offer| edit_of(offer, "score")) else { continue };
            let is_to_a_rule = matches!(edit.change, broodling_editor::forms::FormChange::Rule(_));
            let outcome = make(&mut editor, edit.change.clone(), &edit.text);
            let now = text(&editor);
            assert!(outcome.is_ok() || !is_to_a_rule, "seed {seed}: {edit:?}: {outcome:?}\n{now}");
            assert!(editor.reading().is_good, "seed {seed}: {edit:?}\n{now}");
            assert!(kept.iter().all(|line| now.contains(line)), "seed {seed}: {edit:?}\n{now}");
            made += usize::from(outcome.is_ok());
        }
        (0..15).for_each(|_| editor.undo());
        assert_eq!(bytes(&editor, MAIN), saved, "seed {seed}");
    }
    assert!(made > 20, "{made}");
}
