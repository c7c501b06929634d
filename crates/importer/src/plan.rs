//! All the guesses that turn a map into a game, in the order that they are made.

use std::collections::BTreeSet;

use maps::{Map, Painter, Role, Warnings};

use crate::clue::Clues;
use crate::ends::{self, Goal, Start};
use crate::entries::Entries;
use crate::guess::LevelGuess;
use crate::look::Looks;
use crate::taken::{self, Taken};
use crate::{ground, lone_start, order};

/// The largest that a game may have.
const MAX_TILE_SIZE: i32 = 1024;

pub(crate) struct Plan {
    pub(crate) tile_size: i32,
    /// How many times larger than usual the hero is taken to be.
    pub(crate) scale: f64,
    /// In the order played.
    pub(crate) levels: Vec<LevelPlan>,
    /// The names of the levels that can't be played.
    pub(crate) left_out: Vec<String>,
    /// The lines that hold for all levels, where there are several.
    pub(crate) shared: Entries,
    /// The layer that is taken to be ground only by its looks.
    pub(crate) likely_ground: Option<String>,
    pub(crate) warnings: Warnings,
}

pub(crate) struct LevelPlan {
    pub(crate) name: String,
    pub(crate) entries: Entries,
    pub(crate) start: Start,
    pub(crate) goal: Option<Goal>,
    pub(crate) taken: Vec<(Taken, usize)>,
}

impl Plan {
    pub(crate) fn new(map: &Map) -> Result<Self, maps::Error> {
        let (mut clues, mut looks) = (Clues::new(), Looks::default());
        let mut levels: Vec<_> = map
            .levels
            .iter()
            .map(|level| LevelGuess::new(map, level, &mut clues, &mut looks))
            .collect();
        let mut painter = looks.painter;
        let likely_ground = ground::settle(map, &mut levels, &mut clues, &mut painter);
        levels.iter_mut().for_each(ends::part_ends);
        let left_out = order::leave_out_empty(&mut levels);
        lone_start::find(&mut levels);
        order::arrange(&mut levels);
        let tile_size = levels[0].level.tile_size()[1].min(MAX_TILE_SIZE);
        let mut plan = Self {
            tile_size,
            scale: 1.0,
            levels: Vec::new(),
            left_out,
            shared: Entries::default(),
            likely_ground,
            warnings: Warnings::default(),
        };
        for level in &mut levels {
            plan.add(map, level, &mut painter)?;
        }
        if let Some((_, hero)) =
            ends::likeliest_start(&levels[0]).filter(|(_, it)| it.has_own_size())
        {
            let tiles_tall = f64::from(hero.area.height) / f64::from(tile_size);
            plan.scale =
                (tiles_tall / 2.0).clamp(1.0, f64::from(MAX_TILE_SIZE) / f64::from(tile_size));
        }
        plan.spell_out(map, &levels)?;
        Ok(plan)
    }

    fn add(
        &mut self,
        map: &Map,
        level: &mut LevelGuess,
        painter: &mut Painter,
    ) -> Result<(), maps::Error> {
        let (mut entries, none) = (Entries::of(level), Entries::default());
        entries.mend(map, level, &none);
        let scene = map.scene(level.level, &entries.rules(&none), painter)?;
        let start = ends::choose_start(level, &scene, self.tile_size);
        let goal = ends::choose_goal(level, &start, self.tile_size);
        let name = level.level.name.clone();
        self.levels.push(LevelPlan { name, entries: none, start, goal, taken: Vec::new() });
        Ok(())
    }

    /// Writes the lines, and then reads each level by them as the game will.
    fn spell_out(&mut self, map: &Map, levels: &[LevelGuess]) -> Result<(), maps::Error> {
        let mut all: Vec<_> = levels.iter().map(Entries::of).collect();
        if levels.len() > 1 {
            self.shared = Entries::share(&mut all);
        }
        let mut unknown = BTreeSet::new();
        for (level, entries) in levels.iter().zip(&mut all) {
            entries.mend(map, level, &self.shared);
            unknown.extend(entries.unknown_classes(map, level, &self.shared));
        }
        match &mut all[..] {
            [only] => only.add_scenery(unknown),
            _ => self.shared.add_scenery(unknown),
        }
        let mut painter = Painter::default();
        for ((plan, level), mut entries) in self.levels.iter_mut().zip(levels).zip(all) {
            entries.mend(map, level, &self.shared);
            let rules = entries.rules(&self.shared);
            self.warnings.extend(&map.scene(level.level, &rules, &mut painter)?.warnings);
            let survey = map.survey(level.level, &rules);
            plan.taken = taken::of(level, &survey, &plan.start, plan.goal.as_ref());
            plan.entries = entries;
        }
        Ok(())
    }

    pub(crate) fn uses(&self, role: Role) -> bool {
        let all = self.levels.iter().map(|level| &level.entries).chain([&self.shared]);
        all.flat_map(|it| it.layers.iter().chain(&it.legend)).any(|entry| entry.role == role)
    }
}
