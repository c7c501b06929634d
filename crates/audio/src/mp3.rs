//! Makes up for what the reader of MP3 lets pass.

use symphonia::core::packet::Packet;

use crate::tags;

pub(crate) const FRAME_SAMPLES: u64 = 1152;

/// The reader counts an encoder's delay and padding in a packet's length, which it should not. A
/// length that is no longer a whole frame's has had them taken off.
pub(crate) fn trimmed(mut packet: Packet) -> Packet {
    if packet.dur.get().is_multiple_of(FRAME_SAMPLES / 2) {
        packet.dur = packet.dur.saturating_sub(packet.trim_start).saturating_sub(packet.trim_end);
    }
    packet
}

/// Whether more than a tenth of the file is neither a tag nor among the bytes of its whole frames.
pub(crate) fn has_much_besides(file: &[u8], frame_bytes: usize) -> bool {
    let body = &file[tags::between(file)];
    let padding = body.iter().rev().take_while(|byte| **byte == 0).count();
    (body.len() - padding).saturating_sub(frame_bytes) > body.len() / 10
}

/// Whether the start of one more frame follows the last whole one.
pub(crate) fn ends_inside_frame(file: &[u8], last_whole: &[u8]) -> bool {
    let body = &file[tags::between(file)];
    let place = body.windows(last_whole.len()).rposition(|bytes| bytes == last_whole);
    let after = place.map_or(&[][..], |place| &body[place + last_whole.len()..]);
    after.first() == Some(&0xFF) && after.iter().zip(last_whole).take(2).all(|(a, b)| a == b)
}
