//! Angles in degrees, by integer series, since floats can differ from one platform to the next.

use crate::Num;

/// The series are summed in fractions of this.
const ONE: i64 = 1 << 60;
/// π ÷ 180, in those fractions.
const DEGREE: i128 = 20_122_276_272_436_452;
const RIGHT_ANGLE: i64 = 90_000_000;
const MILLION: i128 = 1_000_000;

fn times(a: i64, b: i64) -> i64 {
    ((i128::from(a) * i128::from(b)) >> 60) as i64
}

impl Num {
    pub fn sin(self) -> Self {
        sine(self.millionths().rem_euclid(4 * RIGHT_ANGLE))
    }

    pub fn cos(self) -> Self {
        sine((self.millionths() + RIGHT_ANGLE).rem_euclid(4 * RIGHT_ANGLE))
    }

    /// The direction of a way: 0 is right, 90 down, 180 left and -90 up. No way at all is 0.
    pub fn angle_of([x, y]: [i64; 2]) -> Self {
        let (across, upright) = (i128::from(x).abs(), i128::from(y).abs());
        let (short, long) = (across.min(upright), across.max(upright).max(1));
        // The series is quick only for small slopes, so steeper ones are measured from 45°.
        let from_axis = match 12 * short < 5 * long {
            true => arctangent(short, long),
            false => RIGHT_ANGLE / 2 - arctangent(long - short, long + short),
        };
        let acute = if upright > across { RIGHT_ANGLE - from_axis } else { from_axis };
        let angle = if x < 0 { 2 * RIGHT_ANGLE - acute } else { acute };
        Self::from_millionths(if y < 0 { -angle } else { angle })
    }
}

/// Of millionths of a degree, within one turn.
fn sine(angle: i64) -> Num {
    let in_half = angle % (2 * RIGHT_ANGLE);
    let acute = in_half.min(2 * RIGHT_ANGLE - in_half);
    let radians = acute * (DEGREE / MILLION) as i64;
    let square = times(radians, radians);
    let series =
        (1..=7).rev().fold(ONE, |rest, n| ONE - times(square, rest) / (2 * n * (2 * n + 1)));
    let size = ((i128::from(times(radians, series)) * MILLION + i128::from(ONE / 2)) >> 60) as i64;
    Num::from_millionths(if angle < 2 * RIGHT_ANGLE { size } else { -size })
}

/// In millionths of a degree, for a slope of at most 5 in 12.
fn arctangent(rise: i128, run: i128) -> i64 {
    let slope = ((rise << 60) / run) as i64;
    let square = times(slope, slope);
    let series = (0..13).rev().fold(0, |rest, n| ONE / (2 * n + 1) - times(square, rest));
    ((i128::from(times(slope, series)) * MILLION + DEGREE / 2) / DEGREE) as i64
}
