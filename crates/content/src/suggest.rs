//! Spelling: which words are the same, and which was meant.

/// The letters of a fixed word that count: all but case, `_`, `-` and spaces.
fn significant(word: &str) -> impl Iterator<Item = char> {
    let counts = |letter: &char| !matches!(letter, '_' | '-') && !letter.is_whitespace();
    word.chars().filter(counts).flat_map(char::to_lowercase)
}

pub(crate) fn fold(word: &str) -> String {
    significant(word).collect()
}

pub fn same_word(one: &str, other: &str) -> bool {
    // Nearly all words that are compared differ in a plain letter near their start.
    let (mut left, mut right) = (one.as_bytes(), other.as_bytes());
    while let ([this, left_rest @ ..], [that, right_rest @ ..]) = (left, right)
        && matches!((*this | 0x20, *that | 0x20), (b'a'..=b'z', b'a'..=b'z'))
    {
        if *this | 0x20 != *that | 0x20 {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    one == other || significant(one).eq(significant(other))
}

/// An author's text in quotes, cut short if it would swamp a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

pub(crate) fn did_you_mean(nearest: &str) -> String {
    did_you_mean_any(&[nearest])
}

/// Nothing, if there are no candidates.
pub(crate) fn did_you_mean_any(candidates: &[&str]) -> String {
    match candidates {
        [] => String::new(),
        _ => format!("; did you mean {}?", one_of(candidates.iter().copied())),
    }
}

/// `"a", "b" or "c"`.
pub(crate) fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words: Vec<String> = words.into_iter().map(quoted).collect();
    match words.pop() {
        Some(last) if words.is_empty() => last,
        Some(last) => format!("{} or {last}", words.join(", ")),
        None => String::new(),
    }
}

/// The end of a message about a name that is not among `known`: the nearest, or the choices.
pub fn spelling_hint<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    Speller::default().hint(given, known)
}

#[derive(Default)]
pub(crate) struct Speller {
    comparisons: usize,
}

impl Speller {
    /// Each unknown name is compared with each known one. Once a game has cost this many
    /// comparisons, only the first few known names are tried, and after five times as many, none.
    const BUDGET: usize = 200_000;
    const FEW: usize = 40;
    const LONGEST: usize = 64;
    const MOST_LISTED: usize = 12;
    const MOST_CANDIDATES: usize = 3;

    pub(crate) fn hint<'a>(
        &mut self,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> String {
        let mut known = known.into_iter();
        let first: Vec<&str> = known.by_ref().take(Self::MOST_LISTED + 1).collect();
        let candidates = self.candidates(given, first.iter().copied().chain(known));
        if candidates.is_empty() && (1..=Self::MOST_LISTED).contains(&first.len()) {
            return format!("; it can be {}", one_of(first));
        }
        did_you_mean_any(&candidates)
    }

    pub(crate) fn nearest<'a>(
        &mut self,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        self.candidates(given, known).first().copied()
    }

    /// The names that are the fewest typos away, then those that `given` may be cut short from.
    pub(crate) fn candidates<'a>(
        &mut self,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Vec<&'a str> {
        if self.comparisons > 5 * Self::BUDGET {
            return Vec::new();
        }
        let allowed = Self::BUDGET.saturating_sub(self.comparisons).max(Self::FEW);
        let short = |word: &str| significant(word).take(Self::LONGEST).collect::<String>();
        let given = short(given);
        let scored = known.into_iter().take(allowed).filter_map(|name| {
            self.comparisons += 1;
            let folded = short(name);
            Some((distance(&given, &folded)?, is_start(&given, &folded), name))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by_key(|(distance, ..)| *distance);
        let least = scored.first().map(|(distance, ..)| *distance);
        let mut candidates = Vec::new();
        for (distance, is_start, name) in scored {
            // The very name, but for its case, leaves no doubt.
            let is_likely = Some(distance) == least || is_start && least != Some(0);
            if is_likely && candidates.len() < Self::MOST_CANDIDATES && !candidates.contains(&name)
            {
                candidates.push(name);
            }
        }
        candidates
    }
}

fn is_start(given: &str, known: &str) -> bool {
    given.len() >= 2 && known.starts_with(given)
}

/// How many typos lie between two words, if few enough for one to be meant as the other.
fn distance(given: &str, known: &str) -> Option<usize> {
    let (shorter, longer) =
        if given.len() <= known.len() { (given, known) } else { (known, given) };
    let most = longer.chars().count().div_ceil(3);
    let is_part = shorter.len() >= 3 && longer.contains(shorter) || is_start(given, known);
    if !is_part && longer.chars().count().abs_diff(shorter.chars().count()) > most {
        return None;
    }
    let edits = strsim::osa_distance(given, known);
    (is_part || edits <= most && edits < longer.chars().count()).then_some(edits)
}

#[cfg(test)]
mod tests {
    use super::{same_word, spelling_hint};

    #[test]
    fn fixed_words_ignore_case_and_separators() {
        assert!(same_word("Double-Jump ", "double_jump"));
        assert!(!same_word("jump", "jumps"));
    }

    #[test]
    fn the_nearest_name_is_offered_or_else_the_choices() {
        let known = ["coin", "hero", "jumpHeight"];
        assert_eq!(spelling_hint("con", known), "; did you mean \"coin\"?");
        assert_eq!(spelling_hint("HREO", known), "; did you mean \"hero\"?");
        assert_eq!(spelling_hint("jump", known), "; did you mean \"jumpHeight\"?");
        assert_eq!(spelling_hint("x", known), "; it can be \"coin\", \"hero\" or \"jumpHeight\"");
        assert_eq!(spelling_hint("x", []), "");
    }

    #[test]
    fn every_name_that_is_as_likely_is_offered() {
        let known = ["stop", "set", "bat", "cat", "Cats", "cat"];
        assert_eq!(spelling_hint("st", known), "; did you mean \"set\" or \"stop\"?");
        assert_eq!(spelling_hint("hat", known), "; did you mean \"bat\" or \"cat\"?");
        assert_eq!(spelling_hint("CAT", known), "; did you mean \"cat\"?");
    }
}
