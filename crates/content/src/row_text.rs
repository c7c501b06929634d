//! How text is cut into a level's rows. The reader and an editor both go by this.

/// The rows in one text of `rows`, each with the byte that it starts at.
pub fn rows_in_text(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.strip_suffix('\n').unwrap_or(text).split('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len() + 1);
        Some((start, line.trim_end_matches('\r')))
    })
}

/// Editors add and drop blanks at the ends of lines and files unseen, so those don't count.
pub fn rows_in_file(
    text: &str,
    space_is_empty: bool,
) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_blank = move |letter: char| letter.is_whitespace() && (space_is_empty || letter != ' ');
    let rows = rows_in_text(text.trim_end_matches(is_blank));
    rows.map(move |(start, row)| (start, row.trim_end_matches(is_blank)))
}

/// What a character that the legend lacks may be read as.
pub fn other_cases(symbol: &str) -> [String; 2] {
    [symbol.to_lowercase(), symbol.to_uppercase()]
}
