//! Moving a thing, on the grid or off it.

use serde::Deserialize;
use sim::Num;
use sim::game::Placement;

use super::cells::Cells;
use super::locations::Location;
use super::{Thing, ThingId, area_of, length, pixels};
use crate::{Draft, Edition, Result};

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MoveThing {
    pub thing: ThingId,
    /// In pixels.
    pub by: [f64; 2],
    /// Without this it goes to the nearest pixel, and a thing in the rows leaves them.
    pub snaps: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NudgeThing {
    pub thing: ThingId,
    /// -1, 0 or 1 for each axis.
    pub way: [i8; 2],
    /// It goes a cell, and otherwise a pixel.
    pub snaps: bool,
}

/// Where [`move_thing`] would put it.
pub fn landing(draft: &Draft, wish: MoveThing) -> Result<Placement> {
    let edition = draft.edition()?;
    let thing = Thing::to_change(&edition, &wish.thing)?;
    let [x, y] = match cells_for(draft, thing, wish.snaps)? {
        Some(cells) => corner_in(thing, wanted_cell(&cells, thing, wish.by)?),
        None => wanted_corner(thing, &wish),
    };
    Ok(Placement { x, y, ..thing.placement().clone() })
}

pub fn move_thing(draft: &mut Draft, wish: MoveThing) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &wish.thing)?;
    match cells_for(draft, thing, wish.snaps)? {
        Some(cells) => {
            let cell = wanted_cell(&cells, thing, wish.by)?;
            cells.move_to(draft, cell)
        }
        None => put_at(draft, thing, wanted_corner(thing, &wish)),
    }
}

/// A thing in the rows steps over whatever is in its way.
pub fn nudge(draft: &mut Draft, NudgeThing { thing, way, snaps }: NudgeThing) -> Result<ThingId> {
    let edition = draft.present_edition()?;
    let thing = Thing::to_change(&edition, &thing)?;
    let way = way.map(|it| i64::from(it.signum()));
    if let Some(cells) = cells_for(draft, thing, snaps)? {
        return cells.room_towards(way).map_or(Ok(thing.id()), |cell| cells.move_to(draft, cell));
    }
    let step = if snaps { thing.home().ground.cell_size.into() } else { 1 };
    let [x, y] = way.map(|it| Num::whole(it * step));
    let Placement { x: left, y: top, .. } = *thing.placement();
    put_at(draft, thing, kept_inside(thing, [left + x, top + y]))
}

/// Where the legend would put its object.
pub(super) fn corner_in(thing: Thing, cell: [usize; 2]) -> [Num; 2] {
    let Placement { object, size, .. } = *thing.placement();
    let outline = &thing.edition.outline.objects[object.index()];
    outline.corner_in_cell(size, cell.map(|it| it as i64), thing.home().ground.cell_size)
}

/// The nearest corner at which it stands as it would in the rows, or lines up with them if it is wide.
pub(super) fn snapped(edition: &Edition, placement: &Placement, cell_size: u32) -> [Num; 2] {
    let outline = &edition.outline.objects[placement.object.index()];
    let [mut left, top] = outline.corner_in_cell(placement.size, [0, 0], cell_size).map(pixels);
    let ([x, y, width, _], side) = (area_of(placement), f64::from(cell_size));
    if width >= 2.0 * side {
        left = 0.0;
    }
    [(x, left), (y, top)].map(|(at, first)| length(first + ((at - first) / side).round() * side))
}

/// Some of it stays in its level, where it can be seen. It may stay as far out as it already is.
pub(super) fn kept_inside(thing: Thing, [x, y]: [Num; 2]) -> [Num; 2] {
    let (placement, level) = (thing.placement(), thing.home().ground.size());
    let kept = |to: Num, from: Num, side: Num, room: Num| {
        let cell = Num::whole(thing.home().ground.cell_size.into());
        let inside = side.min(cell);
        to.max((inside - side).min(from)).min((room - inside).max(from))
    };
    [
        kept(x, placement.x, placement.size.width, level.width),
        kept(y, placement.y, placement.size.height, level.height),
    ]
}

fn cells_for<'e>(draft: &Draft, thing: Thing<'e>, snaps: bool) -> Result<Option<Cells<'e>>> {
    if snaps { Cells::around(draft, thing) } else { Ok(None) }
}

fn wanted_cell(cells: &Cells, thing: Thing, by: [f64; 2]) -> Result<[usize; 2]> {
    let ground = &thing.home().ground;
    let wanted = [(0, ground.columns), (1, ground.rows)].map(|(axis, count)| {
        let steps = (by[axis] / f64::from(ground.cell_size)).round() as i64;
        cells.own()[axis].saturating_add(steps).clamp(0, i64::from(count) - 1)
    });
    let refusal = "There is no empty cell there. Turn off Snap to grid to put it anywhere.";
    cells.room_near(wanted, false).ok_or_else(|| refusal.into())
}

fn wanted_corner(thing: Thing, wish: &MoveThing) -> [Num; 2] {
    let [left, top, ..] = thing.area();
    let [x, y] = [left + wish.by[0].round(), top + wish.by[1].round()].map(length);
    let [x, y] = kept_inside(thing, [x, y]);
    if !wish.snaps {
        return [x, y];
    }
    let placement = Placement { x, y, ..thing.placement().clone() };
    snapped(thing.edition, &placement, thing.home().ground.cell_size)
}

fn put_at(draft: &mut Draft, thing: Thing, corner: [Num; 2]) -> Result<ThingId> {
    if corner == [thing.placement().x, thing.placement().y] {
        return Ok(thing.id());
    }
    let location = Location::made_of(draft, thing)?;
    location.set_corner(draft, thing, corner)?;
    Ok(location.id())
}
