//! The files of a new game's folder.

use project::{MAIN_FILE, Project};

use crate::{Origin, Problems, load_with_project, schema};

const SCHEMA_FILE: &str = "game.schema.json";
/// What goes along with a copy although no game names it, since its art may need the credit.
const NOTICES: [&str; 4] = ["readme", "license", "licence", "credits"];

/// A small game of some kind, to make one's own from.
pub struct Starter {
    pub name: &'static str,
    pub about: &'static str,
    text: &'static str,
}

pub static STARTERS: [Starter; 5] = [
    Starter {
        name: "Platformer",
        about: "Run, jump and collect coins on the way to the flag.",
        text: include_str!("../assets/starters/platformer.json"),
    },
    Starter {
        name: "Metroidvania",
        about: "Explore joined rooms, and find the ability that opens the way on.",
        text: include_str!("../assets/starters/metroidvania.json"),
    },
    Starter {
        name: "Precision",
        about: "Dash and wall-jump through short, hard levels, with endless tries.",
        text: include_str!("../assets/starters/precision.json"),
    },
    Starter {
        name: "Creatures",
        about: "Meet wild creatures in the tall grass, and catch them for your party.",
        text: include_str!("../assets/starters/creatures.json"),
    },
    Starter {
        name: "Empty",
        about: "A hero, a floor and a goal. The rest is up to you.",
        text: include_str!("../assets/starters/empty.json"),
    },
];

impl Starter {
    /// In any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        STARTERS.iter().find(|starter| starter.name.eq_ignore_ascii_case(name))
    }

    pub fn origin(&self) -> Origin {
        Origin::Text(self.text.to_owned())
    }
}

/// Each file of a folder with a small game in it, or a copy of `from`, by its path there.
/// The game points editors at the schema beside it, and has `id`, which is a plain word.
pub fn starter_files(from: Option<&Origin>, id: &str) -> Result<Vec<(String, Vec<u8>)>, Problems> {
    let starter = Origin::Text(include_str!("../assets/starter.json").to_owned());
    let (loaded, opened) = load_with_project(from.unwrap_or(&starter), false);
    let (pointer, id) = (format!("\"{SCHEMA_FILE}\""), format!("\"{id}\""));
    let keys = [("$schema", &*pointer), ("id", &*id)];
    let edit = loaded.game.and_then(|_| loaded.source_map.set_game_keys(&keys));
    let (Some(edit), Some((mut project, main))) = (edit, opened) else {
        return Err(Problems(loaded.problems));
    };
    let mut files = other_files(&mut project, &main);
    files.push((SCHEMA_FILE.to_owned(), schema().into()));
    files.push((MAIN_FILE.to_owned(), edit));
    Ok(files)
}

fn other_files(project: &mut Project, main: &str) -> Vec<(String, Vec<u8>)> {
    let is_notice = |name: &&str| NOTICES.iter().any(|it| name.to_lowercase().starts_with(it));
    let mut paths: Vec<String> = project.names().filter(is_notice).map(str::to_owned).collect();
    paths.extend(project.asked().filter(|path| *path != main).map(str::to_owned));
    paths.sort();
    paths.dedup();
    // What can't be read is a map's missing image, which is only a warning.
    let files = paths.iter().filter_map(|path| project.read("", path).ok());
    files.map(|file| (file.path, file.bytes)).collect()
}
