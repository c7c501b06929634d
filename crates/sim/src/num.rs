//! The number that authors write.

use std::fmt;
use std::str::FromStr;

use bytemuck_derive::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

const SCALE: i64 = 1_000_000;
const LARGEST: i64 = 9_000_000_000_000 * SCALE;

/// A decimal number with six places, within ±9 million million. Its arithmetic saturates.
#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Pod,
    Zeroable,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[repr(transparent)]
pub struct Num(i64);

impl Num {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(SCALE);
    pub const MAX: Self = Self(LARGEST);

    pub const fn whole(value: i64) -> Self {
        Self::from_millionths(value.saturating_mul(SCALE))
    }

    #[inline]
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(if millionths > LARGEST {
            LARGEST
        } else if millionths < -LARGEST {
            -LARGEST
        } else {
            millionths
        })
    }

    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// `numerator ÷ denominator`, to the nearest millionth. The denominator is positive.
    #[inline]
    pub fn ratio(numerator: i64, denominator: i64) -> Self {
        Self::divide(i128::from(numerator) * i128::from(SCALE), denominator)
    }

    /// The nearest whole number.
    #[inline]
    pub fn round(self) -> i64 {
        self.round_times(1)
    }

    /// The greatest whole number that is no more than it.
    pub fn floor(self) -> Self {
        Self(self.0 - self.0.rem_euclid(SCALE))
    }

    /// It is 0 below 0.
    pub fn sqrt(self) -> Self {
        let doubled = (4 * self.0.max(0) as u128 * SCALE as u128).isqrt();
        Self(doubled.div_ceil(2) as i64)
    }

    /// The nearest whole number to `self × factor`, for a factor of at most a million.
    #[inline]
    pub(crate) fn round_times(self, factor: i64) -> i64 {
        let fraction = self.0 % SCALE * factor;
        self.0 / SCALE * factor + (fraction + fraction.signum() * SCALE / 2) / SCALE
    }

    #[inline]
    fn divide(millionths: i128, denominator: i64) -> Self {
        let denominator = denominator.max(1);
        let halfway = millionths + millionths.signum() * i128::from(denominator / 2);
        // Most figures fit in 64 bits, where dividing is many times quicker.
        if let Ok(small) = i64::try_from(halfway) {
            return Self::from_millionths(small / denominator);
        }
        let rounded = halfway / i128::from(denominator);
        Self(rounded.clamp(i128::from(-LARGEST), i128::from(LARGEST)) as i64)
    }
}

impl From<bool> for Num {
    fn from(value: bool) -> Self {
        Self::whole(value.into())
    }
}

impl std::ops::Add for Num {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        match self.0.checked_add(other.0) {
            Some(sum) if (-LARGEST..=LARGEST).contains(&sum) => Self(sum),
            _ => {
                std::hint::cold_path();
                Self(LARGEST * other.0.signum())
            }
        }
    }
}

impl std::ops::Sub for Num {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_millionths(self.0.saturating_sub(other.0))
    }
}

impl std::ops::Neg for Num {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl std::ops::Mul for Num {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::divide(i128::from(self.0) * i128::from(other.0), SCALE)
    }
}

/// Dividing by 0 gives 0.
impl std::ops::Div for Num {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::divide(i128::from(self.0) * i128::from(SCALE * other.0.signum()), other.0.abs())
    }
}

/// It has the sign of the divisor, so that `x % 16` counts round in the same way below 0.
impl std::ops::Rem for Num {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        let sign = other.0.signum();
        Self((self.0 * sign).checked_rem_euclid(other.0.abs()).unwrap_or(0) * sign)
    }
}

impl fmt::Display for Num {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, mut fraction, mut places) = (self.0.abs() / SCALE, self.0.abs() % SCALE, 6);
        if fraction == 0 {
            return write!(out, "{sign}{whole}");
        }
        while fraction % 10 == 0 {
            (fraction, places) = (fraction / 10, places - 1);
        }
        write!(out, "{sign}{whole}.{fraction:0places$}")
    }
}

impl fmt::Debug for Num {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ParseNumError {
    #[error("this is not a number")]
    NotANumber,
    #[error("this number is too large")]
    TooLarge,
}

impl FromStr for Num {
    type Err = ParseNumError;

    /// Reads `12`, `-0.5`, `.5`, `+3` and `1e3`, rounding to six places.
    fn from_str(text: &str) -> Result<Self, ParseNumError> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| ParseNumError::NotANumber)?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(ParseNumError::NotANumber);
        }
        // Seven places are read, and the last one rounds.
        let wanted = whole.len() as i64 + i64::from(exponent) + 7;
        let padded = digits().chain(std::iter::repeat_n(b'0', 32));
        let mut value = 0_i128;
        for digit in padded.take(usize::try_from(wanted).unwrap_or(0)) {
            value = value * 10 + i128::from(digit - b'0');
            if value > i128::from(LARGEST) * 10 {
                return Err(ParseNumError::TooLarge);
            }
        }
        Ok(Self::divide(if text.starts_with('-') { -value } else { value }, 10))
    }
}

#[cfg(test)]
mod tests {
    use super::{Num, ParseNumError};

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (written, shown) in [
            ("12", "12"),
            (" -0.50 ", "-0.5"),
            (".25", "0.25"),
            ("+3.", "3"),
            ("1.5e3", "1500"),
            ("25E-3", "0.025"),
            ("0.3333336", "0.333334"),
            ("1e-999", "0"),
        ] {
            assert_eq!(written.parse::<Num>().unwrap().to_string(), shown);
        }
        for bad in ["", "-", ".", "1,5", "1e", "NaN", "1.2.3", "--1"] {
            assert_eq!(bad.parse::<Num>(), Err(ParseNumError::NotANumber), "{bad}");
        }
        assert_eq!("1e999".parse::<Num>(), Err(ParseNumError::TooLarge));
    }

    #[test]
    fn arithmetic_saturates() {
        assert_eq!(Num::MAX + Num::MAX, Num::MAX);
        assert_eq!(Num::MAX * -Num::MAX, -Num::MAX);
        assert_eq!(Num::ratio(1, 4) * Num::whole(10), Num::ratio(5, 2));
        assert_eq!(Num::ratio(-5, 2).round(), -3);
    }
}
