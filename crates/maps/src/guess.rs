//! Guesses for a map that was not drawn for this engine: its ground, its start and its goal.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::geometry::Area;
use crate::model::{CellSource, Cells, Content, Level, Object, Shape};
use crate::names::has_word;
use crate::rules::{Kind, Rules, SOLID_NAMES};
use crate::scene::Scene;

/// Words that make a spawn or a start somebody else's.
const OTHERS: [&str; 13] = [
    "enemy", "monster", "mob", "boss", "npc", "item", "coin", "bullet", "death", "kill",
    "particle", "pickup", "camera",
];
/// Words that make an object less likely to be the very spot.
const NEARBY: [&str; 7] = ["zone", "trigger", "path", "platform", "button", "sign", "text"];

/// An object that seems to mark the start or the goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mark {
    /// Its class or its name, whichever says so.
    pub label: String,
    pub area: Area,
    /// How many objects of the level have that label.
    pub count: usize,
    /// Whether it is a tile object, whose size a game object takes.
    pub has_own_size: bool,
    /// 0 is the surest.
    pub doubt: usize,
}

impl Level {
    fn objects(&self) -> impl Iterator<Item = (&Object, Area)> {
        self.layers.iter().flat_map(move |layer| {
            let objects = if let Content::Objects(all) = &layer.content { &all[..] } else { &[] };
            objects.iter().map(move |object| {
                let area = object.bounds().moved(layer.offset).rounded();
                (object, Area { x: area.x - self.bounds.x, y: area.y - self.bounds.y, ..area })
            })
        })
    }

    /// The objects whose label has one of the `words`, which are in order of sureness.
    fn marks(&self, words: &[&[&str]], not: &[&str], rules: &Rules, id: &str) -> Vec<Mark> {
        let mut marks: BTreeMap<&str, Mark> = BTreeMap::new();
        for (object, area) in self.objects() {
            let known = rules.by_own_name(object).map(|role| rules.name_of(role));
            for label in [&object.class, &object.name] {
                let doubt = match known {
                    Some(known) => (known == id && rules.named(label).is_some()).then_some(0),
                    None if has_word(label, not) => None,
                    None => {
                        let least = if has_word(label, &NEARBY) { words.len() + 1 } else { 1 };
                        words.iter().position(|words| has_word(label, words)).map(|it| it + least)
                    }
                };
                let Some(doubt) = doubt else { continue };
                let has_own_size = object.shape == Shape::Tile;
                let first = Mark { label: label.clone(), area, count: 0, has_own_size, doubt };
                let mark = marks.entry(label).or_insert(first);
                mark.count += 1;
                if area.x < mark.area.x {
                    mark.area = area;
                }
                break;
            }
        }
        marks.into_values().collect()
    }

    /// The object at which the hero seems to start.
    pub fn start_mark(&self, rules: &Rules) -> Option<Mark> {
        let not = [&OTHERS[..], &["exit", "goal", "end", "finish"]].concat();
        let words: [&[&str]; 3] = [&["player", "hero"], &["start"], &["spawn"]];
        let marks = self.marks(&words, &not, rules, "hero").into_iter();
        marks.min_by_key(|mark| (mark.doubt, mark.count, mark.area.x))
    }

    pub fn goal_marks(&self, rules: &Rules) -> Vec<Mark> {
        let not = ["player", "hero", "start", "spawn", "checkpoint", "sign", "text"];
        self.marks(&[&["exit", "flag", "goal", "finish"]], &not, rules, "goal")
    }
}

impl Level {
    /// The layer that is most like ground, for a level in which nothing is solid.
    pub fn likely_ground(&self) -> Option<&str> {
        let hints =
            [&SOLID_NAMES[..], &["block", "floor", "collider", "main", "world", "land"]].concat();
        let scenery = ["background", "bg", "back", "sky", "decor", "decoration", "deco", "shadow"];
        let ranked = self.layers.iter().filter_map(|layer| {
            let is_hinted = has_word(&layer.name, &hints);
            let (source, floors) = match &layer.content {
                Content::Cells(cells) if cells.source != CellSource::OverValues => {
                    (cells.source, floors(cells, self.bounds.y))
                }
                Content::Objects(all) if is_hinted => (CellSource::Painted, all.len()),
                _ => return None,
            };
            let is_near = layer.parallax.x == 1.0 && !has_word(&layer.name, &scenery);
            let rank = (
                source != CellSource::Rules,
                is_near,
                is_hinted,
                source == CellSource::Values,
                floors,
            );
            (floors > 0).then_some((rank, layer.name.as_str()))
        });
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, name)| name)
    }
}

