//! The characters that a new level is drawn with, in whatever legend it has.

use content::{Meaning, Symbol};
use serde_json::{Value, json};
use sim::Game;
use sim::game::{ObjectId, Surface, Tile};

use crate::Edition;

/// What is in a cell of a new level.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    Air,
    Ground,
    Ledge,
    Hero,
    Goal,
}

pub(super) struct Symbols<'e> {
    game: &'e Game,
    legend: &'e [Symbol],
    hero: ObjectId,
    /// By piece.
    chosen: [Option<String>; 5],
    /// What the level's own legend must gain, for a piece that has no character.
    pub added: Vec<(String, Value)>,
}

impl<'e> Symbols<'e> {
    /// Its hero is that of the level at `like`, or else of the first level that has one. `blank`
    /// is the character for nothing there.
    pub(super) fn new(
        edition: &'e Edition,
        level: usize,
        like: usize,
        blank: Option<String>,
    ) -> Self {
        let game = &*edition.game;
        let levels = [&game.levels[like]].into_iter().chain(&game.levels);
        let mut placed = levels.flat_map(|level| &level.placements);
        let hero = placed.find(|it| game[it.object].is_hero || it.player.is_some());
        let (legend, hero) = (&edition.outline.legends[level][..], hero.map(|it| it.object));
        let blank = blank.filter(|blank| legend.iter().any(|it| it.text == *blank));
        let chosen = [blank, None, None, None, None];
        Self { game, legend, hero: hero.unwrap_or_default(), chosen, added: Vec::new() }
    }

    pub(super) fn of(&mut self, piece: Piece) -> String {
        if let Some(known) = &self.chosen[piece as usize] {
            return known.clone();
        }
        let (usual, word, kind) = match piece {
            Piece::Air => (" ", "empty", Some(Tile::Empty)),
            Piece::Ground => ("#", "solid", Some(Tile::Solid)),
            Piece::Ledge => ("=", "one_way", Some(Tile::OneWay)),
            Piece::Hero => ("@", &*self.game[self.hero].id, None),
            Piece::Goal => ("F", "goal", None),
        };
        let fits = |symbol: &&Symbol| match symbol.meaning {
            _ if symbol.text.chars().count() > 1 && symbol.text.is_ascii() => false,
            Meaning::Tile { .. } if kind == Some(Tile::Empty) => symbol.meaning.is_blank(),
            Meaning::Tile { kind: its, surface, .. } => {
                Some(its) == kind && surface == Surface::PLAIN
            }
            Meaning::Object(object) => kind.is_none() && self.game[object].id == word,
        };
        let found = self.legend.iter().filter(fits).min_by_key(|symbol| symbol.text != usual);
        let symbol = found.map(|symbol| symbol.text.clone()).unwrap_or_else(|| {
            self.added.push((usual.to_owned(), json!(word)));
            usual.to_owned()
        });
        self.chosen[piece as usize].insert(symbol).clone()
    }
}
