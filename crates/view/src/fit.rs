//! Where in the window the game's view goes, and at how many pixels.

use terminal::Graphics;
use terminal::ratatui::layout::Rect;

/// Half blocks are often taller than wide, so a wide window may stretch the view this much.
const MOST_STRETCH: f64 = 1.25;
/// Small tiles read far better at a whole number of pixels, which is worth this much of the sky.
const MOST_CROP: f64 = 0.09;
const SMALL_TILE: f64 = 6.0;
/// More pixels than this cost more to send than they add. It is also all that xterm shows.
const MOST_PIXELS_A_SIDE: f64 = 1000.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Viewport {
    pub(super) area: Rect,
    /// The size to render at.
    pub(super) pixels: [u32; 2],
    /// How many of the top rows of pixels don't fit.
    pub(super) crop: u32,
}

/// `view` and `tile` are in the game's pixels, and `cell` is in the screen's.
pub(super) fn fit(
    window: Rect,
    view: [f64; 2],
    tile: f64,
    way: Graphics,
    cell: [f64; 2],
) -> Viewport {
    match way {
        Graphics::HalfBlocks => half_blocks(window, view, tile),
        Graphics::Kitty | Graphics::Sixel => real_pixels(window, view, way, cell),
    }
}

fn half_blocks(window: Rect, [width, height]: [f64; 2], tile: f64) -> Viewport {
    let (columns, lines) = (f64::from(window.width), 2.0 * f64::from(window.height));
    let exact = (columns / width).min(lines / height);
    let whole = (exact * tile - 1e-6).ceil() / tile;
    let is_whole_near = whole * tile <= SMALL_TILE
        && whole * width <= columns + 0.5
        && whole * height * (1.0 - MOST_CROP) <= lines;
    let down = if is_whole_near { whole } else { exact };
    let widest = (columns / width).min(down * MOST_STRETCH);
    let even = (widest * tile + 1e-6).floor() / tile;
    let across = if down * tile <= SMALL_TILE { even.max(down) } else { widest };
    let rows = (down * height / 2.0).round().max(1.0);
    let area = centred(window, (across * width).round(), rows);
    let pixels = [area.width.into(), 2 * rows as u32];
    Viewport { area, pixels, crop: pixels[1] - 2 * u32::from(area.height) }
}

fn real_pixels(window: Rect, [width, height]: [f64; 2], way: Graphics, cell: [f64; 2]) -> Viewport {
    // A row is kept for text above and below. A sixel on the last row would also scroll.
    let rows = f64::from(window.height.saturating_sub(2));
    let filling = (f64::from(window.width) * cell[0] / width).min(rows * cell[1] / height);
    let sharp = filling.min(MOST_PIXELS_A_SIDE / width.max(height));
    let shown = if way == Graphics::Kitty { filling } else { sharp };
    let cells = |length: f64, cell: f64| (shown * length / cell + 1e-6).floor();
    let area = centred(window, cells(width, cell[0]), cells(height, cell[1]));
    let pixels = match way {
        Graphics::Kitty if sharp >= 1.0 => [width, height].map(|side| side * sharp.floor()),
        Graphics::Kitty => [width, height].map(|side| side * sharp),
        _ => [f64::from(area.width) * cell[0], f64::from(area.height) * cell[1]],
    };
    Viewport { area, pixels: pixels.map(|side| side.round().max(1.0) as u32), crop: 0 }
}

fn centred(window: Rect, width: f64, height: f64) -> Rect {
    let width = (width as u16).max(1).min(window.width);
    let height = (height as u16).max(1).min(window.height);
    Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usual(columns: u16, rows: u16, way: Graphics) -> (Rect, [u32; 2], u32) {
        let fit = fit(Rect::new(0, 0, columns, rows), [320.0, 192.0], 16.0, way, [10.0, 20.0]);
        (fit.area, fit.pixels, fit.crop)
    }

    #[test]
    fn a_tile_is_four_pixels_even_under_a_status_line() {
        assert_eq!(usual(80, 24, Graphics::HalfBlocks), (Rect::new(0, 0, 80, 24), [80, 48], 0));
        assert_eq!(usual(80, 23, Graphics::HalfBlocks), (Rect::new(0, 0, 80, 23), [80, 48], 2));
    }

    #[test]
    fn a_bigger_window_is_sharper() {
        assert_eq!(usual(120, 40, Graphics::HalfBlocks), (Rect::new(0, 2, 120, 36), [120, 72], 0));
        assert_eq!(usual(200, 50, Graphics::HalfBlocks), (Rect::new(0, 0, 200, 50), [200, 100], 0));
        assert_eq!(usual(80, 24, Graphics::Kitty), (Rect::new(3, 1, 73, 22), [640, 384], 0));
        assert_eq!(usual(80, 24, Graphics::Sixel), (Rect::new(3, 1, 73, 22), [730, 440], 0));
    }

    #[test]
    fn any_view_stays_inside_any_window() {
        for window in [(1, 1), (3, 90), (500, 2), (81, 25)].map(|(w, h)| Rect::new(0, 0, w, h)) {
            for view in [[1.0, 1.0], [4e6, 1.0], [1.0, 4e6], [1400.0, 840.0]] {
                for way in [Graphics::HalfBlocks, Graphics::Kitty, Graphics::Sixel] {
                    let fit = fit(window, view, 16.0, way, [10.0, 20.0]);
                    assert!(!fit.area.is_empty() && window.union(fit.area) == window, "{fit:?}");
                    assert!(fit.pixels.iter().all(|side| (1..=1000).contains(side)), "{fit:?}");
                }
            }
        }
    }
}
