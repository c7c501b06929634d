//! All the guesses that turn a map into a game, in the order that they are made.

use std::collections::{BTreeSet, HashMap, HashSet};

use maps::{Map, Neighbour, Painter, Role, Scene, Warnings};

use crate::clue::Clues;
use crate::ends::{self, Goal, RoomGoals, Start};
use crate::entries::Entries;
use crate::guess::LevelGuess;
use crate::look::Looks;
use crate::rooms::{self, Part, Room};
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
    /// With the names of the levels that they lead to.
    pub(crate) exits: Vec<(String, Neighbour)>,
    pub(crate) part: Part,
    /// Whether it is outside the order of play, as nothing is known to lead to it.
    pub(crate) is_side: bool,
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
        let rooms =
            rooms::join(&levels, tile_size, |it| Ok(scene(map, it, &mut painter)?.openings()))?;
        plan.add_levels(map, &mut levels, &rooms, &mut painter)?;
        if let Some((_, hero)) =
            ends::likeliest_start(&levels[0]).filter(|(_, it)| it.has_own_size())
        {
            let tiles_tall = f64::from(hero.area.height) / f64::from(tile_size);
            plan.scale =
                (tiles_tall / 2.0).clamp(1.0, f64::from(MAX_TILE_SIZE) / f64::from(tile_size));
        }
        plan.spell_out(map, &levels)?;
        plan.put_rooms_in_order(&rooms);
        Ok(plan)
    }

    fn add_levels(
        &mut self,
        map: &Map,
        levels: &mut [LevelGuess],
        rooms: &[Room],
        painter: &mut Painter,
    ) -> Result<(), maps::Error> {
        let tile = self.tile_size;
        let sides = side_levels(levels, rooms);
        let goals_in = |room: &Room, has_lone_flag| RoomGoals {
            doorways: room.exits.iter().flat_map(|exit| exit.doorways.clone()).collect(),
            has_lone_flag,
        };
        let mut flags: HashMap<usize, usize> = HashMap::new();
        for (level, room) in levels.iter().zip(rooms) {
            *flags.entry(room.first).or_default() += goals_in(room, false).count_flags(level, tile);
        }
        let names: Vec<_> = levels.iter().map(|it| &it.level.name).collect();
        for ((level, room), is_side) in levels.iter_mut().zip(rooms).zip(sides) {
            let scene = scene(map, level, painter)?;
            let start = match room.part == Part::Room || is_side && !room.exits.is_empty() {
                true => ends::choose_start_of_room(level, &scene, tile),
                false => ends::choose_start(level, &scene, tile),
            };
            let is_room = room.part != Part::Whole || is_side;
            let goals = is_room.then(|| goals_in(room, flags[&room.first] == 1 && !is_side));
            self.levels.push(LevelPlan {
                name: level.level.name.clone(),
                entries: Entries::default(),
                goal: ends::choose_goal(level, &start, goals, tile),
                start,
                taken: Vec::new(),
                exits: room.exits.iter().map(|it| (names[it.to].clone(), it.neighbour)).collect(),
                part: room.part,
                is_side,
            });
        }
        Ok(())
    }

    /// A goal leads to the next level in the list, so a world's rooms stay together, from the first
    /// to those that have a goal.
    fn put_rooms_in_order(&mut self, rooms: &[Room]) {
        let mut levels: Vec<_> = self.levels.drain(..).zip(rooms).collect();
        levels.sort_by_key(|(level, room)| {
            let is_last = room.part == Part::Room && level.goal.is_some();
            (level.is_side, room.first, is_last, room.distance)
        });
        self.levels = levels.into_iter().map(|(level, _)| level).collect();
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

    pub(crate) fn has_exits(&self) -> bool {
        self.levels.iter().any(|level| !level.exits.is_empty())
    }

    /// Whether all that is played is one world of rooms, so that its goal is the game's end.
    pub(crate) fn is_one_world(&self) -> bool {
        let mut played = self.levels.iter().filter(|level| !level.is_side).map(|level| level.part);
        played.next() == Some(Part::FirstRoom) && played.all(|part| part == Part::Room)
    }

    pub(crate) fn uses(&self, role: Role) -> bool {
        let all = self.levels.iter().map(|level| &level.entries).chain([&self.shared]);
        all.flat_map(|it| it.layers.iter().chain(&it.legend)).any(|entry| entry.role == role)
    }
}

/// A level laid out by the guesses so far.
fn scene(map: &Map, level: &LevelGuess, painter: &mut Painter) -> Result<Scene, maps::Error> {
    let (mut entries, none) = (Entries::of(level), Entries::default());
    entries.mend(map, level, &none);
    map.scene(level.level, &entries.rules(&none), painter)
}

/// In a world of rooms, one that can't be walked to is a shop or a secret rather than the next level,
/// unless the map gives it a start or a goal.
fn side_levels(levels: &[LevelGuess], rooms: &[Room]) -> Vec<bool> {
    let all = || levels.iter().zip(rooms);
    let mut firsts_of_worlds = HashMap::new();
    for (level, room) in all().filter(|(_, room)| room.part == Part::FirstRoom) {
        firsts_of_worlds.entry(level.level.world()).or_insert(room.first);
    }
    let has_end = |level| ends::likeliest_start(level).is_some() || ends::has_sure_goal(level);
    let played = all().filter(|(level, _)| has_end(level)).map(|(_, room)| room.first);
    let played: HashSet<usize> = played.chain(firsts_of_worlds.values().copied()).collect();
    let is_side = |(level, room): (&LevelGuess, &Room)| {
        firsts_of_worlds.contains_key(level.level.world()) && !played.contains(&room.first)
    };
    all().map(is_side).collect()
}
