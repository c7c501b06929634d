//! A game's creature rules, and the dialog through which its arena is answered.

use creature::{Arena, Rules};
use sim::game::{Action, Creatures, Dialog, DialogId, MOST_LISTED, Response, Text, TextPart};

use super::Reader;
use super::fields::{Field, Fields};
use crate::creature_rules::overridden;
use crate::json::{self, Kind};
use crate::suggest::quoted;

const ARENA: &str = "arena";

impl Reader<'_> {
    /// Needs every rule and dialog to have been read.
    pub(crate) fn creatures(&mut self, game: &Fields) {
        let are_party = self.boolean_or_default(game, "creatures");
        let rules = game.get("creatureRules").and_then(|field| self.creature_rules(field));
        let has_arena = self.game.actions().any(|action| matches!(action, Action::Encounter(_)));
        let has_eggs = self.game.actions().any(|action| *action == Action::FindEgg);
        if !(are_party || has_arena || has_eggs) {
            return;
        }
        let rules = rules.unwrap_or_default();
        let arena = has_arena.then(|| self.add_arena(game, &rules));
        self.game.creatures = Some(Box::new(Creatures { rules, are_party, arena }));
    }

    fn add_arena(&mut self, game: &Fields, rules: &Rules) -> DialogId {
        if let Some(taken) = self.index.dialogs.get(ARENA) {
            let span = game.items("dialogs").nth(taken.index()).map_or(game.span, Field::span);
            let message =
                format!("{} is the id of an encounter's dialog; use another", quoted(ARENA));
            self.report.error(span, message);
        }
        let places = (1..=MOST_LISTED).map(|place| format!("creature:{place}"));
        let responses = Arena::wild_answers(rules).into_iter().chain(places).map(|id| Response {
            text: Text(vec![TextPart::Plain(id.clone())]),
            id,
            rule: None,
        });
        self.game.dialogs.push(Dialog {
            id: ARENA.into(),
            text: Text::default(),
            levels: Vec::new(),
            responses: responses.collect(),
            depends_on: None,
            assumed: None,
        });
        DialogId::new(self.game.dialogs.len() - 1)
    }

    /// From a file, or written in place.
    fn creature_rules(&mut self, field: Field) -> Option<Rules> {
        if field.node.kind() == Kind::Map {
            return overridden(field.node, self.report);
        }
        let path = self.name(field)?;
        let file = self.text_file(&path, field.span())?;
        let document = json::parse(file, self.report)?;
        overridden(document.root(), self.report)
    }
}
