//! What the studio's map of the world shows. Lengths are in the levels' pixels.

use serde::Serialize;
use sim::Game;

use super::doors::doors;
use super::layout::{Area, Layout, Link};
use super::opening::is_blocked;
use crate::{Draft, Result};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WorldMap {
    /// In the order of the list.
    pub rooms: Vec<Room>,
    pub seams: Vec<Seam>,
    pub arrows: Vec<Arrow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Room {
    /// Left, top, width and height.
    pub area: [f64; 4],
    /// The same for all that exits join.
    pub group: usize,
    pub is_side: bool,
}

/// A stretch along which two rooms are joined.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Seam {
    pub from: usize,
    pub side: super::RoomSide,
    pub to: usize,
    pub ends: [[f64; 2]; 2],
    /// There is a wall all along it, on one side or the other.
    pub is_blocked: bool,
    pub is_one_way: bool,
}

/// A door, or an exit to a room that doesn't lie where it leads.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub ends: [[f64; 2]; 2],
}

impl Seam {
    /// `own` is where the level lies that has the exit.
    pub(super) fn of(game: &Game, link: Link, own: Area, is_one_way: bool) -> Self {
        let (Link { from, side, to, offset }, [across, along]) = (link, link.side.axes());
        let other = game.levels[to].ground.size();
        let length = [other.width, other.height][along].round();
        let stretch = [offset.max(0), (offset + length).min(own[along + 2])];
        let ends = stretch.map(|end| {
            let mut point = [own[0], own[1]];
            point[across] += if side.is_far() { own[across + 2] } else { 0 };
            point[along] += end;
            point.map(|it| it as f64)
        });
        Self { from, side, to, ends, is_blocked: is_blocked(game, link, stretch), is_one_way }
    }
}

pub fn world_map(draft: &Draft, (): ()) -> Result<WorldMap> {
    let edition = draft.edition()?;
    let (game, Layout { areas, groups }) = (&*edition.game, Layout::of(&edition.game));
    let (mut seams, mut arrows) = (Vec::new(), doors(game, &areas));
    for link in (0..areas.len()).flat_map(|level| Link::all_of(game, level)) {
        let Link { from, to, .. } = link;
        let is_one_way = !Link::all_of(game, to).any(|it| it == link.back());
        if Link::between((from, areas[from]), (to, areas[to])) != Some(link) {
            let middle = |link: Link| {
                let [one, other] = Seam::of(game, link, areas[link.from], true).ends;
                [0, 1].map(|axis| one[axis].midpoint(other[axis]))
            };
            arrows.push(Arrow { from, to, ends: [middle(link), middle(link.back())] });
        } else if is_one_way || from < to {
            seams.push(Seam::of(game, link, areas[from], is_one_way));
        }
    }
    let room = |((area, group), level): ((Area, usize), &sim::game::Level)| Room {
        area: area.map(|it| it as f64),
        group,
        is_side: level.is_side,
    };
    let rooms = areas.into_iter().zip(groups).zip(&game.levels).map(room).collect();
    Ok(WorldMap { rooms, seams, arrows })
}
