//! The pictures that are drawn by hand, a letter to a pixel.

use crate::colour::{Rgb, opaque};
use crate::drawing::Point;
use crate::{Bitmap, Drawing, Graphic, Texture};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PixelArt {
    Badge,
    Ball,
    Bush,
    Campfire,
    Chest,
    Person,
    Stall,
    Title,
    Well,
}

impl PixelArt {
    /// In the order of their declaration.
    pub(crate) const ALL: [Self; 9] = [
        Self::Badge,
        Self::Ball,
        Self::Bush,
        Self::Campfire,
        Self::Chest,
        Self::Person,
        Self::Stall,
        Self::Title,
        Self::Well,
    ];

    /// Draws it with the middle of its bottom row at `feet`.
    pub(crate) fn draw(self, drawing: &mut Drawing, feet: Point) {
        drawing.stand(feet, self.size(), Texture::Graphic(Graphic::PixelArt(self)));
    }

    pub(crate) fn size(self) -> Point {
        (self.rows()[0].len() as i32, self.rows().len() as i32)
    }

    pub(crate) fn paint(self, bitmap: &mut Bitmap) {
        for (row, y) in self.rows().iter().zip(0..) {
            for (letter, x) in row.bytes().zip(0..) {
                bitmap.set((x, y), ink(letter).map_or([0; 4], opaque));
            }
        }
    }

    #[rustfmt::skip]
    fn rows(self) -> &'static [&'static str] {
        match self {
            Self::Ball => &[
                "..###..",
                ".#wtt#.",
                "#wtytt#",
                "#tyyyt#",
                "#TtytT#",
                ".#TTT#.",
                "..###..",
            ],
            Self::Badge => &[
                ".....#.....",
                "....#w#....",
                "...#wyy#...",
                "####wyy####",
                "#wwwyyyyyo#",
                ".#yyyryyo#.",
                "..#yrrro#..",
                "..#yyryo#..",
                ".#yyo#yyo#.",
                ".#yo#.#oo#.",
                ".###...###.",
            ],
            Self::Bush => &[
                ".......####.......",
                "...####gggg#......",
                "..#ggg#ggggg####..",
                ".#gggggggggg#ggg#.",
                ".#ggggGGGGGGgggg#.",
                "#ggggGy#GGy#Ggggg#",
                "#GgggGGGGGGGGgggG#",
                "#GGggggGggggggGGG#",
                ".#GGGGGGGGGGGGGG#.",
                "..##############..",
            ],
            Self::Campfire => &[
                ".....r.....",
                "....ro..r..",
                "..r.roor...",
                "...royor...",
                "..royyyor..",
                "..roywyor..",
                ".##oywyo##.",
                "#bbB###Bbb#",
                ".#########.",
            ],
            Self::Chest => &[
                "..##########..",
                ".#bbybbbbybb#.",
                "#bbbybbbbybbb#",
                "#BBBoBBBBoBBB#",
                "######ww######",
                "#bbby#yy#ybbb#",
                "#bbbyb##bybbb#",
                "#BBBoBBBBoBBB#",
                "##############",
            ],
            Self::Person => &[
                "....#####....",
                "...#bbbbb#...",
                "...#rrrrr#...",
                ".##bbbbbbb##.",
                "#bbbbbbbbbbb#",
                ".###sssssB##.",
                "..#s#ss#sB#..",
                "..#sssssss#..",
                "...#ss#ss#...",
                "..#rrrrrrr#..",
                ".#ttrrttttT#.",
                "#tttrrtttTtT#",
                "#s#ttttttT#s#",
                ".##BByBBBB##.",
                "..#ttttttT#..",
                "..#BB###BB#..",
                ".#BBB#.#BB#..",
                ".#####.####..",
            ],
            Self::Stall => &[
                "...################...",
                "..#rrwwrrwwrrwwrrww#..",
                ".#rrrwwrrwwrrwwrrwww#.",
                "#rrrwwwrrwwrrwwrrrwww#",
                "#rr##ww##ww##ww##r#ww#",
                ".#b#.##..####.##..#b#.",
                ".#b#....#BBBB#....#b#.",
                ".#b#....#ssss#....#b#.",
                ".#b#....##ss##....#b#.",
                ".#b#.t..#ssss#..y.#b#.",
                ".#b#ttr#gggggg#yyo#b#.",
                "######################",
                "#bbbbbbbbbbbbbbbbbbbb#",
                ".#BBBBBBBByyBBBBBBBB#.",
                ".#BBBBBBBByyBBBBBBBB#.",
                ".####################.",
            ],
            Self::Well => &[
                "....########....",
                "..##rrrrrrrr##..",
                "##rrrrrrrrrrrr##",
                "################",
                ".#b#...#....#b#.",
                ".#b#..#bb#..#b#.",
                ".#b#..#BB#..#b#.",
                ".#b#...##...#b#.",
                "################",
                "#eeeeEeeeeEeeee#",
                "#EEEEEEEEEEEEEE#",
                "#eeEeeeeEeeeEee#",
                "#EEEEEEEEEEEEEE#",
                "################",
            ],
            Self::Title => &[
                "########..####..###...##########.",
                "#wwwwww#.#wwww#.#ww#.#ww#wwwwww#.",
                "#yyyyyy##yyyyyy##yyy#yyy#yyyyyy#.",
                "###yy####yy##yy##yyyyyyy#yy#####.",
                "..#yy#..#yy##yy##yy#y#yy#yyyyy#..",
                "..#yy#..#yyyyyy##yy###yy#yyyyy#..",
                "..#oo#..#oooooo##oo#.#oo#oo#####.",
                "..#oo#..#oo##oo##oo#.#oo#oooooo#.",
                "..#rr#..#rr##rr##rr#.#rr#rrrrrr#.",
                "..####..############.###########.",
            ],
        }
    }
}

fn ink(letter: u8) -> Option<Rgb> {
    Some(match letter {
        b'#' => [36, 26, 48],
        b'w' => [255, 250, 235],
        b'y' => [255, 214, 74],
        b'o' => [244, 150, 48],
        b'r' => [226, 72, 72],
        b'b' => [176, 118, 66],
        b'B' => [120, 76, 52],
        b'g' => [84, 176, 84],
        b'G' => [42, 112, 72],
        b't' => [72, 168, 216],
        b'T' => [52, 108, 176],
        b's' => [236, 180, 138],
        b'e' => [180, 180, 196],
        b'E' => [120, 118, 144],
        _ => return None,
    })
}
