//! Line ends, and the marks at a file's two ends that are no part of its text.

use std::borrow::Cow;

const BOM: char = '\u{FEFF}';
/// What DOS programs end a file with.
const END_OF_FILE: char = '\u{1A}';
/// The first is a Windows line end that was converted twice.
const RETURNS: [&str; 3] = ["\r\r\n", "\r\n", "\r"];

pub(crate) fn is_normal(raw: &str) -> bool {
    !raw.starts_with(BOM) && !raw.ends_with(END_OF_FILE) && !raw.contains('\r')
}

pub(crate) fn normalise(raw: Cow<'_, str>) -> Cow<'_, str> {
    if is_normal(&raw) { raw } else { pieces(&raw).map(|(_, piece)| piece).collect() }
}

/// The normal text in pieces, each with the offset in `raw` of what it stands for.
pub(crate) fn pieces(raw: &str) -> impl Iterator<Item = (usize, &str)> {
    let raw = raw.trim_end_matches(END_OF_FILE);
    let mut rest = Some(raw.trim_start_matches(BOM));
    let lines = std::iter::from_fn(move || {
        let text = rest?;
        let (line, after) = text.split_at(text.find('\r').unwrap_or(text.len()));
        rest = RETURNS.iter().find_map(|end| after.strip_prefix(end));
        let line_end = rest.map(|_| (raw.len() - after.len(), "\n"));
        Some(std::iter::once((raw.len() - text.len(), line)).chain(line_end))
    });
    lines.flatten()
}
