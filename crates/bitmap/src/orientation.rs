//! The eight ways to lay a picture down, as cameras and map editors note them.

use crate::Bitmap;

/// Flips, which are made in this order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Orientation {
    /// Rows become columns.
    pub flip_diagonal: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Orientation {
    /// From a block of Exif data, whose first directory is a list of 12-byte entries.
    pub(crate) fn from_exif(exif: &[u8]) -> Option<Self> {
        /// The tag, the type of a 16-bit number, and how many numbers.
        const ORIENTATION: [usize; 3] = [0x112, 3, 1];
        let is_big_endian = match exif.get(..4)? {
            b"MM\0*" => true,
            b"II*\0" => false,
            _ => return None,
        };
        let number = |at: usize, length: usize| {
            let bytes = exif.get(at..)?.get(..length)?.iter();
            let push = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
            Some(if is_big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) })
        };
        let directory = number(4, 4)?;
        let entry =
            (0..number(directory, 2)?).map(|place| directory + 2 + 12 * place).find(|&at| {
                [number(at, 2), number(at + 2, 2), number(at + 4, 4)] == ORIENTATION.map(Some)
            })?;
        let code = number(entry + 8, 2)?;
        Some(Self {
            flip_diagonal: matches!(code, 5..=8),
            flip_x: matches!(code, 2 | 3 | 6 | 7),
            flip_y: matches!(code, 3 | 4 | 7 | 8),
        })
    }
}

impl Bitmap {
    pub fn oriented(mut self, Orientation { flip_diagonal, flip_x, flip_y }: Orientation) -> Self {
        if flip_diagonal {
            self = Self::from_fn(self.height, self.width, |x, y| self[(y, x)]);
        }
        // Reversing all of the pixels flips both ways.
        if flip_y {
            self.pixels.reverse();
        }
        if flip_x != flip_y {
            self.pixels.chunks_mut(self.width.max(1) as usize).for_each(<[_]>::reverse);
        }
        self
    }
}
