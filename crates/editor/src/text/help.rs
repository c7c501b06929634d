//! What a key, a word or a name in the main file means.

use content::keys::names::Namespace;
use content::keys::{DefaultValue, Key, Range};
use content::syntax::same_word;
use serde::Serialize;

use super::TextRange;
use super::expression::word_length;
use super::offers::{Form, Offer, offers};
use super::site::Site;
use super::tokens::Kind;
use super::units::Units;
use crate::names::KnownName;
use crate::{Draft, Result};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Help {
    pub range: TextRange,
    pub title: String,
    /// What sort of thing it is, such as "action".
    pub noun: &'static str,
    /// A paragraph on each line. Code is between backticks.
    pub about: String,
}

/// About the word at a place in the main file, or else about the key whose value that is in.
pub fn help(draft: &Draft, at: usize) -> Result<Option<Help>> {
    let Some(site) = Site::at(draft, at)? else { return Ok(None) };
    let (token, (start, offers)) = (site.token(), offers(draft, &site));
    if token.range.is_empty() {
        return Ok(None);
    }
    let word_end = site.cursor + word_length(&site.text[site.cursor..token.inside().end]);
    let found = [token.inside().end, word_end].into_iter().find_map(|end| {
        let word = &site.text[start..end];
        let is_it = |offer: &&Offer| match offer.form {
            Form::Key(key) => key.spellings().any(|it| same_word(it, word)),
            Form::Plain(_) if token.kind == Kind::Bare => false,
            _ => same_word(offer.label.trim_end_matches(['.', '(']), word),
        };
        Some((start..end, offers.iter().find(is_it)?))
    });
    let key = site.value().and_then(|(.., key)| key);
    let (range, title, noun, about) = match (found, key) {
        (Some((range, offer)), _) => {
            let about =
                Some(offer.about.clone()).filter(|it| !it.is_empty()).or(key.map(about_key));
            (range, offer.label.trim_end_matches(['.', '(']), offer.noun, about.unwrap_or_default())
        }
        // Rows are for looking at, so nothing should cover them.
        (None, Some(key)) if !site.spot.is_key && key.name != "rows" => {
            (token.range.clone(), key.name, "key", about_key(key))
        }
        (None, _) => return Ok(None),
    };
    Ok(Some(Help { range: Units::of(&site.text).range(range), title: title.into(), noun, about }))
}

pub(super) fn about_key(key: &Key) -> String {
    let range = key.shape.range().and_then(limits);
    let default = match key.default {
        DefaultValue::Nothing => None,
        DefaultValue::Json(json) => Some(format!("If it is left out: `{json}`.")),
        DefaultValue::Described(words) => Some(format!("If it is left out: {words}.")),
    };
    let aliases = (!key.aliases.is_empty())
        .then(|| format!("It can also be written `{}`.", key.aliases.join("` or `")));
    let more: Vec<_> =
        [range.filter(|_| is_a_number(key)), default, aliases].into_iter().flatten().collect();
    [key.about, &more.join(" ")].join("\n").trim_end().to_owned()
}

/// A colour can be numbers too, but its limits would only puzzle.
fn is_a_number(key: &Key) -> bool {
    use content::keys::Shape::{Amount, Number};
    matches!(crate::alternatives(key.shape).first(), Some(Number(_) | Amount(_)))
}

fn limits(Range { min, max, is_whole, .. }: Range) -> Option<String> {
    let noun = if is_whole { "A whole number" } else { "A number" };
    match min {
        _ if max == content::keys::ANY_NUMBER.max => None,
        Range::ABOVE_ZERO => Some(format!("{noun} above 0, up to {max}.")),
        _ => Some(format!("{noun} from {min} to {max}.")),
    }
}

pub(super) fn about_name(name: &KnownName) -> String {
    let noun = name.noun;
    match (name.is_built_in, &name.declared) {
        (true, Some(_)) => format!("A built-in {noun} that this game changes."),
        (true, None) => format!("A built-in {noun}."),
        (false, None) if noun == Namespace::File.noun() => "A file in the game's folder.".into(),
        (false, _) => format!("This {noun} is the game's own."),
    }
}
