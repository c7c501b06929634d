//! A game's creature rules.

use creature::Rules;
use sim::game::{ARENA_NAME, Action, ArenaAnswers, Aspects, Creatures};

use super::Reader;
use super::fields::{Field, Fields};
use crate::creature_rules::overridden;
use crate::json::{self, JsonType};
use crate::suggest::quoted;

impl Reader<'_> {
    /// Needs every rule and dialog to have been read.
    pub(crate) fn creatures(&mut self, game: &Fields) {
        let are_party = self.boolean_or_default(game, "creatures");
        let rules = game.get("creatureRules").and_then(|field| self.creature_rules(field));
        let has_arena = self.game.actions().any(|action| matches!(action, Action::Encounter(_)));
        let changes_creatures =
            self.game.actions().any(|action| action.access().writes.contains(Aspects::CREATURES));
        if !(are_party || changes_creatures) {
            return;
        }
        let rules = rules.unwrap_or_default();
        if has_arena {
            self.reserve_arena_name(game);
        }
        let arena = has_arena.then(|| ArenaAnswers::new(&rules));
        self.game.creatures = Some(Box::new(Creatures { rules, are_party, arena }));
    }

    fn reserve_arena_name(&mut self, game: &Fields) {
        if let Some(taken) = self.index.dialogs.get(ARENA_NAME) {
            let span = game.items("dialogs").nth(taken.index()).map_or(game.span, Field::span);
            let message =
                format!("{} is the id of an encounter's dialog; use another", quoted(ARENA_NAME));
            self.report.error(span, message);
        }
    }

    /// From a file, or written in place.
    fn creature_rules(&mut self, field: Field) -> Option<Rules> {
        if field.node.kind() == JsonType::Map {
            return overridden(field.node, self.report);
        }
        let path = self.name(field)?;
        let file = self.text_file(&path, field.span())?;
        let document = json::parse(file, self.report)?;
        overridden(document.root(), self.report)
    }
}
