//! Takes the numbers, bullets and headings off a list as people type it.

/// What a spreadsheet or a table puts between cells.
pub(crate) const SEPARATORS: [char; 6] = [',', ';', '\t', '|', '，', '、'];
/// The last two are Word's, in its own fonts.
const BULLETS: &str = "-*+>•◦▪▫■□●○‣⁃∙·・–—→➢➤►▶✓✔☐☑☒★◆\u{F0B7}\u{F0A7}";
const TICK_BOXES: [&str; 3] = ["[ ]", "[x]", "[X]"];
/// Quotes, brackets and Markdown's emphasis, around a whole name.
const WRAPPERS: [(char, char); 7] =
    [('\'', '\''), ('‘', '’'), ('«', '»'), ('「', '」'), ('*', '*'), ('_', '_'), ('`', '`')];
const AFTER_NUMBER: &str = ".)]:-–—．）：";

/// What each line holds besides its marks. It is empty for a line that is no entry.
pub(crate) fn entries<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut entries: Vec<&str> = lines.map(without_marks).collect();
    let count = entries.iter().filter(|entry| !entry.is_empty()).count();
    if let Some(first) = entries.iter_mut().find(|entry| !entry.is_empty())
        && count > 1
        && is_column_heading(first)
    {
        *first = "";
    }
    // "50 Cent" and "J. R." are names, so these count as marks only if every entry has one.
    let filled = || entries.iter().filter(|entry| !entry.is_empty());
    if filled().count() > 1 && filled().all(|entry| after_doubtful_mark(entry).is_some()) {
        for entry in &mut entries {
            *entry = without_marks(after_doubtful_mark(entry).unwrap_or_default());
        }
    }
    entries
}

fn without_marks(line: &str) -> &str {
    let mut rest = line.trim_matches(is_padding);
    while let Some(inner) = unwrapped(rest).or_else(|| after_mark(rest)) {
        rest = inner.trim_matches(is_padding);
    }
    // The first and last lines of a list in JSON each have one bracket.
    let has_both = rest.contains('[') && rest.contains(']');
    let name = rest.trim_matches(|letter| is_padding(letter) || !has_both && "[]".contains(letter));
    let is_heading = name.starts_with('#') || name.starts_with("//") || name.ends_with([':', '：']);
    if is_heading || name.chars().all(|letter| letter.is_ascii_punctuation()) { "" } else { name }
}

fn is_padding(letter: char) -> bool {
    let is_unseen = matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{2060}');
    letter.is_whitespace() || is_unseen || SEPARATORS.contains(&letter) || "\"“”„".contains(letter)
}

fn unwrapped(entry: &str) -> Option<&str> {
    let within = |&(open, close): &(char, char)| entry.strip_prefix(open)?.strip_suffix(close);
    // The full stop of "Felix." but not of "J. R."
    let before_stop = || entry.strip_suffix('.').filter(|name| !name.contains(['.', ' ']));
    WRAPPERS.iter().find_map(within).or_else(|| before_stop().filter(|_| !is_numbered(entry)))
}

fn is_numbered(entry: &str) -> bool {
    entry.starts_with(char::is_numeric)
}

/// What follows a bullet, or a mark such as `1.`, `(1)`, `#1`, `1,` or `a)`.
fn after_mark(entry: &str) -> Option<&str> {
    let opened = entry.trim_start_matches(['(', '（', '[', '#']);
    let after_number = || {
        let rest = opened.strip_prefix(char::is_numeric)?.trim_start_matches(char::is_numeric);
        let ends_mark = |letter| AFTER_NUMBER.contains(letter) || SEPARATORS.contains(&letter);
        match rest.trim_start_matches([' ', '"']).strip_prefix(ends_mark) {
            // The dash of "3-PO" is part of the name.
            Some(name) if rest.starts_with('-') && !name.starts_with(' ') => None,
            None if entry.starts_with('#')
                || opened.starts_with(|it| ('①'..='⒛').contains(&it)) =>
            {
                Some(rest)
            }
            name => name,
        }
    };
    let after_letter = || opened.split_once(')').filter(|it| is_counter(it.0)).map(|it| it.1);
    let after_box = TICK_BOXES.iter().find_map(|tick_box| entry.strip_prefix(tick_box));
    let after_bullet = entry.strip_prefix(|letter| BULLETS.contains(letter));
    after_box.or(after_bullet).or_else(after_number).or_else(after_letter)
}

/// What follows a mark such as `1 `, `1-`, `a.` or `iv.`.
fn after_doubtful_mark(entry: &str) -> Option<&str> {
    let (mark, rest) = match is_numbered(entry) {
        true => entry.split_once(|letter: char| letter.is_whitespace() || letter == '-')?,
        false => entry.split_once('.')?,
    };
    (mark.chars().all(char::is_numeric) && !mark.is_empty() || is_counter(mark)).then_some(rest)
}

/// One letter, or a Roman number.
fn is_counter(mark: &str) -> bool {
    let is_roman = !mark.is_empty() && mark.chars().all(|letter| "ivxIVX".contains(letter));
    is_roman || mark.len() == 1 && mark.chars().all(|letter| letter.is_ascii_alphabetic())
}

/// The top row of a spreadsheet, such as `Name` or `No,Name`.
fn is_column_heading(entry: &str) -> bool {
    let last = entry.rsplit(SEPARATORS).next().unwrap_or(entry).trim_matches(is_padding);
    ["name", "names"].iter().any(|word| last.eq_ignore_ascii_case(word))
}
