//! The list of the engine's own texts, and a game's replacements for them.

use sim::game::Wording;

use crate::read::Reader;
use crate::read::fields::{Field, Member};
use crate::suggest::{one_of, quoted, same_word};

const LIST: &str = include_str!("../assets/words.txt");

/// Each of the engine's texts, after the heading that it is listed under.
pub fn engine_texts() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    LIST.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).filter_map(
        move |line| {
            let title = line.strip_prefix("# ");
            heading = title.unwrap_or(heading);
            title.is_none().then_some((heading, line))
        },
    )
}

/// The names between braces.
fn blanks(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// Whether an author's key is that text, but for its case, spaces and last stop.
fn is_loosely(usual: &str, written: &str) -> bool {
    let [usual, written] = [usual, written].map(|it| it.trim_end_matches(['.', '!', '?', '…']));
    same_word(usual, written)
}

impl Reader<'_> {
    /// Those that are not replaced are kept too, so that the stage can tell which one a text is.
    pub(crate) fn words(&mut self, table: Field) -> Vec<Wording> {
        let mut given = Vec::new();
        for Member { name, key, value } in self.entries(Some(table)) {
            let own = self.label(Field { node: value, ..table });
            let Some((_, usual)) = engine_texts().find(|(_, usual)| is_loosely(usual, &name))
            else {
                let all = engine_texts().map(|(_, usual)| usual);
                let hint = match self.report.speller.nearest(&name, all) {
                    Some(nearest) => crate::suggest::did_you_mean(nearest),
                    None => nearest_by_words(&name),
                };
                let message = format!("the engine has no text {}{hint}", quoted(&name));
                self.report.error(key.span(), message);
                continue;
            };
            let Some(own) = own else { continue };
            if let Some(stray) = blanks(&own).find(|it| blanks(usual).all(|known| known != *it)) {
                let known: Vec<_> = blanks(usual).map(|name| format!("{{{name}}}")).collect();
                let hint = match one_of(known.iter().map(String::as_str)) {
                    none if none.is_empty() => none,
                    some => format!("; use {some}"),
                };
                let message = format!("{} has no blank {{{stray}}}{hint}", quoted(usual));
                self.report.error(value.span(), message);
            }
            given.push((name, own));
        }
        if given.is_empty() {
            return Vec::new();
        }
        let wording = |(_, usual): (&str, &str)| {
            let exact = given.iter().find(|(name, _)| name == usual);
            // So "Jump" serves for the hint "jump" too, unless that is given.
            let loose = || given.iter().find(|(name, _)| is_loosely(usual, name));
            let own = exact.or_else(loose).map_or(usual, |(_, own)| own);
            Wording { usual: usual.into(), own: own.into() }
        };
        engine_texts().map(wording).collect()
    }
}

/// For a key that is more than a slip away from any text: the one that shares most words with it.
fn nearest_by_words(written: &str) -> String {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_alphabetic());
        words.filter(|word| word.len() > 1).map(str::to_lowercase).collect()
    };
    let wanted = words(written);
    let scored = engine_texts().filter_map(|(_, usual)| {
        let own = words(usual);
        let shared = wanted.iter().filter(|word| own.contains(word)).count();
        (shared > 0).then_some((std::cmp::Reverse(shared), own.len(), usual))
    });
    match scored.min() {
        Some((.., usual)) => crate::suggest::did_you_mean(usual),
        None => "; the reference's page \"Words\" lists them all".to_owned(),
    }
}
