//! What the examples take their reader to have already.

use crate::desk::Desk;
use crate::maps::{CAST, GIF, ldtk, tmx};

/// It has the levels, the setting and the dialog that examples name.
const MY_GAME: &str = "{
    runtimeConfiguration: { pace: { default: 40 } },
    dialogs: [{ dialogID: 'ask', dialog: 'On?', responses: { yes: 'Yes' } }],
    triggers: [{ when: { time: 1.5 }, action: 'trigger_dialog', payload: 'ask' }],
    levels: [{ id: 'field', rows: ['@ F', '###'] }, { id: 'cave', rows: ['F     @', '#######'] }] }";

/// Makes what an example names, unless it is there. Any other name is the example's own to make.
pub(super) fn provide(desk: &Desk, example: &str) {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "./_-~".contains(letter);
    let words: Vec<&str> =
        example.split(|it| !is_in_name(it)).filter(|it| !it.is_empty()).collect();
    let makers = ["new", "--into", "--record"];
    let is_made = |name: &str| words.windows(2).any(|it| makers.contains(&it[0]) && it[1] == name);
    for name in words.iter().copied().filter(|name| !is_made(name) && !desk.path(name).exists()) {
        match name {
            "my-game" | "my-game/game.json" => desk.write("my-game/game.json", MY_GAME),
            "save.json" | "ada.json" | "bo.json" | "theirs.json" => save(desk, name),
            "collection" if !desk.path("save.json").exists() => save(desk, "save.json"),
            "friends.txt" => desk.write(name, "Mara\nFelix\n"),
            "win.txt" => desk.write(name, "60 right\n"),
            "art/hero.png" => {
                desk.write(name, bitmap::Bitmap::filled(128, 16, bitmap::CLEAR).to_png().unwrap());
            }
            "cave.tmx" | "cave/cave.tmx" => {
                desk.write(name, tmx("Ground", "tiles.gif", CAST));
                desk.write(&name.replace("cave.tmx", "tiles.gif"), GIF);
            }
            "world.ldtk" | "hills/hills.ldtk" => {
                desk.write(name, ldtk(&[("Cave", &["Hero", "Goal"])]))
            }
            "crates/broodling/tests/recordings" => {
                desk.write(&format!("{name}/meadow.inputs"), "");
                assert_eq!(desk.run("new games/meadow --from builtin:meadow").status, 0);
            }
            _ if name.starts_with("~/.config/") => desk.write(&name[2..], ""),
            _ => {}
        }
    }
}

fn save(desk: &Desk, name: &str) {
    assert_eq!(desk.run_with(&format!("tame --seed 1 --save {name}"), "Ada\n1\n").status, 0);
}
