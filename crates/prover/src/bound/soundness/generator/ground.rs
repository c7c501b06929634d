//! A level's tiles, and where its things stand.

use serde_json::{Value, json};

use super::Generator;
use crate::dice::Dice;

/// The characters that stand for the objects `o0`, `o1`, and so on.
const OBJECT_MARKS: &str = "0123";

/// Those that stand for tiles with a surface.
const SURFACE_MARKS: &str = "st";

type Grid = Vec<Vec<char>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GroundPlan {
    Island,
    Hills,
    Shaft,
    Cave,
}

pub(super) fn legend(objects: &[String]) -> Value {
    OBJECT_MARKS.chars().zip(objects).map(|(mark, id)| (mark.to_string(), json!(id))).collect()
}

fn fill(grid: &mut Grid, [left, top]: [i32; 2], [width, height]: [i32; 2], mark: char) {
    for row in grid.iter_mut().take((top + height).max(0) as usize).skip(top.max(0) as usize) {
        let cells = row.iter_mut().take((left + width).max(0) as usize).skip(left.max(0) as usize);
        cells.for_each(|cell| *cell = mark);
    }
}

impl Generator {
    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.dice.below((most - least + 1) as u32) as i32
    }

    pub(super) fn level(&mut self, hero: &Value, game: &mut Value) -> Value {
        // Two marks take any kind of tile, so a new kind is drawn as soon as the format has it.
        game["legend"]["a"] = self.word("tilekind").into();
        game["legend"]["b"] = json!({"tile": self.word("tilekind")});
        let (mut grid, start) = match self.plan {
            GroundPlan::Island => self.island(hero),
            GroundPlan::Hills => self.hills(),
            GroundPlan::Shaft => self.shaft(),
            GroundPlan::Cave => self.cave(),
        };
        // These have dice of their own, so that a change to them leaves the rest of each game alone.
        let seed =
            grid.concat().iter().fold(0, |sum: u64, mark| sum.wrapping_mul(31) ^ u64::from(*mark));
        let usual_dice = std::mem::replace(&mut self.dice, Dice::new(seed));
        if self.dice.percent(15) {
            self.gentle_slopes(&mut grid, start, game);
        }
        if self.dice.percent(12) {
            self.surfaces(&mut grid, start, game);
        }
        self.dice = usual_dice;
        self.size = [grid[0].len() as u32, grid.len() as u32];
        let own = OBJECT_MARKS.chars().take(self.objects.len());
        let unplaced: Vec<char> = own.filter(|mark| !grid.concat().contains(mark)).collect();
        for mark in unplaced.into_iter().chain("F^Eo".chars()) {
            let count = if mark.is_ascii_digit() {
                self.dice.pick(&[1, 1, 1, 2])
            } else {
                self.dice.pick(&[0, 0, 0, 1])
            };
            (0..count).for_each(|_| self.scatter(&mut grid, start, mark));
        }
        if !self.dice.percent(2) {
            fill(&mut grid, start, [1, 1], '@');
        }
        let rows: Vec<String> = grid.iter().map(String::from_iter).collect();
        match self.dice.below(100) {
            0 => {
                self.files.push(("level.txt", rows.join("\n")));
                json!({"id": "here", "file": "level.txt"})
            }
            1..=2 => self.as_a_map(&grid, game),
            _ => json!({"id": "here", "rows": rows}),
        }
    }

    /// In place of steep ones, and as ramps on the ground or in the air near the start.
    fn gentle_slopes(&mut self, grid: &mut Grid, [x, y]: [i32; 2], game: &mut Value) {
        for (mark, steep, kind) in [('u', '/', "slope_up"), ('d', '\\', "slope_down")] {
            let gentle: Value =
                if self.dice.percent(70) { true.into() } else { self.word("half").into() };
            game["legend"][mark.to_string()] = json!({"tile": kind, "gentle": gentle});
            for cell in grid.iter_mut().flatten().filter(|cell| **cell == steep) {
                *cell = self.dice.pick(&[steep, mark]);
            }
            for _ in 0..self.between(0, 2) {
                let corner =
                    [x + self.between(-5, 4), y + self.dice.pick(&[-4, -2, -1, 0, 0, 0, 1])];
                fill(grid, corner, [self.dice.pick(&[1, 2, 2, 2, 4]), 1], mark);
            }
        }
    }

    /// Patches of ice, belts, wind, water and harm, mostly where the start will meet them.
    fn surfaces(&mut self, grid: &mut Grid, [x, y]: [i32; 2], game: &mut Value) {
        for mark in SURFACE_MARKS.chars().take(self.between(1, 2) as usize) {
            let is_ground = self.dice.percent(50);
            let mut tile = self.tile_surface();
            tile["tile"] = match self.dice.percent(20) {
                true => self.word("tilekind").into(),
                false => if is_ground { "solid" } else { "empty" }.into(),
            };
            game["legend"][mark.to_string()] = tile;
            let size = [self.between(1, 8), self.between(2, 8)];
            let corner = [x - self.between(-2, size[0]), y + 1 - self.between(-1, size[1])];
            let mut patched = grid.clone();
            fill(&mut patched, corner, size, mark);
            let replaced = if is_ground { '#' } else { '.' };
            let cells = grid.iter_mut().flatten().zip(patched.concat());
            cells.filter(|(cell, _)| **cell == replaced).for_each(|(cell, new)| *cell = new);
        }
    }

    fn tile_surface(&mut self) -> Value {
        let mut tile = json!({});
        for _ in 0..self.dice.pick(&[1, 1, 2]) {
            match self.dice.below(6) {
                0 => tile["grip"] = self.number(&[0.0, 0.02, 0.1, 8.0, 1000.0]),
                1 | 2 => tile["liquid"] = self.dice.percent(95).into(),
                3 => tile["damage"] = self.number(&[1.0, 40.0, 500.0]),
                _ => {
                    let speeds = [0.0, 0.0, 30.0, -30.0, 200.0, -200.0, 1500.0, -1500.0];
                    tile["drift"] = json!({"x": self.number(&speeds), "y": self.number(&speeds)});
                }
            }
        }
        tile
    }

    fn tile(&mut self) -> char {
        self.dice.pick(&['#', '#', '#', '=', 'H', '/', '\\', 'a', 'b'])
    }

    /// Mostly on the ground, and near the start, where it will be met.
    fn scatter(&mut self, grid: &mut Grid, [x, y]: [i32; 2], mark: char) {
        let reach = self.dice.pick(&[2, 4, 12]);
        for _ in 0..8 {
            let (column, mut row) =
                ((x + self.between(-reach, reach)) as usize, (y + self.between(-4, 2)) as usize);
            let is_open = |row: usize| grid.get(row).and_then(|it| it.get(column)) == Some(&'.');
            let lands = self.dice.percent(60);
            while lands && is_open(row) && is_open(row + 1) {
                row += 1;
            }
            if is_open(row) {
                grid[row][column] = mark;
                return;
            }
        }
    }

    /// A small floor in the open, so that whole arcs are tested, with a few tiles at their limits.
    fn island(&mut self, hero: &Value) -> (Grid, [i32; 2]) {
        let (columns, rows) = (self.between(20, 44), self.between(10, 15));
        let mut grid = vec![vec!['.'; columns as usize]; rows as usize];
        let (x, y, half) = (columns / 2, rows - self.between(2, 6), self.between(0, 2));
        fill(&mut grid, [x - half, y + 1], [2 * half + 1, 1], '#');
        let figure = |key: &str, usual: f64| {
            hero[key].as_f64().unwrap_or(usual * f64::from(self.tile_size) / 16.0)
        };
        let head = ((figure("jumpHeight", 56.0) + figure("height", 14.0))
            / f64::from(self.tile_size)) as i32;
        // An unusual power is most often met by the shape that it is good for.
        let jumps_off_walls = hero["actions"].to_string().contains("wall_jump");
        let shape =
            if figure("coyoteTime", 0.0) > 0.2 { 1 } else { 2 * u32::from(!jumps_off_walls) };
        for _ in 0..self.dice.pick(&[0, 1, 1, 1, 1, 2, 4]) {
            let (side, mark) = (self.dice.pick(&[-1, 1]), self.tile());
            match self.dice.pick(&[0, 1, 2, shape, shape, shape, shape]) {
                // Where a head only just reaches.
                0 => {
                    let mark = self.dice.pick(&['/', '\\', mark]);
                    fill(&mut grid, [x + self.between(-2, 2), y - head], [1, 1], mark);
                }
                // Hanging beside the edge.
                1 => {
                    let corner = [x + side * (half + self.dice.pick(&[2, 2, 2, 3])), 0];
                    fill(
                        &mut grid,
                        corner,
                        [1, y + self.between(1, 2)],
                        self.dice.pick(&['#', mark]),
                    );
                }
                _ => {
                    let corner = [x + self.between(-9, 9), y + self.between(-6, 3)];
                    fill(&mut grid, corner, [self.between(1, 4), self.between(1, 2)], mark);
                }
            }
        }
        (grid, [x, y])
    }

    /// Stretches of ground at random heights, with pits between.
    fn hills(&mut self) -> (Grid, [i32; 2]) {
        let (columns, rows) = (self.between(16, 30), self.between(8, 13));
        let mut grid = vec![vec!['.'; columns as usize]; rows as usize];
        let (mut left, mut top) = (0, rows - self.between(1, 4));
        let start = [1, top - 1];
        while left < columns {
            let width = self.between(2, 6);
            fill(&mut grid, [left, top], [width, rows], '#');
            if self.dice.percent(35) {
                let (at, mark) =
                    ([left + self.between(2, width), top - self.between(1, 3)], self.tile());
                fill(&mut grid, at, [1, self.between(1, 3)], mark);
            }
            left += width + self.dice.pick(&[0, 0, 2, 5, 7, 9]);
            top = (top + self.between(-5, 3)).clamp(2, rows - 1);
        }
        (grid, start)
    }

    /// A narrow way, down or along, in which things follow each other closely.
    fn shaft(&mut self) -> (Grid, [i32; 2]) {
        let mut way = vec!['.'; self.between(1, 3) as usize];
        for mark in OBJECT_MARKS.chars().take(self.objects.len()).chain(['o']) {
            way.extend(std::iter::repeat_n(mark, self.dice.pick(&[1, 1, 1, 1, 6])));
            way.extend(std::iter::repeat_n('.', self.dice.pick(&[0, 0, 0, 1])));
        }
        way.push('F');
        if self.dice.percent(50) {
            way.extend(['#']);
            return (way.iter().map(|mark| vec!['#', *mark, '#']).collect(), [1, 0]);
        }
        way.extend(['.'; 8]);
        let wall = vec!['#'; way.len()];
        (vec![wall.clone(), way, wall], [0, 1])
    }

    /// Rock with rooms and crawlways cut out of it, some of them sealed.
    fn cave(&mut self) -> (Grid, [i32; 2]) {
        let (columns, rows) = (self.between(10, 20), self.between(7, 12));
        let mut grid = vec![vec!['#'; columns as usize]; rows as usize];
        let start = [self.between(1, columns - 2), self.between(1, rows - 2)];
        let mut at = start;
        for _ in 0..self.between(4, 12) {
            let size = [self.between(1, 5), self.between(1, 4)];
            let corner = [0, 1].map(|axis| at[axis] - self.between(0, size[axis] - 1));
            fill(&mut grid, corner, size, '.');
            at = [0, 1].map(|axis| corner[axis] + self.between(-1, size[axis]));
        }
        for _ in 0..self.between(0, 8) {
            let (at, mark) =
                ([start[0] + self.between(-4, 4), start[1] + self.between(-3, 3)], self.tile());
            fill(&mut grid, at, [1, 1], mark);
        }
        (grid, start)
    }

    /// The same level as an LDtk project, whose cells need not be of the game's tile size.
    fn as_a_map(&mut self, grid: &Grid, game: &mut Value) -> Value {
        let (cell, [columns, rows]) = (self.dice.pick(&[8, 16, 20]), self.size);
        let mut kinds = json!({"#": "solid", "=": "one_way", "H": "ladder", "/": "slope_up", "\\": "slope_down",
            "@": "hero", "E": "walker", "o": "coin", "^": "spikes", "F": "goal"});
        for (mark, meaning) in game["legend"].as_object().unwrap() {
            kinds[mark] = meaning.clone();
        }
        let (mut layers, mut values) = (json!({}), Vec::new());
        for mark in grid.concat() {
            let kind = kinds.get(mark.to_string());
            values.push(kind.map_or(0, |_| u32::from(mark)));
            kind.inspect(|kind| layers[format!("Ground:{}", u32::from(mark))] = (*kind).clone());
        }
        let ground = json!({"__identifier": "Ground", "__type": "IntGrid", "__cWid": columns, "__cHei": rows,
            "__gridSize": cell, "intGridCsv": values});
        let level = json!({"identifier": "One", "pxWid": columns * cell, "pxHei": rows * cell, "layerInstances": [ground]});
        let project =
            json!({"jsonVersion": "1.5.3", "defaultGridSize": cell, "defs": {}, "levels": [level]});
        self.files.push(("world.ldtk", project.to_string()));
        let mut level = json!({"id": "here", "map": "world.ldtk", "mapLevel": "One"});
        let owner = if columns % 2 == 0 { game } else { &mut level };
        owner["layers"] = layers;
        level
    }
}
