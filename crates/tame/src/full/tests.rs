use creature::{Chance, Dice, Progress, Rules};
use serde_json::json;
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::{KeyCode, Sound};

use super::book::Book;
use super::show::Show;
use crate::{Game, Session};

fn screen(show: &mut Show, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    show.draw(&mut buffer);
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

fn type_in(show: &mut Show, keys: &str) {
    for key in keys.chars() {
        show.press(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) });
        while show.is_telling() {
            show.pass_time_to(show.now + 500);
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
    let mut show = Show::new(&mut session, true, false);
    let dice = &mut Chance::new(1);
    for _ in 0..900 {
        let keys = if dice.percent(85) { &keys[..] } else { &rare_keys };
        show.press(*dice.pick(keys).unwrap());
        show.pass_time_to(show.now + dice.roll(0, 700));
        let (width, height) = *dice.pick(&sizes).unwrap();
        assert!(!screen(&mut show, width, height).contains(char::is_control));
        for name in show.music().into_iter().chain(show.effects.drain(..)) {
            assert!(Sound::builtin(name).is_some(), "{name}");
        }
    }
    assert!(session.world().unwrap().day > 10);
}

#[test]
fn releasing_asks_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    let one = |name| format!(r#"{{"name": "{name}", "attack": 1, "defense": 1, "healthPool": 9}}"#);
    std::fs::write(&path, format!(r#"{{"collection": [{}, {}]}}"#, one("Uno"), one("Due")))
        .unwrap();
    let mut session = Session::open(&path, Rules::default(), 3).unwrap();
    let mut show = Show::new(&mut session, true, false);
    type_in(&mut show, "y32");
    assert!(screen(&mut show, 80, 24).contains("can't be undone"));
    assert_eq!(show.game.master().collection.len(), 2);
    type_in(&mut show, "\n");
    assert_eq!(
        show.game.master().collection.iter().map(|one| &one.name).collect::<Vec<_>>(),
        ["Uno"]
    );
}

#[test]
fn the_book_lists_memorials_after_the_living() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    let mut progress = json!(Progress::new(3));
    progress["ties"] = json!({"memorials": [{"name": "Bean", "level": 3, "looks": 7, "day": 4}]});
    let uno = json!({"name": "Uno", "attack": 1, "defense": 1, "healthPool": 9});
    std::fs::write(&path, json!({"collection": [uno], "broodling": progress}).to_string()).unwrap();
    let mut session = Session::open(&path, Rules::default(), 3).unwrap();
    let mut show = Show::new(&mut session, true, false);
    type_in(&mut show, "y");
    show.book = Some(Book::Collection { cursor: 0 });
    assert!(screen(&mut show, 80, 24).contains("Bean"));
    show.press(KeyCode::End);
    assert!(screen(&mut show, 80, 24).contains("Memorial: Bean, level 3"));
}
