//! What `import` tells the author.

use std::path::Path;

use maps::{Editor, Map, quoted};

use super::disk::Layout;
use super::plan::{Plan, Start, merged};
use crate::output::{counted, for_shell};

fn table(heading: &str, rows: &[(String, String)]) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(40);
    let row =
        |(name, value): &(String, String)| format!("  {:width$}  {value}\n", text::printable(name));
    if rows.is_empty() {
        String::new()
    } else {
        format!("\n{heading}\n{}", rows.iter().map(row).collect::<String>())
    }
}

pub(super) fn contents(path: &Path, map: &Map, plan: &Plan) -> String {
    let counts = map.counts();
    let [width, height] = map.levels[0].tile_size();
    let mut text = format!(
        "{}: {} with {}, {} of {width}×{height} pixels and {}\n",
        path.display(),
        if map.editor == Editor::Tiled { "a Tiled map" } else { "an LDtk project" },
        counted(counts.levels, "level"),
        counted(counts.tiles, "tile"),
        counted(counts.objects, "object"),
    );
    let readings = merged(plan.levels.iter().flat_map(|level| &level.readings));
    let layers: Vec<_> = readings.iter().map(|it| (it.name.clone(), plan.describe(it))).collect();
    text += &table("Layers, from back to front", &layers);
    let class = |(class, count): (&String, &usize)| {
        (if class.is_empty() { "(none)".to_owned() } else { class.clone() }, count.to_string())
    };
    text +=
        &table("Objects by class", &counts.objects_by_class.iter().map(class).collect::<Vec<_>>());
    text += "\n";
    if let Some(layer) = plan.levels.iter().find_map(|level| level.likely_ground.as_ref()) {
        let layer = quoted(layer);
        text += &format!(
            "Nothing is marked as solid. {layer} looks most like ground, and `layers` can make it so.\n"
        );
    }
    let first = &plan.levels[0];
    let start = match &first.start {
        Start::Placed(Some(mark)) | Start::AtMark(mark) => format!("at {}", quoted(&mark.label)),
        Start::Placed(None) => "on its tile".to_owned(),
        Start::OnFloor(area) => {
            format!("on the floor at {},{}, as no object marks a start", area.x, area.bottom())
        }
        Start::InTheAir => "in the air, as there is no floor".to_owned(),
    };
    if plan.levels.len() == 1 {
        return text + &format!("The hero starts {start}.\n");
    }
    text += &format!("The hero starts in {}, {start}.\n", quoted(&first.name));
    text + "Each level is played by itself: neighbouring levels aren't joined.\n"
}

pub(super) fn made(folder: &Path, layout: &Layout, plan: &Plan) -> String {
    let mut text = String::new();
    let endless = plan.levels.iter().filter(|level| !level.has_goal).count();
    if endless > 0 {
        let which =
            if plan.levels.len() == 1 { "the level".to_owned() } else { counted(endless, "level") };
        text += &format!(
            "No exit or flag was found in {which}. An object of the class \"goal\" ends one.\n"
        );
    }
    let (typed, folder) = (for_shell(folder), folder.display());
    if layout.copies.is_empty() {
        text += &format!("\nThe map is already in {folder}, so nothing was copied.\n");
    } else {
        text += &format!("\nCopied {} into {folder}:\n", counted(layout.copies.len(), "file"));
        text.extend(layout.copies.iter().map(|(_, path)| format!("  {path}\n")));
    }
    let map = &layout.map;
    text + &format!(
        "\nWrote game.json, with each guess spelt out. It reads {map} from that folder. To play:\n  broodling play {typed}\n"
    )
}
