//! Moving rooms together and apart.

use serde::{Deserialize, Serialize};
use sim::Game;

use super::exits;
use super::layout::{Area, Layout, Link, RoomSide, overlap, shared, shifted, size};
use super::world_map::Seam;
use crate::{Draft, Result};

const OVERLAP: &str = "Rooms can't overlap. Put it beside the other one.";
/// No level is nearly so long, and sums of such lengths can't overflow.
const FARTHEST: i64 = 1 << 40;

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MoveRoom {
    pub level: usize,
    /// How far, in pixels of the world's map.
    pub by: [f64; 2],
    /// It snaps to a room that it comes this near to.
    pub reach: f64,
    /// All that it is joined to moves with it.
    pub with_joined: bool,
}

/// Where a move would end.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Landing {
    #[cfg_attr(feature = "typescript", ts(type = "[number, number]"))]
    pub by: [i64; 2],
    pub moved: Vec<usize>,
    pub overlaps: bool,
    /// Where they would meet the rest.
    pub seams: Vec<Seam>,
    #[serde(skip)]
    links: Vec<Link>,
}

pub fn landing(draft: &Draft, wish: MoveRoom) -> Result<Landing> {
    let edition = draft.edition()?;
    edition.level(wish.level)?;
    let (game, layout) = (&*edition.game, Layout::of(&edition.game));
    let moved = if wish.with_joined { layout.joined_to(wish.level) } else { vec![wish.level] };
    let pixels = |length: f64| (length.round() as i64).clamp(-FARTHEST, FARTHEST);
    let (by, reach) = (wish.by.map(pixels), pixels(wish.reach));
    let cell = i64::from(game.levels[wish.level].ground.cell_size);
    let others = (0..game.levels.len()).filter(|it| moved.binary_search(it).is_err());
    let is_near = |(own, other): &(usize, usize)| {
        let (own, other) = (shifted(layout.areas[*own], by), layout.areas[*other]);
        (0..2).all(|axis| shared(own, other, axis) >= -reach - cell)
    };
    let pairs = others.flat_map(|other| moved.iter().map(move |own| (*own, other)));
    let near: Vec<_> = pairs.filter(is_near).collect();
    let mut snaps = Vec::new();
    for (&(own, other), side) in near.iter().flat_map(|it| RoomSide::ALL.map(|side| (it, side))) {
        let (own, other, [across, along]) = (layout.areas[own], layout.areas[other], side.axes());
        let cells = (own[along] + by[along] - other[along] + cell / 2).div_euclid(cell);
        let area = side.beside(other, size(own), cells * cell);
        let snap = [area[0] - own[0], area[1] - own[1]];
        if (snap[across] - by[across]).abs() <= reach && shared(area, other, along) > 0 {
            snaps.push(snap);
        }
    }
    snaps.sort_by_key(|snap| ((snap[0] - by[0]).abs() + (snap[1] - by[1]).abs(), *snap));
    snaps.dedup();
    let fits = |by: &[i64; 2]| !is_crowded(&layout, &near, *by);
    Ok(land(game, &layout, &near, snaps.into_iter().find(fits).unwrap_or(by), moved))
}

/// Returns the levels that it now meets.
pub fn move_room(draft: &mut Draft, wish: MoveRoom) -> Result<Vec<usize>> {
    let edition = draft.present_edition()?;
    let landing = landing(draft, wish)?;
    if landing.by != [0, 0] {
        write(draft, &edition.game, &landing)?;
    }
    Ok(landing.links.iter().map(|link| link.to).collect())
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JoinRooms {
    pub level: usize,
    pub side: RoomSide,
    /// The one that moves there. If it is of another group, all of that comes along.
    pub other: usize,
}

pub fn join_rooms(draft: &mut Draft, JoinRooms { level, side, other }: JoinRooms) -> Result<()> {
    let edition = draft.present_edition()?;
    edition.level(level.max(other))?;
    if level == other {
        return Err("Choose another level to join it to.".into());
    }
    let (game, layout) = (&*edition.game, Layout::of(&edition.game));
    let is_apart = layout.groups[level] != layout.groups[other];
    let moved = if is_apart { layout.joined_to(other) } else { vec![other] };
    let fixed = layout.joined_to(level).into_iter().filter(|it| *it != other);
    let pairs: Vec<_> = fixed.flat_map(|it| moved.iter().map(move |own| (*own, it))).collect();
    let own = layout.areas[other];
    let by = places_along(game, &layout, level, side, size(own))
        .map(|area| [area[0] - own[0], area[1] - own[1]])
        .find(|by| !is_crowded(&layout, &pairs, *by))
        .ok_or_else(|| format!("There is no space for it at the {}.", side.key()))?;
    write(draft, game, &land(game, &layout, &pairs, by, moved))
}

/// Removes the exits between a level and all others.
pub fn part_room(draft: &mut Draft, level: usize) -> Result<()> {
    let edition = draft.present_edition()?;
    edition.level(level)?;
    exits::rewrite(draft, &edition.game, |it| it == level, &[])
}

/// Where a room of some size could lie against a side, the likeliest first: floor to floor, or
/// with their left sides in line.
pub(super) fn places_along(
    game: &Game,
    layout: &Layout,
    level: usize,
    side: RoomSide,
    size: [i64; 2],
) -> impl Iterator<Item = Area> + use<> {
    let (own, along) = (layout.areas[level], side.axes()[1]);
    let cell = i64::from(game.levels[level].ground.cell_size);
    let best = if along == 1 { own[3] - size[1] } else { 0 };
    let steps = (0..=(own[along + 2] + size[along]) / cell).flat_map(|step| [step, -step]);
    let areas = steps.map(move |step| side.beside(own, size, best + step * cell));
    areas.filter(move |area| shared(own, *area, along) > 0)
}

/// Each pair is a level that moves and one that doesn't.
fn is_crowded(layout: &Layout, pairs: &[(usize, usize)], by: [i64; 2]) -> bool {
    pairs.iter().any(|(own, other)| overlap(shifted(layout.areas[*own], by), layout.areas[*other]))
}

fn land(
    game: &Game,
    layout: &Layout,
    pairs: &[(usize, usize)],
    by: [i64; 2],
    moved: Vec<usize>,
) -> Landing {
    let (overlaps, area) = (is_crowded(layout, pairs, by), |own| shifted(layout.areas[own], by));
    let link = |&(own, other): &(usize, usize)| {
        Link::between((own, area(own)), (other, layout.areas[other]))
    };
    let links: Vec<Link> = pairs.iter().filter(|_| !overlaps).filter_map(link).collect();
    let seams = links.iter().map(|link| Seam::of(game, *link, area(link.from), false)).collect();
    Landing { by, moved, overlaps, seams, links }
}

fn write(draft: &mut Draft, game: &Game, landing: &Landing) -> Result<()> {
    if landing.overlaps {
        return Err(OVERLAP.into());
    }
    exits::rewrite(draft, game, |it| landing.moved.binary_search(&it).is_ok(), &landing.links)?;
    if landing.seams.iter().any(|seam| seam.is_blocked) {
        draft.notify(
            "They are joined, but a wall blocks the way. Erase some of it in the Level view."
                .to_owned(),
        );
    }
    draft.check_loads().map(drop)
}
