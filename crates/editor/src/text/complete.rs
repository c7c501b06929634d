//! Completions, each with the quotes, the colon and the commas that it needs where it goes.

use std::collections::HashSet;

use serde::Serialize;

use super::expression;
use super::offers::{Form, Offer, offers};
use super::site::Site;
use super::tokens::Kind;
use super::units::{Units, length};
use crate::json::{needs_no_quotes, quote};
use crate::{Draft, Result};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Completions {
    /// Where the word that is being typed begins.
    pub from: usize,
    /// How much after the cursor a completion replaces too.
    pub tail: usize,
    /// Where a completion also puts the comma that the entry before it lacks.
    pub comma_at: Option<usize>,
    /// Nothing has been typed here yet, not even a quote.
    pub is_untyped: bool,
    pub options: Vec<Completion>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Completion {
    pub label: String,
    /// What sort of thing it is, such as "action".
    pub noun: &'static str,
    pub about: String,
    /// What it puts before the cursor, and after it.
    pub text: [String; 2],
    /// There is more to choose straight after it.
    pub leads_on: bool,
}

/// `at` is a place in the main file.
pub fn complete(draft: &Draft, at: usize) -> Result<Option<Completions>> {
    let Some(site) = Site::at(draft, at)? else { return Ok(None) };
    let (token, next) = (site.token(), site.tokens.get(site.place + 1).map(|it| it.kind));
    let (start, mut offers) = offers(draft, &site);
    let (has_key, mut seen) = (site.has_key(), HashSet::new());
    offers.retain(|offer| match offer.form {
        Form::Key(key) if key.spellings().any(&has_key) => false,
        _ => !has_key(&offer.label) && seen.insert(offer.label.clone()),
    });
    let after = &site.text[site.cursor..token.inside().end];
    let is_inner =
        offers.iter().any(|it| matches!(it.form, Form::Plain(_))) && token.kind != Kind::Bare;
    let is_part = is_inner && !site.spot.is_key;
    let end = if is_part { site.cursor + expression::word_length(after) } else { token.range.end };

    let mut quotes = site.tokens.iter().filter(|it| matches!(it.kind, Kind::Quoted { .. }));
    let model = if token.kind == Kind::Bare { quotes.next() } else { Some(token) };
    let mark = model.and_then(|it| site.text[it.range.start..].chars().next()).unwrap_or('"');
    let has_bare_keys =
        site.tokens.get(1).is_some_and(|it| it.kind == Kind::Bare && site.place != 1);
    let needs_comma = next.is_some_and(|it| !matches!(it, Kind::Sign(b',' | b':' | b'}' | b']')));
    let comma = if needs_comma { "," } else { "" };
    let needs_colon = site.spot.is_key && next != Some(Kind::Sign(b':'));
    let completion = |Offer { label, noun, about, form }| {
        let label: String = label;
        let is_opening = label.ends_with(['.', '(', '{', '[']);
        let escaped = quote(&label, mark);
        let [before, after] = match form {
            _ if is_part => {
                let closing = if let Form::Plain(closing) = form { closing } else { "" };
                [escaped[1..escaped.len() - 1].to_owned(), closing.to_owned()]
            }
            Form::Plain(closing) if token.kind == Kind::Bare => {
                [label.clone(), [closing, comma].concat()]
            }
            // The rest of the key is still to be typed.
            Form::Plain(_) if is_opening => {
                [format!("{}{label}", &site.text[token.inside().start..start]), mark.into()]
            }
            _ => {
                let whole = match token.kind {
                    Kind::Bare if site.spot.is_key && has_bare_keys && needs_no_quotes(&label) => {
                        &label
                    }
                    Kind::Bare => &escaped,
                    _ => &escaped[1..],
                };
                [[whole, if needs_colon { ": " } else { "" }].concat(), comma.to_owned()]
            }
        };
        Completion {
            label,
            noun,
            about,
            text: [before, after],
            leads_on: is_opening || needs_colon,
        }
    };
    let options: Vec<_> = offers.into_iter().map(completion).collect();
    let mut units = Units::of(&site.text);
    let earlier = &site.tokens[site.place - 1];
    Ok((!options.is_empty()).then(|| Completions {
        comma_at: site.spot.lacks_comma.then(|| units.units_at(earlier.range.end)),
        from: units.units_at(start),
        tail: length(&site.text[site.cursor..end]),
        is_untyped: token.range.is_empty(),
        options,
    }))
}
