//! The `game.json` that `import` writes, with each guess spelt out.

use std::collections::BTreeSet;
use std::path::Path;

use maps::{Editor, Map, PixelRect, Side};

use crate::ends::Start;
use crate::entries::{Entries, Entry};
use crate::plan::{LevelPlan, Plan};
use crate::roles::{self, SCENERY, SOLID, UNSEEN_SPIKES};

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
pub(crate) fn text(map: &Map, plan: &Plan, path: &str, game_id: &str) -> String {
    let mut lines = Lines::default();
    lines.comment("Made by `broodling import`. Everything here is a guess that you can change.");
    lines.add("{");
    lines.add("\"format\": 1,");
    lines.add(format!("\"id\": {},", string(game_id)));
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
    if plan.has_exits() {
        lines.comment("What is taken or killed in a room is still gone on coming back to it.");
        lines.add("\"persistent\": true,");
    }
    lines.add("\"objects\": {");
    lines.add("\"hero\": {");
    lines.add(format!("\"speed\": {},", scaled(120.0)));
    lines.add(format!("\"jumpHeight\": {},", scaled(56.0)));
    starts(&mut lines, plan);
    lines.add("},");
    goals(&mut lines, plan);
    if plan.uses(UNSEEN_SPIKES) {
        lines.comment("For a shape that marks a hazard which the map's tiles draw.");
        let id = string(roles::name(UNSEEN_SPIKES));
        lines.add(format!(r#"{id}: {{ "extends": "spikes", "image": false }},"#));
    }
    lines.add("},");
    let gentle = map.layers_with_gentle_shapes();
    if plan.levels.len() > 1 {
        entries(&mut lines, &plan.shared, &gentle);
    }
    if plan.levels.len() > 1 && !plan.is_one_world() {
        lines.comment("Levels are played in this order.");
    }
    if plan.has_exits() {
        lines.comment(
            "\"exits\" join neighbours. They don't follow a level that you move in the editor.",
        );
    }
    lines.add("\"levels\": [");
    for level in &plan.levels {
        lines.add("{");
        lines.add(format!("\"id\": {},", string(&id(&level.name))));
        lines.add(format!("\"map\": {},", string(path)));
        if map.editor == Editor::Ldtk || map.is_tiled_world() {
            lines.add(format!("\"mapLevel\": {},", string(&level.name)));
        }
        exits(&mut lines, level);
        entries(&mut lines, &level.entries, &gentle);
        lines.add("},");
    }
    lines.add("],");
    lines.add("}");
    without_last_commas(&lines.text)
}

/// An id that can be typed after `--level` and in an inputs file.
fn id(name: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '-' || c == '/' { c } else { '_' };
    if name.is_empty() { "level".to_owned() } else { name.chars().map(plain).collect() }
}

fn fixed_note(lines: &mut Lines, class: &str) {
    lines.comment("These coordinates are fixed: they don't follow what you move in the editor.");
    lines.comment(format!(
        "To place one there, add an object of the class \"{class}\" and remove its line here."
    ));
}

fn starts(lines: &mut Lines, plan: &Plan) {
    let tile = plan.tile_size;
    let spot = |level: &LevelPlan| match &level.start {
        Start::Placed { .. } | Start::ByExit => None,
        Start::Near { name, area, .. } => {
            Some((*area, format!("by the leftmost {}", string(name))))
        }
        Start::OnFloor(area) => {
            Some((*area, "the leftmost floor of the largest open space".into()))
        }
        Start::InTheAir => {
            Some((PixelRect { x: 0, y: 0, width: tile, height: tile }, "no floor was found".into()))
        }
    };
    let spots: Vec<_> = plan.levels.iter().filter_map(|it| Some((it, spot(it)?))).collect();
    if spots.is_empty() {
        return;
    }
    fixed_note(lines, "hero");
    lines.add("\"locations\": [");
    let unit = f64::from(tile) / 16.0;
    for (level, (area, reason)) in spots {
        let x = f64::from(area.x) + f64::from(area.width) / 2.0 - 6.0 * unit;
        let y = f64::from(area.bottom()) - 14.0 * unit;
        lines.comment(reason);
        lines.add(format!(
            r#"{{ "level": {}, "x": {}, "y": {} }},"#,
            string(&id(&level.name)),
            x.max(0.0),
            y.floor()
        ));
    }
    lines.add("],");
}

fn goals(lines: &mut Lines, plan: &Plan) {
    let spots = plan.levels.iter().filter_map(|level| {
        let goal = level.goal.as_ref()?;
        Some((id(&level.name), &goal.name, goal.area?))
    });
    let spots: Vec<_> = spots.collect();
    if spots.is_empty() && !plan.is_one_world() {
        return;
    }
    lines.add("\"goal\": {");
    if plan.is_one_world() {
        lines.comment("The rooms are one world, so a goal in any of them wins the game.");
        lines.add(r#""onCollide": ["not_inherited", "win"],"#);
    }
    if !spots.is_empty() {
        fixed_goals(lines, spots);
    }
    lines.add("},");
}

fn fixed_goals(lines: &mut Lines, spots: Vec<(String, &String, PixelRect)>) {
    fixed_note(lines, "goal");
    lines.add("\"locations\": [");
    for (level, name, PixelRect { x, y, width, height }) in spots {
        lines.comment(format!("the {} that is farthest from the start", string(name)));
        lines.add(format!(
            r#"{{ "level": {}, "x": {x}, "y": {y}, "width": {width}, "height": {height} }},"#,
            string(&level)
        ));
    }
    lines.add("],");
}

fn exits(lines: &mut Lines, level: &LevelPlan) {
    if level.is_side {
        lines.comment("No open exit leads here from the start. A door with \"goto_level\" can.");
        lines.add("\"side\": true,");
    }
    if level.exits.is_empty() {
        return;
    }
    lines.add("\"exits\": {");
    for side in Side::ALL {
        let along = level.exits.iter().filter(|(_, neighbour)| neighbour.side == side);
        let along: Vec<_> =
            along.map(|(to, neighbour)| (string(&id(to)), neighbour.offset)).collect();
        let entry =
            |(to, offset): &(String, i32)| format!(r#"{{ "level": {to}, "offset": {offset} }}"#);
        let leads_to = match &along[..] {
            [] => continue,
            [(only, 0)] => only.clone(),
            _ => format!("[{}]", along.iter().map(entry).collect::<Vec<_>>().join(", ")),
        };
        lines.add(format!("\"{}\": {leads_to},", side.name()));
    }
    lines.add("},");
}

/// `gentle` are the layers whose tiles have the shapes of gentle slopes.
fn entries(lines: &mut Lines, entries: &Entries, gentle: &BTreeSet<&str>) {
    let line = |entry: &Entry| {
        let (key, role) = (string(&entry.key), string(roles::name(entry.role)));
        match entry.role == SOLID && gentle.contains(entry.layer.as_str()) {
            true => format!(r#"{key}: {{ "tile": {role}, "gentle": true }},"#),
            false => format!("{key}: {role},"),
        }
    };
    if !entries.layers.is_empty() {
        lines.comment("What each layer is. \"Layer:label\" picks out a part of one, and \"empty\" is scenery.");
        lines.add("\"layers\": {");
        entries.layers.iter().for_each(|entry| lines.add(line(entry)));
        lines.add("},");
    }
    if entries.legend.is_empty() {
        return;
    }
    lines.add("\"legend\": {");
    let (scenery, used): (Vec<_>, Vec<_>) =
        entries.legend.iter().partition(|it| it.role == SCENERY);
    used.into_iter().for_each(|entry| lines.add(line(entry)));
    if !scenery.is_empty() {
        lines.comment("These are only drawn. Each can be \"walker\", \"coin\", \"spikes\" or an object of your own.");
    }
    scenery.into_iter().for_each(|entry| lines.add(line(entry)));
    lines.add("},");
}

/// Drops each comma before a closing bracket.
fn without_last_commas(text: &str) -> String {
    let mut lines = Vec::new();
    let mut is_last = false;
    for line in text.lines().rev() {
        lines.push(if is_last { line.trim_end_matches(',') } else { line });
        is_last = line.trim_start().starts_with(['}', ']']);
    }
    lines.iter().rev().flat_map(|line| [*line, "\n"]).collect()
}
