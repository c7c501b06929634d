//! Tiny maps in memory, and what they look like as text.
//!
//! The sheet has four tiles of 2×2 pixels, in two rows: `ab/cd`, `ef/gh`, `ij/kl` and `mn/op`.
//! A pixel's red is its letter, so a drawing can be read back as text.

use std::collections::BTreeMap;

use bitmap::Bitmap;
use broodling_maps::{Error, Map, Painter, PixelRect, Role, RoleRules, Scene, TileKind};

pub(crate) const IDS: [&str; 5] = ["hero", "goal", "coin", "spikes", "enemy"];
pub(crate) const SHEET: &str = r#"<image source="sheet.png" width="4" height="4"/>"#;

#[derive(Clone)]
pub(crate) struct Folder(pub(crate) BTreeMap<String, Vec<u8>>);

pub(crate) fn png(rows: &[&str]) -> Vec<u8> {
    let image = Bitmap::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = rows[y as usize].as_bytes()[x as usize];
        [letter, 200, 100, if letter == b'.' { 0 } else { 255 }]
    });
    image.to_png().unwrap()
}

/// A folder with the sheet, and this text as the file `map`.
pub(crate) fn folder(map: &str) -> Folder {
    Folder(BTreeMap::new())
        .with("map", map)
        .with("sheet.png", png(&["abef", "cdgh", "ijmn", "klop"]))
}

/// A map of 2-pixel tiles with the sheet. `tiles` goes in the tileset, and `body` after it.
pub(crate) fn tmx([width, height]: [u32; 2], tiles: &str, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="2" tileheight="2">
<tileset firstgid="1" tilewidth="2" tileheight="2">{SHEET}{tiles}</tileset>
{body}
</map>"#
    )
}

pub(crate) fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

pub(crate) fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub(crate) fn rules(layers: &[(&str, &str)], legend: &[(&str, &str)]) -> RoleRules {
    let ids = || IDS.map(str::to_owned).to_vec();
    let plain = RoleRules::new(ids(), &[], &[]);
    let roles = |entries: &[(&str, &str)]| -> Vec<(String, Role)> {
        entries.iter().map(|(key, name)| (key.to_string(), plain.named(name).unwrap())).collect()
    };
    RoleRules::new(ids(), &roles(layers), &roles(legend))
}

impl Folder {
    pub(crate) fn with(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(path.to_owned(), bytes.as_ref().to_vec());
        self
    }

    pub(crate) fn try_map(&self) -> Result<Map, Error> {
        broodling_maps::read(
            "map",
            &mut project::Project::in_memory(self.0.clone().into_iter().collect()),
        )
    }

    pub(crate) fn error(&self) -> String {
        self.try_map().unwrap_err().to_string()
    }

    pub(crate) fn open(&self) -> Opened {
        self.open_with(&rules(&[], &[]))
    }

    pub(crate) fn open_with(&self, rules: &RoleRules) -> Opened {
        let (map, mut painter) = (self.try_map().unwrap(), Painter::default());
        let scene = map.scene(&map.levels[0], rules, &mut painter).unwrap();
        Opened { map, scene, painter }
    }
}

pub(crate) struct Opened {
    pub(crate) map: Map,
    pub(crate) scene: Scene,
    pub(crate) painter: Painter,
}

pub(crate) fn numbers(area: PixelRect) -> [i32; 4] {
    [area.x, area.y, area.width, area.height]
}

impl Opened {
    pub(crate) fn pixel(&self, x: i32, y: i32) -> Option<[u8; 4]> {
        let pieces = self.scene.layers.iter().flat_map(|layer| &layer.pieces);
        let mut shown = pieces.filter_map(|(picture, area)| {
            let (x, y) = (u32::try_from(x - area.x).ok()?, u32::try_from(y - area.y).ok()?);
            let image = &self.painter.pictures[*picture].frames[0].0;
            let (x, y) =
                (x * image.width() / area.width as u32, y * image.height() / area.height as u32);
            image.get(x, y).filter(|pixel| pixel[3] > 0)
        });
        shown.next_back()
    }

    pub(crate) fn drawing(&self) -> Vec<String> {
        let ground = &self.scene.ground;
        let letter = |x, y| self.pixel(x, y).map_or('.', |pixel| char::from(pixel[0]));
        let row = |y| (0..ground.columns * ground.cell).map(|x| letter(x, y)).collect();
        (0..ground.rows * ground.cell).map(row).collect()
    }

    /// Each frame of a picture, with `/` between its rows.
    pub(crate) fn frames(&self, picture: usize) -> Vec<(String, u32)> {
        let text = |image: &Bitmap| {
            let rows = image
                .pixels()
                .chunks(image.width() as usize)
                .map(|row| row.iter().map(|pixel| char::from(pixel[0])).collect());
            rows.collect::<Vec<String>>().join("/")
        };
        self.painter.pictures[picture]
            .frames
            .iter()
            .map(|(image, time)| (text(image), *time))
            .collect()
    }

    pub(crate) fn ground(&self) -> Vec<String> {
        let sign = |kind: &TileKind| match kind {
            TileKind::Empty => '.',
            TileKind::Solid => '#',
            TileKind::OneWay => '=',
            TileKind::Ladder => 'H',
            TileKind::SlopeUp => '/',
            TileKind::SlopeDown => '\\',
            TileKind::GentleUpLow => 'u',
            TileKind::GentleUpHigh => 'U',
            TileKind::GentleDownHigh => 'D',
            TileKind::GentleDownLow => 'd',
        };
        let rows = self.scene.ground.cells.chunks(self.scene.ground.columns as usize);
        rows.map(|row| row.iter().map(sign).collect()).collect()
    }

    pub(crate) fn objects(&self) -> Vec<(&str, [i32; 4])> {
        self.scene.objects.iter().map(|thing| (IDS[thing.object], numbers(thing.area))).collect()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        self.scene.warnings.messages()
    }
}
