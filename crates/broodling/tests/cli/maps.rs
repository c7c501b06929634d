//! Small maps, as Tiled and LDtk write them.

use serde_json::{Value, json};

/// One white pixel.
pub(crate) const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xFF\xFF\xFF\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";

/// A floor 6 tiles long, whose top is at 32.
pub(crate) fn tmx(floor_name: &str, image: &str, objects: &str) -> String {
    format!(
        r#"<map width="6" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilerendersize="grid"><tile id="0"><image source="{image}"/></tile></tileset>
<layer name="{floor_name}"><data encoding="csv">0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,1,1,1,1</data></layer>
<layer name="Ladders"><data encoding="csv">0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0</data></layer>
<objectgroup name="Things">{objects}</objectgroup></map>"#
    )
}

pub(crate) const CAST: &str = r#"<object type="hero" x="8" y="32"/><object type="goal" x="40" y="32"/><object type="walker" x="90" y="32"/>"#;

/// A project with a floor like [`tmx`]'s in each level, and these entities standing on it.
pub(crate) fn ldtk(levels: &[(&str, &[&str])]) -> String {
    let level = |(name, entities): &(&str, &[&str])| {
        let entity = |(name, column): (&&str, i32)| json!({"__identifier": name, "px": [column * 32, 16], "width": 16, "height": 16});
        json!({"identifier": name, "pxWid": 96, "pxHei": 48, "layerInstances": [
            {"__identifier": "Entities", "__type": "Entities", "entityInstances": entities.iter().zip(0..).map(entity).collect::<Value>()},
            {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 6, "__cHei": 3,
             "intGridCsv": (0..18).map(|cell| cell / 12).collect::<Value>()}]})
    };
    json!({"jsonVersion": "1.5.3", "defs": {}, "levels": levels.iter().map(level).collect::<Value>()}).to_string()
}
