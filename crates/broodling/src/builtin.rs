//! The games that are built in: each folder of `games/` that has a `game.json`.

use std::sync::LazyLock;

use anyhow::bail;
use project::{MAIN_FILE, Origin};

pub(crate) const PREFIX: &str = "builtin:";
/// The game that comes first, and that is played when none is named.
pub(crate) const FLAGSHIP: &str = "builtin:trail";
const EXAMPLES: &str = "examples/";

pub(crate) struct BuiltIn {
    /// As it goes after `builtin:`.
    pub name: &'static str,
    files: Vec<(&'static str, &'static [u8])>,
}

/// The games, and then the examples.
pub(crate) static GAMES: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let folders = assets::GAMES.iter().filter_map(|(path, _)| path.strip_suffix(MAIN_FILE));
    let mut games: Vec<BuiltIn> = folders
        .filter_map(|folder| {
            let files = assets::GAMES
                .iter()
                .filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?, *bytes)));
            Some(BuiltIn { name: folder.strip_suffix('/')?, files: files.collect() })
        })
        .collect();
    games.sort_by_key(|game| (game.is_example(), game.argument() != FLAGSHIP, game.name));
    games
});

impl BuiltIn {
    pub(crate) fn source(&self) -> Origin {
        let files = self.files.iter().copied().collect();
        Origin::Memory { name: self.name.to_owned(), shown_as: self.argument(), files }
    }

    /// As it is given for `GAME`.
    pub(crate) fn argument(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }

    pub(crate) fn is_example(&self) -> bool {
        self.name.starts_with(EXAMPLES)
    }

    /// The comment that its `game.json` opens with.
    pub(crate) fn about(&self) -> String {
        let main = self.files.iter().find(|(path, _)| *path == MAIN_FILE);
        let text = String::from_utf8_lossy(main.map_or(&[], |(_, bytes)| bytes));
        text.lines()
            .next()
            .and_then(|line| line.strip_prefix("//"))
            .unwrap_or_default()
            .trim()
            .to_owned()
    }

    fn short_name(&self) -> &'static str {
        self.name.trim_start_matches(EXAMPLES)
    }
}

/// An example can be named without its `examples/`.
pub(crate) fn named(name: &str) -> Option<&'static BuiltIn> {
    let is_it = |known: &str| known.eq_ignore_ascii_case(&name.trim().replace('_', "-"));
    GAMES
        .iter()
        .find(|game| is_it(game.name) || game.name == name)
        .or_else(|| GAMES.iter().find(|game| is_it(game.short_name())))
}

pub(crate) fn find(name: &str) -> anyhow::Result<&'static BuiltIn> {
    match named(name) {
        Some(game) => Ok(game),
        None => {
            let hint = content::spelling_hint(
                name.trim_start_matches(EXAMPLES),
                GAMES.iter().map(BuiltIn::short_name),
            );
            bail!("no built-in game is called \"{name}\"{hint} (`broodling games` lists them)")
        }
    }
}
