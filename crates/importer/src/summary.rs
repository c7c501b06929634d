//! What `import` tells the author.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use maps::{Editor, Map, PixelRect, quoted};

use crate::ends::{Goal, Start};
use crate::layout::Layout;
use crate::plan::{LevelPlan, Plan};
use crate::roles::{self, SCENERY};
use crate::rooms::Part;
use crate::taken::Taken;

fn counted(count: usize, noun: &str) -> String {
    creature::counted(count as i64, noun)
}

fn table(heading: &str, rows: &[(String, String)]) -> String {
    const MOST_ROWS: usize = 60;
    if rows.is_empty() {
        return String::new();
    }
    let (rows, rest) = rows.split_at(rows.len().min(MOST_ROWS));
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(40);
    let row =
        |(name, value): &(String, String)| format!("  {:width$}  {value}\n", text::printable(name));
    let more = if rest.is_empty() { String::new() } else { format!("  and {} more\n", rest.len()) };
    format!("\n{heading}\n{}{more}", rows.iter().map(row).collect::<String>())
}

/// What each layer and each label in it is in the game, and what is only drawn.
fn roles_taken(plan: &Plan) -> String {
    let mut counts: Vec<(&Taken, usize)> = Vec::new();
    let mut places = HashMap::new();
    for (taken, count) in plan.levels.iter().flat_map(|level| &level.taken) {
        let place = *places.entry(taken).or_insert_with(|| {
            counts.push((taken, 0));
            counts.len() - 1
        });
        counts[place].1 += count;
    }
    let in_use: HashSet<_> =
        places.keys().filter(|it| it.role != SCENERY).map(|it| &it.key).collect();
    let (mut used, mut scenery) = (Vec::new(), Vec::new());
    for (Taken { key, role, is_fixed }, count) in counts {
        let fixed = if *is_fixed { ", at fixed coordinates" } else { "" };
        match *role {
            SCENERY if in_use.contains(key) => {
                scenery.push((key.clone(), format!("the other {count}")))
            }
            SCENERY => scenery.push((key.clone(), count.to_string())),
            _ => used.push((key.clone(), format!("{count} {}{fixed}", roles::name(*role)))),
        }
    }
    table("What each layer, or each layer:label, is taken for", &used)
        + &table("Left as scenery", &scenery)
}

pub(crate) fn counts(path: &Path, map: &Map) -> String {
    let counts = map.counts();
    let [width, height] = map.levels[0].tile_size();
    format!(
        "{}: {} with {}, {} of {width}×{height} pixels and {}\n",
        path.display(),
        match map.editor {
            Editor::Tiled if map.is_tiled_world() => "a Tiled world",
            Editor::Tiled => "a Tiled map",
            Editor::Ldtk => "an LDtk project",
        },
        counted(counts.levels, "level"),
        counted(counts.tiles, "tile"),
        counted(counts.objects, "object"),
    )
}

pub(crate) fn guesses(plan: &Plan) -> String {
    let mut text = roles_taken(plan) + "\n";
    if let Some(layer) = &plan.likely_ground {
        text += &format!("{} isn't marked as solid, but looks most like ground.\n", quoted(layer));
    }
    let names: Vec<_> = plan.left_out.iter().map(|name| quoted(name)).collect();
    text += &match &names[..] {
        [] => String::new(),
        [name] => format!("The level {name} is left out, as it has no ground.\n"),
        _ => format!("These levels are left out, as they have no ground: {}.\n", names.join(", ")),
    };
    text + &ends(plan)
}

