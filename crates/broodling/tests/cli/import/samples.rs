//! Small maps for `import` to guess at, and the games that it makes of them.

use serde_json::Value;

use super::{desk, import, play};
use crate::desk::Desk;
use crate::maps::GIF;

/// A map of 12×6 tiles. Its tiles 1, 2 and 3 have the three `marks`.
pub(super) fn map(marks: [&str; 3], body: &str) -> String {
    let tile = |(id, mark)| format!(r#"<tile id="{id}"><image source="t.gif"/></tile>{mark}"#);
    let tiles: String = marks.iter().enumerate().map(tile).collect();
    format!(
        r#"<map width="12" height="6" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilerendersize="grid">{tiles}</tileset>{body}</map>"#
    )
}

/// The rows are the lowest of the map's, with a digit for each tile.
pub(super) fn tiles(name: &str, rows: &[&str]) -> String {
    let cells =
        format!("{:.>72}", rows.iter().map(|row| format!("{row:.<12}")).collect::<String>());
    let csv: Vec<_> = cells.chars().map(|it| it.to_digit(10).unwrap_or(0).to_string()).collect();
    format!(r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#, csv.join(","))
}

pub(super) fn objects(name: &str, list: &str) -> String {
    format!(r#"<objectgroup name="{name}">{list}</objectgroup>"#)
}

/// A box of one tile that stands on the floor.
pub(super) fn object(attributes: &str, column: i32, inner: &str) -> String {
    format!(
        r#"<object {attributes} x="{}" y="64" width="16" height="16">{inner}</object>"#,
        column * 16
    )
}

pub(super) fn classes(list: &[(&str, i32)]) -> String {
    let one = |(class, column): &(&str, i32)| object(&format!("type='{class}'"), *column, "");
    objects("Things", &list.iter().map(one).collect::<String>())
}

pub(super) fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

pub(super) const FLOOR: &str = "111111111111";
pub(super) const PLAIN: [&str; 3] = [""; 3];

/// The folder with the imported game, and the report with single spaces.
pub(super) fn imported(map: &str) -> (Desk, String) {
    let desk = desk(&[("a", map.as_bytes()), ("t.gif", GIF)]);
    let report = import(&desk, "a --into game").out;
    (desk, squeezed(&report))
}

pub(super) fn squeezed(report: &str) -> String {
    report.split(' ').filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn on_a_floor(body: &str) -> (Desk, String) {
    imported(&map(PLAIN, &(tiles("Ground", &[FLOOR]) + body)))
}

pub(super) fn hero(desk: &Desk, inputs: &str) -> Value {
    play(desk, "game", inputs)["players"][0].clone()
}
