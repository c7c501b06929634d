//! Puts a game's own words in place of the engine's.
//!
//! The engine writes plain English, here and in the `creature` crate. A finished text is matched
//! against the list of all of them, in which `{blanks}` stand for what varies.

use sim::game::Wording;
use sim::{Game, World};

use crate::ui::{Line, MenuItem, Panel, PanelKind, Span, Ui};

/// Where a text that is in no list may be several that are, from the widest break to the narrowest.
/// Each is what stays with the part before it, and then what lies between the two.
const BREAKS: [&[(&str, &str)]; 3] =
    [&[("", " · ")], &[(".", " "), ("!", " "), ("?", " ")], &[("", ", ")]];
/// The blanks that can hold whole sentences: a message of the system's, and a creature's own words.
const QUOTES: [&str; 2] = ["cause", "phrase"];
/// Nothing that the engine writes is longer or deeper, and a stranger's name must not be slow.
const LONGEST: usize = 400;
const DEEPEST: u8 = 6;

type Blanks<'a> = Vec<(&'a str, &'a str)>;

#[derive(Clone, Copy)]
pub(crate) struct Translator<'a>(pub(crate) &'a [Wording]);

impl Translator<'_> {
    /// All but what the game's author wrote.
    pub(crate) fn ui(self, ui: &mut Ui, world: &World) {
        if self.0.is_empty() {
            return;
        }
        self.text(&mut ui.status);
        for (keys, what) in ui.hints.iter_mut().flatten() {
            let mut each: Vec<String> = keys.split(' ').map(String::from).collect();
            each.iter_mut().for_each(|key| self.text(key));
            *keys = each.join(" ");
            self.label(what, world.game());
        }
        if let Some(panel) = &mut ui.panel {
            self.panel(panel, world);
        }
    }

    fn panel(self, panel: &mut Panel, world: &World) {
        if panel.heading != world.game().title {
            self.text(&mut panel.heading);
        }
        let own_lines = match panel.kind {
            PanelKind::Dialog | PanelKind::Won | PanelKind::Credits => panel.body.len(),
            // Before the legend comes the room's name.
            PanelKind::Map => panel.body.len().saturating_sub(1),
            PanelKind::Title | PanelKind::Menu | PanelKind::Lost | PanelKind::Arena => 0,
        };
        panel.body[own_lines..].iter_mut().for_each(|line| self.line(line));
        let prompt = world.prompt().filter(|_| panel.kind == PanelKind::Dialog);
        for item in panel.items.iter_mut().skip(prompt.map_or(0, |it| it.choosable.len())) {
            self.item(item, world.game());
        }
    }

    pub(crate) fn item(self, item: &mut MenuItem, game: &Game) {
        let labels = item.label.iter_mut().filter_map(Span::text_mut);
        labels.chain(&mut item.value).for_each(|text| self.label(text, game));
    }

    /// For a place that holds either the engine's text or a name that the author gave.
    pub(crate) fn label(self, text: &mut String, game: &Game) {
        let settings = game.variables.iter().filter_map(|it| Some((it, it.setting.as_ref()?)));
        let of_settings = settings.flat_map(|(variable, setting)| {
            let choices = setting.choices.iter().map(|(name, _)| name);
            [&variable.name, &setting.label].into_iter().chain(choices)
        });
        let mut names = game.levels.iter().filter_map(|it| it.name.as_ref()).chain(of_settings);
        // A level that is called "Start" must not keep the menu's own Start from being replaced.
        let is_listed = || self.0.iter().any(|wording| wording.usual == *text);
        let is_a_button = || game.buttons.iter().any(|button| button.label == *text);
        if !self.0.is_empty() && !is_a_button() && (is_listed() || !names.any(|it| it == text)) {
            self.text(text);
        }
    }

    pub(crate) fn text(self, text: &mut String) {
        if !self.0.is_empty() && text.len() <= LONGEST {
            *text = self.translated(text, DEEPEST);
        }
    }

    pub(crate) fn line(self, line: &mut Line) {
        line.iter_mut().filter_map(Span::text_mut).for_each(|text| self.text(text));
    }

    fn translated(self, text: &str, depth: u8) -> String {
        let inner = text.trim();
        if depth == 0 || inner.is_empty() {
            return text.to_owned();
        }
        let own = (self.whole(inner, depth))
            .or_else(|| self.in_parts(inner, depth))
            .or_else(|| Some(self.whole(inner.strip_suffix('.')?, depth)? + "."));
        own.map_or_else(|| text.to_owned(), |own| text.replacen(inner, &own, 1))
    }

    /// By the listed text that leaves least of it to blanks.
    fn whole(self, text: &str, depth: u8) -> Option<String> {
        let fitting = self.0.iter().filter_map(|it| Some((it, blanks_in(text, &it.usual)?)));
        let (wording, blanks) = fitting
            .min_by_key(|(_, blanks)| blanks.iter().map(|(_, value)| value.len()).sum::<usize>())?;
        let mut pieces = wording.own.split('{');
        let mut own = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or(("", piece));
            own += &match blanks.iter().find(|(known, _)| *known == name) {
                Some((name, value)) if is_verbatim(name) => (*value).to_owned(),
                Some((_, value)) => self.translated(value, depth - 1),
                None => "{".to_owned(),
            };
            own += rest;
        }
        Some(own)
    }

    fn in_parts(self, text: &str, depth: u8) -> Option<String> {
        let breaks = BREAKS.into_iter().find(|breaks| first_break(text, breaks).is_some())?;
        let (mut own, mut rest) = (String::new(), text);
        while let Some((end, gap)) = first_break(rest, breaks) {
            own += &(self.translated(&rest[..end], depth - 1) + gap);
            rest = &rest[end + gap.len()..];
        }
        Some(own + &self.translated(rest, depth - 1))
    }
}

