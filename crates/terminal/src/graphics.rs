//! Real pixels, in the terminals that can show them.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use ratatui::layout::Rect;

use crate::Picture;

/// Asks whether a picture of one pixel would be taken.
pub(crate) const KITTY_QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub(crate) const KITTY_DELETE: &str = "\x1b_Ga=d,d=I,i=1,q=2\x1b\\";
/// The most base64 that one code may carry.
const KITTY_CHUNK: usize = 4096;
/// Below this depth, a picture lies under the cells that have a background colour.
const UNDER_BACKGROUNDS: i32 = i32::MIN / 2 - 1;

/// How pictures reach the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Graphics {
    HalfBlocks,
    Sixel,
    Kitty,
}

/// Shows the picture at the cursor, stretched over `area`, in place of the last one.
pub(crate) fn kitty(picture: &Picture, area: Rect, output: &mut Vec<u8>) -> io::Result<()> {
    let pixels = picture.rgba.as_chunks::<4>().0.iter().take(picture.width * picture.height);
    let rgb: Vec<u8> = pixels.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&rgb)?;
    let encoded = STANDARD.encode(packer.finish()?);
    let mut keys = format!(
        "a=T,i=1,p=1,f=24,o=z,C=1,z={UNDER_BACKGROUNDS},s={},v={},c={},r={},",
        picture.width, picture.height, area.width, area.height
    );
    let mut chunks = encoded.as_bytes().chunks(KITTY_CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let has_more = u8::from(chunks.peek().is_some());
        write!(output, "\x1b_G{}q=2,m={has_more};", std::mem::take(&mut keys))?;
        output.extend(chunk);
        output.extend(b"\x1b\\");
    }
    Ok(())
}
