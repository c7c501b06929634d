//! Writes the plainest FLAC (RFC 9639): one channel of 16 bits, with fixed predictors.

use symphonia::core::checksum::{Crc8Ccitt, Crc16Ansi};
use symphonia::core::io::Monitor;

const BLOCK: usize = 2048;
const HIGHEST_ORDER: usize = 4;
/// One more would be the code for a block that is not Rice-coded.
const LARGEST_RICE: u32 = 14;

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    waiting: u64,
    waiting_count: u32,
}

impl Bits {
    /// The lowest `count` bits of `value`, up to 56.
    fn put(&mut self, count: u32, value: u64) {
        self.waiting = self.waiting << count | value & ((1 << count) - 1);
        self.waiting_count += count;
        while self.waiting_count >= 8 {
            self.waiting_count -= 8;
            self.bytes.push((self.waiting >> self.waiting_count) as u8);
        }
    }

    /// So many zeros, and then a one.
    fn put_unary(&mut self, count: u32) {
        (0..count / 32).for_each(|_| self.put(32, 0));
        self.put(count % 32 + 1, 1);
    }
}

pub(crate) fn write(rate: u32, mut samples: impl Iterator<Item = i16>) -> Vec<u8> {
    let (mut frames, mut length) = (Vec::new(), 0);
    loop {
        let block: Vec<i32> = samples.by_ref().take(BLOCK).map(i32::from).collect();
        if block.is_empty() {
            break;
        }
        frames.extend(frame((length / BLOCK) as u32, &block));
        length += block.len();
    }
    let mut header = Bits { bytes: b"fLaC\x80\0\0\x22".to_vec(), ..Bits::default() };
    header.put(16, BLOCK as u64);
    header.put(16, BLOCK as u64);
    // The frames' sizes are not given.
    header.put(48, 0);
    header.put(20, rate.into());
    // One channel and 16 bits, each less one.
    header.put(8, 15);
    header.put(36, length as u64);
    // Nor is an MD5 sum.
    [header.bytes, vec![0; 16], frames].concat()
}

fn frame(number: u32, block: &[i32]) -> Vec<u8> {
    // The block's length follows its number, the rate is the file's, and one channel has 16 bits.
    let mut bits = Bits { bytes: vec![0xFF, 0xF8, 0x70, 0x08], ..Bits::default() };
    let number = char::from_u32(number).expect("20 minutes end before UTF-8's surrogates");
    bits.bytes.extend(number.encode_utf8(&mut [0; 4]).as_bytes());
    bits.put(16, block.len() as u64 - 1);
    let mut header_sum = Crc8Ccitt::new(0);
    header_sum.process_buf_bytes(&bits.bytes);
    bits.put(8, header_sum.crc().into());
    if block.iter().all(|sample| *sample == block[0]) {
        bits.put(8, 0);
        bits.put(16, block[0] as u64);
    } else {
        put_predicted(&mut bits, block);
    }
    bits.put((8 - bits.waiting_count) % 8, 0);
    let mut sum = Crc16Ansi::new(0);
    sum.process_buf_bytes(&bits.bytes);
    bits.put(16, sum.crc().into());
    bits.bytes
}

fn put_predicted(bits: &mut Bits, block: &[i32]) {
    // Sound of 8 bits leaves the lower ones unused.
    let unused = block.iter().fold(0, |all, sample| all | sample).trailing_zeros();
    let block: Vec<i32> = block.iter().map(|sample| sample >> unused).collect();
    let errors = smallest_differences(&block);
    let order = block.len() - errors.len();
    bits.put(7, 8 + order as u64);
    bits.put(1, (unused > 0).into());
    if unused > 0 {
        bits.put_unary(unused - 1);
    }
    block[..order].iter().for_each(|sample| bits.put(16 - unused, *sample as u64));
    let rice = (2 * mean_size(&errors)).max(1).ilog2().min(LARGEST_RICE);
    // Rice codes, in one partition.
    bits.put(6, 0);
    bits.put(4, rice.into());
    for error in errors {
        let folded = (error << 1 ^ error >> 31) as u32;
        bits.put_unary(folded >> rice);
        bits.put(rice, folded.into());
    }
}

/// The error of FLAC's fixed predictor of order N is the Nth difference between samples.
fn smallest_differences(block: &[i32]) -> Vec<i32> {
    let next = |last: &Vec<i32>| {
        (last.len() > 1).then(|| last.windows(2).map(|pair| pair[1] - pair[0]).collect())
    };
    let orders = std::iter::successors(Some(block.to_vec()), next).take(HIGHEST_ORDER + 1);
    orders.min_by_key(|errors| mean_size(errors)).unwrap_or_default()
}

fn mean_size(errors: &[i32]) -> u64 {
    errors.iter().map(|error| u64::from(error.unsigned_abs())).sum::<u64>() / errors.len() as u64
}
