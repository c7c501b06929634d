//! Whether a file is a whole font. Only a browser reads the letters, and it would pass over a bad
//! font in silence, so the header is checked here.

use crate::limits::FONT_BYTES;

const SFNT_HEADER: usize = 12;
const TABLE_RECORD: usize = 16;
const WOFF_HEADER: usize = 44;
/// Browsers refuse a font that unpacks to more.
const UNPACKED_BYTES: usize = 30 << 20;
const NEEDED_TABLES: [&str; 5] = ["cmap", "head", "hhea", "hmtx", "maxp"];

/// The error is the end of a sentence about the file.
pub(crate) fn check(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > FONT_BYTES {
        return Err(format!("is too large: the limit is {} MB for a font", FONT_BYTES >> 20));
    }
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"true" | b"OTTO") => check_tables(bytes),
        Some(b"wOF2" | b"wOFF") => check_packed(bytes),
        Some(b"ttcf") => Err("is a collection of fonts; use a file of just one".to_owned()),
        None if bytes.is_empty() => Err("is empty".to_owned()),
        _ => Err("is not a TTF, OTF or WOFF2 font".to_owned()),
    }
}

/// TTF and OTF begin with a list of tables, each with its tag, checksum, place and length.
fn check_tables(bytes: &[u8]) -> Result<(), String> {
    require(bytes, SFNT_HEADER)?;
    let list_end = SFNT_HEADER + TABLE_RECORD * number(&bytes[4..6]);
    require(bytes, list_end)?;
    let records = || bytes[SFNT_HEADER..list_end].chunks(TABLE_RECORD);
    let end = |record: &[u8]| number(&record[8..12]).saturating_add(number(&record[12..]));
    require(bytes, records().map(end).max().unwrap_or(0))?;
    let is_missing = |tag: &&str| !records().any(|record| record.starts_with(tag.as_bytes()));
    match NEEDED_TABLES.into_iter().find(is_missing) {
        Some(tag) => Err(format!("is damaged: it lacks the {tag} table that every font has")),
        None => Ok(()),
    }
}

/// WOFF and WOFF2 state their own length, their count of tables, and their length unpacked.
fn check_packed(bytes: &[u8]) -> Result<(), String> {
    require(bytes, WOFF_HEADER)?;
    let length = number(&bytes[8..12]);
    require(bytes, length)?;
    if length != bytes.len() || number(&bytes[12..14]) < NEEDED_TABLES.len() {
        return Err("is damaged: its header doesn't match the rest".to_owned());
    }
    if number(&bytes[16..20]) > UNPACKED_BYTES {
        return Err(format!("is too large unpacked: the limit is {} MB", UNPACKED_BYTES >> 20));
    }
    Ok(())
}

fn require(bytes: &[u8], length: usize) -> Result<(), String> {
    if bytes.len() < length {
        return Err(format!("is cut short: it has {} bytes of at least {length}", bytes.len()));
    }
    Ok(())
}

fn number(big_endian: &[u8]) -> usize {
    big_endian.iter().fold(0, |sum, byte| sum << 8 | usize::from(*byte))
}
