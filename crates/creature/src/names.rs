//! Names and catch phrases.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{Creature, Dice, Rules};

/// The most letters in a name.
pub const LONGEST_NAME: usize = 64;
/// How often chance is asked for something unused, before a short list is taken to be used up.
const TRIES: usize = 20;

/// A typed name with its spaces tidied and its accents composed. None if it can't be a name.
pub fn tidy_name(typed: &str) -> Option<String> {
    let is_unseen = |letter| matches!(letter, '\u{200B}' | '\u{FEFF}' | '\u{2060}');
    let spaced = typed.replace(is_unseen, "").split_whitespace().collect::<Vec<_>>().join(" ");
    let name: String = spaced.nfc().collect();
    let fits = (1..=LONGEST_NAME).contains(&name.graphemes(true).count());
    (fits && !name.contains(char::is_control)).then_some(name)
}

/// The front of one name joined to the back of another, unlike any of `others` where it can be.
pub(crate) fn spliced_name(rules: &Rules, others: &[Creature], dice: &mut impl Dice) -> String {
    let names = &rules.names;
    let last = names.len() as i64 - 1;
    let mut name = String::new();
    for _ in 0..TRIES {
        let first = dice.roll(0, last) as usize;
        let second = (first + dice.roll(1, last) as usize) % names.len();
        name = splice(&names[first], &names[second]);
        if !is_hard_to_say(&name) && others.iter().all(|other| other.name != name) {
            break;
        }
    }
    name
}

/// Clara and Sable would give Clble.
fn is_hard_to_say(name: &str) -> bool {
    let is_consonant = |letter: &u8| letter.is_ascii_lowercase() && !b"aeiouy".contains(letter);
    name.to_lowercase().as_bytes().windows(3).any(|three| three.iter().all(is_consonant))
}

fn splice(first: &str, second: &str) -> String {
    let letters = |name| UnicodeSegmentation::graphemes(name, true);
    let front: String = letters(first).take((letters(first).count() / 2).max(1)).collect();
    let back: String = letters(second).skip(letters(second).count() / 2).collect();
    [front.trim_end(), back.trim_start()].concat()
}

/// A catch phrase for which `is_taken` is false.
pub(crate) fn unused_phrase(
    rules: &Rules,
    is_taken: impl Fn(&str) -> bool,
    dice: &mut impl Dice,
) -> String {
    let mut tries = 0;
    loop {
        let parts = [&rules.phrases.openings, &rules.phrases.endings];
        let mut phrase = parts.map(|part| dice.pick(part).map_or("", String::as_str)).join(" ");
        if tries >= TRIES {
            phrase += &format!(" Take {}!", dice.roll(2, (tries as i64).pow(3)));
        }
        if !is_taken(&phrase) {
            return phrase;
        }
        tries += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::{splice, tidy_name};

    #[test]
    fn names_are_cut_between_whole_letters() {
        assert_eq!(splice("Mara", "Felix"), "Malix");
        assert_eq!(splice("Felix", "Mara"), "Fera");
        assert_eq!(splice("明", "さくら"), "明くら");
        assert_eq!(splice("Ze\u{301}no", "Иван"), "Ze\u{301}ан");
    }

    #[test]
    fn a_typed_name_is_tidied_or_refused() {
        assert_eq!(tidy_name("  Zoe\u{301}\u{A0} B\t").as_deref(), Some("Zoé B"));
        for bad in ["", " \u{200B}", "a\x1b[2J", &"x".repeat(65)] {
            assert_eq!(tidy_name(bad), None, "{bad:?}");
        }
    }
}
