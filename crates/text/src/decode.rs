use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Bytes that can't be read as text without guessing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; save the file as UTF-8")]
pub struct DecodeError {
    /// Where the trouble starts, from 1.
    pub line: usize,
    pub cause: &'static str,
}

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a BOM. Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    if bytes.starts_with(&[0xFF, 0xFE, 0, 0]) || bytes.starts_with(&[0, 0, 0xFE, 0xFF]) {
        return Err(DecodeError { line: 1, cause: "this is UTF-32, which is not read" });
    }
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (sniff(bytes), 0));
    let (decoded, is_damaged) = encoding.decode_without_bom_handling(&bytes[bom_length..]);
    let mut text = decoded.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}').to_owned();
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    let trouble = if is_damaged {
        text.find('\u{FFFD}').map(|at| (at, "the text is cut short or mixes two encodings"))
    } else if encoding == WINDOWS_1252 {
        foreign_run(&text).map(|at| (at, "the text is in an old encoding that can't be told"))
    } else {
        None
    };
    match trouble.or_else(|| text.find('\0').map(|at| (at, "this is binary data, not text"))) {
        Some((at, cause)) => Err(DecodeError { line: text[..at].matches('\n').count() + 1, cause }),
        None => Ok(text),
    }
}

fn sniff(bytes: &[u8]) -> &'static Encoding {
    // Text has no NUL, but in UTF-16 every space, digit and line end has a zero half.
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|b| **b == 0).count();
    let is_stray =
        || str::from_utf8(bytes).is_ok() && 16 * (zeros_from(0) + zeros_from(1)) < bytes.len();
    if bytes.contains(&0) && bytes.len().is_multiple_of(2) && !is_stray() {
        return if zeros_from(1) >= zeros_from(0) { UTF_16LE } else { UTF_16BE };
    }
    let has_utf8_accents = || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    if str::from_utf8(bytes).is_ok() || has_utf8_accents() { UTF_8 } else { WINDOWS_1252 }
}

/// Western words have few accents in a row. A longer run is another script's code page.
fn foreign_run(text: &str) -> Option<usize> {
    let mut run = 0;
    text.find(|letter: char| {
        run = if letter.is_ascii() { 0 } else { run + 1 };
        run == 4
    })
}

#[cfg(test)]
mod tests {
    use super::decode;

    const CLEAN: &str = "Zoé\nÅsa\n";

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let windows = CLEAN.replace('\n', "\r\n");
        let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            [b"\xEF\xBB\xBF", windows.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            b"Zo\xE9\r\xC5sa\r".to_vec(),
        ] {
            assert_eq!(decode(&bytes).as_deref(), Ok(CLEAN), "{bytes:?}");
        }
    }

    #[test]
    fn what_would_be_a_guess_is_refused_with_its_line() {
        assert_eq!(decode(b"Zo\xC3\xA9\nZo\xE9\n").unwrap_err().line, 2);
        assert_eq!(decode(b"Ada\nBo\n\xC8\xE2\xE0\xED\n").unwrap_err().line, 3);
        assert_eq!(decode(b"a line of plain text\n\0").unwrap_err().line, 2);
        assert!(decode(b"\x89PNG\r\n\x1A\n\0\0\0").is_err());
    }
}
