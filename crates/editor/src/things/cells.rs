//! Things in the rows, where a cell holds only one character.

use content::Meaning;
use sim::Num;
use sim::game::{Surface, Tile, TileDefinition};

use super::{Thing, ThingId, locations, moving};
use crate::grid::{Grid, find_symbol};
use crate::{Draft, Result};

/// How many cells away a thing looks for room, when the one that it is dropped on is taken.
const FURTHEST_ASIDE: i64 = 3;

/// The rows that a thing stands in.
pub(super) struct Cells<'e> {
    grid: Grid,
    thing: Thing<'e>,
    from: [usize; 2],
}

impl<'e> Cells<'e> {
    /// `None` if it is not in the rows.
    pub(super) fn around(draft: &Draft, thing: Thing<'e>) -> Result<Option<Self>> {
        let Some(from) = thing.cell() else { return Ok(None) };
        Ok(Some(Self { grid: Grid::of(draft, thing.level.index())?, thing, from }))
    }

    pub(super) fn own(&self) -> [i64; 2] {
        self.from.map(|it| it as i64)
    }

    /// The nearest cell that it can have, which may be its own unless it is being copied.
    pub(super) fn room_near(&self, wanted: [i64; 2], is_copy: bool) -> Option<[usize; 2]> {
        let aside = || -FURTHEST_ASIDE..=FURTHEST_ASIDE;
        let mut steps: Vec<_> = aside().flat_map(|y| aside().map(move |x| [x, y])).collect();
        // Among equals the highest, so that what is dropped into a floor stands on it.
        steps.sort_by_key(|[x, y]| (x * x + y * y, *y, -x));
        let mut cells =
            steps.iter().filter_map(|[x, y]| self.inside([wanted[0] + x, wanted[1] + y]));
        cells.find(|cell| self.is_free(*cell) || *cell == self.from && !is_copy)
    }

    /// The first free cell in a straight line.
    pub(super) fn room_towards(&self, [right, down]: [i64; 2]) -> Option<[usize; 2]> {
        let [column, row] = self.own();
        let line = (1..).map_while(|step| self.inside([column + step * right, row + step * down]));
        line.take_while(|cell| *cell != self.from).find(|cell| self.is_free(*cell))
    }

    pub(super) fn move_to(mut self, draft: &mut Draft, cell: [usize; 2]) -> Result<ThingId> {
        if cell == self.from {
            return Ok(self.thing.id());
        }
        let symbol = self.grid.get(self.from).to_owned();
        self.vacate();
        self.put(draft, cell, &symbol)
    }

    pub(super) fn copy_to(self, draft: &mut Draft, cell: [usize; 2]) -> Result<ThingId> {
        let symbol = self.grid.get(self.from).to_owned();
        self.put(draft, cell, &symbol)
    }

    pub(super) fn erase(mut self, draft: &mut Draft) -> Result<()> {
        self.vacate();
        self.grid.write(draft)
    }

    fn put(mut self, draft: &mut Draft, cell: [usize; 2], symbol: &str) -> Result<ThingId> {
        let (thing, level) = (self.thing, self.thing.level.index());
        let covered = self.grid.get(cell).to_owned();
        self.grid.set(cell, symbol);
        self.grid.write(draft)?;
        let before = tile_at(thing, cell);
        if is_fluid(before)
            && tile_at(Thing { edition: &draft.check_loads()?, ..thing }, cell) != before
        {
            // Water closes over a thing only where it surrounds it.
            let mut grid = Grid::of(draft, level)?;
            grid.set(cell, &covered);
            grid.write(draft)?;
            let corner = moving::corner_in(thing, cell);
            return Ok(thing.location_id(locations::add_like(draft, thing, corner)?));
        }
        Ok(ThingId::Rows { level, cell })
    }

    /// Leaves the water or the wind that had filled its cell.
    fn vacate(&mut self) {
        let under = tile_at(self.thing, self.from);
        let is_same = |symbol: &&str| is_fluid(under) && self.tile_of(symbol) == Some(under);
        let [column, row] = self.own();
        let beside = [[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]];
        let beside = beside.into_iter().filter_map(|it| Some(self.grid.get(self.inside(it)?)));
        let known = self.thing.edition.legend(self.thing.level).iter().map(|it| &*it.text);
        let fluid = beside.chain(known).find(is_same).map(str::to_owned);
        let symbol = fluid.unwrap_or_else(|| self.grid.blank().to_owned());
        self.grid.set(self.from, &symbol);
    }

    fn inside(&self, [column, row]: [i64; 2]) -> Option<[usize; 2]> {
        let ground = &self.thing.home().ground;
        let is_inside =
            (0..ground.columns.into()).contains(&column) && (0..ground.rows.into()).contains(&row);
        is_inside.then_some([column as usize, row as usize])
    }

    fn is_free(&self, cell: [usize; 2]) -> bool {
        let symbol = self.grid.get(cell);
        symbol == self.grid.blank() || self.tile_of(symbol).is_some()
    }

    /// What a character stands for, if that is air, water or wind.
    fn tile_of(&self, symbol: &str) -> Option<TileDefinition> {
        let legend = self.thing.edition.legend(self.thing.level);
        let meaning = legend[find_symbol(legend, symbol)?].meaning;
        let Meaning::Tile { kind: kind @ Tile::Empty, surface, image, .. } = meaning else {
            return None;
        };
        let tile = TileDefinition { kind, surface };
        (is_fluid(tile) || image.is_none() && surface == Surface::PLAIN).then_some(tile)
    }
}

fn tile_at(thing: Thing, [column, row]: [usize; 2]) -> TileDefinition {
    let ground = &thing.home().ground;
    let tile = ground.tiles.get(row * ground.columns as usize + column);
    let air = TileDefinition { kind: Tile::Empty, surface: Surface::PLAIN };
    tile.map_or(air, |tile| thing.edition.game[*tile])
}

fn is_fluid(TileDefinition { surface, .. }: TileDefinition) -> bool {
    surface.liquid || surface.drift != [Num::ZERO; 2]
}
