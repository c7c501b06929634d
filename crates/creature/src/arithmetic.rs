//! Arithmetic that can't overflow, whatever figures a save brings.

/// The largest figure that a save holds: the last whole number that JavaScript keeps exactly.
pub const LARGEST: i64 = (1 << 53) - 1;

fn capped(figure: i128) -> i64 {
    figure.clamp((-LARGEST).into(), LARGEST.into()) as i64
}

pub(crate) fn sum(left: i64, right: i64) -> i64 {
    capped(i128::from(left) + i128::from(right))
}

pub(crate) fn product(left: i64, right: i64) -> i64 {
    capped(i128::from(left) * i128::from(right))
}

/// `percent` of `whole`, rounded up.
pub(crate) fn share(whole: i64, percent: i64) -> i64 {
    capped((i128::from(whole) * i128::from(percent) + 99).div_euclid(100))
}
