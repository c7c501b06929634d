//! Aseprite's files and exported sheets as images.

#[path = "../../../bitmap/tests/it/aseprite_files.rs"]
mod aseprite_files;

use serde_json::{Value, json};
use sim::Game;

use self::aseprite_files::{file, on, plain_layer, tags};
use crate::support::{Folder, object, png};

/// Four frames of one pixel, whose red is their number.
fn tagged(all: &[(&str, [u16; 2], u8, u16)]) -> Folder {
    let frame = |number: u8| (10 + u16::from(number), vec![on(0).pixels(&[[number, 0, 0, 255]])]);
    let mut frames = [0, 1, 2, 3].map(frame);
    frames[0].1.extend([plain_layer(), tags(all)]);
    Folder::with(&[("a.aseprite", &file(1, 32, &frames))])
}

fn with_image(image: &str) -> String {
    format!("objects: {{it: {{image: {image}}}}}")
}

/// Each frame's reds (`.` if clear) and time, and then `…` if it loops.
fn played(game: &Game, name: &str) -> String {
    let sprite = &game[object(game, "it").sprite.unwrap()];
    let animation = sprite.animation(sprite.number_of(name).unwrap());
    let frames = animation.frames.iter().map(|frame| {
        let picture = &game[frame.picture];
        let row = &picture.rgba.as_chunks::<4>().0[(frame.y * picture.width + frame.x) as usize..];
        let red =
            |[red, .., alpha]: &[u8; 4]| if *alpha == 0 { ".".into() } else { red.to_string() };
        format!(
            "{}@{}",
            row[..frame.width as usize].iter().map(red).collect::<String>(),
            frame.millis
        )
    });
    frames.chain(animation.loops.then(|| "…".to_owned())).collect::<Vec<_>>().join(" ")
}

#[test]
fn tags_are_animations_with_their_frames_own_times() {
    let folder = tagged(&[("Wind Up", [1, 3], 1, 1), ("Idle", [0, 1], 0, 0)]);
    let game = folder.game(&with_image("'a.aseprite'"));
    assert_eq!(played(&game, "idle"), "0@10 1@11 …");
    assert_eq!(played(&game, "windup"), "3@13 2@12 1@11");

    let keys = "{file: 'a.aseprite', fps: 2, animations: {attack: 'wind_up', run: '2-3'}}";
    let game = folder.game(&with_image(keys));
    let all = ["attack", "run", "idle"].map(|name| played(&game, name));
    assert_eq!(all, ["3@500 2@500 1@500", "2@500 3@500 …", "0@500 1@500 …"]);
    let mistyped = with_image("{file: 'a.aseprite', frames: 'Idel'}");
    folder.refuses(&mistyped, "did you mean \"Idle\"?");
}

#[test]
fn without_an_idle_tag_it_plays_all_or_its_first_tag_or_stands_still() {
    let idle = |all| played(&tagged(all).game(&with_image("'a.aseprite'")), "idle");
    assert_eq!(idle(&[]), "0@10 1@11 2@12 3@13 …");
    assert_eq!(idle(&[("spin", [2, 9], 0, 0)]), "2@12 3@13 …");
    assert_eq!(idle(&[("run", [2, 3], 0, 0)]), "2@12 …");
}

#[test]
fn a_cut_or_oversized_file_is_named() {
    let whole = file(1, 32, &[(100, vec![plain_layer(), on(0).pixels(&[[0; 4]])])]);
    let wide = file(9000, 32, &[(100, Vec::new())]);
    let folder = Folder::with(&[("cut.ase", &whole[..whole.len() - 3]), ("wide.ase", &wide)]);
    folder.refuses(&with_image("'cut.ase'"), "\"cut.ase\" is damaged or cut short");
    folder.refuses(&with_image("'wide.ase'"), "\"wide.ase\" is too large");
}

fn exported(frames: &Value) -> Folder {
    let tags = json!([{"name": "run", "from": 0, "to": 1, "direction": "reverse", "repeat": "2"},
        {"name": "idle", "from": 0, "to": 0, "direction": "forward"}]);
    let meta = json!({"image": "C:\\Users\\me\\sheet.png", "frameTags": tags});
    let sheet = json!({"frames": frames, "meta": meta}).to_string();
    Folder::with(&[("art/hero.json", sheet.as_bytes()), ("art/sheet.png", &png(8, 1))])
}

fn exported_frame(x: u32, width: u32, left: u32, millis: u32) -> Value {
    json!({"frame": {"x": x, "y": 0, "w": width, "h": 1}, "rotated": false, "duration": millis,
        "spriteSourceSize": {"x": left, "y": 0, "w": width, "h": 1}, "sourceSize": {"w": 3, "h": 1}})
}

#[test]
fn an_exported_sheet_is_the_same_as_a_hash_or_an_array_and_trimmed_frames_keep_their_place() {
    let [whole, trimmed] = [exported_frame(1, 3, 0, 50), exported_frame(5, 1, 2, 70)];
    for frames in [json!([whole, trimmed]), json!({"hero 9": whole, "hero 10": trimmed})] {
        for image in ["'art/hero.json'", "{file: 'art/hero.json'}"] {
            let game = exported(&frames).game(&with_image(image));
            assert_eq!(played(&game, "idle"), "123@50 …");
            assert_eq!(played(&game, "run"), "..5@70 123@50 ..5@70 123@50");
        }
    }
    let stale = exported(&json!([exported_frame(6, 3, 0, 50)]));
    let problem = stale.refuses(&with_image("'art/hero.json'"), "lies outside its sheet of 8 × 1");
    assert!(problem.file.ends_with("hero.json"));
}
