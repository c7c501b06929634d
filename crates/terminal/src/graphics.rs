//! Real pixels, in the terminals that can show them.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::Picture;
use crate::picture::halves;

/// Asks whether a picture of one pixel would be taken.
pub(crate) const KITTY_QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub(crate) const KITTY_DELETE: &str = "\x1b_Ga=d,d=I,i=1,q=2\x1b\\";
/// The most base64 that one code may carry.
const KITTY_CHUNK: usize = 4096;

/// How pictures reach the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Graphics {
    HalfBlocks,
    Sixel,
    Kitty,
}

/// The picture's pixels with a clear hole wherever `cells` has text, which is the one kind of
/// layering that every terminal gets right. Half blocks move from the cells into the picture.
pub(crate) fn around_text(picture: &Picture, area: Rect, cells: &mut Buffer) -> Vec<u8> {
    let mut pixels = picture.rgba.as_chunks().0[..picture.width * picture.height].to_vec();
    let opaque = |colour| match colour {
        Color::Rgb(red, green, blue) => Some([red, green, blue, 255]),
        _ => None,
    };
    for at in area.intersection(cells.area).positions() {
        let cell = &mut cells[at];
        let fills = match halves(cell) {
            Some(colours) => {
                cell.reset();
                colours.map(opaque)
            }
            None if cell.symbol() == " " && cell.bg == Color::Reset => continue,
            None => [Some([0; 4]); 2],
        };
        let across =
            |column: u16| usize::from(column - area.x) * picture.width / usize::from(area.width);
        let down = |half: usize| half * picture.height / (2 * usize::from(area.height));
        for (fill, half) in fills.into_iter().zip(2 * usize::from(at.y - area.y)..) {
            let Some(fill) = fill else { continue };
            for y in down(half)..down(half + 1) {
                pixels[y * picture.width..][across(at.x)..across(at.x + 1)].fill(fill);
            }
        }
    }
    pixels.into_flattened()
}

/// Shows the picture at the cursor, stretched over `area`, in place of the last one.
pub(crate) fn kitty(picture: &Picture, area: Rect, output: &mut Vec<u8>) -> io::Result<()> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(picture.rgba)?;
    let encoded = STANDARD.encode(packer.finish()?);
    let mut keys = format!(
        "a=T,i=1,p=1,f=32,o=z,C=1,s={},v={},c={},r={},",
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
