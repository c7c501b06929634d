//! The keys that should make no difference to play: art, sound, words and controls.

use serde_json::{Value, json};

use super::Generator;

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
            json!({"format": 1, "title": "Drawn", "hud": ["{coins}"], "ending": "Done", "controls": [keys],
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
            json!({"name": "Pip", "image": "sheet", "imageSize": size}),
        );
    }
}