/// One sentence for each thing that is said of any level, with the levels that it holds for.
fn by_level(plan: &Plan, said: impl Fn(&LevelPlan) -> Option<String>) -> String {
    if let [only] = &plan.levels[..] {
        return said(only).map(|words| words + ".\n").unwrap_or_default();
    }
    let (mut groups, mut places) = (Vec::<(String, Vec<String>)>::new(), HashMap::new());
    for level in &plan.levels {
        let Some(words) = said(level) else { continue };
        let place = *places.entry(words).or_insert_with_key(|words| {
            groups.push((words.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(quoted(&level.name));
    }
    let sentence = |(words, names): (String, Vec<String>)| match names.len() {
        count if count == plan.levels.len() => format!("{words} in every level.\n"),
        _ => format!("{words} in {}.\n", listed(&names)),
    };
    groups.into_iter().map(sentence).collect()
}

fn ends(plan: &Plan) -> String {
    let is_alone = plan.levels.len() == 1;
    let at = |area: &PixelRect| match is_alone {
        true => format!(" at {},{}", area.x, area.bottom()),
        false => String::new(),
    };
    let mut text = by_level(plan, |level| {
        Some(match &level.start {
            Start::Placed { name, .. } => format!("The hero starts at {}", quoted(name)),
            Start::Near { name, area, .. } => {
                format!("The hero starts by {}{}", quoted(name), at(area))
            }
            Start::OnFloor(area) => {
                format!("Nothing marks a start, so the hero starts on the floor{}", at(area))
            }
            Start::InTheAir => "There is no floor, so the hero starts in the air".to_owned(),
            Start::ByExit => return None,
        })
    });
    let lacks_goal = |it: &LevelPlan| it.goal.is_none() && it.part == Part::Whole && !it.is_side;
    text += &by_level(plan, |level| match &level.goal {
        Some(Goal { name, area }) => {
            let tile = if name.parse::<u32>().is_ok() { "tile " } else { "" };
            let which = if area.is_some() { "the farthest " } else { "" };
            Some(format!("The goal is {which}{tile}{}", quoted(name)))
        }
        None => lacks_goal(level).then(|| "No exit or flag was found".to_owned()),
    });
    if plan.levels.iter().any(lacks_goal) {
        text += "An object of the class \"goal\" ends a level.\n";
    }
    let first = quoted(&plan.levels[0].name);
    if plan.has_exits() {
        text += &format!("{first} is played first.\n{}", joins(plan));
    } else if !is_alone {
        text += &format!(
            "{first} is played first. The levels aren't joined, as none leads into another.\n"
        );
    }
    text
}

fn joins(plan: &Plan) -> String {
    let joined = plan.levels.iter().filter(|level| !level.exits.is_empty()).count();
    let exits = plan.levels.iter().map(|level| level.exits.len()).sum();
    let mut text = format!(
        "{joined} neighbouring levels are joined by {}, and remember what was done in them.\n",
        counted(exits, "exit")
    );
    let worlds = plan.levels.chunk_by(|_, next| next.part == Part::Room);
    for world in worlds.filter(|it| it[0].part == Part::FirstRoom && !it[0].is_side) {
        let (first, others) = (quoted(&world[0].name), counted(world.len() - 1, "other room"));
        text +=
            &format!("Exits lead from {first} to {others}, where no start or goal is made up.\n");
        if world.iter().all(|room| room.goal.is_none()) {
            text += "No goal was found in those rooms. An object of the class \"goal\" is one.\n";
        }
    }
    let sides = plan.levels.iter().filter(|level| level.is_side);
    let sides: Vec<_> = sides.map(|level| quoted(&level.name)).collect();
    if !sides.is_empty() {
        text += &format!(
            "No open exit leads from there to {}. A door with \"goto_level\" can.\n",
            listed(&sides)
        );
    }
    text
}

fn listed(names: &[String]) -> String {
    const MOST_NAMES: usize = 12;
    match names.split_at(names.len().min(MOST_NAMES)) {
        (all, []) => all.join(", "),
        (first, rest) => format!("{} and {} more", first.join(", "), rest.len()),
    }
}

pub(crate) fn made(folder: &Path, layout: &Layout, most_files: usize) -> String {
    let mut text = String::new();
    let folder = folder.display();
    if layout.copies.is_empty() {
        text += &format!("\nThe map is already in {folder}, so nothing was copied.\n");
    } else {
        let count = layout.copies.len();
        text += &format!("\nCopied {} into {folder}:\n", counted(count, "file"));
        text.extend(layout.copies.iter().take(most_files).map(|(_, path)| format!("  {path}\n")));
        if count > most_files {
            text += &format!("  and {} more\n", count - most_files);
        }
    }
    text + &format!("Wrote game.json, which reads {} from that folder.\n", layout.map)
}

/// How to put a guess right.
pub(crate) fn mending(plan: &Plan) -> String {
    let mut text =
        "\nTo mend a wrong guess, change its line in game.json, or add one to \"layers\" \
        there,\nsuch as \"Layer:label\": \"empty\".\n"
            .to_owned();
    let is_fixed = |level: &LevelPlan| {
        !matches!(level.start, Start::Placed { .. } | Start::ByExit)
            || level.goal.as_ref().is_some_and(|goal| goal.area.is_some())
    };
    if plan.levels.iter().any(is_fixed) {
        text += "A start or a goal under \"locations\" there is fixed, and doesn't follow the editor.\n";
    }
    text
}
