//! Keys and gamepad buttons.

use sim::game::MAX_PLAYERS;
use sim::{Button, Buttons};

use super::Reader;
use super::fields::{Field, Member, repeated};
use crate::json::JsonType;
use crate::keys::controls::{CONTROLS, NAMED_KEYS, OWN_BUTTON};
use crate::keys::names::Namespace;
use crate::suggest::{fold, quoted, same_word};

/// What browsers and keycaps call some of them.
const OTHER_NAMES: [(&str, &str); 16] = [
    ("spacebar", "space"),
    ("return", "enter"),
    ("esc", "escape"),
    ("control", "ctrl"),
    ("del", "delete"),
    ("comma", ","),
    ("period", "."),
    ("slash", "/"),
    ("semicolon", ";"),
    ("minus", "-"),
    ("padl1", "pad_lb"),
    ("padr1", "pad_rb"),
    ("padl2", "pad_lt"),
    ("padr2", "pad_rt"),
    ("padback", "pad_select"),
    ("option", "alt"),
];

impl Reader<'_> {
    pub(crate) fn controls(&mut self, list: Option<Field>) -> Vec<Vec<(Button, Vec<String>)>> {
        if let Some(extra) = list.and_then(|list| list.items().nth(MAX_PLAYERS)) {
            self.report.error(
                extra.span(),
                format!("a game has at most {MAX_PLAYERS} players to give controls to"),
            );
        }
        self.each(list, |reader, player| Some(reader.players_controls(player)))
    }

    /// A game's own buttons are keys here too, so no table can say which keys there are.
    fn players_controls(&mut self, player: Field) -> Vec<(Button, Vec<String>)> {
        if player.node.kind() != JsonType::Map {
            // This says how it is written.
            self.fields(player.node, &CONTROLS);
            return Vec::new();
        }
        let (mut controls, mut seen) = (Vec::new(), Buttons::NONE);
        for Member { name, key, value } in self.entries(Some(player)) {
            let Some(button) = self.find_button(&name, key.span()) else { continue };
            let proper = self.game.button_name(button);
            if seen.has(button) {
                self.report.error(key.span(), repeated(proper));
            } else if proper != name {
                let (name, proper) = (quoted(&name), quoted(proper));
                self.report
                    .warn(key.span(), format!("{name} is read as {proper}; spell it that way"));
            }
            seen = seen.with(button);
            if value.kind() != JsonType::Null {
                let key =
                    button.built_in_name().map_or(OWN_BUTTON.key("keys"), |it| CONTROLS.key(it));
                controls
                    .push((button, self.each(Some(Field { key, node: value }), Self::key_name)));
            }
        }
        controls.sort_by_key(|(button, _)| *button);
        controls
    }

    pub(super) fn key_name(&mut self, field: Field) -> Option<String> {
        field.check_refers_to(Namespace::Key);
        let written =
            if field.node.text() == Some(" ") { "space".into() } else { self.name(field)? };
        let name = plain_name(&written);
        if name.is_none() {
            self.report.unknown(
                field.span(),
                format!("no key is called {}", quoted(&written)),
                &written,
                NAMED_KEYS,
            );
        }
        name
    }
}

fn plain_name(written: &str) -> Option<String> {
    let is_one_character = |name: &&str| name.chars().count() == 1;
    if is_one_character(&written) {
        return Some(written.to_lowercase());
    }
    let folded = fold(written);
    if let Some(character) =
        ["key", "digit"].iter().find_map(|kind| folded.strip_prefix(kind)).filter(is_one_character)
    {
        return Some(character.to_owned());
    }
    if folded.strip_prefix('f').is_some_and(|number| matches!(number.parse(), Ok(1..=12_u8))) {
        return Some(folded);
    }
    let named = |name: &str| {
        let other = OTHER_NAMES.iter().find(|(other, _)| *other == name).map(|(_, plain)| *plain);
        NAMED_KEYS.into_iter().find(|key| same_word(key, name)).or(other)
    };
    // As in "ArrowLeft", "left arrow" and "ShiftLeft".
    let without =
        |part: &str| folded.strip_prefix(part).or(folded.strip_suffix(part)).and_then(named);
    named(&folded)
        .or_else(|| ["arrow", "left", "right"].into_iter().find_map(without))
        .map(str::to_owned)
}
