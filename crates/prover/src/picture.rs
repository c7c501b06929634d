//! Each level with its route, or with what can be reached and where that ends.

use bitmap::{Bitmap, Pixel};
use sim::Start;

use crate::{Finding, Prover, Region, Verdict};

const LONGEST_SIDE: f64 = 16384.0;
/// For all the levels together.
const MOST_PIXELS: f64 = 32e6;
/// Small levels are enlarged to about this width.
const COMFORTABLE_WIDTH: f64 = 1200.0;
const GAP: u32 = 8;
/// A route that goes higher than this above its level leaves the picture.
const MOST_SKY_ROWS: u32 = 32;

const INK: Pixel = [20, 16, 36, 255];
const ROUTES: [Pixel; 3] = [[255, 240, 60, 255], [90, 255, 230, 255], [255, 255, 255, 255]];
const REACHED: Pixel = [120, 255, 120, 70];
const BEYOND: Pixel = [20, 16, 36, 120];
const END: Pixel = [255, 40, 40, 255];
const UNREACHABLE: Pixel = [255, 90, 255, 255];

struct Sheet {
    image: Bitmap,
    scale: f64,
    /// How many of the level's pixels are shown above its top.
    sky: f64,
}

/// The levels go one below another.
pub fn picture(prover: &Prover, findings: &[Finding]) -> Bitmap {
    let share = MOST_PIXELS / findings.len() as f64;
    let sheets: Vec<Bitmap> = findings.iter().map(|finding| draw(prover, finding, share)).collect();
    let width = sheets.iter().map(Bitmap::width).max().unwrap_or(1);
    let height = sheets.iter().map(|sheet| sheet.height() + GAP).sum::<u32>().saturating_sub(GAP);
    let mut whole = Bitmap::filled(width, height, INK);
    let mut rows = whole.pixels_mut().chunks_mut(width as usize);
    for sheet in &sheets {
        for (line, row) in sheet.pixels().chunks(sheet.width() as usize).zip(&mut rows) {
            row[..line.len()].copy_from_slice(line);
        }
        rows.nth(GAP as usize - 1);
    }
    whole
}

fn draw(prover: &Prover, finding: &Finding, most_pixels: f64) -> Bitmap {
    let game = prover.engine().game();
    let ground = &game[finding.level].ground;
    let sky_rows = sky_rows(&finding.judgement.verdict, f64::from(ground.cell_size));
    let [width, height] = [ground.columns, ground.rows + sky_rows]
        .map(|cells| f64::from(cells.max(1)) * f64::from(ground.cell_size));
    // The sheets are laid on one as wide as the widest, so each one's height is bounded too.
    let scale = (COMFORTABLE_WIDTH / width.max(height)).floor().clamp(1.0, 4.0);
    let scale =
        scale.min(LONGEST_SIDE / width.max(height)).min((most_pixels / (width * height)).sqrt());
    let scale = scale.min(4.0 * most_pixels / LONGEST_SIDE / height);
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));

    let world = prover.world(&Start { level: Some(finding.level), ..Start::default() });
    let mut rasteriser = stage::Rasteriser::default();
    let pixels = rasteriser.render(game, &stage::level_and_sky_of(&world, sky_rows), width, height);
    let sky = f64::from(sky_rows) * f64::from(ground.cell_size);
    let mut sheet = Sheet { image: Bitmap::from_rgba(width, height, pixels), scale, sky };
    match &finding.judgement.verdict {
        Verdict::Beatable(proof) => {
            for (route, colour) in proof.routes.iter().zip(ROUTES.iter().cycle()) {
                sheet.trace(route, 2.2, INK);
                sheet.trace(route, 1.2, *colour);
            }
        }
        _ => sheet.shade(&finding.judgement.reached),
    }
    for item in &finding.unreachable {
        let Region { left, top, right, bottom } = item.area;
        sheet.ring(
            [(left + right) / 2.0, (top + bottom) / 2.0],
            (right - left).max(bottom - top) * 0.9,
            UNREACHABLE,
        );
    }
    if let Some(end) = finding.judgement.end {
        sheet.ring(end, f64::from(game.tile_size), END);
    }
    sheet.image
}

/// How many rows above the level it takes to show a route that leaves by the open top.
fn sky_rows(verdict: &Verdict, cell_size: f64) -> u32 {
    let Verdict::Beatable(proof) = verdict else { return 0 };
    let above = proof.routes.iter().flatten().map(|[_, y]| -y).fold(0.0, f64::max);
    if above > 0.0 { ((above / cell_size + 0.5).ceil() as u32).min(MOST_SKY_ROWS) } else { 0 }
}

/// An opaque pixel, seen through a colour.
fn tinted(mut pixel: Pixel, [red, green, blue, alpha]: Pixel) -> Pixel {
    for (under, over) in pixel.iter_mut().zip([red, green, blue]) {
        let mixed = u32::from(over) * u32::from(alpha) + u32::from(*under) * u32::from(!alpha);
        *under = (mixed / 255) as u8;
    }
    pixel
}

impl Sheet {
    fn pixels_of(&self, area: Region) -> impl Iterator<Item = (u32, u32)> + use<> {
        let span = |from: f64, to: f64, most: u32| {
            ((from * self.scale).round() as u32)..((to * self.scale).round() as u32).min(most)
        };
        let columns = span(area.left, area.right, self.image.width());
        span(area.top + self.sky, area.bottom + self.sky, self.image.height())
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    fn shade(&mut self, reached: &[Region]) {
        let width = self.image.width() as usize;
        let mut is_reached = vec![false; self.image.pixels().len()];
        for (x, y) in reached.iter().flat_map(|area| self.pixels_of(*area)) {
            is_reached[y as usize * width + x as usize] = true;
        }
        for (pixel, is_reached) in self.image.pixels_mut().iter_mut().zip(is_reached) {
            *pixel = tinted(*pixel, if is_reached { REACHED } else { BEYOND });
        }
    }

    fn dot(&mut self, [x, y]: [f64; 2], radius: f64, colour: Pixel) {
        let radius = radius / self.scale.sqrt().min(self.scale);
        let area =
            Region { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
        self.pixels_of(area).for_each(|(x, y)| self.image[(x, y)] = colour);
    }

    /// A teleport or a new life leaves a break in the line.
    fn trace(&mut self, route: &[[f64; 2]], radius: f64, colour: Pixel) {
        const LONGEST_STEP: f64 = 24.0;
        for pair in route.windows(2) {
            let [[x, y], [dx, dy]] = [pair[0], [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]];
            let length = dx.hypot(dy);
            let dots =
                if length > LONGEST_STEP { 1.0 } else { (length * self.scale).ceil().max(1.0) };
            for share in (0..dots as u32).map(|dot| f64::from(dot) / dots) {
                self.dot([x + dx * share, y + dy * share], radius, colour);
            }
        }
    }

    fn ring(&mut self, [x, y]: [f64; 2], radius: f64, colour: Pixel) {
        let angles = (0..=180).map(|step| f64::from(step * 2).to_radians());
        let points: Vec<_> =
            angles.map(|angle| [x + radius * angle.cos(), y + radius * angle.sin()]).collect();
        self.trace(&points, 2.2, INK);
        self.trace(&points, 1.2, colour);
    }
}
