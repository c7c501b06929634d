//! Names and catch phrases.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{Chance, Creature, Dice, Rules};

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
    (fits && text::is_visible(&name) && !name.contains(char::is_control)).then_some(name)
}

/// The front of one name joined to the back of another, unlike any of `others` where it can be.
pub(crate) fn spliced_name(rules: &Rules, others: &[Creature], dice: &mut impl Dice) -> String {
    let mut name = String::new();
    for _ in 0..TRIES {
        name = splice(two_names(rules, dice), |letters| letters / 2);
        if !is_hard_to_say(&name) && others.iter().all(|other| other.name != name) {
            break;
        }
    }
    name
}

impl Creature {
    /// Splices its name anew, with the middle letter of an odd name on either side of the cut, so
    /// that a short list goes further. Its looks decide, since recordings rest on [`Self::roll`].
    pub(crate) fn renamed(self, others: &[Self], rules: &Rules) -> Self {
        let name = names_for(&self, rules).take(TRIES).find(|name| is_new(name, others));
        Self { name: name.unwrap_or(self.name), ..self }
    }

    /// Renamed only if one of `others` has its name, and then however short the list is.
    pub(crate) fn renamed_apart(self, others: &[Self], rules: &Rules) -> Self {
        let mut names = std::iter::once(self.name.clone()).chain(names_for(&self, rules));
        let name = names.find(|name| is_new(name, others));
        Self { name: name.unwrap_or(self.name), ..self }
    }
}

fn is_new(name: &str, others: &[Creature]) -> bool {
    others.iter().all(|other| other.name.to_lowercase() != name.to_lowercase())
}

/// Names without end, the best first: halves that are easy to say, any halves, cuts anywhere, and
/// at last halves with a number.
fn names_for<'a>(creature: &Creature, rules: &'a Rules) -> impl Iterator<Item = String> + use<'a> {
    let mut dice = Chance::from_text(&creature.looks.0.to_string());
    (0..).filter_map(move |tries: usize| {
        let (pair, round) = (two_names(rules, &mut dice), tries / (2 * TRIES));
        let name = splice(pair, |letters| match round {
            2 => dice.roll(0, letters as i64 - 1) as usize,
            _ => (letters + dice.roll(0, 1) as usize) / 2,
        });
        match round {
            0 => Some(name).filter(|name| !is_hard_to_say(name)),
            1 | 2 => Some(name),
            _ => Some(format!("{name} {}", tries - 6 * TRIES + 2)),
        }
    })
}

fn two_names<'a>(rules: &'a Rules, dice: &mut impl Dice) -> [&'a str; 2] {
    let names = &rules.names;
    let last = names.len() as i64 - 1;
    let first = dice.roll(0, last) as usize;
    let second = (first + dice.roll(1, last) as usize) % names.len();
    [&names[first], &names[second]]
}

/// Clara and Sable would give Clble.
fn is_hard_to_say(name: &str) -> bool {
    let is_consonant = |letter: &u8| letter.is_ascii_lowercase() && !b"aeiouy".contains(letter);
    name.to_lowercase().as_bytes().windows(3).any(|three| three.iter().all(is_consonant))
}

/// `cut` says after how many of a name's letters it is cut. Each name gives at least one.
fn splice([first, second]: [&str; 2], mut cut: impl FnMut(usize) -> usize) -> String {
    let [first, second] = [first, second].map(|name| Vec::from_iter(name.graphemes(true)));
    let front = first[..cut(first.len()).max(1).min(first.len())].concat();
    let back = second[cut(second.len()).min(second.len().saturating_sub(1))..].concat();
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
        let splice = |first, second| splice([first, second], |letters| letters / 2);
        assert_eq!(splice("Mara", "Felix"), "Malix");
        assert_eq!(splice("Felix", "Mara"), "Fera");
        assert_eq!(splice("明", "さくら"), "明くら");
        assert_eq!(splice("Ze\u{301}no", "Иван"), "Ze\u{301}ан");
    }

    #[test]
    fn a_typed_name_is_tidied_or_refused() {
        assert_eq!(tidy_name("  Zoe\u{301}\u{A0} B\t").as_deref(), Some("Zoé B"));
        for bad in ["", " \u{200B}", "\u{3164}", "a\x1b[2J", &"x".repeat(65)] {
            assert_eq!(tidy_name(bad), None, "{bad:?}");
        }
    }
}
