//! Text files as people save them: in any encoding, and with any line ends.
//!
//! This is apart from `text` so that an exported game, which reads no files, links no decoder.

mod file;
mod lines;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub use file::{Spliced, TextFile};

/// The detector takes its hint as a country's domain. A Western one settles close calls, such as
/// a file with one accent, for Windows-1252, which the stored formats promise to read.
const WESTERN: &[u8] = b"fr";

const DAMAGED: &str = "the text is cut short or mixes two encodings";
const HAS_ZEROS: &str =
    "this has zero bytes, so it is UTF-16 with no byte-order mark (BOM), UTF-32 or binary data";

/// Bytes that are not text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; save the file as UTF-8")]
pub struct DecodeError {
    /// Where the trouble starts, from 1.
    pub line: usize,
    pub cause: &'static str,
}

/// The text of a file, with no BOM, and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    read(bytes).map(|(text, _)| text.into_owned())
}

/// Like [`decode`], for a large file: one that is already plain UTF-8 is not copied.
pub fn decode_owned(bytes: Vec<u8>) -> Result<String, DecodeError> {
    match String::from_utf8(bytes) {
        Ok(text) if lines::is_normal(&text) && !text.contains('\0') => Ok(text),
        Ok(text) => decode(text.as_bytes()),
        Err(other) => decode(other.as_bytes()),
    }
}

fn read(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static Encoding), DecodeError> {
    let (raw, encoding, is_damaged) = detect(bytes).decode(bytes);
    let text = lines::normalise(raw);
    let zero = text.find('\0').map(|at| (at, HAS_ZEROS));
    let damage = || is_damaged.then(|| (text.find('\u{FFFD}').unwrap_or(0), DAMAGED));
    match zero.or_else(damage) {
        Some((at, cause)) => Err(DecodeError { line: text[..at].matches('\n').count() + 1, cause }),
        None => Ok((text, encoding)),
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    // These two settle it anyway, and the detector would first score every other encoding.
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    } else if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

    use super::{decode, decode_owned};

    const CLEAN: &str = "Zoé\nÅsa\n";

    fn utf16(text: &str) -> [Vec<u8>; 2] {
        [u16::to_le_bytes, u16::to_be_bytes].map(|it| text.encode_utf16().flat_map(it).collect())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let marked = format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n"));
        let others = [
            CLEAN.into(),
            marked.clone().into(),
            format!("\u{FEFF}{marked}\u{1A}").into(),
            CLEAN.replace('\n', "\r\r\n").into(),
            b"Zo\xE9\r\xC5sa\r".to_vec(),
        ];
        for bytes in others.into_iter().chain(utf16(&marked)) {
            assert_eq!(decode(&bytes).as_deref(), Ok(CLEAN), "{bytes:?}");
            assert_eq!(decode_owned(bytes).as_deref(), Ok(CLEAN));
        }
    }

    #[test]
    fn old_encodings_are_told_apart() {
        for (encoding, text) in [
            (WINDOWS_1252, "Crème brûlée, 5 €"),
            (WINDOWS_1251, "Пещера дракона"),
            (WINDOWS_1253, "Η σπηλιά του δράκου"),
            (SHIFT_JIS, "ドラゴンの洞窟へようこそ"),
            (GBK, "欢迎来到龙的洞穴"),
            (EUC_KR, "용의 동굴에 오신 것을 환영합니다"),
        ] {
            let file = format!("{{\"title\": \"{text}\"}}");
            assert_eq!(decode(&encoding.encode(&file).0), Ok(file));
        }
    }

    #[test]
    fn utf16_with_no_bom_is_refused_by_name() {
        for bytes in utf16(CLEAN).into_iter().chain(utf16("plain")) {
            let message = decode_owned(bytes).unwrap_err().to_string();
            assert!(message.contains("UTF-16 with no byte-order mark"), "{message}");
        }
    }

    #[test]
    fn what_is_not_text_is_refused_with_its_line() {
        assert_eq!(decode(b"\xEF\xBB\xBFZo\xC3\xA9\nZo\xE9\n").unwrap_err().line, 2);
        assert_eq!(decode(b"\xFF\xFEa\0\n\0\n\0b").unwrap_err().line, 3);
        assert_eq!(decode(b"a line of plain text\n\0").unwrap_err().line, 2);
        assert!(decode(b"\x89PNG\r\n\x1A\n\0\0\0").is_err());
        assert!(decode(b"\xFF\xFE\0\0a\0\0\0").is_err());
    }
}
