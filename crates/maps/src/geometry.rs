//! Points, boxes and flips, in pixels, with `y` growing downward.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y)
    }

    /// Turned clockwise about `pivot`.
    pub(crate) fn turned(self, pivot: Self, degrees: f64) -> Self {
        let (sin, cos) = sin_cos(degrees);
        let (x, y) = (self.x - pivot.x, self.y - pivot.y);
        Self::new(pivot.x + x * cos - y * sin, pivot.y + x * sin + y * cos)
    }
}

/// The platform's sine differs in its last bits from one system to the next, and a level must
/// not. Rounding hides that, and makes quarter turns exact.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = degrees.rem_euclid(360.0).to_radians().sin_cos();
    ((sin * 1e9).round() / 1e9, (cos * 1e9).round() / 1e9)
}

/// A box as an editor stores it, with fractions.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) corner: Point,
    pub(crate) size: Point,
}

impl Rect {
    pub(crate) fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { corner: Point::new(x, y), size: Point::new(width, height) }
    }

    /// The box of this size whose `anchor`, from (0, 0) to (1, 1), is at `position`.
    pub(crate) fn anchored(position: Point, anchor: Point, size: Point) -> Self {
        Self::new(position.x - anchor.x * size.x, position.y - anchor.y * size.y, size.x, size.y)
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (least, most) = points.fold((first, first), |(least, most), point| {
            let least = Point::new(least.x.min(point.x), least.y.min(point.y));
            (least, Point::new(most.x.max(point.x), most.y.max(point.y)))
        });
        Self::new(least.x, least.y, most.x - least.x, most.y - least.y)
    }

    pub(crate) fn at(self, anchor: Point) -> Point {
        self.corner.plus(self.size.times(anchor))
    }

    pub(crate) fn centre(self) -> Point {
        self.at(Point::new(0.5, 0.5))
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        Self { corner: self.corner.plus(by), size: self.size }
    }

    pub(crate) fn corners(self) -> [Point; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| self.at(Point::new(x, y)))
    }

    /// The largest box of this shape that fits in the middle of this one.
    pub(crate) fn fitted(self, shape: Point) -> Self {
        let scale = (self.size.x / shape.x).min(self.size.y / shape.y);
        Self::anchored(self.centre(), Point::new(0.5, 0.5), shape.times(Point::new(scale, scale)))
    }

    /// Rounds the edges and not the size, so that boxes that meet still meet.
    pub(crate) fn rounded(self) -> PixelRect {
        const FAR: f64 = 100_000_000.0;
        // A cast rounds toward zero, and is much faster than `floor`.
        let whole = |value: f64| (value.clamp(-FAR, FAR) + FAR + 0.5) as i32 - FAR as i32;
        let (x, y, end) = (whole(self.corner.x), whole(self.corner.y), self.corner.plus(self.size));
        PixelRect { x, y, width: whole(end.x) - x, height: whole(end.y) - y }
    }
}

/// A box of whole pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl PixelRect {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        let across = self.x < other.right() && other.x < self.right();
        across && self.y < other.bottom() && other.y < self.bottom()
    }

    pub(crate) fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.width.into(), self.height.into())
    }
}

/// How a tile is mirrored. The axes are swapped first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flip {
    pub(crate) x: bool,
    pub(crate) y: bool,
    pub(crate) diagonal: bool,
}

impl Flip {
    /// Where a point of the unit square ends up.
    pub(crate) fn apply(self, point: Point) -> Point {
        let Point { x, y } = if self.diagonal { Point::new(point.y, point.x) } else { point };
        Point::new(if self.x { 1.0 - x } else { x }, if self.y { 1.0 - y } else { y })
    }

    /// This flip, and then a quarter turn clockwise.
    pub(crate) fn turned(self) -> Self {
        Self { x: !self.y, y: self.x, diagonal: !self.diagonal }
    }
}

/// Whether a point is inside a closed outline.
pub(crate) fn encloses(outline: &[Point], point: Point) -> bool {
    let ends = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = ends.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossings.count() % 2 == 1
}
