//! How a tile looks: its own image, or built-in art that shows what it does.

use sim::Num;
use sim::game::{
    Animation, Facing, Frame, Gentle, Ground, Layer, LayerArt, Picture, SpriteId, Surface, Tile,
    TileDefinition, TileTraits,
};

use super::autotile::Neighbour;
use super::pixels::Palette;
use super::still;
use super::tile_layers::{Depth, TileStyle};
use crate::keys::tiles::LAYOUTS;
use crate::read::Reader;
use crate::read::fields::Fields;
use crate::read::legend::TileEntry;

/// A picture that is made from another, once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Variation {
    Recoloured(&'static str, Material),
    Half { whole: SpriteId, is_right: bool },
    Moving(&'static str, Motion),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Material {
    Ice,
    Tar,
    Embers,
    Steel,
    Lava,
}

impl Material {
    fn of(surface: Surface) -> Option<Self> {
        match () {
            // The harm is the liquid's, which is drawn apart from the tile.
            _ if surface.damage > Num::ZERO && !surface.liquid => Some(Self::Embers),
            _ if surface.drift != [Num::ZERO; 2] => Some(Self::Steel),
            _ if surface.grip < Num::ONE => Some(Self::Ice),
            _ if surface.grip > Num::ONE => Some(Self::Tar),
            _ => None,
        }
    }

    /// For the characters of stone: its body, cracks and glints, and its top from light to dark.
    fn palette(self) -> Palette {
        let colours: [u32; 6] = match self {
            Self::Ice => [0x8fd8f5ff, 0x6cbbe8ff, 0xd2f5ffff, 0xffffffff, 0xe2f9ffff, 0xb4e9fcff],
            Self::Tar => [0x43304fff, 0x2c2038ff, 0x5c4470ff, 0xb58ad8ff, 0x7f55a8ff, 0x5c3a80ff],
            Self::Embers => {
                [0x4a2028ff, 0xff5a1cff, 0x702c30ff, 0xffe060ff, 0xff7a24ff, 0xd0301cff]
            }
            Self::Steel => [0x434a68ff, 0x2c3048ff, 0x6b7594ff, 0xffd83dff, 0xe09b1aff, 0x1d1830ff],
            Self::Lava => [0xe0391cd8, 0xff7a24e0, 0xffe060f0, 0, 0, 0],
        };
        // Ledges and ladders are of wood, which has letters.
        let wood =
            [('t', 3), ('c', 3), ('n', 4), ('N', 5), ('u', 1)].map(|(it, at)| (it, colours[at]));
        ('1'..).zip(colours).chain(wood).map(|(it, colour)| (it, colour.to_be_bytes())).collect()
    }
}

/// How a picture that is drawn for going right is turned, and how fast it slides.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Motion {
    is_upright: bool,
    is_backward: bool,
    millis_a_pixel: u32,
}

/// Whether a tile is something to be in: a liquid, or a wind.
pub(crate) fn is_fluid(tile: TileDefinition) -> bool {
    tile.surface.liquid && tile.kind != Tile::Solid || is_wind(tile)
}

fn is_wind(TileDefinition { kind, surface }: TileDefinition) -> bool {
    surface.drift != [Num::ZERO; 2] && matches!(kind, Tile::Empty | Tile::Ladder)
}

pub(crate) fn cell_layer(cells: Vec<u16>, sprites: Vec<SpriteId>) -> Layer {
    Layer {
        parallax: [Num::ONE; 2],
        opacity: u8::MAX,
        in_front: false,
        see_through: false,
        repeats: [false; 2],
        art: LayerArt::Cells { cells, sprites },
    }
}

/// The built-in pictures of a shape, in earth and in stone.
fn names_of(kind: Tile) -> Option<[&'static str; 2]> {
    Some(match kind {
        Tile::Empty => return None,
        Tile::Solid => ["solid", "stone"],
        Tile::OneWay => ["one_way"; 2],
        Tile::Ladder => ["ladder"; 2],
        Tile::SlopeUp => ["slope_up", "stone_up"],
        Tile::SlopeDown => ["slope_down", "stone_down"],
        Tile::GentleUpLow | Tile::GentleUpHigh => ["gentle_up", "stone_gentle_up"],
        Tile::GentleDownHigh | Tile::GentleDownLow => ["gentle_down", "stone_gentle_down"],
    })
}

