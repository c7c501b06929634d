//! What the palette lists, the characters that it gives, and the things that it makes.

use broodling_editor::legend::{GiveSymbol, Paint, give_symbol, propose_symbol};
use broodling_editor::palette::images::{choices, previews};
use broodling_editor::palette::making::{
    Duplicate, NewThing, RenameTile, duplicate, new_object, new_tile, rename_tile,
};
use broodling_editor::palette::{PaletteEntry, palette};
use broodling_editor::{Editor, KeyPath, path};
use content::keys::Vocabulary;
use serde_json::json;

use crate::support::{MAIN, as_saved, bytes, editor, editor_with, game, text};

const GAME: &str = r###"// Kept.
{
  "legend": { "🦇": "flier", "H": "ladder", "~": { "liquid": true }, "W": { "image": "builtin:brick" } },
  "themes": { "night": { "legend": { "B": "spikes", "=": { "tile": "one_way", "grip": 0.1 } } } },
  "images": { "dot": { "rows": ["k."], "palette": { "k": "red" } } },
  "objects": {
    "bat": { "type": "enemy", "id": "flier", "name": "Big bat", "locations": { "x": 16 } }, // flies
    "bee": { "type": "enemy" },
    "ladder": { "type": "item" }
  },
  "levels": [
    { "rows": ["@ 🦇 F", "#WW~#"] },
    { "theme": "night", "file": "two.txt", "legend": { "A": "coin" } }
  ]
}
"###;
const SECOND_LEVEL: &str = "@ B A e F\n#########\n";

fn opened(main: impl AsRef<[u8]>) -> Editor {
    let mut editor = editor_with(&[(MAIN, main.as_ref()), ("two.txt", SECOND_LEVEL.as_bytes())]);
    editor.reading();
    editor
}

fn entries(editor: &mut Editor, level: usize) -> Vec<PaletteEntry> {
    game(editor);
    palette(&editor.draft(), level).unwrap().entries
}

fn entry(editor: &mut Editor, level: usize, name: &str) -> PaletteEntry {
    entries(editor, level).into_iter().find(|entry| entry.name == name).expect(name)
}

fn give(editor: &mut Editor, level: usize, paint: &Paint) -> String {
    let question = GiveSymbol { level, paint: paint.clone() };
    editor.edit("Test", None, |draft| give_symbol(draft, question)).unwrap()
}

/// A line that grows too long may be spread over several, so blanks don't count.
pub(crate) fn only_adds(before: &str, after: &str) -> bool {
    let mut rest = after.chars();
    before.chars().all(|letter| letter.is_whitespace() || rest.any(|it| it == letter))
}

fn thing(name: &str, kind: &str) -> NewThing {
    NewThing { name: name.into(), kind: kind.into(), image: Some("builtin:frog".into()) }
}

#[test]
fn it_lists_all_that_a_level_can_use_and_where_each_is_defined() {
    let mut editor = opened(GAME);
    let shown = |it: PaletteEntry| it.name + "=" + it.symbol.as_deref().unwrap_or("");
    assert_eq!(
        entries(&mut editor, 0).into_iter().map(shown).collect::<Vec<_>>().join(", "),
        "Ground=#, Ledge==, Ladder=, Slope up=/, Slope down=\\, Gentle up=, Gentle down=, Empty= , \
         Water=~, Brick=W, Hero=@, Walker=E, Big bat=🦇, Bee=, Coin=o, Goal=F, Ladder=H, \
         Spikes=^, Shot="
    );
    let mut path_of = |level, name| entry(&mut editor, level, name).path;
    assert_eq!(path_of(0, "Big bat"), Some(path!["objects", "bat"]));
    assert_eq!(path_of(1, "Water"), Some(path!["legend", "~"]));
    assert_eq!(path_of(1, "Ice"), Some(path!["themes", "night", "legend", "="]));
    assert_eq!(path_of(1, "Ledge"), None);
}

