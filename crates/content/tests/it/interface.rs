//! A game's own font, words and HUD.

use sim::game::{Action, Anchor, DialogId, NumberFormat, TextPart};

use crate::support::{Folder, game, object, refuses, warnings};

/// The header of a WOFF2 font, and zeros up to `length`.
pub(crate) fn woff2(length: usize) -> Vec<u8> {
    let mut bytes = [&b"wOF2\0\x01\0\0"[..], &(length as u32).to_be_bytes(), &[0, 9]].concat();
    bytes.resize(length, 0);
    bytes
}

/// A TTF's list of tables, and eight bytes for each.
fn ttf(tags: &[&str]) -> Vec<u8> {
    let mut bytes = vec![0, 1, 0, 0, 0, tags.len() as u8, 0, 0, 0, 0, 0, 0];
    for (tag, place) in tags.iter().zip(0..) {
        let start = 12 + 16 * tags.len() as u32 + 8 * place;
        bytes.extend([tag.as_bytes(), &[0; 4], &start.to_be_bytes(), &[0, 0, 0, 8]].concat());
    }
    bytes.resize(bytes.len() + 8 * tags.len(), 0);
    bytes
}

#[test]
fn a_font_is_kept_as_it_came_and_refused_by_name_wherever_it_is_cut() {
    for font in [ttf(&["cmap", "glyf", "head", "hhea", "hmtx", "maxp"]), woff2(60)] {
        let folder = Folder::with(&[("my.font", &font)]);
        assert_eq!(folder.game("ui: {font: 'my.font'}").interface.font.as_ref(), Some(&font));
        for length in (4..font.len()).step_by(13).chain([font.len() - 1]) {
            std::fs::write(folder.path("my.font"), &font[..length]).unwrap();
            folder.refuses("ui: {font: 'my.font'}", "\"my.font\" is cut short");
        }
    }
}

#[test]
fn what_a_browser_would_not_take_as_a_font_is_refused() {
    for (bytes, message) in [
        (woff2(21 << 20), "is too large: the limit is 20 MB"),
        (ttf(&["head", "hhea", "hmtx", "maxp"]), "is damaged: it lacks the cmap table"),
        (b"<!doctype html>".to_vec(), "is not a TTF, OTF or WOFF2 font"),
        (Vec::new(), "is empty"),
    ] {
        let folder = Folder::with(&[("a.ttf", &bytes)]);
        folder.refuses("ui: {font: 'a.ttf'}", &format!("\"a.ttf\" {message}"));
    }
}

#[test]
fn a_word_that_the_engine_lacks_gets_a_suggestion() {
    refuses("ui: {words: {»Contineu: 'x'}}", "no text \"Contineu\"; did you mean \"Continue\"?");
    refuses("ui: {words: {»'Level 1 of 3': 'x'}}", "did you mean \"Level {number}");
    refuses("ui: {words: {'Level {number}': »'Nivel {n}'}}", "no blank {n}; use \"{number}\"");
}

#[test]
fn a_key_of_the_words_serves_for_each_text_that_differs_only_in_case() {
    let own = |words: &str, usual: &str| {
        let all = game(&format!("ui: {{words: {words}}}")).interface.words;
        all.into_iter().find(|it| it.usual == usual).unwrap().own
    };
    assert_eq!(own("{youWin: 'Bravo'}", "You win!"), "Bravo");
    assert_eq!(own("{Jump: 'Saut'}", "jump"), "Saut");
    assert_eq!(own("{Jump: 'Saut', jump: 'sauter'}", "jump"), "sauter");
}

#[test]
fn an_entry_of_the_hud_has_what_its_keys_need() {
    let hud = game("hud: ['a', {image: 'red', at: 'bottomRight'}]").hud.unwrap();
    assert_eq!((hud[0].at, hud[1].at), (Anchor::TopLeft, Anchor::BottomRight));
    refuses("hud: [»{at: 'top'}]", "needs \"text\" or \"image\"");
    refuses("hud: [{text: 'a', count: »3}]", "\"count\" only goes with \"image\"");
    refuses("hud: [{text: 'a', if: »{chance: 50}}]", "can't depend on chance");
    refuses("hud: [{text: 'a', if: »'random(0, 2) > 1'}]", "can't depend on chance");
}

#[test]
fn a_colon_is_a_format_only_between_a_value_and_a_format() {
    let parts = |text: &str| game(&format!("hud: ['{text}']")).hud.unwrap().remove(0).text.0;
    let time = NumberFormat::Time { places: 1 };
    assert!(matches!(parts("{clock:time}")[..], [TextPart::Formatted(_, it)] if it == time));
    for plain in ["{12:05}", "{note: hello}", "{a b:06}", "{step:1}"] {
        assert_eq!(parts(plain), [TextPart::Plain(plain.into())]);
    }
    assert!(warnings("hud: ['{cions:06}']")[0].contains("did you mean \"coins\"?"));
    assert!(warnings("hud: ['{coins:tiem}']")[0].contains("not a format"));
}

#[test]
fn next_is_a_responses_last_step() {
    let dialogs =
        "dialogs: [{text: 'a', responses: [{text: 'b', add: {coins: 1}, next: 2}]}, {text: 'c'}]";
    let game = game(dialogs);
    let actions: Vec<_> = game[game.dialogs[0].responses[0].rule.unwrap()].actions().collect();
    assert_eq!((actions.len(), actions[1]), (2, &Action::Dialogs(vec![DialogId(1)])));
    refuses("dialogs: [{id: 'ask', text: 'a', responses: {text: 'b', next: »'aks'}}]", "\"ask\"");
}

#[test]
fn a_map_icon_is_inherited_and_true_is_each_objects_own_image() {
    let game = game(
        "objects: {a: {image: 'red', mapIcon: true}, b: {extends: 'a', image: 'blue'}, c: {extends: 'a', mapIcon: false}}",
    );
    assert_eq!(object(&game, "b").map_icon, object(&game, "b").sprite);
    assert_eq!(object(&game, "c").map_icon, None);
}
