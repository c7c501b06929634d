/// One line of a stranger's text, with nothing left that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.chars().filter_map(tame).collect()
}

/// Like [`printable`], but keeps the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.chars().filter_map(|c| if c == '\n' { Some(c) } else { tame(c) }).collect()
}

fn tame(character: char) -> Option<char> {
    match character {
        '\t' | '\n' | '\u{2028}' | '\u{2029}' => Some(' '),
        // Direction overrides would reorder the text around them.
        '\r' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
        control if control.is_control() => Some('\u{FFFD}'),
        plain => Some(plain),
    }
}

#[cfg(test)]
mod tests {
    use super::{printable, printable_lines};

    #[test]
    fn control_codes_are_defused_and_letters_kept() {
        assert_eq!(printable("é\x1b[2J\u{9b}\t名\n\u{202E}"), "é\u{FFFD}[2J\u{FFFD} 名 ");
        assert_eq!(printable_lines("a\r\nb\x07"), "a\nb\u{FFFD}");
    }
}
