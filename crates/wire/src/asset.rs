//! The large things that never change while a game is played.

use std::fmt;

use arena::{Bitmap, Graphic};
use serde::Serialize;
use sim::Game;
use sim::game::{Picture, Scenery, SoundId, Sprite};
use stage::{CreatureImage, SoundRef};

/// Something that a page fetches by name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Asset {
    /// Every sprite and picture.
    Art,
    /// The game's own font file.
    Font,
    /// Its own words, as JSON.
    Words,
    /// A level's scenery, as JSON.
    Level(usize),
    /// A file that a browser decodes.
    Sound(SoundRef),
    /// One picture of a creature, in the form of `Art`.
    Creature(CreatureImage),
    /// One of the arena's pictures, in the form of `Art`.
    Graphic(Graphic),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Sheet<'a> {
    sprites: &'a [Sprite],
    /// Each picture's width and height.
    pictures: Vec<[u32; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct LevelScenery<'a> {
    cell_size: u32,
    columns: u32,
    rows: u32,
    /// The places of the levels that are likely to come next, for a page to fetch ahead.
    nearby: Vec<usize>,
    #[serde(flatten)]
    scenery: &'a Scenery,
}

impl Asset {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.split_once('/').unwrap_or((name, "")) {
            ("art", "") => Self::Art,
            ("font", "") => Self::Font,
            ("words", "") => Self::Words,
            ("level", place) => Self::Level(place.parse().ok()?),
            ("sound", place) => Self::Sound(SoundRef::Game(SoundId(place.parse().ok()?))),
            ("tone", name) => Self::Sound(SoundRef::BuiltIn(name.to_ascii_lowercase())),
            ("creature", numbers) => {
                let mut numbers = numbers.split('/');
                let looks = numbers.next()?.parse().ok()?;
                let mut small = || numbers.next()?.parse().ok();
                Self::Creature(CreatureImage {
                    looks,
                    growth: small()?,
                    size: small()?,
                    pose: small()?,
                })
            }
            ("graphic", code) => {
                let (variant, figures) = code.split_once('/')?;
                Self::Graphic(Graphic::from_code((variant.parse().ok()?, figures.parse().ok()?))?)
            }
            _ => return None,
        })
    }

    /// `None` if the game has no such thing.
    pub fn bytes(&self, game: &Game) -> Option<Vec<u8>> {
        match self {
            Self::Art => sheet(&game.sprites, &game.pictures),
            Self::Font => game.interface.font.clone(),
            Self::Words => crate::look::words(game),
            Self::Level(place) => {
                let level = game.levels.get(*place)?;
                let sim::game::Ground { cell_size, columns, rows, .. } = level.ground;
                let following = Some(place + 1).filter(|it| *it < game.levels.len());
                let exits = level.exits.iter().map(|exit| exit.level.index());
                serde_json::to_vec(&LevelScenery {
                    nearby: exits.chain(following).collect(),
                    cell_size,
                    columns,
                    rows,
                    scenery: &level.scenery,
                })
                .ok()
            }
            Self::Creature(image) => sheet(&[], &[image.picture()]),
            Self::Graphic(graphic) => {
                let Bitmap { width, height, pixels } = graphic.bitmap();
                let (width, height) = (width as u32, height as u32);
                sheet(&[], &[Picture { width, height, rgba: pixels.into_flattened() }])
            }
            Self::Sound(sound) => {
                Some(crate::SoundPieces::new(sound, game)?.collect::<Vec<_>>().concat())
            }
        }
    }
}

impl fmt::Display for Asset {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Art => write!(out, "art"),
            Self::Font => write!(out, "font"),
            Self::Words => write!(out, "words"),
            Self::Creature(CreatureImage { looks, growth, size, pose }) => {
                write!(out, "creature/{looks}/{growth}/{size}/{pose}")
            }
            Self::Graphic(graphic) => {
                let (variant, figures) = graphic.code();
                write!(out, "graphic/{variant}/{figures}")
            }
            Self::Level(place) => write!(out, "level/{place}"),
            Self::Sound(SoundRef::Game(id)) => write!(out, "sound/{}", id.0),
            Self::Sound(SoundRef::BuiltIn(name)) => write!(out, "tone/{name}"),
        }
    }
}

/// The length of a JSON [`Sheet`] in four bytes, then that, then each picture's pixels.
fn sheet(sprites: &[Sprite], pictures: &[Picture]) -> Option<Vec<u8>> {
    let sizes = pictures.iter().map(|picture| [picture.width, picture.height]).collect();
    let json = serde_json::to_vec(&Sheet { sprites, pictures: sizes }).ok()?;
    let mut bytes = [&(json.len() as u32).to_le_bytes(), json.as_slice()].concat();
    pictures.iter().for_each(|picture| bytes.extend_from_slice(&picture.rgba));
    Some(bytes)
}