#[test]
fn a_character_is_mnemonic_and_free_in_every_legend_row_and_case() {
    let mut editor = opened(GAME);
    let bee = Paint::Object("bee".into());
    let proposed = propose_symbol(&editor.draft(), GiveSymbol { level: 0, paint: bee.clone() });
    assert_eq!(text(&editor), GAME);
    // B is a theme's, E is built in, and A is a level's.
    assert_eq!(
        [proposed.unwrap(), give(&mut editor, 0, &bee), give(&mut editor, 1, &bee)],
        ["C"; 3]
    );
    assert_eq!(give(&mut editor, 0, &Paint::Object("shot".into())), "S");
    assert_eq!(give(&mut editor, 0, &Paint::Object("bat".into())), "🦇");
    // The game's object has taken that kind's name.
    assert_eq!(give(&mut editor, 0, &Paint::Tile("ladder".into())), "L");
    assert!(text(&editor).contains(r#""L": { "tile": "ladder" }"#));
    let ghost = GiveSymbol { level: 0, paint: Paint::Object("ghost".into()) };
    assert!(editor.edit("Test", None, |draft| give_symbol(draft, ghost)).is_err());
}

#[test]
fn there_is_a_character_when_the_letters_have_run_out() {
    let all =
        ('!'..='~').filter(|it| !"@Fa".contains(*it)).map(|it| (it.to_string(), json!("coin")));
    let legend = serde_json::Value::from_iter(all);
    let mut editor = editor(&json!({ "legend": legend, "levels": { "rows": "@aF" } }).to_string());
    // The level reads its "a" as "A".
    assert_eq!(give(&mut editor, 0, &Paint::Object("shot".into())), "α");
    assert_eq!(give(&mut editor, 0, &Paint::Tile("solid".into())), "β");
    assert_eq!(game(&mut editor).levels[0].placements.len(), 3);
}

#[test]
fn a_new_object_or_tile_is_in_the_palette_under_its_name() {
    let mut editor = opened(GAME);
    let names = ["Bat", "hero", "player", "7 up!", "火の玉", "🙂", "Say \"hi\" {now}", "Bee"];
    for (name, kind) in names.into_iter().zip(content::keys::object::TYPES.words()) {
        let made = editor.edit("Test", None, |draft| new_object(draft, thing(name, kind))).unwrap();
        let found =
            entries(&mut editor, 1).into_iter().find(|it| it.object == made.object).unwrap();
        assert_eq!((&*found.name, found.symbol), (name, Some(made.symbol)));
    }
    let made = editor.edit("Test", None, |it| new_tile(it, thing(" Moss ", "one_way"))).unwrap();
    assert_eq!(entry(&mut editor, 0, "Moss").symbol, Some(made.symbol));
    assert_eq!(editor.reading().problems.len(), opened(GAME).reading().problems.len());
    for (name, kind) in [(" ", "enemy"), ("a\nb", "enemy"), (&"x".repeat(61), "item"), ("a", "ufo")]
    {
        assert!(editor.edit("Test", None, |draft| new_object(draft, thing(name, kind))).is_err());
    }
}

#[test]
fn a_renamed_tile_keeps_its_character_and_its_kind() {
    let mut editor = opened(GAME);
    let before = game(&mut editor).levels.remove(0).ground;
    for (symbol, name) in [("~", "Sea"), ("~", "Pond"), ("=", "Plank"), (" ", "Air")] {
        let question = RenameTile { level: 0, path: path!["legend", symbol], name: name.into() };
        editor.edit("Test", None, |draft| rename_tile(draft, question)).unwrap();
        assert_eq!(entry(&mut editor, 0, name).symbol.as_deref(), Some(symbol));
    }
    assert!(text(&editor).contains(r#""=": { "tile": "one_way", "_name": "Plank" }"#));
    assert!(game(&mut editor).levels[0].ground == before);
}

#[test]
fn a_duplicate_is_the_same_but_stands_nowhere() {
    let mut editor = opened(GAME);
    let mut copy = |level, path: KeyPath| {
        editor.edit("Test", None, |draft| duplicate(draft, Duplicate { level, path })).unwrap()
    };
    assert_eq!(copy(0, path!["objects", "bat"]).object.unwrap(), "bat_2");
    assert_eq!(copy(0, path!["objects", "bat_2"]).object.unwrap(), "bat_3");
    assert_eq!(copy(0, path!["objects", "coin"]).object.unwrap(), "coin_2");
    let water = copy(0, path!["legend", "~"]).symbol;
    copy(0, path!["legend", water]);
    copy(0, path!["legend", "#"]);
    copy(1, path!["themes", "night", "legend", "="]);
    for name in ["Bat 3", "Coin 2", "Water 2", "Water 3", "Ground 2", "Ice 2"] {
        entry(&mut editor, 1, name);
    }
    assert_eq!(game(&mut editor).levels[0].placements.len(), 4);
}

#[test]
fn any_run_of_these_edits_changes_no_level_and_undoes_to_the_same_bytes() {
    for seed in 0..6 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let saved = as_saved(GAME, &mut dice);
        let mut editor = opened(&saved);
        let levels = |editor: &mut Editor| {
            let layout = |it: sim::game::Level| (it.ground, it.placements);
            game(editor).levels.into_iter().map(layout).collect::<Vec<_>>()
        };
        let (before, before_text) = (levels(&mut editor), text(&editor));
        for _ in 0..4 {
            let level = dice.usize(..2);
            let picked = dice.choice(entries(&mut editor, level)).unwrap();
            let symbol = editor.edit("Test", None, |draft| {
                match (dice.u8(..4), picked.paint, picked.path) {
                    (0, Some(paint), _) => give_symbol(draft, GiveSymbol { level, paint }),
                    (1, _, Some(path)) => Ok(duplicate(draft, Duplicate { level, path })?.symbol),
                    (2, ..) => Ok(new_tile(draft, thing(&picked.name, "solid"))?.symbol),
                    _ => Ok(new_object(draft, thing(&picked.name, "enemy"))?.symbol),
                }
            });
            let symbol = Some(symbol.unwrap());
            assert!(entries(&mut editor, level).iter().any(|it| it.symbol == symbol), "{seed}");
        }
        assert!(levels(&mut editor) == before, "{seed}");
        let after = text(&editor);
        assert!(only_adds(&before_text, &after), "{after}");
        (0..4).for_each(|_| editor.undo());
        assert_eq!(bytes(&editor, MAIN), saved);
    }
}

#[test]
fn images_are_shown_before_the_game_uses_them() {
    let mut editor = opened(GAME);
    editor.list(&["art/Cat.PNG".to_owned(), "map.json".to_owned()]);
    let offered = choices(&editor.draft(), ()).unwrap();
    assert_eq!([&offered.named, &offered.files], [&["dot"], &["art/Cat.PNG"]]);
    let built_in: Vec<_> = offered.built_in.iter().map(|name| json!(name)).collect();
    assert!(previews(&editor.draft(), &built_in).iter().all(Option::is_some));
    let mixed = ["dot", "no such", "art/Cat.PNG", "builtin:key"].map(|name| json!(name));
    let shown = previews(&editor.draft(), &mixed);
    let widths: Vec<_> = shown.iter().map(|it| it.as_ref().map(|it| it.width)).collect();
    assert_eq!(widths, [Some(2), None, None, Some(16)]);
    assert_eq!(shown[0].as_ref().unwrap().rgba, [255, 0, 0, 255, 0, 0, 0, 0]);
}