/// How many cells have room above them.
fn floors(layer: &Cells, top: i32) -> usize {
    let filled: FxHashSet<_> = layer.cells.iter().map(|cell| (cell.x, cell.y)).collect();
    filled.iter().filter(|&&(x, y)| y > top && !filled.contains(&(x, y - layer.size[1]))).count()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Open,
    /// Open, but with an object in it.
    Taken,
    Ledge,
    Wall,
}

impl Scene {
    pub fn has_ground(&self) -> bool {
        let is_ground = |kind: &Kind| !matches!(kind, Kind::Empty | Kind::Ladder);
        !self.ground.blocks.is_empty() || self.ground.cells.iter().any(is_ground)
    }

    /// The box, `side` pixels each way, on the leftmost floor of the largest open space.
    pub fn leftmost_floor(&self, side: i32) -> Option<Area> {
        let ground = &self.ground;
        let spots = self.spots();
        let spot = |column, row| ground.index(column, row).map(|index| spots[index]);
        let across = (side + ground.cell - 1) / ground.cell;
        let is_floor = |column: i32, row: i32| {
            let is_clear = |x, y| spot(x, y).map_or(y < 0, |spot| spot == Spot::Open);
            (column..column + across).all(|x| {
                matches!(spot(x, row + 1), Some(Spot::Wall | Spot::Ledge))
                    && (row + 1 - across..=row).all(|y| is_clear(x, y))
            })
        };
        let mut seen: Vec<bool> = spots.iter().map(|spot| *spot == Spot::Wall).collect();
        let mut spaces = Vec::new();
        for first in 0..seen.len() as i32 {
            let mut waiting = vec![];
            let (mut size, mut floor) = (0, None);
            let mut next = Some((first % ground.columns, first / ground.columns));
            while let Some((column, row)) = next {
                if let Some(index) = ground.index(column, row).filter(|index| !seen[*index]) {
                    seen[index] = true;
                    size += 1;
                    let here = (Reverse(column), row);
                    if floor.is_none_or(|best| here > best) && is_floor(column, row) {
                        floor = Some(here);
                    }
                    waiting.extend([
                        (column, row - 1),
                        (column, row + 1),
                        (column - 1, row),
                        (column + 1, row),
                    ]);
                }
                next = waiting.pop();
            }
            spaces.extend(floor.map(|floor| (size, floor)));
        }
        let (_, (Reverse(column), row)) = spaces.into_iter().max()?;
        Some(Area {
            x: column * ground.cell,
            y: (row + 1) * ground.cell - side,
            width: side,
            height: side,
        })
    }

    fn spots(&self) -> Vec<Spot> {
        let ground = &self.ground;
        let spot_of = |kind: Kind| match kind {
            Kind::Empty | Kind::Ladder => Spot::Open,
            Kind::OneWay => Spot::Ledge,
            _ => Spot::Wall,
        };
        let mut spots: Vec<Spot> = ground.cells.iter().map(|kind| spot_of(*kind)).collect();
        let things = self.things.iter().map(|thing| (thing.area, Spot::Taken));
        for (area, spot) in
            things.chain(ground.blocks.iter().map(|(area, kind)| (*area, spot_of(*kind))))
        {
            for row in ground.touched(area.y, area.bottom(), ground.rows) {
                let columns = ground.touched(area.x, area.right(), ground.columns);
                for index in columns.filter_map(|column| ground.index(column, row)) {
                    if spots[index] != Spot::Wall {
                        spots[index] = spot;
                    }
                }
            }
        }
        spots
    }
}
