//! Exits, and the game's keys for lives and progress.

use sim::Num;
use sim::game::{LevelExit, Side, Size};

use super::Reader;
use super::fields::{Field, Fields};
use super::levels::LevelDefinition;
use crate::keys::rooms::{EXIT, EXITS, LIVES};
use crate::limits::EXITS_OF_A_LEVEL;
use crate::suggest::quoted;

const SIDES: [(&str, Side); 4] =
    [("left", Side::Left), ("right", Side::Right), ("top", Side::Top), ("bottom", Side::Bottom)];

impl Reader<'_> {
    pub(super) fn progress_keys(&mut self, game: &Fields) {
        self.game.id = game.get("id").and_then(|id| Some(self.name(id)?.into_owned()));
        self.game.autosave = self.boolean_or_default(game, "autosave");
        self.game.has_endless_lives = game.get("lives").and_then(|it| self.lives(it)) == Some(true);
        self.game.lasting = self.each(game.get("lasting"), Self::variable_id);
        self.game.records = self.each(game.get("records"), Self::variable_id);
    }

    fn lives(&mut self, field: Field) -> Option<bool> {
        if super::values::number_of(field.node).is_ok() {
            let message = "\"lives\" is \"endless\" or \"party\", not a number; for three lives, give the game \"party\": [\"hero\", \"hero\"]";
            self.report.error(field.span(), message);
            return None;
        }
        self.word(field, &LIVES).copied()
    }

    pub(super) fn exits(&mut self, level: &Fields) -> Vec<LevelExit> {
        let sides = self.inner_fields(level.get("exits"), &EXITS, level.span);
        let mut exits = Vec::new();
        for (item, side) in
            SIDES.into_iter().flat_map(|(name, side)| sides.items(name).map(move |it| (it, side)))
        {
            if exits.len() == EXITS_OF_A_LEVEL {
                let message = format!(
                    "this is one exit too many: the limit is {EXITS_OF_A_LEVEL} for a level"
                );
                self.report.error(item.span(), message);
                break;
            }
            let fields = self.fields(item.node, &EXIT);
            let offset = self.number_or_default(&fields, "offset");
            let level = self.required(&fields, "level").and_then(|level| self.level_id(level));
            exits.extend(level.map(|level| LevelExit { side, level, offset }));
        }
        exits
    }

    /// Of exits that nobody can take.
    pub(super) fn warn_of_odd_exits(&mut self, definitions: &[LevelDefinition]) {
        for (number, (level, definition)) in self.game.levels.iter().zip(definitions).enumerate() {
            let Some(span) = definition.fields.get("exits").map(Field::span) else { continue };
            let length = |Size { width, height }, side| {
                if matches!(side, Side::Left | Side::Right) { height } else { width }
            };
            let stretch = |exit: &LevelExit| {
                let end = exit.offset + length(self.game[exit.level].ground.size(), exit.side);
                exit.offset.max(Num::ZERO)..end.min(length(level.ground.size(), exit.side))
            };
            for (place, exit) in level.exits.iter().enumerate() {
                let (own, id) = (stretch(exit), quoted(&self.game[exit.level].id));
                let covers = |it: &&LevelExit| {
                    it.side == exit.side
                        && stretch(it).start <= own.start
                        && own.end <= stretch(it).end
                };
                let is_upright = |side| matches!(side, Side::Top | Side::Bottom);
                let leads_back = |it: &&LevelExit| {
                    it.level.index() == number
                        && it.side != exit.side
                        && is_upright(it.side) == is_upright(exit.side)
                };
                let mut ways_back = self.game[exit.level].exits.iter().filter(leads_back);
                let is_askew = exit.level.index() < number
                    && ways_back.clone().next().is_some()
                    && ways_back.all(|it| it.offset + exit.offset != Num::ZERO);
                if own.is_empty() {
                    let message = format!(
                        "with an offset of {} pixels, level {id} doesn't touch this one",
                        exit.offset
                    );
                    self.report.warn(span, message);
                } else if is_askew {
                    let message = format!(
                        "the exit to level {id} and the one back don't line up; their offsets should be opposites, such as 32 and -32"
                    );
                    self.report.warn(span, message);
                } else if let Some(earlier) = level.exits[..place].iter().find(covers) {
                    let earlier = quoted(&self.game[earlier.level].id);
                    let message = format!(
                        "level {id} lies behind level {earlier}; give each the \"offset\" at which it begins"
                    );
                    self.report.warn(span, message);
                }
            }
        }
    }
}
