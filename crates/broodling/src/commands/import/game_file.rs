//! The `game.json` that `import` writes, with each guess spelt out.

use std::path::Path;

use maps::{Area, Editor, Map};

use super::plan::{LevelPlan, Plan, Start, merged};

/// The lines of a JSON file, indented by their brackets.
#[derive(Default)]
struct Lines {
    text: String,
    depth: usize,
}

impl Lines {
    fn add(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.depth -= usize::from(line.starts_with(['}', ']']));
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
        self.depth += usize::from(line.ends_with(['{', '[']) && !line.starts_with("//"));
    }

    fn comment(&mut self, text: impl AsRef<str>) {
        self.add(format!("// {}", text::printable(text.as_ref())));
    }
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// `path` is the map's, from the game's folder.
pub(super) fn text(map: &Map, plan: &Plan, path: &str) -> String {
    let mut lines = Lines::default();
    lines.comment("Made by `broodling import`. Everything here is a guess that you can change.");
    lines.add("{");
    lines.add("\"format\": 1,");
    let title = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    lines.add(format!("\"title\": {},", string(&text::printable(&title.replace('_', " ")))));
    lines.add(format!("\"tileSize\": {},", plan.tile_size));
    let scaled = |usual: f64| (usual * plan.scale * f64::from(plan.tile_size) / 16.0).round();
    if plan.scale > 1.0 {
        let tall = plan.scale * 2.0;
        lines.comment(format!(
            "The hero is {tall:.1} tiles tall, so these are scaled as if it were two."
        ));
    }
    lines.add(format!(r#""view": {{ "width": {}, "height": {} }},"#, scaled(320.0), scaled(192.0)));
    lines.add(format!(
        r#""physics": {{ "gravity": {}, "maxFall": {} }},"#,
        scaled(900.0),
        scaled(480.0)
    ));
    lines.add("\"objects\": {");
    lines.add("\"hero\": {");
    lines.add(format!("\"speed\": {},", scaled(120.0)));
    lines.add(format!("\"jumpHeight\": {},", scaled(56.0)));
    locations(&mut lines, plan);
    lines.add("},");
    lines.add("},");
    if plan.levels.len() > 1 {
        lines.comment("Levels are played in this order. Neighbours in the editor are not joined.");
    }
    lines.add("\"levels\": [");
    for level in &plan.levels {
        lines.add("{");
        lines.add(format!("\"id\": {},", string(&id(level))));
        lines.add(format!("\"map\": {},", string(path)));
        if map.editor == Editor::Ldtk {
            lines.add(format!("\"mapLevel\": {},", string(&level.name)));
        }
        layers(&mut lines, level, plan);
        legend(&mut lines, level, plan);
        lines.add("},");
    }
    lines.add("],");
    lines.add("}");
    without_last_commas(&lines.text)
}

/// An id that can be typed after `--level` and in an inputs file.
fn id(level: &LevelPlan) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '-' || c == '/' { c } else { '_' };
    if level.name.is_empty() { "level".to_owned() } else { level.name.chars().map(plain).collect() }
}

fn locations(lines: &mut Lines, plan: &Plan) {
    let tile = plan.tile_size;
    let spot = |level: &LevelPlan| match &level.start {
        Start::Placed(_) => None,
        Start::AtMark(mark) => Some((mark.area, format!("the leftmost {}", string(&mark.label)))),
        Start::OnFloor(area) => {
            Some((*area, "the leftmost floor of the largest open space".into()))
        }
        Start::InTheAir => {
            Some((Area { x: 0, y: 0, width: tile, height: tile }, "no floor was found".into()))
        }
    };
    let spots: Vec<_> = plan.levels.iter().filter_map(|it| Some((it, spot(it)?))).collect();
    if spots.is_empty() {
        return;
    }
    lines.comment("To place the start in the editor, add an object of the class \"hero\" and remove its line here.");
    lines.add("\"locations\": [");
    let unit = f64::from(tile) / 16.0;
    for (level, (area, reason)) in spots {
        let x = f64::from(area.x) + f64::from(area.width) / 2.0 - 6.0 * unit;
        let y = f64::from(area.bottom()) - 14.0 * unit;
        lines.comment(reason);
        lines.add(format!(
            r#"{{ "level": {}, "x": {}, "y": {} }},"#,
            string(&id(level)),
            x.max(0.0),
            y.floor()
        ));
    }
    lines.add("],");
}

fn layers(lines: &mut Lines, level: &LevelPlan, plan: &Plan) {
    let readings = merged(level.readings.iter());
    if readings.is_empty() {
        return;
    }
    lines.comment("A layer named here is all one tile kind or object, whatever its tiles say.");
    lines.add("\"layers\": {");
    if let Some(layer) = &level.likely_ground {
        lines.comment(format!(
            "Nothing is marked as solid, and {} looks most like ground.",
            string(layer)
        ));
    }
    let mixed: Vec<_> = readings.iter().filter(|reading| reading.summary.is_none()).collect();
    for reading in &readings {
        let name = string(&reading.name);
        let is_ambiguous = reading.name.is_empty()
            || reading.name.starts_with(['$', '_'])
            || mixed.iter().any(|other| maps::same_name(&other.name, &reading.name));
        match reading.summary.filter(|_| !is_ambiguous) {
            Some(role) => lines.add(format!("{name}: {},", string(plan.rules.name_of(role)))),
            None => {
                let members = if reading.holds_objects { "objects" } else { "tiles" };
                lines.comment(format!(
                    "{name} is left to its {members}: {}",
                    plan.describe(reading)
                ));
            }
        }
    }
    lines.add("},");
}

fn legend(lines: &mut Lines, level: &LevelPlan, plan: &Plan) {
    const SUGGESTED: usize = 40;
    if level.legend.is_empty() && level.unknown_classes.is_empty() {
        return;
    }
    lines.add("\"legend\": {");
    for (label, role) in &level.legend {
        lines.add(format!("{}: {},", string(label), string(plan.rules.name_of(*role))));
    }
    if !level.unknown_classes.is_empty() {
        lines.comment("These classes are scenery. Each can be \"walker\", \"coin\", \"spikes\" or an object of your own:");
    }
    for class in level.unknown_classes.iter().take(SUGGESTED) {
        lines.comment(format!("{}: \"empty\",", string(class)));
    }
    lines.add("},");
}

/// Drops each comma before a closing bracket. One before a comment stays, for when that is undone.
fn without_last_commas(text: &str) -> String {
    let mut lines = Vec::new();
    let mut is_last = false;
    for line in text.lines().rev() {
        lines.push(if is_last { line.trim_end_matches(',') } else { line });
        is_last = line.trim_start().starts_with(['}', ']']);
    }
    lines.iter().rev().flat_map(|line| [*line, "\n"]).collect()
}
