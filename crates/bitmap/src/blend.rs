//! Laying one picture over another.

use crate::{Bitmap, Pixel};

/// `a * b / 255`, to the nearest.
pub(crate) fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// With straight alpha, and rounded as Aseprite rounds.
pub(crate) fn over(back: Pixel, front: Pixel, opacity: u8) -> Pixel {
    let front_alpha = times(front[3], opacity);
    if front_alpha == 0 {
        return back;
    }
    let alpha = front_alpha + (back[3] - times(back[3], front_alpha));
    let channel = |at: usize| {
        let [back, front] = [back[at], front[at]].map(i32::from);
        (back + (front - back) * i32::from(front_alpha) / i32::from(alpha)) as u8
    };
    [channel(0), channel(1), channel(2), alpha]
}

impl Bitmap {
    /// Gives each pixel that `patch` covers what `mix` makes of it and the patch's. The patch may
    /// hang over any edge.
    pub fn mix_in(
        &mut self,
        patch: &Self,
        [left, top]: [i32; 2],
        mix: impl Fn(Pixel, Pixel) -> Pixel,
    ) {
        let shared = |start: i32, length: u32, room: u32| {
            let within = |at: i64| at.clamp(0, room.into()) as u32;
            within(start.into())..within(i64::from(start) + i64::from(length))
        };
        for y in shared(top, patch.height, self.height) {
            for x in shared(left, patch.width, self.width) {
                let front = patch[(x.wrapping_sub(left as u32), y.wrapping_sub(top as u32))];
                self[(x, y)] = mix(self[(x, y)], front);
            }
        }
    }
}
