//! The games that a new one can start from.

use std::sync::Arc;

use broodling_editor::starters::{Start, start};
use broodling_editor::{Editor, Result};
use content::STARTERS;
use prover::{Prover, Verdict, finish};

use crate::support::{bytes, editor, editor_with, game, text};

/// In steps of the simulation. It is a fortieth of the usual budget.
const BUDGET: u64 = 200_000;

fn begin(editor: &mut Editor, starter: &str) -> Result<()> {
    let question = Start { starter: starter.to_owned(), chance: [0xab, 0xcd] };
    editor.edit("Test", None, |draft| start(draft, question))
}

fn whole_verdict(game: sim::Game) -> Verdict {
    finish(Prover::new(Arc::new(game), BUDGET).judge_game(&mut [], None)).verdict
}

#[test]
fn each_loads_with_no_warning_and_is_quickly_proved() {
    for starter in &STARTERS {
        let mut editor = Editor::default();
        begin(&mut editor, starter.name).unwrap();
        let (name, game) = (starter.name, game(&mut editor));
        assert!(editor.reading().problems.is_empty(), "{name}: {:?}", editor.reading().problems);
        assert_eq!(game.id.as_deref(), Some("000000ab000000cd"));
        assert!(text(&editor).contains("\"$schema\"") && editor.files().paths().count() == 2);
        let prover = Prover::new(Arc::new(game.clone()), BUDGET);
        for (place, level) in game.levels.iter().enumerate() {
            assert!(level.ground.columns >= 30 && level.ground.rows >= 18, "{name}");
            match finish(prover.judge(sim::game::LevelId::new(place), None)).verdict {
                Verdict::Beatable(_) => {}
                Verdict::Room if !level.exits.is_empty() => {}
                other => panic!("{name}, level {}: {other:?}", level.id),
            }
        }
        assert!(matches!(whole_verdict(game), Verdict::Beatable(_)), "{name}");
    }
}

#[test]
fn no_file_is_overwritten() {
    let mut with_schema = editor_with(&[("game.schema.json", "mine")]);
    begin(&mut with_schema, "empty").unwrap();
    assert_eq!(bytes(&with_schema, "game.schema.json"), b"mine");
    let made = text(&with_schema);
    assert_eq!(
        begin(&mut with_schema, "Precision").unwrap_err().0,
        "This folder has a game already."
    );
    assert_eq!(text(&with_schema), made);

    let mut unread = Editor::default();
    unread.list(&["Game.JSON".to_owned()]);
    assert!(begin(&mut unread, "Empty").is_err() && begin(&mut editor("{"), "Empty").is_err());
    assert!(begin(&mut Editor::default(), "Racing").unwrap_err().0.contains("\"Racing\""));
}
