//! Whether a text shows anything.

use unicode_width::UnicodeWidthChar;

/// These take up room, are not spaces, and are drawn as nothing.
const BLANKS: [char; 4] = ['\u{115F}', '\u{2800}', '\u{FFFC}', '\u{1D159}'];

/// Joiners and the like are welcome inside a name, where emoji and some scripts need them.
pub fn is_visible(text: &str) -> bool {
    text.contains(|letter: char| {
        letter.width().is_some_and(|width| width > 0)
            && !letter.is_whitespace()
            && !BLANKS.contains(&letter)
    })
}

#[cfg(test)]
mod tests {
    use super::is_visible;

    #[test]
    fn a_name_needs_something_that_can_be_seen() {
        let unseen = "\u{AD}\u{34F}\u{115F}\u{1160}\u{180E}\u{200B}\u{200D}\u{202E}\u{2060}\u{2800}\
            \u{3000}\u{3164}\u{FE0F}\u{FEFF}\u{FFA0}\u{E0041}";
        for blank in unseen.chars() {
            assert!(!is_visible(&format!("{blank} {blank}")), "{blank:?}");
        }
        for name in ["x", "?", "콩", "⠃", "می\u{200C}شا", "🐈\u{200D}⬛", "❤\u{FE0F}"] {
            assert!(is_visible(name), "{name}");
        }
    }
}
