//! The guesses that turn a map into a game.

use std::collections::BTreeSet;

use maps::{Area, Kind, Level, Map, Mark, Painter, Reading, Role, Rules, Warnings};

const BUILT_INS: [&str; 6] = ["hero", "goal", "walker", "coin", "spikes", "shot"];
/// The largest that a game may have.
const MAX_TILE_SIZE: i32 = 1024;
const HERO: Role = Role::Object(0);
const GOAL: Role = Role::Object(1);

pub(super) struct Plan {
    pub(super) tile_size: i32,
    /// How many times larger than usual the hero is taken to be.
    pub(super) scale: f64,
    /// In the order played.
    pub(super) levels: Vec<LevelPlan>,
    pub(super) warnings: Warnings,
    /// For the names of roles.
    pub(super) rules: Rules,
}

pub(super) struct LevelPlan {
    pub(super) name: String,
    pub(super) readings: Vec<Reading>,
    /// The layer that is taken to be ground only because nothing else is.
    pub(super) likely_ground: Option<String>,
    pub(super) legend: Vec<(String, Role)>,
    pub(super) unknown_classes: BTreeSet<String>,
    pub(super) start: Start,
    pub(super) has_goal: bool,
}

pub(super) enum Start {
    /// The map places the hero, so moving it in the editor moves the start.
    Placed(Option<Mark>),
    /// At the first of several objects that are alike.
    AtMark(Mark),
    OnFloor(Area),
    InTheAir,
}

fn rules(layers: &[(String, Role)], legend: &[(String, Role)]) -> Rules {
    Rules::new(BUILT_INS.map(str::to_owned).into(), layers, legend)
}

impl Plan {
    pub(super) fn new(map: &Map) -> Result<Self, maps::Error> {
        let plain = rules(&[], &[]);
        let mut marked: Vec<_> = map.levels.iter().map(|it| (it, it.start_mark(&plain))).collect();
        let doubt = |place: &usize| marked[*place].1.as_ref().map_or(usize::MAX, |mark| mark.doubt);
        let first = (0..marked.len()).min_by_key(doubt).unwrap_or(0);
        marked[..=first].rotate_right(1);
        let tile_size = marked[0].0.tile_size()[1].min(MAX_TILE_SIZE);
        let sized_hero =
            marked[0].1.as_ref().filter(|it| it.has_own_size && (it.count == 1 || it.doubt == 0));
        let tiles_tall =
            sized_hero.map_or(0.0, |it| f64::from(it.area.height) / f64::from(tile_size));
        let scale = (tiles_tall / 2.0).clamp(1.0, f64::from(MAX_TILE_SIZE) / f64::from(tile_size));
        let mut plan = Self {
            tile_size,
            scale,
            levels: Vec::new(),
            warnings: Warnings::default(),
            rules: plain,
        };
        let mut painter = Painter::default();
        for (level, mark) in marked {
            plan.add(map, level, mark, &mut painter)?;
        }
        Ok(plan)
    }

    fn add(
        &mut self,
        map: &Map,
        level: &Level,
        mark: Option<Mark>,
        painter: &mut Painter,
    ) -> Result<(), maps::Error> {
        let goals = level.goal_marks(&self.rules).into_iter().filter(|goal| goal.doubt > 0);
        let hero = mark.iter().filter(|hero| hero.doubt > 0 && hero.count == 1);
        let legend: Vec<_> = hero
            .map(|it| (it.label.clone(), HERO))
            .chain(goals.map(|it| (it.label, GOAL)))
            .collect();
        let mut scene = map.scene(level, &rules(&[], &legend), painter)?;
        let likely_ground = (!scene.has_ground()).then(|| level.likely_ground()).flatten();
        if let Some(layer) = likely_ground {
            // The values of an IntGrid that mean something else keep their meaning.
            let is_value =
                |it: &&Reading| it.name.strip_prefix(layer).is_some_and(|it| it.starts_with(':'));
            let is_unused = |it: &&Reading| {
                it.summary == Some(Role::Tile(Kind::Empty))
                    && !it.name.to_lowercase().ends_with(":water")
            };
            let mut names: Vec<_> = scene
                .readings
                .iter()
                .filter(is_value)
                .filter(is_unused)
                .map(|it| it.name.clone())
                .collect();
            if !scene.readings.iter().any(|it| is_value(&it)) {
                names.push(layer.to_owned());
            }
            let layers: Vec<_> =
                names.into_iter().map(|name| (name, Role::Tile(Kind::Solid))).collect();
            scene = map.scene(level, &rules(&layers, &legend), painter)?;
        }
        self.warnings.extend(&scene.warnings);
        let has = |role| scene.things.iter().any(|thing| Role::Object(thing.object) == role);
        let start = match mark {
            mark if has(HERO) => Start::Placed(mark),
            Some(mark) => Start::AtMark(mark),
            None => scene.leftmost_floor(self.tile_size).map_or(Start::InTheAir, Start::OnFloor),
        };
        self.levels.push(LevelPlan {
            name: level.name.clone(),
            likely_ground: likely_ground.map(str::to_owned),
            legend,
            start,
            has_goal: has(GOAL),
            readings: scene.readings,
            unknown_classes: scene.unknown_classes,
        });
        Ok(())
    }

    /// Such as "40 solid, 2 scenery".
    pub(super) fn describe(&self, reading: &Reading) -> String {
        let part = |(role, count): (&Role, &usize)| match role {
            Role::Tile(Kind::Empty) => format!("{count} scenery"),
            _ => format!("{count} {}", self.rules.name_of(*role)),
        };
        reading.roles.iter().rev().map(part).collect::<Vec<_>>().join(", ")
    }
}

/// Readings of one name as one, since `layers` can't tell them apart.
pub(super) fn merged<'a>(readings: impl Iterator<Item = &'a Reading>) -> Vec<Reading> {
    let mut all: Vec<Reading> = Vec::new();
    let mut places = std::collections::HashMap::new();
    for reading in readings {
        let place = *places.entry(&reading.name).or_insert(all.len());
        let Some(known) = all.get_mut(place) else {
            all.push(reading.clone());
            continue;
        };
        known.summary = known.summary.filter(|_| known.summary == reading.summary);
        reading
            .roles
            .iter()
            .for_each(|(role, count)| *known.roles.entry(*role).or_default() += count);
    }
    all
}
