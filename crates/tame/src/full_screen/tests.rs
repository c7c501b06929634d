use creature::{CampaignProgress, Chance, Dice, Rules};
use serde_json::json;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::{KeyCode, Sound};

use super::overlay::Overlay;
use super::state::FullScreen;
use crate::{Playable, Session};

fn screen(state: &mut FullScreen, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    state.draw(&mut buffer);
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

fn type_in(state: &mut FullScreen, keys: &str) {
    for key in keys.chars() {
        state.press(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) });
        while state.is_telling() {
            state.advance(500);
        }
    }
}

#[test]
fn any_keys_in_any_window_draw_and_every_sound_exists() {
    use KeyCode::{Backspace, Char, Down, End, Enter, Esc, Left, Right, Up};
    let keys =
        [Enter, Enter, Enter, Enter, Char('1'), Char('5'), Char('6'), Char('2'), Down, Up, Left];
    let rare_keys =
        [Right, Esc, End, Backspace, Char('?'), Char('l'), Char('c'), Char('名'), Char('9')];
    let sizes = [(80, 24), (80, 24), (40, 16), (3, 1), (0, 0), (61, 21), (125, 39)];
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::open(&folder.path().join("save.json"), Rules::default(), 3).unwrap();
    let mut state = FullScreen::new(&mut session, true, false);
    let dice = &mut Chance::new(1);
    for _ in 0..900 {
        let keys = if dice.percent(85) { &keys[..] } else { &rare_keys };
        state.press(*dice.pick(keys).unwrap());
        state.advance(dice.roll(0, 700) as u32);
        let (width, height) = *dice.pick(&sizes).unwrap();
        assert!(!screen(&mut state, width, height).contains(char::is_control));
        for name in state.music().into_iter().chain(state.sounds_to_play.drain(..)) {
            assert!(Sound::builtin(name).is_some(), "{name}");
        }
    }
    assert!(session.campaign().unwrap().day > 10);
}

#[test]
fn releasing_asks_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    let one = |name| format!(r#"{{"name": "{name}", "attack": 1, "defense": 1, "healthPool": 9}}"#);
    std::fs::write(&path, format!(r#"{{"collection": [{}, {}]}}"#, one("Uno"), one("Due")))
        .unwrap();
    let mut session = Session::open(&path, Rules::default(), 3).unwrap();
    let mut state = FullScreen::new(&mut session, true, false);
    type_in(&mut state, "y32");
    assert!(screen(&mut state, 80, 24).contains("can't be undone"));
    assert_eq!(state.game.master().collection.len(), 2);
    type_in(&mut state, "\n");
    assert_eq!(
        state.game.master().collection.iter().map(|one| &one.name).collect::<Vec<_>>(),
        ["Uno"]
    );
}

#[test]
fn the_collection_lists_memorials_after_the_living() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    let mut progress = json!(CampaignProgress::new(3));
    progress["ties"] = json!({"memorials": [{"name": "Bean", "level": 3, "looks": 7, "day": 4}]});
    let uno = json!({"name": "Uno", "attack": 1, "defense": 1, "healthPool": 9});
    std::fs::write(&path, json!({"collection": [uno], "broodling": progress}).to_string()).unwrap();
    let mut session = Session::open(&path, Rules::default(), 3).unwrap();
    let mut state = FullScreen::new(&mut session, true, false);
    type_in(&mut state, "y");
    state.overlay = Some(Overlay::Collection { cursor: 0 });
    assert!(screen(&mut state, 80, 24).contains("Bean"));
    state.press(KeyCode::End);
    assert!(screen(&mut state, 80, 24).contains("Memorial: Bean, level 3"));
}