/// What a game shows for one of the engine's texts.
pub fn own_words(game: &Game, usual: &str) -> String {
    let mut text = usual.to_owned();
    Translator(&game.interface.words).text(&mut text);
    text
}

/// Whether a blank holds a name or the like, and so none of the engine's texts.
fn is_verbatim(blank: &str) -> bool {
    matches!(blank, "phrase" | "name" | "master" | "move")
}

/// Where the first part ends, and what lies between it and the next.
fn first_break(text: &str, breaks: &[(&str, &'static str)]) -> Option<(usize, &'static str)> {
    let find = |&(kept, gap): &(&str, &'static str)| {
        let mut gaps = text.match_indices(gap).map(|(at, _)| at);
        Some((gaps.find(|at| text[..*at].ends_with(kept))?, gap))
    };
    breaks.iter().filter_map(find).min()
}

/// What each of a pattern's blanks must hold to give `text`, if any values do.
fn blanks_in<'a>(text: &'a str, pattern: &'a str) -> Option<Blanks<'a>> {
    let Some((start, rest)) = pattern.split_once('{') else {
        return (text == pattern).then(Vec::new);
    };
    let (text, (name, pattern)) = (text.strip_prefix(start)?, rest.split_once('}')?);
    let next = pattern.split('{').next().unwrap_or_default();
    // `P{number}` must not take "Pebble".
    let is_number = start.ends_with(char::is_alphabetic);
    let can_hold = |value: &str| match name {
        _ if is_number => value.bytes().all(|byte| byte.is_ascii_digit()),
        _ if QUOTES.contains(&name) => true,
        _ => BREAKS.iter().all(|breaks| first_break(value, breaks).is_none()),
    };
    let with_value = |end: usize| {
        let mut blanks = blanks_in(&text[end..], pattern).filter(|_| can_hold(&text[..end]))?;
        blanks.push((name, &text[..end]));
        Some(blanks)
    };
    if pattern.is_empty() {
        return with_value(text.len()).filter(|_| !text.is_empty());
    }
    // From the end, since a name may have spaces and a number that follows it has none.
    text.rmatch_indices(next).map(|(end, _)| end).filter(|end| *end > 0).find_map(with_value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_matched_whole_or_by_its_parts_and_names_are_left_alone() {
        let words = [
            ("Attack", "Frapper"),
            ("P{number}", "J{number}"),
            ("Player {number}", "Joueur {number}"),
            ("Level {number}", "Niveau {number}"),
            ("Level {number} of {count}", "{count}: {number}"),
            ("{name} faints.", "{name} tombe."),
            ("{count} left", "reste {count}"),
            ("Not saved! {cause}", "{cause} {"),
        ]
        .map(|(usual, own)| Wording { usual: usual.into(), own: own.into() });
        for (usual, own) in [
            ("Level 2 of 3", "3: 2"),
            ("P2 · Pebble", "J2 · Pebble"),
            ("Player 2. Attack faints. ", "Joueur 2. Attack tombe. "),
            ("fire, 3 left", "fire, reste 3"),
            ("Not saved! No room. Attack", "No room. Frapper {"),
        ] {
            let mut text = usual.to_owned();
            Translator(&words).text(&mut text);
            assert_eq!(text, own);
        }
    }
}
