//! The keys that should make no difference to play: art, sound, words and controls.

use serde_json::{Value, json};

use super::{Generator, SCHEMA};

/// A sheet of two pixels, side by side.
const SHEET: &str = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVQI12P8z8DAwMAAAAYIAQHDmmDFAAAAAElFTkSuQmCC";

/// Each with the columns and rows of a sheet.
const LAYOUTS: [(&str, [usize; 2]); 9] = [
    ("quarters", [2, 3]),
    ("godot", [12, 4]),
    ("block", [4, 4]),
    ("corners", [4, 4]),
    ("tilesetter", [11, 5]),
    ("wang", [7, 7]),
    ("gamemaker", [8, 6]),
    ("clockwise", [16, 1]),
    ("reading", [4, 4]),
];

fn extend(table: &mut Value, more: Value) {
    table.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
}

impl Generator {
    pub(super) fn dress(&mut self, game: &mut Value) {
        let art = json!({"rows": ["r"], "palette": {"r": "red"}, "fps": 4, "loop": false});
        let layer = json!({"image": "blue", "parallax": {"x": 0.2, "y": 0.1}, "scale": 2, "y": 3, "repeat": false, "speed": 5, "front": true});
        let scenery = json!({"background": {"color": "navy", "layers": [layer]}, "music": false});
        let keys = json!({"left": "j", "right": "l", "up": "i", "down": "k", "jump": "u", "shoot": "o", "dash": "h", "switch": "y", "run": "p"});
        let sheet = json!({"file": SHEET, "frameWidth": 1, "frameHeight": 1, "margin": 0, "spacing": 0, "frames": [0, 1],
            "animations": {"run": {"frames": [1]}, "jump": art}, "facing": "left", "size": {"width": 30, "height": 30}});
        extend(
            game,
            json!({"format": 1, "title": "Drawn", "ending": "Done", "controls": [keys],
            "palette": {"g": "green"}, "creatureRules": {},
            "images": {"dot": art, "sheet": sheet, "copy": {"from": "dot", "palette": {"r": "blue"}}}}),
        );
        extend(game, scenery.clone());
        extend(&mut game["themes"]["night"], scenery.clone());
        extend(&mut game["levels"][1], scenery);
        game["levels"][1]["name"] = "Here".into();
        extend(&mut game["legend"]["b"], json!({"image": "dot", "top": "copy"}));
        // Not by the dice, which would change the rest of the game.
        let (layout, [columns, rows]) = LAYOUTS[game.to_string().len() % LAYOUTS.len()];
        let pieces = json!({"rows": vec!["g".repeat(columns); rows]});
        game["legend"]["§"] =
            json!({"autotile": pieces, "layout": layout, "front": true, "seeThrough": true});
        let size = self.number(&[4.0, 60.0]);
        extend(
            &mut game["objects"]["hero"],
            json!({"name": "Pip", "image": "sheet", "imageSize": size, "mapIcon": true}),
        );
        self.dress_the_interface(game);
    }

    fn dress_the_interface(&mut self, game: &mut Value) {
        let places = SCHEMA["definitions"]["cornerorsideWord"]["anyOf"][0]["enum"].as_array();
        let hud = places.into_iter().flatten().map(|at| {
            json!({"text": "{coins:03}", "image": "dot", "if": "coins > 0", "at": at, "count": "coins",
                "outOf": 5, "emptyImage": "copy", "color": "red", "textSize": 150})
        });
        let mut ui = json!({"font": "font.woff2", "textSize": 120, "borderWidth": 2, "corners": 0,
            "panelImage": "builtin:stone", "cursor": "dot", "showTitle": true, "menuAt": "left", "banner": "name",
            "hints": false, "typing": 30, "language": "es", "words": {"Start": "Jugar"}});
        for colour in
            "panel text accent border selection selectedText outline backdrop bar".split(' ')
        {
            ui[colour] = "red".into();
        }
        // Only a font's header is read: its kind, its length, and how many tables it has.
        self.files.push(("font.woff2", format!("{:\0<64}", "wOF2\0\x01\0\0\0\0\0@\0\t")));
        extend(
            game,
            json!({"ui": ui, "hud": Value::from_iter(hud), "titleImage": "dot", "endingImage": "dot", "icon": "dot",
            "credits": ["By chance"], "titleMusic": {"file": "sky", "loopFrom": 1, "volume": 50},
            "endingMusic": false, "sounds": {"jump": false}}),
        );
        extend(&mut game["dialogs"][0], json!({"speaker": "Pip", "portrait": "dot"}));
    }
}