impl Reader<'_> {
    /// `base`, with each of these keys that is written in its place.
    pub(crate) fn tile_style(&mut self, fields: &Fields, base: TileStyle) -> TileStyle {
        let layout = self.optional_word(fields, "layout", &LAYOUTS);
        let autotile = match (fields.get("autotile"), fields.get("layout")) {
            (Some(sheet), _) => self.autotile(sheet, layout),
            (None, Some(layout)) if !fields.is_flawed => {
                self.report.error(layout.span(), "a \"layout\" needs an \"autotile\" beside it");
                None
            }
            (None, _) => base.autotile,
        };
        let depth = match ["front", "seeThrough"].map(|name| self.boolean(fields.get(name)?)) {
            [_, Some(true)] => Depth::SeeThrough,
            [Some(false), _] => Depth::Behind,
            [Some(true), _] if base.depth == Depth::Behind => Depth::Front,
            [_, Some(false)] if base.depth == Depth::SeeThrough => Depth::Front,
            _ => base.depth,
        };
        TileStyle { autotile, depth }
    }

    /// With no art of its own, plain ground joins, and so does a false wall that is to pass for it.
    pub(crate) fn style_of(&mut self, tile: TileEntry, kind: Tile) -> TileStyle {
        let TileEntry { image, top, surface, style, .. } = tile;
        let is_false_wall = kind == Tile::Empty && style.depth != Depth::Behind;
        let is_plain = image.or(top).is_none() && surface == Surface::PLAIN;
        let autotile = match style.autotile {
            None if is_plain && (kind == Tile::Solid || is_false_wall) => self.built_in_ground(),
            // A sheet has no slanting pieces.
            Some(_) if kind.traits().contains(TileTraits::SLOPE) => None,
            given => given,
        };
        TileStyle { autotile, ..style }
    }

    /// What a tile of some kind shows as a rule, and under open sky. Fluids are drawn apart.
    pub(crate) fn tile_art(&mut self, tile: TileEntry, kind: Tile) -> [Option<SpriteId>; 2] {
        if let Some(autotile) = self.style_of(tile, kind).autotile {
            let alike = |_| Neighbour::Cell { autotile: Some(autotile), kind, is_liquid: false };
            return [Some(self.joined_piece(autotile, kind, alike)); 2];
        }
        let [mut image, mut top] = [tile.image, tile.top];
        if let Some(gentle) = kind.gentle().filter(|_| tile.gentle == Some(maps::Half::Either)) {
            [image, top] = [image, top].map(|whole| Some(self.half_of(whole?, gentle)));
        }
        let [usual, open] = match image {
            Some(_) => [image; 2],
            None => self.built_in_tile(TileDefinition { kind, surface: tile.surface }),
        };
        [usual, top.or(open)]
    }

    fn built_in_tile(&mut self, tile: TileDefinition) -> [Option<SpriteId>; 2] {
        let TileDefinition { kind, surface } = tile;
        let material = Material::of(surface).filter(|it| *it != Material::Steel || !is_wind(tile));
        let Some(names) = names_of(kind) else {
            let is_thorny = material == Some(Material::Embers);
            return [is_thorny.then(|| self.default_sprite("thorns", false)).flatten(); 2];
        };
        let runs_sideways = material == Some(Material::Steel) && surface.drift[0] != Num::ZERO;
        if runs_sideways && kind.traits().contains(TileTraits::FLOOR) {
            let name = if kind == Tile::Solid { "belt" } else { "thin_belt" };
            return [self.moving(name, [surface.drift[0], Num::ZERO]); 2];
        }
        let mut made = |[earth, stone]: [&'static str; 2]| match material {
            Some(material) => self.made_of(stone, material),
            None => self.default_sprite(earth, false),
        };
        if kind == Tile::Solid {
            let top = made(["solid_top", "stone_top"]);
            return [made(names), top];
        }
        let whole = made(names);
        [kind.gentle().map_or(whole, |gentle| Some(self.half_of(whole?, gentle))); 2]
    }

    /// Liquid, and over it the streaks of wind and currents, in the cells that lack art.
    pub(crate) fn fluid_layers(&mut self, ground: &Ground, lacks_art: &[bool]) -> Vec<Layer> {
        let streaks = self.layer_of(ground, lacks_art, |reader, tile, _| {
            is_wind(tile).then(|| reader.moving("wind", tile.surface.drift))?
        });
        let liquid = self.layer_of(ground, lacks_art, |reader, tile, is_covered| {
            let name = if is_covered { "liquid" } else { "liquid_top" };
            match tile.surface {
                _ if !tile.surface.liquid || tile.kind == Tile::Solid => None,
                Surface { damage: Num::ZERO, .. } => reader.default_sprite(name, false),
                _ => reader.made_of(name, Material::Lava),
            }
        });
        liquid.into_iter().chain(streaks).collect()
    }

    /// `art` is also told whether a cell is under a wall or a liquid. `None` if it shows nothing.
    fn layer_of(
        &mut self,
        ground: &Ground,
        lacks_art: &[bool],
        art: impl Fn(&mut Self, TileDefinition, bool) -> Option<SpriteId>,
    ) -> Option<Layer> {
        let (mut cells, mut sprites) = (vec![0; ground.tiles.len()], Vec::new());
        let mut numbers = vec![[None; 2]; self.game.tiles.len()];
        for (at, id) in ground.tiles.iter().enumerate() {
            if id.is_plain() || !lacks_art[at] {
                continue;
            }
            let above =
                at.checked_sub(ground.columns as usize).map(|it| self.game[ground.tiles[it]]);
            let is_covered = above
                .is_some_and(|it| it.surface.liquid || it.kind.traits().contains(TileTraits::WALL));
            let number = &mut numbers[usize::from(id.0)][usize::from(is_covered)];
            cells[at] = *number.get_or_insert_with(|| {
                let tile = self.game[*id];
                art(self, tile, is_covered).map_or(0, |sprite| {
                    sprites.push(sprite);
                    sprites.len() as u16
                })
            });
        }
        (!sprites.is_empty()).then(|| cell_layer(cells, sprites))
    }

    fn variation(
        &mut self,
        variation: Variation,
        make: impl FnOnce(&mut Self) -> Option<SpriteId>,
    ) -> Option<SpriteId> {
        let sprite = self.art.tiles.get(&variation).copied().or_else(|| make(self))?;
        self.art.tiles.insert(variation, sprite);
        Some(sprite)
    }

    fn made_of(&mut self, name: &'static str, material: Material) -> Option<SpriteId> {
        self.variation(Variation::Recoloured(name, material), |reader| {
            reader.art.recolouring.push(material.palette());
            let sprite = reader.default_sprite(name, false);
            reader.art.recolouring.pop();
            sprite
        })
    }

    /// One cell's part of the picture of a whole gentle slope.
    fn half_of(&mut self, whole: SpriteId, gentle: Gentle) -> SpriteId {
        let is_right = gentle.is_high == (gentle.rises_to == Facing::Right);
        let half = self.variation(Variation::Half { whole, is_right }, |reader| {
            let mut idle = reader.game[whole].idle.clone();
            for frame in &mut idle.frames {
                let width = frame.width.div_ceil(2);
                frame.x += if is_right { frame.width - width } else { 0 };
                frame.width = width;
            }
            Some(reader.add_sprite(still(idle)))
        });
        half.unwrap_or(whole)
    }

    /// A square picture that slides round and round, the main way of a drift and about as fast.
    fn moving(&mut self, name: &'static str, [x, y]: [Num; 2]) -> Option<SpriteId> {
        /// Any faster, and a screen's own frames could make it seem to run backwards.
        const QUICKEST_MILLIS: i64 = 17;
        let [across, down] = [x, y].map(|speed| speed.millionths().abs());
        let millis = self.scaled(Num::whole(1000)).millionths() / across.max(down).max(1);
        let motion = Motion {
            is_upright: down > across,
            is_backward: if down > across { y } else { x } < Num::ZERO,
            millis_a_pixel: millis.clamp(QUICKEST_MILLIS, 1000) as u32,
        };
        self.variation(Variation::Moving(name, motion), |reader| {
            let original = reader.default_sprite(name, false)?;
            let picture = &reader.game[reader.game[original].idle.frames[0].picture];
            let side = picture.width;
            let strip = reader.add_picture(twice_over(picture, motion));
            let frame = |step| {
                let start = if motion.is_backward { step } else { side - step };
                let [x, y] = if motion.is_upright { [0, start] } else { [start, 0] };
                Frame { x, y, width: side, height: side, millis: motion.millis_a_pixel, ..strip }
            };
            let sprite = still(Animation { frames: (0..side).map(frame).collect(), loops: true });
            Some(reader.add_sprite(sprite))
        })
    }
}

/// Two copies of a square picture, end to end and turned the way that they move.
fn twice_over(picture: &Picture, motion: Motion) -> Picture {
    let side = picture.width;
    let [width, height] = if motion.is_upright { [side, 2 * side] } else { [2 * side, side] };
    let (pixels, _) = picture.rgba.as_chunks::<4>();
    let pixel = |at: u32| {
        let (x, y) = (at % width, at / width);
        let (along, aside) = if motion.is_upright { (y % side, x) } else { (x % side, y) };
        let along = if motion.is_backward { side - 1 - along } else { along };
        pixels[(aside * side + along) as usize]
    };
    Picture { width, height, rgba: (0..width * height).flat_map(pixel).collect() }
}
